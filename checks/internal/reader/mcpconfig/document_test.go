package mcpconfig

import (
	"errors"
	"fmt"
	"runtime"
	"strings"
	"testing"
	"unicode/utf16"

	"selfcheck/internal/files"
	"selfcheck/internal/host"
)

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const clean = `{"servers": {"acme": {"command": "a//b"}}}`
	var wide []byte
	for _, unit := range utf16.Encode([]rune("\uFEFF" + clean)) {
		wide = append(wide, byte(unit), byte(unit>>8))
	}
	for name, text := range map[string]string{
		"comments":        "// it's \"here\"\n" + strings.Replace(clean, ":", ": /* [ */", 1) + " // end",
		"trailing commas": `{"servers": {"acme": {"command": "a//b", "args": [],},},}`,
		"CRLF and tabs":   strings.ReplaceAll(clean, " ", "\r\n\t"),
		"byte-order mark": "\uFEFF" + clean,
		"UTF-16":          string(wide),
		"duplicate keys":  `{"servers": {"acme": {"command": "old"}, "other": null, "acme": {"command": "a//b"}}}`,
	} {
		w := newWorld(t)
		w.write(".vscode/mcp.json", text)
		s := w.server()
		equal(t, []any{name, s.Command, s.Off == nil}, []any{name, "a//b", true})
	}
}

func TestOddServerNames(t *testing.T) {
	for _, name := range []string{"my server", "io.example/acme", "{project}", "*"} {
		w := newWorld(t)
		w.Query.Name = name
		w.define(".mcp.json", "mcpServers", `{"command": "run"}`)
		w.write("~/.codex/config.toml", fmt.Sprintf("\uFEFF[mcp_servers.%q]\r\ncommand = 'run'\r\n", name))
		equal(t, len(Find(w.Query).Servers), 2)
	}
}

func TestScalarsInEnv(t *testing.T) {
	w := newWorld(t)
	w.define(".mcp.json", "mcpServers", `{"command": "run", "env": {"A": 10000000000000000001, "B": true, "LANG": null}}`)
	equal(t, w.server().Env.Only("A", "B", "LANG"), host.Env{"A": "10000000000000000001", "B": "true"})
}

func TestEmptyFilesAreNotBroken(t *testing.T) {
	w := newWorld(t)
	want := []string{w.write(".mcp.json", ""), w.write("~/.cursor/mcp.json", "// none\n"),
		w.write("~/.codex/config.toml", ""), w.write("~/.continue/config.yaml", "# none\n")}
	equal(t, Find(w.Query), Result{Searched: want})
}

func TestBrokenFileIsLocatedAndBlocksNoOther(t *testing.T) {
	bomb := "a0: &a0 [acme, x]\n"
	for i := 1; i < 60; i++ {
		bomb += fmt.Sprintf("a%d: &a%d [*a%d, *a%d]\n", i, i, i-1, i-1)
	}
	const deep = 1 << 20
	for _, c := range []struct {
		file, text string
		line       int
	}{
		{".mcp.json", "{\"acme\":\n{\n\"KEY\": " + madeUp + "}}", 3},
		{".mcp.json", "// acme\n{\n\"KEY\": " + madeUp + "}", 3},
		{".mcp.json", "{\"acme\":\n{", 2},
		{".mcp.json", `["acme"]`, 1},
		{".mcp.json", "// acme\n" + strings.Repeat("[", deep), 2},
		{".codex/config.toml", "[acme]\nKEY = " + madeUp, 2},
		{".codex/config.toml", "[acme]\na = 1\na = 2\n", 3},
		{".codex/config.toml", "acme = '''x''''\nb = " + strings.Repeat("[", deep), 2},
		{".codex/config.toml", strings.Repeat("acme.", deep) + "a = 1", 1},
		{".codex/config.toml", strings.Repeat("[[acme]]\n", deep), maxTOMLKeys/2 + 1},
		{"~/.continue/config.yaml", "acme: 1\nb: c: " + madeUp, 2},
		{"~/.continue/config.yaml", "acme: &a [*a]", 1},
		{"~/.continue/config.yaml", "acme: " + strings.Repeat("[", deep), -1},
		{"~/.continue/config.yaml", bomb, -1},
		{".mcp.json", `{"mcpServers": {"acme": {"command": "` + strings.Repeat("a", 3<<20) + `"}}}`, 0},
	} {
		w := newWorld(t)
		path := w.write(c.file, c.text)
		w.define("~/.cursor/mcp.json", "mcpServers", `{"command": "run"}`)
		result := Find(w.Query)
		if len(result.Broken) != 1 || len(result.Servers) != 1 {
			t.Fatalf("%.60q: %d broken, %d servers", c.text, len(result.Broken), len(result.Servers))
		}
		broken := result.Broken[0]
		fault, ok := errors.AsType[*files.SyntaxError](broken.Err)
		if !ok || fault.Path != path || c.line >= 0 && fault.Line != c.line || !broken.Mentions || strings.Contains(fault.Error(), madeUp) {
			t.Errorf("%.60q: got %#v, want line %d", c.text, broken.Err, c.line)
		}
	}
}

func TestLargeStateFileIsNotBuiltIntoATree(t *testing.T) {
	w := newWorld(t)
	history := `{"history": [` + strings.Repeat(`{"display": "some text", "n": [1, 2]},`, 1000) + `0]},`
	var text strings.Builder
	text.WriteString(`{"projects": {`)
	for i := 0; text.Len() < 40<<20; i++ {
		fmt.Fprintf(&text, `"/p/%d": %s`, i, history)
	}
	text.WriteString(`"/last": {}}, "mcpServers": {"acme": {"command": "run"}}}`)
	w.write("~/.claude.json", text.String())

	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	equal(t, w.server().Command, "run")
	runtime.ReadMemStats(&after)
	if used := after.TotalAlloc - before.TotalAlloc; used > 60<<20 {
		t.Errorf("allocated %d MiB for a file of 40", used>>20)
	}
}

func FuzzFind(f *testing.F) {
	f.Add(`{"mcpServers": {"acme": {"command": "${A:-b}", "args": [1, null], "env": {"A": {}}}},}`)
	f.Add(`{"mcp": {"acme": {"command": [], "url": "a://b:c@d"}}, "servers": {"acme": 1}}`)
	f.Add("[mcp_servers.acme]\nenv_vars = [{name = 'A'}]\n")
	f.Add("a: &a {cmd: b}\nextensions: {acme: {<<: *a}}\n")
	w := newWorld(f)
	f.Fuzz(func(t *testing.T, text string) {
		if strings.Contains(text, "file:") || strings.Contains(text, "envFile") {
			text = "" // it could name a file outside the test's directory
		}
		w := &world{t, w.Query}
		for _, name := range []string{"a.json", "a.toml", "a.yaml"} {
			w.Config = w.write(name, text)
			result := Find(w.Query)
			if len(result.Servers)+len(result.Broken) > 1 {
				t.Errorf("one file gave %+v", result)
			}
			for _, s := range result.Servers {
				checkNames(t, s.Audit)
			}
		}
	})
}
