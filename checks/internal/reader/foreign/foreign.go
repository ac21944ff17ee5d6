// Package foreign keeps track of the text that references bring into a launch
// from files and variables, and finds it again in what a pack would show.
//
// On its way that text is split, joined to other text and parsed, so it is
// recognised word by word and not as a whole.
package foreign

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"selfcheck/internal/files"
	"selfcheck/internal/host"
)

// A Source is what a reference names: a variable, or else a file. Both are
// empty for a variable whose name is not safe to show.
type Source struct{ Variable, File string }

type expansion struct {
	Source
	// text is in lower case.
	text string
}

// A Ledger holds the expansions of one launch. The zero Ledger is empty.
type Ledger struct {
	expansions []expansion
	seen       map[expansion]bool
	// written has the words that the launch spells out itself.
	written map[string]bool
}

// Add records what a reference expanded to.
func (l *Ledger) Add(fsys *files.FS, source Source, text string) {
	// A path that is there, such as $HOME, is shown as any other path is.
	if text == "" || filepath.IsAbs(text) && fsys.Exists(text) {
		return
	}
	l.add(expansion{source, fold(text)})
}

func (l *Ledger) add(e expansion) {
	if l.seen == nil {
		l.seen = map[expansion]bool{}
	}
	if !l.seen[e] {
		l.seen[e] = true
		l.expansions = append(l.expansions, e)
	}
}

// AddVariables records the variables that a file sets.
func (l *Ledger) AddVariables(fsys *files.FS, env host.Env) {
	for _, name := range slices.Sorted(maps.Keys(env)) {
		l.Add(fsys, Source{Variable: name}, env[name])
	}
}

// AddWritten records text that the launch spells out. Its words stay visible,
// even if an expansion happens to hold them too.
func (l *Ledger) AddWritten(text string) {
	if l.written == nil {
		l.written = map[string]bool{}
	}
	for word := range strings.FieldsFuncSeq(text, isSeparator) {
		l.written[word] = true
	}
}

// Merge adds all that another ledger holds.
func (l *Ledger) Merge(other Ledger) {
	for _, e := range other.expansions {
		l.add(e)
	}
	for word := range other.written {
		l.AddWritten(word)
	}
}
