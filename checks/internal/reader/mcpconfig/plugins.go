package mcpconfig

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"selfcheck/internal/files"
)

const claudePluginStore = "$CLAUDE_CONFIG_DIR/plugins/%s | ~/.claude/plugins/%s"

// A plugin is one copy of a plugin of Claude Code's.
type plugin struct {
	// id is NAME@MARKETPLACE.
	id, root string
	// manifest is the file that describes it: its own, or else its marketplace's.
	manifest string
	declared map[string]any
}

// claudePlugins finds the server by its own name, or as Claude Code lists it: plugin:PLUGIN:NAME.
func claudePlugins(s *search, c *client) []*bundle {
	record, doc := s.settings(c, named(claudePluginStore, "installed_plugins.json"))
	installed := overlay(nil, asObject(doc.at("plugins")))
	// A plugin of a local marketplace is loaded with no record of an install.
	ids := maps.Clone(installed)
	for _, file := range s.claudeSettings(c) {
		if doc := s.load(location{file: file}, c.format); doc.err == nil {
			maps.Copy(ids, asObject(doc.at("enabledPlugins")))
		}
	}
	var found []*bundle
	for _, id := range sortedKeys(ids) {
		for _, p := range s.claudePluginCopies(c, id, asList(installed[id])) {
			shortID, _, _ := strings.Cut(id, "@")
			prefix := "plugin:" + cmp.Or(asText(p.declared["name"]), shortID) + ":"
			name := strings.TrimPrefix(s.Name, prefix)
			file, fields := s.pluginEntry(c, p, name)
			if fields == nil {
				continue
			}
			found = append(found, &bundle{
				file: file, fields: asObject(askingUser(fields)), listedAs: prefix + name,
				off: firmest(s.claudePluginOff(c, id), s.rejectedPlugin(c, p, file), s.unconfiguredPlugin(c, p, fields)),
				variables: map[string]string{
					"CLAUDE_PLUGIN_ROOT": p.root, "CLAUDE_PROJECT_DIR": cmp.Or(s.repository, s.Cwd),
					"CLAUDE_PLUGIN_DATA": filepath.Join(filepath.Dir(record), "data", strings.NewReplacer("@", "-", ".", "-").Replace(id)),
				},
			})
		}
	}
	return found
}

// claudePluginCopies takes a plugin of a local marketplace from there, since Claude Code then ignores the copy that it installed.
func (s *search) claudePluginCopies(c *client, id string, installs []any) (copies []plugin) {
	name, market, _ := strings.Cut(id, "@")
	_, known := s.settings(c, named(claudePluginStore, "known_marketplaces.json"))
	home, kind := asText(known.at(market, "installLocation")), known.at(market, "source", "source")
	catalogue := filepath.Join(home, ".claude-plugin", "marketplace.json")
	listing := func() map[string]any {
		if !filepath.IsAbs(home) {
			return nil
		}
		return asObject(entryNamed(s.optional(c, catalogue).at("plugins"), name))
	}
	roots := s.claudePluginRoots(installs)
	if kind == "directory" || kind == "file" {
		if source := asText(listing()["source"]); strings.HasPrefix(source, ".") {
			roots = []string{filepath.Join(home, source)}
		}
	}
	for _, root := range roots {
		p := plugin{id: id, root: root, manifest: filepath.Join(root, ".claude-plugin", "plugin.json")}
		if s.Files.Exists(p.manifest) {
			p.declared = asObject(s.optional(c, p.manifest).at())
		} else if p.declared = listing(); p.declared != nil {
			p.manifest = catalogue
		}
		copies = append(copies, p)
	}
	return copies
}

// claudePluginRoots puts an install for this project before the user's, and passes over those for other projects.
func (s *search) claudePluginRoots(installs []any) (roots []string) {
	for _, install := range installs {
		switch path, project := asText(dig(install, "installPath")), asText(dig(install, "projectPath")); {
		case path == "" || slices.Contains(roots, path):
		case project == "":
			roots = append(roots, path)
		case files.Within(s.Cwd, project):
			roots = slices.Insert(roots, 0, path)
		}
	}
	return roots
}

// pluginEntry looks in .mcp.json and in the manifest's mcpServers, which holds servers or the paths of files. The last wins.
func (s *search) pluginEntry(c *client, p plugin, name string) (file string, fields map[string]any) {
	for _, item := range slices.Backward(slices.Concat([]any{".mcp.json"}, asList(p.declared["mcpServers"]))) {
		file, fields = p.manifest, asObject(asObject(item)[name])
		if path := asText(item); strings.HasSuffix(path, ".json") {
			file = s.Files.Join(p.root, path)
			fields = serverIn(s.optional(c, file), name)
		}
		if fields != nil {
			return file, fields
		}
	}
	return "", nil
}

