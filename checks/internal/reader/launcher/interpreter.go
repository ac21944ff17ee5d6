package launcher

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"

	"selfcheck/checks/internal/reader/foreign"
	"selfcheck/internal/files"
	"selfcheck/internal/host"
)

// maxShellText is far above any wrapper, and keeps the parser's recursion shallow.
const maxShellText = 16 << 10

// maxExpansion ends A=$A$A, which doubles with each line.
const maxExpansion = 1 << 20

var (
	errNotFollowed = errors.New("the shell text does more than set up and start one command")
	errNoCommand   = errors.New("the shell text starts nothing")
)

// An absentError is a directory that cd, or a file that source, would not find.
type absentError struct {
	kind Kind
	path string
}

func (*absentError) Error() string { return "the shell text needs a path that is absent" }

func absent(kind Kind, path string) error {
	if isPattern(path) {
		return errNotFollowed
	}
	return &absentError{kind, path}
}

// isPattern spots a path that the shell would match against files, which is not done here.
func isPattern(path string) bool { return strings.Contains(path, "*") }

// interpreter knows the few things that wrappers do before they start a server.
type interpreter struct {
	fsys *files.FS
	Call
	// parameters starts with $0.
	parameters []string
	unset      []string
	// local holds the variables that are not exported, and exportAll is set -a.
	local     host.Env
	exportAll bool
	// sourcing is set while another file is read, which may not read a third.
	sourcing bool
	// spent counts the bytes that variables have expanded to.
	spent int
	// foreign is told of the values that the text itself does not spell out.
	foreign *foreign.Ledger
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
	statements := sequence(file.Stmts...)
	for i, statement := range statements {
		assigns, words, err := s.simple(statement.Cmd)
		if err != nil {
			return Call{}, err
		}
		replaces := len(words) > 1 && words[0] == "exec"
		if replaces {
			words = words[1:]
		}
		if len(words) == 0 {
			s.assign(statement.Cmd, assigns)
			continue
		}
		if slices.Contains(shellWords, words[0]) || replaces && strings.HasPrefix(words[0], "-") {
			return Call{}, errNotFollowed
		}
		if replaces || i == len(statements)-1 && !slices.Contains(builtins, words[0]) {
			return known(Call{words[0], words[1:], s.Env.With(assigns), s.Cwd})
		}
		err = s.builtin(words)
		if err != nil && len(statement.Redirs) > 0 {
			return Call{}, errNotFollowed // 2>/dev/null marks a step as optional
		} else if err != nil {
			return Call{}, err
		}
	}
	return Call{}, errNoCommand
}

// split returns the words of one command, as env -S does.
func (s *interpreter) split(line string) ([]string, error) {
	file, err := parseShell("env " + line)
	if err != nil || len(file.Stmts) != 1 {
		return nil, errNotFollowed
	}
	_, words, err := s.simple(file.Stmts[0].Cmd)
	if err != nil || len(words) == 0 || slices.ContainsFunc(words, isUnknown) {
		return nil, errNotFollowed
	}
	return words[1:], nil
}

// sequence lays out statements that are joined by ; or &&. One in the background loses its command.
func sequence(statements ...*syntax.Stmt) []*syntax.Stmt {
	var flat []*syntax.Stmt
	for _, statement := range statements {
		both, isPair := statement.Cmd.(*syntax.BinaryCmd)
		switch {
		case statement.Background:
			flat = append(flat, &syntax.Stmt{})
		case isPair && both.Op == syntax.AndStmt:
			flat = append(flat, sequence(both.X, both.Y)...)
		default:
			flat = append(flat, statement)
		}
	}
	return flat
}

