package mcpconfig

import (
	"cmp"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"selfcheck/internal/files"
)

// bundle is an installed plugin or extension that defines the server.
type bundle struct {
	// file holds the entry, whose fields these are.
	file   string
	fields map[string]any
	// variables are the references that the client fills in for a bundle alone.
	variables map[string]string
	// off is set when the bundle as a whole is not loaded.
	off *Off
	// ownRuntime says that the client may bring the entry's interpreter itself.
	ownRuntime bool
}

func geminiExtensions(s *search, c *client) []*bundle {
	var found []*bundle
	for _, at := range s.locate(named(geminiUser, "extensions/*")) {
		root := at.file
		if !s.Files.IsDir(root) {
			continue
		}
		if install := s.optional(c, filepath.Join(root, ".gemini-extension-install.json")); install.at("type") == "link" {
			root = s.Files.Join(root, asText(install.at("source")))
		}
		file := filepath.Join(root, "gemini-extension.json")
		manifest := s.optional(c, file)
		if fields := asObject(manifest.at("mcpServers", s.Name)); fields != nil {
			separator := string(filepath.Separator)
			found = append(found, &bundle{
				file: file, fields: fields, off: s.geminiExtensionOff(c, asText(manifest.at("name"))),
				variables: map[string]string{"extensionPath": root, "workspacePath": s.Cwd, "/": separator, "pathSeparator": separator},
			})
		}
	}
	return found
}

// geminiExtensionOff applies the last override that covers the current directory. One that starts with ! switches off.
func (s *search) geminiExtensionOff(c *client, name string) *Off {
	file, doc := s.settings(c, named(geminiUser, "extensions/extension-enablement.json"))
	for _, override := range slices.Backward(asTexts(doc.at(name, "overrides"))) {
		pattern, disables := strings.CutPrefix(override, "!")
		dir, andBelow := strings.CutSuffix(pattern, "*")
		dir, here := strings.Trim(dir, "/")+"/", strings.Trim(filepath.ToSlash(s.Cwd), "/")+"/"
		isBelow := dir == "/" || strings.HasPrefix(here, dir)
		covers := here == dir || andBelow && isBelow
		if covers && disables {
			return &Off{Reason: SwitchedOff, File: file, Field: "overrides", Verified: true}
		} else if covers {
			break
		}
	}
	return nil
}

// claudePlugins finds the server by its own name, or as Claude Code lists it: plugin:PLUGIN:NAME.
func claudePlugins(s *search, c *client) []*bundle {
	record, doc := s.settings(c, "$CLAUDE_CONFIG_DIR/plugins/installed_plugins.json | ~/.claude/plugins/installed_plugins.json")
	installed := asObject(doc.at("plugins"))
	var found []*bundle
	for _, id := range sortedKeys(installed) {
		plugin, _, _ := strings.Cut(id, "@")
		for _, root := range s.claudePluginRoots(asList(installed[id])) {
			file, fields := s.pluginEntry(c, root, strings.TrimPrefix(s.Name, "plugin:"+plugin+":"))
			if fields == nil {
				continue
			}
			found = append(found, &bundle{
				file: file, fields: asObject(askingUser(fields)), off: s.claudePluginOff(c, id),
				variables: map[string]string{
					"CLAUDE_PLUGIN_ROOT": root, "CLAUDE_PROJECT_DIR": cmp.Or(s.repository, s.Cwd),
					"CLAUDE_PLUGIN_DATA": filepath.Join(filepath.Dir(record), "data", strings.NewReplacer("@", "-", ".", "-").Replace(id)),
				},
			})
		}
	}
	return found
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

// pluginEntry looks in the manifest's mcpServers, which holds servers or the paths of files, and then in .mcp.json.
func (s *search) pluginEntry(c *client, root, name string) (file string, fields map[string]any) {
	manifest := filepath.Join(root, ".claude-plugin", "plugin.json")
	for _, item := range slices.Concat(asList(s.optional(c, manifest).at("mcpServers")), []any{".mcp.json"}) {
		file, fields = manifest, asObject(asObject(item)[name])
		if path := asText(item); strings.HasSuffix(path, ".json") {
			file = s.Files.Join(root, path)
			doc := s.optional(c, file)
			if fields = asObject(doc.at("mcpServers", name)); launchable(doc.peek(name)) {
				fields = asObject(doc.at(name))
			}
		}
		if fields != nil {
			return file, fields
		}
	}
	return "", nil
}

// claudePluginOff takes the highest settings file that mentions the plugin.
func (s *search) claudePluginOff(c *client, id string) *Off {
	for _, template := range c.env.settings {
		for _, at := range s.locate(template) {
			switch s.optional(c, at.file).at("enabledPlugins", id) {
			case true:
				return nil
			case false:
				return &Off{Reason: SwitchedOff, File: at.file, Field: "enabledPlugins"}
			}
		}
	}
	return nil
}

// desktopExtensions finds the one server of an MCP bundle by the bundle's name, its display name or its folder's.
func desktopExtensions(s *search, c *client) []*bundle {
	const manifests = "Claude/Claude Extensions/*/manifest.json"
	var found []*bundle
	for _, at := range slices.Concat(s.locate("windows:{local}/Packages/Claude_*/LocalCache/Roaming/"+manifests), s.locate("{app}/"+manifests)) {
		manifest, root := s.optional(c, at.file), filepath.Dir(at.file)
		names := []string{asText(manifest.at("name")), asText(manifest.at("display_name")), filepath.Base(root)}
		fields := asObject(manifest.at("server", "mcp_config"))
		if fields == nil || !slices.Contains(names, s.Name) {
			continue
		}
		platform := strings.Replace(s.GOOS, "windows", "win32", 1)
		fields = overlay(fields, asObject(dig(fields, "platform_overrides."+platform)))
		delete(fields, "platform_overrides")
		separator := string(filepath.Separator)
		b := &bundle{
			file: at.file, fields: asObject(askingUser(fields)), ownRuntime: fields["command"] == "node" || fields["command"] == "uv",
			variables: map[string]string{
				"__dirname": root, "/": separator, "pathSeparator": separator, "HOME": s.Home, "DESKTOP": filepath.Join(s.Home, "Desktop"),
				"DOCUMENTS": filepath.Join(s.Home, "Documents"), "DOWNLOADS": filepath.Join(s.Home, "Downloads"),
			},
		}
		settings := filepath.Join(root, "..", "..", "Claude Extensions Settings", filepath.Base(root)+".json")
		if s.optional(c, settings).at("isEnabled") == false {
			b.off = &Off{Reason: SwitchedOff, File: settings, Field: "isEnabled"}
		}
		found = append(found, b)
	}
	return found
}

var userConfigReference = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\$\{user_config\.([^{}]+)\}`) })

// askingUser spells each ${user_config.KEY} as a prompted input. The client keeps those values, and encrypts the secret ones.
func askingUser(value any) any {
	switch value := value.(type) {
	case string:
		return userConfigReference().ReplaceAllString(value, "$${input:$1}")
	case []any:
		list := make([]any, len(value))
		for i, item := range value {
			list[i] = askingUser(item)
		}
		return list
	case map[string]any:
		object := make(map[string]any, len(value))
		for key, item := range value {
			object[key] = askingUser(item)
		}
		return object
	}
	return value
}
