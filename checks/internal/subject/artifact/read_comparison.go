package artifact

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"selfcheck/checks/internal/core"
	"selfcheck/checks/internal/subject/checkout"
	"selfcheck/internal/files"
)

// ReadTrees compares any two directories.
func ReadTrees(r *core.Readers, source, copy string) *Comparison {
	c := &Comparison{Source: source, Copy: copy}
	CompareInto(r, c, r.Files.Real(source), r.Files.Real(copy), "", func(string) bool { return true }, func(string) bool { return true })
	return c
}

// CompareInto adds one pair of trees to c, under a prefix. A file on one side
// alone counts if its filter says so and the source's git would not ignore it.
func CompareInto(r *core.Readers, c *Comparison, source, copy, prefix string, fromSource, fromCopy func(rel string) bool) {
	d, err := r.Walker.Compare(r.Ctx, source, copy)
	c.Err = cmp.Or(c.Err, err)
	if err != nil {
		return
	}
	d.OnlySource = slices.DeleteFunc(d.OnlySource, func(rel string) bool { return !fromSource(rel) })
	d.OnlyCopy = slices.DeleteFunc(d.OnlyCopy, func(rel string) bool { return !fromCopy(rel) })
	ignored, err := ignoredBelow(r, source, slices.Concat(d.OnlySource, d.OnlyCopy))
	c.Err = cmp.Or(c.Err, err)
	named := func(rels []string) []string {
		for i, rel := range rels {
			rels[i] = path.Join(prefix, rel)
		}
		return rels
	}
	c.Equal += d.Equal
	c.Problems = append(c.Problems, d.Problems...)
	c.Changed = append(c.Changed, named(d.Changed)...)
	c.OnlySource = append(c.OnlySource, named(slices.DeleteFunc(d.OnlySource, ignored))...)
	c.OnlyCopy = append(c.OnlyCopy, named(slices.DeleteFunc(d.OnlyCopy, ignored))...)
}

// ignoredBelow asks git about paths below root. When git ignores root itself,
// or cannot say, nothing is ignored: that would hide every difference.
func ignoredBelow(r *core.Readers, root string, rels []string) (func(rel string) bool, error) {
	root = r.Files.Real(root)
	checkout := checkout.ReadCheckout(r, root)
	if checkout == nil || len(rels) == 0 {
		return func(string) bool { return false }, nil
	}
	// git refuses a path that passes through a link, so the link stands for it.
	links, asked, paths := map[string]string{}, map[string]string{}, []string{root}
	for _, rel := range rels {
		dir := path.Dir(rel)
		if _, known := links[dir]; !known {
			links[dir] = firstLink(r.Files, root, dir)
		}
		asked[rel] = cmp.Or(links[dir], filepath.Join(root, rel))
		paths = append(paths, asked[rel])
	}
	ignored, err := r.Git.WouldIgnore(r.Ctx, checkout, slices.Compact(paths))
	return func(rel string) bool {
		file := asked[rel]
		if !ignored[file] || rel != "" && ignored[root] {
			return false
		}
		// A pattern such as build or lib does not hold for a file that is tracked.
		return !r.Files.Exists(file) || !r.Git.Status(r.Ctx, checkout).Tracks(file)
	}, err
}

func firstLink(fsys *files.FS, root, dir string) string {
	for part := range strings.SplitSeq(dir, "/") {
		root = filepath.Join(root, part)
		if _, err := fsys.Readlink(root); err == nil {
			return root
		}
	}
	return ""
}
