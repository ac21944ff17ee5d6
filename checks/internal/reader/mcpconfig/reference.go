package mcpconfig

import (
	"regexp"
	"strings"
	"sync"

	"selfcheck/internal/words"
)

// syntax is a set of ways to write a reference.
type syntax uint

const (
	bare         syntax = 1 << iota // $NAME
	braced                          // ${NAME}
	defaulted                       // ${NAME:-default}
	percent                         // %NAME%, on Windows only
	dollarEnv                       // ${env:NAME}
	dollarFile                      // ${file:path}
	curlyEnv                        // {env:NAME}
	curlyFile                       // {file:path}
	doubleBraced                    // ${{ secrets.NAME }}
	editorPath                      // ${workspaceFolder} and its kin
	editorValue                     // ${input:id}, ${command:id}, ${config:name}
	agentValue                      // {agent_dir} and its kin
)

// token is something in a value that some client would take for a reference.
type token struct {
	syntax syntax
	// text is the whole token, and name its variable or path.
	text, name string
	fallback   string
	// prompted marks a value that only the running client knows.
	prompted bool
	// doubtful marks a $ or % that is more likely part of a password or a URL.
	doubtful bool
}

var tokenPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\$\{\{[^{}]*\}\}|\$\{(?:[^{}]|\$\{[^{}]*\})*\}|\{(?:env|file):[^{}]+\}` +
		`|\{agent_(?:id|address|dir)\}|\$[A-Za-z_]\w*|%[A-Za-z_]\w+%`)
})

// replaceTokens returns text with each token replaced by what replace returns.
func replaceTokens(text string, replace func(token) string) string {
	if !strings.ContainsAny(text, "${%") {
		return text
	}
	var out strings.Builder
	done := 0
	for _, span := range tokenPattern().FindAllStringIndex(text, -1) {
		t := parseToken(text[span[0]:span[1]])
		if t.syntax == 0 {
			continue
		}
		if t.syntax&(bare|percent) != 0 {
			glued := span[0] > 0 && words.IsAlphanumeric(rune(text[span[0]-1])) ||
				span[1] < len(text) && strings.ContainsRune("!#%^*", rune(text[span[1]]))
			t.doubtful = glued || len(t.name) < 3 || t.name != strings.ToUpper(t.name) || !isName(t.name)
		}
		out.WriteString(text[done:span[0]])
		out.WriteString(replace(t))
		done = span[1]
	}
	return out.String() + text[done:]
}

func parseToken(text string) token {
	t := token{text: text}
	switch {
	case strings.HasPrefix(text, "${{"):
		kind, name, _ := strings.Cut(strings.Trim(text, "${} "), ".")
		t.syntax, t.name, t.prompted = doubleBraced, name, kind != "secrets"
	case strings.HasPrefix(text, "${"):
		t.parseBraces(text[2 : len(text)-1])
	case strings.HasPrefix(text, "{env:"):
		t.syntax, t.name = curlyEnv, text[len("{env:"):len(text)-1]
	case strings.HasPrefix(text, "{file:"):
		t.syntax, t.name = curlyFile, text[len("{file:"):len(text)-1]
	case text[0] == '{':
		t.syntax, t.name = agentValue, strings.Trim(text, "{}")
	case text[0] == '%':
		t.syntax, t.name = percent, strings.Trim(text, "%")
	default:
		t.syntax, t.name = bare, text[1:]
	}
	return t
}

func (t *token) parseBraces(inner string) {
	head, rest, qualified := strings.Cut(inner, ":")
	switch {
	case strings.HasPrefix(rest, "-") && isIdentifier(head):
		t.syntax, t.name, t.fallback = defaulted, head, rest[1:]
	case qualified && head == "env":
		t.syntax, t.name = dollarEnv, rest
	case qualified && head == "file":
		t.syntax, t.name = dollarFile, rest
	case qualified && (head == "input" || head == "command" || head == "config" || head == "workspaceFolder"):
		t.syntax, t.name, t.prompted = editorValue, rest, true
	case inner == "workspaceFolder", inner == "workspaceRoot", inner == "workspaceFolderBasename",
		inner == "userHome", inner == "pathSeparator", inner == "/":
		t.syntax, t.name = editorPath, inner
	case inner == "cwd", inner == "file", inner == "fileDirname", inner == "execPath":
		t.syntax, t.name, t.prompted = editorValue, inner, true
	case isIdentifier(inner):
		t.syntax, t.name = braced, inner
	}
}

func (t token) isFile() bool { return t.syntax&(dollarFile|curlyFile) != 0 }
