//go:build unix

package checks

import (
	"go/ast"
	"go/types"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"golang.org/x/tools/go/packages"
)

// layers lists the packages from the bottom up. One may import those before
// it, and the members of a directory that ends in a slash may import each other.
var layers = strings.Fields(`
	internal/ redact report
	checks/internal/reader/
	checks/internal/catalogue checks/internal/phrase checks/internal/finding checks/internal/outcome checks/internal/core
	checks/internal/subject/
	checks cmd/selfcheck`)

var source = sync.OnceValues(func() ([]*packages.Package, error) {
	mode := packages.NeedName | packages.NeedImports | packages.NeedSyntax | packages.NeedTypes | packages.NeedTypesInfo
	return packages.Load(&packages.Config{Mode: mode, Dir: ".."}, "./checks/...", "./cmd/...", "./internal/...", "./redact", "./report")
})

func loadSource(t *testing.T) []*packages.Package {
	loaded, err := source()
	if err != nil || packages.PrintErrors(loaded) > 0 {
		t.Fatalf("the source does not load: %v", err)
	}
	return loaded
}

func layerOf(importPath string) int {
	dir := strings.TrimPrefix(importPath, "selfcheck/")
	return slices.IndexFunc(layers, func(layer string) bool { return layer == dir || layer == path.Dir(dir)+"/" })
}

func TestImportsNeverRunBack(t *testing.T) {
	for _, p := range loadSource(t) {
		if layerOf(p.PkgPath) < 0 {
			t.Errorf("%s is in no layer", p.PkgPath)
		}
		for imported := range p.Imports {
			if strings.HasPrefix(imported, "selfcheck/") && layerOf(imported) > layerOf(p.PkgPath) {
				t.Errorf("%s imports %s, which lies above it", p.PkgPath, imported)
			}
			if imported == "selfcheck/report" && strings.Contains(p.PkgPath, "/reader/") {
				t.Errorf("the reader %s words a message", p.PkgPath)
			}
		}
	}
}

// A function is a declaration of one, or of variables, with all the functions that it mentions.
type function struct {
	pkg, file string
	mentions  []*types.Func
}

func functionsOf(loaded []*packages.Package) map[string]*function {
	functions := map[string]*function{}
	for _, p := range loaded {
		for _, file := range p.Syntax {
			for _, declaration := range file.Decls {
				position := p.Fset.Position(declaration.Pos())
				f, name := &function{pkg: p.PkgPath, file: filepath.Base(position.Filename)}, position.String()
				if declared, ok := declaration.(*ast.FuncDecl); ok {
					name = p.TypesInfo.Defs[declared.Name].(*types.Func).FullName()
				}
				functions[name] = f
				for node := range ast.Preorder(declaration) {
					identifier, _ := node.(*ast.Ident)
					if mentioned, ok := p.TypesInfo.Uses[identifier].(*types.Func); ok && mentioned.Pkg() != nil {
						f.mentions = append(f.mentions, mentioned.Origin())
					}
				}
			}
		}
	}
	return functions
}

// wayTo returns a chain of calls from f to a function that is sought, or "".
func wayTo(sought func(*types.Func) bool, f *function, functions map[string]*function, seen map[*function]bool) string {
	if f == nil || seen[f] {
		return ""
	}
	seen[f] = true
	for _, mentioned := range f.mentions {
		if sought(mentioned) {
			return mentioned.FullName()
		}
		if rest := wayTo(sought, functions[mentioned.FullName()], functions, seen); rest != "" {
			return mentioned.Name() + " -> " + rest
		}
	}
	return ""
}

func touchesTheMachine(f *types.Func) bool {
	switch name := f.FullName(); name {
	case "os.IsPathSeparator", "os.SameFile", "(syscall.Errno).Error", "(syscall.Signal).String":
		return false
	case "time.Now", "time.Since", "time.Until", "time.Sleep":
		return true
	case "path/filepath.Abs", "path/filepath.EvalSymlinks", "path/filepath.Glob", "path/filepath.Walk", "path/filepath.WalkDir":
		return true
	default:
		system := slices.Contains([]string{"os", "os/exec", "os/user", "io/ioutil", "syscall", "net"}, f.Pkg().Path())
		return system || strings.Contains(name, "golang.org/x/sys/") || strings.Contains(name, "/gopsutil/") || strings.Contains(name, "files.FS)")
	}
}

func makesAFinding(f *types.Func) bool { return strings.Contains(f.FullName(), "catalogue.Code)") }

// A subject's files are named for their job, and each keeps to it.
func TestSubjectsKeepReadingJudgingAndShowingApart(t *testing.T) {
	functions := functionsOf(loadSource(t))
	forbidden := map[string][]func(*types.Func) bool{
		"read":  {makesAFinding},
		"judge": {touchesTheMachine},
		"show":  {touchesTheMachine, makesAFinding},
		// A fact's own file, which declares its types, is as pure as showing.
		"facts": {touchesTheMachine, makesAFinding},
		// These put the others in order.
		"check": nil,
	}
	examined := 0
	for name, f := range functions {
		job, _, _ := strings.Cut(strings.TrimSuffix(f.file, ".go"), "_")
		switch dir := path.Base(f.pkg); {
		case dir == "finding" || dir == "catalogue":
			job = "judge"
		case dir == "phrase":
			job = "show"
		case !strings.Contains(f.pkg, "/subject/"):
			continue
		}
		rules, known := forbidden[job]
		if !known {
			t.Errorf("%s/%s is not named for a job: facts, read, judge, show or check", f.pkg, f.file)
		}
		for _, sought := range rules {
			examined++
			if way := wayTo(sought, f, functions, map[*function]bool{}); way != "" {
				t.Errorf("%s, in %s, reaches %s", name, f.file, way)
			}
		}
	}
	if examined == 0 {
		t.Error("no subject was found")
	}
}
