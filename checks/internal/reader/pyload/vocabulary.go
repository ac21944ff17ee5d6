package pyload

import (
	"bytes"
	"path/filepath"
	"slices"
	"strings"

	"selfcheck/internal/files"
)

// A vocabulary is the text of the code that was loaded. Running code can make a name
// out of anything that it reads, a secret included. A name that the code spells out is not such a one.
type vocabulary struct {
	fsys *files.FS
	// asked is what the user named.
	asked string
	files []string
}

// has reports whether the code, or the path to it, spells a word.
func (v vocabulary) has(word string) bool {
	const longest = 1024
	if word == "" || len(word) > longest {
		return false
	}
	if strings.Contains(v.asked, word) {
		return true
	}
	for _, file := range v.files {
		if !isCode(file) && !strings.Contains(v.asked, file) {
			continue
		}
		text, _ := v.fsys.Read(file) // what cannot be read vouches for nothing
		if strings.Contains(file, word) || bytes.Contains(text, []byte(word)) {
			return true
		}
	}
	return false
}

// with returns a vocabulary in which the given files are searched first.
func (v vocabulary) with(first ...string) vocabulary {
	v.files = slices.Concat(first, v.files)
	return v
}

func isCode(file string) bool {
	return slices.Contains([]string{".py", ".pyc", ".so"}, filepath.Ext(file)) || strings.Contains(filepath.Base(file), ".so.")
}
