package redact

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"selfcheck/internal/memo"
	"selfcheck/internal/words"
)

// A pathStart is how a path in free text begins.
type pathStart struct {
	// length is how much of the text is known to be part of the path, whatever it holds.
	length int
	// meaning is what that much stands for.
	meaning     string
	backslashes bool
}

// lookAround bounds how far the text beside a character is read, which keeps a scan linear.
const lookAround = 64

// startAt reports whether a path begins at text[i].
func (p *paths) startAt(text string, i int) (pathStart, bool) {
	before, rest := text[max(0, i-lookAround):i], text[i:]
	if start, ok := p.homeStart(rest); ok {
		return start, true
	}
	switch c := rest[0]; {
	case c == '/':
		return pathStart{length: 1, meaning: "/"}, p.slashStartsPath(before, rest)
	case c == '$' || c == '%':
		return variableStart(rest)
	case !startsToken(before):
	case c == '~':
		return tildeStart(rest)
	case c == '.':
		// What ./ leads to is a name within the project, and so evidence. What ../ leads to is not.
		up := strings.TrimPrefix(strings.TrimPrefix(rest, "./"), `.\`)
		return pathStart{length: 1, meaning: ".", backslashes: strings.HasPrefix(up, `..\`)},
			strings.HasPrefix(up, "../") || strings.HasPrefix(up, `..\`) && !endsInEscape(up[2:min(len(up), 5)])
	case c == '\\':
		return pathStart{length: 2, meaning: `\\`, backslashes: true}, networkShare().MatchString(rest[:min(len(rest), lookAround)])
	case hasDrive(rest):
		return pathStart{length: 2, meaning: rest[:2], backslashes: true}, !strings.HasPrefix(rest[2:], "//")
	}
	// A drive's letter may also follow the slashes of a URL.
	return pathStart{length: 2, meaning: rest[:min(len(rest), 2)], backslashes: true}, hasDrive(rest) && strings.HasSuffix(before, "//")
}

// endsInEscape tells the "\n" after an ellipsis from a Windows path.
func endsInEscape(text string) bool { return len(text) < 3 || !isAlnum(text[2]) && text[2] != '.' }

var networkShare = memo.Pattern(`^\\\\(?:\\\\)?(?:[?.]\\|[[:alnum:]][[:alnum:]$._-]+\\)`)

// homeStart knows a home by its exact spelling, wherever it stands.
func (p *paths) homeStart(rest string) (pathStart, bool) {
	for _, h := range p.homes {
		if strings.Count(h.dir, "/") < 2 || rest[0]|0x20 != h.dir[0]|0x20 { // "/root" is as likely part of another path
			continue
		}
		if !hasDrive(h.dir) {
			if strings.HasPrefix(rest, h.dir) {
				return pathStart{length: len(h.dir), meaning: h.dir}, true
			}
			continue
		}
		for _, separator := range []string{"/", `\`, `\\`} {
			if spelled := strings.ReplaceAll(h.dir, "/", separator); hasFoldedPrefix(rest, spelled) {
				return pathStart{length: len(spelled), meaning: h.dir, backslashes: true}, true
			}
		}
	}
	return pathStart{}, false
}

func hasFoldedPrefix(text, prefix string) bool {
	return len(text) >= len(prefix) && strings.EqualFold(text[:len(prefix)], prefix)
}

var (
	pathVariable = memo.Pattern(`^(?:\$(?:(?i:env):)?(\w+)|\$\{(?:(?i:env):)?(\w+)\}|%([A-Za-z_]\w{2,})%)"?([/\\])`)
	tilde        = memo.Pattern(`^~([\pL_][\pL\d._-]*)?([/\\])`)
)

// variableStart takes the variables that lead into a home. What follows another, such
// as ${workspaceFolder}, is taken for a name within a project.
func variableStart(rest string) (pathStart, bool) {
	match := pathVariable().FindStringSubmatch(rest[:min(len(rest), lookAround)])
	if match == nil {
		return pathStart{}, false
	}
	start := pathStart{length: len(match[0]) - 1, backslashes: match[4] == `\`}
	switch name := strings.ToUpper(match[1] + match[2] + match[3]); name {
	case "HOME", "USERPROFILE", "HOMEPATH", "USERHOME":
		start.meaning = "~"
	case "APPDATA":
		start.meaning = "~/AppData/Roaming"
	case "LOCALAPPDATA":
		start.meaning = "~/AppData/Local"
	case "XDG_CONFIG_HOME":
		start.meaning = "~/.config"
	case "XDG_CACHE_HOME":
		start.meaning = "~/.cache"
	case "XDG_DATA_HOME":
		start.meaning = "~/.local/share"
	case "XDG_STATE_HOME":
		start.meaning = "~/.local/state"
	case "TMPDIR", "TEMP", "TMP", "ONEDRIVE", "XDG_RUNTIME_DIR":
		start.meaning = "/$" + name
	}
	return start, start.meaning != "" && isSeparator(rest[start.length:])
}

func tildeStart(rest string) (pathStart, bool) {
	match := tilde().FindStringSubmatch(rest[:min(len(rest), lookAround)])
	if match == nil {
		return pathStart{}, false
	}
	start := pathStart{length: len(match[0]) - 1, meaning: "~", backslashes: match[2] == `\`}
	if user := match[1]; user != "" {
		start.meaning = "/home/" + user
	}
	return start, isSeparator(rest[start.length:])
}

// isSeparator tells a separator from the backslash of an escaped quote or line end.
func isSeparator(rest string) bool {
	return rest[0] == '/' || !endsInEscape(rest) || strings.HasPrefix(rest, `\\`) || strings.HasPrefix(rest, `\.`)
}

// slashStartsPath says yes unless the slash continues something: a relative path,
// a URL, a fraction, a pattern or a path that is already hidden.
func (p *paths) slashStartsPath(before, rest string) bool {
	hasName := len(rest) > 1 && !startsWithAny(rest[1:], " /")
	if !hasName || hasDrive(rest[1:]) {
		return false
	}
	last, _ := utf8.DecodeLastRuneInString(before)
	switch {
	case last == '/':
		withoutHost := strings.HasSuffix(before, "://") || strings.HasSuffix(before, ":///")
		return withoutHost || !strings.HasSuffix(before, ":/") && p.startsAtRoot(rest)
	case last == '>':
		return !shownStandIn().MatchString(before)
	case startsToken(before):
		return rest[1] != '-' && (!strings.ContainsRune(")]}", last) || p.startsAtRoot(rest))
	case last >= utf8.RuneSelf:
		return p.startsAtRoot(rest) // some scripts put no space between words
	}
	opensFile := strings.HasSuffix(before, "://file") || strings.HasSuffix(before, "/@fs") // an editor's link, or Vite's
	return opensFile || strings.Contains(before, "file://") && fileHost().MatchString(before)
}

var (
	shownStandIn = memo.Pattern(`<(?:REDACTED|user|(?:checkout|venv|dir|home)(?:-\d+)?)>$`)
	fileHost     = memo.Pattern(`file://[\w.$-]+$`)
	// A control character or a terminal's sequence, spelled out.
	spelledControl = memo.Pattern(`^(?:\\(?:x1[bB]|u001[bB]|033|e)(?:\[[0-9;?]*[A-Za-z]|\(B)|\\(?:[abfnrtv]|x[[:xdigit:]]{2}|u[[:xdigit:]]{4}|[0-7]{3}))$`)
)

// startsToken reports whether before ends in anything but a name. An option
// that takes its value with no space (-I, -isystem) and a diff's sign are no names.
func startsToken(before string) bool {
	lead := strings.TrimRightFunc(before, isNameRune)
	word, backslash := before[len(lead):], strings.LastIndexByte(before, '\\')
	switch {
	case backslash >= 0 && spelledControl().MatchString(before[backslash:]):
		return true
	case strings.HasSuffix(lead, "/"):
		return false
	case word == "", word == "+", word == "..." && !strings.HasSuffix(lead, `\`):
		return true
	}
	isOption := word[0] == '-' && strings.TrimRightFunc(strings.TrimLeft(word, "-"), unicode.IsLetter) == ""
	return isOption && !strings.HasSuffix(lead, ">")
}

func isNameRune(c rune) bool {
	return unicode.IsLetter(c) || unicode.IsDigit(c) || unicode.IsMark(c) || strings.ContainsRune("._-+~*", c)
}

// startsAtRoot settles a doubtful case by the path's first name.
func (p *paths) startsAtRoot(rest string) bool {
	const usual = "home Users root srv mnt media Volumes tmp var opt private data work workspace workspaces run"
	first, _, more := strings.Cut(rest[1:min(len(rest), lookAround)], "/")
	isPlainName := first != "" && first[0] != '.'
	if !more || !isPlainName || slices.Contains(systemDirs, "/"+first) {
		return false
	}
	return words.In(first, usual) || p.disk.IsDir("/"+first)
}
