package checks

import (
	"cmp"
	"strings"

	"selfcheck/checks/internal/core"
	"selfcheck/checks/internal/subject/live"
	"selfcheck/report"
)

var liveCheck = &Check{
	Name:    "live",
	Summary: "a running process holds what is on disk",
	Symptom: "I restarted it, and it still acts old",
	Doc: `Checks that a process's executable, libraries, links and script are still those
on disk. With --module it reads from a CPython's memory, without stopping it,
what is really loaded; without access to memory it judges by file times.

To prove a refresh, keep a JSON pack with --object or --fingerprint from before
it, and run the same command afterwards with --baseline.`,
	Flags: declare(processFlags, flagSet{liveModuleFlag, livePythonFlag, objectFlag, fingerprintFlag, baselineFlag}),
	Examples: []string{
		"selfcheck live --pid 4242",
		"selfcheck live --port 8000 --module acme",
		"selfcheck live --pid 4242 --object acme:agent.adapter --json >before.json",
		"selfcheck live --pid 4242 --object acme:agent.adapter --baseline before.json",
	},
	run: runLive,
}

var (
	liveModuleFlag  = textFlag{Name: "module", Arg: "MODULE", Usage: "check this Python module too", InProfile: true}
	livePythonFlag  = pathFlag{Name: pythonFlag.Name, Arg: pythonFlag.Arg, Usage: "the process's interpreter, where that cannot be told"}
	objectFlag      = listFlag{Name: "object", Arg: "MODULE:ATTR", Usage: "record an object's type and address"}
	fingerprintFlag = listFlag{Name: "fingerprint", Arg: "FILE#/POINTER", Usage: "record 16 bits of a JSON value's digest"}
	baselineFlag    = pathFlag{Name: "baseline", Arg: "PACK.json", Usage: "assert that a refresh took since that pack"}
)

func runLive(r *core.Readers, pack *core.Draft, s settings) error {
	module, moduleErr := s.module(liveModuleFlag)
	if moduleErr == nil && module == "" {
		moduleErr = s.reject(report.Say("without --module"), livePythonFlag)
	}
	processes, selection, processErr := s.processesOrInterpreter()
	if processErr == nil && !processes.Any() {
		processErr = core.Usage(report.Say("live needs a process"), report.Say("select one with --pid, --port or --pidfile"))
	}
	objects, objectErr := s.objects()
	pointers, pointerErr := s.pointers()
	baseline, baselineErr := s.existing(baselineFlag)
	if err := cmp.Or(pointerErr, objectErr, moduleErr, processErr, baselineErr); err != nil {
		return err
	}
	return live.Check(r, pack, live.Question{
		Processes: processes, Python: selection, Module: module, Objects: objects, Pointers: pointers, Baseline: baseline,
	})
}

func (s settings) objects() ([]string, error) {
	for _, object := range s.list(objectFlag) {
		if !live.IsObjectName(object) {
			return nil, core.Usage(report.Say("--object is not of the form MODULE:ATTR.PATH"),
				report.Say("for example: --object acme:agent.adapter"))
		}
	}
	return s.list(objectFlag), nil
}

func (s settings) pointers() ([]live.Pointer, error) {
	var pointers []live.Pointer
	for _, given := range s.list(fingerprintFlag) {
		at := strings.LastIndex(given, "#/")
		if at < 1 {
			return nil, core.Usage(report.Say("--fingerprint is not of the form FILE#/POINTER"),
				report.Say("for example: --fingerprint 'ledger.jsonl#/cache/key'"))
		}
		file := s.Host.Abs(given[:at])
		if !s.Host.Files.Exists(file) {
			return nil, core.NoSuchPath(fingerprintFlag.Name, file)
		}
		pointers = append(pointers, live.Pointer{File: file, Path: given[at+1:]})
	}
	return pointers, nil
}
