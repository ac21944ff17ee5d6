package catalogue

import (
	"flag"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "write the manual's tables again")

const manual = "../../../docs/anomalies.md"

// sections is the order of the manual. Any other file's codes come last.
var sections = strings.Fields("any expectations interpreter imports installs commands servers processes live gates")

func TestManualListsTheCatalogue(t *testing.T) {
	written, err := os.ReadFile(manual)
	if err != nil {
		t.Fatal(err)
	}
	want, _, _ := strings.Cut(string(written), "\n## ")
	for _, file := range sourceFiles() {
		want += tablesOf(t, file)
	}
	if *update {
		err = os.WriteFile(manual, []byte(want), 0o644)
	} else if string(written) != want {
		t.Error("docs/anomalies.md is behind the catalogue; run go generate ./checks/internal/catalogue")
	}
	if err != nil {
		t.Fatal(err)
	}
}

func TestReleasedCodesStay(t *testing.T) {
	released, err := os.ReadFile("testdata/released.txt")
	if err != nil {
		t.Fatal(err)
	}
	var tables string
	for _, file := range sourceFiles() {
		tables += tablesOf(t, file)
	}
	for code := range strings.FieldsSeq(string(released)) {
		if count := strings.Count(tables, "\n| `"+code+"` |"); count != 1 {
			t.Errorf("the catalogue has %s %d times", code, count)
		}
	}
}

func sourceFiles() []string {
	var ordered []string
	for _, section := range sections {
		ordered = append(ordered, section+".go")
	}
	all, _ := filepath.Glob("*.go")
	return append(ordered, slices.DeleteFunc(all, func(file string) bool {
		return slices.Contains(ordered, file) || strings.HasSuffix(file, "_test.go")
	})...)
}

func tablesOf(t *testing.T, file string) (tables string) {
	parsed, err := parser.ParseFile(token.NewFileSet(), file, nil, parser.ParseComments)
	if err != nil {
		t.Fatal(err)
	}
	for _, declaration := range parsed.Decls {
		block, ok := declaration.(*ast.GenDecl)
		if !ok || block.Tok != token.CONST {
			continue
		}
		var rows []string
		for _, spec := range block.Specs {
			constant := spec.(*ast.ValueSpec)
			cause, remedy, found := strings.Cut(strings.Join(strings.Fields(constant.Doc.Text()), " "), " Remedy: ")
			if !found {
				t.Errorf("the comment of %s needs a cause, and then a line that starts with Remedy:", constant.Names[0])
			}
			code := strings.Trim(constant.Values[0].(*ast.BasicLit).Value, `"`)
			rows = append(rows, fmt.Sprintf("| `%s` | %s | %s |\n", code, cause, remedy))
		}
		slices.Sort(rows)
		tables += fmt.Sprintf("\n## %s\n\n| Code | Cause | Remedy |\n|---|---|---|\n%s", strings.TrimSuffix(block.Doc.Text(), ".\n"), strings.Join(rows, ""))
	}
	return tables
}
