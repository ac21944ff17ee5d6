package checks

import (
	"cmp"
	"math"
	"strings"

	"selfcheck/checks/internal/core"
	"selfcheck/checks/internal/subject/interpreter"
	"selfcheck/checks/internal/subject/process"
	"selfcheck/report"
)

var (
	pidFlag         = numberFlag{Name: "pid", Arg: "N", Usage: "the process"}
	portFlag        = numberFlag{Name: "port", Arg: "PORT", Usage: "the processes that listen on this TCP port"}
	pidfileFlag     = pathFlag{Name: "pidfile", Arg: "FILE", Usage: "the process named in FILE"}
	processNameFlag = textFlag{Name: "name", Arg: "TEXT", Usage: "your processes with TEXT in their command line"}

	processFlags = flagSet{pidFlag, processNameFlag, portFlag, pidfileFlag}
)

// processes reads the flags that select processes. With none of them, the selection is zero.
func (s settings) processes() (process.Selection, error) {
	pidfile, fileErr := s.existing(pidfileFlag)
	pid, pidErr := s.pid(pidFlag)
	port, portErr := s.number(portFlag, math.MaxUint16, report.Say("give the port alone, as in --port 8000"))
	name, nameErr := s.processName()
	return process.Selection{PID: pid, Port: port, Pidfile: pidfile, Name: name},
		cmp.Or(s.atMostOne(processFlags...), fileErr, pidErr, portErr, nameErr)
}

func (s settings) processName() (string, error) {
	name := s.text(processNameFlag)
	if s.has(processNameFlag) && strings.TrimSpace(name) == "" {
		return "", core.Usage(report.Say("--name is blank, which would select every process"),
			report.Say("give a part of the command line, as in --name acme.worker"))
	}
	return name, nil
}

func (s settings) pid(f numberFlag) (int, error) {
	return s.number(f, math.MaxInt32, report.Say("give one process id; ps or pgrep shows it"))
}

// processesOrInterpreter reads both sets of flags, for a check that takes either. A process has a launch of its own.
func (s settings) processesOrInterpreter() (process.Selection, interpreter.Selection, error) {
	processes, err := s.processes()
	if err == nil && processes.Any() {
		err = s.reject(report.Say("with a process, which has its own"), cwdFlag, viaFlag, kernelFlag)
	}
	selection, interpreterErr := s.interpreter()
	return processes, selection, cmp.Or(err, interpreterErr)
}
