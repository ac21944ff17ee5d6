package secret

import (
	"strings"
	"sync"

	"selfcheck/internal/words"
)

// A prefix needs listing only where the body alone proves nothing, being hex,
// short or joined to it.

// surePrefixes start nothing but tokens, in any letter case.
const surePrefixes = "" +
	// Code hosts, registries and CI
	"glpat- gldt- glrt- glcbt- glptt- glft- glimt- glagent- gloas- glsoat- glffct- GR1348941 gitlab_session= pypi-AgE " +
	"dckr_pat_ dckr_oat_ cmVmd ccipat_ bkua_ sgp_ squ_ sqp_ sqa_ ATATT3 ATCTT3 " +
	// Clouds, hosting and secret stores
	"bedrock-api-key- GOCSPX- ya29. dop_v1_ doo_v1_ dor_v1_ HRKU- fo1_ fm1a_ fm1r_ fm2_ sb_secret_ pscale_ tskey- sha256~ " +
	"hvs. hvb. hvr. dp.pt. dp.st. dp.sa. dp.ct. ops_eyJ AGE-SECRET-KEY- sm_pat_ sm_aat_ sm_sat_ " +
	// Payments and shops
	"sk_live_ sk_test_ sk_prod_ rk_live_ rk_test_ rk_prod_ whsec_ sq0atp- sq0csp- shpat_ shpca_ shppa_ shpss_ FLWSECK_ FLWSECK- FLWPUBK_ " +
	// Messaging and monitoring
	"xoxa- xoxb- xoxc- xoxd- xoxe- xoxe. xoxo- xoxp- xoxr- xoxs- xapp- xkeysib- xsmtpsib- glsa_ eyJrIjoi sntrys_ sntryu_ " +
	"NRAK- NRII- NRJS- NRAA- dt0c01. PMAK- lin_api_ figd_ s-s4t2ud- s-s4t2af- " +
	// A JWT that was encoded once more
	"ZXlK"

// likelyPrefixes also start words, packages and files, so the body must look
// random. Those that end in punctuation match in any letter case.
const likelyPrefixes = "npm_ rubygems_ clojars_ AKCp ATBB tfp_ pul- oy2 ABSK AIza LTAI AKID nfp_ rnd_ sbp_ dapi v1.0- tk-us- ico- A3- " +
	"sk- hf_ api_org_ gsk_ xai- pplx- r8_ nvapi- lsv2_ pcsk_ tvly- fc- sk_ EAAA EAAB EAAC EAAG EAAM shippo_ EZAK EZTK duffel_ " +
	"SG. SK key- glc_ phx_ ntn_ secret_ rdme_ pnu_ fio-u- p8e- dnkey- 4b1d pat. sat. scauth_ authress_"

// idPrefixes start identifiers that look like tokens and give no access.
const idPrefixes = "req msg chatcmpl toolu call resp run thread file trace span evt cus pi ch sha md5 tmp"

// ShortestToken is the length below which nothing is taken for a token.
const ShortestToken = 15

// judged is how much of a body decides whether it is random.
const judged = 80

type vendorPrefix struct {
	text string
	sure bool
}

var prefixesByInitial = sync.OnceValue(func() *[256][]vendorPrefix {
	var index [256][]vendorPrefix
	for i, list := range []string{surePrefixes, likelyPrefixes} {
		for prefix := range strings.FieldsSeq(list) {
			index[prefix[0]|0x20] = append(index[prefix[0]|0x20], vendorPrefix{prefix, i == 0})
		}
	}
	return &index
})

// IsTokenByte reports whether c can be part of a token.
func IsTokenByte(c byte) bool {
	switch c {
	case '_', '-', '.', '+', '/', '=', '~':
		return true
	}
	return words.IsAlphanumeric(rune(c))
}

// TokenLength returns the length of the token that starts a run of token
// bytes, or 0. An unknown prefix counts only if isWhole says that run is not
// the end of a longer word.
func TokenLength(run string, isWhole bool) int {
	head := run[:min(len(run), judged)]
	if !hasVendorPrefix(head) && (!isWhole || !hasTokenForm(head)) {
		return 0
	}
	// A slash is either base64's, or leads to the rest of a path.
	end := 0
	for ; end < len(run); end++ {
		mayStartPath := run[end] == '/' && end >= ShortestToken
		if mayStartPath && !continuesBase64(run[end:min(len(run), end+judged)]) {
			break
		}
	}
	return len(strings.TrimRight(run[:end], "."))
}

