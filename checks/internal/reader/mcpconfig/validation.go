package mcpconfig

import (
	"encoding/json"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"selfcheck/checks/internal/reader/audit"
	"selfcheck/internal/files"
)

// The rules of this file were seen in the real clients.

// A fault is a field that a client does not take, and what it takes there. The zero fault is none.
type fault struct{ field, want string }

// A shape is a kind of value.
type shape struct {
	want string
	fits func(any) bool
}

var (
	aString     = shape{"a string", isString}
	aBoolean    = shape{"true or false", isBoolean}
	aNumber     = shape{"a number", isNumber}
	aList       = shape{"a list", isList}
	stringList  = shape{"a list of strings", isStringList}
	stringTable = shape{"a map of strings", isStringTable}
)

func isBoolean(value any) bool { return value == true || value == false }

func isNumber(value any) bool {
	switch value.(type) {
	case json.Number, int64, float64:
		return true
	}
	return false
}

func isList(value any) bool {
	_, ok := value.([]any)
	return ok
}

func allStrings(values []any) bool {
	return !slices.ContainsFunc(values, func(value any) bool { return !isString(value) })
}

func isStringList(value any) bool { return isList(value) && allStrings(asList(value)) }

func isStringTable(value any) bool {
	return asObject(value) != nil && allStrings(slices.Collect(maps.Values(asObject(value))))
}

// misshapen returns the first field that is present and has another shape.
func misshapen(fields map[string]any, shapes map[string]shape) fault {
	for _, name := range sortedKeys(shapes) {
		if value := fields[name]; value != nil && !shapes[name].fits(value) {
			return fault{name, shapes[name].want}
		}
	}
	return fault{}
}

func codexFatal(fields map[string]any) string {
	transport, others := "command", "url bearer_token_env_var http_headers env_http_headers"
	if fields["command"] == nil {
		transport, others = "url", "args env env_vars cwd"
	}
	switch {
	case fields[transport] == nil:
		return "neither command nor url"
	case fields["bearer_token"] != nil:
		return "bearer_token"
	}
	for other := range strings.FieldsSeq(others) {
		if fields[other] != nil {
			return "both " + transport + " and " + other
		}
	}
	return misshapen(fields, map[string]shape{
		"command": aString, "url": aString, "cwd": aString, "args": stringList, "env": stringTable, "http_headers": stringTable,
		"env_vars": aList, "enabled": aBoolean, "startup_timeout_sec": aNumber, "tool_timeout_sec": aNumber,
	}).described()
}

func (f fault) described() string {
	if f.field == "" {
		return ""
	}
	return "a field " + f.field + " that is not " + f.want
}

func opencodeFault(fields map[string]any) fault {
	needed, shapes := "command", map[string]shape{"command": stringList, "environment": stringTable, "enabled": aBoolean, "timeout": aNumber}
	if fields["type"] == "remote" {
		needed, shapes = "url", map[string]shape{"url": aString, "headers": stringTable, "enabled": aBoolean, "timeout": aNumber}
	} else if fields["type"] != "local" {
		return fault{"type", "local or remote"}
	}
	if fields[needed] == nil {
		return fault{needed, shapes[needed].want}
	}
	return misshapen(fields, shapes)
}

// opencodeFatal lets an entry through that has a switch, which may be all that it is for.
func opencodeFatal(fields map[string]any) string {
	switch {
	case isBoolean(fields["enabled"]):
		return ""
	case fields["type"] == nil:
		return "no type"
	}
	return opencodeFault(fields).described()
}

func copilotFault(fields map[string]any) fault {
	isLocal := fields["type"] == nil || fields["type"] == "local" || fields["type"] == "stdio"
	if !isLocal && fields["url"] == nil {
		return fault{"type", "local or stdio for a command"}
	}
	return misshapen(fields, map[string]shape{"args": stringList, "env": stringTable, "tools": aList})
}

