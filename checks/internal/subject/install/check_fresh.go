package install

import (
	"cmp"

	"selfcheck/checks/internal/core"
	"selfcheck/checks/internal/finding"
	"selfcheck/checks/internal/phrase"
	"selfcheck/checks/internal/reader/dist"
	"selfcheck/checks/internal/subject/artifact"
	"selfcheck/checks/internal/subject/checkout"
	"selfcheck/checks/internal/subject/requirements"
	"selfcheck/report"
)

// A FreshQuestion is what fresh was asked. All but the target may be empty.
type FreshQuestion struct {
	Target
	// Source is the tree that the install should equal.
	Source string
	// SourceTyped reports that Source is from the command line, and SourceInferred
	// that it was read off the current project. With neither, a profile states it.
	SourceTyped, SourceInferred bool
	// ExpectCommit is a revision, and Stamp the file in which an installer noted an identity.
	ExpectCommit, Stamp string
	// VenvStamps maps a distribution to the stamp that its installer keeps in the venv.
	VenvStamps map[string]string
}

// CheckFresh checks that an install equals its source.
func CheckFresh(r *core.Readers, pack *core.Draft, q FreshQuestion) error {
	d, err := find(r, q.Target)
	if err != nil {
		return err
	}
	if d.isApplication() {
		otherSource := q.Source != "" && !r.Files.Same(q.Source, d.Local.Dir)
		if otherSource && !q.SourceInferred || q.ExpectCommit+q.Stamp != "" {
			return core.Halt(judgeApplicationElsewhere(d, cmp.Or(q.Source, d.Local.Dir)))
		}
	}
	return checkFresh(r, pack, q, d)
}

func checkFresh(r *core.Readers, pack *core.Draft, q FreshQuestion, d *Distribution) error {
	if d.isApplication() {
		checkApplication(r, pack, d)
		return nil
	}
	if err := checkInstalled(pack, d); err != nil {
		if isDamagedCopy(d) {
			checkDamagedCopy(r, pack, q, d)
		}
		return err
	}
	var s *Source
	if choice := findSource(r, q, d); choice.dir != "" {
		if choice.reason == recordedAtInstall {
			pack.Flag(judgeMoved(d, report.Say("name its directory with --source DIR"))...)
		}
		s = ReadSource(r, d.Dist, choice.dir)
		pack.Expect(artifact.DescribeContentOf(choice.dir))
		pack.Show(showSource(s, choice.reason)...)
		if unusable := judgeSourceUsable(d, s, q.ExpectCommit); len(unusable) > 0 {
			pack.Observe(describeUnusableSource(s))
			return core.Halt(unusable)
		}
	}
	if d.Dist.Kind == dist.Editable {
		checkFreshEditable(r, pack, q, d, s)
	} else {
		checkFreshCopy(r, pack, q, d, s)
		checkCopyNeeds(r, pack, d, s)
	}
	if file := cmp.Or(q.Stamp, venvStamp(r, q.VenvStamps, d)); file != "" {
		stamp := ReadStamp(r.Files, file)
		pack.Show(ShowStamp(stamp)...)
		pack.Flag(JudgeStamp(stamp, s, q.ExpectCommit)...)
	}
	return nil
}

func findSource(r *core.Readers, q FreshQuestion, d *Distribution) sourceChoice {
	if choice, stated := statedSource(q); stated {
		return choice
	}
	return defaultSource(q.Source, d, readRecordedSource(r, d))
}

// checkDamagedCopy compares what damaged metadata still shows, since a proven failure outranks unknown.
func checkDamagedCopy(r *core.Readers, pack *core.Draft, q FreshQuestion, d *Distribution) {
	if dir := findSource(r, q, d).dir; r.Files.IsDir(dir) {
		s := ReadSource(r, d.Dist, dir)
		pack.Flag(finding.Proven(JudgeInstalledCopy(d, s, ReadComparison(r, d.Dist, s)))...)
	}
}

func checkFreshEditable(r *core.Readers, pack *core.Draft, q FreshQuestion, d *Distribution, s *Source) {
	e := ReadEditable(r, d)
	pack.Observe(DescribeLeads(e))
	pack.Show(ShowEditable(e)...)
	pack.Flag(JudgeEditable(e, s.Place)...)
	if q.ExpectCommit != "" {
		pack.Flag(judgeEditableCommit(e, checkout.ReadRevision(r, e.Recorded.Checkout, q.ExpectCommit))...)
	}
	if !finding.Decisive(pack.Pack().Anomalies) {
		checkEditableNeeds(r, pack, e)
	}
}

// checkCopyNeeds looks past a copy that is not known to be stale, at what it pulls in. s may be nil.
func checkCopyNeeds(r *core.Readers, pack *core.Draft, d *Distribution, s *Source) {
	if finding.Failed(pack.Pack().Anomalies) {
		return
	}
	source := ""
	if s != nil && !s.Gone && d.Dist.Kind != dist.FromGit {
		source = s.Path
	}
	requirements.CheckCopy(r, pack, d.Interpreter, d.Dist, source)
	pack.Flag(JudgeEntries(d, ReadUnfoundEntries(r, d))...)
}

// checkFreshCopy holds a copy against its RECORD, and then against a commit or the content of s, which may be nil.
func checkFreshCopy(r *core.Readers, pack *core.Draft, q FreshQuestion, d *Distribution, s *Source) {
	audit := ReadAudit(r, d.Dist)
	auditFindings := JudgeAudit(d, audit)
	pack.Observe(phrase.Install(d.Dist))
	pack.Show(ShowAudit(audit)...)
	pack.Flag(auditFindings...)

	plan := planCopy(d.Dist, s, q.ExpectCommit)
	if plan.revision != "" {
		wanted := checkout.ReadRevision(r, s.Repository(), plan.revision)
		pack.Expect(describeRevision(wanted))
		pack.Flag(JudgeInstalledCommit(d.Dist, s, wanted)...)
	}
	if plan.commitOnly {
		return
	}
	if s == nil {
		pack.Flag(JudgeNoSource(d, auditFindings)...)
		return
	}
	comparison := ReadComparison(r, d.Dist, s)
	pack.Observe(describeCompared(d.Dist, comparison))
	pack.Flag(judgeAuditedCopy(d, s, comparison, audit)...)
	if comparison.Compiled > 0 && !finding.Decisive(pack.Pack().Anomalies) {
		pack.LeaveUnchecked(showUncheckedCompiled(d, s, comparison.Compiled))
	}
}
