package checks

import (
	"cmp"

	"selfcheck/checks/internal/core"
	"selfcheck/checks/internal/reader/executable"
	"selfcheck/checks/internal/subject/command"
)

var binaryCheck = &Check{
	Name:    "binary",
	Summary: "the command is the intended build",
	Symptom: "the rebuild did not land",
	Doc: `Follows a command through PATH, links, shebangs and version managers' shims to
the program that runs, asks it for its version, and asks the loader for its
libraries. With --source, its path, commit and date must all agree with that
checkout.`,
	Subject: "NAME|PATH",
	Flags: declare(flagSet{
		binaryExpectFlag, binarySourceFlag, expectVersionFlag, searchPathFlag, shellSaysFlag, versionArgFlag, noExecFlag,
	}),
	Examples: []string{
		"selfcheck binary git",
		"selfcheck binary acme --source ~/src/acme",
		`selfcheck binary acme --shell-says "$(type acme)"`,
	},
	Infer: inferCommand,
	run:   runBinary,
}

var (
	binaryExpectFlag = pathFlag{Name: "expect", Arg: "PATH", Usage: "the file it should be, or its directory", InProfile: true}
	binarySourceFlag = pathFlag{Name: "source", Arg: "DIR", Usage: "the checkout it should be built from", InProfile: true}
	shellSaysFlag    = textFlag{Name: "shell-says", Arg: "TEXT", Usage: `the output of "type NAME", to catch aliases and hashed paths`}
	versionArgFlag   = textFlag{
		Name: "version-arg", Arg: "ARG", Usage: "the argument that prints the version (default --version)", Verbatim: true,
	}
	noExecFlag = switchFlag{Name: "no-exec", Usage: "never run the command"}
)

func runBinary(r *core.Readers, pack *core.Draft, s settings) error {
	name := s.text(subject)
	if executable.IsPath(name) {
		name = s.path(subjectPath)
	}
	source, sourceErr := s.directory(binarySourceFlag)
	expected, expectErr := s.existing(binaryExpectFlag)
	if err := cmp.Or(sourceErr, expectErr); err != nil {
		return err
	}
	return command.Check(r, pack, command.Question{
		Name: name, Unasked: s.origin(subject).Unasked,
		Source: source, SourceInferred: s.origin(binarySourceFlag).Inferred,
		Expect: expected, ExpectVersion: s.text(expectVersionFlag),
		SearchPath: s.text(searchPathFlag), ShellSays: s.text(shellSaysFlag),
		VersionArg: cmp.Or(s.text(versionArgFlag), "--version"), NoExec: s.has(noExecFlag),
	})
}
