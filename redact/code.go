package redact

import (
	"strings"

	"selfcheck/internal/memo"
	"selfcheck/internal/secret"
	"selfcheck/internal/words"
)

// A traceback quotes source lines, in which a secret's name leads to code that holds no secret.

var (
	lookup      = memo.Pattern(`(?:\w\[|\.(?:get|pop|fetch)\(|(?i:env|env::var|EnvironmentVariable|getProperty)\()$`)
	sortingCall = memo.Pattern(`\b(?:sorted|sort|sort_values|min|max|groupby|nlargest|nsmallest)\(`)
	identifier  = memo.Pattern(`^[A-Za-z_][A-Za-z_.]*(?:[,() ]|$)`)
)

// isLookedUp reports whether a string, after before, only says where a secret is: os.environ["DB_PASSWORD"].
func isLookedUp(before, key string) bool {
	if !strings.HasSuffix(before, "[") && !strings.HasSuffix(before, "(") {
		return false
	}
	isVariable := key == strings.ToUpper(key) && strings.Contains(key, "_")
	isName := isVariable || secret.PossibleName(key) && !strings.ContainsFunc(key, words.IsDigit)
	return isName && nameEnd(key, 0) == len(key) && !secret.LikelyKey(key) &&
		lookup().MatchString(before[max(0, len(before)-lookAround):])
}

// isSortKey reports whether rest, which follows "key=", starts with a function.
func isSortKey(before, rest string) bool {
	const builtins = "len str int float abs repr sum min max ord lambda str.lower str.upper str.casefold"
	function := strings.TrimRight(identifier().FindString(rest), ",() ")
	if words.In(function, builtins) {
		return true
	}
	if function == "" || secret.LikelyKey(function) {
		return false
	}
	call := sortingCall().FindStringIndex(before)
	if call == nil {
		return false
	}
	// An odd quote would put the key within a string, such as a query.
	arguments := before[call[1]:]
	isInString := strings.Count(arguments, `"`)%2 == 1 || strings.Count(arguments, "'")%2 == 1
	return !isInString && strings.Count(arguments, "(") == strings.Count(arguments, ")")
}
