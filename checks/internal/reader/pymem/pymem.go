// Package pymem reads the import state of a running CPython from its memory.
// It neither stops the process nor runs anything in it, so it sees what is
// stored and never what a property or __getattr__ would compute.
package pymem

import (
	"context"
	"errors"
	"os"
	"reflect"
	"runtime"
	"strconv"
	"time"

	"selfcheck/checks/internal/reader/procinfo"
	"selfcheck/internal/files"
	"selfcheck/internal/host"
)

// A refusal by the system is reported as an error that is fs.ErrPermission.
var (
	ErrNotPython      = errors.New("no CPython interpreter runs in the process")
	ErrUnknownVersion = errors.New("the memory layout of this CPython is not known")
	ErrUnstable       = errors.New("the interpreter's state kept changing while it was read")
	ErrUnsupported    = errors.New("memory can be read only on 64-bit Linux")
	ErrGone           = procinfo.ErrGone
)

// Query says what to read besides the interpreter's own paths.
type Query struct {
	Modules []string
	// AllModules asks for every entry of sys.modules.
	AllModules bool
	// Objects are written MODULE:ATTR.PATH. A part of the path names an
	// attribute or, failing that, a key of a dict.
	Objects   []string
	Variables []string
}

// Snapshot is the state of the main interpreter. A path or version that is not
// stored, or does not look like one, is empty.
type Snapshot struct {
	Version            string
	FreeThreaded       bool
	Executable, Prefix string
	// Path is sys.path, where "" stands for the current directory.
	Path []string
	// AbsentEntries are the entries of Path that sys.path_importer_cache holds as
	// None. Imports pass over them, even if they exist by now.
	AbsentEntries []string
	// Optimize is sys.flags.optimize: 1 for -O and 2 for -OO.
	Optimize int
	// MainFile is __main__.__file__. It may be relative to a directory that the
	// process has since left.
	MainFile string
	// Modules holds the entries of sys.modules for each queried name, its
	// parents and its submodules. With AllModules it holds them all, but for a
	// few that came or went during the reading.
	Modules map[string]Module
	// Objects has an entry for each queried object.
	Objects map[string]Object
	// Environ holds those queried variables that os.environ has. The values are
	// raw. It says nothing unless HasEnviron is set.
	Environ    host.Env
	HasEnviron bool
}

// Module is an entry of sys.modules, which can be any object.
type Module struct {
	// Type is the name of its class, or "?" if that is not a plain name.
	Type string
	// IsModule reports that its class is module or a subclass.
	IsModule      bool
	File, Version string
	// Path is __path__ when that is a list.
	Path []string
	// NotBefore is a time at which it was not loaded yet, or zero. The logging
	// module notes when it loads, and sys.modules is in the order of loading.
	NotBefore time.Time
}

// Object identifies an object without its value.
type Object struct {
	Found bool
	// Missing is the module or the first part of the path that is not stored.
	Missing string
	// Type is as in Module.
	Type string
	// Address is what id() returns.
	Address uint64
}

// Read answers a query about a process.
func Read(ctx context.Context, pid int, q Query) (*Snapshot, error) {
	if runtime.GOOS != "linux" || strconv.IntSize != 64 {
		return nil, ErrUnsupported
	}
	target, err := procinfo.Identify(pid, time.Now)
	if err == nil {
		var snapshot *Snapshot
		if snapshot, err = readProcess(ctx, target.PID, q); err == nil {
			return snapshot, nil
		}
	}
	// A process that ends under our eyes fails in many ways.
	if errors.Is(err, procinfo.ErrZombie) || target != nil && target.Unchanged() != nil {
		return nil, ErrGone
	}
	return nil, err
}

func readProcess(ctx context.Context, pid int, q Query) (*Snapshot, error) {
	dir := "/proc/" + strconv.Itoa(pid)
	bases, err := procinfo.FileAddresses(pid)
	if err != nil {
		return nil, err
	}
	source, err := os.Open(dir + "/mem")
	if err != nil {
		return nil, err
	}
	defer source.Close() //nolint:errcheck // only read
	m := newMemory(ctx, source)
	python, err := findRuntime(m, bases)
	if err != nil {
		return nil, err
	}
	exists := func(relative string) bool { return files.Host().Exists(dir + "/cwd/" + relative) }
	take := func() (*Snapshot, error) { return python.snapshot(m.renew(pid), q, exists) }
	if q.AllModules {
		take = withoutPassingModules(take, q.Modules)
	}
	return agree(ctx, take)
}

// agree returns the first result that take gives three times in a row. The
// memory of a freed string is soon that of another, so a single reading can be
// well-formed and still wrong.
func agree(ctx context.Context, take func() (*Snapshot, error)) (*Snapshot, error) {
	const needed, attempts, pause = 3, 30, 3 * time.Millisecond
	var previous *Snapshot
	var streak int
	var err error
	for range attempts {
		var current *Snapshot
		current, err = take()
		switch {
		case ctx.Err() != nil:
			return nil, ctx.Err()
		case errors.Is(err, ErrGone):
			return nil, err
		case err == nil && (streak == 0 || reflect.DeepEqual(current, previous)):
			if previous, streak = current, streak+1; streak == needed {
				return current, nil
			}
		default:
			streak = 0
			time.Sleep(pause)
		}
	}
	if previous != nil { // it can be read, whatever the last attempt met
		err = ErrUnstable
	}
	return nil, err
}
