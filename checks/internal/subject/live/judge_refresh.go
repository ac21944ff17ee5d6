package live

import (
	"path/filepath"
	"slices"
	"strings"

	"selfcheck/checks/internal/catalogue"
	"selfcheck/checks/internal/finding"
	"selfcheck/checks/internal/reader/procinfo"
	"selfcheck/checks/internal/reader/refresh"
	"selfcheck/checks/internal/subject/process"
	"selfcheck/report"
)

// JudgeObjects judges whether the named objects could be recorded.
func JudgeObjects(run *Running, names []string, objects []Object) finding.List {
	if run.Process.Memory == nil && len(names) > 0 {
		return process.NoMemory(run.Process, report.Say("%s cannot be seen", report.Name(names[0])))
	}
	var findings finding.List
	for _, o := range objects {
		switch {
		case !o.Found && strings.HasPrefix(o.Name, o.Missing+":"):
			findings = append(findings, catalogue.ObjectMissing.Fail(
				report.Say("Process %s has not loaded %s, so it has no %s.", report.PID(run.Process.PID), report.Module(o.Missing),
					report.Name(o.Name)),
				report.Say("check the name; a script's own globals are in __main__"))...)
		case !o.Found:
			findings = append(findings, catalogue.ObjectMissing.Unknown(
				report.Say("In process %s, %s is not stored on the way to %s. It may be computed when it is used.",
					report.PID(run.Process.PID), report.Name(o.Missing), report.Name(o.Name)),
				report.Say("check the spelling, or name the attribute that stores it"))...)
		case o.Type == "property" || o.Type == "cached_property":
			findings = append(findings, catalogue.ObjectMissing.Unknown(
				report.Say("%s is a property, and selfcheck runs nothing in the process.", report.Name(o.Name)),
				report.Say("name the attribute that stores its value"))...)
		}
	}
	return findings
}

// JudgeFingerprints judges whether each value is there.
func JudgeFingerprints(prints []refresh.Fingerprint) finding.List {
	var findings finding.List
	for _, f := range prints {
		switch {
		case f.Err != nil:
			findings = append(findings, finding.Unreadable(report.Say("No fingerprint can be taken"), f.Err)...)
		case f.Absent:
			findings = append(findings, catalogue.FingerprintMissing.Fail(
				report.Say("There is no %s.", DescribePointer(f)),
				report.Say("check the pointer; of several JSON lines, the last counts"))...)
		case f.Digest == "":
			findings = append(findings, catalogue.FingerprintMissing.Fail(
				report.Say("The value of %s is empty.", DescribePointer(f)), report.Say("let the process write it, and check again"))...)
		}
	}
	return findings
}

// JudgeRefresh judges whether a refresh or a relaunch took, since an earlier pack.
func JudgeRefresh(b *refresh.Baseline, run *Running, oldIsRival bool, objects []Object, prints []refresh.Fingerprint) finding.List {
	same := b.Is(run.Process.PID, run.Process.Start)
	var findings finding.List
	if !same && oldIsRival {
		findings = catalogue.OldProcessAlive.Fail(
			report.Say("Process %s, which the baseline describes, still runs beside process %s.", report.PID(b.PID),
				report.PID(run.Process.PID)),
			report.Say("verify it with %s, and stop it gracefully", report.Command("selfcheck live --pid %s", report.PID(b.PID))))
	}
	if same && len(objects)+len(prints)+len(b.Objects)+len(b.Fingerprints) == 0 {
		return catalogue.NothingToCompare.Unknown(
			report.Say("Process %s is still the one in the baseline, which records no object or fingerprint.",
				report.PID(run.Process.PID)),
			report.Say("relaunch it; to prove a refresh in place, take the baseline with --object or --fingerprint"))
	}
	isOldSibling := !same && len(run.Lineage) > 1 && run.Process.Start.Before(b.Taken)
	onlyFingerprints := len(objects) == 0 && len(prints) > 0
	if isOldSibling && !onlyFingerprints {
		findings = finding.CauseOr(findings, catalogue.NothingToCompare.Unknown(
			report.Say("Worker %s already ran when the baseline was taken, and that describes only process %s.",
				report.PID(run.Process.PID), report.PID(b.PID)),
			report.Say("replace all the workers, or take a baseline of each with --pid")))
	}
	return slices.Concat(findings, judgeRebuilt(b, run, same, objects), judgeRotated(b, same, prints))
}

