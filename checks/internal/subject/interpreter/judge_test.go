package interpreter

import (
	"context"
	"errors"
	"io/fs"
	"testing"

	"selfcheck/checks/internal/catalogue"
	"selfcheck/checks/internal/core"
	"selfcheck/checks/internal/finding"
	"selfcheck/checks/internal/reader/executable"
	"selfcheck/checks/internal/reader/git"
	"selfcheck/checks/internal/reader/python"
	"selfcheck/checks/internal/reader/sandbox"
)

func TestWhyThereIsNoAnswer(t *testing.T) {
	after := func(err error) finding.List { return Judge(&Interpreter{Venv: &python.Venv{}, Err: err}) }
	for name, c := range map[string]struct {
		got  finding.List
		want catalogue.Code
	}{
		"answered":      {after(nil), ""},
		"too old":       {after(&python.TooOldError{Version: "2.7"}), catalogue.PythonTooOld},
		"tracked":       {after(core.ErrTracked), catalogue.ConsentNeeded},
		"a stranger's":  {after(core.ErrStranger), catalogue.ConsentNeeded},
		"missing":       {after(python.ErrMissing), catalogue.InterpreterMissing},
		"base gone":     {after(python.ErrBaseGone), catalogue.VenvBaseGone},
		"bad home":      {after(python.ErrBadHome), catalogue.BadPythonHome},
		"foreign home":  {after(python.ErrForeignHome), catalogue.HookNotRun},
		"git hung":      {after(errors.Join(git.ErrNoAnswer, context.DeadlineExceeded)), catalogue.TimedOut},
		"Python hung":   {after(context.DeadlineExceeded), catalogue.TimedOut},
		"silent":        {after(python.ErrNoAnswer), catalogue.ProbeFailed},
		"flooding":      {after(sandbox.ErrTooMuchOutput), catalogue.OverLimit},
		"cannot start":  {after(fs.ErrPermission), catalogue.ProbeFailed},
		"none on PATH":  {JudgeNoInterpreter(python.Choice{}, ErrNoPython), catalogue.InterpreterMissing},
		"Poetry's":      {JudgeNoInterpreter(python.Choice{}, ErrPoetry), catalogue.PoetryEnvironment},
		"opaque script": {JudgeOpaqueScript("/run.py", &executable.Script{Interpreter: "uv"}), catalogue.OpaqueLauncher},
		"opaque kernel": {JudgeOpaqueKernel("/kernel.json"), catalogue.OpaqueLauncher},
	} {
		var got catalogue.Code
		for _, anomaly := range c.got {
			got += catalogue.Code(anomaly.Code)
		}
		if got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}
