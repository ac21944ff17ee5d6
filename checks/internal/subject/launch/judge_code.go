package launch

import (
	"errors"
	"path/filepath"
	"slices"

	"selfcheck/checks/internal/catalogue"
	"selfcheck/checks/internal/core"
	"selfcheck/checks/internal/finding"
	"selfcheck/checks/internal/reader/python"
	"selfcheck/checks/internal/subject/artifact"
	"selfcheck/checks/internal/subject/checkout"
	"selfcheck/checks/internal/subject/imports"
	"selfcheck/checks/internal/subject/install"
	"selfcheck/report"
)

func judgeCode(s *Resolution, expected *checkout.Place) finding.List {
	src := s.Asked.Source
	var findings finding.List
	placeNamed := expected != nil
	fileNamed := placeNamed && (expected.Real == s.File.Real || expected.IsOtherWorktree(s.File))
	if s.Copy != nil {
		findings = staleCache(s)
		// A faithful build of the expected source is that source.
		runsCopy := s.Main == nil || s.mainComesFrom(s.Copy.Dist)
		if runsCopy && expected != nil && expected.Holds(s.Copy.Source.Place) {
			expected = nil
		}
	}
	if s.Main != nil {
		findings = append(judgeImport(s, s.Main, expected), findings...)
		if s.HandsOver && !placeNamed {
			findings = finding.CauseOr(findings, possibleWrapper(s))
		}
	} else if s.IsShellScript && !fileNamed {
		findings = append(catalogue.OpaqueLauncher.Unknown(
			report.Say("%s starts %s, a shell script that does more than set up one command, so what it starts cannot be told.", src.Opening,
				report.Path(s.File.Path)),
			report.Say("check that code directly, with %s; if the script is %s, name it with --expect", src.DirectChecks, src.Started)),
			findings...)
	} else if s.HandsOver && !fileNamed {
		findings = append(possibleWrapper(s), findings...)
	} else if expected != nil && !expected.Holds(s.File) {
		findings = append(unexpectedFile(s, *expected), findings...)
	}
	for _, im := range s.Needs {
		more := judgeImport(s, im, expectedOf(im, expected))
		if s.Main == nil {
			findings = append(findings, more...)
		} else {
			findings = finding.CauseOr(findings, unsaid(more, findings))
		}
	}
	if s.Output != nil && len(s.Output.Newer) > 0 {
		findings = append(findings, finding.Lowered(artifact.JudgeOutput(s.Output), report.SeverityWarning)...)
	}
	return findings
}

func possibleWrapper(s *Resolution) finding.List {
	src := s.Asked.Source
	// Such a program is doubted for its place alone, whatever its arguments are.
	if s.Main == nil && slices.Contains([]string{"/bin", "/sbin", "/usr/bin", "/usr/sbin"}, filepath.Dir(s.Path)) {
		return catalogue.OpaqueLauncher.Unknown(
			report.Say("%s starts %s, one of the system's programs, and selfcheck cannot tell whether that runs other code.", src.Opening,
				DescribeStarted(s)),
			report.Say("if this is %s itself, name it with --expect; otherwise check what it runs, with %s", src.Started, src.DirectChecks))
	}
	return catalogue.OpaqueLauncher.Unknown(
		report.Say("%s starts %s and seems to hand it another command, so it may be a wrapper that selfcheck does not follow.", src.Opening,
			DescribeStarted(s)),
		report.Say("check that command's code directly, with %s; if this is %s itself, name it with --expect", src.DirectChecks,
			src.Started))
}

// unsaid drops the warnings on a package's __main__ that the package already has.
func unsaid(more, said finding.List) finding.List {
	return slices.DeleteFunc(more, func(a report.Anomaly) bool {
		return a.Severity == report.SeverityWarning && slices.ContainsFunc(said, func(b report.Anomaly) bool { return a.Code == b.Code })
	})
}

// expectedOf excuses a script's import that loads from the expected place, and holds the rest to the usual rules.
func expectedOf(im *imports.Import, expected *checkout.Place) *checkout.Place {
	if expected != nil && im.Found != nil && im.Found.LiesIn(*expected) {
		return expected
	}
	return nil
}

