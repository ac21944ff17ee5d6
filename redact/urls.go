package redact

import (
	"path"
	"strings"

	"selfcheck/internal/memo"
	"selfcheck/internal/secret"
	"selfcheck/internal/words"
)

type urlParts struct{ scheme, user, host, path, query string }

func splitURL(raw string) urlParts {
	var u urlParts
	var rest string
	u.scheme, rest, _ = strings.Cut(raw, "://")
	if _, at := secret.UserInfoEnd(rest); at >= 0 {
		u.user, rest = rest[:at], rest[at+1:]
	}
	if end := strings.IndexAny(rest, "?#"); end >= 0 {
		rest, u.query = rest[:end], rest[end:]
	}
	u.host = rest
	if end := strings.IndexByte(rest, '/'); end >= 0 {
		u.host, u.path = rest[:end], rest[end:]
	}
	return u
}

// pin matches the queries and fragments by which a lock file names a file or a commit.
var pin = memo.Pattern(`^(?:[?#&](?:(?:sha\d+|md5)[=:][0-9a-f]+|(?:rev|tag|branch|ref|egg|subdirectory|commit)=[\w./%\[\]-]+))*(?:#[0-9a-f]{32,64})?$`)

// isPin takes a bare hex fragment for a digest only after an archive or a repository.
func isPin(u urlParts) bool {
	isSource := strings.HasPrefix(u.scheme, "git") || words.In(path.Ext(u.path), ".git .tgz .gz .bz2 .conda .zip .whl") || u.host == "github.com"
	return (isSource || strings.Contains(u.query, "=")) && pin().MatchString(u.query)
}

// Server cuts the URL of a remote server down to its scheme and host.
func Server(raw string) string {
	if !strings.Contains(raw, "://") {
		return Mask
	}
	u := splitURL(raw)
	return u.scheme + "://" + u.host
}

// Repository drops the user info and the query of a repository's URL.
func Repository(raw string) string {
	if !strings.Contains(raw, "://") {
		address, _, _ := strings.Cut(raw, "?")
		return address[strings.IndexByte(address, '@')+1:]
	}
	u := splitURL(raw)
	return u.scheme + "://" + u.host + u.path
}

// urlSpans finds the URLs in text, other than those of local files.
func urlSpans(text string) [][2]int {
	var spans [][2]int
	wordEnd := 0 // kept between URLs, so that a word of many is searched once
	for from := 0; ; {
		found := strings.Index(text[from:], "://")
		if found < 0 {
			return spans
		}
		colon := from + found
		start := colon
		for start > from && (isAlnum(text[start-1]) || text[start-1] == '+') {
			start--
		}
		from = colon + len("://")
		if start == colon || strings.HasSuffix(text[start:colon], "file") || strings.HasPrefix(text[from:], "/") {
			continue
		}
		if wordEnd < from {
			wordEnd = indexAny(text, from, " \t\"`")
		}
		length := wordEnd - from
		if next := strings.Index(text[from:from+length], "://"); next >= 0 && !strings.Contains(text[from:from+next], "?") {
			if length = strings.LastIndexAny(text[from:from+next], ",;'()=\\"); length < 0 {
				length = max(0, strings.LastIndexAny(text[from:from+next], "/|"))
			}
		}
		from += len(strings.TrimRight(text[from:from+length], ".,;:)]}'"))
		spans = append(spans, [2]int{start, from})
	}
}

func maskURLs(text string) string {
	var out strings.Builder
	done := 0
	for _, span := range urlSpans(text) {
		u := splitURL(text[span[0]:span[1]])
		out.WriteString(text[done:span[0]] + u.scheme + "://")
		switch u.user {
		case "":
		case "git":
			out.WriteString("git@")
		default:
			out.WriteString(Mask + "@")
		}
		out.WriteString(u.host + maskRoute(u.path))
		if len(u.query) > 1 && !isPin(u) {
			u.query = u.query[:1] + Mask
		}
		out.WriteString(u.query)
		done = span[1]
	}
	return out.String() + text[done:]
}

// maskRoute hides the parts of a URL's path that look like a webhook's key.
func maskRoute(route string) string {
	parts := strings.Split(route, "/")
	for i, part := range parts {
		if i > 0 && secret.PossibleKey(part) && !namesContent(parts, i) {
			parts[i] = Mask
		}
	}
	return strings.Join(parts, "/")
}

// namesContent reports whether parts[i] is a commit, a digest or a package, by what is around it.
func namesContent(parts []string, i int) bool {
	if words.In(parts[i-1], "commit commits blob tree compare archive raw zipball tarball tar.gz legacy.zip") {
		return true
	}
	followsShards := i > 2 && len(parts[i-1]) == 2 && len(parts[i-2]) == 2
	isPyPIDigest := followsShards && words.IsHex(parts[i-2]+parts[i-1]+parts[i])
	isNpmPackage := i+2 < len(parts) && parts[i+1] == "-" && strings.HasPrefix(parts[i+2], parts[i])
	isCondaPackage := strings.Contains(parts[i], "::")
	return isPyPIDigest || isNpmPackage || isCondaPackage
}
