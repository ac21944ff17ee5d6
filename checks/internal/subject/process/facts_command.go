package process

import (
	"path/filepath"
	"slices"
	"strings"

	"selfcheck/checks/internal/reader/executable"
	"selfcheck/checks/internal/reader/python"
	"selfcheck/internal/words"
)

// A Command is a process that is known by its command line alone.
type Command struct {
	PID int
	// Args may hold secrets or a title, and are never shown.
	Args []string
}

// A role is what a program does for the application that a user has in mind.
type role int

const (
	// application is any program that is not known to be something else.
	application role = iota
	// supervisor keeps other programs running, and is one even while none runs.
	supervisor
	// launcher starts the program that it is given, and waits for it.
	launcher
	// shell is a launcher while it has such a child, and else runs a script of its own.
	shell
	// utility shows, edits, searches or copies what its arguments name, and does not run it.
	utility
)

const (
	supervisors = `supervisord circusd pm2 pm2-runtime honcho foreman goreman forego overmind hivemind process-compose
		tini tini-static docker-init dumb-init catatonit systemd init launchd runsv runsvdir s6-svscan s6-supervise supervise
		supervise-daemon monit forever nodemon watchmedo watchfiles watchexec concurrently containerd-shim-runc-v conmon`
	launchers = `uv uvx npm npm-cli npx npx-cli yarn pnpm corepack poetry pipenv pipx pdm hatch rye pixi conda mamba micromamba tox nox
		cross-env dotenv tsx npm-run-all run-p run-s turbo make just go cargo sudo doas su runuser setsid timeout time flock xargs
		unshare bwrap strace ltrace entr tmux screen script xvfb-run`
	shells    = `sh ash bash dash ksh mksh zsh fish csh tcsh cmd powershell pwsh`
	utilities = `selfcheck less more most pager bat batcat man tail head cat tee watch multitail lnav journalctl logger svlogd s6-log rotatelogs
		vi vim view vimdiff nvim gvim nano pico emacs emacsclient ed micro hx kak joe mcedit gedit kate subl sublime_text code codium zed
		notepad notepad++ editor sensible-editor sudoedit ranger mc idle
		grep egrep fgrep zgrep rg ag ack fzf find fd findstr sed awk gawk mawk jq sort uniq cut tr wc diff ls sleep inotifywait
		ps pgrep top htop lsof py-spy git gh tig ssh scp rsync cp tar curl wget docker podman kubectl systemctl supervisorctl
		ruff black mypy dmypy pylint pylsp pyright pyright-langserver jedi-language-server eslint prettier tsserver gopls`
)

// programName reduces a path or the first word of a title to the name that programs are listed by.
func programName(path string) string {
	name := strings.ToLower(filepath.Base(path))
	name, _, _ = strings.Cut(strings.TrimPrefix(name, "-"), ".") // a login shell is -bash, and Debian has vim.basic
	return strings.TrimSuffix(name, ":")
}

// executableName is the first argument, or the first word of a title.
func (c Command) executableName() string {
	if len(c.Args) == 0 {
		return ""
	}
	if first, _, isTitle := strings.Cut(c.Args[0], " "); isTitle && !filepath.IsAbs(first) && !strings.HasPrefix(first, "/") {
		return first
	}
	return c.Args[0]
}

// script returns the script or module that an interpreter was given, or "".
func (c Command) script() string {
	name := c.executableName()
	if executable.IsPython(name) {
		line := python.ParseArgs(c.Args[1:])
		// Both supervisor.supervisord and circus.circusd are named by their last part.
		if last := line.Module[strings.LastIndex(line.Module, ".")+1:]; words.In(last, "supervisord circusd") {
			return last
		}
		return line.Module + line.Script
	}
	if syntax, known := syntaxOf(name); known {
		return syntax.script(c.Args[1:], func(string) bool { return false })
	}
	return ""
}

// tool returns the listed name of what the process runs, and its role. The name of an application is "".
func (c Command) tool() (string, role) {
	name := programName(c.executableName())
	// An installed tool has no ending, so a user's own watch.py or init.js is not taken for one.
	script := filepath.Base(c.script())
	if words.In(script, "npm-cli.js npx-cli.js yarn.js pnpm.cjs nodemon.js tsserver.js") {
		name = programName(script)
	} else if !words.In(name, shells) && roleOf(script) != application {
		name = script
	}
	if roleOf(name) == application {
		return "", application
	}
	return name, roleOf(name)
}

func roleOf(name string) role {
	switch {
	case words.In(name, supervisors):
		return supervisor
	case words.In(name, launchers):
		return launcher
	case words.In(name, shells):
		return shell
	case words.In(name, utilities):
		return utility
	}
	return application
}

// contains looks in the arguments as ps shows them, joined by spaces.
func (c Command) contains(text string) bool { return strings.Contains(strings.Join(c.Args, " "), text) }

// onlyNamesFile reports whether text is only in the name of a source file or a
// log, given to a program that runs no scripts. That tells the editors and pagers that no list has.
func (c Command) onlyNamesFile(text string) bool {
	name := c.executableName()
	_, interprets := syntaxOf(name)
	// A server that embeds Python, or that sets a title, has its script among its arguments too.
	embeds := words.In(programName(name), "uwsgi gunicorn granian pypy blender electron") || len(c.Args) < 2
	if interprets || embeds || executable.IsPython(name) {
		return false
	}
	others := slices.DeleteFunc(slices.Clone(c.Args[1:]), func(arg string) bool {
		return words.In(filepath.Ext(arg), ".py .pyi .ipynb .js .mjs .cjs .ts .java .go .rs .rb .sh .c .md .log")
	})
	return !Command{Args: append(others, c.Args[0])}.contains(text) && slices.ContainsFunc(c.Args[1:], func(arg string) bool { return strings.Contains(arg, text) })
}

// kernelID returns the start of the id in a Jupyter kernel's connection file, or "".
func (c Command) kernelID() string {
	const shown = 8
	for _, arg := range c.Args {
		id, named := strings.CutPrefix(strings.TrimSuffix(filepath.Base(arg), ".json"), "kernel-")
		if named && words.IsUUID(id) {
			return id[:shown]
		}
	}
	return ""
}

func (p *Process) command() Command { return Command{p.PID, p.Args} }

// notebook returns the notebook that Jupyter started a kernel for, or "". The
// kernel's children inherit the variable, so the command line has to be a kernel's.
func (p *Process) notebook() string {
	session := p.Env["JPY_SESSION_NAME"]
	isKernel := p.command().contains("ipykernel") || p.command().kernelID() != ""
	if !isKernel || filepath.Ext(session) != ".ipynb" {
		return ""
	}
	return session
}

// isWrapper reports a launcher or a shell that runs a given command, unlike one that is typed into.
func (c Command) isWrapper() bool {
	name, kind := c.tool()
	if kind == shell {
		return c.script() != "" || slices.Contains(c.Args, "-c") || slices.Contains(c.Args, "/c")
	}
	return kind == launcher && !words.In(name, "tmux screen")
}
