package mcpconfig

import (
	"fmt"
	"path/filepath"
	"slices"
	"testing"

	"selfcheck/checks/internal/reader/audit"
	"selfcheck/internal/host"
)

func TestClaudeCode(t *testing.T) {
	w := newWorld(t)
	project := w.define(".mcp.json", "mcpServers", `{"command": "${TOOL:-run}", "args": ["${REGION}", "$REGION", "${GONE}"], "cwd": "sub"}`)
	state := w.define("~/.claude.json", "mcpServers", `{"command": "user"}`)
	s := w.server()
	equal(t, s.Winner, Definition{project, "project", true})
	equal(t, s.Losers, []Loser{{Definition: Definition{state, "user", false}, Differs: []string{"args", "command", "cwd"}}})
	equal(t, append(s.Args, s.Command), []string{"north", "$REGION", "${GONE}", "run"})
	equal(t, []string{s.Cwd, s.IgnoredCwd, s.Env["PYTHONPATH"]}, []string{w.Cwd, w.path("sub"), "/shell"})
	w.wantReference(s, "#2", audit.Reference{Variable: "REGION", Literal: true, Instead: "${NAME}"})
	w.wantReference(s, "#3", audit.Reference{Variable: "GONE", Unset: true, Verified: true})

	w.write(".claude/settings.local.json", `{"disabledMcpjsonServers": ["acme"]}`)
	equal(t, w.server().Winner, Definition{state, "user", false})
	w.write("~/.claude.json", "{}")
	w.wantOff(SwitchedOff, "disabledMcpjsonServers", true)

	w.write("~/.claude.json", fmt.Sprintf(`{"projects": {%q: {"mcpServers": {"acme": {"command": "local"}}}}}`, w.Cwd))
	w.Cwd = w.path("src/deep")
	s = w.server()
	equal(t, s.Winner, Definition{state, "local", false})
	equal(t, s.Off, nil)

	w.write("/etc/claude-code/managed-mcp.json", `{"mcpServers": {}}`)
	w.wantOff(Replaced, "mcpServers", false)
}

func TestClaudeCodeSwitchForEachProject(t *testing.T) {
	w := newWorld(t)
	state := `{"mcpServers": {"acme": {"command": "user"}}, "projects": {%q: {"disabledMcpServers": ["acme"]}}}`
	w.write("~/.claude.json", fmt.Sprintf(state, w.Cwd))
	w.wantOff(SwitchedOff, "disabledMcpServers", true)

	w.write("~/.claude.json", fmt.Sprintf(state, w.path("src")))
	equal(t, w.server().Off, nil)
	w.Cwd = w.path("src/deep")
	w.wantOff(SwitchedOff, "disabledMcpServers", false)
}

func TestClaudeCodeEnvironment(t *testing.T) {
	w := newWorld(t)
	w.define(".mcp.json", "mcpServers", `{"command": "run", "env": {"ZONE": "${ZONE}"}}`)
	w.write("~/.claude/settings.json", `{"env": {"ZONE": "user", "DEPTH": "2"}}`)
	w.write(".claude/settings.local.json", `{"env": {"ZONE": "local"}}`)
	equal(t, w.server().Env.Only("ZONE", "DEPTH", "PYTHONPATH"), host.Env{"ZONE": "local", "DEPTH": "2", "PYTHONPATH": "/shell"})

	w.Env["CLAUDE_CODE_MCP_ALLOWLIST_ENV"] = "1"
	equal(t, w.server().Env, host.Env{"PATH": "/bin", "ZONE": "local", "CLAUDE_PROJECT_DIR": w.Cwd})
}

func TestClaudeCodeTakesNoServersFromSettings(t *testing.T) {
	w := newWorld(t)
	w.define("~/.claude/settings.json", "mcpServers", `{"command": "run"}`)
	w.wantOff(WrongFile, "mcpServers", false)
}

