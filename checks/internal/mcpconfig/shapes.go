package mcpconfig

import (
	"path"
	"slices"
	"strings"
)

// harmlessClass classifies a literal in which no secret was found.
func harmlessClass(name, text string) Class {
	text = withoutScheme(strings.TrimSpace(text))
	switch {
	case text == "" && isSensitive(name), isPlaceholder(text):
		return Placeholder
	case isPath(name, text) && (isSensitive(name) || holdsSettings(name, text)):
		return FileReference
	}
	return PlainSetting
}

// holdsSettings reports whether a path leads to a file of the kind that keeps secrets.
func holdsSettings(name, file string) bool {
	if strings.HasSuffix(strings.ToUpper(name), "PATH") && !hasWord(name, "config key token secret secrets credentials") {
		return false
	}
	return hasWord(name, "config credentials secrets dotenv") || hasWord(path.Base(path.Dir(file)), "secret secrets credentials") ||
		hasWord(path.Base(file), "secret secrets credentials token env pem key")
}

// withoutScheme takes "Bearer" and its kin off the front of a credential.
func withoutScheme(text string) string {
	scheme, rest, _ := strings.Cut(text, " ")
	if rest = strings.TrimSpace(rest); oneOf(strings.ToLower(scheme), "bearer basic token bot apikey") && rest != "" &&
		(!strings.Contains(rest, " ") || isPlaceholder(rest)) {
		return rest
	}
	return text
}

func isPlaceholder(text string) bool {
	const longest = 80
	if text == "" || len(text) > longest || strings.Contains(text, "://") || strings.Contains(text, hole) {
		return false
	}
	lower := strings.ToLower(text)
	// What is left of sk-xxxx or ghp_... once the filler is gone is a short prefix.
	for _, filler := range []string{"xxx", "...", "***", "…"} {
		if strings.HasSuffix(lower, filler) && len(strings.NewReplacer("x", "", ".", "", "*", "", "-", "").Replace(lower)) <= len("github_pat_") {
			return true
		}
	}
	if looksRandom(text) {
		return false
	}
	for _, pair := range [][2]string{{"<", ">"}, {"{{", "}}"}, {"[", "]"}, {"{", "}"}} {
		if strings.HasPrefix(text, pair[0]) && strings.HasSuffix(text, pair[1]) && madeOf(strings.Trim(text, "<>[]{}"), "_-.' ") {
			return true
		}
	}
	return madeOf(text, "_- ") && len(words(text)) <= 8 &&
		(hasWord(text, "your changeme placeholder todo tbd redacted replaceme") || endsInWord(text, "here") ||
			oneOf(strings.Join(words(text), ""), "changeme replaceme password apikey token secret"))
}

