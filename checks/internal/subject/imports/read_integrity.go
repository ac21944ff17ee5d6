package imports

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"selfcheck/checks/internal/reader/dist"
	"selfcheck/checks/internal/reader/pyname"
	"selfcheck/checks/internal/reader/python"
	"selfcheck/internal/files"
)

// HiddenSiblings is what stands next to a file that loads, and loses to it.
type HiddenSiblings struct {
	// NewerSource was edited after the extension that hides it was built.
	NewerSource string
	// OtherBuilds are further extensions of the same name.
	OtherBuilds []string
}

func readHiddenSiblings(fsys *files.FS, c *Copy) HiddenSiblings {
	var b HiddenSiblings
	built, err := fsys.Stat(c.Origin)
	if c.Kind != python.Extension || err != nil || c.Standard() {
		return b
	}
	dir, stem := filepath.Dir(c.Origin), pyname.Top(filepath.Base(c.Origin))
	for _, path := range fsys.Glob(dir, stem+".*") {
		info, err := fsys.Stat(path)
		if err != nil || os.SameFile(info, built) || c.Owner != nil && c.installedAlong(path) {
			continue
		}
		switch ext := filepath.Ext(path); {
		case ext == ".so" || ext == ".pyd":
			b.OtherBuilds = append(b.OtherBuilds, path)
		case (ext == ".py" || ext == ".pyx") && info.ModTime().After(built.ModTime()):
			b.NewerSource = path
		}
	}
	return b
}

// installedAlong reports whether the copy's distribution put both it and path there.
func (c *Copy) installedAlong(path string) bool {
	return c.Owner.Lists(path) && c.Owner.Lists(c.Origin) || c.Owner.Record == nil && !c.Editable()
}

// Shipped reports whether a distribution installed the copy's file as it is.
func (c *Copy) Shipped() bool { return c.Standard() || c.Owner != nil && c.installedAlong(c.Origin) }

// Integrity is how a module stands to the records of its distributions.
type Integrity struct {
	// Altered reports whether the origin differs from its recorded digest.
	Altered bool
	// Unreadable is why the origin cannot be read.
	Unreadable error
	// Clashes are the other distributions that record other contents for its files.
	Clashes []Clash
	// GoneInit is a recorded __init__.py whose directory now loads as a namespace package.
	GoneInit *Recorded
}

// A Clash is two distributions that wrote the same files.
type Clash struct {
	With  *dist.Dist
	Files []string
}

// Recorded is a file in a distribution's RECORD.
type Recorded struct {
	Dist *dist.Dist
	File string
}

func integrityOf(fsys *files.FS, im *Import) Integrity {
	var in Integrity
	for _, level := range im.Levels {
		if level.Loads.Kind == python.Namespace && in.GoneInit == nil {
			in.GoneInit = recordedButGone(fsys, im.Claimants, level.Name)
		}
	}
	if origin := im.Found.Origin; fsys.Exists(origin) {
		_, in.Unreadable = fsys.Head(origin, 1)
	}
	owner := im.Found.Owner
	if owner == nil {
		return in
	}
	in.Altered, _ = owner.Altered(im.Found.Origin) // Unreadable has the error
	for _, other := range im.Claimants {
		if other.Site != owner.Site || pyname.Same(other.Name, owner.Name) {
			continue
		}
		if clashing := slices.DeleteFunc(owner.Record.Below(im.Module), func(rel string) bool {
			return !owner.Record[rel].Conflicts(other.Record[rel])
		}); len(clashing) > 0 {
			in.Clashes = append(in.Clashes, Clash{other, clashing})
		}
	}
	return in
}

func recordedButGone(fsys *files.FS, dists []*dist.Dist, module string) *Recorded {
	for _, d := range dists {
		for _, rel := range d.Record.Below(module) {
			if file := filepath.Join(d.Site, rel); pyname.OfFile(rel) == module && !strings.HasSuffix(rel, ".pyc") && dist.Gone(fsys, file) {
				return &Recorded{d, file}
			}
		}
	}
	return nil
}
