package audit

import (
	"path"
	"slices"
	"strings"

	"selfcheck/internal/secret"
	"selfcheck/internal/words"
)

// harmlessClass classifies a literal in which no secret was found.
func harmlessClass(name, text string) Class {
	text = withoutScheme(strings.TrimSpace(text))
	switch {
	case text == "" && secret.LikelyName(name), isPlaceholder(text):
		return Placeholder
	case isPath(name, text) && (secret.LikelyName(name) || holdsSettings(name, text)):
		return FileReference
	}
	return PlainSetting
}

// holdsSettings reports whether a path leads to a file of the kind that keeps secrets.
func holdsSettings(name, file string) bool {
	if strings.HasSuffix(strings.ToUpper(name), "PATH") && !words.AnyIn(name, "config key token secret secrets credentials") {
		return false
	}
	return words.AnyIn(name, "config credentials secrets dotenv") || words.AnyIn(path.Base(path.Dir(file)), "secret secrets credentials") ||
		words.AnyIn(path.Base(file), "secret secrets credentials token env pem key")
}

// withoutScheme takes "Bearer" and its kin off the front of a credential.
func withoutScheme(text string) string {
	scheme, rest, _ := strings.Cut(text, " ")
	rest = strings.TrimSpace(rest)
	hasScheme := words.In(strings.ToLower(scheme), "bearer basic token bot apikey") && rest != ""
	if hasScheme && (!strings.Contains(rest, " ") || isPlaceholder(rest)) {
		return rest
	}
	return text
}

func isPlaceholder(text string) bool {
	const longest = 80
	if text == "" || len(text) > longest {
		return false
	}
	if strings.Contains(text, "://") || strings.Contains(text, hole) {
		return false
	}
	lower := strings.ToLower(text)
	// What is left of sk-xxxx or ghp_... once the filler is gone is a short prefix.
	for _, filler := range []string{"xxx", "...", "***", "…"} {
		if strings.HasSuffix(lower, filler) && len(strings.NewReplacer("x", "", ".", "", "*", "", "-", "").Replace(lower)) <= len("github_pat_") {
			return true
		}
	}
	if secret.LikelyKey(text) {
		return false
	}
	for _, pair := range [][2]string{{"<", ">"}, {"{{", "}}"}, {"[", "]"}, {"{", "}"}} {
		if strings.HasPrefix(text, pair[0]) && strings.HasSuffix(text, pair[1]) && madeOf(strings.Trim(text, "<>[]{}"), "_-.' ") {
			return true
		}
	}
	if !madeOf(text, "_- ") || len(words.Split(text)) > 8 {
		return false
	}
	return words.AnyIn(text, "your changeme placeholder todo tbd redacted replaceme") || words.LastIn(text, "here") ||
		words.In(strings.Join(words.Split(text), ""), "changeme replaceme password apikey token secret")
}

// isPath has to tell a path from base64, which has slashes too.
func isPath(name, text string) bool {
	likeCommandLine := strings.ContainsAny(text, "\n\"") || strings.Contains(text, " -")
	if text == "" || likeCommandLine || strings.Contains(text, "://") {
		return false
	}
	text = strings.ReplaceAll(text, `\`, "/")
	first, rest, nested := strings.Cut(text, "/")
	onDrive := len(first) == 2 && first[1] == ':'
	switch {
	case strings.ContainsAny(text, "=?"):
		return false
	case text == "." || text == "~", nested && (words.In(first, ". .. ~ "+hole) || onDrive):
		return true
	case strings.HasSuffix(name, "PATH") && !secret.LikelyName(name):
		return true
	case nested && first == "":
		top, _, _ := strings.Cut(rest, "/")
		tail := top[min(1, len(top)):]
		likeDirectory := len(top) < 16 && tail == strings.ToLower(tail) && !secret.LikelyKey(top)
		return !madeOf(text, "/+") || likeDirectory
	case strings.ContainsAny(text, " @:;") || slices.ContainsFunc(strings.Split(text, "/"), secret.LikelyKey):
		return false
	}
	known := words.In(strings.ToLower(path.Ext(text)), ".json .yaml .yml .toml .ini .cfg .conf .env .txt .pem .key .crt .p12 .pfx .db .py .js .mjs .cjs .ts .sh")
	if known || words.LastIn(name, "file path dir") {
		return true
	}
	inUsualDirectory := strings.HasPrefix(first, ".") || words.In(first, "secrets config credentials keys certs")
	return nested && (inUsualDirectory || !likeCredential(name, text))
}

func likeCredential(name, text string) bool {
	return secret.LikelyName(name) || secret.LikelyKey(text)
}

// isMode reports whether text chooses a behaviour, whatever the name that it is under.
func isMode(text string) bool {
	return words.In(strings.ToLower(text), "true false yes no on off 0 1 none null auto default disabled enabled optional required "+
		"oauth oauth2 oidc basic bearer jwt apikey api-key api_key header env keyring keychain stdio sse http")
}

// isCommit reports whether text has the form of a full git commit or a SHA-256 digest.
func isCommit(text string) bool { return (len(text) == 40 || len(text) == 64) && words.IsHex(text) }

// withoutDigest takes a commit or a digest off the end of a package, an image or a URL.
func withoutDigest(text string) string {
	for _, label := range []string{"sha256:", "sha512:", "sha256-", "sha384-", "sha512-", "sha256=", "h1:"} {
		if before, _, ok := strings.Cut(text, label); ok && (before == "" || !words.IsAlphanumeric(rune(before[len(before)-1]))) {
			return strings.TrimRight(before, "@#")
		}
	}
	if i := strings.LastIndexAny(text, "@#"); i > 0 && words.IsHex(text[i+1:]) && len(text)-i > 7 {
		return text[:i]
	}
	// An image may be tagged with a commit, and a Go version ends in one.
	if i := strings.LastIndexAny(text, ":-"); i > 0 && strings.ContainsAny(text[:i], "/.") {
		if id := strings.TrimPrefix(text[i+1:], "g"); words.IsHex(id) && (len(id) == 12 || len(id) == 40) {
			return text[:i]
		}
	}
	return text
}

// looksLikePassword spots the mix of letters, digits and symbols that password rules ask for.
func looksLikePassword(text string) bool {
	if len(text) < 8 || !madeOf(text, "!#$%^&*@_-+?.") {
		return false
	}
	mixed := strings.ContainsAny(text, "!#$%&") && strings.ContainsFunc(text, words.IsDigit) && strings.ContainsFunc(text, words.IsLower)
	return mixed && text[0] != '#' && text[0] != '%'
}
