package main

import (
	"slices"
	"strings"
)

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
