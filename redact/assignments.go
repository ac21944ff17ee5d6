package redact

import (
	"strings"
	"unicode/utf8"

	"selfcheck/internal/memo"
	"selfcheck/internal/secret"
	"selfcheck/internal/words"
)

// assignments finds the names that suggest a secret, and hides the whole value
// of each. It takes the lines of one document in order.
//
// The work is linear because every step either consumes what it reads or looks
// no further than lookahead.
type assignments struct {
	text string
	out  strings.Builder
	done int // text[:done] is in out

	carried carriedValue
	// pairLines counts the lines on which a "value" still belongs to a "name" that was a secret's.
	pairLines int
	// suspectUntil ends the stretch after a secret's name in which a random word is hidden, whatever the syntax.
	suspectUntil int
	// inDependencies is set within a TOML table of requirements, whose keys are packages and extras.
	inDependencies bool
}

const (
	lookahead    = 200
	suspectReach = 60
)

// A name is a word of the line that may label a secret.
type name struct {
	text       string
	start, end int
}

func (a *assignments) mask(line string) string {
	a.text, a.done, a.suspectUntil = line, 0, 0
	a.out.Reset()
	a.pairLines--
	i := a.resume()
	if a.listsDependencies() {
		return line
	}
	for i < len(line) {
		if end := nameEnd(line, i); end > i {
			i = max(end, a.visit(name{line[i:end], i, end}))
		} else {
			i++
		}
	}
	if a.done == 0 {
		return line
	}
	return a.out.String() + line[a.done:]
}

func (a *assignments) hide(start, end int) {
	if start = max(start, a.done); start < end {
		a.out.WriteString(a.text[a.done:start])
		a.out.WriteString(Mask)
		a.done = end
	}
}

func (a *assignments) ahead(i int) string  { return a.text[i:min(len(a.text), i+lookahead)] }
func (a *assignments) behind(i int) string { return a.text[max(0, i-lookahead):i] }

// visit hides what belongs to n, and returns where to read on.
func (a *assignments) visit(n name) int {
	if len(n.text) < 2 || len(n.text) > lookahead {
		return n.end
	}
	if strings.HasSuffix(a.behind(n.start), `\`) && strings.IndexByte("nrt", n.text[0]) >= 0 && !secret.PossibleName(n.text) {
		n = name{n.text[1:], n.start + 1, n.end} // the n of \n
	}
	if n.start < a.suspectUntil && a.isLoneKey(n) {
		a.hide(n.start, n.end)
		return n.end
	}
	var folded [len("parametervalue")]byte // on the stack, since every word of a log comes by
	length := 0
	for ; len(n.text) <= len(folded) && length < len(n.text); length++ {
		folded[length] = n.text[length] | 0x20
	}
	switch string(folded[:length]) {
	case "name", "key", "parameterkey", "type", "id", "header", "variable":
		if end := a.visitPairName(n); end > 0 {
			return end
		}
	case "string": // a property list's value
		if a.pairLines > 0 && strings.HasSuffix(a.behind(n.start), "<") {
			a.pairLines = 0
			return a.maskValueOf(n)
		}
	case "value", "values", "parametervalue", "default", "defaultvalue":
		if a.pairLines > 0 || a.isNamedLater(n) {
			a.pairLines = 0
			return a.maskValueOf(n)
		}
	case "stringdata", "secretstring":
		return a.maskValueOf(n)
	}
	if n.text == "PASS" && strings.HasPrefix(a.text[n.end:], ":") { // a test's result
		return n.end
	}
	if !secret.PossibleName(n.text) && (n.text != "PWD" || !secret.PossibleSetting(n.text, strings.TrimLeft(a.ahead(n.end), `\"'=: `))) {
		return n.end
	}
	end := a.maskValueOf(n)
	a.suspectUntil = end + suspectReach
	return end
}

// isLoneKey reports whether n is random, and no commit or part of a digest, a path or a file's name.
func (a *assignments) isLoneKey(n name) bool {
	word := strings.TrimRight(n.text, ".")
	isPart := strings.IndexByte("/+:@", a.text[n.start-1]) >= 0 || strings.Contains(word, ".") || startsDigest(a.ahead(n.start))
	mayBeCommit := word == lower(word) || words.IsHex(word)
	return !isPart && !mayBeCommit && secret.LikelyKey(word)
}

