package services

import (
	"cmp"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/coreos/go-systemd/v22/unit"

	"selfcheck/internal/files"
	"selfcheck/internal/host"
)

const unitSuffix = ".service"

func unitName(name string) string { return strings.TrimSuffix(name, unitSuffix) + unitSuffix }

// nameParts splits prefix@instance.service.
func nameParts(name string) (prefix, instance string, templated bool) {
	return strings.Cut(strings.TrimSuffix(name, unitSuffix), "@")
}

func templateOf(name string) string {
	if prefix, _, templated := nameParts(name); templated {
		return prefix + "@" + unitSuffix
	}
	return name
}

// withInstanceOf gives a template the instance that another name has.
func withInstanceOf(other, name string) string {
	_, instance, _ := nameParts(other)
	return strings.Replace(name, "@"+unitSuffix, "@"+instance+unitSuffix, 1)
}

// userDirs are the XDG directories of the user's manager.
type userDirs struct{ config, data, state, cache, runtime string }

func userDirsOf(h *host.Host) userDirs {
	under := func(variable, dir string) string { return cmp.Or(h.Env[variable], filepath.Join(h.User.Home, dir)) }
	return userDirs{
		config: under("XDG_CONFIG_HOME", ".config"), data: under("XDG_DATA_HOME", ".local/share"),
		state: under("XDG_STATE_HOME", ".local/state"), cache: under("XDG_CACHE_HOME", ".cache"),
		runtime: cmp.Or(h.Env["XDG_RUNTIME_DIR"], fmt.Sprint("/run/user/", h.User.UID)),
	}
}

// unitDirs is a manager's search path, with the directory that wins first.
func unitDirs(h *host.Host, perUser bool) []string {
	if !perUser {
		return strings.Fields(`/etc/systemd/system.control /run/systemd/system.control /run/systemd/transient /run/systemd/generator.early
			/etc/systemd/system /etc/systemd/system.attached /run/systemd/system /run/systemd/system.attached /run/systemd/generator
			/usr/local/lib/systemd/system /lib/systemd/system /usr/lib/systemd/system /run/systemd/generator.late`)
	}
	var dirs []string
	add := func(name string, bases ...string) {
		for _, base := range bases {
			dirs = append(dirs, filepath.Join(base, "systemd", name))
		}
	}
	xdg := userDirsOf(h)
	add("user.control", xdg.config, xdg.runtime)
	add("transient", xdg.runtime)
	add("generator.early", xdg.runtime)
	add("user", xdg.config)
	add("user", filepath.SplitList(cmp.Or(h.Env["XDG_CONFIG_DIRS"], "/etc/xdg"))...)
	add("user", "/etc", xdg.runtime, "/run")
	add("generator", xdg.runtime)
	add("user", xdg.data)
	add("user", filepath.SplitList(h.Env["XDG_DATA_DIRS"])...)
	add("user", "/usr/local/share", "/usr/share", "/usr/local/lib", "/usr/lib")
	add("generator.late", xdg.runtime)
	return dirs
}

// unitFiles returns the files for a name, with the one that wins first. An instance's own precede its template's.
func unitFiles(fsys *files.FS, dirs []string, name string) []string {
	var found []string
	for _, base := range slices.Compact([]string{name, templateOf(name)}) {
		for _, dir := range dirs {
			path := filepath.Join(dir, base)
			if _, err := fsys.Lstat(path); err == nil && !slices.ContainsFunc(found, func(seen string) bool { return sameEntry(fsys, seen, path) }) {
				found = append(found, path)
			}
		}
	}
	return found
}

// sameEntry sees through /lib being /usr/lib, but not through a unit that is a link.
func sameEntry(fsys *files.FS, a, b string) bool {
	return filepath.Base(a) == filepath.Base(b) && fsys.Same(filepath.Dir(a), filepath.Dir(b))
}

// A location is where a unit was found. It has no files if there is no such unit.
type location struct {
	name        string
	files, dirs []string
}

// locateUnit follows an alias to the unit's own name.
func locateUnit(fsys *files.FS, dirs []string, name string) location {
	at := location{name, unitFiles(fsys, dirs, name), dirs}
	if len(at.files) == 0 || !fsys.IsLink(at.files[0]) {
		return at
	}
	target := fsys.Real(at.files[0])
	own := withInstanceOf(name, filepath.Base(target))
	isAlias := own != name && slices.ContainsFunc(dirs, func(dir string) bool { return fsys.Same(dir, filepath.Dir(target)) })
	if isAlias {
		return location{own, unitFiles(fsys, dirs, own), dirs}
	}
	return at
}

// readNamedUnit reads the unit that Config names. One outside the search paths has only the drop-ins beside it.
func readNamedUnit(q Query) (*Service, error) {
	name, base, dir := unitName(q.Name), filepath.Base(q.Config), filepath.Dir(q.Config)
	if filepath.Ext(base) == unitSuffix && base != name && base != templateOf(name) {
		return nil, nil
	}
	at := location{name, []string{q.Config}, []string{dir}}
	for _, perUser := range []bool{false, true} {
		if dirs := unitDirs(q.Host, perUser); slices.Contains(dirs, dir) {
			at.dirs = dirs
			return readUnit(q, at, perUser)
		}
	}
	return readUnit(q, at, filepath.Base(dir) == "user")
}