func continuesBase64(rest string) bool {
	return strings.ContainsAny(rest, "+=") || LikelyKey(rest) || hasDigitsAndBothCases(rest)
}

func hasVendorPrefix(head string) bool {
	// Vault's older tokens have a prefix that is also a variable in code, so the length must fit.
	if body, ok := strings.CutPrefix(head, "s."); ok && strings.IndexAny(body+".", "_-./+=~") == 24 && LikelyKey(body[:24]) {
		return true
	}
	for _, vendor := range prefixesByInitial()[head[0]|0x20] {
		prefix := vendor.text
		if len(head) <= len(prefix) || head[1]|0x20 != prefix[1]|0x20 || !strings.EqualFold(head[:len(prefix)], prefix) {
			continue
		}
		body := head[len(prefix):]
		if vendor.sure && isMoreThanWords(body) && !looksLikeFile(body) {
			return true
		}
		if !words.IsAlphanumeric(rune(prefix[len(prefix)-1])) {
			isGenerated := isRandom(body) || LikelyKey(body) || isGrouped(head)
			if isGenerated && !looksLikeFile(body) {
				return true
			}
			continue
		}
		// Nothing parts such a prefix from its body, so a word or a commit may start the same way.
		word := head[:strings.IndexAny(head+".", "./=")]
		mayBeToken := len(word) >= ShortestToken && !words.IsHex(word)
		if mayBeToken && strings.HasPrefix(head, prefix) && LikelyKey(word[len(prefix):]) {
			return true
		}
	}
	return false
}

func isMoreThanWords(body string) bool {
	return strings.ContainsFunc(body, words.IsDigit) || hasBothCases(body) || LikelyKey(body)
}

// isGrouped recognises capitals and digits in groups, as in a licence key.
func isGrouped(text string) bool {
	hasGroups := len(text) >= 30 && strings.Count(text, "-") >= 3
	return hasGroups && text == strings.ToUpper(text) && strings.ContainsFunc(text, words.IsDigit)
}

// looksLikeFile tells a wheel or a path that happens to hold a hash.
func looksLikeFile(body string) bool {
	name, _, isPath := strings.Cut(body, "/")
	startsWithDirectory := isPath && len(name) > 3 && !LikelyKey(name)
	isWheel := strings.Contains(body, "-cp3") || strings.Contains(body, "-py3")
	return isWheel || startsWithDirectory && !hasBothCases(body)
}

// isRandom reports whether body starts with more letters and digits than a word has.
func isRandom(body string) bool {
	end := strings.IndexAny(body+".", "_-./+=~")
	return end >= 24 || end >= 10 && hasDigitsAndBothCases(body[:end])
}

// hasTokenForm recognises a vendor that is not listed: one to three short
// labels, each with a separator, and then a long random body.
func hasTokenForm(head string) bool {
	const longestLabel, mostLabels, shortestBody = 12, 3, 24
	body, namesSecret := head, false
	for i := range mostLabels {
		end := strings.IndexAny(body, "_-./+=~")
		hasLabel := end >= 2 && end <= longestLabel && strings.IndexByte("_-", body[end]) >= 0
		if !hasLabel || len(body)-end <= shortestBody {
			return false
		}
		label := body[:end]
		if i == 0 && (words.IsDigit(rune(label[0])) || words.In(label, idPrefixes)) {
			return false
		}
		namesSecret = namesSecret || words.In(label, "pat key token secret live sk API")
		body = body[end+1:]
		random := body[:strings.IndexAny(body+".", "./=")]
		// A body in one case could be a commit or a store hash.
		mayBeHash := !namesSecret && !hasBothCases(random)
		if len(random) >= shortestBody && !mayBeHash && startsRandomly(random) {
			return true
		}
	}
	return false
}

func startsRandomly(body string) bool {
	first := body[:strings.IndexAny(body+"_", "_-")]
	if len(first) >= 24 {
		return LikelyKey(first) && (strings.ContainsFunc(first, words.IsDigit) || oddities(first)*2 >= len(first))
	}
	return hasBothCases(first) && oddities(body)*100 >= len(body)*44
}

func hasDigitsAndBothCases(text string) bool {
	return strings.ContainsFunc(text, words.IsDigit) && hasBothCases(text)
}

func hasBothCases(text string) bool {
	return strings.ContainsFunc(text, words.IsUpper) && strings.ContainsFunc(text, words.IsLower)
}
