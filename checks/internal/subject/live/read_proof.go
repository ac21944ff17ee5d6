package live

import (
	"path/filepath"

	"selfcheck/checks/internal/core"
	"selfcheck/checks/internal/reader/pycode"
	"selfcheck/checks/internal/reader/pymem"
	"selfcheck/checks/internal/reader/python"
	"selfcheck/checks/internal/subject/interpreter"
)

// A compiler is the interpreter of a process, as a means to compile its files again.
type compiler struct {
	launch python.Launch
	usable bool
	// asked are the modules that the interpreter is asked about anyway, so that one start of it serves both.
	asked []string
}

// compareNewerFiles holds the loaded files that may be newer than the process against its
// memory. It returns the script as such a file, if that could be compared.
func compareNewerFiles(r *core.Readers, run *Running, c compiler, lineageMemory func() []*pymem.Snapshot, all ...*FileDates) FileDates {
	if run.Process.Memory == nil {
		return FileDates{}
	}
	var script FileDates
	if run.Script.Err == nil && isAfter(run.Script.Changed, run.Master().Start) && run.Process.Memory.MainFile != "" {
		window := loadedWindow(run, lineageMemory(), "__main__")
		script.Files = []DatedFile{{Module: "__main__", Path: run.Script.Path, Changed: run.Script.Changed, Window: window}}
	}
	var newer []*DatedFile
	var modules []pycode.Loaded
	for _, dates := range append(all, &script) {
		for i := range dates.Files {
			switch file := &dates.Files[i]; {
			case !file.mayBeNewer() || len(file.Moves) > 0:
			case filepath.Ext(file.Path) == ".so":
				if run.maps(run.Process.Files.Real(file.Path)) {
					file.InMemory.Outcome = Settled
				}
			case hostName(r, run, file.Path) == file.Path:
				newer = append(newer, file)
				modules = append(modules, pycode.Loaded{Name: file.Module, File: file.Path, NotBefore: file.Window.Earliest})
			}
		}
	}
	// The probe is what decides whether this interpreter may be run unasked.
	if len(modules) == 0 || !c.usable || interpreter.Read(r, c.launch, c.asked...).Err != nil {
		return FileDates{}
	}
	results, err := pycode.Compare(r.Ctx, r.Runner, run.Process.PID, c.launch, modules)
	if err != nil {
		return FileDates{} // the dates decide
	}
	for _, file := range newer {
		file.InMemory = comparisonOf(results[file.Module])
	}
	// A script with no function is all top level, of which memory shows nothing.
	main := results["__main__"]
	allTopLevel := main.Outcome == pycode.Equal && main.Compared == 0
	if len(script.Files) == 0 || script.Files[0].InMemory.Outcome == NotCompared || allTopLevel {
		return FileDates{}
	}
	run.Script.Compared = true
	return script
}

func comparisonOf(result pycode.Result) Comparison {
	switch {
	case result.Outcome == pycode.Differs:
		return Comparison{FunctionDiffers, result.Name}
	case result.Outcome == pycode.ConstantDiffers:
		return Comparison{ConstantDiffers, result.Name}
	case result.Outcome == pycode.Equal && result.Proven:
		return Comparison{Outcome: Settled}
	case result.Outcome == pycode.Equal:
		return Comparison{Outcome: ComparableEqual}
	}
	return Comparison{}
}
