// Package command is the subject of selfcheck binary: which program a name runs, and whether that is the intended build.
package command

import (
	"selfcheck/checks/internal/core"
	"selfcheck/checks/internal/reader/executable"
	"selfcheck/checks/internal/subject/checkout"
	"selfcheck/internal/host"
)

// A Question is what binary was asked. All but Name and VersionArg may be zero.
type Question struct {
	// Name is a bare name or an absolute path. Unasked reports that selfcheck chose it by itself.
	Name    string
	Unasked bool
	// Source is the checkout that it should be built from. SourceInferred reports that nobody named it.
	Source         string
	SourceInferred bool
	// Expect is the file that it should be, or its directory.
	Expect, ExpectVersion string
	// SearchPath stands in for PATH. ShellSays is what the shell's type printed.
	SearchPath, ShellSays string
	// VersionArg makes the program print its version. NoExec forbids that call.
	VersionArg string
	NoExec     bool
}

// Check answers a question about one command.
func Check(r *core.Readers, pack *core.Draft, q Question) error {
	expected := checkout.ReadExpected(r, q.Expect)
	pack.Expect(describeStated(q))
	finder := r.Shell()
	finder.CwdFirst = finder.Env["PROMPT"] != "" // cmd sets it, and PowerShell does not
	if q.SearchPath != "" {
		finder.Env = finder.Env.With(host.Env{"PATH": q.SearchPath})
	}

	PrefetchSource(r, q.Source)
	c := Read(r, finder, q.Name)
	source := q.Source
	if source == "" {
		source = ImpliedSource(r, c)
	}
	if source == "" {
		pack.Expect(describeExpectedCommand(q))
	}
	pack.About(DescribeName(c))
	pack.Observe(describeNothingRuns())
	pack.Show(Show(c)...)
	if err := checkShell(pack, c, finder, q.ShellSays); err != nil {
		return err
	}
	findings := Judge(c, describeSearched(q))
	if c.Program == nil {
		offPath := readOffPath(r, c, finder, source)
		pack.Show(showOffPath(offPath)...)
		if c.InShell == nil {
			findings = pointingOffPath(findings, offPath, q.ExpectVersion)
		}
		pack.Flag(findings...)
		return nil
	}
	pack.Flag(findings...)
	if expected != nil && !IsAt(r, c, *expected) {
		pack.Flag(JudgeUnexpectedProgram(c, *expected)...)
	}
	checkVersionAndBuild(r, pack, q, c, finder, source)
	return nil
}

// checkVersionAndBuild holds a command that runs against its source, if it has one.
// With neither a source nor an expected file, it is held against the later copies on PATH.
func checkVersionAndBuild(r *core.Readers, pack *core.Draft, q Question, c *Command, finder executable.Finder, source string) {
	call := VersionCall{Finder: finder, Arg: q.VersionArg, Off: q.NoExec, Unasked: q.Unasked}
	version := ReadVersion(r, c, call)
	libraries := readLibraries(r, c, call)
	var build *Build
	var laterCopies []LaterCopy
	if source != "" {
		build = ReadBuild(r, c, source, version)
	} else if q.Expect == "" {
		laterCopies = ReadLaterCopies(r, c, call)
	}

	var offPath []OffPathCopy
	if build == nil || !build.Inside {
		offPath = readOffPath(r, c, finder, source)
	}

	v := version()
	pack.Observe(describeRunning(c, v))
	pack.Show(ShowVersion(v, c.Go)...)
	pack.Show(ShowLaterCopies(laterCopies)...)
	pack.Show(showOffPath(offPath)...)
	loads := checkLibraries(pack, libraries())
	if build != nil {
		pack.Expect(describeExpectedBuild(q, source, build))
		pack.Show(ShowBuild(build)...)
		pack.Flag(JudgeBuild(c, build, v, q.SourceInferred)...)
	}
	if loads || v.Err == nil { // a program that does not load prints no version
		pack.Flag(pointingOffPath(JudgeVersion(c, v, call.Arg, q.ExpectVersion), offPath, q.ExpectVersion)...)
	}
	pack.Flag(JudgeNewerLater(c, v, laterCopies)...)
}

// checkLibraries reports whether the loader found no fault. l may be nil.
func checkLibraries(pack *core.Draft, l *Libraries) bool {
	pack.Show(showLibraries(l)...)
	if l != nil && l.Err != nil {
		pack.LeaveUnchecked(describeUnlisted(l))
	}
	faults := judgeLibraries(l)
	pack.Flag(faults...)
	return len(faults) == 0
}

func checkShell(pack *core.Draft, c *Command, finder executable.Finder, says string) error {
	if says == "" {
		return nil
	}
	answer := readShellAnswer(c, finder, says)
	if !answer.Understood {
		return notAShellAnswer(c)
	}
	pack.Show(showShellAnswer(answer))
	pack.Flag(JudgeShell(c, answer)...)
	return nil
}
