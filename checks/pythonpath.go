package checks

import (
	"cmp"
	"slices"

	"selfcheck/checks/internal/core"
	"selfcheck/checks/internal/subject/pythonpath"
)

var pythonpathCheck = &Check{
	Name:    "pythonpath",
	Summary: "a process is not polluted by PYTHONPATH",
	Symptom: "it works in my shell, not in the daemon",
	Doc: `Reads PYTHONPATH of a process, or of selfcheck's own environment, and fails
unless every entry is allowed. With --module it fails only when that module
resolves differently with and without it. It also lists the paths in
LD_LIBRARY_PATH, LD_PRELOAD, DYLD_*, NODE_PATH and NODE_OPTIONS, and warns of
one that does not exist or that hides a system library.`,
	Flags: declare(processFlags, flagSet{affectedModuleFlag, allowFlag}, interpreterFlags),
	Examples: []string{
		"selfcheck pythonpath",
		"selfcheck pythonpath --name acme.worker --module acme",
		"selfcheck pythonpath --pidfile acme.pid --allow /opt/acme/plugins",
	},
	seldomStartsChildren: true,
	run:                  runPythonPath,
}

var (
	affectedModuleFlag = textFlag{Name: "module", Arg: "MODULE", Usage: "fail only if this module is affected", InProfile: true}
	allowFlag          = listFlag{Name: "allow", Arg: "DIR", Usage: "an entry that is meant to be there", InProfile: true}
)

func runPythonPath(r *core.Readers, pack *core.Draft, s settings) error {
	module, moduleErr := s.module(affectedModuleFlag)
	processes, selection, err := s.processesOrInterpreter()
	if err := cmp.Or(moduleErr, err); err != nil {
		return err
	}
	q := pythonpath.Question{Module: module, Processes: processes, Python: selection, LaunchTyped: slices.ContainsFunc(interpreterFlags, s.typed)}
	for _, dir := range s.list(allowFlag) {
		q.Allowed = append(q.Allowed, s.absolute(allowFlag, dir))
	}
	return pythonpath.Check(r, pack, q)
}
