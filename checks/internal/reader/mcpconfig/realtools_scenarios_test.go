//go:build linux && realtools

package mcpconfig

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"selfcheck/internal/host"
)

// realClient says where a client might take servers from, and how to ask it.
type realClient struct {
	name string
	// places are files, of which the first is the user's. Some are never read, on purpose.
	places    []string
	ask       func(*trial) map[string]start
	scenarios []scenario
}

// scenario is one start of a client. In its texts, HOME stands for the home directory, which holds the checkout "work".
type scenario struct {
	name, cwd string
	env       host.Env
	// files are written as they are, and settings are added to the top of places, as JSON or TOML.
	files, settings map[string]string
	startsNothing   bool
}

const (
	trustedFolders = "~/.gemini/trustedFolders.json"
	codexConfig    = "~/.codex/config.toml"
	trustedWork    = "[projects.'HOME/work']\ntrust_level = 'trusted'\n"
)

var realClients = []realClient{{
	name: "gemini", ask: askGemini,
	places: []string{
		"~/.gemini/settings.json", ".gemini/settings.json", "sub/.gemini/settings.json", "~/moved/.gemini/settings.json",
		"~/.gemini/extensions/one/gemini-extension.json", "~/.gemini/extensions/two/gemini-extension.json",
	},
	scenarios: []scenario{
		{name: "trusted", files: texts{trustedFolders: `{"HOME/work": "TRUST_FOLDER"}`}},
		{name: "below", cwd: "sub", files: texts{trustedFolders: `{"HOME/other": "TRUST_PARENT"}`}},
		{name: "undecided", startsNothing: true},
		{name: "refused", cwd: "sub", files: texts{trustedFolders: `{"HOME": "TRUST_FOLDER", "HOME/work": "DO_NOT_TRUST"}`}, startsNothing: true},
		{name: "moved", env: host.Env{"GEMINI_CLI_HOME": "HOME/moved", "GEMINI_CLI_TRUST_WORKSPACE": "true"}, settings: texts{
			"~/moved/.gemini/settings.json": `{"mcp": {"allowed": ["in1", "in3", "in1-3"]}}`,
			".gemini/settings.json":         `{"mcp": {"allowed": ["in1", "in1-2", "in1-3"]}}`}},
	},
}, {
	name: "codex", ask: askCodex,
	places: []string{codexConfig, ".codex/config.toml", "sub/.codex/config.toml", "~/moved/config.toml"},
	scenarios: []scenario{
		{name: "trusted", settings: texts{codexConfig: trustedWork}},
		{name: "below", cwd: "sub", settings: texts{codexConfig: trustedWork}},
		{name: "undecided", cwd: "sub"},
		{name: "refused", settings: texts{codexConfig: "[projects.'HOME/work']\ntrust_level = 'untrusted'\n"}},
		{name: "inner-trusted", cwd: "sub", settings: texts{codexConfig: "[projects.'HOME/work/sub']\ntrust_level = 'trusted'\n"}},
		{name: "moved", env: host.Env{"CODEX_HOME": "HOME/moved"}, settings: texts{"~/moved/config.toml": trustedWork}},
		{name: "bad-sibling", settings: texts{codexConfig: "[mcp_servers.bad]\ncommand = 'a'\nurl = 'http://localhost'\n"}, startsNothing: true},
	},
}, {
	name: "opencode", ask: askOpencode,
	places: []string{
		"~/.config/opencode/opencode.json", "~/.config/opencode/config.json", "~/.opencode/opencode.json", "~/dir/opencode.json",
		"~/named.json", "opencode.json", "opencode.jsonc", "sub/opencode.json", ".opencode/opencode.json", "sub/.opencode/opencode.jsonc",
	},
	scenarios: []scenario{
		{name: "root"},
		{name: "below", cwd: "sub", env: host.Env{"OPENCODE_CONFIG_DIR": "HOME/dir", "OPENCODE_CONFIG": "HOME/named.json"}},
		{name: "no-project", cwd: "sub", env: host.Env{"OPENCODE_DISABLE_PROJECT_CONFIG": "true"}},
		{name: "bad-sibling", files: texts{".opencode/opencode.jsonc": `{"mcp": {"bad": {"command": ["a"]}}}`}, startsNothing: true},
	},
}, {
	name: "copilot", ask: askCopilot,
	places: []string{"~/.copilot/mcp-config.json", ".mcp.json", ".github/mcp.json", "sub/.mcp.json", "sub/.github/mcp.json", "~/moved/mcp-config.json"},
	scenarios: []scenario{
		{name: "below", cwd: "sub", files: texts{"~/.copilot/config.json": `{"trustedFolders": ["HOME/work"]}`,
			"~/.copilot/settings.json": `{"disabledMcpServers": ["in0-5"]}`}},
		{name: "undecided"},
		{name: "moved", env: host.Env{"COPILOT_HOME": "HOME/moved"}, files: texts{"~/moved/config.json": `{"trustedFolders": ["HOME"]}`}},
	},
}}

