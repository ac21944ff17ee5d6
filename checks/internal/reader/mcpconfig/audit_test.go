package mcpconfig

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

const commit = "9c1d2e0f4b7a83d65e1f09c2ab47d8e3f5a60b19"

// auditVariable returns the item and the secrets of one variable of an entry.
func auditVariable(t *testing.T, name, value string) (Item, []string) {
	w := newWorld(t)
	entry, err := json.Marshal(map[string]any{"command": "run", "env": map[string]string{name: value}})
	if err != nil {
		t.Fatal(err)
	}
	w.define(".mcp.json", "mcpServers", string(entry))
	result := Find(w.Query)
	return result.Servers[0].Audit[0], result.Secrets
}

func TestHarmlessVariables(t *testing.T) {
	for class, pairs := range map[Class][]string{
		PlainSetting: {
			"LOG_LEVEL=debug", "PORT=8080", "TOKENIZERS_PARALLELISM=false", "MAX_TOKENS=4096", "OUTPUT_TOKENS=100000", "AUTH_MODE=oauth2",
			"PYTHONPATH=/tmp/tmpk3j9x_q7zw81b/src:lib", "PYTHONPATH=src", "PYTHONPATH=lib:/tmp/k3j9xq7zw81b5r2t", "PYTHONPATH=/srv/secrets-manager/src", `HOME=C:\Users\a b`,
			"PATH=/nix/store/0c7zq3k9x1w5r8v2m4n6b7j9h3g5f1d2-python3/bin", "BASE_URL=https://api.example.invalid:8443/v1?page=2",
			"TOKEN_URL=https://example.invalid/oauth/token", "DATABASE_URL=postgres://app@localhost/db", "DB=sqlite:///data/app.db",
			"MODEL=claude-3-5-sonnet-20241022", "MODEL=Qwen/Qwen2.5-Coder-32B-Instruct-GPTQ-Int4", "MODEL=us.anthropic.claude-3-7-sonnet-20250219-v1:0",
			"MODEL=mixtral-8x7b-instruct-v0.1", "GIT_COMMIT=" + commit, "NODE_OPTIONS=--max-old-space-size=4096 --no-warnings", "TZ=America/Los_Angeles",
			"TOOLS=getUserProfileById,listPullRequestReviews", "TENANT_ID=3f2a9b1c-7d4e-4a58-9b60-c1d2e3f4a5b6", "EMAIL=me@example.invalid",
			"API_KEY_ENV=OPENAI_API_KEY", "PROMPT=Costs $5 or 10% more; be brief.", "EMPTY=", `OPTIONS={"retries": 3}`, "LANG=en_US.UTF-8",
			"IMAGE=ghcr.io/acme/mcp@sha256:" + commit + commit[:24], "AUTH=none",
		},
		FileReference: {
			"ACME_CONFIG=.secrets/acme.json", "GOOGLE_APPLICATION_CREDENTIALS=/home/a/key.json", "SSH_KEY=~/.ssh/id_ed25519",
			"TOKEN_FILE=/run/secrets/acme", "PRIVATE_KEY=server.pem", "TOKEN=secrets/acme",
		},
		Placeholder:  {"API_KEY=", "API_KEY=<your key>", "API_KEY=YOUR_API_KEY", "TOKEN=paste-token-here", "KEY=sk-...", "TOKEN=ghp_xxxxxxxxxxxxxxxxxxxx", "PASSWORD=changeme"},
		EnvReference: {"TOKEN=${GONE}", "AUTH=Bearer ${GONE}", "LEVEL=${GONE:-debug}", "TOKEN=${GONE:-}", "DSN=postgres://app:${GONE}@db/app", "DSN=Server=db;Password=${GONE}", "API=http://api:${GONE}/a?to=me@example.invalid", "TOKEN=${GONE:-${LOST}}"},
	} {
		for _, pair := range pairs {
			name, value, _ := strings.Cut(pair, "=")
			if item, secrets := auditVariable(t, name, value); item.Class != class || item.Name != name || len(secrets) > 0 {
				t.Errorf("%s: got %+v and secrets %q, want class %d", pair, item, secrets, class)
			}
		}
	}
}

