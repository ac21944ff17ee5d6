package dist

import (
	"cmp"
	"path/filepath"
	"strings"

	"selfcheck/checks/internal/reader/pyname"
	"selfcheck/checks/internal/reader/version"
	"selfcheck/internal/files"
)

// A Requirement is one line of PEP 508, less its extras and its URL.
type Requirement struct {
	// Specifier and Marker are as they were written, and may be empty or faulty.
	Name, Specifier, Marker string
	// Direct reports that it names a URL, so no index has what it asks for.
	Direct bool
}

// ParseRequirement splits a line into its parts.
func ParseRequirement(line string) Requirement {
	line = strings.TrimSpace(line)
	name := pyname.OfRequirement(line)
	rest := strings.TrimSpace(line[len(name):])
	if strings.HasPrefix(rest, "[") {
		_, rest, _ = strings.Cut(rest, "]")
		rest = strings.TrimSpace(rest)
	}
	if strings.HasPrefix(rest, "@") {
		// A URL may hold a semicolon, but no space.
		_, marker, _ := strings.Cut(strings.ReplaceAll(rest, "; ", " ;"), " ;")
		return Requirement{Name: name, Marker: marker, Direct: true}
	}
	specifier, marker, _ := strings.Cut(rest, ";")
	return Requirement{Name: name, Specifier: strings.Join(strings.Fields(strings.Trim(specifier, "() \t")), ""), Marker: marker}
}

// Needs is what a distribution asks of its environment.
type Needs struct {
	// Python is a specifier, or "".
	Python       string
	Requirements []Requirement
}

// A Release is an installed distribution of which only the name, the version
// and the needs were read. That takes a fraction of the time of its list of files.
type Release struct {
	Name, Version string
	Needs
	// Load reads the rest.
	Load func() *Dist
}

// Release returns what is already known of d.
func (d *Dist) Release() *Release {
	return &Release{Name: d.Name, Version: d.Version, Needs: d.Needs, Load: func() *Dist { return d }}
}

// Release returns the first distribution of a name in dirs, or nil. What a build
// has left in a checkout counts only if nothing is installed.
func (ix *Index) Release(dirs []string, distribution string) *Release {
	var leftover *Release
	for _, dir := range dirs {
		entry := ix.entriesByName(dir)[pyname.Identifier(distribution)]
		if entry == "" {
			continue
		}
		release := ix.releases.Get(filepath.Join(dir, entry), func() *Release { return ix.readRelease(dir, entry) })
		if IsSite(dir) || filepath.Ext(entry) != ".egg-info" {
			return release
		}
		leftover = release
	}
	return leftover
}

// entriesByName maps each distribution in dir to its metadata. Of two, the installer's own
// .dist-info counts, and of two of those the later version: an upgrade may leave the old one.
func (ix *Index) entriesByName(dir string) map[string]string {
	return ix.byName.Get(dir, func() map[string]string {
		entries := map[string]string{}
		for _, entry := range ix.metadataIn(dir) {
			name, _ := splitName(entry)
			if key := pyname.Identifier(name); entries[key] == "" || supersedes(entry, entries[key]) {
				entries[key] = entry
			}
		}
		return entries
	})
}

func supersedes(entry, other string) bool {
	if filepath.Ext(entry) != filepath.Ext(other) {
		return filepath.Ext(entry) == ".dist-info"
	}
	_, own := splitName(entry)
	_, others := splitName(other)
	return version.Python.Compare(own, others) > 0
}

func (ix *Index) readRelease(dir, entry string) *Release {
	d := &Dist{Files: ix.Files, Dir: filepath.Join(dir, entry), Site: dir}
	d.Name, d.Version = splitName(entry)
	switch filepath.Ext(entry) {
	case ".dist-info":
		d.readMetadata(filepath.Join(d.Dir, "METADATA"))
	case ".egg-info":
		d.readEggInfo()
	default:
		return ix.load(dir, entry).Release()
	}
	return &Release{Name: d.Name, Version: d.Version, Needs: d.Needs, Load: func() *Dist { return ix.load(dir, entry) }}
}

// parseRequiresTxt reads an egg's requirements, which stand under headings of the form [extra:marker].
func parseRequiresTxt(text string) []Requirement {
	var requirements []Requirement
	var extra, marker string
	for _, line := range files.Lines(text) {
		line = strings.TrimSpace(line)
		if heading, isHeading := strings.CutPrefix(line, "["); isHeading {
			extra, marker, _ = strings.Cut(strings.TrimSuffix(heading, "]"), ":")
		} else if requirement := ParseRequirement(line); extra == "" && pyname.IsDistribution(requirement.Name) {
			requirement.Marker = cmp.Or(marker, requirement.Marker)
			requirements = append(requirements, requirement)
		}
	}
	return requirements
}
