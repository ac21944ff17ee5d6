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

// moveSince returns what has changed on the way to path since start, or nil.
func moveSince(p *process.Process, path string, start time.Time) []Move {
	move := Move{Name: path, Link: linkChangedSince(p.Files, path, start), Now: p.Files.Real(path)}
	if move.Link == "" {
		move.Dir = renamedSince(p, move.Now, p.Cwd, start)
	}
	if move.Link == "" && move.Dir == "" {
		return nil
	}
	return []Move{move}
}

// launchName returns the absolute name that the executable was started by, or "".
func (run *Running) launchName(launched string) string {
	namesScript := run.Script.Path != "" && filepath.Base(launched) == filepath.Base(run.Script.Path)
	if launched == "" || namesScript || process.HasShebang(run.Process.Files, run.Process.Locate(launched)) {
		if len(run.Process.Args) == 0 {
			return ""
		}
		// The first argument may be anything, so a name that leads nowhere needs a further sign.
		launched = run.Process.Args[0]
		if !filepath.IsAbs(launched) || !run.Process.IsNamedAfter(launched) {
			return run.Process.StartedAs(launched)
		}
	}
	if filepath.IsAbs(launched) {
		return launched
	}
	return run.Process.Locate(launched)
}

// programMove follows the name that the process was started by.
func programMove(r *core.Readers, run *Running, launched string) []Move {
	name, start := run.launchName(launched), run.Master().Start
	if name == "" || process.IsPerProcess(name) {
		return nil
	}
	if launched == "" && process.HasShebang(r.Files, name) {
		return nil
	}
	move := Move{Name: name, Link: linkChangedSince(r.Files, name, start), Was: run.Process.Exe, Now: r.Files.Real(name)}
	_, err := r.Files.Stat(name)
	switch {
	case run.maps(move.Now) || r.Files.Same(name, run.Process.Exe):
		// The venvs of two releases lead to one interpreter.
		if venv := python.VenvOf(r.Files, name); venv != nil {
			return moveSince(run.Process, venv.Root, start)
		}
		return nil
	case move.Link != "":
		return []Move{move}
	case files.Absent(err) && r.Files.Exists(run.Process.Exe):
		return []Move{{Name: name, Was: run.Process.Exe}}
	case r.Files.IsFile(name) && run.renamedSinceStart(name) && contentDiffers(r, run.Process.Exe, move.Now):
		return []Move{move}
	}
	return nil
}

// renamedSinceStart reports whether the launch name, or the way to it or to the executable, is newer than the process.
func (run *Running) renamedSinceStart(name string) bool {
	start := run.Master().Start
	return isAfter(run.Process.Files.Linked(name), start) || moveSince(run.Process, name, start) != nil || moveSince(run.Process, run.Process.Exe, start) != nil
}

// libraryMove finds a library whose name now belongs to another file. What is
// mapped then has a longer name: libz.so.1.2 or libz.so.1.old, for libz.so.1.
func libraryMove(r *core.Readers, run *Running) []Move {
	start, examinedDirs := run.Master().Start, map[string]bool{}
	for _, image := range run.Images {
		if image.Exe || image.State != procinfo.Current {
			continue
		}
		for name := shortened(image.Path); name != ""; name = shortened(name) {
			isNewFile := isAfter(r.Files.Linked(name), start) && r.Files.IsFile(name)
			if !isNewFile || run.maps(r.Files.Real(name)) || !contentDiffers(r, image.Path, name) {
				continue
			}
			move := Move{Name: name, Was: image.Path, Now: r.Files.Real(name), Library: true}
			if isLink(r.Files, name) {
				move.Link = name
			}
			return []Move{move}
		}
		parent := filepath.Dir(image.Path)
		if examinedDirs[parent] {
			continue
		}
		examinedDirs[parent] = true
		if dir := renamedSince(run.Process, parent, run.Process.Cwd, start); dir != "" {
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

func (run *Running) maps(path string) bool {
	return path == run.Process.Exe || slices.ContainsFunc(run.Images, func(image procinfo.Image) bool { return image.Path == path })
}

func contentDiffers(r *core.Readers, a, b string) bool {
	d, err := r.Walker.Compare(r.Ctx, a, b)
	return err != nil || d.Equal == 0
}

func (run *Running) directoryMove() []Move {
	pwd := run.Process.Env["PWD"]
	if !filepath.IsAbs(pwd) || run.Process.Cwd == "" || files.Within(run.Process.Cwd, run.Process.Files.Real(pwd)) {
		return nil
	}
	moves := moveSince(run.Process, pwd, run.Master().Start)
	switch {
	case moves == nil && run.Script.Path != "" && files.Within(run.Script.Path, run.Process.Cwd):
		if dir := renamedSince(run.Process, run.Process.Cwd, pwd, run.Master().Start); dir != "" {
			return []Move{{Name: pwd, Dir: dir}}
		}
	case moves != nil && run.Process.Cwd != filepath.Dir(run.Process.Cwd): // a daemon leaves its directory for the root
		moves[0].Was = run.Process.Cwd
	}
	return moves
}

func (run *Running) scriptMove() []Move {
	moves := moveSince(run.Process, run.Script.Path, run.Master().Start)
	linkMoved := moves != nil && moves[0].Link != ""
	pathKnown := run.Process.Memory != nil && len(run.Process.Memory.Path) > 0
	if !linkMoved || !pathKnown || isLink(run.Process.Files, run.Script.Path) {
		return moves
	}
	// Python puts the script's real directory on its path, which shows where the link led.
	if slices.Contains(run.Process.Memory.Path, filepath.Dir(moves[0].Now)) {
		return nil
	}
	was := filepath.Join(run.Process.Memory.Path[0], filepath.Base(run.Script.Path))
	if was == run.Process.Files.Real(was) && filepath.IsAbs(was) && run.Process.Files.IsFile(was) {
		moves[0].Was = was
	}
	return moves
}

// renamedSince returns a directory at or above path that was renamed after start, or "".
// One that holds the process's own directory is the one that it has always had.
func renamedSince(p *process.Process, path, own string, start time.Time) string {
	for dir := range files.Upwards(path) {
		if files.Within(own, dir) {
			break
		}
		if wasRenamed(p, dir, start) {
			return dir
		}
	}
	return ""
}

// wasRenamed answers only for the host's own directories.
func wasRenamed(p *process.Process, dir string, start time.Time) bool {
	return procinfo.RenamedSince(dir, start) && (!p.Foreign || isHostsOwn(p.Files, dir))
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
