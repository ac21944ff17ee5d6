package redact

import (
	"strings"
	"testing"
)

func scanned(home, text string) string {
	return newPaths(Options{Homes: []string{home}}).hideInText(text)
}

func TestPathIsFoundInAnySurroundings(t *testing.T) {
	surroundings := []string{
		"@@", "find: ‘@@’: gone", "“@@”", "«@@»", "„@@“", "「@@」", "`@@'", "→@@", "│@@", "路径：@@。", "(@@)", "[@@]", "a=@@,b", "<b>@@<b>",
		"cc -I@@ -c", "-L@@", "-isystem@@", "-Wl,-rpath,@@", "--prefix=@@", "curl -d @@@", "+@@", "ExecStart=-@@", "file:@@",
		`\x1b[K@@\x1b[K`, `\u001b[1;31m@@`, `one\n@@`, `{\"a\":\"@@\"}`, "/usr/bin:@@:/bin", "/usr/bin;@@",
	}
	spellings := []string{
		"/srv/bank/a.py", "/bank/x/a.py", "/srv/café bank/a.py", `/srv/caf\u00e9bank/a.py`, `/srv/my\ own\ bank/a.py`, "/srv/Box (bank)/a.py",
		"/srv/[id]/bank/a.py", "/srv/jo’s/bank/a.py", "/srv/Acme, Bank/bank/a.py", "~/bank/a.py", "~jo/bank/a.py", "$HOME/bank/a.py",
		"${HOME}/bank/a.py", `%USERPROFILE%\bank\a.py`, `$env:USERPROFILE\bank\a.py`, `%APPDATA%\bank\a.py`, "../bank/a.py", "./../../bank/a.py",
		`..\bank\a.py`, `C:\Users\jo\bank\a.py`, `C:\\Users\\jo\\bank\\a.py`, `\\host\bank\a.py`, `\\?\C:\bank\a.py`, "%2Fsrv%2Fbank%2Fa.py",
		`\u002Fsrv\u002Fbank\u002Fa.py`,
	}
	for _, around := range surroundings {
		for _, spelling := range spellings {
			at := strings.LastIndex(around, "@@")
			before, after := around[:at], around[at+2:]
			if got := scanned(testHome, before+spelling+after); got != before+"<dir>/a.py"+after {
				t.Errorf("%s became %s", before+spelling+after, got)
			}
		}
	}
}

func TestPathAfterASchemeOrAWord(t *testing.T) {
	for name, leads := range map[string][]string{
		"/bank/x/a.py":   {"sqlite://", "sqlite:///", "unix://", "file://", "file://host", "vscode://file"},
		"/srv/bank/a.py": {"找不到", "[INFO]", "/"}, // here only a usual first name tells it from a relative path
	} {
		for _, before := range leads {
			if got := scanned(testHome, before+name); got != before+"<dir>/a.py" {
				t.Errorf("after %s: %s", before, got)
			}
		}
	}
}

func TestHomeIsKnownByItsSpelling(t *testing.T) {
	for home, texts := range map[string][]string{
		"/home/jo van der berg": {"/home/jo van der berg/.cache/uv", "file:///home/jo%20van%20der%20berg/.cache/uv", `/home/jo\ van\ der\ berg/.cache/uv`},
		"/home/zoë o'berg (2)":  {"/home/zoë o'berg (2)/.cache/uv"},
		`C:\Users\jo van berg`:  {`C:\Users\jo van berg\.cache\uv`, `c:\\users\\jo van berg\\.cache\\uv`, "file:///C:/Users/jo van berg/.cache/uv"},
	} {
		for _, text := range append(texts, home+"/.cache/uv") {
			if got := scanned(home, "in "+text+" now"); !strings.HasSuffix(got, "~/.cache/uv now") {
				t.Errorf("%s became %s", text, got)
			}
		}
		if got := scanned(home, "HOME="+home+" is set"); got != "HOME=~ is set" {
			t.Errorf("%s became %s", home, got)
		}
	}
}

