package mcpconfig

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"selfcheck/internal/words"
)

// notLoaded says why the client would never read a definition, if it would not.
func (s *search) notLoaded(c *client, d *definition) *Off {
	if d.unread {
		return &Off{Reason: WrongFile, File: d.file, Field: c.key}
	}
	if d.off != nil {
		return d.off
	}
	reasons := []*Off{s.passedOver(c, d), s.switchedOff(c, d, true), rejectedQuirk(d.file, d.doc, c.rejects)}
	if d.registered {
		reasons = append(reasons, s.unregistered(c, d))
	}
	return firmest(reasons...)
}

// passedOver says why the client does not get as far as a definition's file, if it does not.
func (s *search) passedOver(c *client, d *definition) *Off {
	var off *Off
	if d.skipped != nil {
		off = d.skipped(s, d.location)
	}
	if off == nil && c.trust != nil {
		return c.trust(s, c, d)
	}
	return off
}

// unlessStartedThere skips the file of a parent directory. To name the file is to say where the client starts.
func unlessStartedThere(s *search, at location) *Off {
	if at.dir == s.Cwd || s.Config != "" {
		return nil
	}
	return &Off{Reason: OtherDirectory, File: at.file, Verified: true}
}

func ifProjectConfigIsDisabled(s *search, _ location) *Off {
	const variable = "OPENCODE_DISABLE_PROJECT_CONFIG"
	if !words.In(strings.ToLower(s.Env[variable]), "1 true") {
		return nil
	}
	return &Off{Reason: Eclipsed, File: "$" + variable, Verified: true}
}

func ifDotMCPIsThere(s *search, at location) *Off {
	if other := filepath.Join(at.dir, ".mcp.json"); s.Files.Exists(other) {
		return &Off{Reason: Eclipsed, File: other, Verified: true}
	}
	return nil
}

// readLayers returns the settings files that the client takes in, the highest first.
func (s *search) readLayers(c *client) []layer {
	return slices.DeleteFunc(s.layers(c), func(l layer) bool {
		return l.bundle != nil || l.scope == "project" && s.passedOver(c, &definition{layer: l}) != nil
	})
}

// fieldOfKey names a key of the table without the project or the server in it.
func fieldOfKey(key string) string {
	return cmp.Or(strings.TrimPrefix(key[strings.LastIndex(key, "}")+1:], "."), "trust level")
}

// switchedOff tries the toggles that drop a definition, or else the others.
func (s *search) switchedOff(c *client, d *definition, drops bool) *Off {
	for _, t := range c.switches {
		if t.drops != drops || t.scope != "" && t.scope != d.scope {
			continue
		}
		if file, dir := s.fileThatTurnsOff(c, d, t); file != "" {
			// A record of some other directory above may belong to another project.
			from := s.from(d)
			ours := dir == from.Cwd || dir == from.repository || !strings.Contains(t.key, "{project}")
			return &Off{Reason: SwitchedOff, File: file, Field: fieldOfKey(t.key), Verified: t.verified && ours}
		}
	}
	return nil
}

func (s *search) fileThatTurnsOff(c *client, d *definition, t toggle) (file, project string) {
	var places []location
	for _, template := range t.paths {
		places = append(places, s.locateFor(d, template)...)
	}
	if len(t.paths) == 0 {
		for _, l := range s.readLayers(c) {
			places = append(places, l.location)
		}
	}
	name := cmp.Or(d.listedAs(), s.Name)
	if t.foldCase {
		name = strings.ToLower(name)
	}
	for _, at := range places {
		doc := s.open(c, at)
		if doc == nil {
			continue
		}
		for _, project := range s.from(d).projectDirs() {
			for _, dir := range spellings(project) {
				if t.turnsOff(doc.at(steps(t.key, dir, name)...), name) {
					return at.file, project
				}
			}
		}
	}
	return "", ""
}

func (t toggle) turnsOff(value any, name string) bool {
	if t.when == isFalse {
		return value == false
	}
	names := asTexts(value)
	found := slices.ContainsFunc(names, func(listed string) bool {
		return listed == name || t.foldCase && strings.EqualFold(strings.TrimSpace(listed), name)
	})
	return len(names) > 0 && found == (t.when == listed)
}
