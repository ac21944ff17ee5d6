package launcher

import (
	"io"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"

	"selfcheck/checks/internal/reader/foreign"
	"selfcheck/internal/files"
)

// unknown stands for text that only the real shell could supply.
const unknown = "\uE001"

func isUnknown(text string) bool { return strings.Contains(text, unknown) }

// known returns a call without what is unknown in it, which is mostly a secret
// that a command prints. It fails if that has a say in which code starts.
func known(c Call) (Call, error) {
	steering := regexp.MustCompile(`(?i)^(PATH$|HOME$|VIRTUAL_ENV$|PYTHON|UV_|PIPX_|XDG_|npm_config_)`)
	for name, value := range c.Env {
		if isUnknown(value) && steering.MatchString(name) {
			return c, errNotFollowed
		}
	}
	if isUnknown(c.Name) {
		return c, errNotFollowed
	}
	if i := slices.IndexFunc(c.Args, isUnknown); i >= 0 {
		c.Args = c.Args[:i]
	}
	return c, nil
}

// isPlain leaves out the expansions that multiply text without bound, such as
// {1..999999} and ${A//x/$A}, and those that compute or start something.
func isPlain(cmd syntax.Command) bool {
	plain := true
	syntax.Walk(cmd, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.Word:
			plain = plain && !slices.ContainsFunc(node.Parts, func(part syntax.WordPart) bool {
				literal, ok := part.(*syntax.Lit)
				return ok && strings.Contains(literal.Value, "{")
			})
		case *syntax.CmdSubst:
			return false // its commands are looked at one by one
		case *syntax.ParamExp:
			plain = plain && isPlainParameter(node)
		case *syntax.ArithmExp, *syntax.ProcSubst, *syntax.ExtGlob:
			plain = false
		}
		return plain
	})
	return plain
}

func isPlainParameter(p *syntax.ParamExp) bool {
	rewrites := p.Repl != nil || p.Slice != nil || p.Excl
	if p.Param == nil || rewrites {
		return false
	}
	index, _ := p.Index.(*syntax.Word)
	plainIndex := p.Index == nil || index != nil && index.Lit() == "0"
	return plainIndex && (p.Exp == nil || slices.Contains(plainOperators, p.Exp.Op))
}

var plainOperators = []syntax.ParExpOperator{
	syntax.DefaultUnset, syntax.DefaultUnsetOrNull, syntax.AlternateUnset, syntax.AlternateUnsetOrNull, syntax.ErrorUnset, syntax.ErrorUnsetOrNull,
	syntax.RemSmallSuffix, syntax.RemLargeSuffix,
}

func (s *interpreter) substitute(out io.Writer, inner *syntax.CmdSubst) error {
	defer func(cwd string) { s.Cwd = cwd }(s.Cwd)
	_, err := io.WriteString(out, s.output(inner))
	return err
}

// output knows the commands with which scripts find their own directory, as
// in $(cd "$(dirname "$0")" && pwd).
func (s *interpreter) output(inner *syntax.CmdSubst) (text string) {
	for _, statement := range sequence(inner.Stmts...) {
		_, words, err := s.simple(statement.Cmd)
		if err != nil || len(words) == 0 || slices.ContainsFunc(words, isUnknown) {
			return unknown
		}
		switch verb, last := words[0], words[len(words)-1]; {
		case verb == "pwd":
			text = s.Cwd
		case len(words) == 1:
			return unknown
		case verb == "cd":
			s.Cwd = files.JoinAsText(s.Cwd, last)
		case verb == "dirname":
			text = filepath.Dir(last)
		case verb == "realpath", verb == "readlink" && words[1] == "-f":
			text = s.fsys.Real(s.fsys.Join(s.Cwd, last))
		default:
			return unknown
		}
	}
	s.spent += len(text)
	return text
}

var shellVariables = strings.Fields("BASH_SOURCE EUID HOSTNAME HOSTTYPE MACHTYPE OLDPWD OSTYPE PPID RANDOM UID")

// Get and Each make the interpreter an expand.Environ.
func (s *interpreter) Get(name string) expand.Variable {
	value, set := s.Env[name]
	own, assigned := s.local[name]
	if !set {
		value, set = own, assigned
	} else if !assigned && s.spent <= maxExpansion {
		s.foreign.Add(s.fsys, foreign.Source{Variable: name}, value)
	}
	switch {
	case s.spent > maxExpansion:
		return expand.Variable{}
	case name == "@" || name == "*":
		rest := s.parameters[min(1, len(s.parameters)):]
		s.spent += len(strings.Join(rest, " "))
		return expand.Variable{Set: true, Kind: expand.Indexed, List: rest}
	case name == "BASH_SOURCE" && len(s.parameters) > 0 && !s.sourcing:
		value, set = s.parameters[0], true
	case len(name) == 1 && name[0] >= '0' && name[0] <= '9':
		set = int(name[0]-'0') < len(s.parameters)
		if set {
			value = s.parameters[name[0]-'0']
		}
	case name == "PWD":
		value, set = s.Cwd, true
	case !set && slices.Contains(shellVariables, name):
		value, set = unknown, true
	case !set && !slices.Contains(s.unset, name):
		s.unset = append(s.unset, name)
	}
	s.spent += len(value)
	if !set {
		return expand.Variable{}
	}
	return expand.Variable{Set: true, Kind: expand.String, Str: value}
}

func (s *interpreter) Each(func(string, expand.Variable) bool) {}
