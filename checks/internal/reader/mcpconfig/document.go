package mcpconfig

import (
	"bytes"
	"cmp"
	"errors"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"selfcheck/internal/files"
)

type format int

const (
	jsonFormat format = iota
	tomlFormat
	yamlFormat
)

// quirk is something that a lenient parser takes and a strict one does not.
type quirk string

const (
	wideEncoding  quirk = "UTF-16 encoding"
	byteOrderMark quirk = "byte-order mark"
	comment       quirk = "comment"
	trailingComma quirk = "trailing comma"
	duplicateKey  quirk = "duplicate key"
)

// maxDepth is far beyond any real config, and far within any parser's stack.
const maxDepth = 500

// document is a parsed file.
type document struct {
	// root holds maps, lists, scalars and, for JSON, parts not yet decoded.
	root any
	// quirks gives the line on which each first occurs.
	quirks   map[quirk]int
	mentions bool
	// bareReference reports an invalid file with {env:X} or {file:p} for a whole value, which opencode fills in before it parses.
	bareReference bool
	err           error
}

// wasRead reports whether all of the text was seen, valid or not.
func (d *document) wasRead() bool {
	_, invalid := errors.AsType[*files.SyntaxError](d.err)
	return d.err == nil || invalid && !errors.Is(d.err, files.ErrTooLarge)
}

// open returns the document at a location, or nil if there is none to use. A
// file is read once, however many clients ask for it.
func (s *search) open(c *client, at location) *document {
	doc := s.load(at, c.format)
	if doc.err == nil {
		return doc
	}
	if !files.Absent(doc.err) || at.file == s.Config {
		s.reportBroken(Broken{Client: c.name, File: at.file, Err: doc.err, Mentions: doc.mentions})
	}
	return nil
}

// optional is open for a file whose absence is the same as its being empty.
func (s *search) optional(c *client, file string) *document {
	return s.optionalAt(c, location{file: file})
}

func (s *search) optionalAt(c *client, at location) *document {
	return cmp.Or(s.open(c, at), &document{})
}

// settings returns the one optional file that a template stands for.
func (s *search) settings(c *client, template string) (file string, doc *document) {
	places := s.locate(template)
	if len(places) == 0 {
		return "", &document{}
	}
	return places[0].file, s.optional(c, places[0].file)
}

func (s *search) reportBroken(b Broken) {
	if !slices.ContainsFunc(s.result.Broken, func(old Broken) bool { return old.Client == b.Client && old.File == b.File }) {
		s.result.Broken = append(s.result.Broken, b)
	}
}

func (s *search) load(at location, fallback format) *document {
	if doc, ok := s.documents[at.file]; ok {
		return doc
	}
	doc := &document{quirks: map[quirk]int{}}
	s.documents[at.file] = doc
	var data []byte
	if at.inline {
		data = []byte(s.Env[at.file[1:]])
	} else {
		data, doc.err = s.Files.Read(at.file)
		if doc.err != nil {
			return doc
		}
		s.result.Searched = append(s.result.Searched, at.file)
	}
	// Decoding copies the text, which a large file without a mark can do without.
	if len(data) > 0 && data[0] >= 0xEF {
		if data[0] >= 0xFE {
			doc.quirks[wideEncoding] = 1
		}
		data = []byte(files.Text(data))
		doc.quirks[byteOrderMark] = 1
	}
	doc.mentions = bytes.Contains(data, []byte(s.Name))
	doc.err = doc.parse(data, formatOf(at.file, fallback))
	if fault, ok := errors.AsType[*files.SyntaxError](doc.err); ok {
		fault.Path = at.file
		doc.bareReference = regexp.MustCompile(`"\s*:\s*\{(?:env|file):`).Match(data)
	}
	return doc
}

func (d *document) parse(data []byte, f format) error {
	switch f {
	case tomlFormat:
		return d.parseTOML(data)
	case yamlFormat:
		return d.parseYAML(data)
	default:
		return d.parseJSON(data)
	}
}

func formatOf(path string, fallback format) format {
	switch strings.ToLower(filepath.Ext(path)) {
	case ".json", ".jsonc":
		return jsonFormat
	case ".toml":
		return tomlFormat
	case ".yaml", ".yml":
		return yamlFormat
	}
	return fallback
}

// peek follows keys from the top, and decodes no more JSON than the objects on the way.
func (d *document) peek(keys ...string) any {
	value := d.root
	for _, key := range keys {
		object, _ := value.(map[string]any)
		value = object[key]
		if raw, ok := value.(rawJSON); ok {
			value = raw.outer()
			object[key] = value
		}
	}
	return value
}

// at is peek with the result decoded in full.
func (d *document) at(keys ...string) any { return decoded(d.peek(keys...)) }

// steps splits a key of the table and fills in its variable steps.
func steps(key, project, name string) []string {
	if key == "." {
		return nil
	}
	keys := strings.Split(key, ".")
	for i, step := range keys {
		switch step {
		case "{project}":
			keys[i] = project
		case "{name}":
			keys[i] = name
		}
	}
	return keys
}

// spellings returns the ways in which a client may write a directory as a key.
func spellings(dir string) []string { return slices.Compact([]string{dir, filepath.ToSlash(dir)}) }

func lineAt(data []byte, offset int) int {
	return 1 + bytes.Count(data[:min(max(offset, 0), len(data))], []byte("\n"))
}

// skipTo returns the index of the last byte of the first end at or after i,
// or the length of data if there is none.
func skipTo(data []byte, i int, end string, escapes bool) int {
	for ; i < len(data); i++ {
		if escapes && data[i] == '\\' {
			i++
		} else if data[i] == end[0] && bytes.HasPrefix(data[i:], []byte(end)) {
			return i + len(end) - 1
		}
	}
	return len(data)
}
