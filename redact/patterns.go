package redact

import (
	"encoding/base64"
	"regexp"
	"slices"
	"strings"
	"sync"

	"selfcheck/internal/secret"
	"selfcheck/internal/words"
)

// A shape is a secret that can be told by its look. Where the expression has
// a group, only that group is masked.
type shape struct {
	// cues are lower-case strings of which a match holds one. They spare most
	// runs the compiling, and most lines the matching.
	cues []string
	expr func() *regexp.Regexp
	// harmless, if set, acquits a match.
	harmless func(match string) bool
}

func lazy(expr string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expr) })
}

// edge is a word boundary that also sees spelled-out control characters.
const edge = `(?:^|[^A-Za-z0-9]|\\[nrt])`

const quotedText = `"[^"]*"|'(?:[^']|'')*'`

var shapes = []shape{
	{cues: []string{"private key"}, expr: lazy(`(?i)-----BEGIN[\w -]{0,100}?PRIVATE KEY[A-Z ]*-----.*?(?:-----END [A-Z ]*-----|$)`)},
	{cues: []string{"ghp_", "gho_", "ghu_", "ghs_", "ghr_", "github_pat_"}, expr: lazy(`(?:gh[pousr]|github_pat)_\w{20,}`)},
	{cues: []string{"akia", "asia", "abia", "acca", "a3t"}, expr: lazy(`(?:A[KSB]IA|ACCA|A3T[A-Z0-9])[0-9A-Z]{16}`)},
	{cues: []string{"eyj"}, expr: lazy(`eyJ[\w-]{6,}\.[\w-]{6,}\.[\w-]*`)},
	// These vendors put their mark inside a token, or at its end.
	{cues: []string{"q~"}, expr: lazy(`[\w.~-]{3}\dQ~[\w.~-]{30,}`)},
	{cues: []string{".atlasv1."}, expr: lazy(`\w+\.atlasv1\.[\w=-]{20,}`)},
	{cues: []string{"_mmk"}, expr: lazy(`\w{30,}_mmk`)},
	// A Telegram token follows /bot with no boundary between them.
	{cues: []string{":a"}, expr: lazy(`\d{6,}:A[\w-]{30,}`)},
	{cues: []string{"%3aa"}, expr: lazy(`\d{6,}%3[Aa]A[\w-]{30,}`)},
	{cues: []string{"-100"}, expr: lazy(edge + `(-100\d{9,})`)},
	{cues: []string{"chat"}, expr: lazy(`(?i)chat(?:[ _-]?ids?|\\?["']: ?\{\\?["']id)\\?["']?[ =:]+\\?["'\[]*(-?\d{5,}(?:["', ]+-?\d{5,})*)`)},
	{cues: []string{"bearer "}, expr: lazy(`(?i)bearer +([\w.~+/=-]{8,})`), harmless: isPlainWords},
	{cues: []string{"@tcp(", "@unix("}, expr: lazy(`([^\s:"'=]+:\S+)@(?:tcp|unix)\(`)},
	{cues: []string{"curl", " -u "}, expr: lazy(`(?:curl.*?["' ]|^\s+)(?:-[a-zA-Z]*[uU]|--(?:proxy-)?user)(?:["'], )?[ =]?("[^":]*:[^"]*"|'[^':]*:[^']*'|[^\s:"']*:[^\s"']*)`),
		harmless: isUserAndGroup},
	{cues: []string{"identified "}, expr: lazy(`(?i)identified (?:with \S+ )?(?:by|as) (?:password |values )?(` + quotedText + `|[^\s;]+)`), harmless: isArticle},
	{cues: []string{"basic "}, expr: lazy(`Basic ([A-Za-z0-9+/]{8,}={0,2})`), harmless: isNoLogin},
	{cues: []string{"login("}, expr: lazy(`login\([^,()]{1,80}, ?(` + quotedText + `)`)},
	{cues: []string{"chpasswd", "-stdin"}, expr: lazy(`echo (?:-n )?(` + quotedText + `|\S+) ?\| ?(?:sudo )?(?:chpasswd|[^|]{0,80}--password-stdin)`), harmless: isOpenArgument},
	{cues: []string{"mysql", "mariadb"}, expr: lazy(`(?:mysql|mariadb)[\w-]* (?:\S+ ){0,8}?-p(` + quotedText + `|\S+)`)},
	{cues: []string{" -p"}, expr: lazy(`(?:sshpass|mongo(?:sh|dump|restore)?|(?:docker|podman|az|oc|registry) login) (?:\S+ ){0,8}?-p ?(` + quotedText + `|\S+)`)},
	{cues: []string{"redis-cli "}, expr: lazy(`redis-cli (?:\S+ ){0,8}?-a (` + quotedText + `|\S+)`)},
	{cues: []string{"sqlcmd "}, expr: lazy(`sqlcmd (?:\S+ ){0,8}?-P ?(` + quotedText + `|\S+)`)},
	{cues: []string{"htpasswd "}, expr: lazy(`htpasswd -\w*b\w* \S+ \S+ (` + quotedText + `|\S+)`)},
	{cues: []string{":5432:"}, expr: lazy(`^[\w.*-]+:5432:[\w*-]+:[\w*-]+:(\S+)$`)},
	{cues: []string{"$2", "$6$", "$5$", "$y$", "$argon", "$apr1"}, expr: lazy(`\$(?:2[aby]|[56y]|argon2i?d?|apr1)\$[\w./$=,+]{20,}`)},
	// Last, since HoldsSecret leaves it out.
	{cues: []string{"@", "%40"}, expr: lazy(`[\w.%+-]+(?:@|%40)[A-Za-z0-9-]+(?:\.[A-Za-z0-9-]+)*\.[A-Za-z]{2,}`), harmless: isNoAddress},
}