func judgeRebuilt(b *refresh.Baseline, run *Running, same bool, objects []Object) finding.List {
	var findings finding.List
	before := records{b.Objects}
	// Workers that build an object each may well build it at one address, so only one that was handed down counts.
	descends := slices.ContainsFunc(run.Lineage, func(p *procinfo.Process) bool { return b.Is(p.PID, p.Start) })
	for _, o := range objects {
		switch was, recorded := before.take(o.Name, ""); {
		case o.Type == "NoneType":
			findings = append(findings, catalogue.ObjectMissing.Fail(
				report.Say("%s is None, so nothing has been built in its place.", report.Name(o.Name)),
				report.Say("if it is built on first use, let the process do one round of work, and check again"))...)
		case !o.Found, !descends && !o.Inherited:
		case !recorded:
			findings = append(findings, notRecorded(report.Say("%s", report.Name(o.Name)), "object")...)
		case was.Value == o.At() && same:
			findings = append(findings, catalogue.LikelySameObject.Fail(
				report.Say("%s is still the %s at %s, so the refresh did not rebuild it.", report.Name(o.Name), report.Name(o.Type),
					report.Name(o.At())), report.Say("make the refresh build it again, or relaunch the process"))...)
		case was.Value == o.At():
			findings = append(findings, catalogue.LikelySameObject.Fail(
				report.Say("%s is still the %s at %s: the new worker has it from its master.", report.Name(o.Name), report.Name(o.Type),
					report.Name(o.At())), Restart(run, run.Master()))...)
		}
	}
	if run.Process.Memory == nil || !same {
		return findings
	}
	return append(findings, before.unasked("object", "")...)
}

func judgeRotated(b *refresh.Baseline, same bool, prints []refresh.Fingerprint) finding.List {
	var findings finding.List
	before := records{b.Fingerprints}
	for _, f := range prints {
		switch was, recorded := before.take(f.Pointer, filepath.Base(f.File)); {
		case f.Digest == "":
		case !recorded:
			findings = append(findings, notRecorded(DescribePointer(f), "fingerprint")...)
		case was.Value == f.Digest:
			findings = append(findings, catalogue.FingerprintUnchanged.Fail(
				report.Say("%s has the fingerprint %s, as in the baseline.", DescribePointer(f), report.Name(was.Value)),
				report.Say("let the process do one round of work after the refresh; if it stays, relaunch the process"))...)
		case same && was.File != filepath.Base(f.File) && !strings.Contains(was.File, "<"):
			findings = append(findings, catalogue.NothingToCompare.Warn(
				report.Say("%s is held against the baseline's value from another file, %s.", DescribePointer(f), report.Name(was.File)),
				report.Say("name the same file, unless it has been rotated"))...)
		}
	}
	return append(findings, before.unasked("fingerprint", "FILE#")...)
}

// objectsToRecord adds the objects of a baseline, which may be nil, to those that were asked for.
func objectsToRecord(asked []string, b *refresh.Baseline) []string {
	objects := slices.Clone(asked)
	if b == nil {
		return objects
	}
	for _, record := range b.Objects {
		if record.Unredacted() && IsObjectName(record.Name) && !slices.Contains(objects, record.Name) {
			objects = append(objects, record.Name)
		}
	}
	return objects
}

// records are those of a baseline that are still to be compared.
type records struct{ left []refresh.Record }

// take prefers a record of the same file, though a log may have been rotated to another name.
func (r *records) take(name, file string) (record refresh.Record, found bool) {
	i := slices.IndexFunc(r.left, func(record refresh.Record) bool { return record.Names(name) && record.File == file })
	if i < 0 {
		i = slices.IndexFunc(r.left, func(record refresh.Record) bool { return record.Names(name) })
	}
	if i < 0 {
		return record, false
	}
	record = r.left[i]
	r.left = slices.Delete(slices.Clone(r.left), i, i+1)
	return record, true
}

func (r *records) unasked(flag, prefix string) finding.List {
	if len(r.left) == 0 {
		return nil
	}
	given := report.Name(prefix + r.left[0].Name)
	return catalogue.NothingToCompare.Unknown(
		report.Say("The baseline records the %s %s, which this run does not.", report.Name(flag), given),
		report.Say("pass --%s %s again", report.Name(flag), given))
}

func notRecorded(what report.Message, flag string) finding.List {
	return catalogue.NothingToCompare.Unknown(
		report.Say("The baseline does not record %s.", what),
		report.Say("take the baseline before the refresh, with the same --%s", report.Name(flag)))
}
