package report

import (
	"strings"

	"selfcheck/redact"
)

// An Expansion is a range of bytes in a value's text that a reference put there.
type Expansion struct {
	Start, End int
	Reference  Value
}

// ShowReferences makes the pack show references in place of what they expanded
// to. find is given each name, path and URL with its text, and returns the
// expansions in that text, in order.
func (p *Pack) ShowReferences(find func(v Value, text string) []Expansion) {
	f := expansionFinder(find)
	p.Subject, p.Expected, p.Observed = f.value(p.Subject), f.value(p.Expected), f.value(p.Observed)
	for i, e := range p.Evidence {
		p.Evidence[i].value = f.value(e.value)
	}
	for i, a := range p.Anomalies {
		p.Anomalies[i].Message, p.Anomalies[i].Hint = f.message(a.Message), f.message(a.Hint)
	}
	for i, u := range p.Unchecked {
		p.Unchecked[i] = Unchecked{f.message(u.What), f.message(u.Hint)}
	}
}

type expansionFinder func(Value, string) []Expansion

func (f expansionFinder) message(m Message) Message {
	args := make([]Value, len(m.args))
	for i, arg := range m.args {
		args[i] = f.value(arg)
	}
	m.args = args
	return m
}

func (f expansionFinder) value(value Value) Value {
	switch v := value.(type) {
	case Message:
		return f.message(v)
	case quoted:
		v.Value = f.value(v.Value)
		return v
	case Path:
		return withReferences(f, v, string(v))
	case File:
		return withReferences(f, v, string(v))
	case Dir:
		return withReferences(f, v, string(v))
	case Module:
		return withReferences(f, v, string(v))
	case Name:
		return withReferences(f, v, string(v))
	case Version:
		return withReferences(f, v, string(v))
	case Commit:
		return withReferences(f, v, string(v))
	case Prose:
		return withReferences(f, v, string(v))
	case Server:
		return withReferences(f, v, redact.Server(string(v)))
	case Repository:
		return withReferences(f, v, redact.Repository(string(v)))
	}
	return value
}

// referenceMark holds a reference's place while the text around it is redacted,
// and so has to read like an ordinary word.
const referenceMark = "referencemark"

func withReferences[V interface {
	~string
	Value
}](find expansionFinder, v V, text string) Value {
	expansions := find(v, text)
	if len(expansions) == 0 {
		return v
	}
	if first := expansions[0]; first.End-first.Start == len(text) {
		return first.Reference
	}
	var marked strings.Builder
	var references []Value
	done := 0
	for _, e := range expansions {
		marked.WriteString(text[done:e.Start] + referenceMark)
		references, done = append(references, e.Reference), e.End
	}
	return referring{V(marked.String() + text[done:]), references}
}

// referring is a value with a mark for each of its references.
type referring struct {
	marked     Value
	references []Value
}

func (v referring) show(r *renderer) string {
	shown := v.marked.show(r)
	// A stand-in has taken the place of some marks.
	if strings.Count(shown, referenceMark) != len(v.references) {
		return strings.ReplaceAll(shown, referenceMark, "...") + Say(" (from %s)", Join(", ", v.references...)).show(r)
	}
	for _, reference := range v.references {
		shown = strings.Replace(shown, referenceMark, reference.show(r), 1)
	}
	return shown
}
