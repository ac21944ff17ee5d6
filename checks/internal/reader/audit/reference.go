package audit

import (
	"strings"

	"selfcheck/internal/memo"
	"selfcheck/internal/words"
)

// Syntax is a set of ways to write a reference.
type Syntax uint

// The ways to write a reference.
const (
	Bare         Syntax = 1 << iota // $NAME
	Braced                          // ${NAME}
	Defaulted                       // ${NAME:-default}
	Percent                         // %NAME%, on Windows only
	DollarEnv                       // ${env:NAME}
	DollarFile                      // ${file:path}
	CurlyEnv                        // {env:NAME}
	CurlyFile                       // {file:path}
	DoubleBraced                    // ${{ secrets.NAME }}
	EditorPath                      // ${workspaceFolder} and its kin
	EditorValue                     // ${input:id}, ${command:id}, ${config:name}
	AgentValue                      // {agent_dir} and its kin
)

// A Token is something in a value that some starter would take for a reference.
type Token struct {
	Syntax Syntax
	// Text is the whole token, and Name its variable or path.
	Text, Name string
	// Fallback is the default of a Defaulted token.
	Fallback string
	// Prompted marks a value that only the running starter knows.
	Prompted bool
	// doubtful marks a $ or % that is more likely part of a password or a URL.
	doubtful bool
}

var tokenPattern = memo.Pattern(`\$\{\{[^{}]*\}\}|\$\{(?:[^{}]|\$\{[^{}]*\})*\}|\{(?:env|file):[^{}]+\}` +
	`|\{agent_(?:id|address|dir)\}|\$[A-Za-z_]\w*|%[A-Za-z_]\w+%`)

// ReplaceTokens returns text with each token replaced by what replace returns.
func ReplaceTokens(text string, replace func(Token) string) string {
	if !strings.ContainsAny(text, "${%") {
		return text
	}
	var out strings.Builder
	done := 0
	for _, span := range tokenPattern().FindAllStringIndex(text, -1) {
		t := parseToken(text[span[0]:span[1]])
		if t.Syntax == 0 {
			continue
		}
		if t.Syntax&(Bare|Percent) != 0 {
			gluedBefore := span[0] > 0 && words.IsAlphanumeric(rune(text[span[0]-1]))
			gluedAfter := span[1] < len(text) && strings.ContainsRune("!#%^*", rune(text[span[1]]))
			likeVariable := len(t.Name) >= 3 && t.Name == strings.ToUpper(t.Name) && isName(t.Name)
			t.doubtful = gluedBefore || gluedAfter || !likeVariable
		}
		out.WriteString(text[done:span[0]])
		out.WriteString(replace(t))
		done = span[1]
	}
	return out.String() + text[done:]
}

func parseToken(text string) Token {
	t := Token{Text: text}
	switch {
	case strings.HasPrefix(text, "${{"):
		kind, name, _ := strings.Cut(strings.Trim(text, "${} "), ".")
		t.Syntax, t.Name, t.Prompted = DoubleBraced, name, kind != "secrets"
	case strings.HasPrefix(text, "${"):
		t.parseBraces(text[2 : len(text)-1])
	case strings.HasPrefix(text, "{env:"):
		t.Syntax, t.Name = CurlyEnv, text[len("{env:"):len(text)-1]
	case strings.HasPrefix(text, "{file:"):
		t.Syntax, t.Name = CurlyFile, text[len("{file:"):len(text)-1]
	case text[0] == '{':
		t.Syntax, t.Name = AgentValue, strings.Trim(text, "{}")
	case text[0] == '%':
		t.Syntax, t.Name = Percent, strings.Trim(text, "%")
	default:
		t.Syntax, t.Name = Bare, text[1:]
	}
	return t
}

func (t *Token) parseBraces(inner string) {
	head, rest, qualified := strings.Cut(inner, ":")
	switch {
	case strings.HasPrefix(rest, "-") && isIdentifier(head):
		t.Syntax, t.Name, t.Fallback = Defaulted, head, rest[1:]
	case qualified && head == "env":
		t.Syntax, t.Name = DollarEnv, rest
	case qualified && head == "file":
		t.Syntax, t.Name = DollarFile, rest
	case qualified && words.In(head, "input command config workspaceFolder"):
		t.Syntax, t.Name, t.Prompted = EditorValue, rest, true
	case inner == "workspaceFolder", inner == "workspaceRoot", inner == "workspaceFolderBasename",
		inner == "userHome", inner == "pathSeparator", inner == "/":
		t.Syntax, t.Name = EditorPath, inner
	case inner == "cwd", inner == "file", inner == "fileDirname", inner == "execPath":
		t.Syntax, t.Name, t.Prompted = EditorValue, inner, true
	case isIdentifier(inner):
		t.Syntax, t.Name = Braced, inner
	}
}

// IsFile reports whether the token stands for the contents of a file.
func (t Token) IsFile() bool { return t.Syntax&(DollarFile|CurlyFile) != 0 }
