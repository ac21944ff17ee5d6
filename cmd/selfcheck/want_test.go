//go:build unix

package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"golang.org/x/sys/unix"
)

var packSchema = sync.OnceValue(func() *jsonschema.Schema { return jsonschema.NewCompiler().MustCompile("../../docs/pack.schema.json") })

type result struct {
	stdout, stderr string
	code           int
}

// selfcheck runs the binary once, and holds it to the promises that every run makes.
func (w *world) selfcheck(args ...string) result {
	var stdout, stderr bytes.Buffer
	cmd := w.command(append([]string{w.Getenv("SELFCHECK")}, args...)...)
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	before := w.snapshot()
	_ = cmd.Run() // the exit code is judged by the caller
	after := w.snapshot()
	for path := range before {
		if before[path] != after[path] {
			w.Fatalf("selfcheck changed %s", path)
		}
	}
	forbidden := []string{plantedSecret, "goroutine ", "%s", "%!"}
	if !slices.Contains(args, "--show-paths") {
		forbidden = append(forbidden, privateUser, privateProject, w.root)
	}
	if !slices.Contains(args, "--color") {
		forbidden = append(forbidden, "\x1b")
	}
	r := result{stdout.String(), stderr.String(), cmd.ProcessState.ExitCode()}
	for _, word := range forbidden {
		if strings.Contains(r.stdout+r.stderr, word) {
			w.Fatalf("selfcheck printed %q:\n%s%s", word, r.stdout, r.stderr)
		}
	}
	return r
}

// snapshot has directories too, whose times move when a file is added.
func (w *world) snapshot() map[string]string {
	state := map[string]string{}
	_ = filepath.WalkDir(w.root, func(path string, _ fs.DirEntry, _ error) error {
		var stat unix.Stat_t
		_ = unix.Lstat(path, &stat) // a script may make a file unreadable on purpose
		state[path] = fmt.Sprint(stat.Ino, stat.Mode, stat.Size, stat.Mtim, stat.Ctim)
		return nil
	})
	return state
}

func (w *world) publish(r result) {
	_, _ = io.WriteString(w.Stdout(), r.stdout)
	_, _ = io.WriteString(w.Stderr(), r.stderr)
}

func (w *world) redacted(args []string) { w.publish(w.selfcheck(args...)) }

func (w *world) want(args []string) {
	outcome, wantCodes, _ := strings.Cut(args[0], ":")
	wantExit, known := map[string]int{"pass": exitPass, "warn": exitPass, "fail": exitFail, "usage": exitUsage, "unknown": exitUnknown}[outcome]
	with := func(flags ...string) result { return w.selfcheck(slices.Concat(args[1:2], flags, args[2:])...) }
	shown := with("--show-paths")
	results := []result{with("--format=json"), with("--format=markdown"), shown}
	for _, r := range results {
		if !known || r.code != wantExit || (r.stdout == "") != (outcome == "usage") || (r.stderr == "") == (outcome == "usage") {
			w.Fatalf("exit %d, want %s:\n%s%s", r.code, args[0], shown.stdout, shown.stderr)
		}
	}
	if outcome == "usage" {
		if lines := strings.Split(strings.TrimSpace(shown.stderr), "\n"); len(lines) != 2 || !strings.HasPrefix(lines[1], "hint: ") {
			w.Fatalf("want one line and a hint:\n%s", shown.stderr)
		}
	} else if codes := w.codesOf(results[0].stdout); codes != wantCodes {
		w.Fatalf("anomalies %q, want %q:\n%s", codes, wantCodes, shown.stdout)
	}
	w.publish(shown)
}

func (w *world) codesOf(pack string) string {
	document, err := jsonschema.UnmarshalJSON(strings.NewReader(pack))
	w.Check(err)
	w.Check(packSchema().Validate(document))
	var parsed struct{ Anomalies []struct{ Code string } }
	w.Check(json.Unmarshal([]byte(pack), &parsed))
	var codes []string
	for _, anomaly := range parsed.Anomalies {
		codes = append(codes, anomaly.Code)
	}
	return strings.Join(codes, ",")
}
