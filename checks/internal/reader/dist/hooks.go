package dist

import (
	"encoding/hex"
	"errors"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"selfcheck/checks/internal/reader/pyname"
	"selfcheck/internal/files"
	"selfcheck/internal/memo"
)

// A Hook is how an editable install reaches its checkout: a line that adds a
// directory, or one that installs a finder.
type Hook struct {
	Line
	// Finder is the file of the module that the line imports.
	Finder string
	// Map is the finder's frozen list of modules and their paths, if it has one.
	Map map[string]string
}

// Targets returns the places that the hook leads to.
func (h Hook) Targets() []string {
	if h.Dir != "" {
		return []string{h.Dir}
	}
	return slices.Compact(slices.Sorted(maps.Values(h.Map)))
}

func (d *Dist) readHooks() {
	if d.Kind != Editable && len(d.Damage) == 0 {
		return
	}
	for _, file := range d.HookFiles() {
		for _, line := range ReadPth(d.Files, file) {
			hook := Hook{Line: line}
			if finder := filepath.Join(d.Site, pyname.Path(line.module())+".py"); d.Lists(finder) {
				hook.Finder = finder
				source, err := d.Files.ReadText(hook.Finder)
				if err != nil {
					d.Damage = append(d.Damage, err)
				}
				hook.Map = parseFinderMap(source)
			}
			d.Hooks = append(d.Hooks, hook)
		}
	}
}

// HookFiles returns the .pth and .start files that RECORD lists.
func (d *Dist) HookFiles() []string {
	var hooks []string
	for rel := range d.Record {
		if isStartUpFile(rel) && !strings.Contains(rel, "/") {
			hooks = append(hooks, filepath.Join(d.Site, rel))
		}
	}
	slices.Sort(hooks)
	return hooks
}

// Gone reports whether a path leads nowhere, as opposed to a place that may not be looked at.
func Gone(fsys *files.FS, path string) bool {
	_, err := fsys.Stat(path)
	return err != nil && !errors.Is(err, fs.ErrPermission)
}

func (d *Dist) isHookFile(rel string) bool {
	return !strings.Contains(rel, "/") && d.Kind == Editable && strings.Contains(rel, "_editable")
}

const stringLiteral = `('(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")`

var modulePair = memo.Pattern(stringLiteral + `\s*[:,]\s*` + stringLiteral)

// parseFinderMap reads the MAPPING of setuptools and the map_module calls of editables.
func parseFinderMap(source string) map[string]string {
	mapping := map[string]string{}
	for line := range strings.Lines(source) {
		if !strings.HasPrefix(line, "MAPPING") && !strings.HasPrefix(line, "F.map_module(") {
			continue
		}
		for _, pair := range modulePair().FindAllStringSubmatch(line, -1) {
			mapping[unquote(pair[1])] = unquote(pair[2])
		}
	}
	return mapping
}

// unquote undoes Python's repr of a string.
func unquote(literal string) string {
	var text strings.Builder
	for rest := literal[1 : len(literal)-1]; rest != ""; {
		// Python stands for a path's stray byte with a lone surrogate.
		if strings.HasPrefix(rest, `\udc`) && len(rest) >= 6 {
			if stray, err := hex.DecodeString(rest[4:6]); err == nil {
				text.Write(stray)
				rest = rest[6:]
				continue
			}
		}
		c, _, tail, err := strconv.UnquoteChar(rest, literal[0])
		if err != nil {
			c, tail = '\\', rest[1:]
		}
		text.WriteRune(c)
		rest = tail
	}
	return text.String()
}

// Reaches reports whether a hook of this editable install is the way to
// origin, which was found in the path entry dir or by the finder module.
func (d *Dist) Reaches(origin, dir, finder string) bool {
	return slices.ContainsFunc(d.Hooks, func(h Hook) bool {
		return d.Files.Same(h.Dir, dir) || d.Files.Same(h.Finder, finder) || h.mapsTo(origin)
	})
}

// mapsTo reports whether a finder's map covers a file. A map names a package
// by its directory or its __init__.py, and a module without its suffix.
func (h Hook) mapsTo(origin string) bool {
	return h.Dir == "" && slices.ContainsFunc(h.Targets(), func(target string) bool {
		packageDir := strings.TrimSuffix(target, string(filepath.Separator)+"__init__.py")
		return files.Within(origin, packageDir) || strings.HasPrefix(origin, target+".")
	})
}

// Targets returns the recorded source, and the places that the hooks lead to.
func (d *Dist) Targets() []string {
	targets := []string{d.Source}
	for _, hook := range d.Hooks {
		targets = append(targets, hook.Targets()...)
	}
	return targets
}

// GoneTarget returns a place that this editable install needs and that no
// longer exists, or "".
func (d *Dist) GoneTarget() string {
	if d.Kind != Editable {
		return ""
	}
	for _, path := range d.Targets() {
		// A map names a single module without its suffix.
		isModule := func(name string) bool { return pyname.OfFile(name) == filepath.Base(path) }
		if path != "" && Gone(d.Files, path) && !slices.ContainsFunc(d.Files.Names(filepath.Dir(path)), isModule) {
			return path
		}
	}
	return ""
}
