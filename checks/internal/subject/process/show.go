package process

import (
	"strconv"

	"selfcheck/checks/internal/phrase"
	"selfcheck/report"
)

// Show identifies a process well enough to stop the right one. Its
// arguments and title are left out, since either may hold anything.
func Show(p *Process) []report.Evidence {
	return []report.Evidence{
		report.Fact("pid", report.PID(p.PID)),
		report.Fact("started", report.Time(p.Start)),
		report.Fact("program", orReason(report.Path(p.Exe), p.ExeErr)),
		report.Fact("interpreter", report.Path(p.Interpreter)),
		report.Fact("cwd", orReason(report.Dir(p.Cwd), p.CwdErr)),
		report.Fact("parents", describeAll(p.Parents)),
		report.Fact("worker of", phrase.When(p.Master != 0, report.Say("process %s", report.PID(p.Master)))),
		report.Fact("notebook", report.File(p.notebook())),
	}
}

// DescribeAncestor names a process by its id and the name of its executable.
func DescribeAncestor(p Ancestor) string {
	if p.Program != "" {
		return p.Program + "[" + strconv.Itoa(p.PID) + "]"
	}
	return strconv.Itoa(p.PID)
}

func orReason(value report.Value, err error) report.Value {
	if err != nil {
		return report.Say("not known: %s", phrase.Reason(err))
	}
	return value
}

// ShowListeners says which processes hold a port.
func ShowListeners(port int, pids []int) []report.Evidence {
	var holders []Ancestor
	for _, pid := range pids {
		holders = append(holders, Ancestor{PID: pid})
	}
	return []report.Evidence{report.Fact("port",
		phrase.When(len(pids) > 0, report.Say("%s, held by %s", report.Number(port), describeAll(holders))))}
}

// ShowEnvironment says whose variables were read, and shows PYTHONHOME, which is a search path too.
func ShowEnvironment(env Environment) []report.Evidence {
	return append(ShowEnvironmentSource(env), report.Fact("PYTHONHOME", report.List[report.Dir](env.Env.List("PYTHONHOME"))))
}

// ShowEnvironmentSource says whose variables were read, and from where.
func ShowEnvironmentSource(env Environment) []report.Evidence {
	source := report.Say("as given to the process at its start")
	if env.Of == nil {
		source = report.Say("selfcheck's own, from the shell that started it")
	} else if env.FromMemory {
		source = report.Say("os.environ, read from memory, since a title has wiped the original")
	}
	return []report.Evidence{report.Fact("environment", source), report.Fact("service", describeManager(env.Manager))}
}

// DescribeNoMemory says why a process's memory told nothing.
func DescribeNoMemory(err error) report.Message {
	if err == nil {
		return report.Say("it has no os.environ")
	}
	return phrase.Reason(err)
}

// DescribeMemoryAccess says how to be allowed to read a process's memory.
func DescribeMemoryAccess(p *Process) report.Message {
	switch p.YamaScope {
	case 0:
		return report.Say("run selfcheck as the process's owner, or %s", phrase.WithSudo())
	case 3:
		return report.Say("kernel.yama.ptrace_scope is 3, which forbids reading memory until a reboot")
	}
	return report.Say("run selfcheck %s, since kernel.yama.ptrace_scope keeps other processes out", phrase.WithSudo())
}

// showExamined says of how many processes the one shown is the worst.
func showExamined(count int) []report.Evidence {
	if count < 2 {
		return nil
	}
	return []report.Evidence{report.Fact("examined",
		report.Say("%s processes; this is the one with the worst verdict", report.Number(count)))}
}
