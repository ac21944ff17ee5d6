package pycode

import (
	"maps"
	"slices"

	"selfcheck/checks/internal/reader/pymem"
)

// judge compares one reading of a module with its file.
func judge(held *pymem.ModuleCode, file *compiled, interpreter pymem.Interpreter) Result {
	switch {
	case held.Loader != "":
		return Result{Why: Rewritten, Loader: held.Loader}
	case file.Unreadable:
		return Result{Why: Unreadable}
	case file.Invalid:
		return Result{Outcome: DoesNotCompile, Line: file.Line}
	}
	t := tally{held: held, file: file, otherCompiler: file.OlderCache || interpreter.PatchesFunctions}
	// Where memory does not show a patch, a file that the cache shows to be unedited suggests one.
	t.suspectsPatches = !interpreter.ShowsPatches && (file.WrittenUnchanged || file.SameAsCache)
	t.compareFunctions()
	added := t.addedFunction()
	// A reload leaves removed functions behind, and a program can delete one. Neither moves the others.
	isOtherText := t.moved && !interpreter.PatchesFunctions
	result := Result{Outcome: Equal}
	switch constant := t.changedConstant(); {
	case t.changed.Name != "":
		result = t.changed
	case isOtherText && added != "":
		result = Result{Outcome: Differs, Change: Added, Name: added}
	case isOtherText && t.removed != "":
		result = Result{Outcome: Differs, Change: Removed, Name: t.removed}
	case file.SameAsCache && interpreter.WritesCaches && !t.isInDoubt():
		// Whatever else differs, the program changed itself.
		result.Proven = true
	case constant != "":
		result = Result{Outcome: ConstantDiffers, Change: Constant, Name: constant}
	case t.changedDefault.Name != "":
		result = t.changedDefault
	case added != "":
		result = Result{Outcome: ConstantDiffers, Change: Added, Name: added}
	case t.patched:
		result = Result{Why: Patched}
	}
	result.Compared = t.compared
	return result
}

// A tally gathers what the functions of a module show.
type tally struct {
	held *pymem.ModuleCode
	file *compiled
	// otherCompiler reports that equal source may have led to other instructions.
	otherCompiler bool
	// suspectsPatches reports that the program may have changed any function.
	suspectsPatches bool

	compared                int
	moved, unexplained      bool
	patched                 bool
	removed                 string
	changed, changedDefault Result
}

// isInDoubt reports a sign that the module did not come from the cache. A script never does.
func (t *tally) isInDoubt() bool {
	hasOtherFunctions := t.moved || t.unexplained || t.patched || t.removed != ""
	return hasOtherFunctions || t.held.Running
}

func (t *tally) compareFunctions() {
	defined := map[string][]definition{}
	for _, d := range t.file.Functions {
		defined[d.Name] = append(defined[d.Name], d)
	}
	held := map[string][]pymem.Function{}
	for _, f := range t.held.Functions {
		held[f.Binding] = append(held[f.Binding], f)
	}
	for _, f := range t.held.Functions {
		// Which of several definitions ran is not known, so any may match.
		candidates := defined[f.Name]
		equal := slices.DeleteFunc(slices.Clone(candidates), func(d definition) bool { return !isEqual(f, d) })
		switch {
		case len(equal) > 0:
			t.noteEqual(f, equal)
		case len(candidates) == 0:
			if t.removed == "" {
				t.removed = f.Binding
			}
		case t.isExcused(f, candidates, held[f.Binding]):
			t.unexplained = t.unexplained || !f.Obscured
		case f.Altered || f.TypeChecked || t.suspectsPatches:
			t.patched = true
		case t.changed.Name == "":
			t.changed = Result{Outcome: Differs, Change: Body, Name: f.Binding, Line: candidates[0].Line}
		}
	}
}

func isEqual(f pymem.Function, d definition) bool {
	return !f.Obscured && f.Shape == d.Shape && f.Whole == d.Whole
}

func (t *tally) noteEqual(f pymem.Function, equal []definition) {
	t.compared++
	t.moved = t.moved || !slices.ContainsFunc(equal, func(d definition) bool { return d.Line == f.Line })
	if len(equal) > 1 || f.Name != f.Binding || t.changedDefault.Name != "" {
		return
	}
	for key, written := range equal[0].Defaults {
		if stored, isLiteral := f.Defaults[key]; isLiteral && stored != written {
			t.changedDefault = Result{Outcome: ConstantDiffers, Change: Default, Name: f.Name, Line: equal[0].Line}
		}
	}
}

// isExcused reports whether a function can match no definition although the module is current.
func (t *tally) isExcused(f pymem.Function, candidates []definition, namesakes []pymem.Function) bool {
	hasShape := slices.ContainsFunc(candidates, func(d definition) bool { return d.Shape == f.Shape })
	if hasShape && (f.Obscured || t.otherCompiler) {
		return true
	}
	if isLambda := f.Name != f.Binding; isLambda {
		return !slices.Contains(t.file.Bound, f.Binding) // a reload left it behind
	}
	// A wrapper may keep an old version, or a changed copy, beside all the current ones.
	return !slices.ContainsFunc(candidates, func(d definition) bool {
		return !slices.ContainsFunc(namesakes, func(other pymem.Function) bool { return isEqual(other, d) })
	})
}

func (t *tally) addedFunction() string {
	for _, name := range t.file.Defined {
		if _, isBound := t.held.Globals[name]; !isBound && !t.held.Running {
			return name
		}
	}
	return ""
}

func (t *tally) changedConstant() string {
	for _, name := range slices.Sorted(maps.Keys(t.file.Constants)) {
		if stored := t.held.Globals[name]; stored != 0 && stored != t.file.Constants[name] {
			return name
		}
	}
	return ""
}
