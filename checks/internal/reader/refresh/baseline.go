package refresh

import (
	"encoding/json"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"time"

	"selfcheck/internal/files"
)

// A Baseline is what an earlier pack recorded of a process. Users keep such
// packs, so every form of these facts that was ever released must stay readable.
type Baseline struct {
	PID int
	// Started is when the process started, and Taken when the pack was made, in whole seconds.
	Started, Taken        time.Time
	Objects, Fingerprints []Record
}

// A Record is an object and its address, or a pointer and its fingerprint.
// Parts of Name may have been redacted.
type Record struct {
	Name, Value string
	// File is the last part of the name of a fingerprint's file.
	File string
}

// Names reports whether the record is about name.
func (r Record) Names(name string) bool {
	before, _, redacted := strings.Cut(r.Name, "<")
	after := r.Name[strings.LastIndex(r.Name, ">")+1:]
	fitsAround := strings.HasPrefix(name, before) && strings.HasSuffix(name, after)
	return r.Name == name || redacted && fitsAround
}

// Unredacted reports whether redaction left the name as it was typed.
func (r Record) Unredacted() bool { return !strings.Contains(r.Name, "<") }

// ReadBaseline reads a JSON pack. Anything else is a *files.SyntaxError.
func ReadBaseline(fsys *files.FS, file string) (*Baseline, error) {
	text, err := fsys.ReadText(file)
	if err != nil {
		return nil, err
	}
	return parseBaseline(file, text)
}

func parseBaseline(file, text string) (*Baseline, error) {
	var pack struct {
		Schema   int
		Time     string
		Evidence []struct{ Key, Value string }
	}
	if json.Unmarshal([]byte(text), &pack) != nil || pack.Schema < 1 {
		return nil, &files.SyntaxError{Path: file, Want: "a JSON pack"}
	}
	object := regexp.MustCompile(`^(.+): \S+ at (0x[0-9a-f]+)$`)
	fingerprint := regexp.MustCompile(`^([0-9a-f]{4}) for #(.*?) in (.*)`)
	b := &Baseline{}
	b.Taken, _ = time.Parse(time.RFC3339, pack.Time)
	for _, fact := range pack.Evidence {
		switch fact.Key {
		case "pid":
			b.PID, _ = strconv.Atoi(fact.Value)
		case "started":
			b.Started, _ = time.Parse(time.RFC3339, fact.Value)
		case "object":
			if match := object.FindStringSubmatch(fact.Value); match != nil {
				b.Objects = append(b.Objects, Record{Name: match[1], Value: match[2]})
			}
		case "fingerprint":
			if match := fingerprint.FindStringSubmatch(fact.Value); match != nil {
				b.Fingerprints = append(b.Fingerprints, Record{Name: match[2], Value: match[1], File: filepath.Base(match[3])})
			}
		}
	}
	if b.PID < 1 || b.Started.IsZero() {
		return nil, &files.SyntaxError{Path: file, Want: "a pack about a running process"}
	}
	return b, nil
}

// Is reports whether a process is the one that the baseline describes. Start
// times drift a little with the clock.
func (b *Baseline) Is(pid int, started time.Time) bool {
	return pid == b.PID && started.Sub(b.Started).Abs() < 3*time.Second
}
