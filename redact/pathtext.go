package redact

import (
	"net/url"
	"strings"

	"selfcheck/internal/memo"
	"selfcheck/internal/words"
)

// hideInText hides each path that stands in free text. It reads a path once,
// and a bounded stretch around any other character.
func (p *paths) hideInText(text string) string {
	text = strings.ReplaceAll(strings.ReplaceAll(text, `\u002F`, "/"), `\u002f`, "/")
	out := edited{text: text}
	for i := 0; i < len(text); i++ {
		if !mayStartPath(text[i:]) {
			continue
		}
		shown, end := p.encodedAt(text, i)
		if end == i {
			shown, end = p.plainAt(text, i)
		}
		if end > i {
			out.replace(i, end, shown)
			i = end - 1
		}
	}
	return p.maskEncodedHomes(out.String())
}

// mayStartPath is asked of every byte of a log, and spares nearly all of them a closer look.
func mayStartPath(text string) bool {
	switch text[0] {
	case '/', '\\', '~', '$', '%':
		return true
	case '.':
		return len(text) > 1 && !isAlnum(text[1])
	}
	return hasDrive(text)
}

// plainAt returns what to show for text[i:end]. With no path there, end is i.
func (p *paths) plainAt(text string, i int) (shown string, end int) {
	start, ok := p.startAt(text, i)
	if !ok {
		return "", i
	}
	if text[i] == '/' && followsMethod(text[:i]) {
		end = indexAny(text, i, " \t\"'`")
		return p.hideRequest(text[i:end]), end
	}
	end = p.endOf(start, text, i)
	tail := strings.TrimRight(text[i+start.length:end], `./\`)
	written, punctuation := text[i:i+start.length+len(tail)], text[i+start.length+len(tail):end]
	name := start.meaning + tail
	if start.backslashes {
		name = strings.ReplaceAll(name, `\`, "/")
	} else {
		name = strings.ReplaceAll(name, `\ `, " ")
	}
	if decoded, err := url.PathUnescape(name); err == nil && strings.HasSuffix(text[:i], "/") {
		name = decoded // the path of a URL
	}
	if strings.LastIndexByte(name, '/') == 0 && !p.disk.Exists(name) {
		return written + punctuation, end // a slash command or a closing tag
	}
	return p.hideWritten(written, name) + punctuation, end
}

// hideRequest treats what an HTTP request asks for as it does a URL. A development server's route may hold a path.
func (p *paths) hideRequest(target string) string {
	route, query, hasQuery := strings.Cut(target, "?")
	at, embedded := p.embeddedIn(route)
	shown := maskRoute(route[:at]) + p.hideWritten(route[at:], embedded)
	switch {
	case query != "":
		return shown + "?" + Mask
	case hasQuery:
		return shown + "?"
	}
	return shown
}

// encodedAt is plainAt for a path whose separators are percent-encoded.
func (p *paths) encodedAt(text string, i int) (shown string, end int) {
	before, rest := text[max(0, i-lookAround):i], text[i:]
	if !hasFoldedPrefix(rest, "%2F") && !hasFoldedPrefix(rest, "%5C") {
		return "", i
	}
	hasHost := hasFoldedPrefix(rest, "%2F%2F") && !hasFoldedPrefix(rest, "%2F%2F%2F")
	if hasHost || !startsToken(before) && !encodedDelimiter().MatchString(before) {
		return "", i
	}
	written := rest[:len(rest)-len(strings.TrimLeftFunc(rest, func(c rune) bool { return c == '%' || isNameRune(c) }))]
	name, err := url.QueryUnescape(written)
	if err != nil {
		name = strings.NewReplacer("%2F", "/", "%2f", "/").Replace(written)
	}
	name = strings.ReplaceAll(name, `\`, "/")
	if strings.Count(name, "/") < 2 {
		return written, i + len(written)
	}
	return p.hideWritten(written, name), i + len(written)
}

var encodedDelimiter = memo.Pattern(`(?i)%(?:3A|3D|20|22|27|2C)$`)

// hideWritten leaves a path that holds nothing private as it was written.
func (p *paths) hideWritten(written, name string) string {
	if len(name) > longestPath {
		return Mask
	}
	if shown := p.hideRepeated(name); name != "" && shown != normal(name) {
		return escape(shown, false) // decoding may have made control characters
	}
	return written
}

// mostRecent bounds the memory that hideRepeated takes.
const mostRecent = 1 << 10

// hideRepeated is hide for a log, which names the same few files again and again.
func (p *paths) hideRepeated(name string) string {
	shown, known := p.recent[name]
	if !known {
		if len(p.recent) == mostRecent {
			clear(p.recent)
		}
		shown = p.hide(name)
		p.recent[name] = shown
	}
	return shown
}

// followsMethod reports whether what comes after before is the route of an HTTP request.
func followsMethod(before string) bool {
	method, spaced := strings.CutSuffix(before[max(0, len(before)-len(" OPTIONS ")):], " ")
	return spaced && words.In(method[strings.LastIndexAny(method, ` "'`)+1:], "GET POST PUT PATCH DELETE HEAD OPTIONS")
}