// isPath has to tell a path from base64, which has slashes too.
func isPath(name, text string) bool {
	if text == "" || strings.ContainsAny(text, "\n\"") || strings.Contains(text, " -") || strings.Contains(text, "://") {
		return false
	}
	text = strings.ReplaceAll(text, `\`, "/")
	first, rest, nested := strings.Cut(text, "/")
	switch {
	case strings.ContainsAny(text, "=?"):
		return false
	case text == "." || text == "~", nested && (oneOf(first, ". .. ~ "+hole) || len(first) == 2 && first[1] == ':'):
		return true
	case strings.HasSuffix(name, "PATH") && !isSensitive(name):
		return true
	case nested && first == "":
		top, _, _ := strings.Cut(rest, "/")
		return !madeOf(text, "/+") || len(top) < 16 && top[min(1, len(top)):] == strings.ToLower(top[min(1, len(top)):]) && !looksRandom(top)
	case strings.ContainsAny(text, " @:;") || slices.ContainsFunc(strings.Split(text, "/"), looksRandom):
		return false
	}
	known := oneOf(strings.ToLower(path.Ext(text)), ".json .yaml .yml .toml .ini .cfg .conf .env .txt .pem .key .crt .p12 .pfx .db .py .js .mjs .cjs .ts .sh")
	return known || endsInWord(name, "file path dir") ||
		nested && (first[0] == '.' || oneOf(first, "secrets config credentials keys certs") || !isSensitive(name) && !looksRandom(text))
}

// isMode reports whether text chooses a behaviour, whatever the name that it is under.
func isMode(text string) bool {
	return oneOf(strings.ToLower(text), "true false yes no on off 0 1 none null auto default disabled enabled optional required "+
		"oauth oauth2 oidc basic bearer jwt apikey api-key api_key header env keyring keychain stdio sse http")
}

func isHex(text string) bool { return text != "" && strings.Trim(text, "0123456789abcdefABCDEF") == "" }

func isNumber(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }

func isUUID(text string) bool {
	const length = 36
	return len(text) == length && strings.Count(text, "-") == 4 && isHex(strings.ReplaceAll(text, "-", ""))
}

// isCommit reports whether text has the form of a full git commit or a SHA-256 digest.
func isCommit(text string) bool { return (len(text) == 40 || len(text) == 64) && isHex(text) }

// withoutDigest takes a commit or a digest off the end of a package, an image or a URL.
func withoutDigest(text string) string {
	for _, label := range []string{"sha256:", "sha512:", "sha256-", "sha384-", "sha512-", "sha256=", "h1:"} {
		if before, _, ok := strings.Cut(text, label); ok && (before == "" || !isAlphanumeric(rune(before[len(before)-1]))) {
			return strings.TrimRight(before, "@#")
		}
	}
	if i := strings.LastIndexAny(text, "@#"); i > 0 && isHex(text[i+1:]) && len(text)-i > 7 {
		return text[:i]
	}
	// An image may be tagged with a commit, and a Go version ends in one.
	if i := strings.LastIndexAny(text, ":-"); i > 0 && strings.ContainsAny(text[:i], "/.") {
		if id := strings.TrimPrefix(text[i+1:], "g"); isHex(id) && (len(id) == 12 || len(id) == 40) {
			return text[:i]
		}
	}
	return text
}

// looksRandom reports whether text holds a stretch that no person would make up.
func looksRandom(text string) bool {
	if isUUID(text) {
		return true
	}
	length, total := 0, 0
	for run := range strings.FieldsFuncSeq(text, func(r rune) bool { return !isAlphanumeric(r) }) {
		n, odd := len(run), oddities(run)
		length, total = length+n, total+odd
		// A longer run needs fewer oddities for each character, since chance evens out.
		switch {
		case n >= 16 && isHex(run) && (n >= 20 || !isNumber(run)),
			n >= 12 && odd*100 >= n*50, n >= 16 && odd*100 >= n*36, n >= 24 && odd*100 >= n*28, n >= 40 && odd*100 >= n*22:
			return true
		}
	}
	return length >= 20 && total*100 >= length*44
}

// oddities counts what is rare in words: changes between digits and the two
// cases, piles of consonants, and the rarest letters.
func oddities(run string) int {
	count, consonants := 0, 0
	var previous rune
	for i, r := range run {
		if i > 0 && (isDigit(r) != isDigit(previous) || isUpper(r) && isLower(previous)) {
			count++
		}
		if strings.ContainsRune("jqxzJQXZ", r) {
			count++
		}
		if consonants++; isDigit(r) || strings.ContainsRune("aeiouAEIOU", r) {
			consonants = 0
		}
		if consonants > 3 {
			count++
		}
		previous = r
	}
	return count
}

// looksLikePassword spots the mix of letters, digits and symbols that password rules ask for.
func looksLikePassword(text string) bool {
	return len(text) >= 8 && madeOf(text, "!#$%^&*@_-+?.") && strings.ContainsAny(text, "!#$%&") &&
		strings.ContainsFunc(text, isDigit) && strings.ContainsFunc(text, isLower) && text[0] != '#' && text[0] != '%'
}
