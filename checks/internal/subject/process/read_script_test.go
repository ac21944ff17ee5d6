package process

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"selfcheck/checks/internal/reader/procinfo"
	"selfcheck/internal/files"
)

func TestScriptAmongArguments(t *testing.T) {
	for line, want := range map[string]string{
		"sh run.sh -c x":                                 "run.sh",
		"bash -eu -o pipefail +x run":                    "run",
		"bash --rcfile rc":                               "",
		"bash --norc --rcfile rc here":                   "here",
		"bash -lc run.sh":                                "",
		"dash -s secret":                                 "",
		"zsh-5.9 -- run":                                 "run",
		"node -r dotenv/config app.js":                   "app.js",
		"node --import tsx --inspect=0 app.ts":           "app.ts",
		"node --enable-source-maps gone.js":              "gone.js",
		"node --unknown-option secret here":              "here",
		"node --eval code here":                          "",
		"node --env-file-if-exists here.env a.js":        "a.js",
		"node --disable-warning here --inspect-port 0 a": "a",
		"node -pe code here":                             "",
		"node -p code":                                   "",
		"node  ":                                         "",
		"perl5.36.0 -w -Ilib -MTime::Piece a.pl":         "a.pl",
		"perl -I lib a.pl":                               "a.pl",
		"perl -lne code here":                            "",
		"ruby3.1 -r json a.rb":                           "a.rb",
		"php8.2 -d a=b -f a.php":                         "a.php",
		"php -S localhost:8000":                          "",
		"deno run --allow-net here.ts":                   "here.ts",
		"bun run dev":                                    "",
		"java -Xmx1g -Dx=y.jar -jar gone.jar":            "gone.jar",
		"java -cp never.jar Main secret":                 "",
	} {
		words := strings.Split(line, " ")
		syntax, known := syntaxOf(words[0])
		if got := syntax.script(words[1:], func(arg string) bool { return strings.HasPrefix(arg, "here") }); !known || got != want {
			t.Errorf("%s: got %q, want %q", line, got, want)
		}
	}
}

func TestScriptNamedByItsDirectory(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, fstest.MapFS{"package.json": {Data: []byte(`{"main": "lib"}`)}, "lib/index.js": {}, "__main__.py": {}}); err != nil {
		t.Fatal(err)
	}
	for program, want := range map[string]string{"node": "lib/index.js", "python3": "__main__.py"} {
		p := &Process{Files: files.Host(), Process: &procinfo.Process{Exe: program, Args: []string{program, dir}}}
		if got, _ := p.FindScript(""); got != filepath.Join(dir, want) {
			t.Errorf("%s: got %q", program, got)
		}
	}
}
