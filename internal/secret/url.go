package secret

import (
	"strings"

	"selfcheck/internal/memo"
	"selfcheck/internal/words"
)

// UserInfoEnd finds the @ that ends the user info in what follows a URL's ://,
// or gives -1. net/url rejects just the URLs that matter most here: those with
// a raw @, / or # in the password. Such a password makes the end a guess, so
// there is the likely one and the furthest possible.
func UserInfoEnd(rest string) (likely, possible int) {
	authority := rest
	if end := strings.IndexAny(rest, "/?#"); end >= 0 {
		authority = rest[:end]
	}
	at, last := strings.LastIndexByte(authority, '@'), strings.LastIndexByte(rest, '@')
	apparent := authority[at+1:]
	isIPv6 := strings.HasPrefix(apparent, "[") && strings.Contains(apparent, "]")
	if at == last || !strings.Contains(authority, ":") || isIPv6 {
		return at, at
	}
	host, port, hasPort := strings.Cut(apparent, ":")
	number, _, _ := strings.Cut(port, ";") // JDBC's parameters follow the port
	switch after := rest[last+1:]; {
	case at < 0 && !words.IsNumber(number):
		return last, last
	case hasPort && !words.IsNumber(port), at < 0 && hostAndPath().MatchString(after):
		return at, last
	case strings.Contains(host, "."), host == "localhost":
		return at, at
	case rest[last-1] == '/', strings.HasSuffix(rest[:last], ".git"), StartsVersion(after) && !address().MatchString(after):
		return at, at // a scope, a ref or a version
	}
	return at, last
}

// StartsVersion reports whether what follows an @ reads as a version.
func StartsVersion(text string) bool { return version().MatchString(text) }

var (
	hostAndPath = memo.Pattern(`^[^/@]+\.[a-z]+(?::\d+)?/`)
	version     = memo.Pattern(`^v?\d+\.\d`)
	address     = memo.Pattern(`^\d+(?:\.\d+){3}`)
)
