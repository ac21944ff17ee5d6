package checks

import (
	"slices"
	"strings"

	"selfcheck/checks/internal/evidence"
	"selfcheck/checks/internal/gather"
	"selfcheck/checks/internal/reader/git"
	"selfcheck/checks/internal/reader/pyname"
	"selfcheck/checks/internal/rules"
	"selfcheck/report"
)

var importCheck = &Check{
	Name:    "import",
	Summary: "the module loads from the intended place",
	Symptom: "Python imports the wrong copy, or none",
	Doc: `Finds where MODULE would load from, without importing it, and what put that
place on the path. The intended place is --expect, else the copy that the
environment has installed, else the only copy.`,
	Subject: "MODULE",
	Covers:  coversModule,
	Flags: slices.Concat([]Flag{
		{Name: "expect", Arg: "DIR|FILE", Usage: "where it should load from", InProfile: true},
		expectVersionFlag,
		expectCommitFlag,
	}, launchFlags),
	Examples: []string{
		"selfcheck import json",
		"selfcheck import acme --python .venv --expect ~/src/acme",
		"selfcheck import acme.cli --via scripts/deploy.py",
	},
	Infer: inferModule,
	run:   runImport,
}

var (
	expectVersionFlag = Flag{Name: "expect-version", Arg: "VERSION", Usage: "the version it should have, a leading v aside", InProfile: true}
	expectCommitFlag  = Flag{Name: "expect-commit", Arg: "REV", Usage: "the commit it should be at", InProfile: true}
)

func runImport(r *run) error {
	module, err := r.module(SubjectKey)
	if err != nil {
		return err
	}
	r.Subject = report.Module(module)
	expected, err := r.expected()
	if err != nil {
		return err
	}
	launch, err := r.launch()
	if err != nil {
		return err
	}

	im := r.read.Import(launch, module)
	r.reportImport(im, expected)
	if im.Found == nil {
		return nil
	}
	r.Flag(rules.ExpectVersion(say("%s in %s", r.Subject, evidence.Where(im.Found)), im.Version(r.read.Files), r.value("expect-version"))...)
	if r.has("expect-commit") {
		var checkout *git.Checkout
		if im.Git != nil {
			checkout = im.Git.Checkout
		} else if im.Here != nil {
			checkout = im.Here.Root.Checkout
		}
		r.Flag(rules.ImportCommit(im, r.read.Revision(checkout, r.value("expect-commit")))...)
	}
	return nil
}

// reportImport puts one import into the pack as the pack's main matter.
func (r *run) reportImport(im *gather.Import, expected *gather.Place) {
	if expected == nil {
		r.Expected = evidence.Intended(im)
	}
	r.Observed = evidence.Loaded(im)
	r.Show(evidence.Interpreter(im.Interpreter)...)
	r.Show(evidence.Import(im)...)
	r.Flag(rules.Import(im, expected)...)
}

// module returns the import name in a setting, or "" when it is not set.
func (r *run) module(key string) (string, error) {
	module := r.value(key)
	if module == "" || pyname.IsModule(module) {
		return module, nil
	}
	hint := say("write it as in an import statement, such as acme or acme.cli")
	if guess := strings.ReplaceAll(module, "-", "_"); pyname.IsModule(guess) {
		hint = say("did you mean %s?", report.Module(guess))
	}
	return "", usage(say(`"%s" is not a module name`, report.Prose(module)), hint)
}