// prepare defines a server in each place alone and in each pair of places, and
// more in the user's file that vary the directory, the variables and the references.
func (c realClient) prepare(t *testing.T, sc scenario) *trial {
	tr := &trial{world: newWorld(t)}
	fill := strings.NewReplacer("HOME", tr.Home).Replace
	tr.Client, tr.Cwd = c.name, tr.path(sc.cwd)
	tr.Env = tr.Env.With(host.Env{"HOME": tr.Home, "PATH": searchPath(t), "DATABASE_URL": "db"})
	for name, value := range sc.env {
		tr.Env[name] = fill(value)
	}
	for _, dir := range []string{".git/objects", ".git/refs", "inner", "sub/inner", "/records"} {
		tr.write(dir+"/.keep", "")
	}
	tr.write(".git/HEAD", "ref: refs/heads/main\n")

	for i, place := range c.places {
		command := tr.write(fmt.Sprintf("~/bin/server%d", i), fmt.Sprintf(stub, tr.records()))
		if err := os.Chmod(command, 0o700); err != nil {
			t.Fatal(err)
		}
		servers := map[string]any{}
		add := func(name, cwd string, env host.Env, args ...string) {
			if !slices.Contains(tr.names, name) {
				tr.names = append(tr.names, name)
			}
			servers[name] = c.entry(command, append([]string{name}, args...), cwd, env)
		}
		number, isExtension := fmt.Sprint(i), filepath.Base(place) == "gemini-extension.json"
		add("in"+number, "", nil)
		for j := range c.places {
			if j != i {
				own := map[bool]string{true: "FROM_A", false: "FROM_B"}[i < j]
				env := host.Env{"PLACE": number, own: number}
				if isExtension {
					env = nil // a session merges these into an entry of the settings, and gemini mcp list does not
				}
				add(fmt.Sprintf("in%d-%d", min(i, j), max(i, j)), "", env, number)
			}
		}
		if i < 2 {
			add("relative-cwd"+number, "inner", nil)
			add("absolute-cwd"+number, tr.path("sub/inner"), nil)
			add("paths"+number, "", host.Env{"PYTHONPATH": tr.Home, "NODE_PATH": tr.Home, "LD_LIBRARY_PATH": tr.Home, "CLASSPATH": tr.Home})
		}
		if i == 0 && c.name != "copilot" {
			for k, text := range strings.Fields("$REGION ${REGION} ${GONE} ${GONE:-else} ${API_TOKEN} {env:REGION} {env:GONE} ${env:REGION} ~/a") {
				add(fmt.Sprint("reference", k), "", host.Env{"VALUE": "a" + text}, text)
			}
		}
		if i == 0 && c.name == "opencode" {
			add("untyped", "", nil)
			delete(asObject(servers["untyped"]), "type")
			asObject(servers["untyped"])["enabled"] = true
		}
		if isExtension {
			add("root"+number, "${extensionPath}", nil, "${extensionPath}${/}a", "${workspacePath}")
		}
		tr.write(place, c.encode(t, place, servers, fill(sc.settings[place])))
	}
	for file, text := range sc.files {
		tr.write(file, fill(text))
	}
	return tr
}

func (c realClient) entry(command string, args []string, cwd string, env host.Env) map[string]any {
	entry, envKey := map[string]any{"command": command, "args": args}, "env"
	if c.name == "opencode" {
		entry, envKey = map[string]any{"type": "local", "command": append([]string{command}, args...)}, "environment"
	}
	if env != nil {
		entry[envKey] = env
	}
	if cwd != "" {
		entry["cwd"] = cwd
	}
	return entry
}

func (c realClient) encode(t *testing.T, place string, servers map[string]any, settings string) string {
	if c.name == "codex" {
		return settings + asTOML(servers)
	}
	top := map[string]any{"mcpServers": servers}
	if c.name == "opencode" {
		top = map[string]any{"mcp": servers}
	} else if filepath.Base(place) == "gemini-extension.json" {
		maps.Copy(top, map[string]any{"name": filepath.Base(filepath.Dir(place)), "version": "1.0.0"})
	}
	if err := json.Unmarshal([]byte(settings), &top); settings != "" && err != nil {
		t.Fatal(err)
	}
	text, _ := json.Marshal(top)
	return string(text)
}

// asTOML relies on JSON's strings and lists being TOML's too.
func asTOML(servers map[string]any) string {
	var text strings.Builder
	for name, entry := range servers {
		fmt.Fprintf(&text, "[mcp_servers.%s]\n", name)
		for key, value := range asObject(entry) {
			if env, ok := value.(host.Env); ok {
				for variable, value := range env {
					fmt.Fprintf(&text, "env.%s = %q\n", variable, value)
				}
				continue
			}
			encoded, _ := json.Marshal(value)
			fmt.Fprintf(&text, "%s = %s\n", key, encoded)
		}
	}
	return text.String()
}
