package redact

import (
	"strings"

	"selfcheck/internal/memo"
	"selfcheck/internal/secret"
	"selfcheck/internal/words"
)

// An extent says how far a value without quotes or brackets reaches.
type extent int

const (
	wordValue     extent = iota // an argument: up to a space
	fieldValue                  // in JSON: up to a comma or a bracket
	assignedValue               // amid a line: a word, or the words of a pass phrase
	lineValue                   // in a config file: the rest of the line
)

const schemes = "bearer basic token bot apikey negotiate ntlm"

var (
	// decoration comes before a value: a YAML tag or anchor, or a string's prefix.
	decoration = memo.Pattern(`^(?:(?:!!?\w+|&\w+) +|new |await )*(?:((?i:[bfrun]|rb|br)|[$@])\\*["'])?`)
	callee     = memo.Pattern(`^[&A-Za-z_\[][\w.:\[\]]*?[(\[{]`)
	// connector leads to another part of the same value.
	connector = memo.Pattern(`^(?: *(?:\+|\|\||\?\?) *| (?:or|\.|==|!=|if [\w. ]+ else) )[bf]?["']`)
	// nextSetting is where a value of several words has surely ended.
	nextSetting = memo.Pattern(`^(?:[ \t]+(?:--?[A-Za-z]|# |// |[|&]+ |[\w.-]+(?:=|: ))|[;&] ?[A-Za-z][\w .-]*=[^=]|\\[nr][\w -]*[\w-]+(?:=|: ))`)
)

// maskValue hides the expression that starts at text[start], and returns its end.
func (a *assignments) maskValue(n name, start int, reach extent) int {
	end := a.maskOperand(n, start, reach)
	for end < len(a.text) {
		joint := connector().FindString(a.ahead(end))
		if joint == "" {
			break
		}
		end = a.maskQuoted(n, end+len(joint)-1)
	}
	return end
}

func (a *assignments) maskOperand(n name, start int, reach extent) int {
	if match := decoration().FindStringSubmatchIndex(a.ahead(start)); match[3] > 0 {
		start += match[3]
	} else {
		start += match[1]
	}
	rest := a.ahead(start)
	switch {
	case rest == "":
		return start
	case rest == `\`:
		a.carried = carriedValue{kind: nextWord, linesLeft: 1}
		return len(a.text)
	case quoteAt(a.text, start) != "":
		return a.maskQuoted(n, start)
	case template().MatchString(rest):
		return start + len(template().FindString(rest))
	case requirement().MatchString(rest) && rest[0] == '(':
		return start
	case a.inConnectionString(n) && rest[0] == '{':
		end := indexFrom(a.text, start, "};")
		a.hide(start+1, end)
		return end
	case startsWithAny(rest, "([{") && !strings.HasPrefix(rest, "[]byte"):
		return a.maskTail(a.maskGroup(start, 0))
	case strings.HasPrefix(rest, `|\n`), strings.HasPrefix(rest, `|-\n`): // YAML within a JSON string
		end := indexAny(a.text, start, `"`)
		a.hide(start, end)
		return end
	}
	if call := callee().FindString(rest); call != "" {
		isCode := strings.HasSuffix(a.behind(start), " = ") && !looksChosen(call[:len(call)-1])
		if isCode || quoteAt(rest, len(call)) != "" || strings.HasPrefix(rest[len(call):], "b'") {
			return a.maskGroup(start+len(call)-1, 0)
		}
	}
	return a.maskBare(n, start, reach)
}

func (a *assignments) inConnectionString(n name) bool {
	return strings.HasSuffix(strings.TrimRight(a.behind(n.start), " "), ";") && strings.HasPrefix(a.text[n.end:], "=")
}

// maskTail hides what clings to a closing bracket or quote, which was then only a character of a password.
func (a *assignments) maskTail(start int) int {
	followsMask := a.done > 0 && start-a.done <= 2
	clings := start < len(a.text) && !startsWithAny(a.text[start:], " \t,;:.)]}>/\\\"'&")
	if !followsMask || !clings {
		return start
	}
	end := indexAny(a.text, start, " \t")
	a.hide(start, end)
	return end
}

