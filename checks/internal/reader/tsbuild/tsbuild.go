// Package tsbuild reads the record that an incremental TypeScript build keeps.
// Such a build rewrites only the outputs that change, so the date of one output says little.
package tsbuild

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"selfcheck/internal/files"
	"selfcheck/internal/words"
)

// A Record is what tsc noted of a build that it completed.
type Record struct {
	// Written is when the record last changed.
	Written time.Time
	// SourceDir is the directory whose tree the outputs repeat.
	SourceDir string

	hashes map[string]string
}

// buildInfo is a .tsbuildinfo file. Before TypeScript 5.6, all of it lies under "program".
type buildInfo struct {
	Program   *buildInfo
	FileNames []string
	FileInfos []any
	Options   struct {
		OutDir              string
		EmitDeclarationOnly bool
	}
	// These list the work that --noEmit or an error has left undone.
	AffectedFilesPendingEmit, ChangeFileSet []any
}

// Find returns the record of the completed build that emits output, or nil.
func Find(fsys *files.FS, output string) *Record {
	if !words.In(filepath.Ext(output), ".js .mjs .cjs") {
		return nil
	}
	root := fsys.Nearest(filepath.Dir(output), "tsconfig.json")
	if root == "" {
		return nil
	}
	candidates := fsys.Glob(root, "node_modules/.*/*.tsbuildinfo")
	for dir := range files.Upwards(filepath.Dir(output)) {
		candidates = append(candidates, fsys.Glob(dir, "*.tsbuildinfo")...)
		if dir == root {
			break
		}
	}
	var newest *Record
	for _, file := range candidates {
		if record := read(fsys, file, output); record != nil && (newest == nil || record.Written.After(newest.Written)) {
			newest = record
		}
	}
	return newest
}

func read(fsys *files.FS, file, output string) *Record {
	var whole buildInfo
	data, _ := fsys.Read(file) // without a record, the output's own date holds
	stat, err := fsys.Stat(file)
	if err != nil || json.Unmarshal(data, &whole) != nil {
		return nil
	}
	info, dir := cmp.Or(whole.Program, &whole), filepath.Dir(file)
	unfinished := len(info.AffectedFilesPendingEmit)+len(info.ChangeFileSet) > 0
	if unfinished || info.Options.EmitDeclarationOnly || len(info.FileNames) != len(info.FileInfos) {
		return nil
	}
	outDir := ""
	if info.Options.OutDir != "" {
		outDir = files.JoinAsText(dir, info.Options.OutDir)
	}
	record := &Record{Written: stat.ModTime(), hashes: map[string]string{}}
	for i, name := range info.FileNames {
		source := files.JoinAsText(dir, name)
		switch entry := info.FileInfos[i].(type) {
		case string:
			record.hashes[source] = entry
		case map[string]any:
			record.hashes[source], _ = entry["version"].(string)
		}
		// Of src/index.ts and src/util/index.ts, the upper one is the source of dist/index.js.
		if top := sourceDirOf(source, output, outDir); top != "" && (record.SourceDir == "" || len(top) < len(record.SourceDir)) {
			record.SourceDir = top
		}
	}
	if record.SourceDir == "" {
		return nil
	}
	return record
}

// sourceDirOf returns the directory that is to source what outDir is to output, or "" if the two do not correspond.
func sourceDirOf(source, output, outDir string) string {
	stem := func(path string) string { return strings.TrimSuffix(path, filepath.Ext(path)) }
	switch {
	case outDir == "" && stem(source) == stem(output):
		return filepath.Dir(source)
	case outDir == "" || !files.Within(output, outDir) || slices.Contains(strings.Split(filepath.ToSlash(source), "/"), "node_modules"):
		return ""
	}
	if top, ok := strings.CutSuffix(stem(source), strings.TrimPrefix(stem(output), outDir)); ok {
		return top
	}
	return ""
}

// Lists reports whether the build read a file.
func (r *Record) Lists(source string) bool { return r.hashes[source] != "" }

// Matches reports whether a file still has the text that was compiled.
func (r *Record) Matches(fsys *files.FS, source string) bool {
	text, err := fsys.ReadText(source)
	sum := sha256.Sum256([]byte(text))
	return err == nil && hex.EncodeToString(sum[:]) == r.hashes[source]
}
