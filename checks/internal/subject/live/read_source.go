package live

import (
	"bytes"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"selfcheck/checks/internal/core"
	"selfcheck/checks/internal/reader/archives"
	"selfcheck/checks/internal/reader/executable"
	"selfcheck/checks/internal/reader/project"
	"selfcheck/checks/internal/subject/checkout"
	"selfcheck/internal/files"
	"selfcheck/internal/words"
)

// A sourceReader holds one process against one tree.
type sourceReader struct {
	r     *core.Readers
	run   *Running
	place checkout.Place
	tree  SourceTree
}

// readSourceTree holds a process against a directory of the host. app may be nil.
func readSourceTree(r *core.Readers, run *Running, held *HeldCode, app *Application, dir string) *SourceTree {
	s := sourceReader{r: r, run: run, place: checkout.ReadPlace(r, dir), tree: SourceTree{Dir: dir}}
	switch {
	case run.Process.Memory != nil:
		s.compareModules()
		// A program that embeds Python has its own sources.
		if s.tree.related() || executable.IsPython(run.Process.Exe) {
			return &s.tree
		}
	case app != nil && !s.holds(app.File):
		s.compareCopy(app, held.PackageDir)
	}
	if !s.tree.related() {
		s.date(held)
	}
	return &s.tree
}

// holds reports whether a file of the process is the tree's own.
func (s *sourceReader) holds(file string) bool {
	onHost := hostName(s.r, s.run, file)
	return onHost != "" && files.Within(s.r.Files.Real(onHost), s.place.Real) && s.place.Holds(checkout.ReadPlace(s.r, onHost))
}

// compareModules finds each loaded package, and the script, in the tree.
func (s *sourceReader) compareModules() {
	p := s.run.Process
	sources := project.Read(s.r.Files, s.place.Real)
	located, done := map[string]string{}, map[string]bool{"": true}
	for _, name := range slices.Sorted(maps.Keys(p.Memory.Modules)) {
		file := loadedFile(p, p.Memory.Modules[name].File, nil)
		if done[file] || filepath.Ext(file) != ".py" || s.run.isStandard(file) {
			continue
		}
		done[file] = true
		if s.holds(file) {
			s.tree.Loaded++
			continue
		}
		top, _, _ := strings.Cut(name, ".")
		if _, known := located[top]; !known {
			located[top] = locateSource(sources, top)
		}
		if file == s.run.Script.Path && name == "__main__" {
			s.compare(file, filepath.Join(s.place.Real, filepath.Base(file)))
		} else if located[top] != "" {
			s.compare(file, filepath.Join(filepath.Dir(located[top]), pathFromEntry(name, file)))
		}
	}
}

// locateSource allows that the directory is the package itself.
func locateSource(sources *project.Python, top string) string {
	if filepath.Base(sources.Dir) == top && !project.IsNamespace(sources.Files, sources.Dir) {
		return sources.Dir
	}
	return sources.Locate(top)
}

// pathFromEntry returns the part of a module's file that lies below its path entry.
func pathFromEntry(name, file string) string {
	parts := strings.Split(name, ".")
	if !isInit(file) {
		parts = parts[:len(parts)-1]
	}
	return filepath.Join(filepath.Join(parts...), filepath.Base(file))
}

// compareCopy compares the code around the application's file with the tree, if that has the same file.
func (s *sourceReader) compareCopy(app *Application, packageDir string) {
	inside := readersInside(s.r, s.run)
	file := inside.Files.Real(app.File)
	root, source := filepath.Dir(file), s.place.Real
	if app.Module != "" {
		source = locateSource(project.Read(s.r.Files, source), app.Module)
	} else if packageDir != "" {
		root = packageDir
	}
	if app.Module != "" && !isInit(file) {
		s.compare(file, source)
		return
	}
	isCompiled := s.run.Script.Path == "" && app.Module == ""
	if isCompiled || source == "" || !s.r.Files.IsFile(filepath.Join(source, files.Rel(root, file))) {
		return
	}
	paths, err := listCode(s.r, source, codeEndings)
	if err != nil {
		s.tree.Errs = append(s.tree.Errs, err)
	}
	for _, path := range paths {
		s.compare(filepath.Join(root, files.Rel(source, path)), path)
	}
}

// compare passes over a file that only one side has, as a build generates some and leaves out others.
func (s *sourceReader) compare(copied, source string) {
	same, err := sameContent(s.run.Process.Files, copied, s.r.Files, source)
	switch {
	case files.Absent(err):
		return
	case err != nil:
		s.tree.Errs = append(s.tree.Errs, err)
	case same:
		s.tree.Equal++
	default:
		s.tree.Different = append(s.tree.Different, source)
	}
	isFirstDifference := err == nil && !same && len(s.tree.Different) == 1
	if s.tree.Copy == "" || isFirstDifference {
		s.tree.Copy = filepath.Dir(copied)
	}
}

func sameContent(aView *files.FS, a string, bView *files.FS, b string) (bool, error) {
	aBytes, err := aView.Read(a)
	if err != nil {
		return false, err
	}
	bBytes, err := bView.Read(b)
	return bytes.Equal(aBytes, bBytes), err
}

// date holds the tree's code against the start and, where the process runs a build, against that.
func (s *sourceReader) date(held *HeldCode) {
	paths, err := listCode(s.r, s.place.Real, codeEndings)
	s.tree.Dates = dateListed(s.r.Files, s.run, paths, err)
	outputs, sourceEndings := s.buildOutputs(held)
	// A compiler may write only what has changed, so the newest output dates the build.
	var built time.Time
	for _, output := range outputs {
		if changed, err := s.run.Process.Files.Changed(output); err == nil && changed.After(built) {
			s.tree.Build, built = output, changed
		}
	}
	if s.tree.Build == "" {
		return
	}
	s.tree.BuildOutside = !s.holds(s.tree.Build)
	for _, file := range s.tree.Dates.Files {
		if file.Changed.After(built) && words.In(filepath.Ext(file.Path), sourceEndings) {
			s.tree.Unbuilt = append(s.tree.Unbuilt, file.Path)
		}
	}
}

// buildOutputs returns the files of the process that a compiler has made, if any, and the endings of what it makes them from.
func (s *sourceReader) buildOutputs(held *HeldCode) (outputs []string, sourceEndings string) {
	p, script := s.run.Process, s.run.Script.Path
	switch {
	case archives.IsArchive(script):
		return []string{script}, compiledEndings
	case s.run.runsJVM():
		return slices.DeleteFunc(held.paths(), func(path string) bool { return filepath.Ext(path) != ".class" }), compiledEndings
	case held.PackageDir != "" && buildDirOf(held.PackageDir, p.Files.Real(script)) != "":
		dir := buildDirOf(held.PackageDir, p.Files.Real(script))
		return append(slices.DeleteFunc(held.paths(), func(path string) bool { return !files.Within(path, dir) }), script), typeScriptEndings
	case p.Interprets():
		return nil, ""
	}
	return []string{p.Exe}, compiledEndings
}