// simple expands a plain command or an export.
func (s *interpreter) simple(cmd syntax.Command) (assigns host.Env, words []string, err error) {
	if cmd == nil || !isPlain(cmd) {
		return nil, nil, errNotFollowed
	}
	config := &expand.Config{Env: s, CmdSubst: s.substitute}
	var written []*syntax.Assign
	switch cmd := cmd.(type) {
	case *syntax.CallExpr:
		written = cmd.Assigns
		words, err = expand.Fields(config, cmd.Args...)
	case *syntax.DeclClause:
		written = cmd.Args
	default:
		err = errNotFollowed
	}
	assigns = host.Env{}
	for _, assign := range written {
		switch {
		case assign.Append, assign.Array != nil, assign.Index != nil:
			err = errNotFollowed
		case err != nil, assign.Name == nil:
		case !assign.Naked:
			assigns[assign.Name.Value], err = expand.Literal(config, assign.Value)
		case s.local[assign.Name.Value] != "":
			assigns[assign.Name.Value] = s.local[assign.Name.Value]
		}
	}
	if s.spent > maxExpansion {
		err = errNotFollowed
	}
	return assigns, words, err
}

// shellWords start a command, or are one, without being on PATH.
var shellWords = strings.Fields("alias builtin command disown hash nvm popd pushd read return shift shopt trap type ulimit wait")

var builtins = strings.Fields(". : cd echo eval exec exit set source true umask unset")

func (s *interpreter) assign(cmd syntax.Command, assigns host.Env) {
	clause, declares := cmd.(*syntax.DeclClause)
	exports := s.exportAll || declares && clause.Variant.Value == "export"
	exported := host.Env{}
	for name, value := range assigns {
		if _, inherited := s.Env[name]; inherited || exports {
			exported[name] = value
		}
	}
	if s.sourcing {
		s.foreign.AddVariables(s.fsys, assigns)
	}
	s.Env, s.local = s.Env.With(exported), s.local.With(assigns)
}

func (s *interpreter) builtin(words []string) error {
	target := s.fsys.Join(s.Cwd, words[len(words)-1])
	switch verb := words[0]; {
	case isUnknown(target) && verb != "echo", verb == "set" && slices.Contains(words, "--"):
		return errNotFollowed
	case verb == "set":
		for i, word := range words {
			if word == "allexport" {
				s.exportAll = words[i-1] == "-o"
			} else if strings.Contains(word, "a") && strings.ContainsAny(word[:1], "-+") {
				s.exportAll = word[0] == '-'
			}
		}
	case verb == "echo", verb == "umask", verb == "true", verb == ":":
	case verb == "unset":
		s.Env, s.local = s.Env.Without(words[1:]...), s.local.Without(words[1:]...)
	case verb == "cd" && len(words) > 1 && words[len(words)-1] != "-":
		if !slices.Contains(words, "-P") {
			target = files.JoinAsText(s.Cwd, words[len(words)-1])
		}
		if !s.fsys.IsDir(target) {
			return absent(NoDirectory, target)
		}
		s.Cwd = target
	case slices.Contains([]string{".", "source"}, verb) && len(words) == 2 && !s.sourcing:
		return s.source(target)
	default:
		return errNotFollowed
	}
	return nil
}

// source knows a venv's activate script, and files that only set variables.
func (s *interpreter) source(file string) error {
	switch isActivate := strings.HasSuffix(file, "/bin/activate"); {
	case isActivate && !s.fsys.IsFile(file):
		return absent(NoScript, file)
	case isActivate:
		s.Env = activated(s.fsys, s.Env, filepath.Dir(filepath.Dir(file))).Without("PYTHONHOME")
		return nil
	}
	text, err := s.fsys.Head(file, maxShellText+1)
	s.spent += len(text)
	if err != nil {
		return errNotFollowed
	}
	s.sourcing = true
	_, err = s.run(string(text) + "\n:")
	s.sourcing = false
	if !errors.Is(err, errNoCommand) {
		return errNotFollowed
	}
	return nil
}

func activated(fsys *files.FS, env host.Env, venv string) host.Env {
	return leading(env, binOf(fsys, venv)).With(host.Env{"VIRTUAL_ENV": venv})
}

// leading puts directories in front of PATH.
func leading(env host.Env, dirs ...string) host.Env {
	return env.With(host.Env{"PATH": strings.Join(append(dirs, env["PATH"]), string(filepath.ListSeparator))})
}
