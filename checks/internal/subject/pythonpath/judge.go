package pythonpath

import (
	"slices"

	"selfcheck/checks/internal/catalogue"
	"selfcheck/checks/internal/finding"
	"selfcheck/checks/internal/phrase"
	"selfcheck/checks/internal/reader/python"
	"selfcheck/checks/internal/subject/imports"
	"selfcheck/checks/internal/subject/interpreter"
	"selfcheck/checks/internal/subject/process"
	"selfcheck/report"
)

// Judge judges a PYTHONPATH. noInterpreter says why there was none to ask, if so.
func Judge(p *Pollution, noInterpreter finding.List) finding.List {
	unwanted := p.Dirs(true)
	if len(unwanted) == 0 {
		return nil
	}
	whose := report.Say("This environment")
	if p.Of != nil {
		whose = report.Say("Process %s", report.PID(p.Of.PID))
	}
	has, next := report.Say("%s has PYTHONPATH with %s", whose, report.List[report.Dir](unwanted)), relaunch(p)
	tidy := report.Say("unset it before the next start, or pass --allow for an entry that is meant")
	redundant := !slices.ContainsFunc(p.Entries, func(e PathEntry) bool { return !e.Allowed && (!e.Redundant || len(e.Hides) > 0) })
	switch {
	case p.Module == "" && redundant:
		return catalogue.PythonpathHarmless.Warn(report.Say("%s, which its interpreter has on its path anyway.", has), tidy)
	case p.Module == "":
		return catalogue.Polluted.Fail(report.Say("POLLUTED: %s%s.", has, hiding(p)), next)
	case p.With == nil:
		return finding.Lowered(noInterpreter, report.SeverityUnknown)
	case p.With.Err != nil || p.Without.Err != nil:
		return append(interpreter.Judge(p.With.Interpreter), interpreter.Judge(p.Without.Interpreter)...)
	case differ(p.With, p.Without):
		return catalogue.Polluted.Fail(
			report.Say("POLLUTED: %s. With it, %s is %s; without it, %s.", has, report.Module(p.Module), imports.DescribeLoaded(p.With),
				imports.DescribeLoaded(p.Without)), next)
	case p.With.Found == nil:
		return imports.JudgeMissing(p.With)
	case p.With.Customizer != "":
		return catalogue.HookNotRun.Unknown(imports.DescribeHookNotRun(p.With.Interpreter), imports.HintRunHookYourself)
	}
	return catalogue.PythonpathHarmless.Warn(report.Say("%s, but %s loads from %s either way.", has, report.Module(p.Module),
		imports.DescribeLoaded(p.With)), tidy)
}

func hiding(p *Pollution) report.Message {
	var hidden []string
	for _, entry := range p.Entries {
		hidden = append(hidden, entry.Hides...)
	}
	if len(hidden) == 0 {
		return report.Message{}
	}
	return report.Say(", which hides %s", report.List[report.Module](hidden))
}

func relaunch(p *Pollution) report.Message {
	if p.Of == nil {
		return report.Say("%s, and remove it from %s; or pass --allow for an entry that is meant", phrase.Unset("PYTHONPATH"), phrase.StartUpSettings())
	}
	if p.Manager != nil {
		return report.Say("remove PYTHONPATH %s", process.DescribeWhereSet(p.Of, p.Manager))
	}
	if p.Of.Master != 0 {
		return report.Say("%s, %s; new workers alone would inherit it again", process.DescribeRestart(p.Of), phrase.WithoutVariable("PYTHONPATH"))
	}
	steps := report.Say("confirm that PID %s, started at %s, is the process you mean; stop it gracefully; start it %s; check again",
		report.PID(p.Of.PID), report.Time(p.Of.Start), phrase.WithoutVariable("PYTHONPATH"))
	if len(p.Heirs) == 0 {
		return steps
	}
	return report.Say("%s. A refresh would inherit it again: its parents have it up to %s", steps,
		report.Name(process.DescribeAncestor(p.Heirs[len(p.Heirs)-1])))
}

// differ reports whether two imports of one module load other files.
func differ(a, b *imports.Import) bool {
	if len(a.Levels) != len(b.Levels) || (a.Found == nil) != (b.Found == nil) {
		return true
	}
	for i, level := range a.Levels {
		x, y := level.Loads, b.Levels[i].Loads
		if x == nil || y == nil {
			return x != y
		}
		// A namespace is only its portions, which matter when it is the module asked for.
		placeMatters := x.Kind != python.Namespace || x == a.Found
		moved := x.At.Real != y.At.Real && placeMatters && !level.Shared
		if x.Kind != y.Kind || moved {
			return true
		}
	}
	return false
}
