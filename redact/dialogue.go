package redact

import (
	"path"
	"strings"

	"selfcheck/internal/memo"
	"selfcheck/internal/words"
)

// A dialogue follows a protocol's log, in which only an earlier line may say that a word is a password.
type dialogue struct {
	// loginLines counts the lines on which a PASS still belongs to a USER.
	loginLines int
	// prompted says that a mail server has just asked for a login in base64.
	prompted bool
}

const mostLoginLines = 8

var (
	// passCommand is that of FTP, POP3, NNTP and IRC. Its argument may end in a spelled-out line end, or a string's quote.
	passCommand = memo.Pattern(`(?:^|[\s"'>:\]]|\\[nr])PASS (\S.*?)(?:\\[rn]|["'](?:[,}\])]| \d{3}\b|$)|\s*$)`)
	sentMark    = memo.Pattern(`(?i)(?:>|\*(?:cmd|put)\*|\b(?:c|client|command|cmd|send|sent|authinfo):?)\s*b?["']?$`)
	mailPrompt  = memo.Pattern(`(?:^|[\s"'])334 (?:VXNlcm5hbWU6|UGFzc3dvcmQ6|(?:\\r\\n["']?)?$)`)
	mailAnswer  = memo.Pattern(`(?:^|[\s"'])([A-Za-z0-9+/]{4,}={0,2})(?:\\r\\n)?["']?$`)
)

func (d *dialogue) mask(line string) string {
	d.loginLines--
	if strings.Contains(line, "USER ") {
		d.loginLines = mostLoginLines
	}
	answers := d.prompted
	d.prompted = strings.Contains(line, "334 ") && mailPrompt().MatchString(line)
	if answers && !d.prompted {
		line = shape{expr: mailAnswer, harmless: isNotBase64}.mask(line)
	}
	return d.maskPass(line)
}

func (d *dialogue) maskPass(line string) string {
	at := strings.Index(line, "PASS ")
	if at < 0 {
		return line
	}
	isLogin := d.loginLines > 0 || sentMark().MatchString(line[max(0, at-lookAround):at])
	return shape{expr: passCommand, harmless: func(argument string) bool {
		endsString := startsWithAny(argument, `"'`) && endsArgument(argument) // 'PASS ' + password
		return endsString || isPlaceholder(argument) || !isLogin && isTestResult(argument)
	}}.mask(line)
}

func isNotBase64(word string) bool { return len(word)%4 != 0 }

// isTestResult reports whether what follows a lone PASS reads as a test, a time or a sentence.
func isTestResult(argument string) bool {
	isFile := strings.Contains(argument, "/") || words.In(strings.TrimPrefix(path.Ext(argument), "."), fileExtensions)
	isTest := strings.Contains(argument, "::") || strings.HasPrefix(argument, "test_") || testFunction().MatchString(argument)
	return isFile || isTest || strings.Contains(argument, " ") || startsWithAny(argument, "([")
}

var testFunction = memo.Pattern(`^(?:Test|Benchmark|Example|Fuzz)[A-Z_][A-Za-z_]+$|^\w+\.Test[A-Z_]\w+$|^\d+\.\d+m?s$`)
