package python

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"runtime"
	"strings"

	"selfcheck/checks/internal/reader/executable"
	"selfcheck/checks/internal/reader/sandbox"
	"selfcheck/internal/files"
	"selfcheck/internal/host"
)

// Why an interpreter gave no resolution. Its own words are dropped, since a
// start-up hook may print anything.
var (
	ErrMissing     = errors.New("the interpreter does not exist")
	ErrBaseGone    = errors.New("the venv's base interpreter is gone")
	ErrBadHome     = errors.New("PYTHONHOME holds no standard library")
	ErrForeignHome = errors.New("PYTHONHOME would run another's standard library")
	ErrNoAnswer    = errors.New("the interpreter ended without answering")
)

// TooOldError is the error of an interpreter before 3.8.
type TooOldError struct{ Version string }

func (e *TooOldError) Error() string { return "Python " + e.Version + " is too old" }

// Resolve runs the probe once for all the modules, and again in the rare case that a standard module has a rival.
func Resolve(ctx context.Context, runner *sandbox.Runner, l Launch, modules ...string) (*Resolution, error) {
	if len(l.SearchPath) > 0 {
		l.Options += "IS" // the path that site and the environment would build is not searched
	}
	venv := VenvOf(runner.Files(), l.Interpreter)
	baseGone := func() bool { return venv != nil && venv.Home != "" && !runner.Files().Exists(venv.Home) }
	if chain, err := runner.Files().Chain(l.Interpreter); err != nil {
		if venv != nil && len(chain) > 1 {
			return nil, ErrBaseGone
		}
		return nil, ErrMissing
	}
	home := l.variable("PYTHONHOME")
	r, err := probe(ctx, runner, l, modules, !l.Foreign)
	if err == nil {
		r, err = withRivals(ctx, runner, r, modules)
	}
	switch {
	case err == nil && l.Foreign && home != "":
		return r, r.checkForeignHome(runner.Files(), home)
	case !errors.Is(err, ErrNoAnswer):
	case baseGone():
		err = ErrBaseGone
	case home != "" && !l.Foreign:
		if _, without := probe(ctx, runner, l, nil, false); without == nil {
			err = ErrBadHome
		}
	}
	return r, err
}

func (r *Resolution) checkForeignHome(fsys *files.FS, home string) error {
	prefix, _, _ := strings.Cut(home, string(filepath.ListSeparator))
	prefix = fsys.Join(r.Launch.Cwd, prefix)
	switch {
	case fsys.Same(prefix, r.BasePrefix):
		return nil
	case len(fsys.Glob(prefix, "lib*/python"+Minor(r.Version)+"*/os.py*")) == 0:
		return ErrBadHome
	}
	return ErrForeignHome
}

func probe(ctx context.Context, runner *sandbox.Runner, l Launch, modules []string, withHome bool) (*Resolution, error) {
	env := host.Env{"HOME": runner.Account().Home, "PATH": "/usr/bin:/bin", "LANG": "C.UTF-8"}
	if runtime.GOOS == "windows" {
		env["PATH"], env["USERPROFILE"], env["APPDATA"] = "", env["HOME"], roamingIn(env["HOME"])
	}
	if !l.Foreign {
		env = l.Env.Without("PYTHONPATH", "PYTHONHOME", "PYTHONINSPECT", "PYTHONSTARTUP", "PYTHONVERBOSE", "PYTHON_PERF_JIT_SUPPORT", "PYTHONPERFSUPPORT")
		env["HOME"] = runner.Account().Home
		delete(env, "PYTHONUNBUFFERED") // Python would read the probe with one system call for each byte
	}
	for _, name := range []string{"PYTHONNOUSERSITE", "PYTHONOPTIMIZE", "PYTHONPYCACHEPREFIX"} {
		env[name] = l.variable(name)
	}
	if home := l.variable("PYTHONHOME"); withHome && home != "" {
		env["PYTHONHOME"] = home
	}
	args := []string{"-B", "-S"}
	if l.has("Is") {
		args = append(args, "-s")
	}
	call, err := keptFromConfig(runner.Files(), sandbox.Command{
		Path: l.Interpreter, Args: append(args, "-"), Dir: l.Cwd, Env: env, Stdin: script(runner.Files(), l, env["HOME"], modules),
	})
	if err != nil {
		return nil, err
	}
	out, err := runner.Run(ctx, call)
	if err != nil {
		return nil, err
	}
	return parseAnswer(runner.Files(), l, out.Stdout)
}