// aliases returns the other names that lead to the unit.
func (at location) aliases(fsys *files.FS) []string {
	var names []string
	for _, dir := range at.dirs {
		entries, _ := fsys.List(dir)
		for _, entry := range entries {
			if entry.Type()&fs.ModeSymlink == 0 || filepath.Ext(entry.Name()) != unitSuffix {
				continue
			}
			target, _ := fsys.Readlink(filepath.Join(dir, entry.Name()))
			if filepath.Base(target) == filepath.Base(at.files[0]) {
				names = append(names, withInstanceOf(at.name, entry.Name()))
			}
		}
	}
	return names
}

// dropInNames returns the names whose drop-ins apply to a unit, from the most specific: a-b@c, a-b@, a-.
func dropInNames(name string) []string {
	names := slices.Compact([]string{name, templateOf(name)})
	prefix, _, _ := nameParts(name)
	for i := len(prefix) - 2; i > 0; i-- {
		if prefix[i] == '-' {
			names = append(names, prefix[:i+1]+unitSuffix)
		}
	}
	return names
}

// dropIns are applied in the order of their file names. Of those with one name, only the first that is found counts.
func (at location) dropIns(fsys *files.FS) ([]string, error) {
	groups := [][]string{dropInNames(at.name)}
	for _, alias := range at.aliases(fsys) {
		groups = append(groups, dropInNames(alias))
	}
	byName := map[string]string{}
	for _, names := range append(groups, []string{"service"}) {
		for _, dir := range at.dirs {
			for _, name := range names {
				entries, err := fsys.List(filepath.Join(dir, name+".d"))
				if err != nil && fsys.IsDir(filepath.Join(dir, name+".d")) {
					return nil, err
				}
				for _, entry := range entries {
					if base := entry.Name(); filepath.Ext(base) == ".conf" && base[0] != '.' {
						byName[base] = cmp.Or(byName[base], filepath.Join(dir, name+".d", base))
					}
				}
			}
		}
	}
	var paths []string
	for _, base := range slices.Sorted(maps.Keys(byName)) {
		// A link to /dev/null only switches off the others of its name.
		if fsys.IsFile(byName[base]) {
			paths = append(paths, byName[base])
		}
	}
	return paths, nil
}

func isMasked(fsys *files.FS, file string) bool {
	info, err := fsys.Stat(file)
	return err == nil && (info.Mode()&fs.ModeCharDevice != 0 || info.Mode().IsRegular() && info.Size() == 0)
}

// An assignment is a line of a [Service] section.
type assignment struct {
	Place
	key, value string
}

// parseUnit gives the library one line at a time: it reports no positions, and stops at lines that systemd steps over.
func parseUnit(fsys *files.FS, file string) (assignments []assignment, ignored []Place, err error) {
	text, err := fsys.ReadText(file)
	if err != nil {
		return nil, nil, err
	}
	section := ""
	for i, line := range joinContinued(splitLines(text)) {
		at := Place{file, i + 1}
		switch {
		case line == "":
		case line[0] == '[':
			sections, err := unit.DeserializeSections(strings.NewReader(line))
			if err != nil || len(sections) != 1 {
				return nil, nil, at.fault("a valid section header")
			}
			section = sections[0].Section
		case section == "":
			ignored = append(ignored, at)
		case section == "Service":
			options, err := unit.DeserializeOptions(shortReads{strings.NewReader("[Service]\n" + line)})
			if err != nil || len(options) != 1 || isMisspelt(options[0].Name) {
				ignored = append(ignored, at)
				continue
			}
			assignments = append(assignments, assignment{at, options[0].Name, options[0].Value})
		case !strings.HasPrefix(section, "X-"):
			if key, _, _ := strings.Cut(line, "="); slices.Contains(launchKeys, strings.TrimSpace(key)) {
				ignored = append(ignored, at)
			}
		}
	}
	return assignments, ignored, nil
}

// launchKeys decide what starts, and count only below [Service].
var launchKeys = []string{"ExecStart", "Environment", "EnvironmentFile", "WorkingDirectory", "User"}

// isMisspelt reports whether a key is one of launchKeys but for its letter case, or for one letter too few or too many.
// No list of all keys would do, since each release of systemd adds some.
func isMisspelt(key string) bool {
	lacksOneLetter := func(short, long string) bool {
		for i := range len(long) {
			if len(long) == len(short)+1 && strings.EqualFold(short, long[:i]+long[i+1:]) {
				return true
			}
		}
		return false
	}
	return !slices.Contains(launchKeys, key) && slices.ContainsFunc(launchKeys, func(known string) bool {
		return strings.EqualFold(key, known) || lacksOneLetter(key, known) || lacksOneLetter(known, key)
	})
}

// shortReads lifts the library's limit on a line, which systemd does not have, and which applies only to what it has buffered.
type shortReads struct{ io.Reader }

func (r shortReads) Read(p []byte) (int, error) {
	return r.Reader.Read(p[:min(len(p), unit.SYSTEMD_LINE_MAX/2)])
}

// joinContinued empties comments, and moves continued lines up to their first. The library
// misreads a continuation before CRLF or around a comment.
func joinContinued(lines []string) []string {
	joined := make([]string, len(lines))
	var pieces []string
	first := 0
	for i, line := range lines {
		if start := strings.TrimSpace(line); strings.HasPrefix(start, "#") || strings.HasPrefix(start, ";") {
			continue
		}
		if pieces == nil {
			first = i
		}
		if backslashes := len(line) - len(strings.TrimRight(line, `\`)); backslashes%2 == 1 {
			pieces = append(pieces, line[:len(line)-1])
			continue
		}
		joined[first], pieces = strings.TrimSpace(strings.Join(append(pieces, line), " ")), nil
	}
	if pieces != nil {
		joined[first] = strings.TrimSpace(strings.Join(pieces, " "))
	}
	return joined
}
