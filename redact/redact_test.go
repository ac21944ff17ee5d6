package redact

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
)

const testHome = "/home/mwhitlock"

func newTestRedactor(secrets ...string) *Redactor {
	return New(Options{Homes: []string{testHome}, Users: []string{"mwhitlock"}, Secrets: secrets})
}

func copied(t testing.TB, r *Redactor, text string) string {
	t.Helper()
	var out strings.Builder
	if err := r.Copy(&out, strings.NewReader(text)); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

// secretSettings are the places in which a secret of no known look is still found.
var secretSettings = []string{
	"postgres://app:@@@db/app", "postgres://app:/@@@db/app", "postgres://app:12/@@@db/app", "amqp://guest:p@ss/@@@10.0.0.1:5672/v",
	"postgres://app:a]/@@@db/app", "https://first.last:12/@@@git.example.invalid/acme",
	"redis://:@@@cache:6379", "https://@@@git.example.invalid/acme.git", "mongodb://a:x#@@@db", `"https:\/\/a:@@@db\/x"`,
	"https://example.invalid/x?sig=@@", "https://example.invalid/x#@@", "app:@@@tcp(db:3306)/app",
	"PGPASSWORD=@@", "export DB_PASS='a @@'", `{"apiKey":"@@"}`, `{\"token\": \"@@\"}`, "password: @@", "token%3D@@", "${TOKEN:-@@}",
	"Server=db;Password=a @@;Timeout=3", "--password @@", "--client-secret=@@", "['--token', '@@']", "\x1b[1mtoken\x1b[0m=@@",
	"Authorization: Bearer @@", "Authorization: Basic @@", "Authorization: Key @@", `Authorization: Digest username="a", response="@@"`,
	"X-Api-Key: @@", "Cookie: a=b; c=@@", "[(b'authorization', b'Key @@')]", `("api_key", "@@")`, "<password>@@</password>",
	"curl -u me:@@", "mysql -h db -p@@", "docker login -u me -p @@", "sshpass -p @@ ssh db", "redis-cli -a @@",
	"machine db login me password @@", "@@@example.org", "to=@@%40example.org",
}

func TestKnownShapesAreMasked(t *testing.T) {
	tail := strings.Repeat("aB3dE6gH9", 4)
	for _, secret := range []string{
		"ghp_" + tail, "github_pat_" + tail, "glpat-" + tail, "pypi-AgE" + tail, "npm_" + tail, "hf_" + tail, "sk-ant-" + tail,
		"sk_live_" + tail, "xoxb-" + tail, "AKIA" + strings.ToUpper(tail[:16]), "AIza" + tail, "SG." + tail + "." + tail,
		"eyJ" + tail + "." + tail + "." + tail, "1234567890:AA" + tail, "1234567890%3AAA" + tail, "-1001234567890",
		"-----BEGIN RSA PRIVATE KEY-----" + tail + "-----END RSA PRIVATE KEY-----",
	} {
		if got := newTestRedactor().Text("saw " + secret + " today"); got != "saw <REDACTED> today" {
			t.Errorf("%s became %q", secret, got)
		}
	}
}

func TestText(t *testing.T) {
	for _, c := range [][2]string{
		{`{"chat":{"id":987654321,"type":"private"}}`, `{"chat":{"id":<REDACTED>,"type":"private"}}`},
		{"GET /bot1234567890:AA" + strings.Repeat("x", 33) + "/getMe", "GET /bot<REDACTED>/getMe"},
		{"https://hooks.example.invalid/T01/aB3dE6gH9aB3dE6gH9", "https://hooks.example.invalid/T01/<REDACTED>"},
		{"git+https://me:pw@example.invalid/acme@main", "git+https://<REDACTED>@example.invalid/acme@main"},
		{"on mwhitlock/fix as MWhitlock", "on <user>/fix as <user>"},
		{`File "/home/mwhitlock/My Bank/.venv/lib/python3.11/site-packages/acme/a.py", line 7`, `File "<venv>/lib/python3.11/site-packages/acme/a.py", line 7`},
		{"PYTHONPATH=/srv/bank:/srv/shop:/srv/bank", "PYTHONPATH=<dir>:<dir-2>:<dir>"},
		{"$HOME/bank/a.py ${HOME}/bank ~/bank /home/mwhitlock/bank", "<dir>/a.py <dir> <dir> <dir>"},
		{`"\/home\/mwhitlock\/bank\/a.py"`, `"<dir>/a.py"`},
		{`C:\Users\someone\bank\a.py`, "<dir>/a.py"},
		{"file:///home/mwhitlock/bank", "file://<dir>"},
		{"/home/mwhitlock/.claude/projects/-home-mwhitlock-bank/x.jsonl", "<dir>/x.jsonl"},
		{"/home/mwhitlock/.pyenv/versions/3.12.1/bin/python", "~/.pyenv/versions/3.12.1/bin/python"},
		{"/home/mwhitlock/.pyenv/versions/bank/bin/python", "<dir>/bin/python"},
		{"~/.local/share/jupyter/kernels/bank/kernel.json", "<dir>/kernel.json"},
		{"~/Library/Caches/com.apple.python/Users/mwhitlock/bank/a.pyc", "<dir>/a.pyc"},
		{"a\nb\r\x1b[2J\u202e\x9b", `a\nb\r\x1b[2J\u202e\x9b`},
	} {
		if got := newTestRedactor().Text(c[0]); got != c[1] {
			t.Errorf("%q became\n%q, want\n%q", c[0], got, c[1])
		}
	}
}

func TestEvidenceSurvives(t *testing.T) {
	digest := strings.Repeat("9d", 32)
	for _, text := range []string{
		"auth-mcp commit: 3f2a9b1", "v1.2.0-4-g3f2a9b1", "v0.0.0-20211012122336-39d0f177ccd0", "1.2.3.4", "image@sha256:" + digest,
		"@scope/pkg@latest", "pkg@1.2.3-rc.one", "git@example.invalid:acme/acme.git", "https://example.invalid/acme.git@main",
		"http://registry:4873/@scope/pkg", "http://registry:4873/pkg@1.2.3", "http://localhost:8000/x@y", "http://[::1]:8000/",
		"https://example.invalid/acme-1.0.whl#sha256=" + digest, "https://example.invalid/acme/commit/" + digest[:40],
		"/usr/lib/python3/dist-packages/acme/token.py:12: KeyError", "/nix/store/" + digest[:32] + "-acme-1.0/bin/acme",
		"TOKEN_FILE=token.txt", "API_KEY=${API_KEY}", "max_tokens=5", "tests/test_auth.py::test_token", "and/or 1/2", "--- PASS: TestX",
	} {
		if got := newTestRedactor().Text(text); got != text {
			t.Errorf("%q became %q", text, got)
		}
	}
}

func TestHomeNamesTheUser(t *testing.T) {
	r := New(Options{Homes: []string{testHome, "/var/www"}})
	if got := r.Name("mwhitlock/www"); got != "<user>/www" {
		t.Errorf("the branch became %q", got)
	}
}

func TestShowPathsStillHidesSecrets(t *testing.T) {
	r := New(Options{Homes: []string{testHome}, Secrets: []string{"hunter2x"}, ShowPaths: true})
	if got := r.Path(testHome + "/hunter2x/a.py"); got != testHome+"/<REDACTED>/a.py" || r.UsedStandIns() {
		t.Errorf("got %q", got)
	}
}

func TestStandInsSayWhatIsOnDisk(t *testing.T) {
	home := t.TempDir()
	for _, marker := range []string{".git", "bank/.git", "bank/env/conda-meta", "bank/.worktrees/fix/.git", ".pyenv/.git"} {
		if err := os.MkdirAll(filepath.Join(home, marker), 0o755); err != nil {
			t.Fatal(err)
		}
	}
	r := New(Options{Homes: []string{home}})
	for _, c := range [][2]string{
		{"bank/src/a.py", "<checkout>/src/a.py"}, {"bank/.worktrees/fix/src/a.py", "<checkout-2>/src/a.py"},
		{"bank/env/bin/python", "<venv>/bin/python"}, {".pyenv/shims/python", "~/.pyenv/shims/python"}, {"shop/a.py", "<dir>/a.py"},
	} {
		if got := r.Path(filepath.Join(home, c[0])); got != c[1] {
			t.Errorf("%s became %s, want %s", c[0], got, c[1])
		}
	}
}

func TestSecretValues(t *testing.T) {
	got := SecretValues(map[string]string{
		"API_TOKEN": "one", "DATABASE_URL": "postgres://app:two@db/app", "TEST_URL": "postgres://postgres:postgres@db",
		"PWD": "/srv", "SSH_KEY": t.TempDir(), "USE_AUTH": "true", "TOKEN_FILE": "x", "LANG": "C",
	})
	slices.Sort(got)
	if !slices.Equal(got, []string{"one", "two"}) {
		t.Errorf("got %q", got)
	}
}

func TestURLs(t *testing.T) {
	const raw = "https://me:p/w@example.invalid:8443/org/acme.git?token=x"
	if got := Server(raw); got != "https://example.invalid:8443" {
		t.Errorf("the server became %q", got)
	}
	if got := Repository(raw); got != "https://example.invalid:8443/org/acme.git" {
		t.Errorf("the repository became %q", got)
	}
}

func TestCopyKeepsLayoutAndHidesKeyBlocks(t *testing.T) {
	const log = "a\tb\r\n-----BEGIN PRIVATE KEY-----\nMIIEvQ\n-----END PRIVATE KEY-----\nlast"
	var out strings.Builder
	if err := newTestRedactor().Copy(&out, iotest.OneByteReader(strings.NewReader(log))); err != nil {
		t.Fatal(err)
	}
	if want := "a\tb\r\n<REDACTED>\n<REDACTED>\n<REDACTED>\nlast"; out.String() != want {
		t.Errorf("got %q, want %q", &out, want)
	}
}

func TestCopyCutsALongLineAwayFromSecrets(t *testing.T) {
	const field = `"token": "hunter2x",`
	got := copied(t, newTestRedactor(), strings.Repeat(field, maxLine/len(field)+100))
	if strings.Contains(got, "hunter") || strings.Count(got, Mask) != maxLine/len(field)+100 {
		t.Error("a secret at the cut was missed")
	}
}
