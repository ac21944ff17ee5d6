package redact

import (
	"encoding/base64"
	"regexp"
	"slices"
	"strings"
	"sync"

	"selfcheck/internal/memo"
	"selfcheck/internal/secret"
	"selfcheck/internal/words"
)

// A shape is a secret that can be told by its look. Where the expression has
// a group, only that group is masked.
type shape struct {
	// cues are strings, of two bytes or more and in any case, of which a match holds one. They spare most
	// runs the compiling, and most lines the matching.
	cues []string
	expr func() *regexp.Regexp
	// harmless, if set, acquits a match.
	harmless func(match string) bool
}

// edge is a word boundary that also sees spelled-out control characters.
const edge = `(?:^|[^A-Za-z0-9]|\\[nrt])`

const (
	quotedText = `"[^"]*"|'(?:[^']|'')*'`
	argument   = `(` + quotedText + `|\S+)`
	// readsPassword is a command that takes one from its input.
	readsPassword = `(?:chpasswd|sudo -\w*S|kinit|\w*passwd|cryptsetup|\w+ secret (?:set|create)|` +
		`[^|]{0,80}--(?:password-stdin|with-token|passphrase-fd))`
)

// There can be up to 64 shapes; see cuedShapes.
var shapes = sync.OnceValue(func() []shape {
	return []shape{
		{cues: []string{"private key"}, expr: memo.Pattern(`(?i)-----BEGIN[\w -]{0,100}?PRIVATE KEY[A-Z ]*-----.*?(?:-----END [A-Z ]*-----|$)`)},
		{cues: []string{"ghp_", "gho_", "ghu_", "ghs_", "ghr_", "github_pat_"}, expr: memo.Pattern(`(?:gh[pousr]|github_pat)_\w{20,}`)},
		{cues: []string{"akia", "asia", "abia", "acca", "a3t"}, expr: memo.Pattern(`(?:A[KSB]IA|ACCA|A3T[A-Z0-9])[0-9A-Z]{16}`)},
		{cues: []string{"eyj"}, expr: memo.Pattern(`eyJ[\w-]{6,}\.[\w-]{6,}\.[\w-]*`)},
		// These vendors put their mark inside a token, or at its end.
		{cues: []string{"q~"}, expr: memo.Pattern(`[\w.~-]{3}\dQ~[\w.~-]{30,}`)},
		{cues: []string{".atlasv1."}, expr: memo.Pattern(`\w+\.atlasv1\.[\w=-]{20,}`)},
		{cues: []string{"_mmk"}, expr: memo.Pattern(`\w{30,}_mmk`)},
		// A Telegram token follows /bot with no boundary between them.
		{cues: []string{":a"}, expr: memo.Pattern(`\d{6,}:A[\w-]{30,}`)},
		{cues: []string{"%3aa"}, expr: memo.Pattern(`\d{6,}%3[Aa]A[\w-]{30,}`)},
		{cues: []string{"-100"}, expr: memo.Pattern(edge + `(-100\d{9,})`)},
		{cues: []string{"chat"}, expr: memo.Pattern(`(?i)chat(?:[ _-]?ids?|\\?["']: ?\{\\?["']id)\\?["']?[ =:]+\\?["'\[]*(-?\d{5,}(?:["', ]+-?\d{5,})*)`)},
		{cues: []string{"bearer "}, expr: memo.Pattern(`(?i)bearer +([\w.~+/=-]{8,})`), harmless: isPlainWords},
		{cues: []string{"@tcp(", "@unix("}, expr: memo.Pattern(`([^\s:"'=]+:\S+)@(?:tcp|unix)\(`)},
		{cues: []string{"curl", " -u "}, expr: memo.Pattern(`(?:curl.*?["' ]|^\s+)(?:-[a-zA-Z]*[uU]|--(?:proxy-)?user)(?:["'], )?[ =]?("[^":]*:[^"]*"|'[^':]*:[^']*'|[^\s:"']*:[^\s"']*)`),
			harmless: isUserAndGroup},
		{cues: []string{"identified "}, expr: memo.Pattern(`(?i)identified (?:with \S+ )?(?:by|as) (?:password |values )?(` + quotedText + `|[^\s;]+)`), harmless: isArticle},
		{cues: []string{"basic "}, expr: memo.Pattern(`Basic ([A-Za-z0-9+/]{8,}={0,2})`), harmless: isNoLogin},
		{cues: []string{"login("}, expr: memo.Pattern(`login\([^,()]{1,80}, ?(` + quotedText + `)`)},
		{cues: []string{"echo ", "printf "}, harmless: isOpenArgument,
			expr: memo.Pattern(`(?:echo(?: -[ne]+)?|printf(?: ["']?%s(?:\\n)?["']?)?) ` + argument + ` ?\| ?(?:sudo )?` + readsPassword)},
		{cues: []string{"<<<"}, expr: memo.Pattern(readsPassword + `[^|<]{0,80}<<< ?` + argument), harmless: isOpenArgument},
		{cues: []string{`"auth" "`}, expr: memo.Pattern(`"(?:AUTH|auth)" (?:"[^"]*" )?"([^"]*)"$`)}, // Redis's MONITOR
		{cues: []string{"oracle:", "sqlplus "}, expr: memo.Pattern(`(?:jdbc:oracle:\w+:|sqlplus (?:-\w+ )*)\w+/([^\s@]+)`)},
		{cues: []string{"word for ", "phrase for ", "generated for "},
			expr: memo.Pattern(`(?i)pass(?:word|phrase) (?:is generated )?for (?:user |key )?\S{1,200}: (\S+)$`)},
		// These commands take a password by its position.
		{cues: []string{"htpasswd "}, expr: memo.Pattern(`htpasswd (?:-\w+ )*-\w*b\w* (?:-C \d+ |-\w+ )*\S+ (?:[^\s|>]\S* )?(` + quotedText + `|[^\s|>]\S*)`)},
		{cues: []string{"add_user ", "change_password ", "authenticate_user ", "net user ", "http-basic.", "wpa_passphrase "}, harmless: isOpenArgument,
			expr: memo.Pattern(`(?:rabbitmqctl (?:add_user|change_password|authenticate_user)|\bnet user|config (?:-\S+ )*http-basic\.\S+|wpa_passphrase) ` +
				`(?:` + quotedText + `|\S+) (` + quotedText + `|[^\s/*]\S*)`)},
		{cues: []string{"mysqladmin ", "mariadb-admin "}, expr: memo.Pattern(`admin (?:\S+ ){0,8}?password ` + argument), harmless: isOpenArgument},
		{cues: []string{"openssl passwd "}, expr: memo.Pattern(`openssl passwd (?:-salt \S+ |-\w+ )*(` + quotedText + `|[^\s|>-]\S*)`), harmless: isOpenArgument},
		{cues: []string{"bundle config "}, expr: memo.Pattern(`bundle config (?:set )?(?:--\w+ )*\S+ ["']?[\w.@-]+:([^\s/"'][^\s"']*)`), harmless: isOpenArgument},
		{cues: []string{"secrets set ", "--secret "}, harmless: isOpenArgument,
			expr: memo.Pattern(`(?:user-secrets set|config set --secret) (?:` + quotedText + `|\S+) (` + quotedText + `|[^\s-]\S*)`)},
		{cues: []string{"secrets set ", "kv put "}, harmless: isOpenArgument,
			expr: memo.Pattern(`(?:secrets set|kv put (?:-\S+ )*[^\s=]+) (?:--?\w+ \S+ )*\w+=((?:` + quotedText + `|\S+)(?: \w+=(?:` + quotedText + `|\S+))*)`)},
		{cues: []string{"mc alias set "}, expr: memo.Pattern(`mc alias set \S+ \S+ \S+ ` + argument), harmless: isOpenArgument},
		{cues: []string{"-securestring "}, expr: memo.Pattern(`(?i)ConvertTo-SecureString (?:-\w+ )*(` + quotedText + `)`), harmless: isOpenArgument},
		{cues: []string{" /p:"}, expr: memo.Pattern(`freerdp.*? /p:` + argument), harmless: isOpenArgument},
		// So do these commands of FTP's client, SMTP, IMAP, Redis and IRC.
		{cues: []string{"ftp> user "}, expr: memo.Pattern(`ftp> user \S+ ` + argument)},
		{cues: []string{"auth plain ", "auth login ", "auth xoauth2 ", "authenticate "}, harmless: isMechanism,
			expr: memo.Pattern(`\bAUTH(?:ENTICATE)? (?:PLAIN|LOGIN|XOAUTH2) ([A-Za-z0-9+/]{4,}={0,2})`)},
		{cues: []string{" login "}, expr: memo.Pattern(`(?:^|[\s"'])[A-Za-z]{0,4}\d{1,6} LOGIN (?:` + quotedText + `|\S+) (` + quotedText + `|\S+)$`)},
		{cues: []string{"auth "}, harmless: isMechanism,
			expr: memo.Pattern(`(?:^AUTH|\d(?:\[\d+\])?> (?i:auth)|-cli (?:-\w \S+ )*(?i:auth)) (?:\S+ )?(` + quotedText + `|\S+)$`)},
		{cues: []string{"nickserv "}, expr: memo.Pattern(`(?i)nickserv :?identify (?:\S+ )?(\S+)`)},
		{cues: []string{":5432:"}, expr: memo.Pattern(`^[\w.*-]+:5432:[\w*-]+:[\w*-]+:(\S+)$`)},
		{cues: []string{"$2", "$6$", "$5$", "$y$", "$argon", "$apr1"}, expr: memo.Pattern(`\$(?:2[aby]|[56y]|argon2i?d?|apr1)\$[\w./$=,+]{20,}`)},
	}
})

