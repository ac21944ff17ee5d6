package report

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"selfcheck/redact"
)

func shownFor(p Pack, o redact.Options, hint Message) shownAnomaly {
	p.Flag(Anomaly{Code: "x", Severity: SeverityError, Message: Say("x"), Hint: hint})
	return p.Redact(o).doc.Anomalies[0]
}

func TestAHintIsAnArgvOnlyWhenItIsOneCommand(t *testing.T) {
	pip := Command("%s -m pip install", Path("/usr/bin/python3"))
	for want, hint := range map[string]Message{
		"/usr/bin/python3|-m|pip|install|acme>=2": Command("%s %s%s", pip, Name("acme"), Version(">=2")),
		"/usr/bin/python3|-m|pip|install":         Say("make them one: %s", pip),
		"git|checkout|a b":                        Command("git %s checkout %s", Name(""), Name("a b")),
	} {
		if got := strings.Join(shownFor(Pack{}, redact.Options{}, hint).Command, "|"); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	for _, hint := range []Message{Say("delete it; then %s", pip), Say("%s, or rename it", pip), Say("%s, and then: %s", pip, pip), Say("see: %s", Name("x"))} {
		if shown := shownFor(Pack{}, redact.Options{}, hint); shown.Command != nil {
			t.Errorf("%q gave the argv %q", shown.Hint, shown.Command)
		}
	}
}

func TestAShellReadsACommandAsItsArgv(t *testing.T) {
	if runtime.GOOS == "windows" {
		return // there is no sh, and the next test has PowerShell's rules
	}
	word := rapid.StringOfN(rapid.RuneFrom([]rune(`ab '"$&;()*?|<>[]{}!#\=`+"`")), 1, 6, -1)
	rapid.Check(t, func(t *rapid.T) {
		shown := shownFor(Pack{}, redact.Options{ShowPaths: true}, Command("echo %s", Path("/"+word.Draw(t, "name"))))
		if standIn().MatchString(shown.Hint) {
			return
		}
		out, err := exec.Command("sh", "-c", `set -- `+shown.Hint+`; printf '%s\n' "$@"`).Output()
		if got := strings.Split(strings.TrimSuffix(string(out), "\n"), "\n"); err != nil || !slices.Equal(got, shown.Command) {
			t.Fatalf("sh reads %s as %q (%v), want %q", shown.Hint, got, err, shown.Command)
		}
	})
}

func TestPowerShellGetsItsOwnQuotes(t *testing.T) {
	onWindows := Pack{Tool: Tool{Platform: "windows/amd64"}}
	shown := shownFor(onWindows, redact.Options{ShowPaths: true}, Command("%s -e %s %s", Path(`C:\Program Files\python.exe`), Dir(`C:\it's`), Dir(`C:\src`)))
	if want := `& 'C:\Program Files\python.exe' -e 'C:\it''s' C:\src`; shown.Hint != want {
		t.Errorf("got %s, want %s", shown.Hint, want)
	}
}

func TestAPathIsRelativeOnlyWhereThatShowsNoPrivateName(t *testing.T) {
	root := t.TempDir()
	for _, dir := range []string{"zebra/.git", "zebra/.venv/conda-meta", "zebra/client-env/conda-meta", "zebra/packages/core", "other/.git"} {
		if err := os.MkdirAll(filepath.Join(root, dir), 0o755); err != nil {
			t.Fatal(err)
		}
	}
	for _, c := range []struct{ cwd, path, want string }{
		{"zebra", "zebra", "."},
		{"zebra", "zebra/.venv/bin/python", ".venv/bin/python"},
		{"zebra", "zebra/packages/core", "./packages/core"},
		{"zebra/packages/core", "zebra/.venv", "../../.venv"},
		{"zebra", "zebra/client-env/bin/python", "<venv>/bin/python"},
		{"zebra", "other", "<checkout>"},
		{".", "zebra/.venv", "<venv>"},
	} {
		shown := shownFor(Pack{Cwd: filepath.Join(root, c.cwd)}, redact.Options{}, Command("ls %s", Dir(filepath.Join(root, c.path))))
		if shown.Hint != "ls "+c.want {
			t.Errorf("from %s, %s gave %q, want %s", c.cwd, c.path, shown.Hint, c.want)
		}
	}
}

func TestValuesAreTypedAndRedacted(t *testing.T) {
	p := Pack{Secrets: []string{"plumcake"}}
	p.Flag(Anomaly{Message: Say("%s %s %s", PID(7), Say("%s %s", Version("1.0"), PID(7)), Quoted(Path("/usr/plumcake")))})
	got, _ := json.Marshal(p.Redact(redact.Options{}).doc.Anomalies[0].Values)
	want := `[{"type":"pid","value":"7"},{"type":"version","value":"1.0"},{"type":"path","value":"/usr/\u003cREDACTED\u003e"}]`
	if string(got) != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
