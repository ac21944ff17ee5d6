package evidence

import (
	"errors"
	"io/fs"
	"path/filepath"
	"slices"

	"selfcheck/checks/internal/gather"
	"selfcheck/checks/internal/reader/procinfo"
	"selfcheck/checks/internal/reader/refresh"
	"selfcheck/report"
)

// Running shows what a process was started from.
func Running(u *gather.Running) facts {
	var shown facts
	if len(u.Lineage) > 1 {
		shown = append(shown, fact("master", say("%s, started %s", number(u.Master().PID), report.Time(u.Master().Start))))
	}
	if !u.Whole {
		shown = append(shown, fact("forked", say("from a process that is gone, so its code may be older than it is")))
	}
	shown = append(shown, fact("script", join("", path(u.Script),
		when(u.Script == "" && u.Interprets() && !u.ScriptLost && !u.Elsewhere, say("not checked: its arguments show none")))))
	intact := slices.DeleteFunc(slices.Clone(u.Images), func(i procinfo.Image) bool { return i.State != procinfo.Current && i.State != procinfo.SameBytes })
	return append(shown, fact("mapped", when(len(u.Images) > 0, say("%s of %s code files are as on disk", number(len(intact)), number(len(u.Images))))))
}

// Memory says which tier answered.
func Memory(p *gather.Process) facts {
	if m := p.Memory; m != nil {
		return facts{fact("memory", say("read: CPython %s, prefix %s", join(" ", name(m.Version), when(m.FreeThreaded, say("free-threaded"))), dir(m.Prefix)))}
	}
	return facts{fact("memory", join("; ",
		say("not read (%s), so modules are judged by file times alone", NoMemory(p.MemoryErr)),
		when(errors.Is(p.MemoryErr, fs.ErrPermission), say("to see what is really loaded, %s", MemoryAccess(p)))))}
}

// Held shows a module in the process, and beside it in a new interpreter.
func Held(h *gather.Held) facts {
	shown := facts{fact("live", when(h.Memory != nil, say("%s: %s", module(h.Module), Live(h))))}
	if h.New != nil && h.New.Err == nil {
		fresh := say("not found")
		if c := h.New.Found; c != nil {
			fresh = join(", ", Origin(c), name(h.New.Version(h.Files)), say("through %s", Route(c)))
		}
		shown = slices.Concat(shown, facts{fact("on disk", say("%s: %s", module(h.Module), fresh))}, Git(h.New.Git))
	}
	if len(h.Grown) > 0 {
		shown = append(shown, fact("searched first", say("%s, with new entries since the start; a copy removed before them would not show", report.List[dir](h.Grown))))
	}
	unchanged := h.Dated - len(h.Newer) - len(h.Rerouted) - len(h.Vanished) - len(h.Doubtful) - len(h.Errs)
	return append(shown, fact("files", when(h.Dated > 0, say("%s: %s of %s unchanged since the start", module(h.Module), number(unchanged), number(h.Dated)))))
}

// Live is what a process has of a module.
func Live(h *gather.Held) message {
	switch {
	case h.Memory == nil && h.New != nil:
		return say("%s, going by file times", Loaded(h.New))
	case h.Memory == nil:
		return say("not known")
	case h.Placeholder != "":
		return say("an object of type %s", name(h.Placeholder))
	case h.Unreachable:
		return say("not loaded, and not on its path")
	case !h.Loaded && h.Findable && h.File != "":
		return say("not loaded yet; it would load %s", path(h.File))
	case !h.Loaded:
		return say("not loaded")
	case h.File == "":
		return say("loaded, with no file of its own")
	}
	return join(", ", path(h.File), name(h.Version), when(h.Own && h.ChangedSite == "", say("put on the path by the application")))
}

// Objects records types and addresses. refresh.ReadBaseline reads this wording back.
func Objects(objects []gather.Object) facts {
	var shown facts
	for _, o := range objects {
		if o.Found {
			shown = append(shown, fact("object", say("%s: %s at %s", name(o.Name), name(o.Type), name(o.At()))))
		}
	}
	return shown
}

// Fingerprints records digests. refresh.ReadBaseline reads this wording back.
func Fingerprints(prints []refresh.Fingerprint) facts {
	var shown facts
	for _, f := range prints {
		shown = append(shown, fact("fingerprint", when(f.Digest != "", say("%s for %s", name(f.Digest), Pointer(f)))))
	}
	return shown
}

// Pointer names the value that a fingerprint is of.
func Pointer(f refresh.Fingerprint) message {
	return say("%s in %s", name("#"+f.Pointer), path(f.File))
}

// Bundle lists the skills.
func Bundle(b *gather.Bundle) facts {
	var names []string
	for _, s := range b.Skills {
		names = append(names, filepath.Base(s.Path))
	}
	return facts{fact("skills", report.List[name](names))}
}

// Unasked says that an interpreter's modules were left out, so that a pass is not taken to cover them.
func Unasked(p *gather.Process) facts {
	if p.Memory != nil || p.Interpreter != "" {
		return facts{fact("modules", say("not checked: name one with --module"))}
	}
	return facts{fact("modules", when(p.Interprets(), say("not checked: of its scripts, only the main one is")))}
}
