package mcpconfig

import (
	"fmt"
	"testing"
)

const pluginManifest = "~/shop/kit/.claude-plugin/plugin.json"

// withLocalPlugin lays out what Claude Code leaves after an install from a marketplace on disk.
func withLocalPlugin(t *testing.T) *world {
	w := newWorld(t)
	w.write("~/.claude/settings.json", `{"enabledPlugins": {"kit@shop": true}}`)
	w.write("~/.claude/plugins/known_marketplaces.json",
		fmt.Sprintf(`{"shop": {"source": {"source": "directory"}, "installLocation": %q}}`, w.path("~/shop")))
	w.write("~/.claude/plugins/installed_plugins.json", fmt.Sprintf(`{"plugins": {"kit@shop": [{"installPath": %q}]}}`, w.path("~/cached")))
	w.write("~/shop/.claude-plugin/marketplace.json", `{"plugins": [{"name": "kit", "source": "./kit", "mcpServers": {"acme": {"command": "listed"}}}]}`)
	w.write("~/cached/.mcp.json", `{"acme": {"command": "cached"}}`)
	return w
}

func TestWhichEntryOfAPluginWins(t *testing.T) {
	w := withLocalPlugin(t)
	equal(t, w.server().Command, "listed")
	w.write("~/shop/kit/.mcp.json", `{"acme": {"command": "${CLAUDE_PLUGIN_ROOT}"}}`)
	w.write(pluginManifest, `{"name": "kit"}`)
	equal(t, w.server().Command, w.path("~/shop/kit"))

	w.write(pluginManifest, `{"name": "inner", "mcpServers": [{"acme": {"command": "first"}}, {"acme": {"command": "last"}}]}`)
	w.write("~/.claude/plugins/installed_plugins.json", "{}")
	equal(t, w.server().Command, "last")

	w.define("~/.claude.json", "mcpServers", `{"command": "own"}`)
	s := w.server()
	equal(t, []any{s.Command, len(s.Losers)}, []any{"own", 0})
	w.Query.Name = "plugin:inner:acme"
	equal(t, w.server().Command, "last")
}

func TestWhatKeepsAPluginOff(t *testing.T) {
	const options = `{"name": "kit", "userConfig": {"key": {"required": true}}}`
	w := withLocalPlugin(t)
	w.write(pluginManifest, "\ufeff"+options)
	w.write("~/shop/kit/.mcp.json", "\ufeff"+`{"acme": {"command": "run"}}`)
	w.wantOff(RejectedFile, "byte-order mark", true)

	w.write("~/shop/kit/.mcp.json", `{"acme": {"command": "run", "args": ["${user_config.key}"]}}`)
	w.wantOff(Unconfigured, "userConfig", false)
	w.write(".claude/settings.json", `{"pluginConfigs": {"kit@shop": {"options": {"key": "a"}}}}`)
	equal(t, w.server().Off, nil)

	w.write("~/.claude/settings.json", "{}")
	w.wantOff(SwitchedOff, "enabledPlugins", false)
	w.write("~/.claude/settings.json", `{"enabledPlugins": {"kit@shop": true}}`)
	w.write("~/.claude.json", fmt.Sprintf(`{"projects": {%q: {"disabledMcpServers": ["plugin:kit:acme"]}}}`, w.Cwd))
	w.wantOff(SwitchedOff, "disabledMcpServers", false)

	w.write(pluginManifest, `{"name" 1}`)
	equal(t, Find(w.Query).Servers[0].Off.Reason, RejectedEntry)
}

func TestAServerOfAnUnfollowedPluginIsNotMissing(t *testing.T) {
	const servers = `{"mcpServers": {"acme": {"command": "run"}}}`
	for file, text := range map[string]string{
		"~/.codex/plugins/cache/shop/kit/1.0.0/.mcp.json":      servers,
		"~/.copilot/installed-plugins/shop/kit/plugin.json":    servers,
		"~/shop/kit/.mcp.json":                                 servers,
		"~/.config/Claude/Claude Extensions/kit/manifest.json": `{"name": "acme", "server": {"type": "uv"}}`,
	} {
		w := newWorld(t)
		w.write("~/shop/.claude-plugin/marketplace.json", `{"plugins": [{"name": "kit", "source": "./kit"}]}`)
		w.write("~/.copilot/settings.json",
			fmt.Sprintf(`{"enabledPlugins": {"kit@shop": true}, "extraKnownMarketplaces": {"shop": {"source": {"path": %q}}}}`, w.path("~/shop")))
		path := w.write(file, text)
		equal(t, Find(w.Query).Unfollowed, path)
		w.Query.Name = "other"
		equal(t, Find(w.Query).Unfollowed, "")
	}
}
