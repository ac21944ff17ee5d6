package imports

import (
	"slices"

	"selfcheck/checks/internal/catalogue"
	"selfcheck/checks/internal/finding"
	"selfcheck/checks/internal/phrase"
	"selfcheck/checks/internal/reader/dist"
	"selfcheck/checks/internal/reader/pyname"
	"selfcheck/checks/internal/reader/python"
	"selfcheck/checks/internal/subject/installer"
	"selfcheck/checks/internal/subject/interpreter"
	"selfcheck/report"
)

// JudgeSoundness asks whether what loads is what its source and its records say.
func JudgeSoundness(im *Import) finding.List {
	if im.Found == nil {
		return nil
	}
	var findings finding.List
	for _, level := range im.Levels {
		findings = append(findings, staleCode(level, im.Suffixes)...)
	}
	findings = slices.Concat(findings, finding.CauseOr(conflicts(im), altered(im)),
		finding.Unreadable(report.Say("%s cannot be imported", report.Module(im.Module)), im.Unreadable))
	if im.Customizer != "" {
		findings = append(findings, catalogue.HookNotRun.Warn(DescribeHookNotRun(im.Interpreter), HintRunHookYourself)...)
	}
	return findings
}

func altered(im *Import) finding.List {
	if !im.Altered {
		return nil
	}
	owner := im.Found.Owner
	return catalogue.RecordMismatch.FailUnless(owner.Patched(),
		report.Say("%s is not the file that %s installed: it differs from its hash in %s.",
			report.Path(im.Found.Origin), phrase.Release(owner), report.Path(owner.RecordFile())),
		installer.Reinstall(im.Interpreter, owner))
}

func conflicts(im *Import) finding.List {
	owner := im.Found.Owner
	if owner == nil {
		return nil
	}
	var findings finding.List
	for _, clash := range im.Clashes {
		findings = append(findings, catalogue.DistributionConflict.Fail(
			report.Say("%s and %s both installed %s, with different contents.",
				phrase.Release(owner), phrase.Release(clash.With), report.List[report.Name](clash.Files)),
			installer.KeepOne(im.Interpreter, owner, clash.With))...)
	}
	// An override of the system's copy is meant to have another version.
	rivals := slices.DeleteFunc(slices.Clone(im.Claimants), func(d *dist.Dist) bool {
		return d.Site != owner.Site && slices.ContainsFunc(im.Deciding().Losers, func(c *Copy) bool { return c.Owner == d })
	})
	return append(findings, JudgeVersionConflicts(im.Interpreter, owner, rivals)...)
}

// JudgeVersionConflicts reports those of the others that are the same distribution as owner, in another version.
func JudgeVersionConflicts(in *interpreter.Interpreter, owner *dist.Dist, others []*dist.Dist) finding.List {
	var findings finding.List
	for _, other := range others {
		bothStated := other.Version != "" && owner.Version != ""
		if !pyname.Same(other.Name, owner.Name) || !bothStated || other.Version == owner.Version {
			continue
		}
		next := report.Say("delete %s if it is the leftover", report.Path(other.Dir))
		if other.Site == owner.Site {
			next = installer.InstallOnce(in, owner, other)
		}
		findings = append(findings, catalogue.VersionConflict.FailUnless(other.Site != owner.Site,
			report.Say("%s says that %s is %s, and %s says %s.",
				report.Path(owner.Dir), report.Name(owner.Name), report.Version(owner.Version), report.Path(other.Dir), report.Version(other.Version)), next)...)
	}
	return findings
}

// JudgeDamage reports metadata that cannot be read, unless it is only a leftover.
func JudgeDamage(in *interpreter.Interpreter, dists []*dist.Dist) finding.List {
	var findings finding.List
	for _, d := range dists {
		for _, err := range d.Damage {
			if d.Kind != dist.Leftover {
				findings = append(findings, catalogue.MetadataDamaged.Unknown(
					report.Say("The metadata of %s is damaged: %s.", report.Name(d.Name), phrase.Fault(err)), installer.Reinstall(in, d))...)
			}
		}
	}
	return findings
}

func ownerInDoubt(im *Import) finding.List {
	var findings finding.List
	for _, d := range im.PossibleOwners {
		findings = append(findings, catalogue.MetadataDamaged.Unknown(
			report.Say("No distribution lists %s. It may belong to %s, whose RECORD is incomplete or gone.", report.Path(im.Found.Origin), phrase.Release(d)),
			installer.Reinstall(im.Interpreter, d))...)
	}
	return findings
}

func staleCode(level *Level, suffixes []string) finding.List {
	c := level.Loads
	builds := slices.DeleteFunc(slices.Clone(level.OtherBuilds), func(build string) bool { return !python.Loads(suffixes, build) })
	switch {
	case level.NewerSource != "":
		return catalogue.LikelyStaleExtension.Fail(
			report.Say("%s loads, and hides %s, which was edited after it was built.", report.Path(c.Origin), report.Path(level.NewerSource)),
			report.Say("rebuild the extension, or delete %s", report.Quoted(report.Path(c.Origin))))
	case len(builds) > 0:
		return catalogue.ExtensionHidesBuild.Fail(
			report.Say("%s loads, and hides another build of itself: %s.", report.Path(c.Origin), report.List[report.Path](builds)),
			report.Say("delete the build that is out of date"))
	case c.Kind == python.Bytecode && !c.Shipped():
		return catalogue.SourcelessBytecode.Fail(
			report.Say("%s loads from %s, which has no source beside it.", report.Module(level.Name), report.Path(c.Origin)),
			report.Say("delete %s, which outlived its source", report.Quoted(report.Path(c.Origin))))
	case level.Cache != "" && (!level.CacheSubtle || !c.At.Installed):
		return catalogue.StaleBytecode.Fail(
			report.Say("Python accepts %s, but it was not compiled from what %s holds now.", report.Path(level.Cache), report.Path(c.Origin)),
			report.Say("delete %s", report.Quoted(report.Path(level.Cache))))
	}
	return nil
}
