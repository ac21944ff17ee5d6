package live

import (
	"selfcheck/checks/internal/core"
	"selfcheck/checks/internal/reader/pymem"
	"selfcheck/checks/internal/reader/python"
	"selfcheck/checks/internal/subject/imports"
	"selfcheck/checks/internal/subject/interpreter"
	"selfcheck/internal/parallel"
)

// ReadModules examines modules of a process, whose memory was read for them if it can
// be. The launch is used only if it is usable.
func ReadModules(r *core.Readers, run *Running, launch python.Launch, usable bool, names ...string) []*LoadedModule {
	// Starting an interpreter takes most of a run, so what does not need its answer is read meanwhile.
	lineageMemory := parallel.Start(func() []*pymem.Snapshot { return readLineageMemory(r, run, names) })
	var in *interpreter.Interpreter
	if usable {
		r.WhileChildRuns(func() { imports.Anticipate(r, launch, names[0]) })
		r.WhileChildRuns(func() { anticipateVersion(run, names[0]) })
		in = interpreter.Read(r, launch, names...)
	}
	var modules []*LoadedModule
	for _, name := range names {
		m := &LoadedModule{Name: name, Running: run}
		if usable {
			m.Fresh = imports.ReadIn(r, in, name)
		}
		if run.Process.Memory != nil {
			m.InMemory = readImportState(r, m)
			m.Dates = dateLoadedFiles(m, lineageMemory())
		} else {
			readWithoutMemory(r, m)
		}
		modules = append(modules, m)
	}
	return modules
}

// anticipateVersion has the patterns that find a version compiled before the probe answers.
func anticipateVersion(run *Running, name string) {
	p := run.Process
	if p.Memory != nil && p.Memory.Modules[name].Version != "" {
		finalVersion(p.Files, loadedFile(p, p.Memory.Modules[name].File, nil))
	}
}

func readWithoutMemory(r *core.Readers, m *LoadedModule) {
	// A server such as gunicorn adds the current directory, as only its memory would show.
	assumesCwd := false
	if m.freshAnswered() && m.Fresh.Found == nil && m.Fresh.Launch.Script != "" {
		withoutScript := m.Fresh.Launch
		withoutScript.Script = ""
		if fromCwd := imports.Read(r, withoutScript, m.Name); fromCwd.Found != nil && !fromCwd.Found.Empty {
			m.Fresh, assumesCwd = fromCwd, true
		}
	}
	if m.freshCopy() != nil {
		m.Dates = dateFilesOnDisk(r, m)
		m.Dates.SearchedFirst = changedSince(r.Files, searchedBefore(r.Files, m.Fresh, assumesCwd), m.Fresh, m.Running.Master().Start)
	}
}

// masterMemory has all the modules of the processes that workers were forked from. It is nil for one that cannot be read.
type masterMemory map[int]*pymem.Snapshot

// read is readLineageMemory for every module. A master is read once for all its workers.
func (masters masterMemory) read(r *core.Readers, run *Running) []*pymem.Snapshot {
	snapshots := []*pymem.Snapshot{run.Process.Memory}
	for _, master := range run.Lineage[1:] {
		if _, known := masters[master.PID]; !known {
			masters[master.PID], _ = pymem.Read(r.Ctx, master.PID, pymem.Query{AllModules: true})
		}
		snapshots = append(snapshots, masters[master.PID])
	}
	return snapshots
}

// readLineageMemory has a snapshot for each process of the lineage, or nil where that cannot be read.
func readLineageMemory(r *core.Readers, run *Running, modules []string) []*pymem.Snapshot {
	snapshots := make([]*pymem.Snapshot, len(run.Lineage))
	snapshots[0] = run.Process.Memory
	for i := 1; i < len(run.Lineage) && run.Process.Memory != nil; i++ {
		if snapshot, err := pymem.Read(r.Ctx, run.Lineage[i].PID, pymem.Query{Modules: modules}); err == nil {
			snapshots[i] = snapshot
		}
	}
	return snapshots
}
