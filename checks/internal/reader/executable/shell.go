package executable

import (
	"path/filepath"
	"slices"
	"strings"

	"selfcheck/checks/internal/reader/shellwords"
)

// ShellView is what `type NAME` said. The text itself is dropped, since an
// alias or a function may hold a secret.
type ShellView struct {
	Kind ShellKind
	// Target is the file that it leads to, or "" when that cannot be told.
	Target string
}

// ShellKind is how a shell resolves a name.
type ShellKind string

const (
	Alias    ShellKind = "alias"
	Function ShellKind = "function"
	Hashed   ShellKind = "hashed path"
	Builtin  ShellKind = "builtin"
	OnPath   ShellKind = "file"
	NotFound ShellKind = "not found"
)

// ParseShell understands bash, zsh, dash and fish. It reports false for other text.
func (f Finder) ParseShell(name, said string) (ShellView, bool) {
	said = strings.TrimSpace(said)
	first, body, _ := strings.Cut(said, "\n")
	first = strings.TrimSpace(first)
	after := func(markers ...string) (string, bool) {
		for _, marker := range markers {
			if _, rest, ok := strings.Cut(first, marker); ok {
				return rest, true
			}
		}
		return "", false
	}
	if path, ok := after(" is hashed (", " is a tracked alias for ", " is hashed to "); ok {
		return ShellView{Hashed, f.Files.Join(f.Cwd, strings.TrimSuffix(path, ")"))}, true
	}
	if text, ok := after(" is aliased to ", " is an alias for ", ": aliased to ", "alias "+name+"="); ok {
		// bash quotes the whole text.
		opensQuote := strings.HasPrefix(text, "`") || strings.HasPrefix(first, "alias ")
		if opensQuote && len(text) > 1 && strings.HasSuffix(text, "'") {
			text = text[1 : len(text)-1]
		}
		return ShellView{Alias, f.calledIn(name, text, true)}, true
	}
	if _, ok := after(" is a function", " is a shell function", " is an autoload shell function", name+" ()"); ok {
		_, body, _ = strings.Cut(strings.Replace(body, "function "+name, "{", 1), "{")
		return ShellView{Function, f.calledIn(name, body, false)}, true
	}
	if _, ok := after(" builtin", " shell keyword", " reserved word"); ok {
		return ShellView{Kind: Builtin}, true
	}
	if _, ok := after("not found", "Could not find"); ok {
		return ShellView{Kind: NotFound}, true
	}
	path, _ := after(" is ")
	if filepath.IsAbs(first) {
		path = first
	}
	return ShellView{OnPath, f.Files.Join(f.Cwd, path)}, IsPath(path)
}

// calledIn finds the program that an alias or a function calls. An alias
// starts with it; a function is searched for a word of the command's name.
func (f Finder) calledIn(name, code string, leading bool) string {
	code = strings.NewReplacer("${HOME}", f.Env["HOME"], "$HOME", f.Env["HOME"], "~/", f.Env["HOME"]+"/").Replace(code)
	words := slices.DeleteFunc(shellwords.Scan(code), func(word string) bool {
		isPrefix := strings.Contains(word, "=") || slices.Contains([]string{"command", "env", "exec", "noglob", "nocorrect"}, word)
		return isPrefix || !leading && filepath.Base(word) != name
	})
	if i := slices.IndexFunc(words, IsPath); i >= 0 && (i == 0 || !leading) {
		return f.Files.Join(f.Cwd, words[i])
	}
	if len(words) > 0 {
		if hit := f.Find(words[0]).First(); hit != nil {
			return hit.Path()
		}
	}
	return ""
}
