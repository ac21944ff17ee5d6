// Package pycode compares the code in a running CPython's memory with a fresh
// compile of its files. docs/proof.md has the method and its limits.
package pycode

import (
	"context"
	"errors"
	"time"

	"selfcheck/checks/internal/reader/pymem"
	"selfcheck/checks/internal/reader/python"
	"selfcheck/checks/internal/reader/sandbox"
)

// Why no module could be compared. The errors of pymem and sandbox are passed on too.
var (
	ErrOtherVersion = errors.New("the interpreter on disk is not the version that runs")
	ErrNoAnswer     = errors.New("the interpreter did not compile the files")
)

// Loaded is a module of the process, and the file to hold it against.
type Loaded struct {
	// Name is its key in sys.modules. File is absolute.
	Name, File string
	// NotBefore is a time at which it was not loaded yet, such as the start of the
	// process or of the one that forked it. Without it, no Result is Proven.
	NotBefore time.Time
}

// Outcome is what a comparison showed.
type Outcome int

// The outcomes.
const (
	// NotComparable shows nothing either way. Result.Why has the reason.
	NotComparable Outcome = iota
	// Equal says that all that could be compared is equal. That is no proof of sameness, unless Result.Proven is set.
	Equal
	// Differs is proof that the process holds other code than the file.
	Differs
	// ConstantDiffers makes that likely. The program may have made the change itself.
	ConstantDiffers
	// DoesNotCompile says that the file has a syntax error, so it is not what was loaded.
	DoesNotCompile
)

// Change is the way in which a name differs.
type Change int

// The changes. Body and Removed come with Differs, Constant and Default with ConstantDiffers, and Added with either.
const (
	Body Change = iota + 1
	Added
	Removed
	Constant
	Default
)

// Reason is why a module is NotComparable.
type Reason int

// The reasons.
const (
	// Rewritten says that a loader other than Python's own for source files made the module.
	Rewritten Reason = iota + 1
	// NotLoaded says that sys.modules has no module of that name.
	NotLoaded
	// Unreadable says that the interpreter could not read the file, or ran out of room for it.
	Unreadable
	// Unstable says that readings of the module did not agree.
	Unstable
	// Patched says that the only functions that differ may have got their code from the program.
	Patched
)

// Result is the comparison of one module. Its strings are identifiers, with dots.
type Result struct {
	Outcome Outcome
	// Name is the first function or constant that differs, and Change says how.
	Name   string
	Change Change
	// Line is that of the function or the syntax error in the file, or 0.
	Line int
	// Compared counts the functions that are equal, instruction for instruction.
	Compared int
	// Proven comes with Equal when the whole file compiles to the cached bytecode that the process loaded.
	Proven bool
	Why    Reason
	// Loader is the class of the loader, with Rewritten.
	Loader string
}

// Compare returns a Result for each module, by name. Of the launch it uses the
// interpreter, which must be the one that the process runs.
func Compare(ctx context.Context, runner *sandbox.Runner, pid int, launch python.Launch, modules []Loaded) (map[string]Result, error) {
	results := map[string]Result{}
	if len(modules) == 0 {
		return results, nil
	}
	memory, err := pymem.OpenCode(ctx, pid)
	if err != nil {
		return nil, err
	}
	defer memory.Close()
	child := compiler{runner, launch.Interpreter}
	opcodes, err := child.opcodes(ctx, memory.Interpreter)
	if err != nil {
		return nil, err
	}
	c := comparison{memory, opcodes}
	// Batches keep the answers small, and let memory be read while the next one compiles.
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	for batch := range child.compileInBatches(ctx, modules, memory.Optimize) {
		if batch.err != nil {
			return nil, batch.err
		}
		memory.Forget()
		for i, module := range batch.modules {
			if results[module.Name], err = c.settle(module.Name, &batch.files[i]); err != nil {
				return nil, err
			}
		}
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return results, nil
}

type comparison struct {
	memory  *pymem.CodeReader
	opcodes pymem.Opcodes
}

// settle believes a difference only when independent readings in a row show the same one.
func (c comparison) settle(name string, file *compiled) (Result, error) {
	const needed, attempts = 3, 9
	var previous Result
	var streak int
	for range attempts {
		held, err := c.memory.Module(name, c.opcodes)
		switch {
		case errors.Is(err, pymem.ErrUnstable):
			streak = 0
		case errors.Is(err, pymem.ErrNotLoaded):
			return Result{Why: NotLoaded}, nil
		case err != nil:
			return Result{}, err
		default:
			result := judge(held, file, c.memory.Interpreter)
			if result != previous {
				previous, streak = result, 0
			}
			if streak++; result.Outcome == Equal || streak == needed {
				return result, nil
			}
		}
		c.memory.Forget()
	}
	return Result{Why: Unstable}, nil
}