// keptFromConfig starts anything but Python itself in a neutral directory. It
// may be a wrapper, or a tool that a clone's profile passes off as Python, and
// run what the directory's config names. A Python behind it goes there by itself.
func keptFromConfig(fsys *files.FS, call sandbox.Command) (sandbox.Command, error) {
	head, _ := fsys.Head(call.Path, 2) // what cannot be read is no script
	if string(head) != "#!" && executable.IsPython(fsys.Real(call.Path)) {
		return call, nil
	}
	finder := executable.Finder{Files: fsys, Env: call.Env, Cwd: call.Dir}
	_, env, err := finder.Pinned(finder.Inspect(call.Path))
	if call.Dir != "" {
		call.Stdin = "import os; os.chdir(" + literal(call.Dir) + ")\n" + call.Stdin
	}
	call.Dir, call.Env = "", env
	return call, err
}

// script wraps the probe in a first line that every Python can parse.
func script(fsys *files.FS, l Launch, ownHome string, modules []string) string {
	request := map[string][]string{
		"modules": modules, "pythonpath": l.pythonPath(), "search path": l.SearchPath,
		"before": dirsOf(l.Added.Before), "after": dirsOf(l.Added.After),
	}
	if first := l.first(fsys); first != "" && l.Kernel {
		request["after stdlib"] = []string{first}
	} else if first != "" {
		request["first"] = []string{first}
	}
	if l.variable("PYTHONSAFEPATH") != "" {
		request["safe path"] = []string{"yes"}
	}
	if l.has("S") {
		request["nosite"] = []string{"yes"}
	}
	if !l.Foreign && l.Customizer(fsys) != "" {
		request["customize"] = []string{"yes"}
	}
	if base := l.otherUserBase(fsys, ownHome); l.Foreign && base != "" {
		request["userbase"], request["untrusted"] = []string{base}, []string{filepath.Join(base, "lib")}
		if runtime.GOOS == "windows" {
			request["untrusted"] = []string{filepath.Join(base, "Python")} // the start of Python312
		}
	}

	var text strings.Builder
	text.WriteString("import sys\nif sys.version_info < (3, 8):\n sys.stdout.write('" + tooOld + "%d.%d.%d' % sys.version_info[:3]); sys.exit()\n")
	text.WriteString("REQUEST = {")
	for _, key := range []string{
		"modules", "pythonpath", "search path", "first", "after stdlib",
		"safe path", "nosite", "customize", "userbase", "untrusted", "before", "after",
	} {
		fmt.Fprintf(&text, "%q: [", key)
		for _, value := range request[key] {
			text.WriteString(literal(value) + ",")
		}
		text.WriteString("],")
	}
	for _, part := range probeParts {
		fmt.Fprintf(&text, "%q: [%s],", part+".py", sourceLiteral(part))
	}
	text.WriteString("}\nexec(" + sourceLiteral("probe") + ")\n")
	return text.String()
}

// otherUserBase returns where a launch has its user site, or "" if that is where the probe looks by itself.
func (l Launch) otherUserBase(fsys *files.FS, ownHome string) string {
	parent, own, name := l.Env["HOME"], ownHome, ".local"
	if runtime.GOOS == "windows" {
		parent, own, name = l.Env["APPDATA"], roamingIn(ownHome), "Python"
	}
	if base := l.Env["PYTHONUSERBASE"]; base != "" {
		return fsys.Join(l.Cwd, base)
	}
	if parent == "" || fsys.Same(parent, own) {
		return ""
	}
	return filepath.Join(fsys.Join(l.Cwd, parent), name)
}

func roamingIn(home string) string { return filepath.Join(home, "AppData", "Roaming") }

// literal spells a string for Python, which stands for a path's stray bytes
// with lone surrogates.
func literal(text string) string {
	var out strings.Builder
	out.WriteByte('"')
	for i, c := range text {
		switch {
		case c == '\uFFFD' && !strings.HasPrefix(text[i:], "\uFFFD"):
			fmt.Fprintf(&out, `\udc%02x`, text[i])
		case c > '~':
			fmt.Fprintf(&out, `\U%08x`, c)
		case c < ' ' || c == '"' || c == '\\':
			fmt.Fprintf(&out, `\x%02x`, c)
		default:
			out.WriteRune(c)
		}
	}
	return out.String() + `"`
}
