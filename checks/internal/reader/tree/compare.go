// Package tree compares, dates and hashes directories of files.
package tree

import (
	"bytes"
	"context"
	"errors"
	"io"
	"io/fs"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"

	"selfcheck/internal/files"
	"selfcheck/internal/parallel"
)

// maxFiles bounds a tree.
const maxFiles = 1_000_000

// ErrTooManyFiles ends a walk at maxFiles.
var ErrTooManyFiles = errors.New("over the limit of 1,000,000 files")

// A Difference lists slashed paths below the two roots, sorted.
type Difference struct {
	// Equal counts the files with the same content on both sides.
	Equal                         int
	Changed, OnlySource, OnlyCopy []string
	// Problems holds an error for each file or directory that could not be compared.
	Problems []error
}

// A Walker visits trees for one check.
type Walker struct {
	View *files.FS
	// Seen counts the files visited, for a display of progress.
	Seen *atomic.Int64
}

// count adds to the total of one walk, since a check may walk a tree several times.
func (w Walker) count(ctx context.Context, total *int, n int) error {
	w.Seen.Add(int64(n))
	*total += n
	if *total > maxFiles {
		return ErrTooManyFiles
	}
	return ctx.Err()
}

// isLitter reports whether a name is made by running or browsing a tree.
func isLitter(name string) bool {
	switch name {
	case "__pycache__", ".git", ".DS_Store":
		return true
	}
	return strings.HasSuffix(name, ".pyc")
}

type comparison struct {
	Walker
	ctx          context.Context
	source, copy string
	workers      parallel.Group
	buffers      sync.Pool
	listed       int

	mu sync.Mutex
	Difference
}

const (
	chunkSize = 64 << 10
	batchSize = 256
)

// Compare compares two directories, or two files, by content. Links are
// followed, since installers copy what they lead to.
func (w Walker) Compare(ctx context.Context, source, copy string) (*Difference, error) {
	c := &comparison{Walker: w, ctx: ctx, source: source, copy: copy}
	c.buffers.New = func() any { return new([2][chunkSize]byte) }
	c.workers.SetLimit(2 * runtime.GOMAXPROCS(0))
	err := c.visit("", c.kindAt(source), c.kindAt(copy))
	err = errors.Join(err, c.workers.Wait())
	for _, list := range [][]string{c.Changed, c.OnlySource, c.OnlyCopy} {
		slices.Sort(list)
	}
	slices.SortFunc(c.Problems, func(a, b error) int { return strings.Compare(a.Error(), b.Error()) })
	return &c.Difference, err
}

type kind int

const (
	absent kind = iota
	regular
	directory
	deadLink
	unusable
)

func (c *comparison) kindAt(name string) kind {
	info, err := c.View.Stat(name)
	switch {
	case err == nil && info.Mode().IsRegular():
		return regular
	case err == nil && info.IsDir() && !leadsToAncestor(c.View, name):
		return directory
	case err == nil && info.IsDir():
		err = &fs.PathError{Op: "walk", Path: name, Err: syscall.ELOOP}
	case err == nil:
		err = &fs.PathError{Op: "open", Path: name, Err: files.ErrNotRegular}
	case files.Absent(err):
		if _, err := c.View.Lstat(name); err == nil {
			return deadLink
		}
		return absent
	}
	c.problem(err)
	return unusable
}

func leadsToAncestor(fsys *files.FS, dir string) bool {
	target := fsys.Real(dir)
	return dir != filepath.Dir(dir) && slices.ContainsFunc(slices.Collect(files.Upwards(filepath.Dir(dir))), func(above string) bool {
		return files.Within(fsys.Real(above), target)
	})
}

func (c *comparison) problem(err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.Problems = append(c.Problems, err)
}

func (c *comparison) note(list *[]string, rel string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	*list = append(*list, rel)
}

