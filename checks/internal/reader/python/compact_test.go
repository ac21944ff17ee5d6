//go:build unix

package python

import (
	"os/exec"
	"testing"
)

// sameCode strips a file by Python's own parser, and compares that with the literal that the probe is sent.
const sameCode = `
import ast, sys
class Strip(ast.NodeTransformer):
    def visit_Expr(self, n): return None if isinstance(n.value, ast.Constant) else n
    def visit_arg(self, n): return ast.arg(n.arg)
    def visit_AnnAssign(self, n): return ast.Assign([n.target], n.value)
    def visit_Assign(self, n): return None if "TYPE_CHECKING" in ast.dump(n) else n
    def visit_If(self, n): return None if "TYPE_CHECKING" in ast.dump(n.test) else self.generic_visit(n)
    def visit_FunctionDef(self, n):
        n.returns = None
        return self.generic_visit(n)
want = Strip().visit(ast.parse(open(sys.argv[1]).read()))
sys.exit(ast.dump(want) != ast.dump(ast.parse(ast.literal_eval(sys.argv[2]))))
`

func TestCompactKeepsTheCode(t *testing.T) {
	for _, name := range append([]string{"probe"}, probeParts...) {
		if out, err := exec.Command("python3", "-B", "-I", "-c", sameCode, name+".py", sourceLiteral(name)).CombinedOutput(); err != nil {
			t.Errorf("%s.py: %v\n%s%s", name, err, out, sourceLiteral(name))
		}
	}
}
