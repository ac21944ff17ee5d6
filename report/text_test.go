package report

import (
	"strings"
	"testing"
)

func TestAHintIsWrappedUnlessItHoldsACommand(t *testing.T) {
	for hint, lines := range map[string]int{
		"check the name and its letter case, run from the project's directory, or name the file with --config": 2,
		"uv pip install --python .venv/bin/python --force-reinstall --no-deps --no-cache-dir .":                1,
		"launch with /usr/bin/python3, or uv pip install --python .venv/bin/python -e . --no-deps":             1,
	} {
		p := &page{Display: Display{Columns: 80}}
		p.next(4, hint)
		if got := strings.Count(p.String(), "\n"); got != lines {
			t.Errorf("got %d lines, want %d:\n%s", got, lines, p)
		}
	}
}
