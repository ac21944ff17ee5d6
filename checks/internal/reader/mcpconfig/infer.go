package mcpconfig

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"selfcheck/internal/files"
)

// inferClient finds the client of Query.Config from its place, then its name,
// then its shape.
func (s *search) inferClient() *client {
	for _, owns := range []func(*client) bool{
		func(c *client) bool { return len(s.layersAtConfig(c)) > 0 },
		func(c *client) bool { return len(s.layersLikeConfig(c)) > 0 },
		func(c *client) bool { return slices.Contains(c.fileNames, filepath.Base(s.Config)) },
	} {
		if i := slices.IndexFunc(clients(), owns); i >= 0 {
			return clients()[i]
		}
	}
	doc := s.load(location{file: s.Config}, jsonFormat)
	for _, key := range slices.Concat(serverKeys, []string{"."}) {
		fields := s.entry(&client{byNameField: key != "."}, doc, steps(key, "", ""))
		if fields == nil {
			continue
		}
		owners := slices.DeleteFunc(slices.Clone(clients()), func(c *client) bool { return !s.hasShape(c, key, fields) })
		if len(owners) == 1 {
			return owners[0]
		}
		return genericClient(key)
	}
	return genericClient(serverKeys[0])
}

func (s *search) hasShape(c *client, key string, fields map[string]any) bool {
	if c.key != key || c.format != formatOf(s.Config, jsonFormat) {
		return false
	}
	// opencode and Lingtai share a key, but not the form of an entry.
	_, list := fields["command"].([]any)
	if c.schema.commandIsList != (list || fields["type"] == "local" || fields["type"] == "remote") {
		return false
	}
	return !c.sources[0].registered || s.Files.Exists(filepath.Join(filepath.Dir(s.Config), registryName))
}

// configLayers returns the ways in which a client would read Query.Config.
func (s *search) configLayers(c *client) []layer {
	if found := s.layersAtConfig(c); len(found) > 0 {
		return found
	}
	if found := s.layersLikeConfig(c); len(found) > 0 {
		return found
	}
	l := layer{source{scope: "explicit"}, location{file: s.Config}}
	if c.perDirectory {
		l.registered, l.dir = c.sources[0].registered, filepath.Dir(s.Config)
	}
	// A source with a dialect of its own for this kind of file still applies.
	for _, src := range c.sources {
		if src.single && path.Ext(src.path) == filepath.Ext(s.Config) {
			l.dialect, l.single = src.dialect, true
		}
	}
	return []layer{l}
}

func (s *search) layersAtConfig(c *client) []layer {
	found := slices.DeleteFunc(s.usualLayers(c), func(l layer) bool { return !s.Files.Same(l.file, s.Config) })
	for i := range found {
		found[i].file = s.Config
	}
	return found
}

// layersLikeConfig matches the end of the path, for a file of another project
// or another home directory.
func (s *search) layersLikeConfig(c *client) []layer {
	var found []layer
	for _, src := range c.sources {
		if src.bundles != nil {
			continue
		}
		for _, choice := range s.choices(src.path) {
			base, tail, _ := strings.Cut(choice, "/")
			dir, ok := cutTail(s.Config, tail)
			repeats := len(found) > 0 && found[0].key == src.key
			if !ok || strings.HasPrefix(base, "$") || repeats {
				continue
			}
			if !inProject(base) {
				dir = ""
			}
			found = append(found, layer{src, location{file: s.Config, dir: dir}})
			break
		}
	}
	return found
}

// cutTail returns the directory below which file matches pattern.
func cutTail(file, pattern string) (dir string, ok bool) {
	dir = file
	for range strings.Count(pattern, "/") + 1 {
		dir = filepath.Dir(dir)
	}
	ok, _ = path.Match(pattern, files.Rel(dir, file)) // the patterns are the table's
	return dir, ok
}
