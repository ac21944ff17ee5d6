// Package git reads the state of checkouts without changing them or running
// anything that a repository configures.
package git

import (
	"bytes"
	"path/filepath"
	"strings"

	"selfcheck/internal/files"
	"selfcheck/internal/words"
)

// A Checkout is one working tree. Its paths have no links in them.
type Checkout struct {
	Root string
	// gitDir is this tree's own; commonDir is shared by all worktrees of a repository.
	gitDir, commonDir string
	// submodules is the text of .gitmodules.
	submodules string
}

// Find returns the checkout that path lies in, or nil. It starts no program.
func Find(fsys *files.FS, path string) *Checkout {
	root := fsys.Nearest(fsys.Real(path), ".git")
	if root == "" {
		return nil
	}
	c := &Checkout{Root: root, gitDir: filepath.Join(root, ".git")}
	if text, err := fsys.ReadText(c.gitDir); err == nil {
		c.gitDir = fsys.Real(fsys.Join(root, strings.TrimSpace(strings.TrimPrefix(text, "gitdir:"))))
	}
	c.submodules, _ = fsys.ReadText(filepath.Join(root, ".gitmodules"))
	c.commonDir = c.gitDir
	if text, err := fsys.ReadText(filepath.Join(c.gitDir, "commondir")); err == nil {
		c.commonDir = fsys.Real(fsys.Join(c.gitDir, strings.TrimSpace(text)))
	}
	return c
}

// Is reports whether both are the same working tree. Either may be nil.
func (c *Checkout) Is(other *Checkout) bool { return c != nil && other != nil && c.Root == other.Root }

// SameRepository reports whether both are worktrees of one repository.
func (c *Checkout) SameRepository(other *Checkout) bool {
	return c != nil && other != nil && c.commonDir == other.commonDir
}

// HasNested reports whether other is a checkout of its own below c: a clone or a
// worktree, as opposed to a submodule.
func (c *Checkout) HasNested(other *Checkout) bool {
	if c == nil || other == nil {
		return false
	}
	if c.Is(other) || !files.Within(other.Root, c.Root) {
		return false
	}
	if c.SameRepository(other) {
		return true
	}
	// A submodule that was added from an existing clone keeps its own .git.
	return !files.Within(other.gitDir, c.gitDir) && !words.In(files.Rel(c.Root, other.Root), c.submodules)
}

// Nested reports whether c is a linked worktree below another checkout. Go
// stamps a build made there with the outer checkout's commit.
func (c *Checkout) Nested(fsys *files.FS) bool {
	return c != nil && c.gitDir != c.commonDir && Find(fsys, filepath.Dir(c.Root)) != nil
}

// mayTrack is false when the index shows that a file is untracked, which
// saves starting git before every probe. Up to version 3, an index that is not
// split spells out each path.
func (c *Checkout) mayTrack(fsys *files.FS, rel string) bool {
	index, err := fsys.Read(filepath.Join(c.gitDir, "index"))
	if err != nil {
		return !files.Absent(err)
	}
	plain := len(index) > 8 && index[7] <= 3 && len(fsys.Glob(c.gitDir, "sharedindex.*")) == 0
	unicode := strings.ContainsFunc(rel, func(c rune) bool { return c > '~' }) // may be normalised otherwise
	return !plain || unicode || bytes.Contains(foldASCII(index), foldASCII([]byte(rel+"\x00")))
}

func foldASCII(data []byte) []byte {
	for i, c := range data {
		if c >= 'A' && c <= 'Z' {
			data[i] = c | 0x20
		}
	}
	return data
}
