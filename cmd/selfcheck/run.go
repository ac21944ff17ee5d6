package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"selfcheck/checks"
	"selfcheck/internal/host"
	"selfcheck/redact"
	"selfcheck/report"
)

const (
	exitPass        = 0
	exitFail        = 1
	exitUsage       = 2
	exitUnknown     = 3
	exitInterrupted = 130
)

var say = report.Say

type streams struct {
	in       io.Reader
	out, err io.Writer
}

// program is one start of selfcheck.
type program struct {
	streams
	host      *host.Host
	runner    runner
	showPaths bool
}

// A tool is a command that is not an assertion.
type tool struct {
	name, argument, summary string
	choices                 []string
	run                     func(p *program, args []string) error
}

func tools() []tool {
	return []tool{
		{name: "redact", argument: "[FILE]", summary: "copy a log, or stdin, through the rules that redact a pack", run: (*program).redact},
		{name: "completion", argument: "SHELL", summary: "print the completion script for bash, zsh or fish", choices: shells, run: (*program).completion},
		{name: "man", summary: "print the manual page, in roff", run: (*program).man},
		{name: "help", argument: "[ASSERTION]", summary: "show this table, or an assertion's flags and examples", choices: assertionNames(), run: (*program).help},
	}
}

func run(args, environ []string, s streams) int {
	cwd, err := os.Getwd()
	p := &program{streams: s, host: host.New(environ, cwd), showPaths: slices.Contains(args, "--show-paths")}
	if err != nil {
		return p.exit(0, usage(say("the current directory is gone, or cannot be read"), say(`change to one that exists; cd "$PWD" enters one that was made again`)))
	}
	p.runner = undoRunner(p.host)
	if len(args) == 0 || args[0] == "--help" || args[0] == "-h" {
		return p.exit(exitPass, p.help(nil))
	}
	if args[0] == "--version" {
		return p.exit(exitPass, p.print("selfcheck "+ownVersion()+"\n"))
	}
	if check := checks.Named(args[0]); check != nil {
		return p.exit(p.assert(check, args[1:]))
	}
	names := assertionNames()
	for _, t := range tools() {
		if t.name == args[0] {
			return p.exit(exitPass, t.run(p, args[1:]))
		}
		names = append(names, t.name)
	}
	return p.exit(0, p.unknownAssertion(args[0], args[1:], names))
}

func assertionNames() []string {
	var names []string
	for _, check := range checks.All() {
		names = append(names, check.Name)
	}
	return names
}

func usage(problem, hint report.Message) error {
	return &report.UsageError{Problem: problem, Hint: hint}
}

// exit prints an error, redacted like a pack, and returns the exit code.
func (p *program) exit(code int, err error) int {
	if err == nil {
		return code
	}
	bad, ok := errors.AsType[*report.UsageError](err)
	if !ok {
		bad = &report.UsageError{Problem: say("%s", report.Prose(err.Error())), Hint: say("check the file, pipe or disk that selfcheck reads from or writes to")}
	}
	problem, hint := bad.Redact(p.redaction())
	if columns := terminalWidth(p.err); columns > 0 && len("hint: ")+len(hint) > columns {
		hint = strings.ReplaceAll(hint, "; ", "\n      ") // a line for each choice, so that one can be copied
	}
	fmt.Fprintf(p.err, "selfcheck: %s\nhint: %s\n", problem, hint)
	return exitUsage
}

func (p *program) print(text string) error {
	_, err := io.WriteString(p.out, text)
	return err
}

func (p *program) redaction() redact.Options {
	o := redact.Options{ShowPaths: p.showPaths, NoDisk: len(p.host.Files.Waiting()) > 0, Secrets: redact.SecretValues(p.host.Env)}
	for _, account := range p.host.Accounts {
		o.Homes, o.Users = append(o.Homes, account.Home), append(o.Users, account.Name)
	}
	return o
}