func TestHardcodedVariables(t *testing.T) {
	for _, c := range [][3]string{
		{"API_KEY", "%s", madeUp}, {"INNOCENT", "%s", madeUp}, {"INNOCENT", "%s", commit}, {"INNOCENT", "%s", "Tr0ub4dor&3"},
		{"DB_PASSWORD", "%s", "hunter"}, {"DB_PASSWORD", "%s", "83920174"}, {"DB_PASSWORD", "%s", "pa$sword"}, {"DB_PASSWORD", "%s", "two words"},
		{"AWS_SECRET_ACCESS_KEY", "%s", "/Kq7Zk2Rw9/Xb4Tn8Vc1Lm5Hs3Jd6Fg0Py+aB3dE"}, {"INNOCENT", "%s", "Kq7Zk2/Rw9Xb4Tn/8Vc1Lm5Hs3/Jd6Fg0Py=="},
		{"DB", "postgres://app:%s@db/app", "hunter22"}, {"DB", "postgres://app:%s@db/app", "p@ssw0rd"}, {"DB", "postgres://app:%s@db/app", "hun/ter#22"},
		{"DB", "Server=db;Password=%s;", "hunter22"}, {"DB", "host=db password=%s", "hunter22"}, {"DB", "app:%s@tcp(db:3306)/app", "hunter22"},
		{"DB", "postgres://app:%s@${HOST}/app", "hunter22"}, {"HOOK", "https://example.invalid/hook/%s/sse", madeUp},
		{"HEADERS", `{"Authorization": "Bearer %s"}`, "hunter22"}, {"TOKEN", "${GONE:-%s}", "hunter22"}, {"A", "${ACME_TOKEN:-%s}", "hunter22"},
		{"A", "${REGION}-%s", madeUp}, {"TOKEN", "${%s}", madeUp}, {"TOKEN", "$%s", madeUp},
	} {
		value := fmt.Sprintf(c[1], c[2])
		item, secrets := auditVariable(t, c[0], value)
		known := slices.Contains(secrets, c[2]) || slices.Contains(secrets, "$"+c[2])
		if item.Class != Hardcoded || !item.Secret || !known || strings.Contains(fmt.Sprint(item), c[2]) {
			t.Errorf("%s=%s: got %+v and secrets %q", c[0], value, item, secrets)
		}
	}
}

func TestSecretPastedAsAName(t *testing.T) {
	for _, name := range []string{madeUp, "API_KEY=hunter22"} {
		item, secrets := auditVariable(t, name, "")
		equal(t, []any{item.Name, item.Class, slices.Contains(secrets, name)}, []any{"#1", Hardcoded, true})
	}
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
		items, secrets := AuditArguments(c.args)
		c.want.Class, c.want.Secret = Hardcoded, true
		equal(t, items[len(items)-1], c.want)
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
		if items, secrets := AuditArguments(strings.Fields(line)); len(items)+len(secrets) > 0 {
			t.Errorf("%s: got %+v and secrets %q", line, items, secrets)
		}
	}
}

func TestRemoteEntry(t *testing.T) {
	w := newWorld(t)
	w.write(".mcp.json", `{"mcpServers": {"payroll": {"command": "payroll", "env": {"KEY": "payroll-key"}}, "acme": {
		"url": "https://me:hunter%4022@example.invalid/hook/`+madeUp+`?page=2&key=sesame", "headers": {"Accept": "text/plain"}}}}`)
	w.define("~/.claude.json", "mcpServers", `{"command": "run", "args": ["--token", "of-the-loser"]}`)
	result := Find(w.Query)
	equal(t, result.Servers[0].Audit, []Item{
		{Place: InURL, Name: "user info", Class: Hardcoded, Secret: true, Length: 11},
		{Place: InURL, Name: "path", Class: Hardcoded, Secret: true, Length: 31},
		{Place: InURL, Name: "key", Class: Hardcoded, Secret: true, Length: 6},
		{Place: InHeader, Name: "Accept", Class: PlainSetting},
	})
	for _, secret := range []string{"hunter%4022", "hunter@22", madeUp, "sesame", "of-the-loser"} {
		equal(t, []any{secret, slices.Contains(result.Secrets, secret)}, []any{secret, true})
	}
	equal(t, strings.Contains(fmt.Sprintf("%+v", result), "payroll"), false)
}

func TestOnlySecretsThatReferencesExpandToAreScrubbed(t *testing.T) {
	w := newWorld(t)
	w.define(".mcp.json", "mcpServers", `{"command": "${PYTHONPATH}/run", "args": ["${REGION}", "${API_TOKEN}"]}`)
	equal(t, Find(w.Query).Secrets, []string{madeUp})
	w.wantReference(w.server(), "command", Reference{Variable: "PYTHONPATH", Verified: true})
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

func checkNames(t *testing.T, items []Item) {
	t.Helper()
	for _, item := range items {
		if !madeOf(item.Name, "_-.# ") || strings.Contains(fmt.Sprint(item), madeUp) {
			t.Errorf("unsafe item %+v", item)
		}
	}
}

func FuzzArguments(f *testing.F) {
	f.Add("--token", "a://b:c@d/e?f=g#h")
	f.Add("-H", `A: {"b": ["${C:-d}"]}`)
	f.Add("-pAb12", "A=b; c='d'")
	f.Fuzz(func(t *testing.T, first, second string) {
		items, secrets := AuditArguments([]string{first, second, "--", "--token=" + madeUp})
		checkNames(t, items)
		if !slices.Contains(secrets, madeUp) {
			t.Errorf("secrets are %q", secrets)
		}
	})
}

func FuzzExpand(f *testing.F) {
	f.Add("${A:-${REGION}}/$B%CD%{env:E}${{ secrets.F }}{agent_dir}${input:g}")
	w := newWorld(f)
	f.Fuzz(func(t *testing.T, text string) {
		equal(t, replaceTokens(text, func(t token) string { return t.text }), text)
		text = strings.ReplaceAll(text, "file:", "env:") // a file could lie outside the test's directory
		for _, c := range clients() {
			fields := map[string]any{"command": "run", "cmd": "run", "args": []any{text}}
			s := newSearch(w.Query).launch(c, &definition{doc: &document{}, fields: fields})
			checkNames(t, s.Audit)
			if len(c.dialect.expands) == 0 {
				equal(t, s.Args, []string{text})
			}
		}
	})
}
