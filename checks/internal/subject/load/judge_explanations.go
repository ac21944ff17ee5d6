package load

import (
	"path/filepath"
	"slices"

	"selfcheck/checks/internal/catalogue"
	"selfcheck/checks/internal/finding"
	"selfcheck/checks/internal/reader/dist"
	"selfcheck/checks/internal/reader/pyload"
	"selfcheck/checks/internal/reader/pyname"
	"selfcheck/checks/internal/subject/requirements"
	"selfcheck/report"
)

// JudgeExplanations returns the static warnings that explain why a load failed. known has those that were given before it.
func JudgeExplanations(l *PythonLoad, known finding.List) finding.List {
	if l.Err != nil || !finding.Failed(judgeEnd(l)) || finding.Failed(judgeArrivals(l)) {
		return nil
	}
	var explanations finding.List
	if l.Requirements != nil {
		explanations = requirements.JudgeClosure(bearingOnFailure(l))
	}
	if inNativeCode(l) {
		explanations = append(explanations,
			slices.DeleteFunc(slices.Clone(known), func(a report.Anomaly) bool { return !catalogue.ExtensionOutdated.Is(a) })...)
	}
	return explanations
}

func inNativeCode(l *PythonLoad) bool {
	if f := l.Failure; f != nil {
		return f.Needer != "" || filepath.Ext(f.Provider) == ".so"
	}
	return l.Signal != 0
}

// bearingOnFailure narrows the requirements to those that could have brought the failure about.
func bearingOnFailure(l *PythonLoad) *requirements.Closure {
	among := func(dists []*dist.Dist, name string) bool {
		return slices.ContainsFunc(dists, func(d *dist.Dist) bool { return pyname.Same(d.Name, name) })
	}
	involved := l.involved()
	// A missing module's name need not be its distribution's, so any that is absent may be the one.
	lacksModule := l.Failure != nil && l.Failure.Kind == pyload.MissingModule
	bears := func(need requirements.Need) bool {
		switch {
		case among(involved, need.Name):
			return true
		case !among(involved, need.By.Name):
			return false
		case need.Name == "": // Requires-Python
			return true
		}
		return among(l.Dists, need.Name) || lacksModule && need.Installed == ""
	}
	// All the needs for one name stay together, since they make one finding.
	names := map[string]bool{}
	for _, need := range l.Requirements.Needs {
		if !need.Met && bears(need) {
			names[pyname.Identifier(need.Name)] = true
		}
	}
	narrowed := *l.Requirements
	narrowed.Needs = slices.DeleteFunc(slices.Clone(narrowed.Needs), func(need requirements.Need) bool { return !names[pyname.Identifier(need.Name)] })
	unlocked := requirements.Closure{Interpreter: narrowed.Interpreter, Environment: narrowed.Environment, Lock: narrowed.Lock}
	unlocked.Releases = slices.DeleteFunc(slices.Clone(narrowed.Releases), func(release *dist.Release) bool { return !among(involved, release.Name) })
	if len(requirements.JudgeClosure(&unlocked)) == 0 {
		narrowed.Lock = nil
	}
	return &narrowed
}
