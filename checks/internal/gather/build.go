package gather

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"selfcheck/checks/internal/dist"
	"selfcheck/checks/internal/git"
	"selfcheck/checks/internal/project"
	"selfcheck/internal/files"
)

// A Build is how a command stands to a source tree.
type Build struct {
	Source Place
	// Git is nil for a source that is not a checkout.
	Git *git.Status
	// At is the program, or the checkout that an editable console script runs.
	At Place
	// Inside reports whether that lies in the source's checkout.
	Inside bool
	// Commit is the one that the program names, or "".
	Commit     string
	CommitFrom VersionSource
	// Newer are the source files that changed after the program was built.
	Newer []string
	// Err is why the commit or the files could not be examined.
	Err error
}

// codeOf returns where a command's code is, and whether edits there need no build.
func (r *Reader) codeOf(c *Command) (code Place, live bool) {
	if c.Dist != nil && c.Dist.Kind == dist.Editable && c.Dist.Source != "" {
		return r.Place(c.Dist.Source), true
	}
	return r.Place(c.Program.File()), false
}

// ImpliedSource returns the current checkout when the command is built in any
// worktree of the current repository, and otherwise "". A tool that was merely
// installed below the repository is not built there.
func (r *Reader) ImpliedSource(c *Command) string {
	here := r.checkoutOf(r.host.Cwd)
	code, _ := r.codeOf(c)
	if !here.SameRepository(code.Checkout) || inEnvironment(code.Real, code.Checkout.Root) || c.Installer == "Homebrew" {
		return ""
	}
	if c.Go != nil && c.Go.Module != "" && r.goModuleDir(code.Checkout.Root, c.Go.Module) == "" {
		return ""
	}
	return here.Root
}

// Survey starts git on a source, so that it has answered when Build asks. source may be empty.
func (r *Reader) Survey(source string) {
	if checkout := git.Find(source); checkout != nil {
		prefetch(func() { r.git.Status(r.ctx, checkout) })
	}
}

// Build compares a command with a source. It waits for the version only once git has answered.
func (r *Reader) Build(c *Command, source string, version func() Version) *Build {
	b := &Build{Source: r.Place(source)}
	b.Source.Checkout = git.Find(b.Source.Real) // named as the source, even a home counts
	code, live := r.codeOf(c)
	b.At = code
	b.Inside = b.Source.surrounds(code) && !code.Installed
	if c.Dist != nil && !live { // a venv in the checkout may hold any release
		b.Inside = b.Inside && c.Dist.Source != "" && b.Source.surrounds(r.Place(c.Dist.Source))
	}
	if b.Source.Checkout != nil {
		b.Git = r.git.Status(r.ctx, b.Source.Checkout)
		b.Err = b.Git.Err
	}
	// A tracked script is its own source.
	if b.Err != nil || b.Source.IsOtherWorktree(code) || b.Inside && (live || b.Git != nil && b.Git.Tracks(code.Real)) {
		return b
	}
	v := version()
	r.findCommit(b, c, v)
	// A clean build of HEAD can only be behind by what is uncommitted now.
	clean := b.Git != nil && git.SameCommit(b.Commit, b.Git.Head) && !v.Dirty() && (c.Go == nil || !c.Go.Modified) && b.CommitFrom != FromTag
	if b.Err == nil && (b.Inside || b.Commit != "") {
		b.Newer, b.Err = r.newerSources(r.moduleDir(b, c), c.Program.File(), c.Program.Modified, b.Git, clean)
	}
	return b
}

// surrounds reports whether other is in p, or elsewhere in the checkout that p is part of.
func (p Place) surrounds(other Place) bool {
	return other.Checkout.Is(p.Checkout) || files.Within(other.Real, p.Real) && !p.Checkout.Harbours(other.Checkout)
}

func (r *Reader) findCommit(b *Build, c *Command, v Version) {
	// In a nested worktree, Go records the outer checkout's commit, in the module's version too.
	stamped := c.Go != nil && !b.Source.Checkout.Nested()
	misleading := c.Go != nil && !stamped && (v.Token == c.Go.ModuleVersion || git.SameCommit(v.Commit, c.Go.Revision) && v.Commit != c.Go.Linked.Commit)
	switch {
	case v.Commit != "" && !misleading:
		b.Commit, b.CommitFrom = v.Commit, v.From
	case c.Go != nil && c.Go.Linked.Commit != "":
		b.Commit, b.CommitFrom = c.Go.Linked.Commit, FromLinker
	case stamped && c.Go.Revision != "":
		b.Commit, b.CommitFrom = c.Go.Revision, FromGoStamp
	case v.Token != "" && !misleading && b.Git != nil && (v.From != FromPackage || !b.Inside):
		b.Commit, b.Err = r.git.Tag(r.ctx, b.Source.Checkout, strings.TrimSuffix(v.Token, "-dirty"))
		b.CommitFrom = FromTag
	}
}

