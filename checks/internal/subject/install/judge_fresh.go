package install

import (
	"slices"

	"selfcheck/checks/internal/catalogue"
	"selfcheck/checks/internal/finding"
	"selfcheck/checks/internal/phrase"
	"selfcheck/checks/internal/reader/dist"
	"selfcheck/checks/internal/subject/artifact"
	"selfcheck/checks/internal/subject/checkout"
	"selfcheck/checks/internal/subject/imports"
	"selfcheck/checks/internal/subject/installer"
	"selfcheck/report"
)

// JudgeInstalledCommit holds a copy against a revision. One that records no commit
// is compared with its source by content, so the source's commit stands for it.
func JudgeInstalledCommit(d *dist.Dist, source *Source, wanted checkout.Revision) finding.List {
	if d.Commit == "" && source != nil {
		return checkout.JudgeHead(report.Say("The source of %s", report.Name(d.Name)), source.Git, wanted)
	}
	return imports.JudgeRecordedCommit(d, wanted)
}

// JudgeInstalledCopy judges an install against its source.
func JudgeInstalledCopy(d *Distribution, s *Source, c *artifact.Comparison) finding.List {
	if s.Denied != nil {
		return JudgeSourceDenied(d, s)
	}
	if len(d.Dist.Modules()) == 0 {
		return catalogue.NothingToCompare.Unknown(report.Say("%s lists no module of %s.", report.Path(d.Dist.Dir), report.Name(d.Dist.Name)),
			report.Say("compare its files with --copy DIR --source DIR"))
	}
	if len(s.Packages)+len(c.OnlySource)+len(c.Changed) == 0 {
		return catalogue.NothingToCompare.Unknown(
			report.Say("%s has none of the packages that %s installed: %s.", report.Dir(s.Path), report.Name(d.Dist.Name),
				report.List[report.Module](d.Dist.Modules())),
			report.Say("point --source at the directory that holds them"))
	}
	next := installer.InstallCopy(d.Interpreter, d.Dist, s.Path)
	if len(c.OnlyCopy) > 0 {
		next = report.Say("delete any build/ in the source, which brings old files back; then %s", next)
	}
	findings := finding.CauseOr(artifact.JudgeDifferences(c, next),
		finding.Unreadable(report.Say("The source's identity cannot be computed"), s.IdentityErr))
	if len(findings) == 0 && c.Equal == 0 {
		return catalogue.NothingToCompare.Unknown(
			report.Say("%s has only compiled files, which cannot be compared with source.", report.Name(d.Dist.Name)),
			report.Say("date the build instead: selfcheck fresh --built FILE --source %s", report.Quoted(report.Dir(s.Path))))
	}
	return findings
}

// judgeAuditedCopy is JudgeInstalledCopy after an audit. When that has settled
// the verdict, only what is proven of the other files is added.
func judgeAuditedCopy(d *Distribution, s *Source, c *artifact.Comparison, a *Audit) finding.List {
	if finding.Decisive(JudgeAudit(d, a)) {
		return finding.Proven(JudgeInstalledCopy(d, s, withoutAudited(c, a)))
	}
	return JudgeInstalledCopy(d, s, c)
}

// withoutAudited drops the files that an audit has shown to be changed after the install.
func withoutAudited(c *artifact.Comparison, a *Audit) *artifact.Comparison {
	named := map[string]bool{}
	for _, rel := range slices.Concat(a.Altered, a.Missing, a.Unowned) {
		named[rel] = true
	}
	rest := *c
	for _, list := range []*[]string{&rest.Changed, &rest.OnlySource, &rest.OnlyCopy} {
		*list = slices.DeleteFunc(slices.Clone(*list), func(rel string) bool { return named[rel] })
	}
	return &rest
}

// JudgeAudit judges a package's files against RECORD.
func JudgeAudit(d *Distribution, a *Audit) finding.List {
	findings := finding.EachUnreadable(report.Say("%s cannot be held against its RECORD", report.Name(d.Dist.Name)), a.Problems)
	listed := report.Join(" ",
		artifact.DescribeFiles(report.Say("Altered"), a.Altered),
		artifact.DescribeFiles(report.Say("Missing"), a.Missing),
		artifact.DescribeFiles(report.Say("In no distribution"), a.Unowned))
	if listed.Empty() {
		return findings
	}
	next := installer.Reinstall(d.Interpreter, d.Dist)
	if len(a.Unowned) > 0 {
		next = report.Say("delete the files that are in no distribution; then %s", next)
	}
	// The scripts of a system's package may add files as it is installed.
	onlyAdded := d.Dist.BySystem() && len(a.Altered)+len(a.Missing) == 0
	return append(catalogue.RecordMismatch.FailUnless(d.Dist.Patched() || onlyAdded,
		report.Say("The files in %s are not those that %s installed. %s", report.Dir(d.Dist.Site), phrase.Release(d.Dist), listed), next),
		findings...)
}