func TestClaudeDesktop(t *testing.T) {
	for goos, dir := range map[string]string{"linux": ".config", "darwin": "Library/Application Support", "windows": "AppData/Roaming"} {
		w := newWorld(t)
		w.GOOS = goos
		w.define("~/"+dir+"/Claude/claude_desktop_config.json", "mcpServers", `{"command": "run", "env": {"A": "${REGION}"}}`)
		s := w.server()
		equal(t, s.Env, host.Env{"PATH": "/bin", "A": "${REGION}"})
		equal(t, []bool{s.GUI, s.CwdVerified, s.Cwd == filepath.Dir(s.Cwd)}, []bool{true, false, true})
		w.wantReference(s, "A", audit.Reference{Variable: "REGION", Literal: true})
		w.Running = true
		equal(t, w.server().Cwd, w.Cwd)
	}
}

func TestCursor(t *testing.T) {
	w := newWorld(t)
	w.define("~/.cursor/mcp.json", "mcpServers", `{"command": "user"}`)
	w.define(".cursor/mcp.json", "mcpServers", `{"command": "${workspaceFolder}/run", "args": ["${env:REGION}"], "envFile": ".env"}`)
	s := w.server()
	equal(t, append(s.Args, s.Command), []string{"north", w.Cwd + "/run"})
	equal(t, []bool{s.PrecedenceVerified, s.MissingFiles[0].Aborts}, []bool{false, false})

	w.Cwd = w.Home
	equal(t, w.server().Winner.Scope, "user")
}

func TestVSCode(t *testing.T) {
	w := newWorld(t)
	w.define(".vscode/mcp.json", "servers", `{"command": "~/run", "cwd": "sub", "envFile": "${workspaceFolder}/.env",
		"env": {"PATH": "/extra", "LANG": null, "PORT": 8080, "KEY": "${input:key}", "B": "entry"}}`)
	equal(t, w.server().MissingFiles[0].Aborts, true)

	w.write(".env", "A=file\nB=file\nDB_PASSWORD=hunter22\n")
	s := w.server()
	equal(t, []string{s.Command, s.Cwd}, []string{w.Home + "/run", w.path("sub")})
	equal(t, s.Env.Only("PATH", "LANG", "PORT", "A", "B"), host.Env{"PATH": "/bin:/extra", "PORT": "8080", "A": "file", "B": "entry"})
	w.wantReference(s, "KEY", audit.Reference{Variable: "key", Prompted: true, Verified: true})
	equal(t, w.secrets(), []string{"hunter22"})

	w.define(".vscode/mcp.json", "mcpServers", `{"command": "run"}`)
	equal(t, w.wantOff(WrongKey, "mcpServers", true).Want, "servers")
}

func TestDotMCPBelongsToVSCodeOnlyWhenItIsInUse(t *testing.T) {
	w := newWorld(t)
	w.define(".mcp.json", "mcpServers", `{"command": "${REGION}"}`)
	equal(t, w.server().Client, "claude-code")
	w.Client = "vscode"
	equal(t, w.server().Command, "north")
	w.Client = ""
	w.write(".vscode/launch.json", "{}")
	equal(t, len(Find(w.Query).Servers), 2)
}

func TestWindsurf(t *testing.T) {
	w := newWorld(t)
	w.write("~/token", madeUp+"\n")
	w.define("~/.codeium/windsurf/mcp_config.json", "mcpServers",
		`{"serverUrl": "https://example.invalid/${env:GONE}", "headers": {"X-Token": "${file:~/token}"}, "disabled": true}`)
	s := w.server()
	equal(t, s.URL, "https://example.invalid/")
	equal(t, w.item(s, "X-Token").Class, audit.FileReference)
	equal(t, w.secrets(), []string{madeUp})
	w.wantOff(Disabled, "disabled", false)
}