func isPlainWords(match string) bool {
	return len(match) < 32 && strings.Trim(match, "abcdefghijklmnopqrstuvwxyz-_.") == ""
}

// isUserAndGroup acquits the 1000:1000 of docker's -u.
func isUserAndGroup(match string) bool { return words.IsNumber(strings.Replace(match, ":", "", 1)) }

func isArticle(match string) bool { return words.In(match, "a an the its their this") }

func isMechanism(match string) bool {
	return words.In(match, "PLAIN LOGIN XOAUTH2 CRAM NTLM GSSAPI TLS SSL failed")
}

func isOpenArgument(match string) bool { return isOpenValue(strings.Trim(match, `"'`)) }

// isNoLogin acquits what does not decode to user:password.
func isNoLogin(match string) bool {
	decoded, _ := base64.RawStdEncoding.DecodeString(strings.TrimRight(match, "="))
	return !slices.Contains(decoded, ':') || slices.ContainsFunc(decoded, func(c byte) bool { return c < ' ' || c > '~' })
}

// isNoAddress acquits git@host, repo.git@ref, pkg@1.2.3-rc.x and unit@x.service.
func isNoAddress(match string) bool {
	local, domain, _ := strings.Cut(strings.Replace(match, "%40", "@", 1), "@")
	isRepository := local == "git" || strings.HasSuffix(local, ".git")
	return isRepository || strings.HasSuffix(domain, ".service") || secret.StartsVersion(domain)
}

