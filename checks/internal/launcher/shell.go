package launcher

import (
	"errors"
	"regexp"
	"strings"

	"selfcheck/checks/internal/command"
	"selfcheck/internal/files"
)

// ShellText is a command string, as given to sh -c.
type ShellText struct {
	Text string
	// Words are its words and assignments without their quotes, and with each variable as ${NAME}.
	Words []string
	// Unset names the variables that it uses and that have no value.
	Unset []string
}

func (w *walk) shell(name string, c Call, _ *command.Program) Kind {
	letters, rest := shellOptions(c.Args)
	if !strings.Contains(letters, "c") && len(rest) > 0 {
		w.via(name)
		return w.shellScript(rest[0], Call{Args: rest[1:], Env: c.Env, Cwd: c.Cwd})
	}
	if w.via(name + " -c"); len(rest) == 0 {
		return Opaque
	}
	s := &interpreter{Call: c, parameters: rest[1:]}
	next, err := s.run(rest[0])
	w.noteShell(rest[0], s)
	switch readsProfile := strings.ContainsAny(letters, "li"); {
	case errors.Is(err, errNoDirectory):
		return w.at(NoDirectory, s.missing)
	case errors.Is(err, errNoFile):
		return w.at(NoScript, s.missing)
	case err != nil, readsProfile && !command.IsPath(next.Name) && next.Env["PATH"] == c.Env["PATH"]:
		return Opaque
	}
	return w.follow(next)
}

func (w *walk) noteShell(text string, s *interpreter) {
	if w.Shell == nil {
		w.Shell = &ShellText{Text: text, Words: writtenWords(text), Unset: s.unset}
	}
}

// shellOptions returns the letters of a shell's options. In -euo pipefail, the o takes the next word.
func shellOptions(args []string) (letters string, rest []string) {
	short := regexp.MustCompile(`^[-+][A-Za-z]+$`)
	for len(args) > 0 && (short.MatchString(args[0]) || strings.HasPrefix(args[0], "--")) {
		taken := 1
		switch flag := args[0]; {
		case flag == "--":
			return letters, args[1:]
		case flag == "--login":
			letters += "l"
		case flag == "--rcfile", flag == "--init-file":
			taken++
		case flag[1] != '-':
			letters += flag[1:]
			taken += strings.Count(strings.ToLower(flag), "o")
		}
		args = args[min(taken, len(args)):]
	}
	return letters, args
}

// shellScript follows a script that only sets things up and starts a known
// runner. Any other script is itself the code.
func (w *walk) shellScript(word string, c Call) Kind {
	path := files.Join(c.Cwd, word)
	if !files.IsFile(path) {
		return w.noScript(c.Cwd, word)
	}
	text, _ := files.Head(path, maxShellText+1) // what cannot be read is not followed
	s := &interpreter{Call: c, parameters: append([]string{path}, c.Args...)}
	next, err := s.run(string(text))
	if name := baseName(next.Name); err != nil || runnerNamed(name) == nil && !command.IsPython(name) && !command.IsPath(next.Name) {
		w.IsShellScript = startsOtherCode(string(text))
		return w.at(Code, files.Real(path))
	}
	w.via("a wrapper script")
	return w.follow(next)
}
