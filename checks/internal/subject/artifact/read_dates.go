package artifact

import (
	"path/filepath"
	"slices"
	"strings"
	"time"

	"selfcheck/checks/internal/core"
	"selfcheck/checks/internal/reader/git"
	"selfcheck/checks/internal/reader/project"
	"selfcheck/checks/internal/subject/checkout"
	"selfcheck/internal/files"
)

// SourceFiles returns the files below dir that feed a build. status may be nil.
// With uncommitted set, only what git lists is looked at.
func SourceFiles(r *core.Readers, dir, output string, status *git.Status, uncommitted bool) ([]string, error) {
	if status != nil && (status.Err != nil || status.Ignores(dir)) {
		status = nil
	}
	embeds := project.GoEmbeds{Files: r.Files, Module: dir}
	feeds := func(path string, isDir, tracked bool) bool {
		return feedsBuild(r.Files, path, isDir, tracked) || embeds.Reaches(path)
	}
	skip := func(path string, isDir bool) bool {
		switch {
		case path == output, isDir && r.Files.Exists(filepath.Join(path, "go.mod")) && r.Files.Exists(filepath.Join(dir, "go.mod")):
			return true
		case status != nil:
			return status.Ignores(path) || !feeds(path, isDir, status.Tracks(path))
		}
		return !feeds(path, isDir, false) || files.Within(output, path) && slices.Contains(outputDirs, strings.ToLower(filepath.Base(path)))
	}
	roots := []string{dir}
	if uncommitted && status != nil {
		roots = slices.DeleteFunc(slices.Concat(status.Modified, status.Untracked), func(path string) bool {
			for above := range files.Upwards(path) {
				if !files.Within(above, dir) || above == dir {
					return above != dir
				}
				if skip(above, above != path || r.Files.IsDir(path)) {
					break
				}
			}
			return true
		})
	}
	var all []string
	for _, root := range roots {
		paths := []string{root}
		if r.Files.IsDir(root) {
			var err error
			if paths, err = r.Walker.Files(r.Ctx, root, skip); err != nil {
				return nil, err
			}
		}
		all = append(all, paths...)
	}
	return all, nil
}

// NewerThan returns the paths that were changed or deleted after t.
func NewerThan(fsys *files.FS, t time.Time, paths []string) []string {
	return slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return !modifiedAfter(fsys, path, t) })
}

// modifiedAfter dates a deleted file by its directory.
func modifiedAfter(fsys *files.FS, path string, t time.Time) bool {
	for at := range files.Upwards(path) {
		if info, err := fsys.Stat(at); err == nil {
			return info.ModTime().After(t)
		}
	}
	return false
}

var (
	sourceExtensions = strings.Fields(".go .mod .rs .c .h .cc .cpp .hpp .m .swift .zig .java .kt .cs .py .pyx " +
		".js .mjs .cjs .jsx .ts .mts .cts .tsx .vue .svelte .astro " +
		".rb .sh .lua .hs .ml .ex .dart .scala .proto .s .tmpl .html .css .scss .sass .less .sql .tex " + nativeEndings)
	outputDirs   = strings.Fields("dist build _build bin lib obj out output target public static")
	unbuiltDirs  = strings.Fields("test tests testdata __tests__ e2e spec doc docs examples node_modules")
	unbuiltNames = strings.Fields("*.md *.rst *.adoc readme* license* changelog* *_test.* test_* *.test.* *.spec.* *.log")
)

// feedsBuild leaves out tests and docs, and untracked files that are not code,
// such as the pack that is being written.
func feedsBuild(fsys *files.FS, path string, isDir, tracked bool) bool {
	name := strings.ToLower(filepath.Base(path))
	if name[0] == '.' {
		return false
	}
	if isDir {
		if slices.Contains(unbuiltDirs, name) || fsys.Exists(filepath.Join(path, "pyvenv.cfg")) {
			return false
		}
		if name == "target" && fsys.Exists(filepath.Join(path, "CACHEDIR.TAG")) { // Cargo's, which holds generated code
			return false
		}
		// A repository that is not tracked is a clone that merely lies here.
		return tracked || !fsys.Exists(filepath.Join(path, ".git"))
	}
	unbuilt := slices.ContainsFunc(unbuiltNames, func(pattern string) bool {
		matched, _ := filepath.Match(pattern, name)
		return matched
	})
	return !unbuilt && (tracked || slices.Contains(sourceExtensions, filepath.Ext(name)))
}

// ReadOutput dates a build output against its source directory.
func ReadOutput(r *core.Readers, file, source string) *Output {
	o := &Output{File: file, Source: source}
	info, err := r.Files.Stat(file)
	o.Err = err
	if err != nil {
		return o
	}
	o.Built = info.ModTime()
	place := checkout.ReadPlace(r, source)
	sources, err := SourceFiles(r, place.Real, r.Files.Real(file), checkout.ReadStatus(r, place), false)
	if IsExtension(file) {
		sources = slices.DeleteFunc(sources, func(source string) bool { return !feedsExtension(file, source) })
	}
	o.Dated, o.Newer, o.Err = len(sources), NotBuiltInto(r.Files, r.Files.Real(file), o.Built, sources), err
	return o
}
