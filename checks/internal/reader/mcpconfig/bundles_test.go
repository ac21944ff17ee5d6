package mcpconfig

import (
	"fmt"
	"path/filepath"
	"testing"
)

func TestGeminiExtension(t *testing.T) {
	w := newWorld(t)
	w.Env["GEMINI_CLI_TRUST_WORKSPACE"] = "true"
	root := filepath.Dir(w.write("~/source/gemini-extension.json",
		`{"name": "kit", "version": "1", "mcpServers": {"acme": {"command": "${extensionPath}${/}run", "env": {"A": "a"}}}}`))
	w.write("~/.gemini/extensions/kit/.gemini-extension-install.json", fmt.Sprintf(`{"type": "link", "source": %q}`, root))
	equal(t, w.server().Command, filepath.Join(root, "run"))

	w.define("~/.gemini/settings.json", "mcpServers", `{"env": {"B": "b"}}`)
	s := w.server()
	equal(t, []any{s.Command, s.Env["A"], s.Env["B"], s.Off == nil}, []any{filepath.Join(root, "run"), "a", "b", true})

	w.write("~/.gemini/settings.json", "{}")
	w.write("~/.gemini/extensions/extension-enablement.json", `{"kit": {"overrides": ["!/*"]}}`)
	w.wantOff(SwitchedOff, "overrides", true)
}

func TestClaudeCodePlugin(t *testing.T) {
	const entry = `{"acme": {"command": "${CLAUDE_PLUGIN_ROOT}/run", "env": {"KEY": "${user_config.key}"}}}`
	for _, layout := range []map[string]string{
		{".mcp.json": entry},
		{".mcp.json": `{"mcpServers": ` + entry + "}"},
		{".claude-plugin/plugin.json": `{"name": "kit", "mcpServers": ` + entry + "}"},
		{".claude-plugin/plugin.json": `{"name": "kit", "mcpServers": ["./servers.json"]}`, "servers.json": entry},
	} {
		w := newWorld(t)
		for name, text := range layout {
			w.write("~/new/"+name, text)
			w.write("~/old/"+name, text)
		}
		root := w.path("~/new")
		w.write("~/.claude/plugins/installed_plugins.json", fmt.Sprintf(
			`{"plugins": {"kit@shop": [{"projectPath": %q, "installPath": %q}, {"installPath": %q}]}}`, w.path("~/other"), w.path("~/old"), root))
		s := w.server()
		equal(t, []string{s.Command, s.Env["CLAUDE_PLUGIN_ROOT"], s.Winner.Scope}, []string{root + "/run", root, "plugin"})
		equal(t, w.item(s, "KEY").References[0].Prompted, true)

		w.Query.Name = "plugin:kit:acme"
		w.write("~/.claude/settings.json", `{"enabledPlugins": {"kit@shop": false}}`)
		w.wantOff(SwitchedOff, "enabledPlugins", false)
		w.write(".claude/settings.json", `{"enabledPlugins": {"kit@shop": true}}`)
		equal(t, w.server().Off, nil)

		w.Cwd = w.path("~/other")
		w.write("~/.claude/settings.json", "{}")
		s = w.server()
		equal(t, []any{s.Command, s.PrecedenceVerified}, []any{w.path("~/old") + "/run", false})
	}
}

func TestClaudeDesktopExtension(t *testing.T) {
	w := newWorld(t)
	root := filepath.Dir(w.write("~/.config/Claude/Claude Extensions/local.kit/manifest.json", `{"name": "kit", "display_name": "acme",
		"user_config": {"key": {"required": true}},
		"server": {"mcp_config": {"command": "node", "args": ["a"], "platform_overrides": {"linux": {"args": ["${__dirname}/b.js"]}}}}}`))
	s := w.server()
	equal(t, []any{s.Args, s.OwnRuntime, s.Off == nil}, []any{[]string{root + "/b.js"}, true, true})
	w.write("~/.config/Claude/Claude Extensions Settings/local.kit.json", `{"isEnabled": true}`)
	w.wantOff(Unconfigured, "user_config", false)
	w.write("~/.config/Claude/Claude Extensions Settings/local.kit.json", `{"isEnabled": true, "userConfig": {"key": "a"}}`)
	equal(t, w.server().Off, nil)
	w.write("~/.config/Claude/Claude Extensions Settings/local.kit.json", `{"isEnabled": false}`)
	w.wantOff(SwitchedOff, "isEnabled", false)
}
