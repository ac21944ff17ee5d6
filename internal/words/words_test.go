package words

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestInAgreesWithSplitting(t *testing.T) {
	letters := rapid.RuneFrom([]rune("ab \t\r\n"))
	rapid.Check(t, func(t *rapid.T) {
		word, list := rapid.StringOfN(letters, 0, 3, -1).Draw(t, "word"), rapid.StringOf(letters).Draw(t, "list")
		if got := In(word, list); got != slices.Contains(strings.Fields(list), word) {
			t.Fatalf("got %v", got)
		}
	})
}
