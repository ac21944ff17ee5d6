package procinfo

import (
	"testing"
	"time"
)

func TestRenamedSince(t *testing.T) {
	start := time.Unix(1000, 0)
	before, after, later := start.Add(-time.Hour), start.Add(time.Minute), start.Add(time.Hour)
	for name, c := range map[string]struct {
		dir    fileTimes
		parent time.Time
		want   bool
	}{
		"renamed":                      {fileTimes{before, before, after}, after, true},
		"renamed, the old one removed": {fileTimes{before, before, after}, later, true},
		"renamed before the start":     {fileTimes{before, before, start}, later, false},
		"a new entry":                  {fileTimes{before, after, after}, later, false},
		"chmod":                        {fileTimes{before, before, later}, after, false},
		"copied up by overlayfs":       {fileTimes{after, before, after}, later, false},
	} {
		if got := c.dir.renamedSince(start, c.parent); got != c.want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

func (s ImageState) String() string {
	return [...]string{"current", "same bytes", "replaced", "gone", "overwritten", "unverified"}[s]
}
