package redact

import "strings"

// edited is a text in which stretches are replaced from left to right. Until the first, it copies nothing.
type edited struct {
	text string
	out  strings.Builder
	done int // text[:done] is in out
}

func (e *edited) replace(start, end int, with string) {
	if e.done == 0 {
		e.out.Grow(len(e.text) + len(with))
	}
	e.out.WriteString(e.text[e.done:start])
	e.out.WriteString(with)
	e.done = end
}

// String ends the editing.
func (e *edited) String() string {
	if e.done == 0 {
		return e.text
	}
	e.out.WriteString(e.text[e.done:])
	return e.out.String()
}
