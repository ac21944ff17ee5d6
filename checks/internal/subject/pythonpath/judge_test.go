package pythonpath

import (
	"testing"

	"selfcheck/checks/internal/catalogue"
	"selfcheck/checks/internal/reader/procinfo"
	"selfcheck/checks/internal/reader/python"
	"selfcheck/checks/internal/subject/imports"
	"selfcheck/checks/internal/subject/interpreter"
	"selfcheck/checks/internal/subject/process"
	"selfcheck/report"
)

func loading(file string) *imports.Import {
	found := &imports.Copy{Copy: &python.Copy{}}
	found.At.Real = file
	return &imports.Import{
		Module: "acme", Interpreter: &interpreter.Interpreter{Resolution: &python.Resolution{}},
		Found: found, Levels: []*imports.Level{{Level: &python.Level{}, Loads: found}},
	}
}

func TestJudge(t *testing.T) {
	src := []PathEntry{{Dir: "/src"}}
	daemon := process.Environment{Of: &process.Process{Process: &procinfo.Process{PID: 42}}}
	installed, hooked := loading("/site/acme.py"), loading("/site/acme.py")
	hooked.Customizer = "/src/sitecustomize.py"
	noInterpreter := catalogue.InterpreterUnknown.Fail(report.Say("There is none."), report.Say("name one"))
	for name, test := range map[string]struct {
		is   Pollution
		want catalogue.Code
	}{
		"allowed":               {Pollution{Entries: []PathEntry{{Dir: "/src", Allowed: true}}}, ""},
		"not allowed":           {Pollution{Entries: src}, catalogue.Polluted},
		"in a process":          {Pollution{Entries: src, Environment: daemon}, catalogue.Polluted},
		"inherited":             {Pollution{Entries: src, Environment: daemon, Heirs: []process.Ancestor{{PID: 7}}}, catalogue.Polluted},
		"on the path anyway":    {Pollution{Entries: []PathEntry{{Redundant: true}}}, catalogue.PythonpathHarmless},
		"moved up the path":     {Pollution{Entries: []PathEntry{{Redundant: true, Hides: []string{"json"}}}}, catalogue.Polluted},
		"no interpreter to ask": {Pollution{Entries: src, Module: "acme"}, catalogue.InterpreterUnknown},
		"the same file":         {Pollution{Entries: src, Module: "acme", With: installed, Without: installed}, catalogue.PythonpathHarmless},
		"another file":          {Pollution{Entries: src, Module: "acme", With: loading("/src/acme.py"), Without: installed}, catalogue.Polluted},
		"a hook was not run":    {Pollution{Entries: src, Module: "acme", With: hooked, Without: installed}, catalogue.HookNotRun},
	} {
		var got catalogue.Code
		for _, found := range Judge(&test.is, noInterpreter) {
			got += catalogue.Code(found.Code)
		}
		if got != test.want {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}
