package redact

import (
	"strings"

	"selfcheck/internal/secret"
)

// maskTokens hides the tokens that say what they are, with no name beside them.
func maskTokens(text string) string {
	out := edited{text: text}
	for i := 0; i < len(text); i++ {
		end := i
		for end < len(text) && secret.IsTokenByte(text[end]) {
			end++
		}
		for ; i+secret.ShortestToken <= end; i++ {
			if !startsWord(text, i) && (i < 3 || text[i-3] != '%') {
				continue
			}
			if startsDigest(text[i:end]) || strings.HasSuffix(text[:i], "h1:") {
				break
			}
			isWhole := i == 0 || strings.IndexByte("_-.+", text[i-1]) < 0
			if length := secret.TokenLength(text[i:end], isWhole); length > 0 {
				out.replace(i, i+length, Mask)
				i += length - 1
			}
		}
		i = end
	}
	return out.String()
}

// startsDigest reports whether a digest in base64 follows, in which any prefix can turn up by chance.
func startsDigest(run string) bool {
	rest, isSHA := strings.CutPrefix(run, "sha")
	if !isSHA {
		return false
	}
	for _, size := range []string{"1", "256", "384", "512"} {
		if strings.HasPrefix(rest, size) && startsWithAny(rest[len(size):], "-=") {
			return true
		}
	}
	return false
}
