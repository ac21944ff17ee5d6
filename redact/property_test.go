package redact

import (
	"encoding/base64"
	"flag"
	"net/url"
	"os"
	"path"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"pgregory.net/rapid"
)

// TestMain fixes the seed. Flags that are given later, such as -rapid.seed, still win.
func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "1000", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}

var (
	secrets    = rapid.StringMatching(`Zq8[A-Za-z0-9]{9,40}`)
	plainWords = rapid.SampledFrom(strings.Fields("error: INFO [main] failed, retrying 12:30:01 (3) -> ok. é --verbose \t"))
	digests    = rapid.OneOf(
		rapid.StringMatching(`[0-9a-f]{7,64}`), rapid.StringMatching(`(acme@)?sha256:[0-9a-f]{64}`),
		rapid.StringMatching(`v\d{1,2}\.\d{1,2}\.\d{1,2}(-\d{1,3}-g[0-9a-f]{7,12}(-dirty)?)?`),
		rapid.StringMatching(`v0\.0\.0-20\d{12}-[0-9a-f]{12}`),
	)
	// Every name that a person chose holds the word "private".
	privatePaths = rapid.Custom(func(t *rapid.T) string {
		top := rapid.SampledFrom([]string{testHome, "/srv", "/tmp", "/var/folders", "/mnt/c/Users", testHome + "/.virtualenvs"})
		chosen := rapid.SliceOfN(rapid.StringMatching(`private[abé_-]{0,2}`), 1, 3)
		tail := rapid.SampledFrom([]string{"", "a.py", "b.py", "src", "src/a.py", "bin/acme", ".venv", ".venv/bin/python", "lib/python3.12/site-packages/acme"})
		return path.Join(top.Draw(t, "top"), path.Join(chosen.Draw(t, "chosen")...), tail.Draw(t, "tail"))
	})
	settings = rapid.Custom(func(t *rapid.T) string {
		return strings.Replace(rapid.SampledFrom(secretSettings).Draw(t, "setting"), "@@", secrets.Draw(t, "secret"), 1)
	})
)

func amid(t *rapid.T, text string) string {
	filler := rapid.SliceOfN(plainWords, 0, 3)
	return strings.Join(append(append(filler.Draw(t, "before"), text), filler.Draw(t, "after")...), " ")
}

func TestNoRecognisableSecretSurvives(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := amid(t, settings.Draw(t, "setting"))
		if got := newTestRedactor().Text(text); strings.Contains(got, "Zq8") {
			t.Fatalf("%q became %q", text, got)
		}
	})
}

func TestNoKnownLiteralSurvives(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		secret := rapid.StringMatching(`Zq8[ -~]{3,30}`).Draw(t, "secret")
		form := rapid.SampledFrom([]string{secret, url.QueryEscape(secret), base64.RawStdEncoding.EncodeToString([]byte(secret))}).Draw(t, "form")
		r := newTestRedactor(secret)
		for _, got := range []string{r.Text(amid(t, "x"+form)), r.Name("v1+" + form), r.Path("/usr/" + form + "/a.py"), r.Path("/srv/" + form + ".py")} {
			if strings.Contains(got, form[:3]) {
				t.Fatalf("%q is in %q", form, got)
			}
		}
	})
}

func TestDigestsSurvive(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		digest := digests.Draw(t, "digest")
		text, r := amid(t, digest), newTestRedactor()
		if r.Text(text) != text || r.Name(digest) != digest {
			t.Fatalf("%q became %q", text, r.Text(text))
		}
	})
}

func TestRedactingTwiceChangesNothing(t *testing.T) {
	pieces := rapid.SliceOfN(rapid.OneOf(plainWords, digests, privatePaths, settings, rapid.SampledFrom([]string{"mwhitlock/fix", "\x1b[2J"})), 1, 5)
	rapid.Check(t, func(t *rapid.T) {
		once := newTestRedactor().Text(strings.Join(pieces.Draw(t, "pieces"), " "))
		if twice := newTestRedactor().Text(once); twice != once {
			t.Fatalf("once:  %q\ntwice: %q", once, twice)
		}
	})
}

func TestPathsAreEqualOnlyIfTheyWere(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r, shown, hidden := newTestRedactor(), map[string]string{}, map[string]string{}
		for _, name := range rapid.SliceOfN(privatePaths, 2, 12).Draw(t, "paths") {
			got := r.Path(name)
			if inText := r.Text("at " + name + ": failed"); inText != "at "+got+": failed" {
				t.Fatalf("%s is %s alone, but %q in text", name, got, inText)
			}
			if earlier, seen := shown[name]; seen && earlier != got {
				t.Fatalf("%s is both %s and %s", name, earlier, got)
			}
			if other, seen := hidden[got]; seen && other != name {
				t.Fatalf("%s and %s are both %s", other, name, got)
			}
			if strings.Contains(got, "private") || strings.Contains(got, "mwhitlock") {
				t.Fatalf("%s became %s", name, got)
			}
			shown[name], hidden[got] = got, name
		}
	})
}

func FuzzRedact(f *testing.F) {
	for _, seed := range secretSettings {
		f.Add(seed, testHome+"/My Bank/a.py\n")
	}
	f.Fuzz(func(t *testing.T, before, after string) {
		const secret = "Zq8vK2mX7pLw"
		text, r := before+secret+after, newTestRedactor(secret)
		for _, got := range []string{r.Text(text), r.Name(text), r.Path(text), strings.NewReplacer("\t", "", "\r\n", "", "\n", "").Replace(copied(t, r, text))} {
			if strings.Contains(got, secret) || !utf8.ValidString(got) || strings.ContainsFunc(got, unicode.IsControl) {
				t.Fatalf("%q became %q", text, got)
			}
		}
	})
}

// FuzzSecrets starts from the corpus, so that it reaches every kind of value.
func FuzzSecrets(f *testing.F) {
	for i, text := range corpus(f, "hide.txt") {
		if i%4 == 0 {
			f.Add(strings.NewReplacer("«", "", "»", "", "‹", "", "›", "").Replace(text))
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		got := copied(t, New(Options{ShowPaths: true}), text)
		if len(text) < maxLine && strings.Count(got, "\n") != strings.Count(text, "\n") {
			t.Fatalf("%q became %q", text, got)
		}
	})
}
