package audit

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
)

const (
	commit = "9c1d2e0f4b7a83d65e1f09c2ab47d8e3f5a60b19"
	// madeUp is a secret of no known shape.
	madeUp = "q7Zk2Rw9Xb4Tn8Vc1Lm5Hs3Jd6Fg0Py"
)

func auditArguments(args []string) (items []Item, secrets []string) {
	a := Auditor{Secrets: NewSecrets(func(found ...string) { secrets = append(secrets, found...) })}
	a.Arguments(args, AsWritten)
	return a.Items, secrets
}

func TestSecretArguments(t *testing.T) {
	for _, c := range []struct {
		args []string
		want Item
	}{
		{[]string{"--token", "hunter22"}, Item{Place: InArgument, Name: "--token", Position: 2, Length: 8}},
		{[]string{"--api-key=hunter22"}, Item{Place: InArgument, Name: "--api-key", Position: 1, Length: 8}},
		{[]string{"-phunter22"}, Item{Place: InArgument, Name: "-p", Position: 1, Length: 8}},
		{[]string{"-e", "DB_PASSWORD=hunter22"}, Item{Place: InVariable, Name: "DB_PASSWORD", Position: 2, Length: 8}},
		{[]string{"TOKEN=hunter22"}, Item{Place: InVariable, Name: "TOKEN", Position: 1, Length: 8}},
		{[]string{"--header", "Authorization: Bearer hunter22"}, Item{Place: InHeader, Name: "Authorization", Position: 2, Length: 15}},
		{[]string{"x", "mysql://a:hunter22@db"}, Item{Place: InArgument, Name: "#2", Position: 2, Length: 21}},
		{[]string{"--config", `{"a":[{"apiKey":"hunter22"}]}`}, Item{Place: InArgument, Name: "--config", Position: 2, Length: 29}},
		{[]string{"-c", "A=1 run --password 'hunter22'"}, Item{Place: InArgument, Name: "-c", Position: 2, Length: 29}},
		{[]string{madeUp}, Item{Place: InArgument, Name: "#1", Position: 1, Length: 31}},
		{[]string{"--" + madeUp}, Item{Place: InArgument, Name: "#1", Position: 1, Length: 33}},
	} {
		items, secrets := auditArguments(c.args)
		c.want.Class, c.want.Secret = Hardcoded, true
		if got := items[len(items)-1]; !reflect.DeepEqual(got, c.want) {
			t.Errorf("got %+v, want %+v", got, c.want)
		}
		if !slices.ContainsFunc(secrets, func(s string) bool { return s == "hunter22" || strings.HasSuffix(s, madeUp) }) {
			t.Errorf("%q: secrets are %q", c.args, secrets)
		}
	}
}

func TestOrdinaryArguments(t *testing.T) {
	for _, line := range []string{
		"-y @modelcontextprotocol/server-filesystem@2025.8.21 /tmp/tmpx8k2q9zw7v1b .", "-m acme.auth_token_server --port 8080 -p 3.12 -p8080:80 -port 1",
		"--from git+https://example.invalid/a/b.git@" + commit + " acme", "--from git+ssh://git@example.invalid/a/b@v1.2", "github:a/b#" + commit,
		"--rev " + commit + " " + commit, "run -i --rm -e GITHUB_TOKEN a/b@sha256:" + commit + commit[:24], "--no-auth acme.server --auth none",
		"--max-tokens 4096 --token-limit=10 --token --verbose", "https://example.invalid/a/archive/" + commit + ".zip", "acme==1.2.3 acme[cli]>=1",
		"example.invalid/a@v0.0.0-20260727124030-b80ff77dac4f", "--python python3.12 awslabs.aws-documentation-mcp-server@latest", "-v /a/b:/c:ro",
		"--directory /srv/k8s-mcp run mcp-server-sqlite --db-path ~/test.db", "-jar build/libs/acme-0.0.1-SNAPSHOT.jar", "-X utf8 -W ignore::DeprecationWarning",
	} {
		if items, secrets := auditArguments(strings.Fields(line)); len(items)+len(secrets) > 0 {
			t.Errorf("%s: got %+v and secrets %q", line, items, secrets)
		}
	}
}

func TestRandomTokensAreFoundUnderAnInnocentName(t *testing.T) {
	const lower, upper, digits, samples = "abcdefghijklmnopqrstuvwxyz", "ABCDEFGHIJKLMNOPQRSTUVWXYZ", "0123456789", 2000
	random := rand.New(rand.NewPCG(1, 2))
	for _, alphabet := range []string{lower + upper + digits, lower + upper + digits + "-_", lower + upper + digits + "+/", lower + digits, upper + digits, lower, digits + "abcdef"} {
		for _, length := range []int{24, 32, 40} {
			missed := 0
			for range samples {
				token := make([]byte, length)
				for i := range token {
					token[i] = alphabet[random.IntN(len(alphabet))]
				}
				if len(secretsIn("SETTING", string(token), 0)) == 0 {
					missed++
				}
			}
			// Chance makes a few short tokens read like words or paths.
			if limit := samples / 50; missed > limit && (alphabet != lower || missed > 5*limit) {
				t.Errorf("missed %d of %d tokens of %d from %q", missed, samples, length, alphabet)
			}
		}
	}
}

func FuzzArguments(f *testing.F) {
	f.Add("--token", "a://b:c@d/e?f=g#h")
	f.Add("-H", `A: {"b": ["${C:-d}"]}`)
	f.Add("-pAb12", "A=b; c='d'")
	f.Fuzz(func(t *testing.T, first, second string) {
		items, secrets := auditArguments([]string{first, second, "--", "--token=" + madeUp})
		checkNames(t, items)
		if !slices.Contains(secrets, madeUp) {
			t.Errorf("secrets are %q", secrets)
		}
	})
}

func checkNames(t *testing.T, items []Item) {
	t.Helper()
	for _, item := range items {
		if !madeOf(item.Name, "_-.# ") || strings.Contains(fmt.Sprint(item), madeUp) {
			t.Errorf("unsafe item %+v", item)
		}
	}
}
