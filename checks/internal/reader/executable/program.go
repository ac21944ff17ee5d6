package executable

import (
	"bytes"
	"errors"
	"path/filepath"
	"strings"
	"syscall"
	"time"
)

// A Program is what one path leads to.
type Program struct {
	// Chain holds the path and then each link target.
	Chain    []string
	Fault    Fault
	Modified time.Time
	// Script is nil for a file with no shebang.
	Script *Script
	// BareText reports a text file with no shebang, which only a shell will run.
	BareText bool
	// Shim is nil unless a version manager chooses what runs.
	Shim *Shim

	real string
}

// A Fault is why a program does not run.
type Fault int

const (
	Sound Fault = iota
	DeadLink
	LinkLoop
	IsDirectory
	NotExecutable
	DeadShebang
	NoShimTarget
	// StoreStub is the python.exe of Windows that only opens the Microsoft Store.
	StoreStub
)

// A Script is a file that names its interpreter.
type Script struct {
	// Interpreter is as written: a path, or a name that env looks up.
	Interpreter string
	Args        []string
	// Runs is the interpreter's program, or nil when there is none.
	Runs *Program
	// Unsplit reports several words after env without -S, which Linux passes on as one name.
	Unsplit bool
	// Source is the Python that a Windows launcher runs. It is empty where the file itself is the script.
	Source string
}

func (s *Script) starts() bool { return !s.Unsplit && s.Runs != nil && s.Runs.Fault == Sound }

// Path is where the program was found.
func (p *Program) Path() string { return p.Chain[0] }

// File is the program's path with every link resolved.
func (p *Program) File() string { return p.real }

// Passed reports whether a search steps over this program.
func (p *Program) Passed() bool { return p.Fault >= DeadLink && p.Fault <= NotExecutable }

// Final returns the shim's target, or else p.
func (p *Program) Final() *Program {
	if p.Shim != nil && p.Shim.Target != nil {
		return p.Shim.Target.Final()
	}
	return p
}

// Inspect follows one path without running anything.
func (f Finder) Inspect(path string) *Program {
	chain, err := f.Files.Chain(path)
	p := &Program{Chain: chain, real: f.Files.Real(chain[len(chain)-1])}
	info, _ := f.Files.Stat(path)
	switch {
	case errors.Is(err, syscall.ELOOP):
		p.Fault = LinkLoop
	case info == nil:
		p.Fault = DeadLink
	case info.IsDir():
		p.Fault = IsDirectory
	case !f.Files.Executable(path):
		p.Fault = NotExecutable
	}
	if info == nil {
		return p
	}
	p.Modified = info.ModTime()
	head, _ := f.Files.Head(path, 2048) // what cannot be read may still run
	next, ok := f.deeper()
	if !ok {
		if bytes.HasPrefix(head, []byte("#!")) {
			p.Fault = LinkLoop
		}
		return p
	}
	if onWindows && p.Fault == Sound && next.inspectOnWindows(p, head) {
		return p
	}
	p.Script = next.script(p, head)
	p.BareText = p.Script == nil && len(head) > 0 && !bytes.Contains(head, []byte{0})
	if p.Fault != Sound {
		return p
	}
	p.Shim = next.shim(p, string(head))
	if p.Shim != nil && p.Shim.Target == nil {
		p.Fault = NoShimTarget
	} else if p.Shim == nil && p.Script != nil && !p.Script.starts() {
		p.Fault = DeadShebang
	}
	return p
}

// IsPython reports whether a file is named as Python interpreters are.
func IsPython(path string) bool {
	name := strings.TrimSuffix(strings.ToLower(filepath.Base(path)), ".exe")
	for _, stem := range []string{"python", "pypy"} {
		if rest, ok := strings.CutPrefix(name, stem); ok {
			return strings.Trim(strings.TrimRight(rest, "tdmw\r"), "0123456789.") == ""
		}
	}
	return false
}
