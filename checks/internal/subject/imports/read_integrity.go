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

func readHiddenSiblings(fsys *files.FS, c *Copy) HiddenSiblings {
	var siblings HiddenSiblings
	built, err := fsys.Stat(c.Origin)
	if c.Kind != python.Extension || err != nil || c.Standard() {
		return siblings
	}
	dir, stem := filepath.Dir(c.Origin), pyname.Top(filepath.Base(c.Origin))
	for _, path := range fsys.Glob(dir, stem+".*") {
		info, err := fsys.Stat(path)
		if err != nil || os.SameFile(info, built) || c.installedAlong(path) {
			continue
		}
		switch ext := filepath.Ext(path); {
		case ext == ".so" || ext == ".pyd":
			siblings.OtherBuilds = append(siblings.OtherBuilds, path)
		case (ext == ".py" || ext == ".pyx") && info.ModTime().After(built.ModTime()):
			siblings.NewerSource = path
		}
	}
	return siblings
}

func integrityOf(fsys *files.FS, im *Import, related []*dist.Dist) Integrity {
	var in Integrity
	for _, level := range im.Levels {
		if level.Loads.Kind == python.Namespace && in.GoneInit == nil {
			in.GoneInit = recordedButGone(fsys, im.Claimants, level.Name)
		}
	}
	// uv can link each installed file to its cache, so At.Installed and Copied, which follow links, do not serve here.
	origin, owner := im.Found.Origin, im.Found.Owner
	if fsys.Exists(origin) {
		_, in.Unreadable = fsys.Head(origin, 1)
	}
	if owner == nil {
		lostIt := slices.DeleteFunc(slices.Clone(related), func(d *dist.Dist) bool {
			return !files.Within(origin, d.Site) || !d.MayHaveLost(im.Module)
		})
		if dist.InSite(origin) {
			in.PossibleOwners = lostIt
			in.Unhashed = len(lostIt) == 0 && !im.Found.Standard()
		} else {
			// After pip --target, the user's own files lie beside the installed ones.
			in.Unhashed = len(lostIt) > 0
		}
		return in
	}
	isItsCopy := installsFiles(owner) && files.Within(origin, owner.Site)
	in.Unhashed = isItsCopy && len(owner.Damage) == 0 && !owner.HasDigest(origin)
	in.Altered, _ = owner.Altered(origin) // Unreadable has the error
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