func TestCodex(t *testing.T) {
	w := newWorld(t)
	const base = "[mcp_servers.acme]\ncommand = 'run'\nargs = ['a', 'b']\nenv_vars = ['API_TOKEN', {name = 'GONE'}]\nenv = {A = '${REGION}'}\n"
	user := w.write("~/.codex/config.toml", base)
	w.write(".codex/config.toml", "[mcp_servers.acme]\nargs = ['c']\nenv.B = 'b'\n")
	s := w.server()
	equal(t, s.Args, []string{"a", "b"})
	equal(t, s.Losers[0].Off.Reason, AwaitsTrust)

	trust := fmt.Sprintf("[projects.%q]\ntrust_level = ", w.Cwd)
	w.write("~/.codex/config.toml", base+trust+"'trusted'")
	s = w.server()
	equal(t, append(s.Args, s.Command), []string{"c", "run"})
	equal(t, s.Merged, []Definition{{user, "user", false}})
	equal(t, s.Env, host.Env{"PATH": "/bin", "LANG": "C", "API_TOKEN": madeUp, "A": "${REGION}", "B": "b"})
	w.wantReference(s, "A", audit.Reference{Variable: "REGION", Literal: true, Verified: true, Instead: "env_vars"})
	w.wantReference(s, "GONE", audit.Reference{Variable: "GONE", Unset: true, Verified: true})

	w.write("~/.codex/config.toml", base+"[mcp_servers.other]\ncommand = 'a'\nurl = 'b'\n")
	w.wantOff(RejectedConfig, "both command and url", true)

	w.write("~/.codex/config.toml", base+"enabled = false\n"+trust+"'trusted'")
	equal(t, w.wantOff(Disabled, "enabled", true).File, user)

	w.write("~/.codex/config.toml", base+trust+"'untrusted'")
	s = w.server()
	equal(t, s.Args, []string{"a", "b"})
	equal(t, s.Losers[0].Off.Reason, Untrusted)

	w.Env["CODEX_HOME"] = w.path("~/moved")
	w.write("~/moved/config.toml", "[mcp_servers.acme]\ncommand = 'run'\nenv.PORT = 80\n")
	w.wantOff(RejectedEntry, "env", true)
	w.write("~/moved/config.toml", "[mcp_servers.acme]\nurl = 'https://example.invalid'\nbearer_token = 'hunter22'\n")
	w.wantOff(RejectedEntry, "bearer_token", true)
	equal(t, w.item(w.server(), "bearer_token").Class, audit.Hardcoded)
}

func TestGemini(t *testing.T) {
	w := newWorld(t)
	w.define("~/.gemini/settings.json", "mcpServers", `{"command": "run", /* fine */ "args": ["$GONE"], "env": {"A": "$GONE", "B": "$REGION"}}`)
	s := w.server()
	equal(t, s.Args, []string{"$GONE"})
	equal(t, s.Env.Only("A", "B", "API_TOKEN", "LANG"), host.Env{"A": "", "B": "north", "LANG": "C"})
	w.wantOff(AwaitsTrust, "", false)
	w.write("~/.gemini/trustedFolders.json", fmt.Sprintf(`{%q: "TRUST_PARENT"}`, w.path("~/other")))
	equal(t, w.server().Off, nil)

	w.write(".gemini/settings.json", `{"mcp": {"allowed": ["other"]}}`)
	w.wantOff(SwitchedOff, "mcp.allowed", true)
	w.write(".gemini/settings.json", `{"mcp": {"allowed": ["acme"], "excluded": ["ACME"]}}`)
	w.wantOff(SwitchedOff, "mcp.excluded", true)
	w.define(".gemini/settings.json", "mcpServers", "{\n\"command\": \"project\",\n}")
	equal(t, w.wantOff(RejectedFile, "trailing comma", true).Line, 2)

	w.write(".gemini/settings.json", "{}")
	w.define("/etc/gemini-cli/settings.json", "mcpServers", `{"command": "system"}`)
	equal(t, w.server().Command, "system")
	w.write("~/.gemini/trustedFolders.json", fmt.Sprintf(`{%q: "DO_NOT_TRUST"}`, w.Cwd))
	w.wantOff(Untrusted, "trust level", false)
	w.write("~/.gemini/mcp-server-enablement.json", `{"acme": {"enabled": false}}`)
	w.wantOff(SwitchedOff, "enabled", true)
}

