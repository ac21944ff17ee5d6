package redact

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"selfcheck/internal/secret"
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

var shapes = []shape{
	{cues: []string{"private key"}, expr: lazy(`-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----.*?(?:-----END [A-Z ]*-----|$)`)},
	{cues: []string{"ghp_", "gho_", "ghu_", "ghs_", "ghr_", "github_pat_"}, expr: lazy(`(?:gh[pousr]|github_pat)_\w{20,}`)},
	{cues: []string{"glpat-", "pypi-age", "gocspx-", "ya29."}, expr: lazy(`(?:glpat-|pypi-AgE|GOCSPX-|ya29\.)[\w.-]{16,}`)},
	{cues: []string{"npm_", "hf_", "gsk_", "xai-", "whsec_", "lin_api_", "ntn_", "dop_v1_"},
		expr: lazy(edge + `((?:npm_|hf_|gsk_|xai-|whsec_|lin_api_|ntn_|dop_v1_)[A-Za-z0-9]{24,})`)},
	{cues: []string{"sk-"}, expr: lazy(edge + `(sk-[\w-]{20,})`), harmless: isPlainWords},
	{cues: []string{"k_live_", "k_test_"}, expr: lazy(`[sr]k_(?:live|test)_[A-Za-z0-9]{10,}`)},
	{cues: []string{"xox", "xapp-"}, expr: lazy(`(?:xox[a-z]|xapp)-[\w-]{10,}`)},
	{cues: []string{"akia", "asia"}, expr: lazy(`A[KS]IA[0-9A-Z]{16}`)},
	{cues: []string{"aiza"}, expr: lazy(`AIza[\w-]{30,}`)},
	{cues: []string{"sg."}, expr: lazy(`SG\.[\w-]{16,}\.[\w-]{16,}`)},
	{cues: []string{"eyj"}, expr: lazy(`eyJ[\w-]{6,}\.[\w-]{6,}\.[\w-]*`)},
	// A Telegram token follows /bot with no boundary between them.
	{cues: []string{":a"}, expr: lazy(`\d{6,}:A[\w-]{30,}`)},
	{cues: []string{"%3aa"}, expr: lazy(`\d{6,}%3[Aa]A[\w-]{30,}`)},
	{cues: []string{"-100"}, expr: lazy(edge + `(-100\d{9,})`)},
	{cues: []string{"chat"}, expr: lazy(`(?i)chat(?:[ _-]?ids?|\\?["']: ?\{\\?["']id)\\?["']?[ =:]+\\?["'\[]*(-?\d{5,}(?:["', ]+-?\d{5,})*)`)},
	{cues: []string{"bearer "}, expr: lazy(`(?i)bearer +([\w.~+/=-]{8,})`), harmless: isPlainWords},
	{cues: []string{"@tcp(", "@unix("}, expr: lazy(`([^\s:"'=]+:\S+)@(?:tcp|unix)\(`)},
	{cues: []string{"curl "}, expr: lazy(` (?:-u|--user)[ =]?["']?([^\s:"']+:[^\s"']+)`)},
	{cues: []string{"mysql"}, expr: lazy(`mysql\w* (?:\S+ ){0,8}?-p(\S+)`)},
	{cues: []string{"sshpass ", " login "}, expr: lazy(`(?:sshpass|(?:docker|podman|az) login) (?:\S+ ){0,8}?-p ?(\S+)`)},
	{cues: []string{"redis-cli "}, expr: lazy(`redis-cli (?:\S+ ){0,8}?-a (\S+)`)},
	{cues: []string{" password "}, expr: lazy(`\blogin \S+ password (\S+)`)},
	{cues: []string{"</"}, expr: lazy(`(?i)<\w*(?:password|secret|token|apikey)>([^<]+)</`)},
	// Last, since HoldsSecret leaves it out.
	{cues: []string{"@", "%40"}, expr: lazy(`[\w.%+-]+(?:@|%40)[A-Za-z0-9-]+(?:\.[A-Za-z0-9-]+)*\.[A-Za-z]{2,}`), harmless: isNoAddress},
}

func isPlainWords(match string) bool {
	return len(match) < 32 && strings.Trim(match, "abcdefghijklmnopqrstuvwxyz-_.") == ""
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
	return text
}

func containsAny(text string, cues []string) bool {
	return slices.ContainsFunc(cues, func(cue string) bool { return strings.Contains(text, cue) })
}

func maskPatterns(text string) string { return maskAssignments(maskShapes(maskURLs(text))) }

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
	return maskAssignments(text) != text || slices.ContainsFunc(credentials, func(s shape) bool {
		return containsAny(folded, s.cues) && s.mask(text) != text
	})
}
