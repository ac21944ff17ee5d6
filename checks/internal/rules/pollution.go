package rules

import (
	"slices"

	"selfcheck/checks/internal/evidence"
	"selfcheck/checks/internal/gather"
	"selfcheck/report"
)

// Pollution judges a PYTHONPATH. noInterpreter says why there was none to ask, if so.
func Pollution(p *gather.Pollution, noInterpreter Findings) Findings {
	unwanted := p.Dirs(true)
	if len(unwanted) == 0 {
		return nil
	}
	whose := say("This environment")
	if p.Of != nil {
		whose = say("Process %s", number(p.Of.PID))
	}
	has, next := say("%s has PYTHONPATH with %s", whose, report.List[dir](unwanted)), relaunch(p)
	tidy := say("unset it before the next start, or pass --allow for an entry that is meant")
	redundant := !slices.ContainsFunc(p.Entries, func(e gather.PathEntry) bool { return !e.Allowed && (!e.Redundant || len(e.Hides) > 0) })
	switch {
	case p.Module == "" && redundant:
		return pythonpathHarmless.warn(say("%s, which its interpreter has on its path anyway.", has), tidy)
	case p.Module == "":
		return polluted.fail(say("POLLUTED: %s%s.", has, hiding(p)), next)
	case p.With == nil:
		return lowered(noInterpreter, report.SeverityUnknown)
	case p.With.Err != nil || p.Without.Err != nil:
		return append(Interpreter(p.With.Interpreter), Interpreter(p.Without.Interpreter)...)
	case p.Differs:
		return polluted.fail(say("POLLUTED: %s. With it, %s is %s; without it, %s.", has, module(p.Module), evidence.Loaded(p.With), evidence.Loaded(p.Without)), next)
	case p.With.Found == nil:
		return missing(p.With)
	case p.With.Customizer != "":
		return hookNotRun.unknown(notRun(p.With.Interpreter), runItYourself)
	}
	return pythonpathHarmless.warn(say("%s, but %s loads from %s either way.", has, module(p.Module), evidence.Loaded(p.With)), tidy)
}

func hiding(p *gather.Pollution) message {
	var hidden []string
	for _, entry := range p.Entries {
		hidden = append(hidden, entry.Hides...)
	}
	if len(hidden) == 0 {
		return message{}
	}
	return say(", which hides %s", report.List[module](hidden))
}

func relaunch(p *gather.Pollution) message {
	if p.Of == nil {
		return say("unset PYTHONPATH, and remove it from your shell's start-up files; or pass --allow for an entry that is meant")
	}
	steps := say("confirm that PID %s, started at %s, is the process you mean; stop it gracefully; start it with env -u PYTHONPATH in front; check again",
		number(p.Of.PID), report.Time(p.Of.Start))
	if len(p.Heirs) == 0 {
		return steps
	}
	return say("%s. A refresh would inherit it again: its parents have it up to %s", steps, name(evidence.Ancestor(p.Heirs[len(p.Heirs)-1].Process)))
}
