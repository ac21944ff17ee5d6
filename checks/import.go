package checks

import (
	"cmp"

	"selfcheck/checks/internal/core"
	"selfcheck/checks/internal/subject/imports"
	"selfcheck/checks/internal/subject/load"
	"selfcheck/checks/internal/subject/requirements"
	"selfcheck/report"
)

var importCheck = &Check{
	Name:    "import",
	Summary: "the module loads from the intended place",
	Symptom: "Python imports the wrong copy, or none",
	Doc: `Finds where MODULE would load from, without importing it, and what put that
place on the path. The intended place is --expect, else the copy that the
environment has installed, else the only copy. With --load it is then really
imported, in a confined child, and all that it pulls in is judged too.`,
	Subject: "MODULE",
	Covers:  coversModule,
	Flags:   declare(flagSet{importExpectFlag, expectVersionFlag, expectCommitFlag, loadFlag}, interpreterFlags),
	Examples: []string{
		"selfcheck import json",
		"selfcheck import acme --python .venv --expect ~/src/acme",
		"selfcheck import acme.cli --via scripts/deploy.py",
		"selfcheck import acme --load",
	},
	Infer: inferModule,
	run:   runImport,
}

var importExpectFlag = pathFlag{Name: "expect", Arg: "DIR|FILE", Usage: "where it should load from", InProfile: true}

func runImport(r *core.Readers, pack *core.Draft, s settings) error {
	module, err := s.module(subject)
	if err != nil {
		return err
	}
	pack.About(report.Module(module))
	expected, expectErr := s.existing(importExpectFlag)
	selection, selectErr := s.interpreter()
	if err := cmp.Or(expectErr, selectErr); err != nil {
		return err
	}
	q := imports.Question{
		Module: module, Python: selection, Expect: expected, ExpectVersion: s.text(expectVersionFlag), ExpectCommit: s.text(expectCommitFlag),
		Anticipate: requirements.Anticipate,
	}
	im, err := imports.Check(r, pack, q)
	if err != nil {
		return err
	}
	requirements.CheckImport(r, pack, im)
	if s.typed(loadFlag) {
		if file, completed := load.CheckModules(r, pack, im.Interpreter, module).Completed(module); completed {
			imports.SettleDynamic(r, pack, q, im, file)
		}
	} else {
		load.Offer(pack)
	}
	return nil
}