func isPlainWords(match string) bool {
	return len(match) < 32 && strings.Trim(match, "abcdefghijklmnopqrstuvwxyz-_.") == ""
}

// isUserAndGroup acquits the 1000:1000 of docker's -u.
func isUserAndGroup(match string) bool { return words.IsNumber(strings.Replace(match, ":", "", 1)) }

func isArticle(match string) bool { return words.In(match, "a an the its their this") }

func isOpenArgument(match string) bool { return isOpenValue(strings.Trim(match, `"'`)) }

// isNoLogin acquits what does not decode to user:password.
func isNoLogin(match string) bool {
	decoded, _ := base64.RawStdEncoding.DecodeString(strings.TrimRight(match, "="))
	return !slices.Contains(decoded, ':') || slices.ContainsFunc(decoded, func(c byte) bool { return c < ' ' || c > '~' })
}

// isNoAddress acquits git@host, repo.git@ref, pkg@1.2.3-rc.x and unit@x.service.
func isNoAddress(match string) bool {
	local, domain, _ := strings.Cut(strings.Replace(match, "%40", "@", 1), "@")
	return local == "git" || strings.HasSuffix(local, ".git") || strings.HasSuffix(domain, ".service") ||
		secret.StartsVersion(domain)
}

func (s shape) mask(text string) string {
	var out strings.Builder
	done := 0
	for _, match := range s.expr().FindAllStringSubmatchIndex(text, -1) {
		start, end := match[len(match)-2], match[len(match)-1]
		if s.harmless == nil || !s.harmless(text[start:end]) {
			out.WriteString(text[done:start] + Mask)
			done = end
		}
	}
	return out.String() + text[done:]
}

func maskShapes(text string) string {
	folded := lower(text)
	for _, s := range shapes {
		if containsAny(folded, s.cues) {
			text = s.mask(text)
		}
	}
	return maskTokens(text)
}

func containsAny(text string, cues []string) bool {
	return slices.ContainsFunc(cues, func(cue string) bool { return strings.Contains(text, cue) })
}

// HoldsSecret reports whether text holds a known kind of token, a URL with a
// password, or a value under a name that suggests a secret. An email address
// is private, but it is no secret.
func HoldsSecret(text string) bool {
	for _, span := range urlSpans(text) {
		if u := splitURL(text[span[0]:span[1]]); strings.Contains(u.user, ":") || secret.PossibleKey(u.user) {
			return true
		}
	}
	folded := lower(text)
	credentials := shapes[:len(shapes)-1]
	return new(assignments).mask(text) != text || maskTokens(text) != text || slices.ContainsFunc(credentials, func(s shape) bool {
		return containsAny(folded, s.cues) && s.mask(text) != text
	})
}
