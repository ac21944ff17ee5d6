package procinfo

import (
	"os"
	"strings"

	"selfcheck/internal/files"
)

// Root returns the file system as the process sees it, given selfcheck's own view.
func (p *Process) Root(host *files.FS) *files.FS { return host.Rooted(procPath(p.PID, "root")) }

// A locator returns the view that holds a path which /proc shows for a process, and the path in that view.
type locator func(shown string) (*files.FS, string)

func (p *Process) locate(shown string) (*files.FS, string) { return p.locator()(shown) }

// locator asks /proc once, since a process may have hundreds of libraries to locate.
func (p *Process) locator() locator {
	host, root := files.Host(), ""
	// Within our own mounts, /proc shows our name for a file, even in a chroot.
	if p.differsIn("ns/mnt") {
		root, _ = os.Readlink(procPath(p.PID, "root")) // without it, only the host's view is left
	}
	return func(shown string) (*files.FS, string) {
		if root != "" && files.Within(shown, root) {
			return p.Root(host), "/" + files.Rel(root, shown)
		}
		return host, shown
	}
}

// differsIn reports whether a link in /proc/PID is seen to lead elsewhere than
// our own.
func (p *Process) differsIn(name string) bool {
	theirs, theirErr := os.Stat(procPath(p.PID, name))
	ours, ourErr := os.Stat("/proc/self/" + name)
	return theirErr == nil && ourErr == nil && !os.SameFile(theirs, ours)
}

func (p *Process) exeLink() (path string, deleted bool, err error) {
	shown, err := handle(p.PID).ExeWithContext(ownProc())
	path, deleted = p.unmark("exe", shown)
	return path, deleted, err
}

func (p *Process) cwdLink() (path string, deleted bool, err error) {
	shown, err := handle(p.PID).CwdWithContext(ownProc())
	path, deleted = p.unmark("cwd", shown)
	return path, deleted, err
}

// unmark takes deletedSuffix, which gopsutil leaves on, from the text of a link
// in /proc/PID, unless it is a part of the file's real name.
func (p *Process) unmark(link, shown string) (path string, deleted bool) {
	path, marked := strings.CutSuffix(shown, deletedSuffix)
	if !marked {
		return shown, false
	}
	view, name := p.locate(shown)
	named, namedErr := view.Stat(name)
	held, heldErr := os.Stat(procPath(p.PID, link))
	if namedErr == nil && heldErr == nil && os.SameFile(named, held) {
		return shown, false
	}
	return path, true
}

// OpenFiles returns the paths that the process has open, or had before they were deleted.
// gopsutil's OpenFiles is not used, since each link must be held against its text.
func (p *Process) OpenFiles() []string {
	var paths []string
	for _, fd := range files.Host().Names(procPath(p.PID, "fd")) {
		if shown, err := os.Readlink(procPath(p.PID, "fd/"+fd)); err == nil {
			path, _ := p.unmark("fd/"+fd, shown)
			paths = append(paths, path)
		}
	}
	return paths
}