func (a *assignments) maskQuoted(n name, start int) int {
	quote := quoteAt(a.text, start)
	start += len(quote)
	end := closingQuote(a.text, start, quote)
	value := a.text[start:end]
	if end == len(a.text) {
		// The quote ends the string that holds the name, as in a prompt.
		endsOuterString := strings.Trim(value, "),;") == "" && !a.startsLine(n) || strings.HasPrefix(value, " + ")
		if !isTriple(quote) && endsOuterString {
			return start
		}
		if isTriple(quote) || a.startsLine(n) {
			a.carried = carriedValue{kind: openString, quote: quote, linesLeft: maxValueLines}
		}
	}
	if !isOpenUnder(n.text, value) {
		a.hide(start, end)
	}
	return a.maskTail(min(len(a.text), end+len(quote)))
}

func (a *assignments) maskBare(n name, start int, reach extent) int {
	stops := " \t"
	if reach == fieldValue {
		stops = " \t,}]"
	}
	rest := a.ahead(start)
	first := rest[:indexAny(rest, 0, stops)]
	head := first[:indexAny(first, 0, `;\`)]
	isOpen := isOpenUnder(n.text, first) || head != "" && isOpenUnder(n.text, head)
	if goesOn := secret.PhraseName(n.text) && startsPhrase(rest); isOpen && !goesOn {
		return start + len(head)
	}
	hasScheme := words.In(lower(first), schemes) && len(rest) > len(first)+1 && !secret.PhraseName(n.text)
	isAuthorization := words.LastIn(n.text, "authorization")
	switch {
	case hasScheme:
		return a.maskValue(name{"credentials", n.start, n.end}, skipSpaces(a.text, start+len(first)), wordValue)
	case words.LastIn(n.text, "cookie"), isAuthorization && words.In(lower(first), "digest oauth aws4-hmac-sha256"):
		a.hide(start, len(a.text))
		return len(a.text)
	}
	end := a.wordEnd(start, stops)
	isPhrase := secret.PhraseName(n.text) && (isWord(strings.TrimRight(first, ",")) || words.LastIn(n.text, "passphrase phrase"))
	switch {
	case isAuthorization && !looksGenerated(first) && !looksChosen(first): // a scheme of the service's own
		end = a.wordEnd(skipSpaces(a.text, end), stops)
	case reach == lineValue, reach == assignedValue && (isPhrase || a.inConnectionString(n)):
		end = a.wordEnd(start, "")
	case reach == wordValue && words.In(strings.TrimSpace(a.behind(n.start)), "ENV"):
		end = len(a.text)
	}
	// A list goes on after a comma.
	for strings.HasSuffix(a.text[:end], ",") && nextIsGenerated(a.ahead(end)) {
		end = a.wordEnd(skipSpaces(a.text, end), stops)
	}
	a.hide(start, start+len(strings.TrimRight(a.text[start:end], " \t,;\"'")))
	if strings.HasSuffix(a.text[start:end], `\`) && end == len(a.text) {
		a.carried = carriedValue{kind: nextWord, linesLeft: 1}
	}
	return end
}

// startsPhrase tells "true love waits" from a boolean, alone or in code.
func startsPhrase(text string) bool {
	first, rest, _ := strings.Cut(text, " ")
	second := firstWord(rest)
	return isWord(first) && isWord(second) && !words.In(second, "if or and")
}

func nextIsGenerated(rest string) bool {
	word := firstWord(strings.TrimLeft(rest, " "))
	return strings.HasPrefix(rest, " ") && !nextSetting().MatchString(rest) && looksGenerated(word)
}

// wordEnd finds the first of stops, or the next setting.
func (a *assignments) wordEnd(i int, stops string) int {
	for start := i; i < len(a.text); i++ {
		c := a.text[i]
		if c == '\\' && strings.HasPrefix(a.text[i:], `\ `) {
			i++
			continue
		}
		if strings.IndexByte(stops, c) >= 0 {
			break
		}
		mayEnd := i > start && strings.IndexByte(" \t;&\\", c) >= 0 && a.text[i-1] != c
		if mayEnd && (nextSetting().MatchString(a.ahead(i)) || closesString(a.text, i)) {
			break
		}
		if i > start && c == '"' && startsWithAny(a.text[i+1:], ",}]") {
			break
		}
	}
	return i
}

// closesString reports whether an escaped string ends at text[i].
func closesString(text string, i int) bool {
	return strings.HasPrefix(text[i:], `\",`) || strings.HasPrefix(text[i:], `\"}`)
}

// maskGroup hides the leaves of a list, tuple, map or call, and keeps its keys
// and its shape. depth counts the brackets that are open before text[i].
func (a *assignments) maskGroup(i, depth int) int {
	isFirst, keepNext := depth == 0 || a.carried.isFirst, false
	a.carried = carriedValue{linesLeft: a.carried.linesLeft}
	if depth == 0 {
		a.carried.linesLeft = maxValueLines
	}
	for i < len(a.text) {
		switch c := a.text[i]; {
		case strings.IndexByte("([{", c) >= 0:
			depth++
			i++
			keepNext = false
		case strings.IndexByte(")]}", c) >= 0:
			i++
			if depth--; depth == 0 {
				return i
			}
		case strings.IndexByte(" \t,:=", c) >= 0, c == '>' && i > 0 && a.text[i-1] == '=':
			i++
		default:
			start, end, next := a.leaf(i)
			leaf, rest := a.text[start:end], strings.TrimLeft(a.ahead(next), " ")
			isKey := isKeyOrCallee(leaf, rest)
			switch {
			case isFirst && startsPackageRecord(leaf, isKey):
				return i
			case isKey:
				keepNext = secret.DescribesSecret(leaf)
			case keepNext:
				keepNext = false
			case start > i && isLookedUp(a.behind(i), leaf):
			case !isOpenLeaf(leaf):
				a.hide(start, end)
			}
			i, isFirst = next, false
		}
	}
	last := strings.TrimRight(a.text, " \t")
	if a.carried.linesLeft < maxValueLines || last != "" && strings.IndexByte("([{,", last[len(last)-1]) >= 0 {
		a.carried.kind, a.carried.depth, a.carried.isFirst = openGroup, depth, isFirst
	}
	return i
}

// isKeyOrCallee reports whether a leaf of a group only labels the rest.
func isKeyOrCallee(leaf, rest string) bool {
	if isWord(leaf) && (startsWithAny(rest, "(") || strings.HasPrefix(rest, "= ")) {
		return true
	}
	hasValue := startsWithAny(rest, ":=") && strings.Trim(firstWord(rest), "=,)]}") != "" // and is not base64's padding
	return hasValue && len(leaf) < lookahead && !looksGenerated(leaf)
}

// leaf finds the string or word at text[i], and where to read on after it.
func (a *assignments) leaf(i int) (start, end, next int) {
	if startsWithAny(a.text[i:], "bfru") && quoteAt(a.text, i+1) != "" {
		i++
	}
	if quote := quoteAt(a.text, i); quote != "" {
		end = closingQuote(a.text, i+len(quote), quote)
		return i + len(quote), end, min(len(a.text), end+len(quote))
	}
	end = indexAny(a.text, i+1, " \t,:=()[]{}")
	return i, end, end
}

// maskElementText hides the text of an XML element, from text[start] to its closing tag.
func (a *assignments) maskElementText(start int) int {
	if strings.HasPrefix(a.text[start:], "<![CDATA[") {
		end := indexFrom(a.text, start, "]]>")
		a.hide(start+len("<![CDATA["), end)
		return end
	}
	end := indexAny(a.text, start, "<")
	for strings.HasPrefix(a.text[end:], Mask) {
		end = indexAny(a.text, end+1, "<")
	}
	if !strings.HasPrefix(a.text[end:], "</") || isOpenValue(strings.TrimSpace(a.text[start:end])) {
		return start
	}
	a.hide(start, end)
	return end
}
