package checks

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"selfcheck/checks/internal/core"
	"selfcheck/checks/internal/subject/env"
	"selfcheck/report"
)

var envCheck = &Check{
	Name:    "env",
	Summary: "variables are set, unset or pinned",
	Symptom: "a release must not ship an override",
	Doc: `A release gate on the variables of a process, of an env file, or of selfcheck's
own environment. It prints states, never values.`,
	Flags: declare(flagSet{expectUnsetFlag, expectSetFlag, expectPinnedFlag, envFileFlag}, processFlags),
	Examples: []string{
		"selfcheck env --expect-unset PYTHONPATH --expect-set HOME",
		"selfcheck env --env-file prod.env --expect-pinned RUNTIME_IMAGE",
		"selfcheck env --pid 4242 --expect-unset SKILL_SOURCE",
	},
	run: runEnv,
}

var (
	expectUnsetFlag  = listFlag{Name: "expect-unset", Arg: "NAME", Usage: "it is absent or empty", InProfile: true}
	expectSetFlag    = listFlag{Name: "expect-set", Arg: "NAME", Usage: "it has a value", InProfile: true}
	expectPinnedFlag = listFlag{Name: "expect-pinned", Arg: "NAME", Usage: "it names an image with an @sha256: digest", InProfile: true}
	envFileFlag      = pathFlag{Name: "env-file", Arg: "FILE", Usage: "check this file"}
)

func runEnv(r *core.Readers, pack *core.Draft, s settings) error {
	file, fileErr := s.file(envFileFlag)
	processes, processErr := s.processes()
	if err := cmp.Or(s.checkVariableNames(), fileErr, s.atMostOne(append(flagSet{envFileFlag}, processFlags...)...), processErr); err != nil {
		return err
	}
	return env.Check(r, pack, env.Question{
		Unset: s.list(expectUnsetFlag), Set: s.list(expectSetFlag), Pinned: s.list(expectPinnedFlag), File: file, Processes: processes,
	})
}

func (s settings) checkVariableNames() error {
	flags := []listFlag{expectUnsetFlag, expectSetFlag, expectPinnedFlag}
	if !slices.ContainsFunc(flags, func(f listFlag) bool { return s.has(f) }) {
		return core.Usage(report.Say("env needs something to expect"), report.Say("for example: selfcheck env --expect-unset PYTHONPATH"))
	}
	variableName := regexp.MustCompile(`^[A-Za-z_][\w.]*$`)
	for _, f := range flags {
		for _, name := range s.list(f) {
			// What was typed is not shown, since "$NAME" puts the value there.
			if !variableName.MatchString(name) {
				return core.Usage(report.Say("--%s takes the name of one variable", nameOf(f)),
					report.Say("write the name alone, with no $ or =, and repeat the flag for each"))
			}
			if f.Name != expectUnsetFlag.Name && slices.Contains(s.list(expectUnsetFlag), name) {
				state := report.Name(strings.TrimPrefix(f.Name, "expect-"))
				return core.Usage(report.Say("%s cannot be both unset and %s", report.Name(name), state),
					report.Say("leave one of them out"))
			}
		}
	}
	return nil
}
