// Package command is the subject of selfcheck binary: which program a name runs, and whether that is the intended build.
package command

import (
	"cmp"
	"strings"

	"selfcheck/checks/internal/core"
	"selfcheck/checks/internal/reader/executable"
	"selfcheck/checks/internal/subject/checkout"
	"selfcheck/internal/host"
	"selfcheck/report"
)

// A Question is what binary was asked. All but Name and VersionArg may be zero.
type Question struct {
	// Name is a bare name or an absolute path. Unasked reports that selfcheck chose it by itself.
	Name    string
	Unasked bool
	// Source is the checkout that it should be built from. SourceInferred reports that nobody named it.
	Source                string
	SourceInferred        bool
	Expect, ExpectVersion string
	// SearchPath stands in for PATH. ShellSays is what the shell's type printed.
	SearchPath, ShellSays string
	VersionArg            string
	NoExec                bool
}

// Check answers a question about one command.
func Check(r *core.Readers, pack *core.Draft, q Question) error {
	expected, source := checkout.ReadExpected(r, q.Expect), q.Source
	stated := report.Join(", ", report.Path(q.Expect), report.Name(q.ExpectVersion))
	pack.Expect(stated)
	finder, searched := r.Shell(), report.Say("PATH")
	if q.SearchPath != "" {
		finder.Env, searched = finder.Env.With(host.Env{"PATH": q.SearchPath}), report.Say("the PATH of --search-path")
	}

	PrefetchSource(r, source)
	c := Read(r, finder, q.Name)
	source = cmp.Or(source, ImpliedSource(r, c))
	if source == "" && expected == nil && q.ExpectVersion == "" {
		pack.Expect(report.Say("a command that runs"))
	}
	pack.About(DescribeName(c))
	pack.Observe(report.Say("nothing that runs"))
	pack.Show(Show(c)...)
	if err := checkShell(pack, c, finder, q.ShellSays); err != nil {
		return err
	}
	pack.Flag(Judge(c, searched)...)
	if c.Program == nil {
		return nil
	}
	if expected != nil && !IsAt(r, c, *expected) {
		pack.Flag(JudgeUnexpectedProgram(c, *expected)...)
	}

	call := VersionCall{
		Finder: finder, Arg: q.VersionArg,
		Off: q.NoExec, Unasked: q.Unasked,
	}
	version := ReadVersion(r, c, call)
	var build *Build
	var rivals []Rival
	if source != "" {
		build = ReadBuild(r, c, source, version)
	} else if expected == nil {
		rivals = ReadRivals(r, c, call)
	}

	v := version()
	pack.Observe(report.Join(", ", DescribeResolved(c), report.Name(v.Token)))
	pack.Show(ShowVersion(v, c.Go)...)
	pack.Show(ShowRivals(rivals)...)
	if build != nil {
		pack.Expect(report.Join(", ", stated, report.Say("a current build of %s", checkout.Describe(source, build.Git))))
		pack.Show(ShowBuild(build)...)
		pack.Flag(JudgeBuild(c, build, v, q.SourceInferred)...)
	}
	pack.Flag(JudgeVersion(c, v, call.Arg, q.ExpectVersion)...)
	pack.Flag(JudgeNewerLater(c, v, rivals)...)
	return nil
}

func checkShell(pack *core.Draft, c *Command, finder executable.Finder, says string) error {
	if says == "" {
		return nil
	}
	view, ok := finder.ParseShell(c.Name, says)
	if !ok || !c.Searched || !strings.Contains(says, c.Name) {
		return core.Usage(report.Say("--shell-says is not what a shell says about the command %s", DescribeName(c)), report.Say(`pass it as --shell-says "$(type %s 2>&1)"`, DescribeName(c)))
	}
	first := c.First()
	agrees := first != nil && finder.Files.Same(view.Target, first.Path())
	pack.Show(report.Fact("shell", report.Join(": ", report.Name(view.Kind), report.Path(view.Target))))
	pack.Flag(JudgeShell(c, view, agrees)...)
	return nil
}
