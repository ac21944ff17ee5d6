package launch

import (
	"path/filepath"
	"reflect"
	"slices"

	"selfcheck/checks/internal/core"
	"selfcheck/checks/internal/finding"
	"selfcheck/checks/internal/reader/dist"
	"selfcheck/checks/internal/reader/launcher"
	"selfcheck/checks/internal/reader/pyload"
	"selfcheck/checks/internal/subject/imports"
	"selfcheck/checks/internal/subject/load"
	"selfcheck/checks/internal/subject/requirements"
	"selfcheck/report"
)

// CheckRequirements warns of what a launch's Python code needs and lacks, with nothing run.
// Call it once the pack has the findings of Judge. What it adds shows references already.
func CheckRequirements(r *core.Readers, pack *core.Draft, s *Resolution) {
	if s.Sync != nil {
		return // uv run installs what is lacking before it starts
	}
	extend(r, pack, s, func(r *core.Readers, draft *core.Draft) {
		var checked []*dist.Dist
		for _, im := range s.imports() {
			if im.Found != nil && !slices.Contains(checked, im.Found.Owner) && !im.Found.Standard() {
				checked = append(checked, im.Found.Owner)
				requirements.CheckImport(r, draft, im)
			}
		}
	})
}

// Load really loads a launch's code in a confined child, and judges what arrived. Call it last:
// it loads nothing unless the pack passes so far. What it adds shows references already.
func Load(r *core.Readers, pack *core.Draft, s *Resolution) error {
	extend(r, pack, s, func(r *core.Readers, draft *core.Draft) {
		switch {
		case s.Kind == launcher.Python:
			load.CheckPython(r, draft, pythonQuestion(r, s))
		case s.runsNodeCode():
			l := readNodeLoad(r, s)
			draft.Show(showNodeLoad(s.Node, l)...)
			draft.LeaveUnchecked(showAwaiting(l)...)
			draft.Flag(judgeNodeLoad(s, l)...)
		default:
			draft.Flag(judgeNotLoadable(s)...)
		}
	})
	return nil
}

// OfferLoad says, of a pass whose code could have been loaded, that it was not.
func OfferLoad(pack *core.Draft, s *Resolution) {
	if s.Kind == launcher.Python || s.runsNodeCode() {
		load.Offer(pack)
	}
}

// extend runs a further check as the launch's user, if the pack passes so far. The check
// writes to a draft of its own, since a time-out prints the pack at any moment, expansions and all.
func extend(r *core.Readers, pack *core.Draft, s *Resolution, check func(*core.Readers, *core.Draft)) {
	known := pack.Pack().Anomalies
	if finding.Decisive(known) {
		return
	}
	draft := &core.Draft{}
	draft.Flag(known...)
	check(s.Asked.readers(r), draft)
	added := draft.Pack()
	added.Anomalies = slices.DeleteFunc(added.Anomalies, func(a report.Anomaly) bool {
		return slices.ContainsFunc(known, func(b report.Anomaly) bool { return reflect.DeepEqual(a, b) })
	})
	added.ShowReferences(ReadExpansions(r.Files, s))
	pack.Show(added.Evidence...)
	pack.LeaveUnchecked(added.Unchecked...)
	for _, anomaly := range added.Anomalies {
		if anomaly.Severity == report.SeverityError {
			anomaly.Severity = report.SeverityWarning // as which the pack may have it
			pack.Confirm(anomaly)
		} else {
			pack.Flag(anomaly)
		}
	}
}

func (l *Launch) readers(r *core.Readers) *core.Readers {
	if l.User == nil {
		return r
	}
	return r.For(l.User.UID)
}

// imports returns all that was looked up for a Python launch, the module that is run first.
func (s *Resolution) imports() []*imports.Import {
	if s.Main == nil {
		return s.Needs
	}
	return append([]*imports.Import{s.Main}, s.Needs...)
}

func pythonQuestion(r *core.Readers, s *Resolution) load.PythonQuestion {
	q := load.PythonQuestion{Interpreter: s.imports()[0].Interpreter, Server: true}
	for _, im := range s.imports() {
		q.Judged = append(q.Judged, im.Module)
	}
	switch script := s.Launch.Script; {
	case s.AsMain:
		q.Targets = []pyload.Target{pyload.Main(s.Module)}
	case s.Module != "" && script != "":
		// A console script imports its function by name, and need not guard the call.
		q.Targets = []pyload.Target{pyload.ImportsOf(script), pyload.Module(s.Module)}
	case s.Module != "":
		q.Targets = []pyload.Target{pyload.Module(s.Module)}
	case r.Files.IsDir(script):
		q.Targets = []pyload.Target{pyload.Script(filepath.Join(script, "__main__.py"))}
	case script != "":
		q.Targets = []pyload.Target{pyload.Script(script)}
	default:
		for _, module := range s.Imports {
			q.Targets = append(q.Targets, pyload.Module(module))
		}
	}
	return q
}
