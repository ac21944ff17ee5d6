package report

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"selfcheck/redact"
)

// A Value is something that a pack may show. Its type decides how it is
// redacted, and there is no way to print one that has not been.
type Value interface {
	show(*renderer) string
}

type (
	// Path names a file, or something that may be either a file or a directory.
	Path string
	// File names what is known to be a file. Its own name is shown even when it
	// is gone, wherever the pack has the same path.
	File string
	// Dir names a directory. Its own name is private even when it is gone.
	Dir string
	// Module is a dotted import name.
	Module string
	// Name is an identifier: a variable, distribution, branch, digest
	// or a file's name within a package.
	Name string
	// Commit is a git object name, shown short.
	Commit string
	// Server is the URL of a remote server. Only its scheme and host are shown.
	Server string
	// Repository is the URL of a repository. It loses its user info and query.
	Repository string
	// Prose is free text from the user, which may hold anything.
	Prose string
	// Version is a version, or a range of them.
	Version string
	// Number is a count or a line.
	Number int
	// PID is a process id.
	PID int
	// Time is shown as RFC 3339 in UTC.
	Time time.Time
)

func (v Path) show(r *renderer) string       { return r.Path(string(v)) }
func (v File) show(r *renderer) string       { return r.Path(string(v)) }
func (v Dir) show(r *renderer) string        { return r.Path(string(v)) }
func (v Module) show(r *renderer) string     { return r.Name(string(v)) }
func (v Name) show(r *renderer) string       { return clip(r.Name(string(v))) }
func (v Version) show(r *renderer) string    { return clip(r.Name(string(v))) }
func (v PID) show(*renderer) string          { return strconv.Itoa(int(v)) }
func (v Server) show(r *renderer) string     { return r.Text(redact.Server(string(v))) }
func (v Repository) show(r *renderer) string { return r.Text(redact.Repository(string(v))) }
func (v Prose) show(r *renderer) string      { return r.Text(string(v)) }
func (v Number) show(*renderer) string       { return strconv.Itoa(int(v)) }
func (v Time) show(*renderer) string         { return time.Time(v).UTC().Format(time.RFC3339) }

func (v Commit) show(r *renderer) string {
	shown := r.Name(string(v))
	if len(shown) >= 40 && strings.Trim(shown, "0123456789abcdef") == "" {
		return shown[:7]
	}
	return clip(shown)
}

// clip comes after redaction, since half a secret no longer matches anything.
func clip(name string) string {
	const longest = 200
	if len(name) <= longest {
		return name
	}
	return strings.ToValidUTF8(name[:longest], "") + "..."
}

// constant cannot be named outside this package, so only a constant converts
// to it: inspected text can never become a format.
type constant string

// A Message is a constant format with typed arguments. The zero Message is empty.
type Message struct {
	format constant
	args   []Value
	// isCommand reports that each word of the format is one of a command line.
	isCommand bool
}

// Say returns a message in which each %s stands for one argument.
func Say(format constant, args ...Value) Message { return Message{format: format, args: args} }

// Empty reports whether m says nothing.
func (m Message) Empty() bool { return m.format == "" }

func (m Message) show(r *renderer) string {
	if m.isCommand {
		return r.commandLine(m.words(r))
	}
	var out strings.Builder
	rest := string(m.format)
	for _, arg := range m.args {
		var before string
		before, rest, _ = strings.Cut(rest, "%s")
		out.WriteString(before + arg.show(r))
	}
	return out.String() + rest
}

// Join puts a separator between those parts that say something.
func Join(separator constant, parts ...Value) Message {
	var joined Message
	for _, part := range parts {
		if saysNothing(part) {
			continue
		}
		if !joined.Empty() {
			joined.format += separator
		}
		joined.format += "%s"
		joined.args = append(joined.args, part)
	}
	return joined
}

func saysNothing(v Value) bool {
	if message, ok := v.(Message); ok {
		return message.Empty()
	}
	return slices.Contains([]Value{nil, Name(""), Version(""), Path(""), File("")}, v)
}

// ListLimit is how many items of a long list are shown.
const ListLimit = 5

// List shows the first few items as values of type V, and then the total.
func List[V interface {
	~string
	Value
}](items []string) Message {
	var shown []Value
	for _, item := range items[:min(len(items), ListLimit)] {
		shown = append(shown, V(item))
	}
	if len(items) > ListLimit {
		return Say("%s, ... (%s in all)", Join(", ", shown...), Number(len(items)))
	}
	return Join(", ", shown...)
}

// A renderer turns the values of one pack into text.
type renderer struct {
	*redact.Redactor
	// cwd is where a hint will be pasted, or "". powerShell reports that it will be pasted into that.
	cwd        string
	powerShell bool
}

// rendererFor tells a redactor what the values know about their paths before it
// meets the first one, so that equal paths come out equal.
func rendererFor(o redact.Options, values ...Value) *renderer {
	var files []string
	var survey func(...Value)
	survey = func(values ...Value) {
		for _, value := range values {
			switch v := value.(type) {
			case File:
				files = append(files, string(v))
			case Dir:
				o.Dirs = append(o.Dirs, string(v))
			case Module:
				o.Modules = append(o.Modules, string(v))
			case quoted:
				survey(v.Value)
			case Message:
				survey(v.args...)
			}
		}
	}
	survey(values...)
	r := redact.New(o)
	r.NoteFiles(files...)
	return &renderer{Redactor: r}
}