var (
	pairName  = memo.Pattern(`^\\*["']?\s*[:=>]\s*\\*["']?([A-Za-z_][\w./:-]*)\\*["']?`)
	pairValue = memo.Pattern(`(?i)^(?:</\w+>)?[\s,;]*[\\"'<]*(?:(?:parameter)?value\b|string>)`)
	laterName = memo.Pattern(`^[^{}<>]*?[\s,]\\*["']?(?i:name|key)\\*["']?\s*[:=]\s*\\*["']([\w./:-]+)`)
)

// visitPairName reads the first half of name=DB_PASSWORD value=x. It returns 0
// where n is to be judged like any other name.
func (a *assignments) visitPairName(n name) int {
	rest := a.ahead(n.end)
	if !startsWithAny(strings.TrimLeft(rest, `\"' `), ":=>") {
		return 0
	}
	match := pairName().FindStringSubmatch(rest)
	if match == nil {
		return 0
	}
	label, end := match[1], n.end+len(match[0])
	hasValue := pairValue().MatchString(a.ahead(end))
	if !secret.PossibleName(label) {
		if strings.EqualFold(n.text, "name") {
			a.pairLines = 0
		}
		if hasValue && !looksGenerated(label) {
			return end
		}
		return 0
	}
	a.pairLines = 4
	switch isVariable := label == strings.ToUpper(label) && !looksGenerated(label); {
	case strings.HasPrefix(a.text[end:], ">"):
		return a.maskElementText(end + 1)
	case hasValue, isVariable && !startsWithAny(a.text[end:], "=:"):
		return end
	}
	return 0
}

// isNamedLater reports whether a pair gives its value first, and then a secret's name.
func (a *assignments) isNamedLater(n name) bool {
	rest := a.text[n.end:min(len(a.text), n.end+2*lookahead)]
	if !containsAny(lower(rest), []string{"name", "key"}) {
		return false
	}
	match := laterName().FindStringSubmatch(rest)
	return match != nil && secret.PossibleName(match[1])
}

var (
	// operator steps over the end of a quoted name or an index, and then a type.
	operator = memo.Pattern(`^(?:\\*["'\x60]|\*\*|%22|”)?(?:\[\d*\]|\])?(?:\??:\s*[&*]?[A-Za-z'](?:[\w.\[\]<>|,'? ]|\([^()]*\)){0,60}? =\s|:\s?(?:str|string|bytes)=| (?:string|\[\]byte) = |` +
		`\s*(?:[=!]==?|=>|->|<-|[:?+]=|=|:|：|%3[DdAa]))`)
	comparedLiteral = memo.Pattern(`["']([^"']+)["'] [=!]==? $`)
)

// restOfTag returns what follows a name up to the end of the XML tag that it opens, or "".
func restOfTag(before, rest string) string {
	if namespace, has := strings.CutSuffix(before, ":"); has {
		before = strings.TrimRightFunc(namespace, isNameRune)
	}
	if !strings.HasSuffix(before, "<") || !startsWithAny(rest, " >") {
		return ""
	}
	tag := rest[:strings.IndexAny(rest, "<>")+1]
	if !strings.HasSuffix(tag, ">") || strings.HasSuffix(tag, "/>") {
		return ""
	}
	return tag
}

// jointAt returns the operator that rest starts with, or "". Most names in prose have none, and are spared the expression.
func jointAt(rest string) string {
	next := strings.TrimLeft(rest, "\\\"'`*[]0123456789 \t\n\f\r")
	isGoType := strings.HasPrefix(next, "string = ") || strings.HasPrefix(next, "byte = ")
	isASCII := next == "" || next[0] < utf8.RuneSelf
	if isASCII && !isGoType && !startsWithAny(next, "=:!?+<-%") {
		return ""
	}
	return operator().FindString(rest)
}