func (c *comparison) visit(rel string, inSource, inCopy kind) error {
	switch {
	case inSource == unusable || inCopy == unusable: // kindAt has noted the problem
	case inSource == absent && inCopy == absent:
	case inSource == regular && inCopy == regular:
		c.compareFiles([]string{rel})
	case inSource == directory && (inCopy == directory || inCopy == absent), inCopy == directory && inSource == absent:
		return c.descend(rel, inSource == directory, inCopy == directory)
	case inSource == absent:
		c.note(&c.OnlyCopy, rel)
	case inCopy == absent:
		c.note(&c.OnlySource, rel)
	case inSource == deadLink && inCopy == deadLink && c.sameLinkText(rel):
	default:
		c.note(&c.Changed, rel)
	}
	return nil
}

func (c *comparison) sameLinkText(rel string) bool {
	inSource, _ := c.View.Readlink(filepath.Join(c.source, rel))
	inCopy, _ := c.View.Readlink(filepath.Join(c.copy, rel))
	return inSource == inCopy
}

func (c *comparison) descend(rel string, inSource, inCopy bool) error {
	kinds := map[string][2]kind{}
	for side, root := range []string{c.source, c.copy} {
		if !([]bool{inSource, inCopy})[side] {
			continue
		}
		dir := filepath.Join(root, rel)
		entries, err := c.View.List(dir)
		if err != nil {
			c.problem(err)
			return nil
		}
		for _, entry := range entries {
			name := entry.Name()
			pair := kinds[name]
			switch {
			case isLitter(name):
				continue
			case entry.Type().IsRegular():
				pair[side] = regular
			case !entry.IsDir():
				pair[side] = c.kindAt(filepath.Join(dir, name))
			// One root may lie in the other, as dist/ does in a checkout.
			case filepath.Join(dir, name) != c.copy && filepath.Join(dir, name) != c.source:
				pair[side] = directory
			}
			kinds[name] = pair
		}
	}
	if err := c.count(c.ctx, &c.listed, len(kinds)); err != nil {
		return err
	}
	var both []string
	for name, pair := range kinds {
		if pair == [2]kind{regular, regular} {
			both = append(both, path.Join(rel, name))
		} else if err := c.visit(path.Join(rel, name), pair[0], pair[1]); err != nil {
			return err
		}
	}
	c.compareFiles(both)
	return nil
}

func (c *comparison) compareFiles(rels []string) {
	for batch := range slices.Chunk(rels, batchSize) {
		c.workers.Go(func() error {
			buffers := c.buffers.Get().(*[2][chunkSize]byte)
			defer c.buffers.Put(buffers)
			equal := 0
			for _, rel := range batch {
				switch same, err := c.sameContent(rel, buffers); {
				case c.ctx.Err() != nil:
					return c.ctx.Err()
				case err != nil:
					c.problem(err)
				case same:
					equal++
				default:
					c.note(&c.Changed, rel)
				}
			}
			c.mu.Lock()
			defer c.mu.Unlock()
			c.Equal += equal
			return nil
		})
	}
}

func (c *comparison) sameContent(rel string, buffers *[2][chunkSize]byte) (bool, error) {
	var sides [2]io.ReadCloser
	for i, root := range []string{c.source, c.copy} {
		file, err := c.View.OpenListed(filepath.Join(root, rel))
		if err != nil {
			return false, err
		}
		defer file.Close()
		sides[i] = file
	}
	for c.ctx.Err() == nil {
		var chunks [2][]byte
		for i, side := range sides {
			n, err := io.ReadFull(side, buffers[i][:])
			if err != nil && !errors.Is(err, io.EOF) && !errors.Is(err, io.ErrUnexpectedEOF) {
				return false, err
			}
			chunks[i] = buffers[i][:n]
		}
		if equal := bytes.Equal(chunks[0], chunks[1]); !equal || len(chunks[0]) < chunkSize {
			return equal, nil
		}
	}
	return false, c.ctx.Err()
}
