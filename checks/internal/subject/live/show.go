package live

import (
	"errors"
	"io/fs"
	"slices"

	"selfcheck/checks/internal/phrase"
	"selfcheck/checks/internal/reader/procinfo"
	"selfcheck/checks/internal/reader/refresh"
	"selfcheck/checks/internal/subject/checkout"
	"selfcheck/checks/internal/subject/imports"
	"selfcheck/checks/internal/subject/process"
	"selfcheck/report"
)

// ShowRunning shows what a process was started from.
func ShowRunning(u *Running) []report.Evidence {
	var shown []report.Evidence
	if len(u.Lineage) > 1 {
		shown = append(shown, report.Fact("master", report.Say("%s, started %s", report.Number(u.Master().PID), report.Time(u.Master().Start))))
	}
	if !u.MasterKnown {
		shown = append(shown, report.Fact("forked", report.Say("from a process that is gone, so its code may be older than it is")))
	}
	shown = append(shown, report.Fact("script", report.Join("", report.Path(u.Script),
		phrase.When(u.Script == "" && u.Interprets() && !u.ScriptLost && !u.Elsewhere, report.Say("not checked: its arguments show none")))))
	intact := slices.DeleteFunc(slices.Clone(u.Images), func(i procinfo.Image) bool { return i.State != procinfo.Current && i.State != procinfo.SameBytes })
	return append(shown, report.Fact("mapped", phrase.When(len(u.Images) > 0, report.Say("%s of %s code files are as on disk", report.Number(len(intact)), report.Number(len(u.Images))))))
}

// ShowMemory says which tier answered.
func ShowMemory(p *process.Process) []report.Evidence {
	if m := p.Memory; m != nil {
		return []report.Evidence{report.Fact("memory", report.Say("read: CPython %s, prefix %s", report.Join(" ", report.Name(m.Version), phrase.When(m.FreeThreaded, report.Say("free-threaded"))), report.Dir(m.Prefix)))}
	}
	return []report.Evidence{report.Fact("memory", report.Join("; ",
		report.Say("not read (%s), so modules are judged by file times alone", process.DescribeNoMemory(p.MemoryErr)),
		phrase.When(errors.Is(p.MemoryErr, fs.ErrPermission), report.Say("to see what is really loaded, %s", process.DescribeMemoryAccess(p)))))}
}

// ShowModule shows a module in the process, and beside it in a new interpreter.
func ShowModule(h *LoadedModule) []report.Evidence {
	shown := []report.Evidence{report.Fact("live", phrase.When(h.Memory != nil, report.Say("%s: %s", report.Module(h.Module), DescribeLive(h))))}
	if h.New != nil && h.New.Err == nil {
		fresh := report.Say("not found")
		if c := h.New.Found; c != nil {
			fresh = report.Join(", ", imports.DescribeOrigin(c), report.Name(h.New.ModuleVersion), report.Say("through %s", imports.DescribeRoute(c)))
		}
		shown = slices.Concat(shown, []report.Evidence{report.Fact("on disk", report.Say("%s: %s", report.Module(h.Module), fresh))}, checkout.ShowGit(h.New.Git))
	}
	if len(h.Grown) > 0 {
		shown = append(shown, report.Fact("searched first", report.Say("%s, with new entries since the start; a copy removed before them would not show", report.List[report.Dir](h.Grown))))
	}
	unchanged := h.Dated - len(h.Newer) - len(h.Rerouted) - len(h.Vanished) - len(h.Doubtful) - len(h.Errs)
	return append(shown, report.Fact("files", phrase.When(h.Dated > 0, report.Say("%s: %s of %s unchanged since the start", report.Module(h.Module), report.Number(unchanged), report.Number(h.Dated)))))
}

// DescribeLive is what a process has of a module.
func DescribeLive(h *LoadedModule) report.Message {
	switch {
	case h.Memory == nil && h.New != nil:
		return report.Say("%s, going by file times", imports.DescribeLoaded(h.New))
	case h.Memory == nil:
		return report.Say("not known")
	case h.Placeholder != "":
		return report.Say("an object of type %s", report.Name(h.Placeholder))
	case h.Unreachable:
		return report.Say("not loaded, and not on its path")
	case !h.Loaded && h.Findable && h.File != "":
		return report.Say("not loaded yet; it would load %s", report.Path(h.File))
	case !h.Loaded:
		return report.Say("not loaded")
	case h.File == "":
		return report.Say("loaded, with no file of its own")
	}
	return report.Join(", ", report.Path(h.File), report.Name(h.Version), phrase.When(h.Own && h.ChangedSite == "", report.Say("put on the path by the application")))
}

// ShowObjects records types and addresses. refresh.ReadBaseline reads this wording back.
func ShowObjects(objects []Object) []report.Evidence {
	var shown []report.Evidence
	for _, o := range objects {
		if o.Found {
			shown = append(shown, report.Fact("object", report.Say("%s: %s at %s", report.Name(o.Name), report.Name(o.Type), report.Name(o.At()))))
		}
	}
	return shown
}

// ShowFingerprints records digests. refresh.ReadBaseline reads this wording back.
func ShowFingerprints(prints []refresh.Fingerprint) []report.Evidence {
	var shown []report.Evidence
	for _, f := range prints {
		shown = append(shown, report.Fact("fingerprint", phrase.When(f.Digest != "", report.Say("%s for %s", report.Name(f.Digest), DescribePointer(f)))))
	}
	return shown
}

// DescribePointer names the value that a fingerprint is of.
func DescribePointer(f refresh.Fingerprint) report.Message {
	return report.Say("%s in %s", report.Name("#"+f.Pointer), report.Path(f.File))
}

// ShowUnasked says that an interpreter's modules were left out, so that a pass is not taken to cover them.
func ShowUnasked(p *process.Process) []report.Evidence {
	if p.Memory != nil || p.Interpreter != "" {
		return []report.Evidence{report.Fact("modules", report.Say("not checked: name one with --module"))}
	}
	return []report.Evidence{report.Fact("modules", phrase.When(p.Interprets(), report.Say("not checked: of its scripts, only the main one is")))}
}
