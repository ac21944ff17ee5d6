package lockfile

import (
	"errors"
	"strings"
	"testing"

	"selfcheck/checks/internal/reader/version"
	"selfcheck/internal/files"
)

func TestVersionsFollowForks(t *testing.T) {
	entry := func(header, version, rest string) string {
		return "[[" + header + "]]\nname = \"Fold-Kit\"\nversion = \"" + version + "\"\n" + rest + "\n"
	}
	const old, current = `"python_version < '3.10'"`, `"python_version >= '3.10'"`
	wheels := "wheels = [\n" + strings.Repeat("    { url = \"x\", hash = \"y\", size = 1 },\n", 30_000) + "]"
	for name, test := range map[string]struct{ text, want string }{
		"uv":            {entry("package", "1", "resolution-markers = ["+old+"]") + entry("package", "2", "resolution-markers = ["+old+", "+current+"]"), "2"},
		"uv, by extra":  {entry("package", "1", `resolution-markers = ["extra == 'a'"]`) + entry("package", "2", ""), "1 2"},
		"uv, local":     {entry("package", "1", `source = { editable = "." }`), ""},
		"uv, large":     {entry("package", "1", wheels), "1"},
		"poetry":        {entry("package", "1", "markers = "+old) + entry("package", "2", "markers = "+current), "2"},
		"poetry groups": {entry("package", "1", "groups = ['main', 'dev']\nmarkers = {main = "+old+"}"), "1"},
		"poetry, local": {entry("package", "1", "[package.source]\ntype = 'directory'"), ""},
		"pylock":        {entry("packages", "1", "marker = "+old) + entry("packages", "2", "marker = "+current+"\n[[packages.wheels]]\nname = 'w'"), "2"},
		"not here":      {entry("packages", "1", "marker = "+old), ""},
	} {
		for _, text := range []string{test.text, strings.ReplaceAll(test.text, "\n", "\r\n")} {
			lock := Parse("lock", text)
			got := strings.Join(lock.Versions("fold_kit", version.Environment{"python_version": "3.12"}), " ")
			if got != test.want || lock.Err != nil {
				t.Errorf("%s: got %q, %v", name, got, lock.Err)
			}
		}
	}
}

func TestFaultHasItsLineInTheFile(t *testing.T) {
	lock := Parse("lock", "version = 1\n[[package]]\nname = 'a'\n[[package]]\n<<<<<<< HEAD\n")
	if syntax, ok := errors.AsType[*files.SyntaxError](lock.Err); !ok || syntax.Line != 5 || lock.Has("a") {
		t.Errorf("got %+v", lock)
	}
}
