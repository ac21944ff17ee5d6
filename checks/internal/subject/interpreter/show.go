package interpreter

import (
	"runtime"
	"slices"

	"selfcheck/checks/internal/phrase"
	"selfcheck/checks/internal/reader/manager"
	"selfcheck/checks/internal/reader/python"
	"selfcheck/report"
)

// Show says which Python was asked, and why that one.
func Show(in *Interpreter) []report.Evidence {
	l := in.Launch
	var version report.Message
	if in.Resolution != nil {
		version = DescribePython(in.Resolution)
	}
	about := report.Join(", ", version, report.Say("from %s", DescribeChoice(l.Choice)))
	shown := []report.Evidence{
		report.Fact("python", report.Say("%s (%s)", report.Path(l.Interpreter), about)),
		report.Fact("script", phrase.When(l.Script != "", report.Say("%s", report.Path(l.Script)))),
	}
	if shell := in.Shell; shell != nil && !shell.Overtakes {
		shown = append(shown, report.Fact("shell", report.Say("%s is %s, which was not checked", report.Name(shell.Command), report.Path(shell.Path))))
	}
	if in.Resolution != nil && len(in.Refused) > 0 {
		shown = append(shown,
			report.Fact("refused", report.Say("a start-up hook was denied %s", report.List[report.Name](slices.Compact(in.Refused)))))
	}
	return shown
}

// DescribeChoice names what chose an interpreter.
func DescribeChoice(c python.Choice) report.Message {
	return report.Join(" ", report.Name(c.By), phrase.When(c.File != "", report.Say("%s", report.Path(c.File))))
}

// DescribePython names an implementation and its version.
func DescribePython(r *python.Resolution) report.Message {
	implementation, known := map[string]string{"cpython": "CPython", "pypy": "PyPy"}[r.Implementation]
	if !known {
		implementation = r.Implementation
	}
	return report.Say("%s %s", report.Name(implementation), report.Version(r.Version))
}

// pythonHome may be a prefix and an exec prefix, each of which is redacted by itself.
func pythonHome(l python.Launch) report.Message {
	return report.List[report.Dir](l.Env.List("PYTHONHOME"))
}

// hintRecreateVenv is the hint to make a venv anew, where no project's tool does that.
func hintRecreateVenv(v *python.Venv) report.Message {
	if v.ByUV {
		return report.Say("uv venv --clear %s, then install its packages again", report.Quoted(report.Dir(v.Root)))
	}
	return report.Say("python3 -m venv --clear %s, then install its packages again", report.Quoted(report.Dir(v.Root)))
}

// HintRecreate is the hint for a venv whose Python has gone or changed.
func HintRecreate(in *Interpreter) report.Message {
	switch owner := in.Managed.Owner; owner.Tool {
	case manager.UV:
		return phrase.Both(report.Command("uv venv --clear %s --project %s", report.Dir(in.Venv.Root), report.Dir(owner.Root)),
			report.Command("uv sync --project %s", report.Dir(owner.Root)))
	case manager.Poetry:
		return report.Say("delete %s, then %s", report.Quoted(report.Dir(in.Venv.Root)), report.Command("poetry install -C %s", report.Dir(owner.Root)))
	case manager.Tox, manager.Nox:
		return report.Say("delete %s, which the next run of the tests makes again", report.Quoted(report.Dir(in.Venv.Root)))
	}
	return hintRecreateVenv(in.Venv)
}

// interpreterName is where an environment has its Python.
func interpreterName() report.Message {
	if runtime.GOOS == "windows" {
		return report.Say("python.exe")
	}
	return report.Say("bin/python")
}
