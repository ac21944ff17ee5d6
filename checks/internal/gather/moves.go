package gather

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"selfcheck/checks/internal/process"
	"selfcheck/internal/files"
)

// A Move is a name that leads elsewhere than when the process used it.
type Move struct {
	Name string
	// Link is the link that was changed, and "" when another file took the name.
	Link string
	// Was is empty when only the link's date shows the move.
	Was, Now string
}

// programMove follows the name that the process was started by. The first
// argument may be anything, so it counts only if the name was changed since.
func (r *Reader) programMove(u *Running, launched string) []Move {
	name := files.Join(u.startDir(), launched)
	if launched == "" || hasShebang(name) {
		if len(u.Args) == 0 {
			return nil
		}
		name = u.startedAs(u.Args[0])
	}
	if name == "" || files.Real(name) == u.Exe || files.Same(name, u.Exe) || hasShebang(name) && launched == "" {
		return nil
	}
	move := Move{Name: name, Link: linkChangedSince(name, u.Master()), Was: u.Exe, Now: files.Real(name)}
	if move.Link != "" {
		return []Move{move}
	}
	// The running file was moved aside, and another put in its place.
	changed, err := files.Changed(name)
	if err == nil && files.IsFile(name) && (name == launched || isAfter(changed, u.Master())) {
		if d, err := r.walker.Compare(r.ctx, u.Exe, move.Now); err != nil || d.Equal == 0 {
			return []Move{move}
		}
	}
	return nil
}

func (u *Running) directoryMove() []Move {
	pwd := u.Env["PWD"]
	if !filepath.IsAbs(pwd) || u.Cwd == "" || files.Within(u.Cwd, files.Real(pwd)) {
		return nil
	}
	move := Move{Name: pwd, Link: linkChangedSince(pwd, u.Master()), Was: u.Cwd, Now: files.Real(pwd)}
	if move.Link == "" {
		return nil
	}
	if u.Cwd == filepath.Dir(u.Cwd) { // a daemon leaves its directory for the root
		move.Was = ""
	}
	return []Move{move}
}

func (u *Running) scriptMove() []Move {
	move := Move{Name: u.Script, Link: linkChangedSince(u.Script, u.Master()), Now: files.Real(u.Script)}
	// Python puts the script's real directory on its path, which shows a link that was only made again.
	if move.Link == "" || u.Memory != nil && slices.Contains(u.Memory.Path, filepath.Dir(move.Now)) && !isLink(u.Script) {
		return nil
	}
	return []Move{move}
}

// linkChangedSince returns a link on the way to path that was made after p started, or "".
func linkChangedSince(path string, p *process.Process) string {
	for range files.MaxHops {
		link := outermostLink(path)
		if link == "" {
			break
		}
		target, err := os.Readlink(link)
		// The links of /proc are dated when they are looked at.
		if err != nil || files.Within(link, "/proc") {
			break
		}
		if isAfter(files.Linked(link), p) {
			return link
		}
		path = filepath.Join(files.Join(filepath.Dir(link), target), strings.TrimPrefix(path, link))
	}
	return ""
}

func outermostLink(path string) (link string) {
	for above := range files.Upwards(path) {
		if isLink(above) {
			link = above
		}
	}
	return link
}

func isLink(path string) bool {
	info, err := os.Lstat(path)
	return err == nil && info.Mode()&fs.ModeSymlink != 0
}
