package mcpconfig

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"selfcheck/checks/internal/reader/audit"
)

const commit = "9c1d2e0f4b7a83d65e1f09c2ab47d8e3f5a60b19"

// auditVariable returns the item and the secrets of one variable of an entry.
func auditVariable(t *testing.T, name, value string) (audit.Item, []string) {
	w := newWorld(t)
	entry, err := json.Marshal(map[string]any{"command": "run", "env": map[string]string{name: value}})
	if err != nil {
		t.Fatal(err)
	}
	w.define(".mcp.json", "mcpServers", string(entry))
	result := Find(w.Query)
	return result.Servers[0].Audit[0], w.secrets()
}

func TestHarmlessVariables(t *testing.T) {
	for class, pairs := range map[audit.Class][]string{
		audit.PlainSetting: {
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
		audit.FileReference: {
			"ACME_CONFIG=.secrets/acme.json", "GOOGLE_APPLICATION_CREDENTIALS=/home/a/key.json", "SSH_KEY=~/.ssh/id_ed25519",
			"TOKEN_FILE=/run/secrets/acme", "PRIVATE_KEY=server.pem", "TOKEN=secrets/acme",
		},
		audit.Placeholder:  {"API_KEY=", "API_KEY=<your key>", "API_KEY=YOUR_API_KEY", "TOKEN=paste-token-here", "KEY=sk-...", "TOKEN=ghp_xxxxxxxxxxxxxxxxxxxx", "PASSWORD=changeme"},
		audit.EnvReference: {"TOKEN=${GONE}", "AUTH=Bearer ${GONE}", "LEVEL=${GONE:-debug}", "TOKEN=${GONE:-}", "DSN=postgres://app:${GONE}@db/app", "DSN=Server=db;Password=${GONE}", "API=http://api:${GONE}/a?to=me@example.invalid", "TOKEN=${GONE:-${LOST}}"},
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
		if item.Class != audit.Hardcoded || !item.Secret || !known || strings.Contains(fmt.Sprint(item), c[2]) {
			t.Errorf("%s=%s: got %+v and secrets %q", c[0], value, item, secrets)
		}
	}
}

func TestSecretPastedAsAName(t *testing.T) {
	for _, name := range []string{madeUp, "API_KEY=hunter22"} {
		item, secrets := auditVariable(t, name, "")
		equal(t, []any{item.Name, item.Class, slices.Contains(secrets, name)}, []any{"#1", audit.Hardcoded, true})
	}
}

func TestRemoteEntry(t *testing.T) {
	w := newWorld(t)
	w.write(".mcp.json", `{"mcpServers": {"payroll": {"command": "payroll", "env": {"KEY": "payroll-key"}}, "acme": {
		"url": "https://me:hunter%4022@example.invalid/hook/`+madeUp+`?page=2&key=sesame", "headers": {"Accept": "text/plain"}}}}`)
	w.define("~/.claude.json", "mcpServers", `{"command": "run", "args": ["--token", "of-the-loser"]}`)
	result := Find(w.Query)
	equal(t, result.Servers[0].Audit, []audit.Item{
		{Place: audit.InURL, Name: "user info", Class: audit.Hardcoded, Secret: true, Length: 11},
		{Place: audit.InURL, Name: "path", Class: audit.Hardcoded, Secret: true, Length: 31},
		{Place: audit.InURL, Name: "key", Class: audit.Hardcoded, Secret: true, Length: 6},
		{Place: audit.InHeader, Name: "Accept", Class: audit.PlainSetting},
	})
	for _, secret := range []string{"hunter%4022", "hunter@22", madeUp, "sesame", "of-the-loser"} {
		equal(t, []any{secret, slices.Contains(w.secrets(), secret)}, []any{secret, true})
	}
	equal(t, strings.Contains(fmt.Sprintf("%+v", result), "payroll"), false)
}

func TestOnlySecretsThatReferencesExpandToAreScrubbed(t *testing.T) {
	w := newWorld(t)
	w.define(".mcp.json", "mcpServers", `{"command": "${PYTHONPATH}/run", "args": ["${REGION}", "${API_TOKEN}"]}`)
	equal(t, w.secrets(), []string{madeUp})
	w.wantReference(w.server(), "command", audit.Reference{Variable: "PYTHONPATH", Verified: true})
}

var safeName = regexp.MustCompile(`^[\pL\pN_.# -]+$`)

func checkNames(t *testing.T, items []audit.Item) {
	t.Helper()
	for _, item := range items {
		if !safeName.MatchString(item.Name) || strings.Contains(fmt.Sprint(item), madeUp) {
			t.Errorf("unsafe item %+v", item)
		}
	}
}

func FuzzExpand(f *testing.F) {
	f.Add("${A:-${REGION}}/$B%CD%{env:E}${{ secrets.F }}{agent_dir}${input:g}")
	w := newWorld(f)
	f.Fuzz(func(t *testing.T, text string) {
		equal(t, audit.ReplaceTokens(text, func(t audit.Token) string { return t.Text }), text)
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
