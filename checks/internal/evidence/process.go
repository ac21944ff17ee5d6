package evidence

import (
	"slices"
	"strconv"

	"selfcheck/checks/internal/gather"
	"selfcheck/checks/internal/reader/procinfo"
	"selfcheck/report"
)

// Process identifies a process well enough to stop the right one. Its
// arguments and title are left out, since either may hold anything.
func Process(p *gather.Process) facts {
	var parents []string
	for _, parent := range p.Parents {
		parents = append(parents, Ancestor(parent))
	}
	return facts{
		fact("pid", number(p.PID)),
		fact("started", report.Time(p.Start)),
		fact("program", orReason(path(p.Exe), p.ExeErr)),
		fact("interpreter", path(p.Interpreter)),
		fact("cwd", orReason(dir(p.Cwd), p.CwdErr)),
		fact("parents", report.List[name](parents)),
	}
}

// Ancestor names a process by its id and the name of its executable.
func Ancestor(p *procinfo.Process) string {
	if program := p.Program(); program != "" {
		return program + "[" + strconv.Itoa(p.PID) + "]"
	}
	return strconv.Itoa(p.PID)
}

func orReason(value report.Value, err error) report.Value {
	if err != nil {
		return say("not known: %s", Reason(err))
	}
	return value
}

// Listeners says which processes hold a port.
func Listeners(port int, pids []int) facts {
	var holders []string
	for _, pid := range pids {
		holders = append(holders, strconv.Itoa(pid))
	}
	return facts{fact("port", when(len(pids) > 0, say("%s, held by %s", number(port), report.List[name](holders))))}
}

// Environment says whose variables were read, and shows PYTHONHOME, which is a search path too.
func Environment(env gather.Environment) facts {
	return append(EnvironmentSource(env), fact("PYTHONHOME", report.List[dir](env.Env.List("PYTHONHOME"))))
}

// EnvironmentSource says whose variables were read, and from where.
func EnvironmentSource(env gather.Environment) facts {
	source := say("as given to the process at its start")
	if env.Of == nil {
		source = say("selfcheck's own, from the shell that started it")
	} else if env.FromMemory {
		source = say("os.environ, read from memory, since a title has wiped the original")
	}
	return facts{fact("environment", source)}
}

// Pollution describes each entry of PYTHONPATH, and a module with and without them.
func Pollution(p *gather.Pollution) facts {
	shown := few(p.Entries, func(e gather.PathEntry) report.Evidence {
		notes := join("; ",
			when(e.Allowed, say("allowed")), when(e.Empty, say("empty, so the current directory")), when(e.Gone, say("gone")),
			when(e.Redundant && !e.Allowed, say("on the path anyway")), when(e.ForPython != "", say("for Python %s", name(e.ForPython))),
			when(len(e.Hides) > 0, say("hides %s", report.List[module](e.Hides))))
		return fact("PYTHONPATH", join(": ", dir(e.Dir), notes))
	})
	if p.Clean != nil {
		shown = append(Interpreter(p.Clean), shown...)
	}
	if p.With != nil {
		shown = append(shown, fact("with it", Loaded(p.With)), fact("without it", Loaded(p.Without)))
	}
	var heirs []string
	for _, heir := range p.Heirs {
		heirs = append(heirs, Ancestor(heir.Process))
	}
	inherited := say("no: its parent does not start with this value")
	if len(heirs) > 0 {
		inherited = say("from %s", report.List[name](heirs))
	}
	return slices.Concat(shown, facts{fact("inherited", inherited)})
}

// NoMemory says why a process's memory told nothing.
func NoMemory(err error) message {
	if err == nil {
		return say("it has no os.environ")
	}
	return Reason(err)
}

// MemoryAccess says how to be allowed to read a process's memory.
func MemoryAccess(p *gather.Process) message {
	switch p.YamaScope {
	case 0:
		return say("run selfcheck as the process's owner, or with sudo")
	case 3:
		return say("kernel.yama.ptrace_scope is 3, which forbids reading memory until a reboot")
	}
	return say("run selfcheck with sudo, since kernel.yama.ptrace_scope keeps other processes out")
}