// maskValueOf works out how n is joined to a value, if it is.
func (a *assignments) maskValueOf(n name) int {
	before, rest := a.behind(n.start), a.ahead(n.end)
	if strings.HasSuffix(before, "= ") {
		if match := comparedLiteral().FindStringSubmatchIndex(before); match != nil {
			a.hide(n.start-len(before)+match[2], n.start-len(before)+match[3])
		}
	}
	if tag := restOfTag(before, rest); tag != "" {
		if skipSpaces(a.text, n.end+len(tag)) == len(a.text) {
			a.openBlock(n, false)
		}
		return a.maskElementText(n.end + len(tag))
	}
	if joint := jointAt(rest); joint != "" {
		return a.maskAssigned(n, joint)
	}
	afterQuote := strings.TrimLeft(rest, `\"'`)
	next := n.end + len(rest) - len(afterQuote)
	endsQuotedItem := next > n.end && strings.HasPrefix(afterQuote, ",")
	switch isFlag := n.text[0] == '-'; {
	case strings.HasPrefix(rest, "(") && quoteAt(a.text, n.end+1) != "":
		return a.maskGroup(n.end, 0)
	case isFlag && strings.Trim(afterQuote, ", ") == "" && startsListItem(before):
		a.carried = carriedValue{kind: nextWord, linesLeft: 1}
	case strings.HasPrefix(rest, " in (") || strings.HasPrefix(rest, " in ["):
		return a.maskGroup(n.end+len(" in "), 0)
	case endsQuotedItem && (isFlag || opensPair(before, n) || followsListedSetter(before)):
		return a.maskArgument(n, skipSpaces(a.text, next+1))
	case startsWithAny(afterQuote, " \t"):
		if start := skipSpaces(a.text, next); isFlag {
			return a.maskArgument(n, start)
		} else if start, ok := a.spacedValue(n, start); ok {
			return a.maskArgument(n, start)
		}
	}
	return n.end
}

// startsListItem reports whether what comes next is an item of a YAML or JSON list that has a line for each.
func startsListItem(before string) bool {
	return words.In(strings.ReplaceAll(strings.TrimSpace(before), " ", ""), `- " ' -" -'`)
}

// opensPair reports whether a quoted name starts a tuple or a call, as in a list of headers.
func opensPair(before string, n name) bool {
	before = strings.TrimSuffix(strings.TrimRight(before, `\"'`), "b")
	isHeaderOrVariable := words.LastIn(n.text, "authorization cookie key") || strings.Contains(n.text, "_") && n.text == strings.ToUpper(n.text)
	return strings.HasSuffix(before, "(") || strings.HasSuffix(before, "[") && isHeaderOrVariable
}

func (a *assignments) maskArgument(n name, start int) int {
	if strings.HasPrefix(strings.TrimLeft(a.ahead(start), `"'`), "--") {
		return start
	}
	return a.maskValue(n, start, wordValue)
}

// followsSetter reports whether before ends in a word that sets the name after it, such as
// ENV or setx, and that word's options. It reads from the end, which an expression cannot.
func followsSetter(before string) bool {
	before = before[:len(before)-scopeLength(before)]
	if strings.HasSuffix(before, `"`) || strings.HasSuffix(before, "'") {
		before = before[:len(before)-1]
	}
	if strings.TrimRight(before, " \t") == before {
		return false
	}
	before, word := cutLastWord(before)
	for strings.HasPrefix(word, "--") || startsWithAny(word, "-/") && isWord(lower(word[1:])) {
		before, word = cutLastWord(before)
	}
	_, previous := cutLastWord(before)
	command := func(word string) string { return lower(word[strings.LastIndexAny(word, `"'#`)+1:]) }
	isNetrc := words.In(command(previous), "login machine")
	return isNetrc || words.In(command(word), "env arg setx set setenv define config") || strings.HasSuffix(command(word), "_header")
}

// followsListedSetter is followsSetter for a command that is given as a list of quoted arguments.
func followsListedSetter(before string) bool {
	before = strings.TrimRight(before[:len(before)-scopeLength(before)], `\"', `)
	return strings.HasSuffix(before, `"set`) || strings.HasSuffix(before, "'set")
}

// scopeLength measures the registry or section that before ends in, as in npm's //host/:_authToken.
func scopeLength(before string) int {
	if !strings.HasSuffix(before, ":") {
		return 0
	}
	return len(before) - 1 - strings.LastIndexAny(before, " \t\"'")
}