// geminiFault spares the values that JavaScript takes for false, which Gemini does not try to expand.
func geminiFault(fields map[string]any) fault {
	for _, value := range asObject(fields["env"]) {
		if !isString(value) && !slices.Contains([]string{"", "0", "false"}, asText(value)) {
			return fault{"env", "strings only"}
		}
	}
	return fault{}
}

// refusedConfig looks for anything, in any entry or file, that keeps the client from starting at all.
func (s *search) refusedConfig(c *client) *Off {
	if !c.badFileIsFatal {
		return nil
	}
	layers := s.readLayers(c)
	var off *Off
	for _, l := range layers {
		if doc := s.open(c, l.location); doc != nil {
			off = firmest(off, rejectedQuirk(l.file, doc, c.rejects))
			continue
		}
		bad := s.load(l.location, c.format)
		if mayParseOnceFilled := c.fillsBeforeParsing && bad.bareReference; bad.wasRead() && !mayParseOnceFilled {
			s.markFatal(c, l.file)
		}
	}
	off = firmest(off, s.fatalEntry(c, layers))
	if c.refusal != nil {
		off = firmest(off, c.refusal(s, c, layers))
	}
	return off
}

func (s *search) markFatal(c *client, file string) {
	for i, broken := range s.result.Broken {
		if broken.Client == c.name && broken.File == file {
			s.result.Broken[i].Fatal = true
		}
	}
}

func (s *search) fatalEntry(c *client, layers []layer) *Off {
	if c.schema.fatal == nil {
		return nil
	}
	merged := map[string]any{}
	for _, l := range slices.Backward(layers) {
		merged = overlay(merged, c.serversIn(s.optionalAt(c, l.location)))
	}
	for _, l := range layers {
		servers := c.serversIn(s.optionalAt(c, l.location))
		for _, name := range sortedKeys(servers) {
			fields := asObject(servers[name])
			if c.schema.fatalOnceMerged {
				fields = asObject(merged[name])
			}
			// Another entry of a file that was named outright may be completed by a file that is not read.
			mayBePartial := s.Config != "" && c.schema.fatalOnceMerged && !launchable(fields)
			if what := c.schema.fatal(fields); what != "" && !mayBePartial {
				return &Off{Reason: RejectedConfig, File: l.file, Field: what, Verified: true}
			}
		}
	}
	return nil
}

// missingFileReference looks outside the server's own entry, whose references are judged one by one.
func missingFileReference(s *search, c *client, layers []layer) (off *Off) {
	for _, l := range layers {
		leaves(asObject(s.optionalAt(c, l.location).at()), nil, func(keys []string, text string) {
			if isOwn := keys[0] == c.key && slices.Contains(keys[1:min(3, len(keys))], s.Name); isOwn || l.inline {
				return
			}
			audit.ReplaceTokens(text, func(t audit.Token) string {
				if t.Syntax != audit.CurlyFile || strings.Contains(t.Name, "{") {
					return ""
				}
				if _, err := s.Files.Stat(s.abs(filepath.Dir(l.file), t.Name)); files.Absent(err) {
					off = &Off{Reason: RejectedConfig, File: l.file, Field: "a reference to a file that is missing", Verified: true}
				}
				return ""
			})
		})
	}
	return off
}

// rejectedQuirk says what in a file's form a parser does not take, if anything.
func rejectedQuirk(file string, doc *document, rejects map[quirk]certainty) *Off {
	var off *Off
	for _, q := range []quirk{wideEncoding, byteOrderMark, comment, trailingComma, duplicateKey} {
		if line := doc.quirks[q]; line > 0 && rejects[q] != 0 {
			off = firmest(off, &Off{Reason: RejectedFile, File: file, Field: string(q), Line: line, Verified: rejects[q] == verified})
		}
	}
	if off != nil && off.Field == string(wideEncoding) {
		off.Want = "UTF-8"
	}
	return off
}

// strictJSON is what JSON.parse rejects.
func strictJSON() map[quirk]certainty {
	return map[quirk]certainty{wideEncoding: verified, byteOrderMark: verified, comment: verified, trailingComma: verified}
}
