package rules

import (
	"os"
	"regexp"
	"slices"
	"testing"
)

func matchesIn(t *testing.T, file, pattern string) []string {
	text, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	var found []string
	for _, match := range regexp.MustCompile(pattern).FindAllSubmatch(text, -1) {
		found = append(found, string(match[1]))
	}
	slices.Sort(found)
	return found
}

func TestManualEqualsCatalogue(t *testing.T) {
	catalogue := matchesIn(t, "codes.go", `code = "(.*)"`)
	manual := matchesIn(t, "../../../docs/anomalies.md", "(?m)^\\| `([a-z]+(?:-[a-z]+)*)` \\| [^|]+ \\| [^|]+ \\|$")
	for _, code := range slices.Concat(catalogue, manual) {
		if !slices.Contains(catalogue, code) || !slices.Contains(manual, code) {
			t.Errorf("%s is in only one of codes.go and docs/anomalies.md", code)
		}
	}
	if len(catalogue) == 0 || len(catalogue) != len(manual) {
		t.Errorf("%d codes, and %d rows in the manual", len(catalogue), len(manual))
	}
}
