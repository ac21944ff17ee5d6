package redact

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"selfcheck/internal/memo"
)

// longestPath is the longest path that a system takes.
const longestPath = 4096

// closingQuotes returns what may end a quotation that before has just opened, or "".
func closingQuotes(before string) string {
	switch last, _ := utf8.DecodeLastRuneInString(before); {
	case last == '"' || last == '\'':
		return string(last)
	case last == '`':
		return "`'"
	case last >= utf8.RuneSelf && unicode.Is(unicode.Quotation_Mark, last):
		return "‘’“”«»‹›」』"
	}
	return ""
}

// endOf guesses where the path at text[i] ends. In doubt it takes more, since
// what it leaves is printed.
func (p *paths) endOf(s pathStart, text string, i int) int {
	quotes := closingQuotes(text[:i])
	for end := i + s.length; end < len(text); {
		rest := text[end:]
		c, size := utf8.DecodeRuneInString(rest)
		switch {
		case c == '\\' && s.backslashes:
			if strings.HasPrefix(rest, `\"`) || strings.HasPrefix(rest, `\x1b`) {
				return end
			}
		case c == '\\':
			if size = escapeInName(rest); size == 0 {
				return end
			}
		case s.backslashes && strings.HasPrefix(rest, `:\`) && text[end-2] == '\\': // as in \\?\C:\
		case quotes != "" && startsNextArgument(rest):
			return end
		case endsPath(c, quotes):
			if size = p.restOfName(text[i:end], rest); size == 0 {
				return end
			}
		}
		end += size
	}
	return len(text)
}

// startsNextArgument tells a quoted command line from one quoted path.
func startsNextArgument(rest string) bool {
	return strings.HasPrefix(rest, " /") || strings.HasPrefix(rest, " ~/") || strings.HasPrefix(rest, " --")
}

func endsPath(c rune, quotes string) bool {
	switch {
	case quotes != "":
		return c == '<' || c == ':' || strings.ContainsRune(quotes, c)
	case c < utf8.RuneSelf:
		return strings.ContainsRune(" \t\"'`<>|:;,()[]{}", c)
	}
	return unicode.Is(unicode.Quotation_Mark, c) || unicode.Is(unicode.Terminal_Punctuation, c)
}

// nameEscape is how a shell, JSON, Python or git spells a space or a character outside ASCII.
var nameEscape = memo.Pattern(`^\\{1,2}(?:[ ()&']|x[89a-fA-F][[:xdigit:]]|[23][0-7]{2}|u(?:00[89a-fA-F]|0[1-9a-fA-F][[:xdigit:]]|[13-9a-fA-F][[:xdigit:]]{2})[[:xdigit:]])`)

func escapeInName(rest string) int { return len(nameEscape().FindString(rest[:min(len(rest), 8)])) }

// restOfName returns how much of rest, which starts with what usually ends a
// path, still belongs to the name of a directory.
func (p *paths) restOfName(name, rest string) int {
	c, taken := utf8.DecodeRuneInString(rest)
	if !strings.ContainsRune(" '’,([{", c) || len(name) > longestPath || namedLikeFile(name) {
		return 0
	}
	const mostWords, mostBytes = 4, 256
	onDisk := 0
	for count := range mostWords {
		word, _, spaced := strings.Cut(rest[taken:min(len(rest), taken+mostBytes)], " ")
		if afterComma := count == 0 && c == ','; afterComma && word == "" && spaced { // as in "Acme, Inc"
			taken++
			continue
		}
		slash := strings.IndexAny(word, `/\`)
		if !mayBeInName(word, slash) {
			break
		}
		// Between plain words, only the disk can tell a name from a sentence.
		readsAsName := count == 0 || unicode.IsUpper(firstLetter(word))
		if slash > 0 && (readsAsName || p.disk.Exists(name+rest[:taken+slash])) {
			return taken + slash
		}
		if whole := rest[:taken+len(strings.TrimRight(word, ".,:;)"))]; !p.disk.Exists(name) && p.disk.Exists(name+whole) {
			onDisk = len(whole)
		}
		if taken += len(word) + 1; !spaced {
			break
		}
	}
	return onDisk
}

// mayBeInName rules out a word that is an option, a quotation or the start of another path.
func mayBeInName(word string, slash int) bool {
	if word == "" || slash == 0 || strings.ContainsAny(word[:1], `.<"'~$%`) {
		return false
	}
	isOption := word != "-" && word[0] == '-'
	leadsToPath := slash > 0 && (strings.ContainsAny(word[:slash], `:=@<"'‘“`) || strings.ContainsAny(word[slash-1:slash], "([{,;"))
	return !isOption && !leadsToPath
}

func firstLetter(word string) rune {
	c, _ := utf8.DecodeRuneInString(strings.TrimLeft(word, "(["))
	return c
}
