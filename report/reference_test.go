package report

import (
	"strings"
	"testing"

	"selfcheck/redact"
)

func TestEveryKindOfTextShowsItsReference(t *testing.T) {
	find := func(_ Value, text string) []Expansion {
		start := strings.Index(text, "plum")
		return []Expansion{{start, start + len("plum"), Say("${V}")}}
	}
	for _, v := range []Value{
		Path("/gone/plum/a.py"), File("/gone/plum"), Dir("/gone/plum"), Module("a.plum"), Name("plum"), Commit("plum"), Prose("a plum"),
		Server("https://plum.example/a"), Repository("https://git.example/plum"), Quoted(Path("/gone/plum.py")),
	} {
		for _, showPaths := range []bool{false, true} {
			p := &Pack{Observed: Say("%s", v)}
			p.ShowReferences(find)
			got := p.Redact(redact.Options{ShowPaths: showPaths}).doc.Observed
			if strings.Contains(got, "plum") || strings.Contains(got, referenceMark) || !strings.Contains(got, "${V}") {
				t.Errorf("%#v is shown as %s", v, got)
			}
		}
	}
}