func TestZed(t *testing.T) {
	w := newWorld(t)
	const file = "~/.config/zed/settings.json"
	w.define(file, "context_servers", `{"command": {"path": "run", "args": ["a"], "env": {"A": "$REGION"}}}`)
	s := w.server()
	equal(t, append(s.Args, s.Command), []string{"a", "run"})
	equal(t, len(s.Audit), 1)
	w.wantReference(s, "A", audit.Reference{Variable: "REGION", Literal: true, Verified: true})

	w.define(file, "context_servers", `{"command": "run now"}`)
	equal(t, w.server().Args, []string{"-c", "run now"})

	w.define(file, "context_servers", `{"settings": {"api_key": "hunter22"}}`)
	s = w.server()
	equal(t, []bool{s.Builtin, s.Off == nil, w.item(s, "settings.api_key").Class == audit.Hardcoded}, []bool{true, true, true})
}

func TestOpencode(t *testing.T) {
	w := newWorld(t)
	w.define("~/.config/opencode/opencode.json", "mcp",
		`{"type": "local", "command": ["run", "{env:REGION}"], "environment": {"A": "${REGION}", "KEY": "{file:key}"}}`)
	s := w.server()
	equal(t, append(s.Args, s.Command), []string{"north", "run"})
	equal(t, []any{s.MissingFiles[0].Path, s.MissingFiles[0].Aborts}, []any{w.path("~/.config/opencode/key"), true})
	w.wantReference(s, "A", audit.Reference{Variable: "REGION", Literal: true, Verified: true, Instead: "{env:NAME}"})

	w.define("opencode.jsonc", "mcp", `{"enabled": false}`)
	w.wantOff(Disabled, "enabled", true)
	w.Env["OPENCODE_CONFIG_CONTENT"] = `{"mcp": {"acme": {"enabled": true, "command": "run"}}}`
	w.wantOff(RejectedEntry, "command", true)
}

func TestCline(t *testing.T) {
	w := newWorld(t)
	const file = "~/.cline/data/settings/cline_mcp_settings.json"
	w.define(file, "mcpServers", `{"transport": {"command": "run", "args": ["${env:REGION}", "${env:GONE}"]}, "disabled": true}`)
	s := w.server()
	equal(t, s.Args, []string{"north", "${env:GONE}"})
	equal(t, s.Env, host.Env{"PATH": "/bin"})
	w.wantOff(Disabled, "disabled", true)

	w.define(file, "mcpServers", `{"command": "run" /* why */}`)
	w.wantOff(RejectedFile, "comment", true)
	equal(t, w.server().Command, "run")
}

func TestContinue(t *testing.T) {
	w := newWorld(t)
	w.write("~/.continue/config.yaml", `
base: &base {command: run}
mcpServers:
  - {name: other, command: no}
  - <<: *base
    name: acme
    args: [3.10]
    env:
      PATH: /ignored
      A: ${{ secrets.REGION }}
`)
	w.write(".env", "REGION=south\n")
	s := w.server()
	equal(t, append(s.Args, s.Command), []string{"3.10", "run"})
	equal(t, s.Env, host.Env{"PATH": "/bin", "A": "south"})
	equal(t, s.IgnoredEnv, []string{"PATH"})

	w.write(".continue/mcpServers/acme.json", `{"command": "single", "env": {"A": "${REGION}"}}`)
	s = w.server()
	equal(t, []string{s.Command, s.Env["A"]}, []string{"single", "south"})
}

func TestGoose(t *testing.T) {
	w := newWorld(t)
	const file = "~/.config/goose/config.yaml"
	w.write(file, "GOOSE_SEARCH_PATHS: [/first]\nextensions:\n  acme:\n    cmd: run\n    envs: {PYTHONPATH: /entry}\n    enabled: false\n")
	s := w.server()
	equal(t, s.Env.Only("PATH", "PYTHONPATH"), host.Env{"PATH": "/first:/bin", "PYTHONPATH": "/shell"})
	w.wantOff(Disabled, "enabled", true)

	w.write(file, "extensions:\n  acme:\n    uri: https://example.invalid\n    env_keys: [STORED]\n    headers: {A: $STORED, B: $REGION}\n")
	s = w.server()
	w.wantReference(s, "A", audit.Reference{Variable: "STORED", Verified: true})
	w.wantReference(s, "B", audit.Reference{Variable: "REGION", Literal: true, Verified: true, Instead: "env_keys"})
}

