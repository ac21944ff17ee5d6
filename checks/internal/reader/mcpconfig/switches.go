package mcpconfig

import (
	"cmp"
	"slices"
	"strings"
)

// notLoaded says why the client would never read a definition, if it would not.
func (s *search) notLoaded(c *client, d *definition) *Off {
	if d.unread {
		return &Off{Reason: WrongFile, File: d.file, Field: c.key}
	}
	if d.off != nil {
		return d.off
	}
	reasons := []*Off{s.untrusted(c, d), s.switchedOff(c, d, true)}
	for _, q := range []quirk{byteOrderMark, comment, trailingComma, duplicateKey} {
		if line := d.doc.quirks[q]; line > 0 && c.rejects[q] != 0 {
			reasons = append(reasons, &Off{Reason: RejectedFile, File: d.file, Field: string(q), Line: line, Verified: c.rejects[q] == verified})
		}
	}
	if d.registered {
		reasons = append(reasons, s.unregistered(c, d))
	}
	return firmest(reasons...)
}

func (s *search) untrusted(c *client, d *definition) *Off {
	if c.trust == nil || d.scope != "project" && !c.trust.allScopes {
		return nil
	}
	if decision, file := s.trustDecision(c, d); decision == c.trust.refusal {
		return &Off{Reason: Untrusted, File: file, Field: fieldOfKey(c.trust.key), Verified: c.trust.verified}
	}
	return nil
}

// awaitsTrust reports whether the winner depends on an answer that the user has yet to give.
func (s *search) awaitsTrust(c *client, loaded []*definition) bool {
	return c.trust != nil && c.trust.verified && slices.ContainsFunc(loaded, func(d *definition) bool {
		decision, _ := s.trustDecision(c, d)
		return d.scope == "project" && decision == ""
	})
}

// trustDecision returns what is recorded for the nearest directory that has a record.
func (s *search) trustDecision(c *client, d *definition) (decision, file string) {
	for _, at := range s.locate(c.trust.path) {
		doc := s.open(c, at)
		if doc == nil {
			continue
		}
		for _, dir := range s.from(d).projectDirs() {
			for _, dir := range spellings(dir) {
				if decision := asText(doc.at(steps(c.trust.key, dir, "")...)); decision != "" {
					return decision, at.file
				}
			}
		}
	}
	return "", ""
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
		for _, l := range s.layers(c) {
			places = append(places, l.location)
		}
	}
	name := s.Name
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
				value := doc.at(steps(t.key, dir, name)...)
				if t.turnsOff(value, name) {
					return at.file, project
				}
				// The highest list of allowed names is the one that counts.
				if value != nil && t.when == notListed {
					return "", ""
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
