package imports

import (
	"strings"

	"selfcheck/checks/internal/reader/pyname"
	"selfcheck/checks/internal/reader/python"
	"selfcheck/internal/files"
	"selfcheck/internal/memo"
)

// The probe never runs a package, so what one does to the import system as it
// runs has to be read off its source.
var (
	setsPath        = memo.Pattern(`(?m)^[ \t]*__path__(?:(?::[^=\n]*)?[ \t]*=[^=]|\.insert\(|\[[^\]\n]*\][ \t]*=[^=]).*`)
	growsPath       = memo.Pattern(`(?m)^[^#\n]*__path__(?:[ \t]*\+=|\.(?:append|extend)\()`)
	registersModule = memo.Pattern(`(?m)^[^#\n]*(?:\bmodules(?:\[.*\][ \t]*=[^=]|\.(?:setdefault|update)\()` +
		`|\bmeta_path(?:\.(?:insert|append)\(|[ \t]*\+?=[^=])).*`)
	statesVersion = memo.Pattern(`(?m)^__version__(?::[^=\n]*)?[ \t]*=[ \t]*(?:version = )?["']([0-9][\w.+!-]{0,63})["'][ \t]*(?:#.*)?\r?$`)
)

// sourceOf returns a module's text only if it could hold one of the idioms.
func sourceOf(fsys *files.FS, origin string) string {
	if !strings.HasSuffix(origin, ".py") {
		return ""
	}
	text, _ := fsys.ReadText(origin)
	if strings.Contains(text, "__path__") || strings.Contains(text, "modules") || strings.Contains(text, "meta_path") {
		return text
	}
	return ""
}

func replacesPath(source string) bool {
	for _, line := range setsPath().FindAllString(source, -1) {
		if !strings.Contains(line, "extend_path") {
			return true
		}
	}
	return false
}

func mayAddModules(source string) bool {
	return replacesPath(source) || growsPath().MatchString(source) || registersModule().MatchString(source)
}

// registersChild reports whether source puts something in sys.modules under a name that ends in child.
func registersChild(source, child string) bool {
	for _, line := range registersModule().FindAllString(source, -1) {
		key, _, _ := strings.Cut(line, "]")
		if strings.Contains(key, "."+child+`"`) || strings.Contains(key, "."+child+`'`) {
			return true
		}
	}
	return false
}

// redirectingParent returns a parent that may load another file than the one that was found.
func redirectingParent(fsys *files.FS, im *Import) string {
	for i, level := range im.Levels[:len(im.Levels)-1] {
		source := sourceOf(fsys, level.Loads.Origin)
		if source == "" || level.Loads.Standard() {
			continue
		}
		if replacesPath(source) || registersChild(source, pyname.Last(im.Levels[i+1].Name)) {
			return level.Loads.Origin
		}
	}
	return ""
}

// creatingParent returns a file that may provide the missing module as it runs.
func creatingParent(fsys *files.FS, im *Import) string {
	parents := im.Levels[:len(im.Levels)-1]
	for _, level := range parents {
		source := sourceOf(fsys, level.Loads.Origin)
		if source != "" && mayAddModules(source) {
			return level.Loads.Origin
		}
	}
	parent := parents[len(parents)-1].Loads
	if parent.Kind == python.Extension || parent.Kind == python.Bytecode {
		return parent.Origin
	}
	if parent.Kind == python.BuiltIn {
		return im.Executable
	}
	for _, dir := range parent.Dirs {
		for _, helper := range fsys.Glob(dir, "*.py") {
			if source := sourceOf(fsys, helper); source != "" && registersChild(source, pyname.Last(im.Levels[len(parents)].Name)) {
				return helper
			}
		}
	}
	return ""
}

// StatedVersion returns a literal __version__ in a module's source, or "".
func StatedVersion(fsys *files.FS, origin string) string {
	text, _ := fsys.ReadText(origin)
	if !strings.HasSuffix(origin, ".py") || !strings.Contains(text, "__version__") {
		return ""
	}
	// Of several, all but one are fallbacks, and only running the module tells which.
	if stated := statesVersion().FindAllStringSubmatch(text, -1); len(stated) == 1 && strings.Count(text, "__version__ =") <= 1 {
		return stated[0][1]
	}
	return ""
}
