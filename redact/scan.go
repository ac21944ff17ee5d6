package redact

import (
	"path"
	"strings"

	"selfcheck/internal/files"
	"selfcheck/internal/words"
)

// maxPath is the longest path that a system takes. It also keeps the work on
// a line of nothing but slashes linear.
const maxPath = 4096

// inText hides each path that stands in free text.
func (p *paths) inText(text string) string {
	for _, variable := range []string{"$HOME/", "${HOME}/"} {
		text = strings.ReplaceAll(text, variable, "~/")
	}
	var out strings.Builder
	done := 0
	for i := 0; i < len(text); i++ {
		if c := text[i]; c != '/' && c != '~' && c != '\\' && (i+1 == len(text) || text[i+1] != ':') || !p.startsPath(text, i) {
			continue
		}
		end := pathEnd(text, i)
		name := text[i:end]
		switch {
		case isRoute(text[:i]):
			out.WriteString(text[done:i] + maskRoute(name))
		case len(name) > maxPath:
			out.WriteString(text[done:i] + Mask)
		case strings.LastIndexAny(name, `/\`) == 0 && !files.Exists(name):
			out.WriteString(text[done:end]) // a slash command or a closing tag
		default:
			out.WriteString(text[done:i] + p.hide(name))
		}
		done, i = end, end-1
	}
	return p.maskEncodedHomes(out.String() + text[done:])
}

func (p *paths) startsPath(text string, i int) bool {
	before, rest := text[:i], text[i:]
	if !isAbsolute(rest) || len(rest) < 2 || strings.HasPrefix(rest, "//") || rest[1] == ' ' {
		return false
	}
	if hasDrive(rest) {
		return startsWord(text, i) && !strings.HasPrefix(rest[2:], "//")
	}
	if rest[0] == '\\' {
		return len(rest) > 3 && isAlnum(rest[2]) && isAlnum(rest[3]) && (i == 0 || strings.IndexByte(" \t\"'=", text[i-1]) >= 0)
	}
	for _, h := range p.homes {
		if len(h.encodings) > 0 && strings.HasPrefix(rest, h.dir) {
			return true
		}
	}
	switch {
	case i == 0, strings.HasSuffix(before, "://"), strings.HasSuffix(before, " -I"), strings.HasSuffix(before, " -L"):
		return true
	case text[i-1] == '>':
		return !endsInStandIn().MatchString(before[max(0, i-24):])
	}
	return startsWord(text, i) && text[i-1] < 0x80 && strings.IndexByte("/.~_-+*})]", text[i-1]) < 0
}

var endsInStandIn = lazy(`<(?:REDACTED|user|(?:checkout|venv|dir|home)(?:-\d+)?)>$`)

func isRoute(before string) bool {
	method := strings.TrimSuffix(before[max(0, len(before)-8):], " ")
	return strings.HasSuffix(before, " ") &&
		words.In(method[strings.LastIndexAny(method, ` "'`)+1:], "GET POST PUT PATCH DELETE HEAD OPTIONS")
}

// pathEnd guesses where the path at text[start] ends. In doubt it takes more,
// since what it leaves is printed.
func pathEnd(text string, start int) int {
	stops := " \t\"'`<>|:;,()[]{}"
	if start > 0 && strings.IndexByte("\"'`", text[start-1]) >= 0 {
		stops = "<:" + text[start-1:start]
	}
	end := start + 2
	if !hasDrive(text[start:]) && text[start] != '\\' {
		stops, end = stops+`\`, start+1
	}
	for {
		length := strings.IndexAny(text[end:], stops)
		if length < 0 {
			length = len(text) - end
		}
		end += length
		more := continuation(text[start:end], text[end:])
		if more == 0 {
			return max(start+1, start+len(strings.TrimRight(text[start:end], `./\`)))
		}
		end += more
	}
}

// continuation returns how much of rest still belongs to a directory whose
// name holds spaces or an apostrophe.
func continuation(name, rest string) int {
	if rest == "" || rest[0] != ' ' && rest[0] != '\'' || len(name) > maxPath {
		return 0
	}
	if words.In(strings.TrimPrefix(path.Ext(name), "."), fileExtensions) {
		return 0
	}
	taken, longest := 0, 0
	for range 4 {
		word, _, spaced := strings.Cut(rest[taken+1:min(len(rest), taken+256)], " ")
		if word == "" || isAbsolute(word) || strings.ContainsAny(word[:1], `.<"'`) || word != "-" && word[0] == '-' {
			break
		}
		slash := strings.IndexAny(word, `/\`)
		if strings.ContainsAny(word[:max(slash, 0)], ":=@<") {
			break
		}
		// Between plain words, only the disk can tell a name from a sentence.
		if slash > 0 && (taken == 0 || isTitled(rest[1:taken+1+slash]) || files.Exists(name+rest[:taken+1+slash])) {
			return taken + 1 + slash
		}
		if whole := rest[:taken+1+len(strings.TrimRight(word, ".,:;)"))]; !files.Exists(name) && files.Exists(name+whole) {
			longest = len(whole)
		}
		taken += 1 + len(word)
		if !spaced {
			break
		}
	}
	return longest
}

// isTitled reports whether words end as the name of a folder does, with a capital.
func isTitled(words string) bool {
	last := words[strings.LastIndexByte(words, ' ')+1:]
	return last != "" && last[0] >= 'A' && last[0] <= 'Z'
}
