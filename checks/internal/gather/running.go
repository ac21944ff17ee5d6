package gather

import (
	"path/filepath"
	"slices"
	"strings"
	"time"

	"selfcheck/checks/internal/command"
	"selfcheck/checks/internal/process"
	"selfcheck/checks/internal/pymem"
	"selfcheck/checks/internal/python"
	"selfcheck/internal/files"
)

// Running is how a process stands to the files that it was started from.
// Nothing in it needs access to memory.
type Running struct {
	*Process
	// Lineage is the process and those it was forked from. Without Whole, the first of them is gone.
	Lineage []*process.Process
	Whole   bool
	Images  []process.Image
	// ImagesErr is why the executable and the libraries could not be listed.
	ImagesErr error
	// Elsewhere reports that its paths mean nothing here, so that the rest is not set.
	Elsewhere bool
	Moves     []Move
	// Script is the file that an interpreter was given, or "".
	Script        string
	ScriptGone    bool
	ScriptChanged time.Time
}

// Master is the oldest process known to have held this one's memory.
func (u *Running) Master() *process.Process { return u.Lineage[len(u.Lineage)-1] }

// isAfter allows for a start time that is up to 10 ms early.
func isAfter(changed time.Time, p *process.Process) bool {
	return changed.After(p.Start.Add(11 * time.Millisecond))
}

// Running examines a process. To ask more of its memory, read that first.
func (r *Reader) Running(p *Process) *Running {
	u := &Running{Process: p}
	u.Lineage, u.Whole = p.Lineage()
	u.Images, u.ImagesErr = p.Process.Images()
	if command.IsPython(p.Exe) {
		r.ReadMemory(p, pymem.Query{})
	}
	if u.Elsewhere = p.Foreign && !r.sharesFiles(p); u.Elsewhere || p.ExeErr != nil {
		return u
	}
	launched := p.LaunchName()
	u.Script = u.findScript(launched)
	u.Moves = slices.Concat(r.programMove(u, launched), u.directoryMove(), u.scriptMove())
	if u.Script != "" {
		changed, err := files.Changed(holder(u.Script))
		if u.ScriptGone = files.Absent(err); isAfter(changed, u.Master()) {
			u.ScriptChanged = changed
		}
	}
	return u
}

var scriptRunners = strings.Fields("sh bash dash zsh ksh node nodejs bun deno ruby perl php java")

// Interprets reports whether the executable is one that runs scripts.
func (u *Running) Interprets() bool {
	return command.IsPython(u.Exe) || slices.Contains(scriptRunners, strings.TrimRight(filepath.Base(u.Exe), "0123456789."))
}

func (u *Running) findScript(launched string) string {
	var given string
	switch {
	case u.Memory != nil && u.Memory.MainFile != "":
		given = u.Memory.MainFile
	case len(u.Args) > 1 && command.IsPython(u.Args[0]):
		given = python.ParseArgs(u.Args[1:]).Script
	case launched != "" && hasShebang(files.Join(u.startDir(), launched)):
		given = launched
	case u.Interprets() && !command.IsPython(u.Exe) && len(u.Args) > 1:
		given = scriptArgument(u.Args[1:])
	}
	if given == "" || filepath.IsAbs(given) {
		return given
	}
	// The process may have changed its directory, so a relative name that leads nowhere proves nothing.
	for _, dir := range []string{u.startDir(), u.Env["PWD"]} {
		if path := filepath.Join(dir, given); filepath.IsAbs(path) && files.IsFile(path) {
			return path
		}
	}
	return ""
}

// scriptArgument returns the first argument that is no flag, if it surely is a script.
func scriptArgument(args []string) string {
	for i, arg := range args {
		switch afterFlag := i > 0 && args[i-1] != "-jar" && !strings.Contains(args[i-1], "=") && args[i-1] != "run"; {
		case arg == "run", strings.HasPrefix(arg, "-") && (strings.HasPrefix(arg, "--") || arg == "-jar" || !strings.ContainsAny(arg, "cprI")):
		case strings.HasPrefix(arg, "-"), strings.ContainsAny(arg, ";\n"), afterFlag && !files.IsFile(arg) && filepath.IsAbs(arg):
			return ""
		case filepath.Ext(arg) == "" && files.IsFile(arg+".js"):
			return arg + ".js"
		case files.IsDir(arg):
			return ""
		default:
			return arg
		}
	}
	return ""
}

func hasShebang(path string) bool {
	head, _ := files.Head(path, 2) // what cannot be read is not known to be a script
	return string(head) == "#!"
}

// holder returns the archive that a path leads into, or else the path.
func holder(path string) string {
	for above := range files.Upwards(path) {
		if files.Exists(above) {
			if files.IsFile(above) {
				return above
			}
			break
		}
	}
	return path
}
