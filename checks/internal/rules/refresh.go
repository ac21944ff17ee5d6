package rules

import (
	"path/filepath"
	"slices"
	"strings"

	"selfcheck/checks/internal/evidence"
	"selfcheck/checks/internal/gather"
	"selfcheck/checks/internal/reader/procinfo"
	"selfcheck/checks/internal/reader/refresh"
)

// Objects judges whether the named objects could be recorded.
func Objects(u *gather.Running, names []string, objects []gather.Object) Findings {
	if u.Memory == nil && len(names) > 0 {
		return noMemory(u.Process, say("%s cannot be seen", name(names[0])))
	}
	var findings Findings
	for _, o := range objects {
		switch {
		case !o.Found && strings.HasPrefix(o.Name, o.Missing+":"):
			findings = append(findings, objectMissing.fail(
				say("Process %s has not loaded %s, so it has no %s.", number(u.PID), module(o.Missing), name(o.Name)),
				say("check the name; a script's own globals are in __main__"))...)
		case !o.Found:
			findings = append(findings, objectMissing.unknown(
				say("In process %s, %s is not stored on the way to %s. It may be computed when it is used.", number(u.PID), name(o.Missing), name(o.Name)),
				say("check the spelling, or name the attribute that stores it"))...)
		case o.Type == "property" || o.Type == "cached_property":
			findings = append(findings, objectMissing.unknown(
				say("%s is a property, and selfcheck runs nothing in the process.", name(o.Name)), say("name the attribute that stores its value"))...)
		}
	}
	return findings
}

// Fingerprints judges whether each value is there.
func Fingerprints(prints []refresh.Fingerprint) Findings {
	var findings Findings
	for _, f := range prints {
		switch {
		case f.Err != nil:
			findings = append(findings, Unreadable(say("No fingerprint can be taken"), f.Err)...)
		case f.Absent:
			findings = append(findings, fingerprintMissing.fail(say("There is no %s.", evidence.Pointer(f)), say("check the pointer; of several JSON lines, the last counts"))...)
		case f.Digest == "":
			findings = append(findings, fingerprintMissing.fail(say("The value of %s is empty.", evidence.Pointer(f)), say("let the process write it, and check again"))...)
		}
	}
	return findings
}

// Refresh judges whether a refresh or a relaunch took, since an earlier pack.
func Refresh(b *refresh.Baseline, u *gather.Running, outlives bool, objects []gather.Object, prints []refresh.Fingerprint) Findings {
	same := b.Is(u.PID, u.Start)
	var findings Findings
	if !same && outlives {
		findings = oldProcessAlive.fail(
			say("Process %s, which the baseline describes, still runs beside process %s.", number(b.PID), number(u.PID)),
			say("verify it with selfcheck live --pid %s, and stop it gracefully", number(b.PID)))
	}
	if same && len(objects)+len(prints)+len(b.Objects)+len(b.Fingerprints) == 0 {
		return nothingToCompare.unknown(
			say("Process %s is still the one in the baseline, which records no object or fingerprint.", number(u.PID)),
			say("relaunch it; to prove a refresh in place, take the baseline with --object or --fingerprint"))
	}
	if !same && len(u.Lineage) > 1 && u.Start.Before(b.Taken) && (len(objects) > 0 || len(prints) == 0) {
		findings = causeOr(findings, nothingToCompare.unknown(
			say("Worker %s already ran when the baseline was taken, and that describes only process %s.", number(u.PID), number(b.PID)),
			say("replace all the workers, or take a baseline of each with --pid")))
	}
	return slices.Concat(findings, rebuilt(b, u, same, objects), rotated(b, same, prints))
}

func rebuilt(b *refresh.Baseline, u *gather.Running, same bool, objects []gather.Object) Findings {
	var findings Findings
	before := records{b.Objects}
	// Workers that build an object each may well build it at one address, so only one that was handed down counts.
	descends := slices.ContainsFunc(u.Lineage, func(p *procinfo.Process) bool { return b.Is(p.PID, p.Start) })
	for _, o := range objects {
		switch was, recorded := before.take(o.Name, ""); {
		case o.Type == "NoneType":
			findings = append(findings, objectMissing.fail(
				say("%s is None, so nothing has been built in its place.", name(o.Name)), say("if it is built on first use, let the process do one round of work, and check again"))...)
		case !o.Found, !descends && !o.Inherited:
		case !recorded:
			findings = append(findings, notRecorded(say("%s", name(o.Name)), "object")...)
		case was.Value == o.At() && same:
			findings = append(findings, likelySameObject.fail(
				say("%s is still the %s at %s, so the refresh did not rebuild it.", name(o.Name), name(o.Type), name(o.At())), say("make the refresh build it again, or relaunch the process"))...)
		case was.Value == o.At():
			findings = append(findings, likelySameObject.fail(
				say("%s is still the %s at %s: the new worker has it from its master.", name(o.Name), name(o.Type), name(o.At())), restart(u, u.Master()))...)
		}
	}
	if u.Memory == nil || !same {
		return findings
	}
	return append(findings, before.unasked("object", "")...)
}

func rotated(b *refresh.Baseline, same bool, prints []refresh.Fingerprint) Findings {
	var findings Findings
	before := records{b.Fingerprints}
	for _, f := range prints {
		switch was, recorded := before.take(f.Pointer, filepath.Base(f.File)); {
		case f.Digest == "":
		case !recorded:
			findings = append(findings, notRecorded(evidence.Pointer(f), "fingerprint")...)
		case was.Value == f.Digest:
			findings = append(findings, fingerprintUnchanged.fail(
				say("%s has the fingerprint %s, as in the baseline.", evidence.Pointer(f), name(was.Value)), say("let the process do one round of work after the refresh; if it stays, relaunch the process"))...)
		case same && was.File != filepath.Base(f.File) && !strings.Contains(was.File, "<"):
			findings = append(findings, nothingToCompare.warn(
				say("%s is held against the baseline's value from another file, %s.", evidence.Pointer(f), name(was.File)), say("name the same file, unless it has been rotated"))...)
		}
	}
	return append(findings, before.unasked("fingerprint", "FILE#")...)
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

func (r *records) unasked(flag, prefix string) Findings {
	if len(r.left) == 0 {
		return nil
	}
	given := name(prefix + r.left[0].Name)
	return nothingToCompare.unknown(say("The baseline records the %s %s, which this run does not.", name(flag), given), say("pass --%s %s again", name(flag), given))
}

func notRecorded(what message, flag string) Findings {
	return nothingToCompare.unknown(say("The baseline does not record %s.", what), say("take the baseline before the refresh, with the same --%s", name(flag)))
}
