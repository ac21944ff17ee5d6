package redact

import (
	"path"
	"slices"
	"strings"

	"selfcheck/internal/words"
)

// impersonal logins identify nobody, and are words that a pack needs.
const impersonal = "root user admin administrator ubuntu debian runner node python vscode nobody daemon " +
	"www-data test tester dev app git build builder docker vagrant jovyan guest main home venv checkout dir redacted"

// personalNames also takes the name of a home, since in a container or under
// cron there may be no other record of the user.
func personalNames(users, homes []string) []string {
	for _, home := range homes {
		home = normal(home)
		if words.In(path.Base(path.Dir(home)), "home Users") {
			users = append(slices.Clip(users), path.Base(home))
		}
	}
	var names []string
	for _, user := range users {
		user = lower(user)
		if user != "" && !words.In(user, impersonal) && !slices.Contains(names, user) {
			names = append(names, user)
		}
	}
	slices.SortFunc(names, func(a, b string) int { return len(b) - len(a) })
	return names
}

// maskNames hides login names where they stand as words.
func maskNames(text string, names []string) string {
	for _, name := range names {
		folded := lower(text)
		out := edited{text: text}
		for from := 0; ; {
			found := strings.Index(folded[from:], name)
			if found < 0 {
				break
			}
			start := from + found
			from = start + len(name)
			if standsAsName(text, start, from) {
				out.replace(start, from, "<user>")
			}
		}
		text = out.String()
	}
	return text
}

func standsAsName(text string, start, end int) bool {
	next := byte(' ')
	if end < len(text) {
		next = text[end]
	}
	// Up to three letters are as likely a word, except in a branch or a prompt.
	if end-start <= 3 {
		afterSlash := strings.HasSuffix(text[:start], "/")
		return startsWord(text, start) && !afterSlash && strings.IndexByte("/@", next) >= 0
	}
	return (startsWord(text, start) || isDigit(text[start-1])) && !isLetter(next)
}
