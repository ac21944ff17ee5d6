package mcp

import (
	"errors"
	"slices"
	"strings"

	"selfcheck/checks/internal/catalogue"
	"selfcheck/checks/internal/core"
	"selfcheck/checks/internal/finding"
	"selfcheck/checks/internal/reader/launcher"
	"selfcheck/checks/internal/reader/python"
	"selfcheck/checks/internal/subject/artifact"
	"selfcheck/checks/internal/subject/checkout"
	"selfcheck/checks/internal/subject/imports"
	"selfcheck/checks/internal/subject/install"
	"selfcheck/report"
)

func serverCode(s *Server, expected *checkout.Place) finding.List {
	var findings finding.List
	placeNamed := expected != nil
	fileNamed := placeNamed && (expected.Real == s.File.Real || expected.IsOtherWorktree(s.File))
	if s.Copy != nil {
		findings = staleCache(s)
		// A faithful build of the expected source is that source.
		if expected != nil && expected.Holds(s.Copy.Source.Place) && (s.Main == nil || s.Main.Found != nil && s.Main.Found.Owner == s.Copy.Dist) {
			expected = nil
		}
	}
	if s.Main != nil {
		findings = append(serverImport(s, s.Main, expected), findings...)
		if s.HandsOver && !placeNamed {
			findings = finding.CauseOr(findings, possibleWrapper(s))
		}
	} else if s.IsShellScript && !fileNamed {
		findings = append(catalogue.OpaqueLauncher.Unknown(
			report.Say("The entry starts %s, a shell script that does more than set up one command, so what it starts cannot be told.", report.Path(s.File.Path)),
			report.Say("check that code directly, with selfcheck mcp --module or selfcheck binary; if the script is the server, name it with --expect")), findings...)
	} else if s.HandsOver && !fileNamed {
		findings = append(possibleWrapper(s), findings...)
	} else if expected != nil && !expected.Holds(s.File) {
		findings = append(unexpectedFile(s, *expected), findings...)
	}
	for _, im := range s.Needs {
		more := serverImport(s, im, expectedOf(im, expected))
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

func possibleWrapper(s *Server) finding.List {
	return catalogue.OpaqueLauncher.Unknown(
		report.Say("The entry starts %s and seems to hand it another command, so it may be a wrapper that selfcheck does not follow.", DescribeStarted(s)),
		report.Say("check that command's code directly, with selfcheck mcp --module or selfcheck binary; if this is the server itself, name it with --expect"))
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

// serverImport is Import, with next steps that suit an entry.
func serverImport(s *Server, im *imports.Import, expected *checkout.Place) finding.List {
	findings, config := imports.Judge(im, expected), DescribeConfig(s.Entry.Winner.File)
	throughPath := im.Found != nil && im.Found.From(python.FromPythonPath)
	inCache := s.Package != nil && s.Package.Cached
	for i, anomaly := range findings {
		switch hint, is := &findings[i].Hint, catalogue.Code(anomaly.Code); {
		case errors.Is(im.Err, core.ErrTracked), errors.Is(im.Err, core.ErrStranger):
			*hint = report.Say("if you trust it, pass --config %s", report.Quoted(report.Path(s.Entry.Winner.File)))
			if strings.HasPrefix(s.Entry.Winner.File, "$") {
				*hint = report.Say("if you trust it, save %s as a file, and name that with --config", config)
			}
		case throughPath && (is == catalogue.Shadowed || is == catalogue.CheckoutHidesInstall && inCache):
			*hint = report.Say("take %s out of PYTHONPATH in %s", report.Dir(im.Found.Entry.Dir), config)
			if own := s.Entry.Env["PYTHONPATH"]; own == im.Launch.Env["PYTHONPATH"] && !slices.Contains(s.Entry.EntryEnv, "PYTHONPATH") {
				*hint = report.Say("%s passes its own PYTHONPATH on: start it without, or set PYTHONPATH to nothing in %s", report.Name(s.Entry.Client), config)
			}
		case is == catalogue.WrongInterpreter:
			*hint = report.Say("make %s the command in %s", report.Path(im.Absence.Elsewhere[0].Interpreter), config)
		case inCache && (is == catalogue.RecordMismatch || is == catalogue.RecordedFilesGone || is == catalogue.VenvBaseGone || is == catalogue.VenvBaseChanged):
			*hint = report.Say("delete %s, which the next launch makes again", report.Quoted(report.Dir(s.Package.Dir)))
		}
	}
	return findings
}

func unexpectedFile(s *Server, expected checkout.Place) finding.List {
	what := report.Say("The entry starts %s, which is not in %s.", DescribeStarted(s), report.Path(expected.Path))
	next := report.Say("correct the entry in %s", DescribeConfig(s.Entry.Winner.File))
	switch {
	case expected.IsOtherWorktree(s.File):
		return catalogue.OtherWorktree.Fail(report.Say("%s That is another worktree of the same repository.", what), next)
	case slices.ContainsFunc(s.Needs, func(im *imports.Import) bool { return expectedOf(im, &expected) != nil }):
		return nil
	}
	return catalogue.UnexpectedOrigin.Fail(what, next)
}

func staleCache(s *Server) finding.List {
	built := s.Copy
	findings := install.JudgeInstalledCopy(built.Distribution, built.Source, built.Comparison)
	source, next := report.Quoted(report.Dir(built.Source.Path)), deleteCopy(s.Package)
	switch byUV := !slices.Contains(s.Via, "pipx run"); {
	case byUV && s.Package.Local == "":
		next = report.Say("uv tool install --reinstall %s", source)
	case byUV:
		next = report.Say("touch %s, which makes uv build it again; uv run --directory %s follows every edit", report.Quoted(report.Path(built.Source.Project.File())), source)
	}
	for i := range findings {
		if findings[i].Severity == report.SeverityError {
			findings[i].Hint = next
			if s.Package.OwnKeys {
				findings[i].Severity = report.SeverityUnknown
				findings[i].Message = report.Say("%s The project's cache-keys decide whether uv builds it again.", findings[i].Message)
				findings[i].Hint = report.Say("start the server once, and check again; if it still differs, %s", next)
			}
		}
	}
	return findings
}

func deleteCopy(p *launcher.Package) report.Message {
	return report.Say("delete %s, or add --no-cache to the entry", report.Quoted(report.Dir(p.Dir)))
}

func oldArchive(p *launcher.Package) finding.List {
	if p == nil || !p.OldArchive {
		return nil
	}
	return catalogue.StaleCopy.Fail(report.Say("%s was installed from an earlier %s, which has since been replaced.", DescribePackage(p), report.Path(p.Local)), deleteCopy(p))
}

func floating(p *launcher.Package) finding.List {
	if p == nil || !p.Cached || p.Pinned() {
		return nil
	}
	return catalogue.FloatingVersion.Warn(
		report.Say("The entry does not pin %s. The cache holds %s, and the next launch may fetch another.", DescribeSpec(p.Spec), DescribePackage(p)),
		report.Say("name an exact version, or a commit, in the entry"))
}