func TestLingtai(t *testing.T) {
	w := newWorld(t)
	const entry = `{"command": "{agent_dir}/run", "env": {"ACME_CONFIG": ".secrets/acme.json", "KEY": "${API_TOKEN}"}}`
	agent := filepath.Dir(w.define(".lingtai/scout/init.json", "mcp", entry))
	w.wantOff(NotRegistered, "name", true)
	w.write(".lingtai/scout/mcp_registry.jsonl", "torn\n"+`{"name": "acme"}`)
	equal(t, w.wantOff(NotRegistered, "summary", false).Line, 2)

	w.write(".lingtai/scout/mcp_registry.jsonl", `{"name": "acme", "summary": "s", "transport": "stdio", "source": "user", "command": "c"}`)
	s := w.server()
	equal(t, s.Off, nil)
	equal(t, s.Command, agent+"/run")
	equal(t, s.Env.Only("PYTHONPATH", "LINGTAI_AGENT_DIR"), host.Env{"LINGTAI_AGENT_DIR": agent})
	equal(t, w.item(s, "ACME_CONFIG").Class, audit.FileReference)
	key := w.item(s, "KEY").References[0]
	equal(t, key.Literal && key.Verified, true)

	w.define(".lingtai/scout/init.json", "mcp", "// why\n"+entry)
	w.wantOff(RejectedFile, "comment", true)
	w.write(".lingtai/scout/mcp/servers.json", `{"acme": {"command": "legacy"}}`)
	equal(t, w.server().Command, "legacy")

	w.write(".lingtai/clerk/init.json", `{"addons": ["acme"], "venv_path": "venv", "mcp": {"acme": {}}}`)
	equal(t, len(Find(w.Query).Servers), 2)
	w.Cwd = w.path(".lingtai/clerk")
	s = w.server()
	equal(t, append(s.Args, s.Command), []string{"-m", "lingtai.mcp_servers.acme", w.path(".lingtai/clerk/venv/bin/python")})
	equal(t, s.Off, nil)
}

func TestClientOfANamedFile(t *testing.T) {
	const plain = `{"mcpServers": {"acme": {"command": "run"}}}`
	for _, c := range []struct{ file, text, client string }{
		{".mcp.json", plain, "claude-code"},
		{"~/.claude.json", plain, "claude-code"},
		{"~/elsewhere/.cursor/mcp.json", plain, "cursor"},
		{"copy/claude_desktop_config.json", plain, "claude-desktop"},
		{"copy/mcp.json", plain, genericName},
		{"copy/a.json", `{"acme": {"command": "run"}}`, genericName},
		{"copy/a.json", `{"servers": {"acme": {"command": "run"}}}`, "vscode"},
		{"copy/a.json", `{"context_servers": {"acme": {"command": "run"}}}`, "zed"},
		{"copy/a.json", `{"mcp": {"acme": {"command": ["run"]}}}`, "opencode"},
		{"copy/init.json", `{"mcp": {"acme": {"command": "run"}}}`, "lingtai"},
		{"copy/a.toml", "mcp_servers.acme.command = 'run'", "codex"},
		{"copy/a.yaml", "mcpServers: [{name: acme, command: run}]", "continue"},
		{"copy/a.yaml", "extensions: {acme: {cmd: run}}", "goose"},
	} {
		w := newWorld(t)
		w.define("~/.gemini/settings.json", "mcpServers", `{"command": "not asked for"}`)
		w.Config = w.write(c.file, c.text)
		s := w.server()
		equal(t, []any{c.file, s.Client, s.Command, len(s.Losers)}, []any{c.file, c.client, "run", 0})
	}
}

func TestNamedFileUnderANamedClient(t *testing.T) {
	w := newWorld(t)
	w.Client, w.Config = "gemini", w.define("any.json", "mcpServers", `{"command": "$REGION"}`)
	equal(t, w.server().Command, "north")
	w.Config = w.path("absent.json")
	equal(t, len(Find(w.Query).Broken), 1)
}

func TestClientNamesAreDistinctAndThoseOfTheTable(t *testing.T) {
	if !slices.EqualFunc(Clients(), clients(), func(name string, c *client) bool { return name == c.name }) {
		t.Errorf("%q are not the table's", Clients())
	}
	equal(t, len(slices.Compact(slices.Sorted(slices.Values(Clients())))), 14)
}
