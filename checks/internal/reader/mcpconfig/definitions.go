package mcpconfig

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"selfcheck/internal/files"
)

// maxEntry is more than any system lets a program start with.
const maxEntry = 2 << 20

// layer is a source at one of its locations.
type layer struct {
	source
	location
}

// definition is an entry of the name in one layer.
type definition struct {
	layer
	doc    *document
	fields map[string]any
	// off is set when the client does not load this definition.
	off *Off
	// curated marks one of Lingtai's bundled servers.
	curated bool
}

func (d *definition) public() Definition {
	return Definition{File: d.file, Scope: d.scope, Project: slices.Contains([]string{"project", "agent", "explicit"}, d.scope)}
}

// listedAs is empty unless the client knows the definition by another name than its key.
func (d *definition) listedAs() string {
	if d.bundle == nil {
		return ""
	}
	return d.bundle.listedAs
}

// layers returns the places to read for a client, the highest first.
func (s *search) layers(c *client) []layer {
	if s.Config != "" {
		return s.configLayers(c)
	}
	return s.usualLayers(c)
}

func (s *search) usualLayers(c *client) []layer {
	var all []layer
	firstTied := 0
	for _, src := range c.sources {
		if !src.tied {
			firstTied = len(all)
		}
		for _, at := range s.locations(c, src) {
			if l := (layer{src, at}); s.inUse(c, l) {
				all = append(all, l)
			}
		}
		if src.tied {
			slices.SortStableFunc(all[firstTied:], func(a, b layer) int {
				if src.outerFirst {
					return len(a.dir) - len(b.dir)
				}
				return len(b.dir) - len(a.dir)
			})
		}
	}
	// Seen from the home directory, the user's file looks like a project's too.
	personal := map[string]bool{}
	for _, l := range all {
		personal[l.file] = personal[l.file] || l.dir == ""
	}
	return slices.DeleteFunc(all, func(l layer) bool { return l.dir != "" && personal[l.file] })
}

func (s *search) locations(c *client, src source) []location {
	if src.bundles == nil {
		return s.locate(src.path)
	}
	var found []location
	for _, b := range src.bundles(s, c) {
		found = append(found, location{file: b.file, bundle: b})
	}
	return found
}

func (s *search) inUse(c *client, l layer) bool {
	if len(l.signs) == 0 || s.Client == c.name {
		return true
	}
	for _, sign := range l.signs {
		for _, at := range s.locate(sign) {
			if (at.dir == "" || at.dir == l.dir) && s.Files.Exists(at.file) {
				return true
			}
		}
	}
	return false
}

// definitions returns every entry of the name for a client, the highest first.
func (s *search) definitions(c *client) []*definition {
	var found []*definition
	var replaced *Off
	for _, l := range s.layers(c) {
		doc := s.open(c, l.location)
		if doc == nil {
			continue
		}
		for _, d := range s.entries(c, l, doc) {
			if weight(d.fields) > maxEntry {
				fault := files.OverLimit(l.file, 0, "2 MiB for an entry")
				s.reportBroken(Broken{Client: c.name, File: l.file, Err: fault, Mentions: true})
				continue
			}
			d.off = cmp.Or(replaced, s.notLoaded(c, d))
			found = append(found, d)
		}
		if l.exclusive {
			replaced = &Off{Reason: Replaced, File: l.file, Field: c.key}
		}
	}
	// An entry is not under the wrong key if another source reads that key.
	loaded := map[string]bool{}
	for _, d := range found {
		loaded[d.file] = loaded[d.file] || !d.misplaced()
	}
	return slices.DeleteFunc(found, func(d *definition) bool {
		keep := !d.misplaced() || !loaded[d.file]
		loaded[d.file] = true
		return !keep
	})
}

func (d *definition) misplaced() bool { return d.off != nil && d.off.Reason == WrongKey }

// serverKeys are the top-level keys under which some client keeps its servers.
var serverKeys = []string{"mcpServers", "servers", "mcp_servers", "context_servers", "mcp.servers", "mcp", "extensions"}

func (s *search) entries(c *client, l layer, doc *document) []*definition {
	if l.bundle != nil {
		return []*definition{{layer: l, doc: doc, fields: l.bundle.fields, off: l.bundle.off}}
	}
	key := cmp.Or(l.key, c.key)
	if strings.Contains(key, "{project}") {
		return s.projectEntries(c, l, doc)
	}
	d := &definition{layer: l, doc: doc, fields: s.entry(c, doc, steps(key, "", ""))}
	namedForServer := d.fields == nil && l.single && filepath.Base(l.file) == s.Name+".json"
	if namedForServer && (doc.peek("command") != nil || doc.peek("url") != nil) {
		d.fields = asObject(doc.at())
	}
	if d.fields != nil {
		return []*definition{d}
	}
	for _, other := range slices.Concat(serverKeys, []string{"."}) {
		if !launchable(doc.peek(append(steps(other, "", ""), s.Name)...)) {
			continue
		}
		d.fields = s.entry(c, doc, steps(other, "", ""))
		// What a second source of a client accepts besides its own key is not known.
		d.off = &Off{Reason: WrongKey, File: l.file, Field: topLevel(other), Want: topLevel(key), Verified: c.schema.verified && l.key == ""}
		return []*definition{d}
	}
	return nil
}

func topLevel(key string) string {
	if key == "." {
		return "the top level"
	}
	return key
}

// launchable tells a misplaced entry from a setting that shares the server's name.
func launchable(value any) bool {
	return slices.ContainsFunc([]string{"command", "cmd", "url", "uri", "serverUrl", "httpUrl"}, func(name string) bool {
		return asObject(value)[name] != nil
	})
}

// projectEntries reads a personal file that has a section for each project.
func (s *search) projectEntries(c *client, l layer, doc *document) []*definition {
	var found []*definition
	for _, l.dir = range s.projectDirs() {
		for _, dir := range spellings(l.dir) {
			if fields := s.entry(c, doc, steps(l.key, dir, "")); fields != nil {
				found = append(found, &definition{layer: l, doc: doc, fields: fields})
			}
		}
	}
	return found
}

// entry returns the fields of the name below keys, or nil if it is not there.
func (s *search) entry(c *client, doc *document, keys []string) map[string]any {
	value := doc.at(append(keys, s.Name)...)
	if c.normalise != nil && slices.Equal(keys, []string{c.key}) {
		value = c.serversIn(doc)[s.Name]
	}
	if value == nil && c.byNameField {
		value = entryNamed(doc.at(keys...), s.Name)
	}
	if value == nil || len(keys) == 0 && asObject(value) == nil {
		return nil
	}
	fields := overlay(nil, asObject(value))
	if inner := asObject(dig(fields, c.schema.wrapper)); inner != nil {
		delete(fields, c.schema.wrapper)
		maps.Copy(fields, inner)
	}
	return fields
}

// serversIn decodes every entry of a file, for a client whose key is at the top.
func (c *client) serversIn(doc *document) map[string]any {
	servers := asObject(doc.at(c.key))
	if c.normalise != nil {
		return c.normalise(servers)
	}
	return servers
}

func entryNamed(servers any, name string) any {
	entries, _ := servers.([]any)
	for _, key := range sortedKeys(asObject(servers)) {
		entries = append(entries, asObject(servers)[key])
	}
	for _, entry := range entries {
		if asText(asObject(entry)["name"]) == name {
			return entry
		}
	}
	return nil
}
