package launcher

import (
	"errors"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"

	"selfcheck/checks/internal/command"
	"selfcheck/internal/files"
	"selfcheck/internal/host"
)

// ShellText is a command string, as given to sh -c.
type ShellText struct {
	Text string
	// Words are its words and assignments without their quotes, and with each variable as ${NAME}.
	Words []string
	// Unset names the variables that it uses and that have no value.
	Unset []string
}

// maxShellText is far above any wrapper, and keeps the parser's recursion shallow.
const maxShellText = 16 << 10

func (w *walk) shell(name string, c Call, _ *command.Program) Kind {
	o := options{}
	rest := o.cut(c.Args, "-o")
	var letters string
	for flag := range o {
		if !strings.HasPrefix(flag, "--") {
			letters += flag
		}
	}
	if !strings.Contains(letters, "c") && len(rest) > 0 {
		w.via(name)
		return w.shellScript(files.Join(c.Cwd, rest[0]), Call{Args: rest[1:], Env: c.Env, Cwd: c.Cwd})
	}
	if w.via(name + " -c"); len(rest) == 0 {
		return Opaque
	}
	s := &interpreter{Call: c, parameters: rest[1:]}
	next, err := s.run(rest[0])
	if w.Shell == nil {
		w.Shell = &ShellText{Text: rest[0], Words: writtenWords(rest[0]), Unset: s.unset}
	}
	switch readsProfile := strings.ContainsAny(letters, "li") || o.has("--login"); {
	case errors.Is(err, errNoDirectory):
		return w.at(NoDirectory, s.missing)
	case errors.Is(err, errNoActivate):
		return w.at(NoScript, s.missing)
	case err != nil, readsProfile && !command.IsPath(next.Name) && next.Env["PATH"] == c.Env["PATH"]:
		return Opaque
	}
	return w.follow(next)
}

// shellScript follows a script that only sets things up and starts a known
// runner. Any other script is itself the code.
func (w *walk) shellScript(path string, c Call) Kind {
	if !files.IsFile(path) {
		return w.at(NoScript, path)
	}
	text, _ := files.Head(path, maxShellText+1) // what cannot be read is not followed
	next, err := (&interpreter{Call: c, parameters: append([]string{path}, c.Args...)}).run(string(text))
	name := baseName(next.Name)
	if err != nil || runnerNamed(name) == nil && !command.IsPython(name) && !command.IsPath(next.Name) {
		w.IsShellScript = true
		return w.at(Code, files.Real(path))
	}
	w.via("a wrapper script")
	return w.follow(next)
}

var (
	errNotFollowed = errors.New("the shell text does more than set up and start one command")
	errNoDirectory = errors.New("cd would fail")
	errNoActivate  = errors.New("the venv's activate script is absent")
)

// interpreter knows the few things that wrappers do before they start a server.
type interpreter struct {
	Call
	// parameters starts with $0.
	parameters []string
	unset      []string
	missing    string
}

func parseShell(text string) (*syntax.File, error) {
	if len(text) > maxShellText {
		return nil, errNotFollowed
	}
	return syntax.NewParser().Parse(strings.NewReader(text), "")
}

// run returns the last command of the text.
func (s *interpreter) run(text string) (Call, error) {
	file, err := parseShell(text)
	if err != nil {
		return Call{}, err
	}
	commands := sequence(file.Stmts...)
	for i, cmd := range commands {
		assigns, words, err := s.simple(cmd)
		if err != nil {
			return Call{}, err
		}
		replaces := len(words) > 1 && words[0] == "exec"
		if replaces {
			words = words[1:]
		}
		if len(words) > 0 && (replaces || i == len(commands)-1 && !slices.Contains(builtins, words[0])) {
			return Call{words[0], words[1:], s.Env.With(assigns), s.Cwd}, nil
		}
		if err := s.builtin(assigns, words); err != nil {
			return Call{}, err
		}
	}
	return Call{}, errNotFollowed
}

// sequence lays out commands that are joined by ; or &&.
func sequence(statements ...*syntax.Stmt) []syntax.Command {
	var commands []syntax.Command
	for _, statement := range statements {
		both, isPair := statement.Cmd.(*syntax.BinaryCmd)
		switch {
		case statement.Background:
			commands = append(commands, nil)
		case isPair && both.Op == syntax.AndStmt:
			commands = append(commands, sequence(both.X, both.Y)...)
		default:
			commands = append(commands, statement.Cmd)
		}
	}
	return commands
}

