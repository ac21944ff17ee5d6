package live

import (
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"selfcheck/checks/internal/phrase"
	"selfcheck/checks/internal/reader/procinfo"
	"selfcheck/checks/internal/subject/checkout"
	"selfcheck/checks/internal/subject/process"
	"selfcheck/report"
)

func describeExpected(q Question) report.Message {
	return report.Join(", ", report.Say("the code that is on disk"),
		phrase.When(q.Expect != "", report.Say("from %s", report.Path(q.Expect))),
		phrase.When(q.Source != "", report.Say("as in %s", report.Dir(q.Source))),
		phrase.When(q.ExpectVersion != "", report.Say("version %s", report.Version(q.ExpectVersion))),
		phrase.When(q.ExpectCommit != "", report.Say("at %s", report.Commit(q.ExpectCommit))),
		phrase.When(q.Baseline != "", report.Say("refreshed since the baseline")))
}

// showHeldCode says how much was looked at.
func showHeldCode(run *Running, held *HeldCode, moduleNamed bool) []report.Evidence {
	kind := report.Say("loaded files")
	if moduleNamed {
		kind = report.Say("other loaded files")
	}
	looksCurrent := len(held.Modules.Files) > 0 && sortChanges(held.Modules).count() == 0
	shown := []report.Evidence{
		report.Fact("modules", report.Join("; ", describeUnchanged(held.Modules, kind),
			phrase.When(looksCurrent, report.Say("code that is not in sys.modules is not seen")))),
		report.Fact("package", report.Join(": ", report.Dir(held.PackageDir), describeUnchanged(held.Package, report.Say("code files")))),
		report.Fact("archives", phrase.When(len(held.Archives) > 0, report.Say("%s of %s open jars are as on disk",
			report.Number(countIntact(held.Archives)), report.Number(len(held.Archives))))),
		report.Fact("container", phrase.When(run.Container != nil, report.Say("it has its own mounts, and its paths are shown as it sees them"))),
	}
	return append(shown, phrase.Few(held.Mounts, func(mount CodeMount) report.Evidence {
		return report.Fact("mount", report.Say("%s, from %s", report.Path(mount.Point), describeMountSource(mount)))
	})...)
}

func countIntact(images []procinfo.Image) int {
	return len(slices.DeleteFunc(slices.Clone(images), func(i procinfo.Image) bool {
		return i.State != procinfo.Current && i.State != procinfo.SameBytes
	}))
}

func describeUnchanged(dates FileDates, kind report.Message) report.Message {
	dated := len(dates.Files)
	unchanged := dated + len(dates.ListErrs) - sortChanges(dates).count()
	return phrase.When(dated > 0, report.Say("%s of %s %s unchanged since the start", report.Number(unchanged), report.Number(dated), kind))
}

func describeMountSource(mount CodeMount) report.Message {
	if mount.Source == "" {
		return report.Say("a file system that the host does not show")
	}
	return report.Say("%s on the host", report.Path(mount.Source))
}

// showUnchecked says what a pass does not cover.
func showUnchecked(run *Running, held *HeldCode, q Question) []report.Unchecked {
	p := run.Process
	bySource := report.Say("to date a source tree: selfcheck live --pid %s --source DIR", report.PID(p.PID))
	hasMountedCode := run.Container != nil && len(held.Mounts) > 0
	switch {
	case run.Elsewhere:
	case p.Memory != nil && q.Module != "" && hasMountedCode:
		return []report.Unchecked{{
			What: report.Say("whether a new interpreter would load the same copy"), Hint: report.Say("run selfcheck inside the container"),
		}}
	case p.Memory != nil && !run.MasterKnown:
		return []report.Unchecked{{
			What: report.Say("changes to its modules from before it was forked, by a process that is gone"),
			Hint: report.Say("start it without daemonizing, and check again"),
		}}
	case p.Memory != nil:
	case run.runsPython() || run.mapsPython():
		hint := bySource
		if errors.Is(p.MemoryErr, fs.ErrPermission) {
			hint = process.DescribeMemoryAccess(p)
		}
		return []report.Unchecked{{
			What: report.Say("which modules it has loaded, since its memory was not read (%s)", process.DescribeNoMemory(p.MemoryErr)), Hint: hint,
		}}
	case q.Source != "" || run.runsJVM():
	case dependencyPackage(held.PackageDir):
		return []report.Unchecked{{What: report.Say("the application that this tool has loaded"), Hint: bySource}}
	case held.PackageDir == "" && p.Interprets():
		return []report.Unchecked{{What: report.Say("the files that its script has loaded"), Hint: bySource}}
	}
	return nil
}

func dependencyPackage(dir string) bool {
	return strings.Contains(filepath.ToSlash(dir), "/node_modules/")
}

// suggestMemory says how to get proof, where only permission is lacking.
func suggestMemory(run *Running) report.Message {
	denied := run.Process.Memory == nil && errors.Is(run.Process.MemoryErr, fs.ErrPermission)
	return phrase.When(denied, report.Say("or, to see what it really has loaded, %s", process.DescribeMemoryAccess(run.Process)))
}

// showApplication shows what expectations were held against. Either may be nil.
func showApplication(app *Application, source *SourceTree, moduleShown bool) []report.Evidence {
	var shown []report.Evidence
	if app != nil && !moduleShown {
		shown = append(shown, report.Fact("application", report.Join(", ", describeCode(app), report.Version(app.Version))))
		shown = append(shown, checkout.ShowGit(app.Git)...)
	}
	if source != nil {
		compared := source.Equal + len(source.Different)
		shown = append(shown, report.Fact("source", report.Join("; ",
			phrase.When(source.Loaded > 0, report.Say("%s files are loaded from it", report.Number(source.Loaded))),
			phrase.When(compared > 0, report.Say("%s of %s files of a copy are equal", report.Number(source.Equal), report.Number(compared))),
			describeUnchanged(source.Dates, report.Say("code files")))))
	}
	return shown
}

func describeCode(app *Application) report.Message {
	where := report.Say("%s, in its container", report.Path(app.File))
	if app.At != nil {
		where = report.Say("%s", report.Path(app.At.Path))
	}
	if app.Module == "" {
		return where
	}
	return report.Say("%s from %s", report.Module(app.Module), where)
}

func describeApplication(run *Running, app *Application) report.Message {
	if app.Module != "" {
		return report.Say("%s of process %s", report.Module(app.Module), report.PID(run.Process.PID))
	}
	return report.Say("%s, which process %s runs,", report.File(app.File), report.PID(run.Process.PID))
}
