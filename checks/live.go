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
	Doc: `Checks that all the code a process holds is still that on disk: its executable,
libraries and script, every loaded Python module, a JVM's jars and the package
around a Node script. It reads a CPython's memory without stopping it, and a
container from the host. The --expect flags and --source say which code it
should be.

To prove a refresh, keep a JSON pack with --object or --fingerprint from before
it, and run the same command afterwards with --baseline.`,
	Flags: declare(processFlags, flagSet{
		liveModuleFlag, livePythonFlag, liveExpectFlag, expectVersionFlag, expectCommitFlag, liveSourceFlag,
		objectFlag, fingerprintFlag, baselineFlag,
	}),
	Examples: []string{
		"selfcheck live --pid 4242",
		"selfcheck live --port 8000 --module acme",
		"selfcheck live --port 8000 --source ~/src/acme --expect-commit main",
		"selfcheck live --pid 4242 --object acme:agent.adapter --json >before.json",
		"selfcheck live --pid 4242 --object acme:agent.adapter --baseline before.json",
	},
	run: runLive,
}

var (
	liveModuleFlag  = textFlag{Name: "module", Arg: "MODULE", Usage: "let this Python module decide; other stale ones warn", InProfile: true}
	livePythonFlag  = pathFlag{Name: pythonFlag.Name, Arg: pythonFlag.Arg, Usage: "the process's interpreter, where that cannot be told"}
	liveExpectFlag  = pathFlag{Name: "expect", Arg: "DIR|FILE", Usage: "where its code should come from", InProfile: true}
	liveSourceFlag  = pathFlag{Name: "source", Arg: "DIR", Usage: "the source tree that it should be running", InProfile: true}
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
		processErr = core.Usage(report.Say("live needs a process"), report.Say("select one with --name, --pid, --port or --pidfile"))
	}
	objects, objectErr := s.objects()
	pointers, pointerErr := s.pointers()
	baseline, baselineErr := s.existing(baselineFlag)
	expected, expectErr := s.existing(liveExpectFlag)
	source, sourceErr := s.existing(liveSourceFlag)
	if sourceErr == nil && source != "" && !r.Files.IsDir(source) {
		sourceErr = core.Usage(report.Say("--source: %s is not a directory", report.Path(source)), report.Say("name the top of the source tree"))
	}
	if err := cmp.Or(pointerErr, objectErr, moduleErr, processErr, baselineErr, expectErr, sourceErr); err != nil {
		return err
	}
	return live.Check(r, pack, live.Question{
		Processes: processes, Python: selection, Module: module, Objects: objects, Pointers: pointers, Baseline: baseline,
		Expect: expected, Source: source, ExpectVersion: s.text(expectVersionFlag), ExpectCommit: s.text(expectCommitFlag),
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
