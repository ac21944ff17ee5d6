package imports

import (
	"selfcheck/checks/internal/phrase"
	"selfcheck/checks/internal/reader/python"
	"selfcheck/checks/internal/subject/interpreter"
	"selfcheck/report"
)

var pytestSources = []python.Source{python.FromPytestSetting, python.FromConftest, python.FromTestPackage, python.FromTestFile}

// showTests says how pytest is set up, and which file's import is answered. tests may be nil.
func showTests(tests *interpreter.Tests) []report.Evidence {
	if tests == nil {
		return nil
	}
	config := report.Say("no config file")
	if tests.Config != "" {
		config = report.Say("%s", report.Path(tests.Config))
	}
	return []report.Evidence{
		report.Fact("pytest", report.Say("rootdir %s, %s, import mode %s", report.Dir(tests.Root), config, report.Name(tests.Mode))),
		report.Fact("imported by", phrase.When(tests.At != "", report.Say("%s", report.Path(tests.At)))),
	}
}

func describePytestEntry(e *python.Entry) report.Message {
	switch {
	case e.File == "":
		return report.Say("pytest's -o pythonpath")
	case e.Source == python.FromPytestSetting:
		return report.Say("pytest's pythonpath setting in %s", report.Path(e.File))
	case e.Source == python.FromTestPackage:
		return report.Say("pytest, for the test package of %s", report.Path(e.File))
	}
	return report.Say("pytest, for %s", report.Path(e.File))
}

func remedyUnderPytest(c *Copy) report.Message {
	if c.From(python.FromPytestSetting) {
		return report.Say("take %s out of %s", report.Dir(c.Entry.Dir), describePytestEntry(c.Entry))
	}
	return report.Say("rename %s, or run pytest with --import-mode=importlib", DescribeWhere(c))
}
