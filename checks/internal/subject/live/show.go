package live

import (
	"errors"
	"io/fs"
	"slices"

	"selfcheck/checks/internal/phrase"
	"selfcheck/checks/internal/reader/refresh"
	"selfcheck/checks/internal/subject/checkout"
	"selfcheck/checks/internal/subject/imports"
	"selfcheck/checks/internal/subject/process"
	"selfcheck/report"
)

// ShowRunning shows what a process was started from.
func ShowRunning(run *Running) []report.Evidence {
	var shown []report.Evidence
	if len(run.Lineage) > 1 {
		shown = append(shown, report.Fact("master",
			report.Say("%s, started %s", report.PID(run.Master().PID), report.Time(run.Master().Start))))
	}
	if !run.MasterKnown {
		shown = append(shown, report.Fact("forked", report.Say("from a process that is gone, so its code may be older than it is")))
	}
	noScript := run.Script.Path == "" && !run.Script.Lost && !run.Elsewhere
	shown = append(shown, report.Fact("script", report.Join("", report.Path(run.Script.Path),
		phrase.When(noScript && run.Process.Interprets(), report.Say("not checked: its arguments show none")))))
	return append(shown, report.Fact("mapped",
		phrase.When(len(run.Images) > 0, report.Say("%s of %s code files are as on disk", report.Number(countIntact(run.Images)),
			report.Number(len(run.Images))))))
}

// ShowMemory says which tier answered.
func ShowMemory(p *process.Process) []report.Evidence {
	if m := p.Memory; m != nil {
		return []report.Evidence{report.Fact("memory",
			report.Say("read: CPython %s, prefix %s",
				report.Join(" ", report.Version(m.Version), phrase.When(m.FreeThreaded, report.Say("free-threaded"))), report.Dir(m.Prefix)))}
	}
	return []report.Evidence{report.Fact("memory", report.Join("; ",
		report.Say("not read (%s), so modules are judged by file times alone", process.DescribeNoMemory(p.MemoryErr)),
		phrase.When(errors.Is(p.MemoryErr, fs.ErrPermission),
			report.Say("to see what is really loaded, %s", process.DescribeMemoryAccess(p)))))}
}

// ShowModule shows a module in the process, and beside it in a new interpreter.
func ShowModule(m *LoadedModule) []report.Evidence {
	shown := []report.Evidence{report.Fact("live",
		phrase.When(m.Running.Process.Memory != nil, report.Say("%s: %s", report.Module(m.Name), DescribeLive(m))))}
	if m.Fresh != nil && m.Fresh.Err == nil {
		fresh := report.Say("not found")
		if c := m.Fresh.Found; c != nil {
			fresh = report.Join(", ", imports.DescribeOrigin(c), report.Version(m.Fresh.ModuleVersion),
				report.Say("through %s", imports.DescribeRoute(c)))
		}
		shown = slices.Concat(shown, []report.Evidence{report.Fact("on disk", report.Say("%s: %s", report.Module(m.Name), fresh))},
			checkout.ShowGit(m.Fresh.Git))
	}
	changes := sortChanges(m.Dates)
	if len(changes.grown) > 0 {
		shown = append(shown, report.Fact("searched first",
			report.Say("%s, with new entries since the start; a copy removed before them would not show",
				report.List[report.Dir](changes.grown))))
	}
	dated := len(m.Dates.Files)
	unchanged := dated - changes.count()
	return append(shown, report.Fact("files",
		phrase.When(dated > 0, report.Say("%s: %s of %s unchanged since the start", report.Module(m.Name), report.Number(unchanged),
			report.Number(dated)))))
}

// DescribeLive is what a process has of a module.
func DescribeLive(m *LoadedModule) report.Message {
	switch held := m.Holding(); {
	case m.Running.Process.Memory == nil && m.Fresh != nil:
		return report.Say("%s, going by file times", imports.DescribeLoaded(m.Fresh))
	case m.Running.Process.Memory == nil:
		return report.Say("not known")
	case held.PlaceholderType != "":
		return report.Say("an object of type %s", report.Name(held.PlaceholderType))
	case held.Unreachable:
		return report.Say("not loaded, and not on its path")
	case !held.Loaded && held.Findable && held.File != "":
		return report.Say("not loaded yet; it would load %s", report.Path(held.File))
	case !held.Loaded:
		return report.Say("not loaded")
	case held.File == "":
		return report.Say("loaded, with no file of its own")
	default:
		byApplication := phrase.When(held.ByApplication && held.ChangedSite == "", report.Say("put on the path by the application"))
		return report.Join(", ", report.Path(held.File), report.Version(held.Version), byApplication)
	}
}

func describeCopy(file, version string) report.Message {
	return report.Join(" ", report.Path(file), phrase.Parenthesised(report.Join("", report.Version(version))))
}

func showBaseline(b *refresh.Baseline) report.Evidence {
	return report.Fact("baseline", report.Say("process %s, started %s", report.PID(b.PID), report.Time(b.Started)))
}

// ShowObjects records types and addresses. refresh.ReadBaseline reads this wording back.
func ShowObjects(objects []Object) []report.Evidence {
	var shown []report.Evidence
	for _, o := range objects {
		if o.Found {
			shown = append(shown, report.Fact("object",
				report.Say("%s: %s at %s", report.Name(o.Name), report.Name(o.Type), report.Name(o.At()))))
		}
	}
	return shown
}

// ShowFingerprints records digests. refresh.ReadBaseline reads this wording back.
func ShowFingerprints(prints []refresh.Fingerprint) []report.Evidence {
	var shown []report.Evidence
	for _, f := range prints {
		shown = append(shown, report.Fact("fingerprint",
			phrase.When(f.Digest != "", report.Say("%s for %s", report.Name(f.Digest), DescribePointer(f)))))
	}
	return shown
}

// DescribePointer names the value that a fingerprint is of.
func DescribePointer(f refresh.Fingerprint) report.Message {
	return report.Say("%s in %s", report.Name("#"+f.Pointer), report.Path(f.File))
}
