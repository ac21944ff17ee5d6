package rules

import (
	"errors"
	"slices"
	"strings"

	"selfcheck/checks/internal/evidence"
	"selfcheck/checks/internal/gather"
	"selfcheck/checks/internal/reader/launcher"
	"selfcheck/checks/internal/reader/python"
	"selfcheck/report"
)

func serverCode(s *gather.Server, expected *gather.Place) Findings {
	var findings Findings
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
			findings = causeOr(findings, possibleWrapper(s))
		}
	} else if s.IsShellScript && !fileNamed {
		findings = append(opaqueLauncher.unknown(
			say("The entry starts %s, a shell script that does more than set up one command, so what it starts cannot be told.", path(s.File.Path)),
			say("check that code directly, with selfcheck mcp --module or selfcheck binary; if the script is the server, name it with --expect")), findings...)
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
			findings = causeOr(findings, unsaid(more, findings))
		}
	}
	if s.Output != nil && len(s.Output.Newer) > 0 {
		findings = append(findings, lowered(Output(s.Output), report.SeverityWarning)...)
	}
	return findings
}

func possibleWrapper(s *gather.Server) Findings {
	return opaqueLauncher.unknown(
		say("The entry starts %s and seems to hand it another command, so it may be a wrapper that selfcheck does not follow.", evidence.Started(s)),
		say("check that command's code directly, with selfcheck mcp --module or selfcheck binary; if this is the server itself, name it with --expect"))
}

// unsaid drops the warnings on a package's __main__ that the package already has.
func unsaid(more, said Findings) Findings {
	return slices.DeleteFunc(more, func(a report.Anomaly) bool {
		return a.Severity == report.SeverityWarning && slices.ContainsFunc(said, func(b report.Anomaly) bool { return a.Code == b.Code })
	})
}

// expectedOf excuses a script's import that loads from the expected place, and holds the rest to the usual rules.
func expectedOf(im *gather.Import, expected *gather.Place) *gather.Place {
	if expected != nil && im.Found != nil && im.Found.LiesIn(*expected) {
		return expected
	}
	return nil
}

// serverImport is Import, with next steps that suit an entry.
func serverImport(s *gather.Server, im *gather.Import, expected *gather.Place) Findings {
	findings, config := Import(im, expected), evidence.Config(s.Entry.Winner.File)
	throughPath := im.Found != nil && im.Found.From(python.FromPythonPath)
	inCache := s.Package != nil && s.Package.Cached
	for i, finding := range findings {
		switch hint, is := &findings[i].Hint, code(finding.Code); {
		case errors.Is(im.Err, gather.ErrTracked), errors.Is(im.Err, gather.ErrStranger):
			*hint = say("if you trust it, pass --config %s", quoted(path(s.Entry.Winner.File)))
			if strings.HasPrefix(s.Entry.Winner.File, "$") {
				*hint = say("if you trust it, save %s as a file, and name that with --config", config)
			}
		case throughPath && (is == shadowed || is == checkoutHidesInstall && inCache):
			*hint = say("take %s out of PYTHONPATH in %s", dir(im.Found.Entry.Dir), config)
			if own := s.Entry.Env["PYTHONPATH"]; own == im.Launch.Env["PYTHONPATH"] && !slices.Contains(s.Entry.EntryEnv, "PYTHONPATH") {
				*hint = say("%s passes its own PYTHONPATH on: start it without, or set PYTHONPATH to nothing in %s", name(s.Entry.Client), config)
			}
		case is == wrongInterpreter:
			*hint = say("make %s the command in %s", path(im.Absence.Elsewhere[0].Interpreter), config)
		case inCache && (is == recordMismatch || is == recordedFilesGone || is == venvBaseGone || is == venvBaseChanged):
			*hint = say("delete %s, which the next launch makes again", quoted(dir(s.Package.Dir)))
		}
	}
	return findings
}

func unexpectedFile(s *gather.Server, expected gather.Place) Findings {
	what := say("The entry starts %s, which is not in %s.", evidence.Started(s), path(expected.Path))
	next := say("correct the entry in %s", evidence.Config(s.Entry.Winner.File))
	switch {
	case expected.IsOtherWorktree(s.File):
		return otherWorktree.fail(say("%s That is another worktree of the same repository.", what), next)
	case slices.ContainsFunc(s.Needs, func(im *gather.Import) bool { return expectedOf(im, &expected) != nil }):
		return nil
	}
	return unexpectedOrigin.fail(what, next)
}

func staleCache(s *gather.Server) Findings {
	built := s.Copy
	findings := InstalledCopy(built.Distribution, built.Source, built.Comparison)
	source, next := quoted(dir(built.Source.Path)), deleteCopy(s.Package)
	switch byUV := !slices.Contains(s.Via, "pipx run"); {
	case byUV && s.Package.Local == "":
		next = say("uv tool install --reinstall %s", source)
	case byUV:
		next = say("touch %s, which makes uv build it again; uv run --directory %s follows every edit", quoted(path(built.Source.Project.File())), source)
	}
	for i := range findings {
		if findings[i].Severity == report.SeverityError {
			findings[i].Hint = next
			if s.Package.OwnKeys {
				findings[i].Severity = report.SeverityUnknown
				findings[i].Message = say("%s The project's cache-keys decide whether uv builds it again.", findings[i].Message)
				findings[i].Hint = say("start the server once, and check again; if it still differs, %s", next)
			}
		}
	}
	return findings
}

func deleteCopy(p *launcher.Package) message {
	return say("delete %s, or add --no-cache to the entry", quoted(dir(p.Dir)))
}

func oldArchive(p *launcher.Package) Findings {
	if p == nil || !p.OldArchive {
		return nil
	}
	return staleCopy.fail(say("%s was installed from an earlier %s, which has since been replaced.", evidence.Package(p), path(p.Local)), deleteCopy(p))
}

func floating(p *launcher.Package) Findings {
	if p == nil || !p.Cached || p.Pinned() {
		return nil
	}
	return floatingVersion.warn(
		say("The entry does not pin %s. The cache holds %s, and the next launch may fetch another.", evidence.Spec(p.Spec), evidence.Package(p)),
		say("name an exact version, or a commit, in the entry"))
}