// serverIn reads a plugin's file of servers, which may do without the key above them.
func serverIn(doc *document, name string) map[string]any {
	if launchable(doc.peek(name)) {
		return asObject(doc.at(name))
	}
	return asObject(doc.at("mcpServers", name))
}

// rejectedPlugin judges the form of a plugin's manifest, and of the file that has the entry.
func (s *search) rejectedPlugin(c *client, p plugin, file string) *Off {
	if doc := s.load(location{file: p.manifest}, c.format); doc.wasRead() && asText(p.declared["name"]) == "" {
		return &Off{Reason: RejectedEntry, File: p.manifest, Field: "name", Want: "valid JSON with the plugin's name", Verified: true}
	}
	off := rejectedQuirk(p.manifest, s.optional(c, p.manifest), map[quirk]certainty{comment: verified, trailingComma: verified})
	if file != p.manifest {
		return cmp.Or(off, rejectedQuirk(file, s.optional(c, file), strictJSON()))
	}
	return off
}

// unconfiguredPlugin leaves secret options aside, which are kept in the system's store.
func (s *search) unconfiguredPlugin(c *client, p plugin, fields map[string]any) *Off {
	var off *Off
	leaves(fields, nil, func(_ []string, text string) {
		for _, match := range userConfigReference().FindAllStringSubmatch(text, -1) {
			option := asObject(asObject(p.declared["userConfig"])[match[1]])
			isSet := slices.ContainsFunc(s.claudeSettings(c), func(file string) bool {
				return s.optional(c, file).at("pluginConfigs", p.id, "options", match[1]) != nil
			})
			if isRequired(option) && option["sensitive"] != true && !isSet {
				off = &Off{Reason: Unconfigured, File: p.manifest, Field: "userConfig"}
			}
		}
	})
	return off
}

// claudeSettings returns the places of the settings files, the highest first.
func (s *search) claudeSettings(c *client) (paths []string) {
	for _, template := range c.env.settings {
		for _, at := range s.locate(template) {
			paths = append(paths, at.file)
		}
	}
	return paths
}

// claudePluginOff takes the highest settings file that mentions the plugin. Managed
// settings, which are not read, overrule them all, so the answer is not verified.
func (s *search) claudePluginOff(c *client, id string) *Off {
	off := &Off{Reason: SwitchedOff, Field: "enabledPlugins"}
	for _, off.File = range s.claudeSettings(c) {
		if value := s.optional(c, off.File).at("enabledPlugins", id); value == false {
			return off
		} else if value != nil {
			return nil
		}
	}
	return off
}

func codexPluginRoots(s *search, _ *client) (roots []string) {
	for _, at := range s.locate("$CODEX_HOME/plugins/cache/*/*/* | ~/.codex/plugins/cache/*/*/*") {
		roots = append(roots, at.file)
	}
	return roots
}

func copilotPluginRoots(s *search, c *client) (roots []string) {
	for _, at := range s.locate(named(copilotUser, "installed-plugins/*/*")) {
		roots = append(roots, at.file)
	}
	_, settings := s.settings(c, named(copilotUser, "settings.json"))
	for _, id := range sortedKeys(asObject(settings.at("enabledPlugins"))) {
		name, market, _ := strings.Cut(id, "@")
		home := asText(settings.at("extraKnownMarketplaces", market, "source", "path"))
		if !filepath.IsAbs(home) {
			continue
		}
		for _, dir := range []string{".github/plugin", ".claude-plugin"} {
			listing := entryNamed(s.optional(c, filepath.Join(home, dir, "marketplace.json")).at("plugins"), name)
			if source := asText(dig(listing, "source")); source != "" {
				roots = append(roots, filepath.Join(home, source))
			}
		}
	}
	return roots
}

// findUnfollowed looks in the plugins whose rules are not modelled, so that their servers are not called missing.
func (s *search) findUnfollowed(c *client) {
	if c.unfollowed == nil {
		return
	}
	for _, root := range c.unfollowed(s, c) {
		for name := range strings.FieldsSeq(".mcp.json mcp.json plugin.json .github/mcp.json .codex-plugin/plugin.json .claude-plugin/plugin.json") {
			file := filepath.Join(root, name)
			if serverIn(s.load(location{file: file}, jsonFormat), s.Name) != nil {
				s.result.Unfollowed = file
				return
			}
		}
	}
}
