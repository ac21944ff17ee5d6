package rules

import (
	"slices"

	"selfcheck/checks/internal/evidence"
	"selfcheck/checks/internal/gather"
	"selfcheck/checks/internal/reader/dist"
	"selfcheck/checks/internal/reader/pyname"
	"selfcheck/report"
)

// Installed says why there is no single, readable install of a name.
func Installed(d *gather.Distribution) Findings {
	if d.Err != nil {
		return Interpreter(d.Interpreter)
	}
	if d.Dist != nil {
		sameSite := slices.DeleteFunc(slices.Clone(d.Namesakes), func(other *dist.Dist) bool { return other.Site != d.Dist.Site })
		return append(versionConflicts(d.Interpreter, d.Dist, sameSite), damage(d.Interpreter, []*dist.Dist{d.Dist})...)
	}
	if len(d.Sharers) > 0 {
		return nothingToCompare.unknown(
			say("%s is shared by several distributions: %s.", module(d.Name), report.List[name](d.Sharers)), say("name one of them"))
	}
	if d.Denied != nil {
		return Unreadable(say("Whether %s is installed cannot be told", name(d.Name)), d.Denied)
	}
	what := say("No distribution named %s, or with a module of that name, is installed for %s.", name(d.Name), path(d.Launch.Interpreter))
	next := say("name another environment with --python, or install it: %s %s", pip(d.Interpreter, nil, "install"), name(d.Name))
	if im := d.Import; im.Found != nil {
		what = say("%s The module loads from %s, through %s.", what, evidence.Where(im.Found), evidence.Route(im.Found))
	} else if cause := missing(im); cause[0].Code != string(moduleMissing) && cause[0].Severity == report.SeverityError {
		return cause
	}
	if here := d.Import.Here; here != nil {
		next = installHere(d.Interpreter, here)
	}
	return distributionMissing.fail(what, next)
}

// NotEditable reports an install that is a copy. checkout may be empty.
func NotEditable(d *gather.Distribution, checkout string) Findings {
	next := say("%s -e CHECKOUT", pip(d.Interpreter, d.Dist, "install"))
	if checkout != "" {
		next = installEditable(d.Interpreter, d.Dist, checkout)
	}
	return notEditable.fail(
		say("%s is installed as a copy in %s, so edits to a checkout have no effect.", evidence.Release(d.Dist), dir(d.Dist.Site)), next)
}

// Editable judges whether the record, the hook and the imports agree on the expected checkout.
func Editable(e *gather.Editable, expected gather.Place) Findings {
	recorded, again := dir(e.Recorded.Path), installEditable(e.Interpreter, e.Dist, expected.Path)
	if e.OwnVenv != "" && e.Current.Dir == expected.Path && expected.Real != e.Recorded.Real {
		again = useOwnVenv(e.OwnVenv)
	}
	outside := func(p gather.Package) bool { return p.Found != nil && !p.Found.LiesIn(expected) }
	switch {
	case e.Denied != nil:
		return Unreadable(say("The editable install of %s cannot be followed", name(e.Dist.Name)), e.Denied)
	case e.GoneTarget != "":
		findings := stranded(e.Interpreter, e.Dist, e.GoneTarget, message{})
		if e.Project != nil || expected.Real != e.Recorded.Real {
			findings[0].Hint = again
		}
		return findings
	case len(e.Astray) > 0:
		stray := e.Astray[0]
		return hookMismatch.fail(
			say("%s is recorded as installed from %s, but %s leads to %s.", name(e.Dist.Name), recorded, evidence.Line(stray.File, stray.Number), dir(stray.Target.Path)), again)
	case expected.IsOtherWorktree(e.Recorded):
		return otherWorktree.fail(
			say("%s is installed from %s, another worktree than %s.", name(e.Dist.Name), evidence.Checkout(e.Recorded.Path, e.Git), dir(expected.Path)), again)
	case slices.Contains(e.Enclosing, expected.Real), !expected.Holds(e.Recorded) && (!e.Recorded.Holds(expected) || slices.ContainsFunc(e.Imports, outside)):
		return anotherCheckout.fail(say("%s is installed from %s, not from %s.", name(e.Dist.Name), recorded, dir(expected.Path)), again)
	case !e.Hooked && len(e.Imports)+len(e.Dist.HookFiles()) > 0:
		return hookMissing.fail(
			say("%s is recorded as an editable install of %s, but no .pth or .start line in %s leads there.", name(e.Dist.Name), recorded, dir(e.Dist.Site)),
			reinstall(e.Interpreter, e.Dist))
	case len(e.Imports) == 0:
		return nothingToCompare.unknown(
			say("No Python package of %s can be made out in %s.", name(e.Dist.Name), recorded),
			say("name the module: selfcheck import MODULE --expect %s; compiled code changes only with a rebuild", quoted(recorded)))
	}
	var findings Findings
	for _, p := range e.Imports {
		own := soundness(p.Import)
		switch {
		case p.Denied != nil:
			own = denied(p.Import)
		case p.Bypassed != "":
			own = hookMismatch.fail(say("%s loads from %s, through %s, and not from its source %s.",
				module(p.Module), evidence.Where(p.Found), evidence.Route(p.Found), path(p.Bypassed)),
				say("delete %s if it is a leftover; then %s", evidence.Where(p.Found), reinstall(e.Interpreter, e.Dist)))
		case p.Found != nil && p.Found.Empty:
			own = Import(p.Import, nil)
		case !p.Agrees:
			own = Import(p.Import, &e.Recorded)
		}
		findings = append(findings, own...)
	}
	if len(e.Unreached) > 0 {
		findings = causeOr(findings, editableUnreached.fail(
			say("The editable install of %s has a fixed list of files, which does not lead to %s.", name(e.Dist.Name), report.List[path](e.Unreached)),
			reinstall(e.Interpreter, e.Dist)))
	}
	return findings
}

