package python

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"selfcheck/internal/files"
)

// answerOf encodes records whose fields are parted by a bar.
func answerOf(records ...string) []byte {
	text := "noise" + marker
	for _, record := range records {
		fields := strings.Split(record, "|")
		text += fmt.Sprintf("%d\x00%s\x00", len(fields), strings.Join(fields, "\x00"))
	}
	return []byte(text)
}

const identity = "python|cpython|3.12.4|/v/bin/python|/v|/usr|/user"

var wholeAnswer = answerOf(identity, "stdlib|/std", "sites|/site", "path|/cwd|/std|/site",
	"module|acme", "level|acme", "copy|/cwd/acme.py||||", "copy|/site/acme/__init__.py||/site||True|/site/acme", "end")

func TestParseAnswer(t *testing.T) {
	r, err := parseAnswer(files.Host(), Launch{Cwd: filepath.FromSlash("/cwd")}, []byte(filepath.FromSlash(string(wholeAnswer))))
	if err != nil {
		t.Fatal(err)
	}
	level := r.Lookups["acme"].Last()
	if len(level.Copies) != 2 || !level.Winner().From(FromCwd) || !level.Copies[1].From(FromSite) || level.Copies[1].Place() != filepath.FromSlash("/site/acme") {
		t.Errorf("got %+v", level)
	}
}

func TestBrokenAnswerIsNone(t *testing.T) {
	broken := [][]byte{answerOf("end"), answerOf(identity, "copy|x", "end"), answerOf(identity, "module|acme", "end"), []byte(tooOld + "hunter2x")}
	for cut := range len(wholeAnswer) - 1 {
		broken = append(broken, wholeAnswer[:cut])
	}
	for _, answer := range broken {
		if _, err := parseAnswer(files.Host(), Launch{Cwd: "/cwd"}, answer); !errors.Is(err, ErrNoAnswer) {
			t.Errorf("%q: got %v", answer, err)
		}
	}
}

func FuzzParseAnswer(f *testing.F) {
	f.Add(wholeAnswer)
	f.Add(answerOf(identity, "hook|import x|/a", "path|/a", "module|a.b", "level|a", "shared", "cached|/c|stale", "level|a.b", "error|OSError", "end"))
	f.Fuzz(func(t *testing.T, stdout []byte) {
		r, err := parseAnswer(files.Host(), Launch{Cwd: "/cwd"}, stdout)
		if (r == nil) == (err == nil) {
			t.Fatalf("got %v and %v", r, err)
		}
		if r != nil {
			for name, lookup := range r.Lookups {
				if len(lookup.Levels) == 0 {
					t.Fatalf("%q has no level", name)
				}
			}
		}
	})
}

func TestParseArgs(t *testing.T) {
	for args, want := range map[string]CommandLine{
		"-I -u app.py -E":          {Options: "Iu", Script: "app.py"},
		"-sm acme -I":              {Options: "s", Module: "acme"},
		"-X importtime -Werror -c": {},
		"-Ecpass":                  {Options: "E", Code: "pass"},
		"- app.py":                 {},
	} {
		if got := ParseArgs(strings.Fields(args)); got != want {
			t.Errorf("%s: got %+v, want %+v", args, got, want)
		}
	}
}

func FuzzParseArgs(f *testing.F) {
	f.Add("-IB -W error -X dev -m acme --flag")
	f.Add("-u -- script.py")
	f.Fuzz(func(t *testing.T, text string) {
		line := ParseArgs(strings.Split(text, " "))
		if line.Script != "" && line.Module+line.Code != "" || line.Module != "" && line.Code != "" {
			t.Fatalf("it runs two things: %+v", line)
		}
	})
}
