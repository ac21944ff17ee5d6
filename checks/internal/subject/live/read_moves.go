package live

import (
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"selfcheck/checks/internal/core"
	"selfcheck/checks/internal/reader/procinfo"
	"selfcheck/checks/internal/reader/python"
	"selfcheck/checks/internal/subject/process"
	"selfcheck/internal/files"
)

// A Move is a name that leads elsewhere than when the process used it.
type Move struct {
	Name string
	// Link is the link that was changed, and Dir the directory that was renamed.
	// With neither, the file itself has lost the name.
	Link, Dir string
	// Was is empty when only dates show the move, and Now when the name leads nowhere.
	Was, Now string
	Library  bool
}

// moveSince returns what has changed on the way to path since start, or nil.
func moveSince(p *process.Process, path string, start time.Time) []Move {
	move := Move{Name: path, Link: linkChangedSince(p.Files, path, start), Now: p.Files.Real(path)}
	if move.Link == "" {
		move.Dir = renamedSince(move.Now, p.Cwd, start)
	}
	if move.Link == "" && move.Dir == "" {
		return nil
	}
	return []Move{move}
}

// launchName returns the absolute name that the executable was started by, or "".
func (u *Running) launchName(launched string) string {
	if launched == "" || process.HasShebang(u.Files, u.Locate(launched)) || u.Script != "" && filepath.Base(launched) == filepath.Base(u.Script) {
		if len(u.Args) == 0 {
			return ""
		}
		// The first argument may be anything, so a name that leads nowhere needs a further sign.
		launched = u.Args[0]
		if !filepath.IsAbs(launched) || !u.IsNamedAfter(launched) {
			return u.StartedAs(launched)
		}
	}
	if filepath.IsAbs(launched) {
		return launched
	}
	return u.Locate(launched)
}

// programMove follows the name that the process was started by.
func programMove(r *core.Readers, u *Running, launched string) []Move {
	name, start := u.launchName(launched), u.Master().Start
	if name == "" || process.IsPerProcess(name) || launched == "" && process.HasShebang(r.Files, name) {
		return nil
	}
	move := Move{Name: name, Link: linkChangedSince(r.Files, name, start), Was: u.Exe, Now: r.Files.Real(name)}
	_, err := r.Files.Stat(name)
	switch {
	case u.maps(move.Now) || r.Files.Same(name, u.Exe):
		// The venvs of two releases lead to one interpreter.
		if venv := python.VenvOf(r.Files, name); venv != nil {
			return moveSince(u.Process, venv.Root, start)
		}
		return nil
	case move.Link != "":
		return []Move{move}
	case files.Absent(err) && r.Files.Exists(u.Exe):
		return []Move{{Name: name, Was: u.Exe}}
	case r.Files.IsFile(name) && (isAfter(r.Files.Linked(name), start) || moveSince(u.Process, name, start) != nil || moveSince(u.Process, u.Exe, start) != nil) && contentDiffers(r, u.Exe, move.Now):
		return []Move{move}
	}
	return nil
}

// libraryMove finds a library whose name now belongs to another file. What is
// mapped then has a longer name: libz.so.1.2 or libz.so.1.old, for libz.so.1.
func libraryMove(r *core.Readers, u *Running) []Move {
	start := u.Master().Start
	for _, image := range u.Images {
		if image.Exe || image.State != procinfo.Current {
			continue
		}
		for name := shortened(image.Path); name != ""; name = shortened(name) {
			if !isAfter(r.Files.Linked(name), start) || u.maps(r.Files.Real(name)) || !r.Files.IsFile(name) || !contentDiffers(r, image.Path, name) {
				continue
			}
			move := Move{Name: name, Was: image.Path, Now: r.Files.Real(name), Library: true}
			if isLink(r.Files, name) {
				move.Link = name
			}
			return []Move{move}
		}
		if dir := renamedSince(image.Path, u.Cwd, start); dir != "" {
			return []Move{{Name: image.Path, Dir: dir}}
		}
	}
	return nil
}

// shortened drops the last part of a library's name, or returns "". A version
// keeps its first number, since the loader never asks for less.
func shortened(path string) string {
	name := path[:max(0, strings.LastIndexAny(path, ".~"))]
	if filepath.Dir(name) != filepath.Dir(path) {
		return ""
	}
	isVersion := strings.Trim(path[len(name):], ".0123456789") == ""
	if base := filepath.Base(name); strings.Contains(base, ".so.") || strings.HasSuffix(base, ".so") && !isVersion {
		return name
	}
	return ""
}

func (u *Running) maps(path string) bool {
	return path == u.Exe || slices.ContainsFunc(u.Images, func(image procinfo.Image) bool { return image.Path == path })
}

func contentDiffers(r *core.Readers, a, b string) bool {
	d, err := r.Walker.Compare(r.Ctx, a, b)
	return err != nil || d.Equal == 0
}

func (u *Running) directoryMove() []Move {
	pwd := u.Env["PWD"]
	if !filepath.IsAbs(pwd) || u.Cwd == "" || files.Within(u.Cwd, u.Files.Real(pwd)) {
		return nil
	}
	moves := moveSince(u.Process, pwd, u.Master().Start)
	switch {
	case moves == nil && u.Script != "" && files.Within(u.Script, u.Cwd):
		if dir := renamedSince(u.Cwd, pwd, u.Master().Start); dir != "" {
			return []Move{{Name: pwd, Dir: dir}}
		}
	case moves != nil && u.Cwd != filepath.Dir(u.Cwd): // a daemon leaves its directory for the root
		moves[0].Was = u.Cwd
	}
	return moves
}

func (u *Running) scriptMove() []Move {
	moves := moveSince(u.Process, u.Script, u.Master().Start)
	if moves == nil || moves[0].Link == "" || u.Memory == nil || len(u.Memory.Path) == 0 || isLink(u.Files, u.Script) {
		return moves
	}
	// Python puts the script's real directory on its path, which shows where the link led.
	if slices.Contains(u.Memory.Path, filepath.Dir(moves[0].Now)) {
		return nil
	}
	if was := filepath.Join(u.Memory.Path[0], filepath.Base(u.Script)); was == u.Files.Real(was) && filepath.IsAbs(was) && u.Files.IsFile(was) {
		moves[0].Was = was
	}
	return moves
}

// renamedSince returns a directory at or above path that was renamed after start, or "".
// One that holds the process's own directory is the one that it has always had.
func renamedSince(path, own string, start time.Time) string {
	for dir := range files.Upwards(path) {
		if files.Within(own, dir) {
			break
		}
		if procinfo.RenamedSince(dir, start) {
			return dir
		}
	}
	return ""
}

// linkChangedSince returns a link on the way to path that was made after start, or "".
func linkChangedSince(fsys *files.FS, path string, start time.Time) string {
	for range files.MaxHops {
		link := outermostLink(fsys, path)
		if link == "" {
			break
		}
		target, err := fsys.Readlink(link)
		// The links of /proc are dated when they are looked at.
		if err != nil || files.Within(link, "/proc") {
			break
		}
		if isAfter(fsys.Linked(link), start) {
			return link
		}
		path = filepath.Join(fsys.Join(filepath.Dir(link), target), strings.TrimPrefix(path, link))
	}
	return ""
}

func outermostLink(fsys *files.FS, path string) (link string) {
	for above := range files.Upwards(path) {
		if isLink(fsys, above) {
			link = above
		}
	}
	return link
}

func isLink(fsys *files.FS, path string) bool {
	info, err := fsys.Lstat(path)
	return err == nil && info.Mode()&fs.ModeSymlink != 0
}
