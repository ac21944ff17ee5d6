package main

import (
	"context"
	"slices"
	"strings"
	"time"
	"unicode"

	"selfcheck/checks"
	"selfcheck/report"
)

// suggestTimeout bounds the search for what a word names.
const suggestTimeout = 10 * time.Second

// unknownAssertion takes the first argument for a slip, or for a subject that lacks its assertion.
func (p *program) unknownAssertion(given string, rest, names []string) error {
	// In "selfcheck which acme" the subject is acme, although which is a command.
	standsAlone := len(rest) == 0 || strings.HasPrefix(rest[0], "-")
	if standsAlone && slices.Contains([]string{"version", "-v", "-V", "-version"}, given) {
		return usage(say(`unknown assertion "%s"`, report.Prose(given)), say("did you mean selfcheck --version?"))
	}
	if strings.HasPrefix(given, "-") {
		return usage(say("the assertion comes first, before its flags"), say("for example: selfcheck import acme --json"))
	}
	var hints []report.Value
	if standsAlone {
		ctx, cancel := context.WithTimeout(onInterrupt(), suggestTimeout)
		defer cancel()
		hints = checks.Suggest(ctx, p.host, given)
	}
	if guess := closest(given, names); guess != "" {
		hints = append(hints, say("did you mean selfcheck %s?", report.Name(guess)))
	}
	if len(hints) == 0 {
		// A module that cannot be found is the very thing that import explains.
		if standsAlone && isIdentifier(given) {
			hints = append(hints, say("if it is a Python module that is missing: selfcheck import %s", report.Prose(given)))
		}
		hints = append(hints, say("run selfcheck alone to see which one fits your symptom"))
	}
	return usage(say(`unknown assertion "%s"`, report.Prose(given)), report.Join("; ", hints...))
}

func isIdentifier(word string) bool {
	isPart := func(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }
	return word != "" && !unicode.IsDigit(rune(word[0])) && strings.TrimFunc(word, isPart) == ""
}

func hintForNode() report.Message {
	return say("for Node, use selfcheck binary COMMAND, or selfcheck live --port PORT")
}

// closest returns the name that a word is most likely a slip for, or "".
func closest(word string, names []string) string {
	word = strings.ToLower(word[:min(len(word), 40)])
	best, least := "", min(3, (len(word)+1)/2)
	for _, name := range names {
		distance := editDistance(word, name)
		if len(word) > 2 && strings.HasPrefix(name, word) || isAnagram(word, name) {
			distance = min(distance, 1)
		}
		if distance < least {
			best, least = name, distance
		}
	}
	return best
}

// isAnagram catches two swapped letters, which are two edits and so too many for a short word.
func isAnagram(a, b string) bool {
	return slices.Equal(slices.Sorted(slices.Values([]byte(a))), slices.Sorted(slices.Values([]byte(b))))
}

func editDistance(a, b string) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		diagonal := row[0]
		row[0]++
		for j := range len(b) {
			cost := 1
			if a[i] == b[j] {
				cost = 0
			}
			diagonal, row[j+1] = row[j+1], min(row[j]+1, row[j+1]+1, diagonal+cost)
		}
	}
	return row[len(b)]
}
