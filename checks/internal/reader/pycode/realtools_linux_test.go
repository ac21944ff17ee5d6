//go:build realtools

package pycode

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"selfcheck/internal/files"
)

// Copies of real packages are loaded from source and warmed up.
const loadPackages = `
import importlib.util, os, shutil
for name in "argparse", "difflib", "_pydecimal", "fractions", "email", "asyncio", "logging", "unittest", "xml", "pip":
    spec = importlib.util.find_spec(name)
    if spec and spec.submodule_search_locations:
        shutil.copytree(os.path.dirname(spec.origin), name, ignore=shutil.ignore_patterns("__pycache__", "_internal"))
    elif spec:
        shutil.copy(spec.origin, ".")
importlib.invalidate_caches()
import argparse, difflib, _pydecimal, fractions, email.parser, email.policy, asyncio, logging.handlers, unittest.mock, xml.dom.minidom
if os.path.isdir("pip"):
    import pip._vendor.packaging.specifiers, pip._vendor.pygments.lexer
for i in range(100):
    difflib.SequenceMatcher(None, "abcdef" * 3, "badcfe" * 3).ratio(), _pydecimal.Decimal(i).sqrt(), fractions.Fraction(i, 7) ** 2
    email.message_from_string("To: a@b.example\n\nx", policy=email.policy.default)["To"], xml.dom.minidom.parseString("<a b='c'/>").toxml()
held = {n: m.__file__ for n, m in list(sys.modules.items()) if (getattr(m, "__file__", None) or "").startswith(os.getcwd())}
answer = [{"Name": n, "File": f} for n, f in held.items()]
`

// The first == in a function or method of each file becomes !=. The answer names that function.
const changeOperators = `
import ast
def change(path):
    text = open(path, "rb").read()
    lines, tree = text.split(b"\n"), ast.parse(text)
    scopes = [("", tree)] + [(c.name + ".", c) for c in tree.body if isinstance(c, ast.ClassDef)]
    for prefix, scope in scopes:
        for f in scope.body:
            for n in (n for s in f.body for n in ast.walk(s)) if isinstance(f, ast.FunctionDef) else ():
                if isinstance(n, ast.Compare) and lines[n.lineno - 1][n.left.end_col_offset:].startswith(b" == "):
                    line, at = lines[n.lineno - 1], n.left.end_col_offset
                    lines[n.lineno - 1] = line[:at] + b" != " + line[at + 4:]
                    open(path, "wb").write(b"\n".join(lines))
                    return prefix + f.name
answer = {n: f for n, f in ((n, change(p)) for n, p in held.items()) if f}
`

// The answer says whether the name of a function now leads to code in C, as in asyncio.
const isAccelerated = `
import operator, types
answer = isinstance(operator.attrgetter(%q)(sys.modules[%q]), (types.BuiltinFunctionType, types.MethodDescriptorType))
`

func checkRealPackages(t *testing.T, python string) {
	p := start(t, python, t.TempDir(), "-B", withJIT)
	var modules []Loaded
	check(json.Unmarshal(p.run(loadPackages), &modules))
	var functions, named int
	for name, got := range p.compare(modules...) {
		if functions += got.Compared; got.Outcome != Equal {
			t.Errorf("unchanged %s: %+v", name, got)
		}
	}
	var changed map[string]string
	check(json.Unmarshal(p.run(changeOperators), &changed))
	for name, got := range p.compare(modules...) {
		switch want := changed[name]; {
		case got.Outcome == Differs && got.Name == want:
			named++
		case got.Outcome != Equal || got.Proven:
			t.Errorf("%s, changed in %q: %+v", name, want, got)
		case want != "" && string(p.run(fmt.Sprintf(isAccelerated, want, name))) != "true\n":
			t.Errorf("%s: the edit to %s was missed", name, want)
		}
	}
	t.Logf("%d modules, %d equal functions, %d of %d edits named", len(modules), functions, named, len(changed))
	if functions < 2000 || named*10 < len(changed)*9 {
		t.Error("too little was seen")
	}
}

func TestRealEveryVersion(t *testing.T) {
	pythons := files.Host().Glob(os.Getenv("SELFCHECK_TOOLS"), "python-*/bin/python")
	if len(pythons) == 0 {
		t.Fatal("SELFCHECK_TOOLS must name a directory that holds python-*/bin/python")
	}
	for _, python := range pythons {
		t.Run(filepath.Base(filepath.Dir(filepath.Dir(python))), func(t *testing.T) {
			t.Parallel()
			checkEdits(t, python)
			checkProofOfSameness(t, python)
			checkPatches(t, python)
			checkPatches(t, python, "-B")
			checkRealPackages(t, python)
		})
	}
}

func TestRealScienceAndPytest(t *testing.T) {
	dir := t.TempDir()
	write(dir, "test_app", "def test_it():\n    assert 1 + 1 == 2\n")
	p := start(t, filepath.Join(os.Getenv("SELFCHECK_TOOLS"), "science/bin/python"), dir, "-B")
	var modules []Loaded
	check(json.Unmarshal(p.run(`import sklearn.ensemble, pytest
pytest.main(["-p", "no:terminal", "-p", "no:cacheprovider"])
files = {n: vars(m).get("__file__") or "" for n, m in list(sys.modules.items()) if type(m) is type(sys)}
answer = [{"Name": n, "File": f} for n, f in files.items() if f.endswith(".py")]`), &modules))
	results, functions := p.compare(modules...), 0
	for name, got := range results {
		functions += got.Compared
		if got.Outcome == Differs || got.Outcome == DoesNotCompile || got.Why == Unstable {
			t.Errorf("unchanged %s: %+v", name, got)
		} else if got.Outcome == ConstantDiffers {
			t.Logf("changed by the program, in %s: %+v", name, got)
		}
	}
	t.Logf("%d modules, %d equal functions", len(modules), functions)
	if got := results["test_app"]; got.Why != Rewritten || functions < 10000 {
		t.Errorf("a test module: %+v", got)
	}
}
