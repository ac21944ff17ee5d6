package install

import (
	"cmp"
	"path/filepath"

	"selfcheck/checks/internal/core"
	"selfcheck/checks/internal/finding"
	"selfcheck/checks/internal/phrase"
	"selfcheck/checks/internal/reader/dist"
	"selfcheck/checks/internal/reader/pyname"
	"selfcheck/checks/internal/subject/artifact"
	"selfcheck/checks/internal/subject/checkout"
	"selfcheck/report"
)

// A FreshQuestion is what fresh was asked. All but the target may be empty.
type FreshQuestion struct {
	Target
	Source string
	// SourceTyped reports that Source is from the command line, and SourceInferred
	// that it was read off the current project. With neither, a profile states it.
	SourceTyped, SourceInferred bool
	ExpectCommit, Stamp         string
	// VenvStamps maps a distribution to the stamp that its installer keeps in the venv.
	VenvStamps map[string]string
}

// CheckFresh checks that an install equals its source.
func CheckFresh(r *core.Readers, pack *core.Draft, q FreshQuestion) error {
	d, err := find(r, pack, q.Target)
	if err != nil {
		staleDespiteDamage(r, pack, q, d)
		return err
	}
	var s *Source
	if dir, from := chooseSource(r, q, d); dir != "" {
		s = ReadSource(r, d.Dist, dir)
		pack.Expect(report.Say("the content of %s", report.Dir(dir)))
		pack.Show(ShowSource(s, from)...)
	}

	switch {
	case s != nil && s.Denied != nil:
		pack.Observe(report.Say("the source cannot be read"))
		return core.Halt(JudgeSourceDenied(d, s))
	case s != nil && s.Gone && (d.Dist.Kind != dist.FromGit || q.ExpectCommit == ""):
		pack.Observe(report.Say("the source is gone"))
		return core.Halt(JudgeSourceGone(d, s))
	case d.Dist.Kind == dist.Editable:
		freshEditable(r, pack, q, d, s)
	default:
		freshCopy(r, pack, q, d, s)
	}
	if stamp := cmp.Or(q.Stamp, venvStamp(r, q, d)); stamp != "" {
		freshStamp(r, pack, q, stamp, s)
	}
	return nil
}

// staleDespiteDamage compares what damaged metadata still shows, since a proven failure outranks unknown.
func staleDespiteDamage(r *core.Readers, pack *core.Draft, q FreshQuestion, d *Distribution) {
	if d == nil || d.Dist == nil || len(d.Dist.Damage) == 0 || d.Dist.Kind == dist.Editable || d.Dist.Kind == dist.FromGit {
		return
	}
	if dir, _ := chooseSource(r, q, d); r.Files.IsDir(dir) {
		s := ReadSource(r, d.Dist, dir)
		pack.Flag(finding.Proven(JudgeInstalledCopy(d, s, ReadInstalled(r, d.Dist, s)))...)
	}
}

func chooseSource(r *core.Readers, q FreshQuestion, d *Distribution) (dir string, from report.Message) {
	given, recorded := q.Source, d.Dist.Source
	switch {
	case q.SourceTyped:
		return given, report.Say("as given")
	case given != "" && !q.SourceInferred:
		return given, report.Say("from the profile")
	case given == "" && InOtherCheckout(r, d):
		given = d.Current.Dir
	case recorded != "" && (given == "" || !r.Files.IsDir(recorded)):
		return recorded, report.Say("recorded at install")
	case given == "" && d.Current != nil:
		given = d.Current.Dir
	}
	return given, report.Say("the current checkout")
}

func freshEditable(r *core.Readers, pack *core.Draft, q FreshQuestion, d *Distribution, s *Source) {
	e := ReadEditable(r, d)
	pack.Observe(DescribeLeads(e))
	pack.Show(ShowEditable(e)...)
	pack.Flag(JudgeEditable(e, s.Place)...)
	if q.ExpectCommit != "" {
		pack.Flag(checkout.JudgeHead(report.Say("%s", report.Module(q.Name)), e.Git, checkout.ReadRevision(r, e.Recorded.Checkout, q.ExpectCommit))...)
	}
}

// freshCopy holds a copy against its RECORD, and then against a commit or the content of s, which may be nil.
func freshCopy(r *core.Readers, pack *core.Draft, q FreshQuestion, d *Distribution, s *Source) {
	audit := ReadAudit(r, d.Dist)
	tampered := JudgeAudit(d, audit)
	pack.Observe(phrase.Install(d.Dist))
	pack.Show(ShowAudit(audit)...)
	pack.Flag(tampered...)

	fromGit := d.Dist.Kind == dist.FromGit
	if q.ExpectCommit != "" || fromGit && s.Repository() != nil {
		wanted := checkout.ReadRevision(r, s.Repository(), cmp.Or(q.ExpectCommit, "HEAD"))
		pack.Expect(report.Say("commit %s", report.Commit(cmp.Or(wanted.Commit, wanted.Given))))
		pack.Flag(JudgeInstalledCommit(d.Dist, s, wanted)...)
		if fromGit || s == nil {
			return
		}
	}
	if s == nil {
		pack.Flag(JudgeNoSource(d, tampered)...)
		return
	}
	comparison := ReadInstalled(r, d.Dist, s)
	pack.Observe(report.Say("%s: %s", report.Dir(d.Dist.Site), artifact.DescribeComparison(comparison)))
	if finding.Decisive(tampered) {
		pack.Flag(finding.Proven(JudgeInstalledCopy(d, s, WithoutAudited(comparison, audit)))...)
	} else {
		pack.Flag(JudgeInstalledCopy(d, s, comparison)...)
	}
}

func freshStamp(r *core.Readers, pack *core.Draft, q FreshQuestion, file string, s *Source) {
	stamp := ReadStamp(r.Files, file)
	pack.Show(ShowStamp(stamp)...)
	// With no source at all, that has been said.
	if s != nil || q.ExpectCommit != "" || len(stamp.Identities) == 0 {
		pack.Flag(JudgeStamp(stamp, s)...)
	}
}

// venvStamp returns the stamp that a profile says this distribution's installer keeps.
func venvStamp(r *core.Readers, q FreshQuestion, d *Distribution) string {
	for distribution, name := range q.VenvStamps {
		if stamp := filepath.Join(d.Prefix, name); pyname.Same(distribution, d.Dist.Name) && r.Files.Exists(stamp) {
			return stamp
		}
	}
	return ""
}
