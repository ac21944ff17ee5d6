package nodeload

import (
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"selfcheck/internal/files"
	"selfcheck/internal/words"
)

// A Failure is the exception that ended a load. Each name is empty unless it was checked.
type Failure struct {
	Kind Kind
	// Type is Node's code for an error of its loader, or else a built-in class.
	Type string
	// Chain has the importing files, the outermost first, and then the place that raised.
	Chain []Frame
	// Name is the module, export, library or symbol that is missing.
	Name string
	// Near is the nearest directory that exists above a missing file.
	Near string
	// Addon is the native file that could not load. BuiltFor and Needed are its NODE_MODULE_VERSION and Node's.
	Addon            string
	BuiltFor, Needed int
}

// A Frame is a line of a file. The line may be 0.
type Frame struct {
	File string
	Line int
}

// Kind is what sort of thing went wrong.
type Kind int

const (
	OtherException Kind = iota
	// Denied is an error that the confinement may have caused.
	Denied
	MissingModule
	MissingExport
	BadSyntax
	// BadFormat is a file of a kind that this Node cannot load in that way, such as an ES module for require.
	BadFormat
	AddonForOtherNode
	MissingLibrary
	MissingSymbol
	// BadAddon is any other refusal of the system's loader.
	BadAddon
)

// thrown is an error as the child describes it. All of it is unchecked text.
type thrown struct {
	Name, Code, Message, Stack, Addon string
	Requirers                         []string
}

const (
	missingCodes = `MODULE_NOT_FOUND ERR_MODULE_NOT_FOUND ERR_PACKAGE_PATH_NOT_EXPORTED ERR_PACKAGE_IMPORT_NOT_DEFINED
		ERR_UNSUPPORTED_DIR_IMPORT ERR_UNKNOWN_BUILTIN_MODULE`
	formatCodes    = "ERR_REQUIRE_ESM ERR_REQUIRE_ASYNC_MODULE ERR_UNKNOWN_FILE_EXTENSION ERR_INVALID_PACKAGE_CONFIG"
	deniedCodes    = "EACCES EPERM EROFS EAFNOSUPPORT EAI_AGAIN ENOTFOUND"
	builtInClasses = "Error TypeError RangeError ReferenceError SyntaxError URIError EvalError AggregateError"
)

// readFailure returns the first telling error of a chain of causes, or else the outermost. It is nil for none.
func readFailure(fsys *files.FS, causes []thrown, stderr string) *Failure {
	var outermost *Failure
	for _, e := range causes {
		f := classify(fsys, e, stderr)
		if f.Kind != OtherException {
			return f
		} else if outermost == nil {
			outermost = f
		}
	}
	return outermost
}

func classify(fsys *files.FS, e thrown, stderr string) *Failure {
	f := &Failure{Type: "an exception", Chain: framesIn(fsys, e.Stack, `(?m)^\s+at (?:.*\(|async )?((?:file://)?/.*):(\d+):\d+\)?$`)}
	slices.Reverse(f.Chain)
	if words.In(e.Code, missingCodes+" "+formatCodes+" "+deniedCodes) {
		f.Type = e.Code
	} else if words.In(e.Name, builtInClasses) {
		f.Type = e.Name
	}
	switch {
	case existing(fsys, e.Addon) != "":
		f.readAddon(fsys, e)
	case words.In(e.Code, missingCodes):
		f.readMissing(fsys, e)
	case words.In(e.Code, formatCodes):
		f.Kind = BadFormat
	case words.In(e.Code, deniedCodes):
		f.Kind = Denied
	case strings.HasPrefix(e.Message, "Could not locate the bindings file"): // the bindings package, for an addon that was never built
		f.Kind = MissingModule
	case e.Name == "SyntaxError" && raisedByLoader(e.Stack):
		f.Kind = BadSyntax
		if places := framesIn(fsys, e.Stack+"\n"+stderr, `(?m)^((?:file://)?/.*):(\d+)$`); len(places) > 0 {
			f.Chain = append(f.Chain, places[0])
		}
		if name := captured(`(?:export named|Named export) '([\w$]+)'`, e.Message); name != "" {
			f.Kind, f.Name = MissingExport, f.spelled(fsys, name)
		}
	}
	return f
}

// raisedByLoader tells a file that does not parse from data that does not, as in JSON.parse.
func raisedByLoader(stack string) bool {
	innermost := captured(`(?m)^\s+at (.*)$`, stack)
	return regexp.MustCompile(`internal/(modules/|vm)|^wrapSafe`).MatchString(innermost)
}

func (f *Failure) readMissing(fsys *files.FS, e thrown) {
	f.Kind = MissingModule
	if importer := existing(fsys, captured(`imported from (.*)`, e.Message)); importer != "" {
		f.Chain = append(f.Chain, Frame{File: importer})
	} else if len(f.Chain) == 0 && len(e.Requirers) > 0 && existing(fsys, e.Requirers[0]) != "" {
		f.Chain = []Frame{{File: e.Requirers[0]}}
	}
	name := captured(`(?:'|built-in module: )([^'\n]+)`, e.Message)
	if manifest := existing(fsys, captured(` in (/.*?package\.json)`, e.Message)); manifest != "" {
		f.Near, name = filepath.Dir(manifest), strings.TrimPrefix(name, "./")
	}
	if !filepath.IsAbs(name) {
		f.Name = f.spelled(fsys, name)
		return
	}
	f.Name = f.spelled(fsys, filepath.Base(name))
	for dir := range files.Upwards(name) {
		if fsys.IsDir(dir) {
			f.Near = dir
			return
		}
	}
}

func (f *Failure) readAddon(fsys *files.FS, e thrown) {
	f.Kind, f.Addon = BadAddon, e.Addon
	// The system's loader and Node word these from the addon's own bytes.
	abi := regexp.MustCompile(`NODE_MODULE_VERSION (\d{1,4})\b`).FindAllStringSubmatch(e.Message, 2)
	library := captured(`^([\w.+-]+): cannot open shared object`, e.Message)
	symbol := captured("(?:undefined symbol: |version `)([\\w.]+)", e.Message)
	switch {
	case len(abi) == 2:
		f.Kind = AddonForOtherNode
		f.BuiltFor, _ = strconv.Atoi(abi[0][1]) // they are digits
		f.Needed, _ = strconv.Atoi(abi[1][1])
	case library != "":
		f.Kind, f.Name = MissingLibrary, library
	case symbol != "":
		f.Kind, f.Name = MissingSymbol, symbol
	}
	f.Addon = existing(fsys, f.Addon)
}

// spelled returns a name if the file that raised spells it out, and so it was not made from a setting. Else it returns "".
func (f *Failure) spelled(fsys *files.FS, name string) string {
	if len(f.Chain) == 0 || !regexp.MustCompile(`^[\w@#$./:~+-]{1,200}$`).MatchString(name) {
		return ""
	}
	if source, _ := fsys.ReadText(f.Chain[len(f.Chain)-1].File); !strings.Contains(source, name) { // an unreadable file spells nothing
		return ""
	}
	return name
}

// framesIn returns the places in existing files that a pattern finds, which captures a file and a line.
func framesIn(fsys *files.FS, text, pattern string) []Frame {
	var frames []Frame
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
		line, err := strconv.Atoi(match[2])
		if file := existing(fsys, match[1]); file != "" && err == nil {
			frames = append(frames, Frame{file, line})
		}
	}
	return frames
}

func captured(pattern, text string) string {
	if match := regexp.MustCompile(pattern).FindStringSubmatch(text); match != nil {
		return match[1]
	}
	return ""
}
