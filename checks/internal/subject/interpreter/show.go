package interpreter

import (
	"slices"

	"selfcheck/checks/internal/phrase"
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
	return report.Say("%s %s", report.Name(implementation), report.Name(r.Version))
}

// pythonHome may be a prefix and an exec prefix, each of which is redacted by itself.
func pythonHome(l python.Launch) report.Message {
	return report.List[report.Dir](l.Env.List("PYTHONHOME"))
}

// HintRecreateVenv is the hint to make a venv anew.
func HintRecreateVenv(v *python.Venv) report.Message {
	if v.ByUV {
		return report.Say("uv venv --clear %s, then install its packages again", report.Quoted(report.Dir(v.Root)))
	}
	return report.Say("python3 -m venv --clear %s, then install its packages again", report.Quoted(report.Dir(v.Root)))
}
