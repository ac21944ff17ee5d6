package redact

import (
	"strings"

	"selfcheck/internal/memo"
	"selfcheck/internal/secret"
	"selfcheck/internal/words"
)

// Many packages are named like secrets, so it is the value that tells a
// requirement from a setting.

const (
	architectures = "all any native amd64 arm64 armel armhf i386 ppc64el riscv64 s390x mips64el x86_64 aarch64 noarch"
	typeNames     = "str string String bytes int bool SecretStr Optional[str]"
	// recordKeys come first in what a lock file says of a package.
	recordKeys = "version specifier resolution resolved hashes extras dependencies file git editable markers optional requested " +
		"locked dependency integrity checksum"

	versionText   = `v?(?:\d{1,2}[:!])?\d{1,8}(?:\.(?:\d{1,8}|[xX*]))+(?:[-+~._]?(?:[a-z]{1,12}\d{0,8}|\d{1,14}|[0-9a-f]{7,12})){0,6}`
	specifierText = `(?:(?:[~^]|[<>=!~]=|[<>=]|~>) ?(?:` + versionText + `|\d{1,8})|` + versionText + `)`
)

var (
	reference = memo.Pattern(`^(?:\$(?:[A-Z_][A-Z0-9_]*|\{[\w:.]+\})|%[A-Z_]+%)$`)
	template  = memo.Pattern(`^\$?\{\{ ?[\w. |-]+\}\}`)
	// versionRange also takes npm's protocols, conda's build string and pnpm's peers.
	versionRange = memo.Pattern(`^(?:(?:npm|workspace|catalog):(?:[@\w./-]+@)?[*^~]?|(?:file|link|portal):\.[\w./@-]*|github:[\w./#-]+|\*|latest|next|beta|canary|(?:(?:npm|workspace):(?:[@\w./-]+@)?)?` + specifierText +
		`(?:[ ,|-]+(?:` + specifierText + `|\d{1,3}))*(?:[= ]\w+_\d+|=\d+|\(\S+@.*|,| ?;.*(?:python|platform|extra|os_name).*)?)$`)
	requirement = memo.Pattern(`^(?:[@\w./-]+(?:\[[\w,-]+\])?(?:@| ?\(?[<>=~!]=?) ?v?\d{1,4}(?:\.\d|[,)]|$)|\([<>=~]+ ?\d)`)
	coordinates = memo.Pattern(`^(?:[a-z][\w.-]*:){1,3}\d+\.\d`)
)

// isOpenValue reports whether a value hides nothing, whatever its name.
func isOpenValue(value string) bool {
	if len(value) > lookahead {
		return false
	}
	value = strings.TrimRight(value, `"',;)}`)
	if strings.HasPrefix(value, "${") {
		value += "}"
	}
	isBlank := value == "" || value == Mask || value == "%s"
	isReference := startsWithAny(value, "$%{") && (reference().MatchString(value) || template().FindString(value+"}}") == value+"}}")
	return isBlank || isReference || words.In(lower(value), "true false yes no none null nil undefined")
}

// isOpenUnder also lets versions and counts through, unless they could be the password that name asks for.
func isOpenUnder(name, value string) bool {
	if isOpenValue(value) {
		return true
	}
	if len(value) > lookahead {
		return false
	}
	if number := strings.TrimRight(value, `,;.)}"`); words.IsNumber(number) {
		isCount := len(number) < 10 && words.AnyIn(name, "tokens keys")
		return isCount || len(number) < 4 && !secret.PhraseName(name)
	}
	if words.LastIn(name, "password pwd passphrase") && isDigit(value[0]) && !isThreePartVersion(value) {
		return false
	}
	return versionRange().MatchString(value)
}

func isThreePartVersion(value string) bool {
	return strings.Count(value, ".") == 2 && (len(value) <= len("10.10.10") || strings.Contains(value, "("))
}

func isOpenLeaf(leaf string) bool { return words.In(lower(leaf), schemes) || isOpenUnder("", leaf) }

// startsPackageRecord judges the first item below a name.
func startsPackageRecord(item string, isKey bool) bool {
	if isKey {
		return words.In(item, recordKeys)
	}
	return len(item) < lookahead && strings.Contains(item, ".") && requirement().MatchString(item)
}

// looksGenerated reports whether a word is more likely a machine's than a person's.
func looksGenerated(word string) bool {
	isLongRun := len(word) >= 10 && !strings.ContainsAny(word, "_-./")
	isMixedRun := isLongRun && looksChosen(word) && word != lower(word)
	return isMixedRun || secret.LikelyKey(word)
}

// looksChosen reports whether a word mixes letters and digits, as a password must.
func looksChosen(word string) bool {
	return len(word) >= 6 && strings.ContainsFunc(word, words.IsDigit) && strings.ContainsFunc(lower(word), words.IsLower)
}

// isWord reports whether text could be a word of a sentence.
func isWord(text string) bool {
	const longest = 14
	if text == "" || len(text) > longest {
		return false
	}
	return isLetter(text[0]) && strings.Trim(text[1:], "abcdefghijklmnopqrstuvwxyz'") == "" && !secret.LikelyKey(text)
}
