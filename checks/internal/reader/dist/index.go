package dist

import (
	"bytes"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"selfcheck/checks/internal/reader/pyname"
	"selfcheck/internal/files"
	"selfcheck/internal/memo"
	"selfcheck/internal/parallel"
)

// An Index finds distributions without parsing more than a question needs.
// It remembers what it read, and is safe for concurrent use.
type Index struct {
	Files    *files.FS
	listings memo.Map[[]string]
	dists    memo.Map[*Dist]
	outlines memo.Map[outline]
	related  memo.Map[[]*Dist]
	releases memo.Map[*Release]
	sites    memo.Map[[]string]
	byName   memo.Map[map[string]string]
}

// NewIndex returns an Index of what is installed in a view.
func NewIndex(fsys *files.FS) *Index { return &Index{Files: fsys} }

// Names lists a directory of the import path.
func (ix *Index) Names(dir string) []string {
	return ix.listings.Get(dir, func() []string { return ix.Files.Names(dir) })
}

func (ix *Index) metadataIn(dir string) []string {
	return slices.DeleteFunc(slices.Clone(ix.Names(dir)), func(name string) bool {
		isMetadata := slices.Contains([]string{".dist-info", ".egg-info", ".egg-link", ".egg"}, filepath.Ext(name))
		return !isMetadata || name[0] == '~' // see Stashed
	})
}

func (ix *Index) load(dir, name string) *Dist {
	return ix.dists.Get(filepath.Join(dir, name), func() *Dist { return load(ix.Files, dir, name) })
}

// Named returns the distributions of a name, in the order of dirs.
func (ix *Index) Named(dirs []string, distribution string) []*Dist {
	var found []*Dist
	for _, dir := range dirs {
		for _, entry := range ix.metadataIn(dir) {
			if name, _ := splitName(entry); pyname.Same(name, distribution) {
				found = append(found, ix.load(dir, entry))
			}
		}
	}
	return withoutLinkedLeftovers(ix.Files, found)
}

// Related returns the distributions that may have a top-level module: those
// that list or name it, and every one with a hook, which may lead anywhere.
func (ix *Index) Related(dirs []string, top string) []*Dist {
	var found []*Dist
	for _, dir := range dirs {
		found = append(found, ix.related.Get(dir+"\x00"+top, func() []*Dist {
			return ix.filter(dir, func(entry string) bool { return ix.outlineOf(dir, entry).mayHave(top) })
		})...)
	}
	return withoutLinkedLeftovers(ix.Files, found)
}

// WithScript returns the distribution that installed a command, or nil.
func (ix *Index) WithScript(dirs []string, command string) *Dist {
	for _, dir := range dirs {
		for _, d := range ix.filter(dir, func(entry string) bool {
			return filepath.Ext(entry) == ".egg-link" || fileContains(ix.Files, filepath.Join(dir, entry, "entry_points.txt"), command) ||
				fileContains(ix.Files, filepath.Join(dir, entry, "RECORD"), "/bin/"+command+",")
		}) {
			if d.Scripts[command] != "" || d.Record["../../../../bin/"+command] != (Digest{}) {
				return d
			}
		}
	}
	return nil
}

func (ix *Index) filter(dir string, wanted func(entry string) bool) []*Dist {
	entries := ix.metadataIn(dir)
	found := make([]*Dist, len(entries))
	var workers parallel.Group
	count := min(runtime.GOMAXPROCS(0), 1+len(entries)/64)
	for worker := range count {
		workers.Go(func() error {
			for i := worker; i < len(entries); i += count {
				if wanted(entries[i]) {
					found[i] = ix.load(dir, entries[i])
				}
			}
			return nil
		})
	}
	_ = workers.Wait() // damage is kept in each Dist
	return slices.DeleteFunc(found, func(d *Dist) bool { return d == nil })
}

func fileContains(fsys *files.FS, file, text string) bool {
	data, _ := fsys.Read(file)
	return bytes.Contains(data, []byte(text))
}

// withoutLinkedLeftovers drops the egg-info that an egg-link already stands for.
func withoutLinkedLeftovers(fsys *files.FS, dists []*Dist) []*Dist {
	return slices.DeleteFunc(slices.Clone(dists), func(d *Dist) bool {
		return d.Kind == Leftover && slices.ContainsFunc(dists, func(link *Dist) bool {
			return link.Kind == Editable && fsys.Same(link.Dir, d.Dir)
		})
	})
}

// Stashed returns what an interrupted pip upgrade left of a module in dir:
// pip moves the old files to a name that starts with a tilde.
func (ix *Index) Stashed(dir, top string) string {
	for _, name := range ix.Names(dir) {
		stem, _ := splitName(name)
		if !strings.Contains(name, ".") {
			stem = name
		}
		kept := strings.TrimLeft(stem, "~-.=%0123456789")
		isStash := name[0] == '~' && kept != ""
		if isStash && len(stem) == len(top) && strings.HasSuffix(strings.ToLower(top), strings.ToLower(kept)) {
			return filepath.Join(dir, name)
		}
	}
	return ""
}

// SitesUnder is the function of that name, remembered: a conda environment's lib has thousands of entries.
func (ix *Index) SitesUnder(prefix string) []string {
	return ix.sites.Get(prefix, func() []string { return SitesUnder(ix.Files, prefix) })
}

// SitesUnder returns the site directories of an installation prefix.
func SitesUnder(fsys *files.FS, prefix string) []string {
	sites := slices.Concat(fsys.Glob(filepath.Join(prefix, "lib"), "py*/*-packages"), fsys.Glob(prefix, "Lib/site-packages"))
	// conda links lib/python3.1 to the real directory, which need not be read twice.
	return slices.DeleteFunc(slices.Clone(sites), func(site string) bool {
		return isLink(fsys, filepath.Dir(site)) && slices.ContainsFunc(sites, func(other string) bool {
			return !isLink(fsys, filepath.Dir(other)) && fsys.Same(site, other)
		})
	})
}
