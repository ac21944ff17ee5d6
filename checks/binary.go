package checks

import (
	"cmp"
	"strings"

	"selfcheck/checks/internal/evidence"
	"selfcheck/checks/internal/gather"
	"selfcheck/checks/internal/reader/executable"
	"selfcheck/checks/internal/rules"
	"selfcheck/internal/host"
	"selfcheck/report"
)

var binaryCheck = &Check{
	Name:    "binary",
	Summary: "the command is the intended build",
	Symptom: "the rebuild did not land",
	Doc: `Follows a command through PATH, links, shebangs and version managers' shims to
the program that runs, and asks it for its version. With --source, its path,
commit and date must all agree with that checkout.`,
	Subject: "NAME|PATH",
	Flags: []Flag{
		{Name: "expect", Arg: "PATH", Usage: "the file it should be, or its directory", InProfile: true},
		{Name: "source", Arg: "DIR", Usage: "the checkout it should be built from", InProfile: true},
		expectVersionFlag,
		searchPathFlag,
		{Name: "shell-says", Arg: "TEXT", Usage: `the output of "type NAME", to catch aliases and hashed paths`},
		{Name: "version-arg", Arg: "ARG", Usage: "the argument that prints the version (default --version)", Verbatim: true},
		{Name: "no-exec", Usage: "never run the command"},
	},
	Examples: []string{
		"selfcheck binary git",
		"selfcheck binary acme --source ~/src/acme",
		`selfcheck binary acme --shell-says "$(type acme)"`,
	},
	Infer: inferCommand,
	run:   runBinary,
}

var searchPathFlag = Flag{Name: "search-path", Arg: "LIST", Usage: "another launcher's PATH, in place of this one"}

func runBinary(r *run) error {
	name := r.value(SubjectKey)
	if executable.IsPath(name) {
		name = r.abs(SubjectKey, name)
	}
	source, sourceErr := r.directory("source")
	expected, err := r.expected()
	if err = cmp.Or(sourceErr, err); err != nil {
		return err
	}
	r.Expected = report.Join(", ", r.Expected, report.Name(r.value("expect-version")))
	finder, searched := r.read.Shell(), say("PATH")
	if r.has("search-path") {
		finder.Env, searched = finder.Env.With(host.Env{"PATH": r.value("search-path")}), say("the PATH of --search-path")
	}

	r.read.Survey(source)
	c := r.read.Command(finder, name)
	source = cmp.Or(source, r.read.ImpliedSource(c))
	if source == "" && expected == nil && !r.has("expect-version") {
		r.Expected = say("a command that runs")
	}
	r.Subject, r.Observed = rules.CommandName(c), say("nothing that runs")
	r.Show(evidence.Command(c)...)
	if err := r.checkShell(c, finder); err != nil {
		return err
	}
	r.Flag(rules.Command(c, searched)...)
	if c.Program == nil {
		return nil
	}
	if expected != nil && !r.read.IsAt(c, *expected) {
		r.Flag(rules.UnexpectedProgram(c, *expected)...)
	}

	call := gather.VersionCall{
		Finder: finder, Arg: cmp.Or(r.value("version-arg"), "--version"),
		Off: r.has("no-exec"), Unasked: r.Settings[SubjectKey].Origin.Unasked,
	}
	version := r.read.Version(c, call)
	var build *gather.Build
	var rivals []gather.Rival
	if source != "" {
		build = r.read.Build(c, source, version)
	} else if expected == nil {
		rivals = r.read.Rivals(c, call)
	}

	v := version()
	r.Observed = report.Join(", ", rules.Resolved(c), report.Name(v.Token))
	r.Show(evidence.Version(v, c.Go)...)
	r.Show(evidence.Rivals(rivals)...)
	if build != nil {
		r.Expected = report.Join(", ", r.Expected, say("a current build of %s", evidence.Checkout(source, build.Git)))
		r.Show(evidence.Build(build)...)
		r.Flag(rules.Build(c, build, v, r.Settings["source"].Origin.Inferred)...)
	}
	r.Flag(rules.Version(c, v, call.Arg, r.value("expect-version"))...)
	r.Flag(rules.NewerLater(c, v, rivals)...)
	return nil
}

func (r *run) checkShell(c *gather.Command, finder executable.Finder) error {
	if !r.has("shell-says") {
		return nil
	}
	view, ok := finder.ParseShell(c.Name, r.value("shell-says"))
	if !ok || !c.Searched || !strings.Contains(r.value("shell-says"), c.Name) {
		return usage(say("--shell-says is not what a shell says about the command %s", r.Subject), say(`pass it as --shell-says "$(type %s 2>&1)"`, r.Subject))
	}
	first := c.First()
	agrees := first != nil && r.read.Files.Same(view.Target, first.Path())
	r.Show(fact("shell", report.Join(": ", report.Name(view.Kind), report.Path(view.Target))))
	r.Flag(rules.Shell(c, view, agrees)...)
	return nil
}