// spacedValue tells a value that only a space joins to its name from the next word of a sentence.
func (a *assignments) spacedValue(n name, start int) (int, bool) {
	for _, verb := range []string{"is: ", "is ", "was ", "set to ", "to ", "Bearer ", "| ", "│ "} {
		if strings.HasPrefix(a.text[start:], verb) {
			start = skipSpaces(a.text, start+len(verb))
			break
		}
	}
	word, vague := firstWord(a.ahead(start)), secret.VagueName(n.text)
	startsOther := startsWithAny(word, "(<[{/~=>-") || strings.HasSuffix(word, ":") || strings.Contains(word, "://")
	mayBeProse := vague && isWord(word) && n.text != strings.ToUpper(n.text) && !strings.ContainsAny(n.text, "_.")
	switch {
	case word == "" || startsOther:
		return start, false
	case !mayBeProse && followsSetter(a.behind(n.start)):
		return start, true
	case quoteAt(a.text, start) != "":
		return start, !vague || looksGenerated(strings.Trim(word, `"',;`))
	case !vague && a.startsLine(n) && start+len(word) == len(a.text):
		looksLikePassword := !strings.ContainsAny(word, "./") && !isWord(word) && looksChosen(word)
		return start, n.text == "password" || words.AnyIn(n.text, "requirepass") || looksLikePassword
	}
	word = strings.TrimRight(word, `.,;"')`)
	if strings.ContainsAny(word, ".=:@") || strings.Contains(word, "/") && !secret.LikelyKey(word) {
		return start, false
	}
	isFingerprint := words.IsHex(word) && vague && !words.LastIn(n.text, "token")
	isPassword := words.LastIn(n.text, "password") && looksChosen(word)
	return start, looksGenerated(word) && !isFingerprint || isPassword
}

// startsLine reports whether n comes first on its line, as a key of a config file does.
func (a *assignments) startsLine(n name) bool {
	return n.start < lookahead && words.In("^"+strings.Trim(a.text[:n.start], " \t-+#>\"'"), "^ ^export")
}

// maskAssigned hides what follows the operator in joint.
func (a *assignments) maskAssigned(n name, joint string) int {
	after := n.end + len(joint)
	start := skipSpaces(a.text, after)
	rest, isColon, isQuoted := a.ahead(start), strings.HasSuffix(joint, ":"), startsWithAny(joint, `\"'`)
	spaced := start > after || strings.HasSuffix(joint, " ")
	isScopeOrURL := !spaced && (strings.HasPrefix(rest, ":") || strings.HasPrefix(rest, "//"))
	isEmptied := joint == "=" && spaced && quoteAt(a.text, start) == ""
	mayOpenBlock := isColon || spaced || strings.HasPrefix(rest, "<<")
	switch {
	case isColon && isScopeOrURL:
		return after
	case n.text == "key" && joint == "=" && isSortKey(a.behind(n.start), rest):
		return after
	case isEmptied && !looksGenerated(firstWord(rest)): // NAME= command
		return after
	case mayOpenBlock && blockHeader().MatchString(rest):
		a.openBlock(n, strings.ContainsAny(rest, "|><"))
		a.carried.heredocEnd = heredocEnd(rest)
		return len(a.text)
	case isColon && !isQuoted && a.isLabel(n, rest, spaced):
		return after
	case isQuoted && isColon:
		return a.maskValue(n, start, fieldValue)
	case spaced && a.startsLine(n):
		return a.maskValue(n, start, lineValue)
	}
	return a.maskValue(n, start, assignedValue)
}

// isLabel reports whether the colon after n belongs to a message, a package or a type.
func (a *assignments) isLabel(n name, rest string, spaced bool) bool {
	before, first := a.behind(n.start), firstWord(rest)
	word := strings.TrimRight(first, ",:;.)")
	if !spaced {
		isDottedName := strings.Contains(n.text, ".") && !secret.PhraseName(n.text)
		isLogger := strings.HasSuffix(before, ":") && (secret.VagueName(n.text) || isDottedName)
		isPackage := words.In(word, architectures) || coordinates().MatchString(first)
		return isPackage || isLogger && !looksGenerated(word)
	}
	second := strings.TrimRight(firstWord(strings.TrimLeft(rest[len(first):], " ")), ",:;.")
	isProgram := strings.HasSuffix(before, "/") || words.In(n.text, "passwd chpasswd gpasswd")
	isHeader := words.In(lower(word), schemes) || words.LastIn(n.text, "authorization")
	isSentence := isWord(word) && isWord(second) && !isHeader
	isType := words.In(word, typeNames) && (second == "" || word != first)
	isMessage := isSentence && (isProgram || secret.VagueName(n.text))
	return isType || isMessage
}
