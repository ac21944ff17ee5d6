package pytest

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"selfcheck/checks/internal/reader/python"
	"selfcheck/internal/files"
)

// A View is the import path at the moment when pytest imports one file.
type View struct {
	// At is that file, or "" when pytest collects nothing.
	At    string
	Added python.Additions
}

// An Outlook is what a run means for one top-level module.
type Outlook struct {
	// View is that of the first file that imports the module, since every later one gets the same copy.
	// When none is seen to import it, the first test module stands in.
	View
	// Others are the views of other test directories, each run alone, that offer the module from other places.
	Others []View
	// Editor is a file that changes sys.path, at EditorLine, in time to change the answer. It may be "".
	Editor     string
	EditorLine int
}

// Outlook follows the run up to the import of a top-level module. With top empty, it stops at the first test module.
func (r *Run) Outlook(fsys *files.FS, top string) Outlook {
	importers := r.importers(fsys, top)
	relevant := r.Files
	deciding := slices.IndexFunc(r.Files, func(f File) bool { return importers[f.Path] })
	if deciding >= 0 {
		relevant = r.Files[:deciding+1]
	} else if deciding = slices.IndexFunc(r.Files, func(f File) bool { return !f.IsConftest }); deciding < 0 {
		deciding = len(r.Files) - 1
	}
	o := Outlook{View: r.view(r.Files[:deciding+1], top)}
	for _, f := range relevant {
		if o.Editor == "" && (f.IsConftest || f.Path == o.At) {
			if o.EditorLine = pathEdit(fsys, f.Path); o.EditorLine > 0 {
				o.Editor = f.Path
			}
		}
	}
	if top != "" {
		o.Others = r.otherViews(fsys, top, importers, o.View)
	}
	return o
}

// view returns the path after some files have been imported.
func (r *Run) view(imported []File, top string) View {
	v := View{Added: python.Additions{Before: slices.Clone(r.Setting)}}
	for _, f := range imported {
		v.At = f.Path
		sameDir := func(e python.Entry) bool { return e.Dir == f.Entry.Dir }
		// importlib leaves the path alone, but loads the package around a file from where that lies.
		loadsModule := r.Mode == Importlib && f.Package != "" && f.Package == top
		switch {
		case r.Mode == Append && !slices.ContainsFunc(v.Added.After, sameDir):
			v.Added.After = append(v.Added.After, f.Entry)
		case r.Mode != Prepend && !loadsModule:
		case len(v.Added.Before) == 0 || !sameDir(v.Added.Before[0]):
			v.Added.Before = slices.Insert(slices.DeleteFunc(v.Added.Before, sameDir), 0, f.Entry)
		}
	}
	return v
}

// importers returns the files that import a module, by a statement or by lying in it.
func (r *Run) importers(fsys *files.FS, top string) map[string]bool {
	if top == "" {
		return nil
	}
	found := map[string]bool{}
	const inTry = `(?:try:.*\n(?:(?:[ \t#].*|\r)?\n)*?[ \t]+)?`
	statement := regexp.MustCompile(`(?m)^` + inTry + `(?:from[ \t]+|import[ \t]+(?:[\w. ]+,[ \t]*)*)` + regexp.QuoteMeta(top) + `\b`)
	for _, f := range r.Files {
		text, _ := fsys.ReadText(f.Path) // pytest cannot import it either
		if f.Package == top || strings.Contains(text, top) && statement.MatchString(text) {
			found[f.Path] = true
		}
	}
	return found
}

func (r *Run) otherViews(fsys *files.FS, top string, importers map[string]bool, first View) []View {
	holds := map[string]bool{}
	offers := func(v View) string {
		var dirs []string
		for _, e := range slices.Concat(v.Added.Before, v.Added.After) {
			if _, known := holds[e.Dir]; !known {
				holds[e.Dir] = slices.ContainsFunc(fsys.Names(e.Dir), func(name string) bool { return strings.HasPrefix(name+".", top+".") })
			}
			if holds[e.Dir] {
				dirs = append(dirs, e.Dir)
			}
		}
		return strings.Join(dirs, "\x00")
	}
	var others []View
	seenOffers, seenDirs := map[string]bool{offers(first): true}, map[string]bool{}
	for _, test := range r.Files {
		dir := filepath.Dir(test.Path)
		unconcerned := len(importers) > 0 && !importers[test.Path]
		if test.IsConftest || unconcerned || seenDirs[dir] {
			continue
		}
		seenDirs[dir] = true
		if v := r.view(r.alone(test, importers), top); !seenOffers[offers(v)] {
			seenOffers[offers(v)] = true
			others = append(others, v)
		}
	}
	return others
}

// alone returns what is imported, up to the first importer, when one test module is run by itself.
func (r *Run) alone(test File, importers map[string]bool) []File {
	var imported []File
	for _, f := range r.Files {
		if f.IsConftest && files.Within(test.Path, filepath.Dir(f.Path)) {
			if imported = append(imported, f); importers[f.Path] {
				return imported
			}
		}
	}
	return append(imported, test)
}

// pathEdit returns the first line of a file that may change where imports come from, or 0.
func pathEdit(fsys *files.FS, file string) int {
	text, _ := fsys.ReadText(file) // pytest cannot import it either
	sys := `_?sys`
	for _, alias := range regexp.MustCompile(`\bsys[ \t]+as[ \t]+(\w+)`).FindAllStringSubmatch(text, -1) {
		sys += "|" + alias[1]
	}
	edit := regexp.MustCompile(`\b(?:` + sys + `)\.(?:meta_)?path\s*(?:\.(?:insert|append|extend|remove|pop|clear|reverse|sort)\b|(?:\[[^\]]*\]\s*)?\+?=[^=])` +
		`|\bdel\s+sys\.path|\baddsitedir\(|^\s*from\s+sys\s+import\b.*\bpath\b|\bpath\.insert\(`)
	for i, line := range files.Lines(text) {
		if code, _, _ := strings.Cut(line, "#"); edit.MatchString(code + " ") {
			return i + 1
		}
	}
	return 0
}
