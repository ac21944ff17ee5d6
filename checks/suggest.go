package checks

import (
	"context"
	"path/filepath"
	"runtime"
	"slices"
	"sync/atomic"

	"selfcheck/checks/internal/core"
	"selfcheck/checks/internal/reader/executable"
	"selfcheck/checks/internal/reader/mcpconfig"
	"selfcheck/checks/internal/reader/project"
	"selfcheck/checks/internal/reader/pyname"
	"selfcheck/checks/internal/reader/sandbox"
	"selfcheck/checks/internal/reader/services"
	"selfcheck/checks/internal/subject/imports"
	"selfcheck/checks/internal/subject/interpreter"
	"selfcheck/internal/host"
	"selfcheck/internal/parallel"
	"selfcheck/report"
)

// A meaning is something that a word may name, and the assertion that checks such a thing.
type meaning struct {
	check *Check
	kind  report.Name
	names func(r *core.Readers, word string) bool
}

func meanings() []meaning {
	return []meaning{
		{importCheck, "Python module", isModule},
		{binaryCheck, "command", isCommand},
		{mcpCheck, "MCP server", isServer},
		{serviceCheck, "service", isService},
	}
}

// Suggest returns a command line for each thing that a word names here. It
// runs nothing that it finds, and returns nothing if ctx ends first.
func Suggest(ctx context.Context, h *host.Host, word string) []report.Value {
	if word == "" || executable.IsPath(word) {
		return nil
	}
	ctx, cancel := context.WithCancel(ctx)
	runner := sandbox.New(h)
	defer runner.Close()
	defer cancel()
	r := core.NewReaders(ctx, h, runner, new(atomic.Int64))
	suggestions, _ := parallel.Within(ctx, grace, func() (found []report.Value) {
		// A panic's own text may quote what was being read, and a hint can do without.
		defer func() { _ = recover() }()
		for _, m := range meanings() {
			if m.names(r, word) {
				found = append(found, report.Say("for the %s: %s", m.kind, report.Command("selfcheck %s %s", report.Name(m.check.Name), report.Prose(word))))
			}
		}
		return found
	})
	return suggestions
}

// isModule asks the Python that import would ask, unless import would distrust it.
func isModule(r *core.Readers, word string) bool {
	if !pyname.IsModule(word) {
		return false
	}
	launch, err := interpreter.Select(r, interpreter.Selection{})
	if err != nil {
		return false
	}
	if p := project.Find(r.Files, r.Host.Cwd); p != nil && slices.Contains(p.Main(), word) {
		return true
	}
	found := imports.Read(r, launch, word).Found
	return found != nil && !found.Empty
}

func isCommand(r *core.Readers, word string) bool { return len(r.Shell().Find(word).Hits) > 0 }

func isServer(r *core.Readers, word string) bool {
	home := r.Host.User.Home
	found := mcpconfig.Find(mcpconfig.Query{
		Files: r.Files, Hide: r.Hide, Name: word, Home: home, Cwd: r.Host.Cwd, GOOS: runtime.GOOS, Env: r.Host.Env.With(host.Env{"HOME": home}),
	})
	return len(found.Servers) > 0
}

func isService(r *core.Readers, word string) bool { return services.Defined(r.Host, word) }

// SelectsProcess reports whether the settings turn a check from the user's shell to a running process.
func SelectsProcess(given map[string]Setting) bool {
	return slices.ContainsFunc(processFlags, settings{Request{Settings: given}}.has)
}

// MistakesNodeForPython reports a check that knows only Python, in a project
// that is only Node's, with no setting that says which Python is meant.
func (c *Check) MistakesNodeForPython(req Request) bool {
	onlyPython := slices.Contains([]*Check{importCheck, editableCheck, freshCheck}, c)
	if !onlyPython || slices.ContainsFunc(interpreterFlags, settings{req}.has) {
		return false
	}
	fsys := req.Host.Files
	ofPython := slices.Concat(project.Markers(), []string{"requirements.txt", "Pipfile", ".venv"})
	root := fsys.Nearest(req.Host.Cwd, slices.Concat(ofPython, []string{"package.json", ".git"})...)
	has := func(name string) bool { return fsys.Exists(filepath.Join(root, name)) }
	return root != "" && has("package.json") && !slices.ContainsFunc(ofPython, has)
}
