package version

import (
	"errors"
	"slices"
	"strings"
)

// The marker evaluator of deps.dev is private, and fixed to one environment. So the grammar of PEP 508 is here.

// An Environment holds the variables of environment markers. One that it lacks is not known.
type Environment map[string]string

// Truth is what a marker comes to. The order makes "and" the least of its operands, and "or" the greatest.
type Truth int

const (
	False Truth = iota
	// Undecided is for a marker that turns on a variable which is not known.
	Undecided
	True
)

// ErrMarker leaves out the text, which may hold anything.
var ErrMarker = errors.New("not an environment marker")

// maxMarker bounds the depth of the parser's recursion. uv's longest markers have a few thousand bytes.
const maxMarker = 1 << 16

// Evaluate returns the truth of a marker. An empty one is True, and a faulty one Undecided.
func (e Environment) Evaluate(marker string) (Truth, error) {
	if strings.TrimSpace(marker) == "" {
		return True, nil
	}
	if len(marker) > maxMarker {
		return Undecided, ErrMarker
	}
	p := markerParser{environment: e, rest: marker}
	truth := p.anyOf()
	if p.faulty || p.peek() != "" {
		return Undecided, ErrMarker
	}
	return truth, nil
}

type markerParser struct {
	environment Environment
	rest        string
	faulty      bool
}

// peek returns the next word, operator, bracket or quoted string, and "" at the end.
func (p *markerParser) peek() string {
	p.rest = strings.TrimSpace(p.rest)
	if p.rest == "" {
		return ""
	}
	if isQuoted(p.rest) {
		if end := strings.IndexByte(p.rest[1:], p.rest[0]); end >= 0 {
			return p.rest[:end+2]
		}
		p.faulty = true
		return ""
	}
	for _, alphabet := range []string{"<>=!~", "abcdefghijklmnopqrstuvwxyz_."} {
		if length := len(p.rest) - len(strings.TrimLeft(p.rest, alphabet)); length > 0 {
			return p.rest[:length]
		}
	}
	return p.rest[:1]
}

func isQuoted(text string) bool { return strings.HasPrefix(text, `"`) || strings.HasPrefix(text, "'") }

func (p *markerParser) next() string {
	token := p.peek()
	p.rest = p.rest[len(token):]
	return token
}

func (p *markerParser) accept(token string) bool { return p.peek() == token && p.next() != "" }

func (p *markerParser) anyOf() Truth {
	truth := p.allOf()
	for p.accept("or") {
		truth = max(truth, p.allOf())
	}
	return truth
}

func (p *markerParser) allOf() Truth {
	truth := p.term()
	for p.accept("and") {
		truth = min(truth, p.term())
	}
	return truth
}

func (p *markerParser) term() Truth {
	if p.accept("(") {
		truth := p.anyOf()
		p.faulty = p.faulty || !p.accept(")")
		return truth
	}
	left, operator := p.operand(), p.next()
	if operator == "not" && p.accept("in") {
		operator = "not in"
	}
	right := p.operand()
	if !slices.Contains([]string{"==", "!=", "<", "<=", ">", ">=", "~=", "===", "in", "not in"}, operator) {
		p.faulty = true
	}
	if p.faulty || !left.known || !right.known {
		return Undecided
	}
	return compareOperands(left, operator, right)
}

type operand struct {
	text string
	// isVersion reports a variable that holds a version.
	known, isVersion bool
}

func (p *markerParser) operand() operand {
	token := p.next()
	if isQuoted(token) {
		return operand{text: token[1 : len(token)-1], known: true}
	}
	if token == "" || token[0] < 'a' || token[0] > 'z' {
		p.faulty = true
	}
	// Old metadata has the names of PEP 345.
	name := strings.ReplaceAll(token, ".", "_")
	if name == "python_implementation" {
		name = "platform_python_implementation"
	}
	text, known := p.environment[name]
	return operand{text, known, strings.HasSuffix(name, "_version") || name == "platform_release"}
}

func compareOperands(left operand, operator string, right operand) Truth {
	if left.isVersion || right.isVersion {
		if holds, err := Python.Satisfies(left.text, operator+right.text); err == nil {
			return truthOf(holds)
		}
	}
	switch operator {
	case "==", "!=":
		return truthOf((left.text == right.text) == (operator == "=="))
	case "in", "not in":
		return truthOf(strings.Contains(right.text, left.text) == (operator == "in"))
	}
	return Undecided // installers disagree on the order of texts that are no versions
}

func truthOf(holds bool) Truth {
	if holds {
		return True
	}
	return False
}