// simple expands a plain command or an export. A variable that is assigned is taken to be exported.
func (s *interpreter) simple(cmd syntax.Command) (assigns host.Env, words []string, err error) {
	config := &expand.Config{Env: s, CmdSubst: s.substitute}
	var written []*syntax.Assign
	switch cmd := cmd.(type) {
	case *syntax.CallExpr:
		written = cmd.Assigns
		if slices.ContainsFunc(cmd.Args, expandsBraces) {
			return nil, nil, errNotFollowed
		}
		words, err = expand.Fields(config, cmd.Args...)
	case *syntax.DeclClause:
		written = cmd.Args
	default:
		err = errNotFollowed
	}
	assigns = host.Env{}
	for _, assign := range written {
		if err == nil && assign.Name != nil && !assign.Naked {
			assigns[assign.Name.Value], err = expand.Literal(config, assign.Value)
		}
	}
	size := len(strings.Join(words, ""))
	for _, value := range assigns {
		size += len(value)
	}
	if size > 8*maxShellText { // A=$A$A doubles with each line
		err = errNotFollowed
	}
	return assigns, words, err
}

// expandsBraces spots {a,b} and {1..999999}, which multiply words without bound.
func expandsBraces(word *syntax.Word) bool {
	return slices.ContainsFunc(word.Parts, func(part syntax.WordPart) bool {
		literal, ok := part.(*syntax.Lit)
		return ok && strings.Contains(literal.Value, "{")
	})
}

var builtins = strings.Fields(". : cd echo eval exec exit set source true umask unset")

func (s *interpreter) builtin(assigns host.Env, words []string) error {
	if len(words) == 0 {
		s.Env = s.Env.With(assigns)
		return nil
	}
	target := files.Join(s.Cwd, words[len(words)-1])
	switch verb := words[0]; {
	case verb == "set", verb == "echo", verb == "umask", verb == "true", verb == ":":
	case verb == "unset":
		s.Env = s.Env.Without(words[1:]...)
	case verb == "cd" && len(words) > 1:
		if s.Cwd = target; !files.IsDir(target) {
			s.missing = target
			return errNoDirectory
		}
	case (verb == "." || verb == "source") && strings.HasSuffix(target, "/bin/activate"):
		if !files.IsFile(target) {
			s.missing = target
			return errNoActivate
		}
		s.Env = activated(s.Env, filepath.Dir(filepath.Dir(target))).Without("PYTHONHOME")
	default:
		return errNotFollowed
	}
	return nil
}

func activated(env host.Env, venv string) host.Env {
	return env.With(host.Env{"VIRTUAL_ENV": venv, "PATH": binOf(venv) + string(filepath.ListSeparator) + env["PATH"]})
}

// substitute knows $(dirname "$0"), with which scripts find their own directory.
func (s *interpreter) substitute(out io.Writer, inner *syntax.CmdSubst) error {
	if len(inner.Stmts) != 1 {
		return errNotFollowed
	}
	_, words, err := s.simple(inner.Stmts[0].Cmd)
	if err != nil || len(words) < 2 || words[0] != "dirname" {
		return errNotFollowed
	}
	_, err = io.WriteString(out, filepath.Dir(words[len(words)-1]))
	return err
}

// Get and Each make the interpreter an expand.Environ.
func (s *interpreter) Get(name string) expand.Variable {
	value, set := s.Env[name]
	switch {
	case name == "@" || name == "*":
		return expand.Variable{Set: true, Kind: expand.Indexed, List: s.parameters[min(1, len(s.parameters)):]}
	case len(name) == 1 && name[0] >= '0' && name[0] <= '9':
		if set = int(name[0]-'0') < len(s.parameters); set {
			value = s.parameters[name[0]-'0']
		}
	case name == "PWD":
		value, set = s.Cwd, true
	case !set:
		s.unset = append(s.unset, name)
	}
	if !set {
		return expand.Variable{}
	}
	return expand.Variable{Set: true, Kind: expand.String, Str: value}
}

func (s *interpreter) Each(func(string, expand.Variable) bool) {}
