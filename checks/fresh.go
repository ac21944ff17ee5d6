package checks

import (
	"cmp"
	"path/filepath"
	"slices"

	"selfcheck/checks/internal/evidence"
	"selfcheck/checks/internal/gather"
	"selfcheck/checks/internal/reader/dist"
	"selfcheck/checks/internal/reader/pyname"
	"selfcheck/checks/internal/rules"
	"selfcheck/report"
)

var freshCheck = &Check{
	Name:    "fresh",
	Summary: "an installed copy equals its source",
	Symptom: "I reinstalled, and old code still runs",
	Doc: `Compares the installed files of NAME with their source and with RECORD, by
content, never by version or date. The source is --source, else the directory
that the installer recorded, else the current checkout. In another worktree or
clone than the recorded one, it is the current checkout.

With --copy it compares any two trees. With --built it fails when a source
file is newer than a build output.`,
	Subject:       "NAME",
	Covers:        coversDistribution,
	SubjectUnless: []string{"copy", "built"},
	Flags: slices.Concat([]Flag{
		{Name: "source", Arg: "DIR", Usage: "the source tree", InProfile: true},
		expectCommitFlag,
		{Name: "stamp", Arg: "FILE", Usage: "hold the identity in FILE against the source's"},
		{Name: "copy", Arg: "DIR", Usage: "compare this tree with --source"},
		{Name: "built", Arg: "FILE", Usage: "date this build output against --source"},
	}, launchFlags),
	Examples: []string{
		"selfcheck fresh acme --python .venv",
		"selfcheck fresh --copy dist/runtime --source runtime",
		"selfcheck fresh --built dist/index.js --source src",
	},
	Infer: inferDistribution(true),
	run:   runFresh,
}

func runFresh(r *run) error {
	source, err := r.directory("source")
	switch {
	case err != nil:
		return err
	case r.has("copy") || r.has("built"):
		return r.freshOutput(source)
	}
	stamp, err := r.existing("stamp")
	if err != nil {
		return err
	}
	d, err := r.distribution()
	if err != nil {
		r.staleDespiteDamage(d, source)
		return err
	}
	var s *gather.Source
	if dir, from := r.chooseSource(d, source); dir != "" {
		s = r.read.Source(d.Dist, dir)
		r.Expected = say("the content of %s", report.Dir(dir))
		r.Show(evidence.Source(s, from)...)
	}

	switch {
	case s != nil && s.Denied != nil:
		r.Observed = say("the source cannot be read")
		return halt(rules.SourceDenied(d, s))
	case s != nil && s.Gone && (d.Dist.Kind != dist.FromGit || !r.has("expect-commit")):
		r.Observed = say("the source is gone")
		return halt(rules.SourceGone(d, s))
	case d.Dist.Kind == dist.Editable:
		r.freshEditable(d, s)
	default:
		r.freshCopy(d, s)
	}
	if stamp := cmp.Or(stamp, r.venvStamp(d)); stamp != "" {
		r.freshStamp(stamp, s)
	}
	return nil
}

// staleDespiteDamage compares what damaged metadata still shows, since a proven failure outranks unknown.
func (r *run) staleDespiteDamage(d *gather.Distribution, given string) {
	if d == nil || d.Dist == nil || len(d.Dist.Damage) == 0 || d.Dist.Kind == dist.Editable || d.Dist.Kind == dist.FromGit {
		return
	}
	if dir, _ := r.chooseSource(d, given); r.read.Files.IsDir(dir) {
		s := r.read.Source(d.Dist, dir)
		r.Flag(rules.Proven(rules.InstalledCopy(d, s, r.read.Installed(d.Dist, s)))...)
	}
}

func (r *run) chooseSource(d *gather.Distribution, given string) (dir string, from report.Message) {
	recorded := d.Dist.Source
	switch inferred := r.Settings["source"].Origin.Inferred; {
	case r.typed("source"):
		return given, say("as given")
	case given != "" && !inferred:
		return given, say("from the profile")
	case given == "" && r.read.InOtherCheckout(d):
		given = d.Current.Dir
	case recorded != "" && (given == "" || !r.read.Files.IsDir(recorded)):
		return recorded, say("recorded at install")
	case given == "" && d.Current != nil:
		given = d.Current.Dir
	}
	return given, say("the current checkout")
}

func (r *run) freshEditable(d *gather.Distribution, s *gather.Source) {
	e := r.read.Editable(d)
	r.Observed = evidence.Leads(e)
	r.Show(evidence.Editable(e)...)
	r.Flag(rules.Editable(e, s.Place)...)
	if r.has("expect-commit") {
		r.Flag(rules.CheckoutCommit(say("%s", r.Subject), e.Git, r.read.Revision(e.Recorded.Checkout, r.value("expect-commit")))...)
	}
}

// freshCopy holds a copy against its RECORD, and then against a commit or the content of s, which may be nil.
func (r *run) freshCopy(d *gather.Distribution, s *gather.Source) {
	audit := r.read.Audit(d.Dist)
	tampered := rules.Audit(d, audit)
	r.Observed = evidence.Install(d.Dist)
	r.Show(evidence.Audit(audit)...)
	r.Flag(tampered...)

	fromGit := d.Dist.Kind == dist.FromGit
	if r.has("expect-commit") || fromGit && s.Repository() != nil {
		wanted := r.read.Revision(s.Repository(), cmp.Or(r.value("expect-commit"), "HEAD"))
		r.Expected = say("commit %s", report.Commit(cmp.Or(wanted.Commit, wanted.Given)))
		r.Flag(rules.InstalledCommit(d.Dist, s, wanted)...)
		if fromGit || s == nil {
			return
		}
	}
	if s == nil {
		r.Flag(rules.NoSource(d, tampered)...)
		return
	}
	comparison := r.read.Installed(d.Dist, s)
	r.Observed = say("%s: %s", report.Dir(d.Dist.Site), evidence.Comparison(comparison))
	if rules.Decisive(tampered) {
		r.Flag(rules.Proven(rules.InstalledCopy(d, s, comparison.Without(audit)))...)
	} else {
		r.Flag(rules.InstalledCopy(d, s, comparison)...)
	}
}

func (r *run) freshStamp(file string, s *gather.Source) {
	stamp := gather.ReadStamp(r.read.Files, file)
	r.Show(evidence.Stamp(stamp)...)
	// With no source at all, that has been said.
	if s != nil || r.has("expect-commit") || len(stamp.Identities) == 0 {
		r.Flag(rules.Stamp(stamp, s)...)
	}
}

// venvStamp returns the stamp that a profile says this distribution's installer keeps.
func (r *run) venvStamp(d *gather.Distribution) string {
	for distribution, name := range r.VenvStamps {
		if stamp := filepath.Join(d.Prefix, name); pyname.Same(distribution, d.Dist.Name) && r.read.Files.Exists(stamp) {
			return stamp
		}
	}
	return ""
}
