// Package load is the subject of --load: what arrives when code is really loaded, in a confined child.
// What is particular to one language is in the files that are named for it.
package load

import (
	"selfcheck/checks/internal/core"
	"selfcheck/checks/internal/finding"
	"selfcheck/checks/internal/reader/pyload"
	"selfcheck/checks/internal/subject/interpreter"
	"selfcheck/report"
)

// CheckModules imports modules whose places have been judged, after the top-level imports of the launch's script.
func CheckModules(r *core.Readers, pack *core.Draft, in *interpreter.Interpreter, modules ...string) *PythonLoad {
	if len(modules) == 0 {
		return nil
	}
	q := PythonQuestion{Interpreter: in, Judged: modules}
	if script := in.Launch.Script; r.Files.IsFile(script) {
		q.Targets = []pyload.Target{pyload.ImportsOf(script)}
	}
	for _, module := range modules {
		q.Targets = append(q.Targets, pyload.Module(module))
	}
	return CheckPython(r, pack, q)
}

// CheckPython loads Python code and judges what arrived. Call it after the static
// checks, whose findings then lead. For a launch of another user, pass r.For(uid).
// It returns the load, or nil if the pack already has the answer.
func CheckPython(r *core.Readers, pack *core.Draft, q PythonQuestion) *PythonLoad {
	if q.Interpreter.Err != nil {
		return nil // the static check has said why
	}
	l := ReadPython(r, q)
	pack.Show(ShowPython(l)...)
	pack.LeaveUnchecked(showCutShort(l)...)
	known := pack.Pack().Anomalies
	if finding.Failed(known) {
		return nil // that is the likely cause of whatever the load ran into, and hides it
	}
	pack.Confirm(JudgeExplanations(l, known)...)
	pack.Flag(JudgePython(l)...)
	return l
}

// Offer says, if the check has passed, that nothing was loaded. It does not
// repeat the command line, which would not run with stand-ins for its paths.
func Offer(pack *core.Draft) {
	if pack.Pack().Verdict() == report.Pass {
		pack.LeaveUnchecked(report.Unchecked{
			What: report.Say("whether it really loads, with all that it imports"), Hint: report.Say("run the same command with --load"),
		})
	}
}
