package python

import (
	"bytes"
	"cmp"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"selfcheck/checks/internal/reader/dist"
	"selfcheck/checks/internal/reader/pyname"
	"selfcheck/internal/files"
)

// The probe's answer is a marker and then records. A record is a count and
// that many fields, each ended by a NUL.
const (
	marker = "\x00selfcheck\x00"
	tooOld = "selfcheck: too old: "
)

func splitRecords(stdout []byte) [][]string {
	_, body, _ := bytes.Cut(stdout, []byte(marker))
	var records [][]string
	for fields := strings.Split(string(body), "\x00"); len(fields) > 0; {
		count, err := strconv.Atoi(fields[0])
		if err != nil || count < 1 || count >= len(fields) {
			break
		}
		records, fields = append(records, fields[1:1+count]), fields[1+count:]
	}
	return records
}

// answer gathers the records of one probe.
type answer struct {
	*Resolution
	stdlib, sites []string
	userSite      string
	// addedBy maps a path entry to the hook that was running when it appeared.
	addedBy  map[string]string
	lastHook string
	lookup   *Lookup
	level    *Level
	pth      []dist.Line
}

// minFields guards against an answer that a hook has garbled.
var minFields = map[string]int{"python": 6, "hook": 1, "refused": 1, "module": 1, "level": 1, "copy": 5, "error": 1, "closed": 1, "cached": 2}

func parseAnswer(fsys *files.FS, l Launch, stdout []byte) (*Resolution, error) {
	if version, ok := bytes.CutPrefix(stdout, []byte(tooOld)); ok && len(version) < 10 && len(bytes.Trim(version, "0123456789.")) == 0 {
		return nil, &TooOldError{string(version)}
	}
	a := answer{Resolution: &Resolution{Launch: l, Lookups: map[string]*Lookup{}}, addedBy: map[string]string{}, lookup: &Lookup{}, level: &Level{}}
	for _, record := range splitRecords(stdout) {
		tag, fields := record[0], record[1:]
		if len(fields) < minFields[tag] {
			break
		}
		if tag == "end" && a.complete() {
			return a.Resolution, nil
		}
		a.take(fsys, tag, fields)
	}
	return nil, ErrNoAnswer
}

func (a *answer) complete() bool {
	for _, lookup := range a.Lookups {
		if len(lookup.Levels) == 0 {
			return false
		}
	}
	return a.Version != ""
}

func (a *answer) take(fsys *files.FS, tag string, fields []string) {
	switch tag {
	case "python":
		a.Implementation, a.Version, a.Executable = fields[0], fields[1], fields[2]
		a.Prefix, a.BasePrefix, a.userSite = fields[3], fields[4], fields[5]
	case "suffixes":
		a.Suffixes = fields
	case "stdlib":
		a.stdlib = fields
	case "sites":
		a.sites = fields
	case "refused":
		a.Refused = append(a.Refused, fields[0])
	case "hook":
		for _, dir := range fields[1:] {
			if _, seen := a.addedBy[dir]; !seen {
				a.addedBy[dir] = a.lastHook
			}
		}
		a.lastHook = strings.TrimSpace(fields[0])
	case "path":
		for i, dir := range fields {
			a.Path = append(a.Path, a.explain(fsys, dir, i == 0))
		}
		a.addRunnersEntries()
	case "denied":
		for _, dir := range fields {
			a.DeniedEntries = append(a.DeniedEntries, a.explain(fsys, dir, dir == a.Launch.first(fsys)))
		}
	case "closed":
		a.level.Denied = fsys.Join(a.Launch.Cwd, fields[0])
	case "module":
		a.lookup = &Lookup{}
		a.Lookups[fields[0]] = a.lookup
	case "level":
		a.level = &Level{Name: fields[0]}
		a.lookup.Levels = append(a.lookup.Levels, a.level)
	case "copy":
		a.addCopy(fsys, fields[0], fields[1], fields[2], fields[3], fields[4] != "", fields[5:])
	case "error":
		a.level.Raised = fields[0]
	case "shared":
		a.level.Shared = true
	case "cached":
		if fields[1] != "" {
			a.level.Cache, a.level.CacheSubtle = fields[0], fields[1] == "differs"
		}
	}
}

// addRunnersEntries does to Path what the probe does to sys.path after it has told it.
func (a *answer) addRunnersEntries() {
	a.Path = slices.Concat(a.Launch.Added.Before, a.Path)
	for _, entry := range a.Launch.Added.After {
		if !slices.Contains(a.Dirs(), entry.Dir) {
			a.Path = append(a.Path, entry)
		}
	}
}