func TestSpellingsOfADirectoryShareAStandIn(t *testing.T) {
	for _, text := range []string{
		"~/bank $HOME/bank %USERPROFILE%\\bank " + testHome + "/x/../bank", `C:\Bank\x c:/bank/x C:\\bank\\x file:///C:/Bank/x`,
		`'/srv/a b' file:///srv/a%20b %2Fsrv%2Fa%20b /srv/a\ b`, "/srv/bank /srv/bank/libacme.so.1.2 /srv/bank/acme.jar",
	} {
		if got := scanned(testHome, text); strings.Count(got, "<dir>") != max(3, strings.Count(got, "<")) {
			t.Errorf("%s became %s", text, got)
		}
	}
}

func TestSlashesThatAreNoPathSurvive(t *testing.T) {
	for _, text := range []string{
		"https://example.invalid/home/a/b", "http://[::1]:8000/a/b", "https://example.invalid/a/-/b/../c/d", "https%3A%2F%2Fexample.invalid%2Fa%2Fb",
		"1/2", "3 / 4", "~5/10", "50%/60%", "2026/01/02", "26/Dec/2026:10:00", "and/or", "oui/été/non", "text/html;q=1", "*/*", "application/ld+json",
		"@scope/pkg/sub", "@scope%2Fpkg", "src/home/a.py", "./src/acme/a.py", "./...", "../a.py", "docs/café/menu/a.md", "app/[id]/edit/page.tsx",
		"**/tests/*.py", "${workspaceFolder}/lib/acme/a.py", "$(pwd)/acme/a.py", "-v/--verbose", "</div>", "// note", "/help", "GET /a/b/c",
		"<dir>/acme/a.py", "HEAD~1/a/b", "main..origin/a/b", `done..\n`, `C:\Windows\System32`, "~/.cache/uv", "a.b/c-/d/e", "c++/12/vector",
	} {
		if got := scanned(testHome, text); got != text {
			t.Errorf("%s became %s", text, got)
		}
	}
}

// At this length, a quadratic scan would outlast the time limit of the tests.
func TestScanOfALongLineEnds(t *testing.T) {
	for _, piece := range []string{"/", "../", "/.", "%2F", `\`, "é/", "-I", "a://"} {
		if got := scanned(testHome, strings.Repeat(piece, 1<<19/len(piece))+" /srv/bank/a.py"); strings.Contains(got, "bank") {
			t.Errorf("a path after a line of %s was missed", piece)
		}
	}
}

func TestPathWithinAnother(t *testing.T) {
	const site = "/srv/v/lib/python3.14/site-packages"
	for _, name := range []string{
		site + testHome + "/bank/src", site + "/  " + testHome + "/bank/src", site + "/a /srv/bank/src", "/usr/bin/python3 ../bank/a.py",
		"/usr/bin/python3 -c=/srv/bank/a.py", "/usr/bin/python3 ~/bank/a.py", strings.Repeat("/usr/bin ", 20) + "/srv/bank/a.py",
	} {
		typed := newPaths(Options{Homes: []string{testHome}}).hide(name)
		for _, got := range []string{typed, scanned(testHome, name), scanned(testHome, `"`+name+`"`)} {
			if strings.Contains(got, "bank") {
				t.Errorf("%s became %s", name, got)
			}
		}
	}
	for text, want := range map[string]string{
		`"/usr/bin/python3 /srv/bank/a.py --port 1"`: `"/usr/bin/python3 <dir>/a.py --port 1"`,
		"GET /@fs" + testHome + "/bank/a.js 200":     "GET /@fs<dir>/a.js 200",
		"http://localhost/@fs/srv/bank/a.js":         "http://localhost/@fs<dir>/a.js",
	} {
		if got := scanned(testHome, text); got != want {
			t.Errorf("%s became %s", text, got)
		}
	}
}