// judgeSourceUsable says why nothing can be held against a source. A build
// from git needs none when the commit is stated.
func judgeSourceUsable(d *Distribution, s *Source, expectCommit string) finding.List {
	commitSuffices := d.Dist.Kind == dist.FromGit && expectCommit != ""
	switch {
	case s.Denied != nil:
		return JudgeSourceDenied(d, s)
	case s.Gone && !commitSuffices:
		return JudgeSourceGone(d, s)
	}
	return nil
}

// judgeMoved reports that the recorded source cannot answer for the current worktree, whose own was not found.
func judgeMoved(d *Distribution, next report.Message) finding.List {
	if len(d.MayHaveMovedTo) == 0 {
		return nil
	}
	return catalogue.NothingToCompare.Unknown(
		report.Say("%s was installed from another worktree. Its project is not at the same path in this one, and may be in %s.",
			phrase.Release(d.Dist), report.List[report.Dir](d.MayHaveMovedTo)), next)
}

// JudgeSourceDenied reports a source that may not be read.
func JudgeSourceDenied(d *Distribution, s *Source) finding.List {
	return finding.Unreadable(report.Say("%s cannot be compared with its source", report.Name(d.Dist.Name)), s.Denied)
}

// JudgeSourceGone reports a recorded source that no longer exists.
func JudgeSourceGone(d *Distribution, s *Source) finding.List {
	next := report.Say("compare it with the checkout you use now (--source DIR), and install it from there")
	switch editable := d.Dist.Kind == dist.Editable; {
	case editable && d.Current != nil:
		next = installer.InstallEditable(d.Interpreter, d.Dist, d.Current.Dir)
	case editable:
		next = imports.HintInstallFromNewPlace(d.Interpreter, d.Dist)
	case d.Current != nil:
		next = installer.InstallCopy(d.Interpreter, d.Dist, d.Current.Dir)
	}
	return catalogue.SourceGone.Fail(report.Say("%s was installed from %s, which is gone.", phrase.Release(d.Dist), report.Dir(s.Path)), next)
}

// JudgeNoSource reports an install with nothing to be held against, unless its audit has failed already.
func JudgeNoSource(d *Distribution, audit finding.List) finding.List {
	if finding.Decisive(audit) {
		return nil
	}
	if d.Dist.Kind == dist.FromGit {
		return catalogue.NothingToCompare.Unknown(
			report.Say("%s was built from commit %s, and there is nothing to compare that with.", phrase.Release(d.Dist),
				report.Commit(d.Dist.Commit)),
			report.Say("pass --expect-commit REV, or --source DIR"))
	}
	return catalogue.NothingToCompare.Unknown(
		report.Say("%s records no local source, and the current directory is not its project.", phrase.Release(d.Dist)),
		report.Say("name its checkout with --source DIR"))
}

// JudgeStamp holds an installer's note of what it installed against the source's identity.
// source may be nil, and expectCommit empty.
func JudgeStamp(stamp *Stamp, source *Source, expectCommit string) finding.List {
	switch {
	case source == nil && expectCommit == "" && len(stamp.Identities) > 0:
		return nil // JudgeNoSource has said that
	case stamp.Err != nil:
		return finding.Unreadable(report.Say("The stamp cannot be checked"), stamp.Err)
	case len(stamp.Identities) == 0:
		return catalogue.StampConstant.Warn(
			report.Say("%s holds a constant name and no sha256: identity, so it can never go stale.", report.Path(stamp.File)),
			report.Say("have the installer record the source's identity, or delete the stamp to force an install"))
	case source == nil || source.Identity == "":
		return catalogue.NothingToCompare.Unknown(report.Say("There is no source identity to hold %s against.", report.Path(stamp.File)),
			report.Say("name the source with --source DIR"))
	case slices.Contains(stamp.Identities, source.Identity):
		return nil
	}
	return catalogue.StampMismatch.Fail(
		report.Say("%s records %s, but the source is now %s.", report.Path(stamp.File), report.Name(stamp.Identities[0]),
			report.Name(source.Identity)),
		report.Say("run the installer that wrote the stamp again"))
}
