package mcpconfig

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"selfcheck/internal/host"
)

// A setUp is a few files, healthy or not, in which RUN stands for a server and HOME for the home directory.
// TestRealValidation holds each against the real client.
type setUp struct {
	client, name string
	files        texts
	starts       bool
}

type texts = map[string]string

func asUTF16(text string) string {
	wide := []byte{0xFF, 0xFE}
	for _, unit := range utf16.Encode([]rune(text)) {
		wide = append(wide, byte(unit), byte(unit>>8))
	}
	return string(wide)
}

func setUps() []setUp {
	const (
		entry    = `{"command": "RUN", "args": ["acme"]}`
		servers  = `{"mcpServers": {"acme": ` + entry + `}}`
		local    = `{"type": "local", "command": ["RUN", "acme"]`
		manifest = `{"name": "kit", "version": "1", "mcpServers": {"acme": ` + entry + `}}`
		kit      = "~/.gemini/extensions/kit/gemini-extension.json"
		settings = "~/.gemini/settings.json"
		trusted  = "[projects.'HOME/work']\ntrust_level = 'trusted'\n"
	)
	codex := func(more string) texts {
		return texts{"~/.codex/config.toml": "[mcp_servers.acme]\ncommand = 'RUN'\nargs = ['acme']\n" + more}
	}
	opencode := func(rest string) texts {
		return texts{"~/.config/opencode/opencode.json": `{"mcp": {"acme": ` + rest + "}}"}
	}
	with := func(field string) string { return strings.Replace(servers, `"args"`, field+`, "args"`, 1) }
	copilot := func(text string) texts { return texts{"~/.copilot/mcp-config.json": text} }
	and := func(files texts, name, text string) texts {
		files[name] = text
		return files
	}
	return []setUp{
		{"codex", "every kind of field", codex("startup_timeout_sec = 20\ntool_timeout_sec = 1.5\nenv_vars = ['A', {name = 'B'}]\nenv = {}\ntype = 'stdio'"), true},
		{"codex", "an entry in two files", and(codex("[mcp_servers.b]\ncommand = 'b'\n"+trusted), ".codex/config.toml", "mcp_servers.b.enabled = false"), true},
		{"codex", "a quoted number", codex("startup_timeout_sec = '20'"), false},
		{"codex", "a number in another entry", codex("[mcp_servers.b]\ncommand = 'b'\nenv.PORT = 1"), false},
		{"codex", "a switch with no entry", codex("[mcp_servers.b]\nenabled = false"), false},
		{"codex", "variables for a URL", codex("[mcp_servers.b]\nurl = 'b'\nenv.A = 'a'"), false},
		{"codex", "a broken project", and(codex(trusted), ".codex/config.toml", "a = = 1"), false},
		{"codex", "a broken project without trust", and(codex("[projects.'HOME/work']\ntrust_level = 'untrusted'"), ".codex/config.toml", "a = = 1"), true},
		{"codex", "UTF-16", codex(""), false},

		{"opencode", "a switch with no entry", opencode(local + `, "timeout": 9000}, "b": {"enabled": false}`), true},
		{"opencode", "a bad entry with a switch", opencode(local + `}, "b": {"type": "stdio", "enabled": true}`), true},
		{"opencode", "a file reference", and(opencode(local+`}, "b": {"type": "local", "command": ["{file:~/b}"]}`), "~/b", "b"), true},
		{"opencode", "a reference without quotes", and(and(opencode(local+"}"), "~/b", "false"), "opencode.json", `{"autoupdate": {file:~/b}}`), true},
		{"opencode", "newer form beside", opencode(local + `, "timeout": {"startup": 9000}}, "timeout": {"startup": 9000}, "servers": {"b": {"command": "b"}}`), true},
		{"opencode", "newer form alone", texts{"opencode.json": `{"mcp": {"servers": {"acme": ` + local + "}}}}"}, true},
		{"opencode", "newer switch", opencode(local + `, "disabled": true}`), false},
		{"opencode", "newer switch and older", opencode(local + `, "disabled": true, "enabled": true}`), true},
		{"opencode", "a missing file elsewhere", opencode(local + `}, "b": {"type": "local", "command": ["{file:~/b}"]}`), false},
		{"opencode", "another client's type", opencode(`{"type": "stdio", "command": ["RUN", "acme"], "enabled": true}`), false},
		{"opencode", "a number", opencode(local + `, "environment": {"PORT": 1}}`), false},
		{"opencode", "a string in another entry", opencode(local + `}, "b": {"type": "local", "command": "b"}`), false},
		{"opencode", "a part of an entry", and(opencode(local+"}"), "opencode.json", `{"mcp": {"acme": {"environment": {"A": "a"}}}}`), false},
		{"opencode", "a broken project", and(opencode(local+"}"), "opencode.json", `{"a" 1}`), false},
		{"opencode", "UTF-16", opencode(local + "}"), false},

		{"copilot", "a mark and a comment", copilot("\ufeff// a\n" + with(`"type": "stdio", "tools": ["*"]`)), true},
		{"copilot", "a number", copilot(with(`"env": {"PORT": 1}`)), false},
		{"copilot", "a remote type", copilot(with(`"type": "http"`)), false},
		{"copilot", "tools as a string", copilot(with(`"tools": "*"`)), false},
		{"copilot", "UTF-16", copilot(servers), false},

		{"gemini", "a comment and a zero", texts{settings: "// a\n" + with(`"env": {"A": 0}`)}, true},
		{"gemini", "a number", texts{settings: with(`"env": {"PORT": 1}`)}, false},
		{"gemini", "a URL too", texts{settings: with(`"url": "none"`)}, false},
		{"gemini", "a mark", texts{settings: "\ufeff" + servers}, false},
		{"gemini", "a comma in the project", texts{settings: servers, ".gemini/settings.json": `{"ui": {},}`}, false},
		{"gemini", "a bare reference in the project", texts{settings: servers, ".gemini/settings.json": `{"ui": {env:A}}`}, false},
		{"gemini", "a comment in an extension", texts{kit: "// a\n" + manifest}, false},
		{"gemini", "a skipped extension", texts{settings: servers, kit: "\ufeff" + manifest}, true},
		{"gemini", "no version", texts{kit: strings.Replace(manifest, "version", "release", 1)}, false},
		{"gemini", "a space in the name", texts{kit: strings.Replace(manifest, "kit", "my kit", 1)}, false},
		{"gemini", "a backup", texts{kit: manifest, strings.Replace(kit, "kit", "kit.old", 1): manifest}, false},
		{"gemini", "an extension's settings", texts{
			kit: strings.Replace(manifest, `"mcpServers": {"acme": {"command": "RUN"`,
				`"settings": [{"name": "a", "description": "a", "envVar": "PROGRAM"}], "mcpServers": {"acme": {"command": "${PROGRAM}"`, 1),
			"~/.gemini/extensions/kit/.env": "PROGRAM=RUN\n",
		}, true},
	}
}

