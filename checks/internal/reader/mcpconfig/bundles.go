package mcpconfig

import (
	"cmp"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"selfcheck/internal/memo"
)

// bundle is an installed plugin or extension that defines the server.
type bundle struct {
	// file holds the entry, whose fields these are.
	file   string
	fields map[string]any
	// variables are the references that the client fills in for a bundle alone.
	variables map[string]string
	// envFiles supply variables to its references before any other source does, the highest last.
	// stored are the variables whose values the client keeps in the system's store of secrets.
	envFiles, stored []string
	// listedAs is the client's own name for the server, if that is not the entry's key.
	listedAs string
	// off is set when the bundle as a whole is not loaded.
	off *Off
	// ownRuntime says that the client may bring the entry's interpreter itself.
	ownRuntime bool
}

// geminiManifests returns the manifest of each installed or linked extension.
func (s *search) geminiManifests(c *client) (manifests, installs []string) {
	for _, at := range s.locate(named(geminiUser, "extensions/*")) {
		root := at.file
		if !s.Files.IsDir(root) {
			continue
		}
		if install := s.optional(c, filepath.Join(root, ".gemini-extension-install.json")); install.at("type") == "link" {
			root = s.Files.Join(root, asText(install.at("source")))
		}
		manifests, installs = append(manifests, filepath.Join(root, "gemini-extension.json")), append(installs, at.file)
	}
	return manifests, installs
}

func geminiExtensions(s *search, c *client) []*bundle {
	var found []*bundle
	manifests, installs := s.geminiManifests(c)
	for i, file := range manifests {
		manifest, separator := s.optional(c, file), string(filepath.Separator)
		fields := asObject(manifest.at("mcpServers", s.Name))
		if fields == nil {
			continue
		}
		b := &bundle{
			file: file, fields: fields, off: cmp.Or(rejectedExtension(file, manifest), s.geminiExtensionOff(c, asText(manifest.at("name")))),
			variables: map[string]string{"extensionPath": filepath.Dir(file), "workspacePath": s.Cwd, "/": separator, "pathSeparator": separator},
		}
		for _, setting := range asList(manifest.at("settings")) {
			b.envFiles = []string{filepath.Join(installs[i], ".env"), filepath.Join(s.Cwd, ".env")}
			if dig(setting, "sensitive") == true {
				b.stored = append(b.stored, asText(dig(setting, "envVar")))
			}
		}
		found = append(found, b)
	}
	return found
}

// rejectedExtension says why Gemini skips an extension, if it does.
func rejectedExtension(file string, manifest *document) *Off {
	switch {
	case !regexp.MustCompile(`^[a-zA-Z0-9-]+$`).MatchString(asText(manifest.at("name"))):
		return &Off{Reason: RejectedEntry, File: file, Field: "name", Want: "letters, digits and dashes", Verified: true}
	case asText(manifest.at("version")) == "":
		return &Off{Reason: RejectedEntry, File: file, Field: "version", Want: "a version, which every extension must have", Verified: true}
	}
	return rejectedQuirk(file, manifest, strictJSON())
}

// duplicateExtension finds a second extension of one name, such as a backup, at which Gemini stops.
func duplicateExtension(s *search, c *client, _ []layer) *Off {
	if s.Config != "" {
		return nil
	}
	seen := map[string]bool{}
	manifests, _ := s.geminiManifests(c)
	for _, file := range manifests {
		manifest := s.optional(c, file)
		if rejectedExtension(file, manifest) != nil {
			continue
		}
		name := asText(manifest.at("name"))
		if seen[name] {
			return &Off{Reason: RejectedConfig, File: file, Field: "the name of another extension", Verified: true}
		}
		seen[name] = true
	}
	return nil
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

// desktopExtensions finds the one server of an MCP bundle by the bundle's name, its display name or its folder's.
func desktopExtensions(s *search, c *client) []*bundle {
	const manifests = "Claude/Claude Extensions/*/manifest.json"
	var found []*bundle
	for _, at := range slices.Concat(s.locate("windows:{local}/Packages/Claude_*/LocalCache/Roaming/"+manifests), s.locate("{app}/"+manifests)) {
		manifest, root := s.optional(c, at.file), filepath.Dir(at.file)
		names := []string{asText(manifest.at("name")), asText(manifest.at("display_name")), filepath.Base(root)}
		fields := asObject(manifest.at("server", "mcp_config"))
		if !slices.Contains(names, s.Name) {
			continue
		} else if fields == nil {
			s.result.Unfollowed = at.file // the client works out the command, as for a bundle of the type uv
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
		saved := s.optional(c, settings)
		for key, option := range asObject(manifest.at("user_config")) {
			if saved.at("isEnabled") != nil && isRequired(asObject(option)) && saved.at("userConfig", key) == nil {
				b.off = &Off{Reason: Unconfigured, File: at.file, Field: "user_config"}
			}
		}
		if saved.at("isEnabled") == false {
			b.off = &Off{Reason: SwitchedOff, File: settings, Field: "isEnabled"}
		}
		found = append(found, b)
	}
	return found
}

// isRequired reports whether the user has to give an option its value.
func isRequired(option map[string]any) bool {
	return option["required"] == true && option["default"] == nil
}

var userConfigReference = memo.Pattern(`\$\{user_config\.([^{}]+)\}`)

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