// explain works out what put dir on the path.
func (a *answer) explain(fsys *files.FS, dir string, leading bool) Entry {
	l := a.Launch
	entry := Entry{Dir: fsys.Join(l.Cwd, dir)}
	_, atStartUp := a.addedBy[dir]
	movedByKernel := l.Kernel && !atStartUp
	switch {
	case slices.Contains(a.stdlib, dir):
		entry.Source = FromStdlib
	case slices.Contains(a.sites, dir) && !slices.Contains(l.pythonPath(), dir):
		entry.Source = FromSite
	case dir == l.first(fsys) && (leading || movedByKernel):
		entry.Source = FromCwd
		if l.Script != "" {
			entry.Source = FromScript
		}
	case slices.Contains(l.pythonPath(), dir):
		entry.Source = FromPythonPath
	case dir == a.userSite:
		entry.Source = FromUserSite
	default:
		entry.Source, entry.Line = a.hookOf(fsys, dir)
	}
	return entry
}

func (a *answer) hookOf(fsys *files.FS, dir string) (Source, dist.Line) {
	if a.pth == nil {
		a.pth = []dist.Line{}
		for _, site := range slices.Compact(append(slices.Clone(a.sites), a.userSite)) {
			for _, file := range dist.StartUpFiles(fsys, site) {
				a.pth = append(a.pth, dist.ReadPth(fsys, file)...)
			}
		}
	}
	hook := a.addedBy[dir]
	for _, matches := range []func(dist.Line) bool{
		func(line dist.Line) bool { return line.Dir == dir },
		func(line dist.Line) bool { return hook != "" && line.Code == hook },
	} {
		if i := slices.IndexFunc(a.pth, matches); i >= 0 {
			return FromPth, a.pth[i]
		}
	}
	if hook == "sitecustomize" {
		return FromCustomize, dist.Line{}
	}
	return FromUnknown, dist.Line{}
}

// addCopy merges the routes by which one file is reached.
func (a *answer) addCopy(fsys *files.FS, origin, frozenFile, root, finder string, isPackage bool, dirs []string) {
	c := &Copy{IsPackage: isPackage, Kind: SourceFile}
	switch origin {
	case "":
		c.Kind = Namespace
	case "built-in":
		c.Kind = BuiltIn
	case "frozen":
		c.Kind, c.Origin = Frozen, frozenFile
	default:
		c.Origin = fsys.Join(a.Launch.Cwd, origin)
		c.Kind = map[string]Kind{".pyc": Bytecode, ".so": Extension, ".pyd": Extension}[filepath.Ext(origin)]
	}
	for _, dir := range dirs {
		// Finders put tokens on a package's path that are not directories.
		dir = fsys.Join(a.Launch.Cwd, dir)
		if c.Kind != Namespace || fsys.IsDir(dir) {
			c.Dirs = append(c.Dirs, dir)
		}
	}
	if i := slices.IndexFunc(a.level.Copies, func(known *Copy) bool {
		return fsys.Same(known.Origin, c.Origin) || known.Origin == "" && known.Kind == c.Kind
	}); i >= 0 {
		c = a.level.Copies[i]
	} else {
		a.level.Copies = append(a.level.Copies, c)
		c.Entry = a.entryOf(c)
	}
	if root != "" {
		c.Roots = append(c.Roots, fsys.Join(a.Launch.Cwd, root))
	}
	if !strings.Contains(finder, "importlib") {
		c.Finder = cmp.Or(c.Finder, finder)
	}
	c.dangling = c.Finder != "" && c.Origin != "" && !fsys.Exists(c.Origin)
}

func (a *answer) entryOf(c *Copy) *Entry {
	root := c.Place()
	for range strings.Count(a.level.Name, ".") + 1 {
		root = filepath.Dir(root)
	}
	if i := slices.IndexFunc(a.Path, func(entry Entry) bool { return entry.Dir == root }); i >= 0 {
		return &a.Path[i]
	}
	// An alias such as os.path lies where its parent does.
	if levels := a.lookup.Levels; len(levels) > 1 && pyname.Within(a.level.Name, levels[0].Name) && len(levels[0].Copies) > 0 {
		if entry := levels[0].Copies[0].Entry; entry != nil && files.Within(c.Place(), entry.Dir) {
			return entry
		}
	}
	return nil
}
