package artifact

import (
	"path/filepath"
	"slices"
	"time"

	"selfcheck/checks/internal/reader/tsbuild"
	"selfcheck/internal/files"
)

// NotBuiltInto returns the sources that changed after output was built, and that no incremental build has taken in since.
func NotBuiltInto(fsys *files.FS, output string, built time.Time, sources []string) []string {
	newer := NewerThan(fsys, built, sources)
	if len(newer) == 0 {
		return newer
	}
	record := tsbuild.Find(fsys, output)
	if record == nil {
		return newer
	}
	return slices.DeleteFunc(newer, func(source string) bool {
		if record.Lists(source) {
			return record.Matches(fsys, source)
		}
		// No run of tsc would clear a file that is neither its setting nor among its sources.
		isSetting, _ := filepath.Match("tsconfig*.json", filepath.Base(source))
		concernsBuild := isSetting || files.Within(source, record.SourceDir)
		return !concernsBuild || !modifiedAfter(fsys, source, record.Written)
	})
}
