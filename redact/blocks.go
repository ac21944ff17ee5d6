package redact

import (
	"strings"

	"selfcheck/internal/memo"
	"selfcheck/internal/secret"
)

// A carriedValue is a secret's value that goes on in the next line.
type carriedValue struct {
	kind      carriedKind
	linesLeft int
	// isFirst holds until the first item, which may show that this is no secret.
	isFirst bool

	quote      string // of an openString
	depth      int    // of an openGroup
	heredocEnd string
	// A block's name stood at column. If margin is not 0, the bytes before it are a log's prefix.
	column, margin int
	// afterProse says that the name ended a sentence, so only a lone word can be its value.
	afterProse bool
}

type carriedKind int

const (
	nothing     carriedKind = iota
	nextWord                // after a backslash, or a flag in a list
	openString              // up to the closing quote
	openGroup               // up to the closing bracket
	textBlock               // YAML's | and >, or a here-document
	nestedBlock             // an indented list, map or scalar
)

// maxValueLines keeps a value that was cut off from swallowing the rest of a log.
const maxValueLines = 200

var (
	blockHeader     = memo.Pattern(`^(?:[!&]\S+\s*)??(?:[|>][-+\d]{0,2}|<<[-~]?["']?[A-Z]+["']?)?\s*(?:\s#.*)?$`)
	blockKey        = memo.Pattern(`^["']?([\w.@/-]+)["']?(?::(?:\s+|$)|\s+=\s+)`)
	dependencyTable = memo.Pattern(`^\[[\w.-]*(?:dependencies|extras|dependency-groups|requires-dev|features|metadata\.files)\]$`)
	dependencyList  = memo.Pattern(`^[\w.-]+ = \[`)
)

func heredocEnd(header string) string {
	if !strings.HasPrefix(header, "<<") {
		return ""
	}
	return strings.Trim(firstWord(header), `<-~"'`)
}

func (a *assignments) openBlock(n name, isText bool) {
	block := carriedValue{kind: nestedBlock, linesLeft: maxValueLines, isFirst: true}
	block.column = len(strings.TrimRight(a.text[:n.start], `"'<`))
	if strings.Trim(a.text[:block.column], " \t-") != "" {
		block.margin, block.column, block.afterProse = block.column, skipSpaces(a.text, 0), !isText
	}
	if isText {
		block.kind = textBlock
	}
	a.carried = block
}

// resume hides the part of the line that continues a value, and returns where it ends.
func (a *assignments) resume() int {
	if a.carried.kind == nothing {
		return 0
	}
	start := skipSpaces(a.text, 0)
	if a.carried.linesLeft--; a.carried.linesLeft < 0 {
		a.carried = carriedValue{}
		return 0
	}
	switch value := a.carried; {
	case start == len(a.text):
		return start
	case value.kind == openGroup:
		return a.maskGroup(start, value.depth)
	case value.kind == nextWord:
		a.carried = carriedValue{}
		if strings.HasPrefix(a.text[start:], "- ") {
			start = skipSpaces(a.text, start+1)
		}
		return a.maskArgument(name{}, start)
	case value.kind == openString:
		end := closingQuote(a.text, start, value.quote)
		if end < len(a.text) {
			a.carried = carriedValue{}
		}
		a.hide(start, end)
		return end
	case value.heredocEnd != "" && a.text[start:] != value.heredocEnd:
		a.hide(start, len(a.text))
		return len(a.text)
	}
	return a.resumeBlock(start)
}

func (a *assignments) resumeBlock(start int) int {
	block := a.carried
	isFlushItem := start == block.column && block.kind == nestedBlock && strings.HasPrefix(a.text[start:], "- ")
	isInside := start > block.column || isFlushItem
	hasLogPrefix := start < block.margin-1 && block.margin < len(a.text)
	if hasLogPrefix && strings.HasPrefix(a.text[block.margin-1:], "   ") {
		start, isInside, block.afterProse = skipSpaces(a.text, block.margin), true, false
	}
	isMoreProse := block.afterProse && strings.Contains(a.text[start:], " ")
	if !isInside || block.heredocEnd != "" || isMoreProse {
		a.carried = carriedValue{}
		return 0
	}
	if block.kind == textBlock {
		a.hide(start, len(a.text))
		return len(a.text)
	}
	for strings.HasPrefix(a.text[start:], "- ") {
		start = skipSpaces(a.text, start+1)
	}
	a.carried.isFirst = false
	item, key := a.text[start:], blockKey().FindStringSubmatch(a.ahead(start))
	if key != nil {
		item = key[1]
	}
	switch {
	case block.isFirst && startsPackageRecord(item, key != nil):
		a.carried = carriedValue{}
		return 0
	case startsWithAny(item, "<#"), key != nil && secret.DescribesSecret(item):
		return 0
	case key != nil:
		start += len(key[0])
	}
	if blockHeader().MatchString(a.ahead(start)) {
		return len(a.text)
	}
	return a.maskValue(name{}, start, lineValue)
}

// listsDependencies reports whether the line opens a list in a TOML table of requirements.
func (a *assignments) listsDependencies() bool {
	if a.text == "" || a.text[0] == '[' {
		a.inDependencies = strings.HasSuffix(a.text, "]") && dependencyTable().MatchString(a.text)
	}
	return a.inDependencies && a.done == 0 && dependencyList().MatchString(a.text)
}
