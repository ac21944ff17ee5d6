package mcpconfig

import (
	"cmp"
	"reflect"
	"slices"

	"selfcheck/checks/internal/reader/audit"
)

// contests groups the definitions that compete with each other.
func (c *client) contests(all []*definition) [][]*definition {
	// A plugin's server runs beside the others under a name of its own. The short name means it only if nothing else has that.
	if slices.ContainsFunc(all, func(d *definition) bool { return d.listedAs() == "" && d.off == nil }) {
		all = slices.DeleteFunc(all, func(d *definition) bool { return d.listedAs() != "" })
	}
	var groups [][]*definition
	for _, d := range all {
		i := slices.IndexFunc(groups, func(group []*definition) bool {
			return group[0].listedAs() == d.listedAs() && (!c.perDirectory || group[0].dir == d.dir)
		})
		if i < 0 {
			groups = append(groups, []*definition{d})
		} else {
			groups[i] = append(groups[i], d)
		}
	}
	return groups
}

// skips reports whether the client passes over a definition to a lower one.
func (c *client) skips(d *definition) bool {
	if d.off == nil {
		return false
	}
	stopsClient := c.badFileIsFatal && d.bundle == nil
	return d.off.Reason != RejectedFile || d.off.Verified && !stopsClient
}

// resolve picks the winner among rivals, which come highest first. If none is
// loaded, the highest stands for them all, so that the reason can be told.
func (s *search) resolve(c *client, rivals []*definition) Server {
	loaded := slices.DeleteFunc(slices.Clone(rivals), c.skips)
	switch {
	case len(loaded) == 0:
		loaded = rivals[:1]
	case c.mergesBundle && slices.IndexFunc(loaded, isBundled) > 0:
		loaded = []*definition{loaded[0], loaded[slices.IndexFunc(loaded, isBundled)]}
	case !c.merges:
		loaded = loaded[:1]
	}
	winner := *loaded[0]
	for _, lower := range loaded[1:] {
		winner.fields, winner.bundle = overlay(lower.fields, winner.fields), cmp.Or(winner.bundle, lower.bundle)
	}

	server := s.launch(c, &winner)
	server.Winner = winner.public()
	server.PrecedenceVerified = len(rivals) == 1 || c.precedenceVerified && !isBundled(loaded[0])
	server.Off = firmest(winner.off, c.schema.disabled(loaded), s.switchedOff(c, &winner, false), c.schema.rejection(&winner, &server),
		s.refusedConfig(c))
	for _, d := range rivals {
		if len(rivals) > 1 {
			s.launch(c, d) // for its secrets
		}
		if i := slices.Index(loaded, d); i > 0 {
			server.Merged = append(server.Merged, d.public())
		} else if i < 0 {
			server.Losers = append(server.Losers, Loser{d.public(), differences(winner.fields, d.fields), d.off})
		}
	}
	return server
}

func isBundled(d *definition) bool { return d.bundle != nil }

// firmest returns the first verified reason, or else the first.
func firmest(reasons ...*Off) *Off {
	for _, off := range reasons {
		if off != nil && off.Verified {
			return off
		}
	}
	return cmp.Or(reasons...)
}

func differences(a, b map[string]any) []string {
	var names []string
	for i, name := range sortedKeys(overlay(a, b)) {
		if !reflect.DeepEqual(a[name], b[name]) {
			names = append(names, audit.ShownName(name, i+1))
		}
	}
	return names
}