func stranded(in *gather.Interpreter, d *dist.Dist, gone string, lead message) Findings {
	return editableTargetGone.fail(
		join("", lead, say("The editable install of %s leads to %s, which is gone.", name(d.Name), dir(gone))),
		fromWhereItIs(in, d))
}

func fromWhereItIs(in *gather.Interpreter, d *dist.Dist) message {
	return say("install it from where the checkout is now: %s -e CHECKOUT", pip(in, d, "install"))
}

// Declared reports what pyproject.toml has gained since the install.
func Declared(e *gather.Editable) Findings {
	p := e.Project
	if p == nil {
		return nil
	}
	// A dependency that has left an extra is one that nothing has installed.
	dependencies := lacking(p.Requirements, append([]string{e.Dist.Name}, e.Dist.Requires...))
	dependencies = append(dependencies, lacking(p.Extras, slices.Concat([]string{e.Dist.Name}, e.Dist.Requires, e.Dist.Extras, dependencies))...)
	scripts := slices.DeleteFunc(slices.Clone(p.Scripts), func(script string) bool { return e.Dist.EntryPoints[script] == p.EntryPoints[script] })
	for i, script := range scripts {
		if e.Dist.EntryPoints[script] != "" {
			scripts[i] += " = " + p.EntryPoints[script]
		}
	}
	var gained []report.Value
	if len(dependencies) > 0 {
		gained = append(gained, say("the dependency %s", report.List[name](dependencies)))
	}
	if len(scripts) > 0 {
		gained = append(gained, say("the script %s", report.List[name](scripts)))
	}
	if len(gained) == 0 {
		return Unreadable(say("The project's dependencies and scripts cannot be checked"), p.Err)
	}
	return metadataStale.fail(
		say("%s declares %s, which the installed metadata lacks.", path(p.File()), join(" and ", gained...)),
		installEditable(e.Interpreter, e.Dist, p.Dir))
}

// lacking returns the names in requirements that are not among known, once each.
func lacking(requirements, known []string) []string {
	have := map[string]bool{}
	for _, distribution := range known {
		have[pyname.Identifier(distribution)] = true
	}
	var names []string
	for _, requirement := range requirements {
		if wanted := pyname.OfRequirement(requirement); pyname.IsDistribution(wanted) && !have[pyname.Identifier(wanted)] {
			names, have[pyname.Identifier(wanted)] = append(names, wanted), true
		}
	}
	return names
}
