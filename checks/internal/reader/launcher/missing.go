package launcher

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"selfcheck/internal/files"
)

// hasScheme spots URLs and specifiers such as npm:acme, but not a drive letter.
func hasScheme(word string) bool { return regexp.MustCompile(`^[a-z][a-z0-9+]+:`).MatchString(word) }

// script takes a file for the code.
func (w *walk) script(cwd, word string) Kind {
	if path := w.Files.Join(cwd, word); w.Files.IsFile(path) {
		return w.at(Code, w.Files.Real(path))
	}
	return w.noScript(cwd, word)
}

// noScript ends at a script that is absent. A URL is no path, and may hold a secret.
func (w *walk) noScript(cwd, word string) Kind {
	switch head, several := pasted(w.Files, cwd, word); {
	case hasScheme(word):
		return Opaque
	case several:
		w.Detail = head
		return Pasted
	}
	return w.at(NoScript, w.Files.Join(cwd, word))
}

// asMeant takes the working directory off a path that was meant to be absolute:
// one that starts with ~, a reference or a drive. As the tail of a checkout, its
// private parts would be shown.
func asMeant(path string) string {
	if at := regexp.MustCompile(`/(~/|\$[{A-Z]|[A-Za-z]:[\\/])`).FindStringIndex(path); at != nil {
		return path[at[0]+1:]
	}
	return path
}

// noCommand ends at a name that runs nothing.
func (w *walk) noCommand(c Call) Kind {
	head, several := pasted(w.Files, c.Cwd, c.Name)
	switch name, _, assigns := strings.Cut(head, "="); {
	case w.Files.Exists(w.Files.Join(c.Cwd, c.Name)):
	case assigns && !strings.Contains(name, "/"):
		w.Detail = name + "="
		return Pasted
	case strings.Contains(head, "://"):
		w.Detail = head
		return URLForCommand
	case several:
		w.Detail = head
		return Pasted
	}
	return Unstartable
}

// unlessPasted explains a package runner whose arguments were all written in one string.
func (w *walk) unlessPasted(kind Kind, name string, c Call) Kind {
	if kind != Opaque || len(c.Args) != 1 || !slices.Contains([]string{"npm", "npx", "pipx", "uv", "uvx"}, name) {
		return kind
	}
	head, several := pasted(w.Files, c.Cwd, c.Args[0])
	if !several {
		return kind
	}
	w.Detail, w.Package = head, nil
	return Pasted
}

// pasted tells a command line in one string from a path with spaces in it, and returns its first word.
func pasted(fsys *files.FS, cwd, text string) (head string, several bool) {
	words := strings.Fields(text)
	if len(words) < 2 {
		return text, false
	}
	last := words[len(words)-1]
	isOption := func(word string) bool {
		isFlag := len(word) > 1 && word[0] == '-'
		return isFlag || strings.ContainsAny(word, "=:@") || word[0] == '/'
	}
	startsWithCommand := !strings.ContainsAny(words[0], `/\`) || fsys.IsFile(fsys.Join(cwd, words[0]))
	endsWithPlainWord := !strings.ContainsAny(last, `/\`) && filepath.Ext(last) == ""
	return words[0], startsWithCommand || endsWithPlainWord || slices.ContainsFunc(words[1:], isOption)
}
