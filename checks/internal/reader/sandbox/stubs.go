package sandbox

import (
	"errors"
	"slices"

	"selfcheck/internal/files"
	"selfcheck/internal/host"
)

// ErrStub is the error of a program that would only have opened an install dialog. It was not started.
var ErrStub = errors.New("it is a stub of macOS until xcode-select --install has been run")

// IsStub reports whether a program is one of the stubs of macOS, and has no developer tools to hand over to.
func IsStub(fsys *files.FS, env host.Env, path string) bool {
	developerDirs := []string{
		env["DEVELOPER_DIR"], "/var/db/xcode_select_link", "/Applications/Xcode.app/Contents/Developer", "/Library/Developer/CommandLineTools",
	}
	hasTools := func(dir string) bool { return dir != "" && fsys.IsFile(dir+"/usr/bin/git") }
	isPath := func(stub string) bool { return fsys.Same(path, stub) }
	return fsys.IsFile("/usr/bin/xcode-select") &&
		slices.ContainsFunc([]string{"/usr/bin/git", "/usr/bin/python3", "/usr/bin/pip3"}, isPath) &&
		!slices.ContainsFunc(developerDirs, hasTools)
}
