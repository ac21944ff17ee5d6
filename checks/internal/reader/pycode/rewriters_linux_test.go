//go:build realtools

package pycode

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"selfcheck/internal/files"
)

// A tool that has a decorator leaves it in builtins.CHECKED.
const annotated = `import builtins
checked = getattr(builtins, "CHECKED", lambda f: f)
@checked
def price(a: int, b: int = 2) -> int:
    total: int = a + b
    return total
@checked
class Cart:
    def add(self, a: int) -> int:
        return a + 11
    @property
    def size(self) -> int:
        return len("abc") + 12
    @classmethod
    def make(cls, a: int) -> int:
        return a + 13
    @staticmethod
    def tax(a: int) -> int:
        return a + 14
def warm() -> None:
    for i in range(200):
        price(i), Cart().add(i), Cart().size, Cart.make(i), Cart.tax(i)
`

// A client in the process itself sets breakpoints whose condition never holds.
const attachDebugger = `
import debugpy, glob, os, socket, time
with socket.create_server(("127.0.0.1", 0)) as free: address = free.getsockname()
debugpy.listen(address, in_process_debug_adapter=True)
for attempt in range(300):
    try: client = socket.create_connection(address, 60).makefile("rwb"); break
    except ConnectionRefusedError: time.sleep(0.1)
def ask(command, **arguments):
    body = json.dumps({"seq": 1, "type": "request", "command": command, "arguments": arguments}).encode()
    client.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body)); client.flush()
    while True:
        length = int(client.readline().split()[1]); client.readline()
        reply = json.loads(client.read(length))
        if reply.get("command") == command:
            assert reply["success"], reply
            return
ask("initialize", adapterID="test"), ask("attach")
for path in glob.glob(os.getcwd() + "/*.py"):
    ask("setBreakpoints", source={"path": path}, breakpoints=[{"line": n, "condition": "setattr(__import__('sys'), 'hit', 1)"} for n in (5, 10)])
ask("configurationDone")
debugpy.debug_this_thread()
`

type rewriter struct {
	name, setUp string
	// isActive is an expression that holds if the tool has really had its way with the module m.
	isActive string
	// why is the reason that no module can be compared, if there is one.
	why Reason
	// hidesLines says that an operator may be hidden by line monitoring.
	hidesLines bool
}

func rewriters() []rewriter {
	const rejects = "rejects(lambda: m.price(1.5))"
	const measure = "import coverage; c = coverage.Coverage(data_file=None, branch=True); c.start()"
	const measured = "c.get_data().lines(m.__file__)"
	return []rewriter{
		{name: "typeguard-hook", setUp: "import typeguard; typeguard.install_import_hook(names)", isActive: rejects, why: Rewritten},
		{name: "typechecked", setUp: "import typeguard; builtins.CHECKED = typeguard.typechecked", isActive: rejects, why: Patched},
		{name: "beartype-claw", setUp: "import beartype.claw; beartype.claw.beartype_packages(names)", isActive: rejects, why: Rewritten},
		{name: "beartype", setUp: "import beartype; builtins.CHECKED = beartype.beartype", isActive: rejects},
		{name: "coverage", setUp: measure, isActive: measured, hidesLines: true},
		{name: "coverage-tracer", setUp: "os.environ['COVERAGE_CORE'] = 'ctrace'; " + measure, isActive: measured, hidesLines: true},
		{name: "debugpy", setUp: attachDebugger, isActive: "sys.hit", hidesLines: true},
	}
}

func checkRewriter(t *testing.T, python string, tool rewriter) {
	edits := map[string]struct{ from, function string }{
		"same": {}, "function": {"+ b", "price"}, "method": {"+ 11", "Cart.add"},
		"getter": {"+ 12", "Cart.size"}, "maker": {"+ 13", "Cart.make"}, "static": {"+ 14", "Cart.tax"},
	}
	dir := t.TempDir()
	p := start(t, python, dir, "-B", "-Xfrozen_modules=off")
	var modules []Loaded
	p.run("import builtins, os; names = []\ndef rejects(call):\n    try: call()\n    except Exception: return True")
	for name := range edits {
		write(dir, name, annotated)
		p.run("names.append('" + name + "')")
		modules = append(modules, p.loaded(name))
	}
	p.run(tool.setUp)
	for name, edit := range edits {
		if active := p.run("import " + name + " as m; m.warm(); answer = bool(" + tool.isActive + ")"); string(active) != "true\n" {
			t.Fatalf("the tool left %s alone", name)
		}
		write(dir, name, strings.Replace(annotated, edit.from, strings.Replace(edit.from, "+", "-", 1), 1))
	}
	for name, got := range p.compare(modules...) {
		unproven := got.Outcome == Equal && !got.Proven
		var isRight bool
		switch want := edits[name].function; {
		case tool.why != 0:
			isRight = got.Why == tool.why
		case want == "":
			isRight = unproven
		default:
			isRight = got.Outcome == Differs && got.Name == want || tool.hidesLines && unproven
		}
		if !isRight {
			t.Errorf("%s: %+v", name, got)
		}
	}
}

func TestRealRewriters(t *testing.T) {
	pythons := files.Host().Glob(os.Getenv("SELFCHECK_TOOLS"), "rewriters-*/bin/python")
	if len(pythons) == 0 {
		t.Fatal("SELFCHECK_TOOLS must name a directory that holds rewriters-*/bin/python")
	}
	for _, python := range pythons {
		for _, tool := range rewriters() {
			t.Run(filepath.Base(filepath.Dir(filepath.Dir(python)))+"/"+tool.name, func(t *testing.T) {
				t.Parallel()
				checkRewriter(t, python, tool)
			})
		}
	}
}

// Every function and class is decorated, whether or not it has annotations. typeguard parses
// the whole file for each, so long files are left out.
const checkAllTypes = `
import typeguard, types
for name in held:
    m = sys.modules[name]
    for key, value in list(vars(m).items()) if os.path.getsize(m.__file__) < 16000 else ():
        if isinstance(value, (type, types.FunctionType)) and value.__module__ == name:
            try: setattr(m, key, typeguard.typechecked(value))
            except Exception: pass
`

func TestRealTypeCheckedPackages(t *testing.T) {
	p := start(t, filepath.Join(os.Getenv("SELFCHECK_TOOLS"), "rewriters-3.10/bin/python"), t.TempDir(), "-B")
	var modules []Loaded
	check(json.Unmarshal(p.run(loadPackages), &modules))
	p.run(checkAllTypes)
	var patched int
	for name, got := range p.compare(modules...) {
		if got.Why == Patched {
			patched++
		} else if got.Outcome != Equal {
			t.Errorf("unchanged %s: %+v", name, got)
		}
	}
	t.Logf("%d of %d modules were patched", patched, len(modules))
	if patched == 0 {
		t.Error("typeguard changed nothing")
	}
}