func (s shape) mask(text string) string {
	out := edited{text: text}
	for _, match := range s.expr().FindAllStringSubmatchIndex(text, -1) {
		start, end := match[len(match)-2], match[len(match)-1]
		if s.harmless == nil || !s.harmless(text[start:end]) {
			out.replace(start, end, Mask)
		}
	}
	return out.String()
}

type shapeCue struct {
	text  string
	shape int
}

// A cueIndex lists the cues by their first two bytes, so that one pass over a line finds them all.
type cueIndex [1 << 10][]shapeCue

func (index *cueIndex) at(text string, i int) *[]shapeCue {
	return &index[int(text[i]&31)<<5|int(text[i+1]&31)] // the low bits are the same in both cases
}

var shapeCues = sync.OnceValue(func() *cueIndex {
	index := new(cueIndex)
	for i, s := range shapes() {
		for _, cue := range s.cues {
			*index.at(cue, 0) = append(*index.at(cue, 0), shapeCue{cue, i})
		}
	}
	return index
})

// cuedShapes returns a bit for each shape that text holds a cue of.
func cuedShapes(text string) (cued uint64) {
	index := shapeCues()
	for i := 0; i+1 < len(text); i++ {
		for _, cue := range *index.at(text, i) {
			if end := i + len(cue.text); end <= len(text) && strings.EqualFold(text[i:end], cue.text) {
				cued |= 1 << cue.shape
			}
		}
	}
	return cued
}

func maskCredentials(text string) string {
	cued := cuedShapes(text)
	for i := 0; cued>>i != 0; i++ {
		if cued&(1<<i) != 0 {
			text = shapes()[i].mask(text)
		}
	}
	return maskTokens(text)
}

var emailAddress = shape{expr: memo.Pattern(`[\w.%+-]+(?:@|%40)[A-Za-z0-9-]+(?:\.[A-Za-z0-9-]+)*\.[A-Za-z]{2,}`), harmless: isNoAddress}

// maskAddresses gives the expression only the words that could match, since it has no fixed start and so is slow.
func maskAddresses(text string) string {
	if !mayHoldAddress(text) {
		return text
	}
	out := edited{text: text}
	for start := 0; start < len(text); start++ {
		end := start
		for end < len(text) && isAddressByte(text[end]) {
			end++
		}
		if word := text[start:end]; len(word) >= len("a@b.cd") && mayHoldAddress(word[1:]) {
			out.replace(start, end, emailAddress.mask(word))
		}
		start = end
	}
	return out.String()
}

func mayHoldAddress(text string) bool {
	return strings.Contains(text, "@") || strings.Contains(text, "%40")
}
func isAddressByte(c byte) bool { return isNameByte(c) || c == '@' || c == '%' || c == '+' }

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
	return new(assignments).mask(text) != text || maskCredentials(text) != text || new(commands).mask(text) != text
}
