package load

import (
	"slices"
	"strings"

	"selfcheck/checks/internal/phrase"
	"selfcheck/checks/internal/reader/dist"
	"selfcheck/checks/internal/reader/pyload"
	"selfcheck/checks/internal/subject/installer"
	"selfcheck/report"
)

// longestChain is how many importing files are shown. The last ones tell most.
const longestChain = 8

// ShowPython says what arrived, so that a working and a broken machine give different packs.
func ShowPython(l *PythonLoad) []report.Evidence {
	if l.Result == nil {
		return nil
	}
	shown := []report.Evidence{report.Fact("load", describeOutcome(l)), report.Fact("loaded", describeDists(l.Dists))}
	var chain []pyload.Frame
	for _, m := range l.Loading {
		chain = append(chain, pyload.Frame{File: m.File})
	}
	if l.Failure != nil {
		chain = l.Failure.Chain
	}
	for _, at := range chain[max(0, len(chain)-longestChain):] {
		shown = append(shown, report.Fact("chain", phrase.Line(at.File, at.Line)))
	}
	shown = append(shown, phrase.Few(l.Outside, func(library ChosenLibrary) report.Evidence {
		return report.Fact("library", describeLibrary(library))
	})...)
	return append(shown, report.Fact("variables set", report.List[report.Name](l.Variables)))
}

func showCutShort(l *PythonLoad) []report.Unchecked {
	if l.Result == nil || l.CutShortAt == 0 {
		return nil
	}
	return []report.Unchecked{{
		What: report.Say("the imports after %s, which changes the path", phrase.Line(l.Interpreter.Launch.Script, l.CutShortAt)),
		Hint: report.Say("put that directory on PYTHONPATH, and check those modules by name"),
	}}
}

func describeOutcome(l *PythonLoad) report.Message {
	counts := report.Say("modules: %s, native libraries: %s", report.Number(len(l.Modules)), report.Number(len(l.Libraries)))
	switch {
	case l.Failure != nil:
		return report.Say("raised %s (%s)", report.Name(l.Failure.Type), counts)
	case !l.Finished:
		return report.Say("did not finish (modules: %s)", report.Number(len(l.Modules)))
	}
	return report.Say("complete (%s)", counts)
}

// describeDists lists them all, since any one may be what differs between two machines.
func describeDists(dists []*dist.Dist) report.Message {
	var releases []report.Value
	for _, d := range slices.SortedFunc(slices.Values(dists), func(a, b *dist.Dist) int {
		return strings.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name))
	}) {
		releases = append(releases, phrase.Release(d))
	}
	return report.Join(", ", releases...)
}

// describeEnd says how a load ended early.
func describeEnd(l *PythonLoad) report.Message {
	switch {
	case l.Failure != nil:
		return report.Say("%s raised %s", describePlace(l, l.Failure), report.Name(l.Failure.Type))
	case l.Signal != 0:
		return report.Say("The interpreter died of signal %s %s", report.Number(l.Signal), describeMoment(l))
	}
	return report.Say("The interpreter exited with status %s %s", report.Number(l.ExitCode), describeMoment(l))
}

// describeMoment names the module that was loading.
func describeMoment(l *PythonLoad) report.Message {
	if l.Result == nil || len(l.Loading) == 0 {
		return report.Say("during the load")
	}
	m := l.Loading[len(l.Loading)-1]
	if m.Name == "" {
		return report.Say("while %s was loading", describeFile(l, m.File, 0))
	}
	return report.Say("while %s was loading, from %s", report.Module(m.Name), describeFile(l, m.File, 0))
}

func describeFile(l *PythonLoad, file string, line int) report.Message {
	return report.Join(" ", phrase.Line(file, line), phrase.Parenthesised(phrase.Release(l.Owners[file])))
}

// describePlace is the line that raised.
func describePlace(l *PythonLoad, f *pyload.Failure) report.Message {
	if len(f.Chain) == 0 {
		return report.Say("The load")
	}
	last := f.Chain[len(f.Chain)-1]
	return describeFile(l, last.File, last.Line)
}

// describeNeeder is the native file that could not load, or else the line that asked for it.
func describeNeeder(l *PythonLoad, f *pyload.Failure) report.Message {
	if f.Needer == "" {
		return describePlace(l, f)
	}
	return describeFile(l, f.Needer, 0)
}

func describeModule(name string) report.Message {
	if name == "" {
		return describeName("", report.Say("a module"))
	}
	return report.Say("%s", report.Module(name))
}

// describeName falls back on the sort of thing for a name that could not be checked.
func describeName(name string, sort report.Message) report.Message {
	if name == "" {
		return report.Say("%s that the code does not spell out", sort)
	}
	return report.Say("%s", report.Name(name))
}

func describeLibrary(library ChosenLibrary) report.Message {
	if library.File == "" {
		return report.Say("the library that was found")
	}
	return report.Join(" ", report.File(library.File), phrase.When(library.Variable != "", report.Say("(through %s)", report.Name(library.Variable))))
}

func hintOtherLibrary(library ChosenLibrary, otherwise report.Message) report.Message {
	if library.Variable == "" {
		return otherwise
	}
	return report.Say("take it out of %s", report.Name(library.Variable))
}

func hintRebuild(l *PythonLoad, f *pyload.Failure) report.Message {
	if owner := l.Owners[f.Needer]; owner != nil && (owner.Source != "" || owner.BySystem()) {
		return installer.Reinstall(l.Interpreter, owner)
	}
	return report.Say("rebuild it in this environment, or install the build that matches its libraries")
}

// hintLoadByHand shows the exception's text, which a pack never has.
func hintLoadByHand(l *PythonLoad) report.Message {
	python := report.Quoted(report.Path(l.Interpreter.Launch.Interpreter))
	if launch := l.Interpreter.Launch; len(launch.Added.Before)+len(launch.Added.After) > 0 {
		// A plain import would lack the entries that pytest adds to the path.
		pytest := report.Say("-m pytest")
		if launch.Script != "" {
			pytest = report.Say("%s", report.Quoted(report.File(launch.Script)))
		}
		return report.Say("if you trust it, see for yourself: %s %s --collect-only 2>&1 | selfcheck redact", python, pytest)
	}
	var modules []report.Value
	for _, target := range l.Targets {
		if script := target.Script(); script != "" {
			return report.Say("if you trust it, see for yourself: %s %s </dev/null 2>&1 | selfcheck redact", python, report.Quoted(report.File(script)))
		} else if module := target.Module(); module != "" {
			modules = append(modules, report.Module(module))
		}
	}
	return report.Say(`if you trust it, see for yourself: %s -c "import %s" 2>&1 | selfcheck redact`, python, report.Join(", ", modules...))
}
