package tree

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"io"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf16"
)

// Files returns the regular files at or below root, less litter and what skip
// names. Only root itself may be a link.
func (w Walker) Files(ctx context.Context, root string, skip func(path string, isDir bool) bool) ([]string, error) {
	return w.walk(ctx, root, func(path string, isDir bool) bool {
		return isLitter(filepath.Base(path)) || skip != nil && skip(path, isDir)
	})
}

func (w Walker) walk(ctx context.Context, root string, skip func(path string, isDir bool) bool) ([]string, error) {
	if w.View.IsFile(root) {
		return []string{root}, nil
	}
	var found []string
	var listed int
	start := filepath.Clean(root)
	err := w.View.WalkDir(start, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || path == start:
			return err
		case skip(path, entry.IsDir()):
			if entry.IsDir() {
				return fs.SkipDir
			}
		case entry.Type().IsRegular():
			found = append(found, path)
		}
		return w.count(ctx, &listed, 1)
	})
	return found, err
}

// Identity hashes a project's pyproject.toml and the .py files of its
// packages. It equals what JavaScript tools compute for their stamps, hence
// the order by UTF-16 code units.
func (w Walker) Identity(ctx context.Context, source string, packages []string) (string, error) {
	var paths []string
	if settings := filepath.Join(source, "pyproject.toml"); w.View.Exists(settings) {
		paths = append(paths, settings)
	}
	for _, dir := range packages {
		modules, err := w.walk(ctx, dir, func(path string, isDir bool) bool { return !isDir && !strings.HasSuffix(path, ".py") })
		if err != nil {
			return "", err
		}
		paths = append(paths, modules...)
	}
	slices.SortFunc(paths, func(a, b string) int { return slices.Compare(utf16.Encode([]rune(a)), utf16.Encode([]rune(b))) })

	digest := sha256.New()
	for _, path := range slices.Compact(paths) {
		file, _, err := w.View.Open(path)
		if err != nil {
			return "", err
		}
		rel, _ := filepath.Rel(source, path)
		_, err = io.Copy(digest, io.MultiReader(strings.NewReader(rel+"\x00"), file, strings.NewReader("\x00")))
		file.Close()
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return "", err
		}
	}
	return "sha256:" + hex.EncodeToString(digest.Sum(nil)), nil
}
