package pycode

import (
	"bytes"
	"context"
	_ "embed"
	"encoding/hex"
	"encoding/json"
	"runtime"
	"slices"
	"sync"

	"selfcheck/checks/internal/reader/pymem"
	"selfcheck/checks/internal/reader/sandbox"
	"selfcheck/internal/host"
)

var (
	//go:embed opcodes.py
	opcodesSource string
	//go:embed compiler.py
	compilerSource string
)

// compiled is what compiler.py says of a file.
type compiled struct {
	Unreadable, Invalid bool
	Line                int
	Functions           []definition
	// Constants has checksums of the literals that the top level binds once, and always.
	Constants map[string]uint32
	// Defined lists the plain functions that it binds in that way. Bound lists all its names, if it has a lambda.
	Defined, Bound []string
	// OlderCache reports cached bytecode from before the interpreter was installed, which another release may have compiled.
	OlderCache bool
	// SameAsCache reports equal cached bytecode that has been in place since before the module was loaded.
	SameAsCache bool
	// WrittenUnchanged reports equal cached bytecode from before the file was last written. It is read only before 3.12.
	WrittenUnchanged bool
}

type definition struct {
	Name     string            `json:"N"`
	Shape    uint32            `json:"S"`
	Whole    uint32            `json:"W"`
	Line     int               `json:"L"`
	Defaults map[string]uint32 `json:"D"`
}

// compiler is the process's interpreter, kept from its site, environment and directory.
type compiler struct {
	runner      *sandbox.Runner
	interpreter string
}

func (c compiler) run(ctx context.Context, script, input string) ([]byte, error) {
	const outputLimit = 16 << 20
	out, err := c.runner.Run(ctx, sandbox.Command{
		Path: c.interpreter, Args: []string{"-I", "-S", "-B", "-c", script},
		Env: host.Env{"LANG": "C.UTF-8"}, Stdin: input, StdoutLimit: outputLimit,
	})
	if err == nil && out.ExitCode != 0 {
		err = ErrNoAnswer
	}
	return out.Stdout, err
}

func (c compiler) opcodes(ctx context.Context, running pymem.Interpreter) (pymem.Opcodes, error) {
	var answer struct {
		pymem.Interpreter
		pymem.Opcodes
	}
	out, err := c.run(ctx, opcodesSource, "")
	switch {
	case err != nil:
	case json.Unmarshal(out, &answer) != nil || !isUsable(answer.Opcodes):
		err = ErrNoAnswer
	case answer.Version != running.Version || answer.FreeThreaded != running.FreeThreaded:
		err = ErrOtherVersion
	}
	return answer.Opcodes, err
}

func isUsable(o pymem.Opcodes) bool {
	const count = 256
	isComplete := len(o.Base) == count && len(o.Caches) == count
	return isComplete && slices.Max(o.Base) < count && slices.Min(o.Caches) >= 0
}

type batch struct {
	modules []Loaded
	files   []compiled
	err     error
}

// compileInBatches gives batches in any order, until the context ends. Compiling is
// most of a comparison, so a few interpreters share it, each one batch ahead of the reader.
func (c compiler) compileInBatches(ctx context.Context, modules []Loaded, optimize int) <-chan batch {
	const batchSize, maxInterpreters = 200, 2
	parts := make(chan []Loaded, len(modules)/batchSize+1)
	for part := range slices.Chunk(modules, batchSize) {
		parts <- part
	}
	close(parts)
	batches := make(chan batch)
	var interpreters sync.WaitGroup
	for range min(maxInterpreters, runtime.NumCPU()) {
		interpreters.Go(func() {
			for part := range parts {
				files, err := c.compile(ctx, part, optimize)
				select {
				case batches <- batch{part, files, err}:
				case <-ctx.Done():
					return
				}
			}
		})
	}
	go func() {
		interpreters.Wait()
		close(batches)
	}()
	return batches
}

func (c compiler) compile(ctx context.Context, modules []Loaded, optimize int) ([]compiled, error) {
	var requested []map[string]any
	for _, module := range modules {
		// A path need not be UTF-8. File times lag the clock by up to a tick.
		const tick = 20
		requested = append(requested, map[string]any{
			"Path": hex.EncodeToString([]byte(module.File)), "Started": float64(module.NotBefore.UnixMilli()-tick) / 1000,
		})
	}
	request, err := json.Marshal(map[string]any{"Optimize": optimize, "Files": requested})
	if err != nil {
		return nil, err
	}
	out, err := c.run(ctx, compilerSource, string(request))
	if err != nil {
		return nil, err
	}
	files, answers := make([]compiled, len(modules)), json.NewDecoder(bytes.NewReader(out))
	for i := range files {
		if answers.Decode(&files[i]) != nil {
			return nil, ErrNoAnswer
		}
	}
	return files, nil
}