// judgeImport judges an import, with next steps that suit a launch.
func judgeImport(s *Resolution, im *imports.Import, expected *checkout.Place) finding.List {
	src := s.Asked.Source
	judge, config := imports.Judge, src.Config
	// A runner is meant to start its own copy, even from within that project.
	if im == s.Main && s.Package != nil && s.mainComesFrom(s.Package.Dist) {
		judge = imports.JudgeApartFromProject
	}
	findings := judge(im, expected)
	throughPath := im.Found != nil && im.Found.From(python.FromPythonPath)
	inCache := s.Package != nil && s.Package.Cached
	for i, anomaly := range findings {
		hint, is := &findings[i].Hint, catalogue.Code(anomaly.Code)
		hidden := is == catalogue.Shadowed || is == catalogue.CheckoutHidesInstall && inCache
		switch {
		case errors.Is(im.Err, core.ErrTracked), errors.Is(im.Err, core.ErrStranger):
			*hint = src.Hints.Trust
		case throughPath && hidden:
			*hint = report.Say("take %s out of PYTHONPATH in %s", report.Dir(im.Found.Entry.Dir), config)
			if own := s.Asked.Env["PYTHONPATH"]; own == im.Launch.Env["PYTHONPATH"] && !s.Asked.defines("PYTHONPATH") {
				*hint = report.Say("%s passes its own PYTHONPATH on: start it without, or set PYTHONPATH to nothing in %s", src.Starter,
					config)
			}
		case is == catalogue.WrongInterpreter:
			*hint = report.Say("make %s the command in %s", report.Path(im.Absence.Elsewhere[0].Interpreter), config)
		case inCache && isDamage(is):
			*hint = report.Say("delete %s, which the next launch makes again", report.Quoted(report.Dir(s.Package.Dir)))
		}
	}
	return findings
}

// isDamage reports whether a code says that a venv is no longer as it was made.
func isDamage(code catalogue.Code) bool {
	switch code {
	case catalogue.RecordMismatch, catalogue.RecordedFilesGone, catalogue.VenvBaseGone, catalogue.VenvBaseChanged:
		return true
	}
	return false
}

func unexpectedFile(s *Resolution, expected checkout.Place) finding.List {
	src := s.Asked.Source
	what := report.Say("%s starts %s, which is not in %s.", src.Opening, DescribeStarted(s), report.Path(expected.Path))
	next := report.Say("correct %s in %s", src.Definition, src.Config)
	switch {
	case expected.IsOtherWorktree(s.File):
		return catalogue.OtherWorktree.Fail(report.Say("%s That is another worktree of the same repository.", what), next)
	case slices.ContainsFunc(s.Needs, func(im *imports.Import) bool { return expectedOf(im, &expected) != nil }):
		return nil
	}
	return catalogue.UnexpectedOrigin.Fail(what, next)
}

func staleCache(s *Resolution) finding.List {
	src := s.Asked.Source
	built := s.Copy
	findings := install.JudgeInstalledCopy(built.Distribution, built.Source, built.Comparison)
	source, next := report.Quoted(report.Dir(built.Source.Path)), deleteCopy(s)
	switch byUV := !slices.Contains(s.Via, "pipx run"); {
	case byUV && s.Package.Local == "":
		next = report.Command("uv tool install --reinstall %s", report.Dir(built.Source.Path))
	case byUV:
		next = report.Say("touch %s, which makes uv build it again; uv run --directory %s follows every edit",
			report.Quoted(report.Path(built.Source.Project.File())), source)
	}
	for i := range findings {
		if findings[i].Severity == report.SeverityError {
			findings[i].Hint = next
			if s.Package.OwnKeys {
				findings[i].Severity = report.SeverityUnknown
				findings[i].Message = report.Say("%s The project's cache-keys decide whether uv builds it again.", findings[i].Message)
				findings[i].Hint = report.Say("start %s once, and check again; if it still differs, %s", src.Started, next)
			}
		}
	}
	return findings
}

func deleteCopy(s *Resolution) report.Message {
	return report.Say("delete %s, or add --no-cache to %s", report.Quoted(report.Dir(s.Package.Dir)), s.Asked.Source.Definition)
}

func oldArchive(s *Resolution) finding.List {
	p := s.Package
	if p == nil || !p.OldArchive {
		return nil
	}
	return catalogue.StaleCopy.Fail(
		report.Say("%s was installed from an earlier %s, which has since been replaced.", describePackage(p), report.Path(p.Local)),
		deleteCopy(s))
}

func floating(s *Resolution) finding.List {
	src := s.Asked.Source
	p := s.Package
	if p == nil || !p.Cached || p.Pinned() {
		return nil
	}
	return catalogue.FloatingVersion.Warn(
		report.Say("%s does not pin %s. The cache holds %s, and the next launch may fetch another.", src.Opening, describeSpec(p.Spec),
			describePackage(p)),
		report.Say("name an exact version, or a commit, in %s", src.Definition))
}
