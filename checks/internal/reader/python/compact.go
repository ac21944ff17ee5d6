package python

import (
	"embed"
	"strings"
)

//go:embed probe.py bytecode.py finders.py hooks.py lookups.py packages.py pythonpath.py
var sources embed.FS

// probeParts are the files that the probe compiles only when it needs them.
var probeParts = []string{"bytecode", "finders", "hooks", "lookups", "packages", "pythonpath"}

// sourceLiteral spells one of the probe's files as a raw string, which Python reads faster than one with escapes.
func sourceLiteral(name string) string {
	source, _ := sources.ReadFile(name + ".py") // it is embedded
	return "r'''" + compact(string(source)) + "'''"
}

// compact drops what only readers and mypy need, since Python compiles the probe on every run.
// It goes by lines, and so relies on the style of those files: a signature is one line, an
// annotation with a comma is quoted, and no string holds two spaces and a #. A test holds the
// result against Python's own parser.
func compact(source string) string {
	var out strings.Builder
	out.Grow(len(source))
	inDocstring, inTypeBlock := false, false
	for line := range strings.Lines(source) {
		line, _, _ = strings.Cut(line, "  # ")
		code := strings.TrimSpace(line)
		depth := (len(line) - len(strings.TrimLeft(line, " "))) / 4
		switch {
		case inDocstring, strings.HasPrefix(code, `"""`):
			inDocstring = inDocstring != (strings.Count(code, `"""`) == 1)
		case code == "", code[0] == '#', inTypeBlock && depth > 0:
		case code == "TYPE_CHECKING = False", code == "if TYPE_CHECKING:":
			inTypeBlock = true
		default:
			inTypeBlock = false
			out.WriteString(line[:depth])
			out.WriteString(withoutAnnotations(code))
			out.WriteByte('\n')
		}
	}
	return out.String()
}

func withoutAnnotations(code string) string {
	if !strings.HasPrefix(code, "def ") {
		name, rest, _ := strings.Cut(code, `: "`)
		if _, value, assigns := strings.Cut(rest, `" = `); assigns && !strings.Contains(name, " ") {
			return name + " = " + value
		}
		return code
	}
	rest, _, _ := strings.Cut(code, " -> ")
	var signature strings.Builder
	for {
		before, annotation, found := strings.Cut(rest, ": ")
		signature.WriteString(before)
		if !found {
			return signature.String() + ":"
		}
		if quoted, ok := strings.CutPrefix(annotation, `"`); ok {
			_, rest, _ = strings.Cut(quoted, `"`)
		} else {
			rest = annotation[max(0, strings.IndexAny(annotation, ",) ")):]
		}
	}
}