// moduleDir narrows the source to the part that this program is built from.
func (r *Reader) moduleDir(b *Build, c *Command) string {
	root := b.Source.Real
	if c.Go != nil {
		if dir := r.goModuleDir(root, c.Go.Module); dir != "" {
			return dir
		}
	}
	if dir := files.Nearest(filepath.Dir(b.At.Real), "go.mod", "Cargo.toml", "package.json", "pyproject.toml"); b.Inside && files.Within(dir, root) {
		return dir
	}
	return root
}

func (r *Reader) goModuleDir(root, module string) string {
	for _, pattern := range []string{"go.mod", "*/go.mod", "*/*/go.mod", "*/*/*/go.mod"} {
		for _, file := range files.Glob(root, pattern) {
			if dir := filepath.Dir(file); project.GoModule(dir) == module && (dir == root || !files.Exists(filepath.Join(dir, ".git"))) {
				return dir
			}
		}
	}
	return ""
}

// newerSources returns the files below dir that feed a build and changed after
// it. status may be nil. With uncommitted set, only what git lists is looked at.
func (r *Reader) newerSources(dir, output string, built time.Time, status *git.Status, uncommitted bool) ([]string, error) {
	if status != nil && (status.Err != nil || status.Ignores(dir)) {
		status = nil
	}
	skip := func(path string, isDir bool) bool {
		return path == output || !feedsBuild(path, isDir, status != nil && status.Tracks(path)) || status != nil && status.Ignores(path) ||
			isDir && (files.Exists(filepath.Join(path, "go.mod")) && files.Exists(filepath.Join(dir, "go.mod")) || status == nil && files.Within(output, path))
	}
	roots := []string{dir}
	if uncommitted && status != nil {
		roots = slices.DeleteFunc(slices.Concat(status.Modified, status.Untracked), func(path string) bool {
			for above := range files.Upwards(path) {
				if !files.Within(above, dir) || above == dir {
					return above != dir
				}
				if skip(above, above != path || files.IsDir(path)) {
					break
				}
			}
			return true
		})
	}
	var newer []string
	for _, root := range roots {
		paths := []string{root}
		if files.IsDir(root) {
			var err error
			if paths, err = r.walker.Files(r.ctx, root, skip); err != nil {
				return nil, err
			}
		}
		newer = append(newer, slices.DeleteFunc(paths, func(path string) bool { return !modifiedAfter(path, built) })...)
	}
	return newer, nil
}

// modifiedAfter dates a deleted file by its directory.
func modifiedAfter(path string, t time.Time) bool {
	for at := range files.Upwards(path) {
		if info, err := os.Stat(at); err == nil {
			return info.ModTime().After(t)
		}
	}
	return false
}

var (
	sourceExtensions = strings.Fields(".go .mod .rs .c .h .cc .cpp .hpp .m .swift .zig .java .kt .cs .py .pyx .js .mjs .cjs .jsx .ts .mts .tsx .vue .rb .sh .proto .s .tmpl .html .css .sql")
	unbuiltDirs      = strings.Fields("test tests testdata __tests__ e2e spec doc docs examples node_modules")
	unbuiltNames     = []string{"*.md", "*.rst", "*.adoc", "readme*", "license*", "changelog*", "*_test.*", "test_*", "*.test.*", "*.spec.*", "*.log"}
)

// feedsBuild leaves out tests and docs, and untracked files that are not code,
// such as the pack that is being written.
func feedsBuild(path string, isDir, tracked bool) bool {
	name := strings.ToLower(filepath.Base(path))
	if isDir {
		return name[0] != '.' && !slices.Contains(unbuiltDirs, name) && !files.Exists(filepath.Join(path, "pyvenv.cfg")) &&
			(tracked || !files.Exists(filepath.Join(path, ".git")))
	}
	unbuilt := slices.ContainsFunc(unbuiltNames, func(pattern string) bool {
		matched, _ := filepath.Match(pattern, name)
		return matched
	})
	return name[0] != '.' && !unbuilt && (tracked || slices.Contains(sourceExtensions, filepath.Ext(name)))
}

// An Output is a built file and the sources that are newer.
type Output struct {
	File, Source string
	Built        time.Time
	Newer        []string
	Err          error
}

// Output dates a build output against its source directory.
func (r *Reader) Output(file, source string) *Output {
	o := &Output{File: file, Source: source}
	info, err := os.Stat(file)
	if o.Err = err; err != nil {
		return o
	}
	o.Built = info.ModTime()
	place := r.Place(source)
	o.Newer, o.Err = r.newerSources(place.Real, files.Real(file), o.Built, r.Status(place), false)
	return o
}