// stubIn has forward slashes, since JSON would take those of Windows for escapes.
func stubIn(w *world) string { return filepath.ToSlash(w.path("~/run")) }

func (u setUp) lay(w *world) {
	w.Client, w.Env = u.client, host.Env{"HOME": w.Home, "GEMINI_CLI_TRUST_WORKSPACE": "true"}
	for name, text := range u.files {
		text = strings.NewReplacer("RUN", stubIn(w), "HOME/work", w.Cwd, "HOME", filepath.ToSlash(w.Home)).Replace(text)
		if u.name == "UTF-16" {
			text = asUTF16(text)
		}
		w.write(name, text)
	}
}

func TestValidation(t *testing.T) {
	for _, u := range setUps() {
		t.Run(u.client+"/"+u.name, func(t *testing.T) {
			w := newWorld(t)
			u.lay(w)
			found := Find(w.Query)
			s, stopped := found.Servers[0], slices.ContainsFunc(found.Broken, func(b Broken) bool { return b.Fatal })
			equal(t, s.Off == nil && !stopped && s.Command == stubIn(w), u.starts)
			equal(t, s.Off == nil || s.Off.Verified, true)
		})
	}
}

func TestClaudeCodeTakesAMarkButNotUTF16(t *testing.T) {
	const servers = `{"mcpServers": {"acme": {"command": "run"}}}`
	w := newWorld(t)
	w.write(".mcp.json", "\ufeff"+servers)
	equal(t, w.server().Off, nil)
	w.write(".mcp.json", asUTF16(servers))
	equal(t, w.wantOff(RejectedFile, "UTF-16 encoding", true).Want, "UTF-8")
}
