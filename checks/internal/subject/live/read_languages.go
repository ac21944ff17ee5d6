package live

import (
	"path/filepath"
	"slices"
	"strings"

	"selfcheck/checks/internal/core"
	"selfcheck/checks/internal/reader/archives"
	"selfcheck/checks/internal/reader/executable"
	"selfcheck/checks/internal/reader/procinfo"
	"selfcheck/checks/internal/subject/process"
	"selfcheck/internal/files"
	"selfcheck/internal/words"
)

// The endings of code files, as lists for words.In. Whatever else lies beside them is data.
const (
	javaScriptEndings = ".js .mjs .cjs"
	typeScriptEndings = ".ts .mts .cts .tsx .jsx"
	compiledEndings   = ".go .rs .c .h .cc .cpp .cxx .hpp .java .kt .scala .groovy .clj .cs .fs .swift .zig .hs .ml .pyx"
	codeEndings       = javaScriptEndings + " " + typeScriptEndings + " " + compiledEndings +
		" .py .rb .pl .pm .php .lua .tcl .sh .bash .r .jl .ex .exs .erl .dart .vue .svelte .jar .war .class"
)

// listCode returns the files below root that have one of the endings, and that a server may load.
func listCode(r *core.Readers, root, endings string) ([]string, error) {
	return r.Walker.Files(r.Ctx, root, func(path string, isDir bool) bool {
		name := filepath.Base(path)
		switch {
		case strings.HasPrefix(name, "."):
			return true
		case !isDir:
			return !words.In(strings.ToLower(filepath.Ext(name)), endings) || isTestFile(name)
		case words.In(name, "node_modules site-packages test tests __tests__ testdata"):
			return true
		}
		// Further down, these are as likely to be the names of modules.
		const besideCode = "data log logs tmp temp cache uploads storage var public static coverage docs examples spec"
		return filepath.Dir(path) == root && words.In(name, besideCode)
	})
}

func isTestFile(name string) bool {
	marked := func(mark string) bool { return strings.Contains(name, mark) }
	return strings.HasPrefix(name, "test_") || slices.ContainsFunc([]string{".test.", ".spec.", "_test.", ".d.ts"}, marked)
}

// dateListed dates files of which it is not known whether they are loaded.
func dateListed(view *files.FS, run *Running, paths []string, listErr error) FileDates {
	var dates FileDates
	if listErr != nil {
		dates.ListErrs = []error{listErr}
	}
	window := windowWithoutMemory(run)
	if !run.runsPython() {
		window = StartWindow{By: run.Master(), Likely: run.Master().Start, Earliest: run.Master().Start}
	}
	for _, path := range paths {
		file := DatedFile{Path: path, Window: window}
		if file.Changed, file.Err = view.Changed(path); !files.Absent(file.Err) {
			dates.Files = append(dates.Files, file)
		}
	}
	return dates
}

// nodePackageOf returns the directory of the package that a script belongs to, or "".
// A package.json with no name, as in a build's directory, counts only if there is no other.
func nodePackageOf(r *core.Readers, script string) (dir string) {
	for above := range files.Upwards(filepath.Dir(r.Files.Real(script))) {
		if files.Within(r.Host.User.Home, above) {
			break
		}
		npm := executable.ReadNPMPackage(r.Files, above)
		if npm != nil && npm.Name != "" {
			return above
		}
		if npm != nil && dir == "" {
			dir = above
		}
	}
	return dir
}

// buildDirOf returns the package's directory of compiled code if the script lies in it, or else "".
func buildDirOf(packageDir, script string) string {
	top, _, _ := strings.Cut(filepath.ToSlash(files.Rel(packageDir, script)), "/")
	if !words.In(top, "dist build out") {
		return ""
	}
	return filepath.Join(packageDir, top)
}

// readNodePackage dates the package around the script.
func readNodePackage(r *core.Readers, run *Running, held *HeldCode) {
	if held.PackageDir = nodePackageOf(r, run.Script.Path); held.PackageDir == "" {
		return
	}
	script, endings := r.Files.Real(run.Script.Path), javaScriptEndings
	isTypeScript := func(arg string) bool { return words.In(filepath.Ext(arg), typeScriptEndings) }
	if slices.ContainsFunc(run.Process.Args, isTypeScript) {
		endings += " " + typeScriptEndings
	}
	paths, err := listCode(r, held.PackageDir, endings)
	runsBuild := buildDirOf(held.PackageDir, script) != ""
	paths = slices.DeleteFunc(paths, func(path string) bool {
		return path == script || runsBuild && files.Within(path, filepath.Join(held.PackageDir, "src"))
	})
	held.Package = dateListed(r.Files, run, paths, err)

	installed := filepath.Join(held.PackageDir, "node_modules")
	for _, record := range []string{".package-lock.json", ".modules.yaml", ".yarn-state.yml", ".yarn-integrity"} {
		if changed, _ := r.Files.Changed(filepath.Join(installed, record)); isAfter(changed, run.Master().Start) {
			held.Reinstalled = installed
		}
	}
}

// readJVM compares the open jars, and dates what else is on the class path. host is selfcheck's own view.
func readJVM(r *core.Readers, host *files.FS, run *Running, held *HeldCode) {
	p, start := run.Process, run.Master().Start
	classPath := locateClassPath(p)
	isOnClassPath := func(path string) bool {
		return slices.ContainsFunc(classPath, func(entry string) bool { return files.Within(path, r.Files.Real(entry)) })
	}
	open := archives.Open(host, r.Files, p.PID, start.Add(startError), run.ownName)
	// Frameworks unpack jars, open them and delete them.
	held.Archives = slices.DeleteFunc(open, func(a procinfo.Image) bool {
		return a.State == procinfo.Gone && !isOnClassPath(a.Path) && isTemporary(p, a.Path)
	})

	var paths []string
	var listErr error
	for _, entry := range classPath {
		if !r.Files.IsDir(entry) {
			paths = append(paths, entry)
		} else if below, err := listCode(r, entry, ".class .jar"); err != nil {
			listErr = err
		} else {
			paths = append(paths, below...)
		}
	}
	isOpen := map[string]bool{}
	for _, archive := range held.Archives {
		isOpen[archive.Path] = true
	}
	paths = slices.DeleteFunc(paths, func(path string) bool { return path == run.Script.Path || isOpen[r.Files.Real(path)] })
	held.Package = dateListed(r.Files, run, paths, listErr)
	for i, file := range held.Package.Files {
		if archives.IsArchive(file.Path) {
			held.Package.Files[i].Moves = moveSince(p, file.Path, start)
		}
	}
	run.Script.Compared = isOpen[r.Files.Real(run.Script.Path)]
}

// locateClassPath gives a wildcard as its directory.
func locateClassPath(p *process.Process) []string {
	var entries []string
	for _, entry := range archives.ClassPath(p.Args, p.Env["CLASSPATH"]) {
		if filepath.Base(entry) == "*" {
			entry = filepath.Dir(entry)
		}
		if located := p.Locate(entry); located != "" {
			entries = append(entries, located)
		} else {
			entries = append(entries, p.Files.Join(p.Cwd, entry))
		}
	}
	return entries
}

func isTemporary(p *process.Process, path string) bool {
	return slices.ContainsFunc([]string{"/tmp", "/var/tmp", p.Env["TMPDIR"]}, func(dir string) bool { return files.Within(path, dir) })
}
