package pyload

import (
	"cmp"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"selfcheck/checks/internal/reader/pyname"
)

// An exception is one link of a chain of causes, as the child told it.
type exception struct {
	// family is the built-in class that decides how text is read, or "".
	class, builtin, family string
	text                   string
	// name and path are an ImportError's.
	name, path string
	// inModule is the innermost module whose loading it ended.
	inModule string
	// byLoader reports that text is the system loader's own, which it made from files.
	byLoader, confined bool
	// hasCause reports that the next link is its stated cause, and not only what was being handled.
	hasCause bool
	frames   []frame
}

type frame struct {
	Frame
	atTopLevel bool
}

type patternSet struct{ library, builtin, noLibrary, noSymbol, noVersion, noName, noAttribute *regexp.Regexp }

// Where glibc and musl word a fault differently, a pattern has both.
var patterns = sync.OnceValue(func() patternSet {
	return patternSet{
		library:     regexp.MustCompile(`^[\w+.-]+\.so[\w.]*$`),
		builtin:     regexp.MustCompile(`^(?:[A-Z][A-Za-z]{0,24}(?:Error|Warning|Exit|Interrupt|Iteration|Group)|(?:Base)?Exception|Warning)$`),
		noLibrary:   regexp.MustCompile(`^(?:(.+?): cannot open shared object file|Error loading shared library (.+?): No such file)`),
		noSymbol:    regexp.MustCompile(`^(?:(.+?): undefined symbol: ([\w$.]+)|Error relocating (.+?): ([\w$.]+): symbol not found)`),
		noVersion:   regexp.MustCompile("^(.+?): version [`']([\\w.]+)' not found \\(required by (.+)\\)"),
		noName:      regexp.MustCompile(`^cannot import name '(\w+)' from (?:partially initialized module )?'([\w.]+)'`),
		noAttribute: regexp.MustCompile(`^(?:partially initialized )?module '([\w.]+)' (?:from '.*' )?has no attribute '(\w+)'`),
	}
})

// failure follows the chain of causes to the one that tells most, and reports whether confinement may be behind it.
func (a *answer) failure() (f *Failure, confined bool) {
	var chain []frame
	for _, e := range a.exceptions {
		// A cause's frames start in the one that caught it.
		if len(e.frames) > 0 {
			if i := slices.IndexFunc(chain, func(known frame) bool { return known.File == e.frames[0].File }); i >= 0 {
				chain = chain[:i]
			}
		}
		chain = slices.Concat(chain, e.frames)
		if described := a.describe(e, chain); f == nil || described.Kind != OtherException {
			f = described
		}
		// Packages reword a failed import. Any other exception that was being handled may have nothing to do with it.
		reworded := f.Kind == OtherException && (e.family == "ImportError" || e.builtin == "SystemExit")
		if !e.hasCause && !reworded {
			break
		}
	}
	denied := slices.ContainsFunc(a.exceptions, func(e *exception) bool { return e.confined })
	afterRefusal := slices.ContainsFunc(a.exceptions, func(e *exception) bool { return a.wasRefused(e.inModule) })
	return f, denied || afterRefusal && f.Kind == OtherException
}

func (a *answer) describe(e *exception, chain []frame) *Failure {
	f := &Failure{Type: "Exception"}
	code := a.code
	for i, at := range chain {
		if at.atTopLevel || i == len(chain)-1 {
			f.Chain = append(f.Chain, at.Frame)
		}
		code = code.with(at.File)
	}
	if pyname.IsIdentifier(e.class) && code.has(e.class) {
		f.Type = e.class
	} else if patterns().builtin.MatchString(e.builtin) {
		f.Type = e.builtin
	}
	switch {
	case e.family == "SyntaxError":
		f.Kind = BadSyntax
	case e.family == "ModuleNotFoundError":
		f.Kind, f.Module = MissingModule, e.name
	case e.family != "":
		a.readText(e, f)
	}

	code = code.with(f.Needer)
	if !pyname.IsModule(f.Module) || slices.ContainsFunc(strings.Split(f.Module, "."), func(part string) bool { return !code.has(part) }) {
		f.Module = ""
	}
	if !e.byLoader && !code.has(f.Symbol) {
		f.Symbol = ""
	}
	if !patterns().library.MatchString(f.Library) || !e.byLoader && !code.has(libraryStem(f.Library)) {
		f.Library = ""
	}
	return f
}

// libraryStem leaves out the prefix, the suffix and the version, which code often adds to a library's name.
func libraryStem(name string) string {
	return strings.TrimSuffix(strings.TrimRight(strings.TrimPrefix(name, "lib"), ".0123456789"), ".so")
}

// readText picks the names out of the words of Python, or of the system's loader.
func (a *answer) readText(e *exception, f *Failure) {
	p := patterns()
	if m := p.noLibrary.FindStringSubmatch(e.text); m != nil {
		f.Kind, f.Library, f.Needer = MissingLibrary, filepath.Base(m[1]+m[2]), e.path
	} else if m := p.noSymbol.FindStringSubmatch(e.text); m != nil {
		f.Kind, f.Symbol, f.Needer = MissingSymbol, m[2]+m[4], cmp.Or(a.existing(m[1]+m[3]), e.path)
	} else if m := p.noVersion.FindStringSubmatch(e.text); m != nil {
		f.Kind, f.Provider, f.Symbol, f.Needer = MissingSymbolVersion, a.existing(m[1]), m[2], a.existing(m[3])
	} else if m := p.noName.FindStringSubmatch(e.text); m != nil {
		f.Kind, f.Symbol, f.Module, f.Provider = MissingName, m[1], m[2], e.path
	} else if m := p.noAttribute.FindStringSubmatch(e.text); m != nil {
		f.Kind, f.Module, f.Symbol = MissingName, m[1], m[2]
		if i := slices.IndexFunc(a.Modules, func(module *LoadedModule) bool { return module.Name == f.Module }); i >= 0 {
			f.Provider = a.Modules[i].File
		}
	} else if e.byLoader {
		f.Kind, f.Needer = BadLibrary, e.path
	}
}
