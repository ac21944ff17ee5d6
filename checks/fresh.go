package checks

import (
	"cmp"
	"slices"

	"selfcheck/checks/internal/core"
	"selfcheck/checks/internal/subject/artifact"
	"selfcheck/checks/internal/subject/install"
	"selfcheck/report"
)

var freshCheck = &Check{
	Name:    "fresh",
	Summary: "an installed copy equals its source",
	Symptom: "I reinstalled, and old code still runs",
	Doc: `Compares the installed files of NAME with their source and with RECORD, by
content. Only extensions are dated. The source is --source, else the directory
that the installer recorded, else the current checkout. Anywhere in another
worktree or clone than the recorded one, it is the project in that checkout,
even if the project lies in a subdirectory. With no NAME, at the root of a uv
workspace, it checks each member.

With --copy it compares any two trees. With --built it fails when a source
file is newer than a build output.`,
	Subject:       "NAME",
	Covers:        coversDistribution,
	SubjectUnless: []string{copyFlag.Name, builtFlag.Name},
	Flags:         declare(flagSet{freshSourceFlag, expectCommitFlag, stampFlag, copyFlag, builtFlag}, interpreterFlags),
	Examples: []string{
		"selfcheck fresh acme --python .venv",
		"selfcheck fresh --copy dist/runtime --source runtime",
		"selfcheck fresh --built dist/index.js --source src",
	},
	Infer: inferDistribution(true),
	run:   runFresh,
}

var (
	freshSourceFlag = pathFlag{Name: "source", Arg: "DIR", Usage: "the source tree", InProfile: true}
	stampFlag       = pathFlag{Name: "stamp", Arg: "FILE", Usage: "hold the identity in FILE against the source's"}
	copyFlag        = pathFlag{Name: "copy", Arg: "DIR", Usage: "compare this tree with --source"}
	builtFlag       = pathFlag{Name: "built", Arg: "FILE", Usage: "date this build output against --source"}
)

func runFresh(r *core.Readers, pack *core.Draft, s settings) error {
	source, err := s.directory(freshSourceFlag)
	if err != nil {
		return err
	}
	if s.has(copyFlag) || s.has(builtFlag) {
		return runFreshArtifact(r, pack, s, source)
	}
	stamp, err := s.existing(stampFlag)
	if err != nil {
		return err
	}
	target, err := s.distribution(pack)
	if err != nil {
		return err
	}
	question := install.FreshQuestion{
		Target: target, Source: source, SourceTyped: s.typed(freshSourceFlag), SourceInferred: s.origin(freshSourceFlag).Inferred,
		ExpectCommit: s.text(expectCommitFlag), Stamp: stamp, VenvStamps: s.VenvStamps,
	}
	// A stamp holds the identity of one project.
	if workspace := s.workspace(r); workspace != nil && stamp == "" {
		return install.CheckFreshWorkspace(r, pack, workspace, question)
	}
	return install.CheckFresh(r, pack, question)
}

// runFreshArtifact is fresh for a tree or a file that no installer made.
func runFreshArtifact(r *core.Readers, pack *core.Draft, s settings, source string) error {
	copied, copyErr := s.directory(copyFlag)
	built, builtErr := s.existing(builtFlag)
	unused := s.reject(report.Say("with --copy or --built"), slices.Concat(flagSet{expectCommitFlag, stampFlag}, interpreterFlags)...)
	switch err := cmp.Or(s.atMostOne(copyFlag, builtFlag), copyErr, builtErr, unused); {
	case err != nil:
		return err
	case source == "":
		return core.Usage(report.Say("--copy and --built need --source"),
			report.Say("for example: selfcheck fresh --copy dist/runtime --source runtime"))
	case r.Files.IsDir(built):
		return core.Usage(report.Say(`--built: "%s" is a directory`, report.Dir(built)),
			report.Say("name a file that each build writes, or compare trees with --copy"))
	case built != "":
		artifact.CheckBuilt(r, pack, built, source)
	default:
		artifact.CheckCopy(r, pack, copied, source)
	}
	return nil
}
