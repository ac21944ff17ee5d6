package launch

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"selfcheck/checks/internal/core"
	"selfcheck/checks/internal/reader/audit"
	"selfcheck/checks/internal/reader/sandbox"
	"selfcheck/checks/internal/subject/checkout"
	"selfcheck/internal/host"
	"selfcheck/redact"
	"selfcheck/report"
)

// timetable is a made-up source, whose jobs are started by a program named ticker.
var timetable = Source{
	File: "/srv/timetable", Config: report.Name("timetable"),
	Definition: report.Say("the job"), Opening: report.Say("The job"), ChosenBy: "the job in",
	Starter: "ticker", Started: report.Say("the worker"), Built: report.Say("its worker"), CwdKey: report.Say("Within"),
	DirectChecks: report.Say("selfcheck import"),
	Hints: Hints{
		Trust: report.Say("sign the timetable"), StartOnce: report.Say("run ticker now"), MoveURL: report.Say("use Fetch"),
		SplitCommand: report.Say("use Run and With"), SplitArgument: report.Say("use one With for each word"),
	},
}

var wordsOfMCP = regexp.MustCompile(`(?i)\b(entry|client|mcp)\b`)

// printed returns a pack as the user sees it, which must owe no word to MCP.
func printed(t *testing.T, pack *report.Pack) string {
	t.Helper()
	var out strings.Builder
	if err := pack.Redact(redact.Options{}).WriteJSON(&out); err != nil {
		t.Fatal(err)
	}
	if word := wordsOfMCP.FindString(out.String()); word != "" {
		t.Errorf("the pack says %q:\n%s", word, &out)
	}
	return out.String()
}

func TestAnotherSourceGetsTheSameRulesInItsOwnWords(t *testing.T) {
	dir, elsewhere := t.TempDir(), t.TempDir()
	program, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	h := host.New([]string{"HOME=" + dir}, dir)
	runner := sandbox.New(h)
	defer runner.Close()

	for _, c := range []struct{ command, cwd, expect, want string }{
		{program, dir, program, ""},
		{program, dir, elsewhere, "correct the job in timetable"},
		{program, filepath.Join(dir, "gone"), "", "correct Within in timetable"},
		{"absent", dir, "", "the PATH that ticker gives the worker"},
		{"absent --port 80", dir, "", "use Run and With"},
	} {
		r := core.NewReaders(t.Context(), h, runner, new(atomic.Int64))
		l := Launch{
			Command: c.command, Args: []string{"--token", "hunter22"}, Cwd: c.cwd, Source: timetable,
			Env: host.Env{"PATH": dir, "DB_PASSWORD": "sesame77"}, DefinedVariables: []string{"DB_PASSWORD"},
			User: &User{UID: os.Geteuid(), From: report.Say("RunAs")},
		}
		auditor := audit.Auditor{Secrets: audit.NewSecrets(r.Hide)}
		auditor.Arguments(l.Args, audit.AsWritten)
		auditor.Named(audit.InVariable, "DB_PASSWORD", 1, l.Env["DB_PASSWORD"], audit.AsWritten)
		l.Audit = auditor.Items

		s := Read(r, l)
		pack := &report.Pack{Observed: DescribeStarted(s)}
		pack.Show(append(Show(s), ShowAudit(s.Audit)...)...)
		pack.Flag(append(Judge(s, checkout.ReadExpected(r, c.expect)), JudgeSecrets(s)...)...)
		pack.ShowReferences(ReadExpansions(r.Files, s))

		if hidden, _ := r.Hidden(); !slices.Equal(hidden, []string{"hunter22", "sesame77"}) {
			t.Errorf("hidden are %q", hidden)
		}
		text := printed(t, pack)
		if failed := pack.Verdict() == report.Fail; failed != (c.want != "") {
			t.Errorf("%+v has the wrong verdict:\n%s", c, text)
		}
		for _, want := range []string{c.want, "(from RunAs)", "holds a secret in plain text: argument --token, variable DB_PASSWORD"} {
			if !strings.Contains(text, want) {
				t.Errorf("%+v lacks %q:\n%s", c, want, text)
			}
		}
	}
}
