package launcher

import (
	"cmp"
	"errors"
	"path/filepath"
	"regexp"
	"strings"

	"selfcheck/checks/internal/reader/executable"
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

func (w *walk) shell(name string, c Call, _ *executable.Program) Kind {
	letters, rest := shellOptions(c.Args)
	if !strings.Contains(letters, "c") && len(rest) > 0 {
		w.via(name)
		return w.shellScript(rest[0], letters, Call{name, rest[1:], c.Env, c.Cwd})
	}
	w.via(name + " -c")
	if len(rest) == 0 {
		return Opaque
	}
	s := &interpreter{fsys: w.Files, Call: c, foreign: &w.Foreign, parameters: rest[1:]}
	next, err := s.run(rest[0])
	w.noteShell(rest[0], s)
	return w.afterShell(c, letters, next, err)
}

// afterShell goes on from what a shell, with these option letters, made of its text.
func (w *walk) afterShell(shell Call, letters string, next Call, err error) Kind {
	if absent, ok := errors.AsType[*absentError](err); ok {
		return w.at(absent.kind, absent.path)
	}
	// The shell's start-up files are not read here, and may change PATH.
	onInheritedPath := !executable.IsPath(next.Name) && next.Env["PATH"] == shell.Env["PATH"]
	if err != nil || onInheritedPath && strings.ContainsAny(letters, "li") {
		return Opaque
	}
	kind := w.follow(next)
	mayBeOnStartupPath := kind == Unstartable && onInheritedPath && alwaysReadsStartup(w.Files, shell)
	if mayBeOnStartupPath || kind == NoScript && isPattern(w.Path) {
		return Opaque
	}
	return kind
}

func alwaysReadsStartup(fsys *files.FS, shell Call) bool {
	if baseName(shell.Name) == "zsh" {
		return fsys.Exists(filepath.Join(cmp.Or(shell.Env["ZDOTDIR"], shell.Env["HOME"]), ".zshenv"))
	}
	return shell.Env["BASH_ENV"] != ""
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

// shellScript follows a script that only sets things up and starts one command.
// Any other script is itself the code. The call's name is that of the shell.
func (w *walk) shellScript(word, letters string, c Call) Kind {
	path := w.Files.Join(c.Cwd, word)
	if !w.Files.IsFile(path) {
		return w.noScript(c.Cwd, word)
	}
	head, err := w.Files.Head(path, maxShellText+1)
	text := string(head)
	if err == nil && !startsOtherCode(text) {
		return w.at(Code, w.Files.Real(path))
	}
	w.last = c
	w.Foreign.AddWritten(text)
	fresh := interpreter{fsys: w.Files, Call: c, foreign: &w.Foreign, parameters: append([]string{path}, c.Args...)}
	s := fresh
	next, err := s.run(text)
	if _, absent := errors.AsType[*absentError](err); err != nil && !absent {
		w.IsShellScript = true
		return w.at(Code, w.Files.Real(path))
	}
	w.via("a wrapper script")
	w.Wrapper = path
	kind := w.afterShell(c, letters, next, err)
	fails := kind == Unstartable || kind == NoDirectory || kind == NoScript
	if fails && fresh.dependsOn(s.unset, text) {
		return Opaque
	}
	return kind
}

// dependsOn reports whether variables without a value or a default have a say
// in what a text starts. The real client may have them.
func (s *interpreter) dependsOn(unset []string, text string) bool {
	s.local = host.Env{}
	for _, name := range unset {
		if name != "IFS" && !strings.Contains(text, "${"+name+":-") && !strings.Contains(text, "${"+name+"-") {
			s.local[name] = unknown
		}
	}
	_, err := s.run(text)
	return errors.Is(err, errNotFollowed)
}
