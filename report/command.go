package report

import (
	"slices"
	"strings"

	"selfcheck/internal/memo"
)

// Command returns a command line that the user is meant to run. The format is
// split at its spaces, so an argument is never more than one word, whatever it
// holds; only another Command stands for several. A hint that is one command,
// alone or after a colon, is also given as an argv in JSON.
func Command(format constant, args ...Value) Message {
	return Message{format: format, args: args, isCommand: true}
}

// Quoted is a value within a command that is not a Command, since it has a
// placeholder or needs a shell.
func Quoted(v Value) Value { return quoted{v} }

type quoted struct{ Value }

func (q quoted) show(r *renderer) string { return r.quote(r.argument(q.Value)) }

// words returns the argv of a command.
func (m Message) words(r *renderer) []string {
	var words []string
	args := m.args
	for word := range strings.FieldsSeq(string(m.format)) {
		count := min(strings.Count(word, "%s"), len(args))
		own := args[:count]
		args = args[count:]
		if word != "%s" || count == 0 {
			words = append(words, Say(constant(word), own...).show(r))
		} else if inner, ok := own[0].(Message); ok && inner.isCommand {
			words = append(words, inner.words(r)...)
		} else if !saysNothing(own[0]) {
			words = append(words, r.argument(own[0]))
		}
	}
	return words
}

// soleCommand returns the command that is the whole of a hint, but for a label.
func (m Message) soleCommand() (command Message, found bool) {
	if m.isCommand {
		return m, true
	}
	label, endsInValue := strings.CutSuffix(string(m.format), "%s")
	if !endsInValue || len(m.args) == 0 || label != "" && !strings.HasSuffix(label, ": ") {
		return Message{}, false
	}
	last, _ := m.args[len(m.args)-1].(Message)
	hasSteps := strings.Contains(label, "; ") || strings.Contains(label, "then") || slices.ContainsFunc(m.args[:len(m.args)-1], isCommand)
	if last.Empty() || hasSteps {
		return Message{}, false
	}
	return last.soleCommand()
}

func isCommand(v Value) bool {
	m, _ := v.(Message)
	return m.isCommand || slices.ContainsFunc(m.args, isCommand)
}

// argument shows a path so that it works as pasted, where that gives nothing away.
func (r *renderer) argument(v Value) string {
	var path string
	switch v := v.(type) {
	case Path:
		path = string(v)
	case File:
		path = string(v)
	case Dir:
		path = string(v)
	}
	if relative, ok := r.Relative(path, r.cwd); ok {
		return relative
	}
	return v.show(r)
}

func (r *renderer) commandLine(words []string) string {
	line := make([]string, len(words))
	for i, word := range words {
		line[i] = r.quote(word)
	}
	if r.powerShell && len(line) > 0 && strings.HasPrefix(line[0], "'") {
		line[0] = "& " + line[0] // or PowerShell would only print the string
	}
	return strings.Join(line, " ")
}

// standIn matches what redaction puts in a word. Such a word is not run as it is, so its brackets need no quotes.
var standIn = memo.Pattern(`<(?:[a-z]+(?:-\d+)?|REDACTED)>`)

func (r *renderer) quote(word string) string {
	special := " \t'\"$&;()*?|`<>[]{}!#\\"
	if r.powerShell {
		special = " \t'\"$&;()|`<>{}#@,"
	}
	if word != "" && !strings.ContainsAny(standIn().ReplaceAllString(word, ""), special) {
		return word
	}
	if r.powerShell {
		return "'" + strings.ReplaceAll(word, "'", "''") + "'"
	}
	home := ""
	if rest, inHome := strings.CutPrefix(word, "~/"); inHome {
		home, word = "~/", rest
	}
	return home + "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}
