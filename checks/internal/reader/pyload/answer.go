package pyload

import (
	"bytes"
	"debug/elf"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"selfcheck/checks/internal/reader/pyname"
	"selfcheck/internal/files"
)

// The probe's answer is a marker and then records. A record is a count and that many fields, each ended by a NUL.
const marker = "\x00selfcheck\x00"

// An answer gathers the records. The loaded code can write them too, so none is trusted.
type answer struct {
	Result
	fsys    *files.FS
	cwd     string
	started bool
	// open has the modules that have begun and not ended, by the names that the child gave.
	open []openModule
	// refused has the top-level packages that tried something which confinement denies.
	refused              []string
	exceptions           []*exception
	variables, libraries []string
	// code is the text that names are checked against.
	code vocabulary
}

type openModule struct {
	name string
	// module is nil for one without a file.
	module *LoadedModule
}

// parseAnswer returns nil if the probe never ran.
func parseAnswer(fsys *files.FS, cwd string, stdout []byte, targets []Target) *Result {
	a := &answer{fsys: fsys, cwd: cwd, code: vocabulary{fsys: fsys}}
	_, body, _ := bytes.Cut(stdout, []byte(marker))
	for fields := strings.Split(string(body), "\x00"); !a.Finished && len(fields) > 0; {
		count, err := strconv.Atoi(fields[0])
		if err != nil || count < 1 || count >= len(fields) {
			break
		}
		a.take(fields[1], fields[2:1+count])
		fields = fields[1+count:]
	}
	if !a.started {
		return nil
	}
	for _, target := range targets {
		a.code.asked += " " + target.argument
		if target.verb == "script" || target.verb == "imports" {
			a.code.files = append(a.code.files, target.argument)
		}
	}
	a.conclude()
	return &a.Result
}

func (a *answer) take(tag string, fields []string) {
	field := func(i int) string {
		if i < len(fields) {
			return fields[i]
		}
		return ""
	}
	switch tag {
	case "started":
		a.started = true
	case "begin":
		a.begin(field(0), field(1))
	case "loaded", "failed":
		if i := slices.IndexFunc(a.open, func(o openModule) bool { return o.name == field(0) }); i >= 0 {
			if module := a.open[i].module; module != nil {
				module.Complete = tag == "loaded"
			}
			a.open = slices.Delete(a.open, i, i+1)
		}
	case "refused":
		a.refused = append(a.refused, pyname.Top(field(0)))
	case "cut short":
		a.CutShortAt, _ = strconv.Atoi(field(0))
	case "error":
		a.exceptions = append(a.exceptions, &exception{
			class: field(0), builtin: field(1), family: field(2), text: field(3), inModule: field(4),
			byLoader: field(5) != "", confined: field(6) != "", hasCause: field(7) != "",
		})
	case "about":
		if len(a.exceptions) > 0 {
			last := a.exceptions[len(a.exceptions)-1]
			last.name, last.path = field(0), a.existing(field(1))
		}
	case "frame":
		if file := a.existing(field(0)); file != "" && len(a.exceptions) > 0 {
			last := a.exceptions[len(a.exceptions)-1]
			line, _ := strconv.Atoi(field(1))
			last.frames = append(last.frames, frame{Frame{file, line}, field(2) != ""})
		}
	case "variables":
		a.variables = fields
	case "libraries":
		a.libraries = fields
	case "end":
		a.Finished = true
	}
}

// existing returns a path that the child gave if there is such a file, and else "". The child cannot make one.
func (a *answer) existing(path string) string {
	if path == "" {
		return ""
	}
	if path = a.fsys.Join(a.cwd, path); a.fsys.IsFile(path) {
		return path
	}
	return ""
}

func (a *answer) begin(name, file string) {
	begun := openModule{name: name}
	if file = a.existing(file); file != "" {
		begun.module = &LoadedModule{File: file}
		if pyname.IsModule(name) && spells(file, name) {
			begun.module.Name = name
		}
		a.Modules = append(a.Modules, begun.module)
	}
	a.open = append(a.open, begun)
}

// spells reports whether each part of a module's name is in its file's path.
func spells(file, module string) bool {
	return !slices.ContainsFunc(strings.Split(module, "."), func(part string) bool { return !strings.Contains(file, part) })
}

func (a *answer) conclude() {
	isModule := map[string]bool{}
	for _, module := range a.Modules {
		a.code.files = append(a.code.files, module.File)
		if filepath.Ext(module.File) == ".so" {
			isModule[a.fsys.Real(module.File)] = true
		}
	}
	for _, file := range a.libraries {
		if strings.Contains(filepath.Base(file), ".so") && !isModule[file] && a.existing(file) == file {
			a.Libraries = append(a.Libraries, Library{file, soname(a.fsys, file)})
		}
	}
	for _, name := range a.variables {
		if pyname.IsIdentifier(name) && a.code.has(name) {
			a.Variables = append(a.Variables, name)
		}
	}
	if len(a.exceptions) > 0 {
		a.Failure, a.Confined = a.failure()
	}
	if a.Finished {
		return
	}
	for _, begun := range a.open {
		a.Confined = a.wasRefused(begun.name)
		if begun.module != nil {
			a.Loading = append(a.Loading, begun.module)
		}
	}
}

// wasRefused reports whether a module's package met the confinement. Another package's
// attempt is no excuse: urllib3, for one, tries to make a socket whenever it is imported.
func (a *answer) wasRefused(module string) bool {
	return slices.Contains(a.refused, pyname.Top(module))
}

func soname(fsys *files.FS, path string) string {
	file, _, err := fsys.Open(path)
	if err != nil {
		return ""
	}
	defer file.Close()
	object, err := elf.NewFile(file)
	if err != nil {
		return ""
	}
	names, _ := object.DynString(elf.DT_SONAME) // a library need not have one
	if len(names) == 0 || !patterns().library.MatchString(names[0]) {
		return ""
	}
	return names[0]
}
