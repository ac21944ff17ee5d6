package report

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"strings"
	"testing"
)

// Vet cannot check these formats, since Say is no wrapper of Printf.
func TestEachFormatFitsItsArguments(t *testing.T) {
	positions, checked := token.NewFileSet(), 0
	check := func(node ast.Node) {
		call, ok := node.(*ast.CallExpr)
		if !ok || !isSay(call.Fun) || call.Ellipsis.IsValid() {
			return
		}
		checked++
		format, literal := literalText(call.Args[0])
		if verbs := strings.Count(format, "%s"); !literal || verbs != len(call.Args)-1 || verbs != strings.Count(format, "%") {
			t.Errorf("%s: want a literal format with %d of %%s and no other verb", positions.Position(call.Pos()), len(call.Args)-1)
		}
	}
	for _, dir := range []string{"../checks", "../cmd", "."} {
		err := filepath.WalkDir(dir, func(path string, _ fs.DirEntry, err error) error {
			if err != nil || filepath.Ext(path) != ".go" {
				return err
			}
			file, err := parser.ParseFile(positions, path, nil, parser.SkipObjectResolution)
			if err != nil {
				return err
			}
			for node := range ast.Preorder(file) {
				check(node)
			}
			return nil
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	if checked < 300 {
		t.Errorf("only %d calls were found", checked)
	}
}

func isSay(function ast.Expr) bool {
	if selector, ok := function.(*ast.SelectorExpr); ok {
		function = selector.Sel
	}
	name, ok := function.(*ast.Ident)
	return ok && strings.EqualFold(name.Name, "say")
}

func literalText(expr ast.Expr) (string, bool) {
	switch e := expr.(type) {
	case *ast.BasicLit:
		return e.Value, true
	case *ast.BinaryExpr:
		left, leftOK := literalText(e.X)
		right, rightOK := literalText(e.Y)
		return left + right, leftOK && rightOK
	}
	return "", false
}
