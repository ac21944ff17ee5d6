package pycode

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"
)

const sample = `import dataclasses, functools, sys
LIMIT = 10
EITHER = 1 if sys.argv else 2
counter = 0
def logged(f):
    def wrapper(*args): return f(*args)
    return wrapper
def plain(a, b=5, *, c="x"):
    "Words."
    global counter
    counter += 1  # a comment
    assert a is not None
    return a + b, a in {"p", "q", 2}, -2**70, 1.5, 2j, b"\xff", "é\udc80😀", ..., "abc"[1:2]
@logged
def decorated(a): return a + 11
@functools.lru_cache(None)
def cached(a): return a + 12
def outer(a):
    class Local:
        size = 3
    def inner(): return [a + 13 for _ in range(3)]
    return inner()
short = lambda a: a + 14
if sys.argv:
    def either(): return 15
else:
    def either(): return 16
@dataclasses.dataclass
class Shape:
    side: int = 1
    @property
    def area(self): return self.side + 17
    @area.setter
    def area(self, value): self.side = value + 18
    @classmethod
    def make(cls): return 19
    @staticmethod
    def helper(): return 20
    def __private(self): return 21
    class Inner:
        async def method(self): return 22
exec("def generated(): return 23")
def spare(): return 24
def warm():
    for i in range(5000): plain(i), decorated(i), short(i), Shape().area
    for i in range(50): outer(i)
len("an effect")
`

const monitor = `
if hasattr(sys, "monitoring"):
    s = sys.monitoring; s.get_tool(1) or s.use_tool_id(1, "test")
    for f in m.plain, m.warm: s.set_local_events(1, f.__code__, s.events.%s)
    m.warm()`

func checkEdits(t *testing.T, python string, flags ...string) {
	equal := Result{Outcome: Equal}
	body := func(name string) Result { return Result{Outcome: Differs, Change: Body, Name: name} }
	likely := func(c Change, name string) Result { return Result{Outcome: ConstantDiffers, Change: c, Name: name} }
	const reload = "import importlib; old = m.plain; importlib.reload(m); m.kept = old"
	cases := []struct {
		from, to, then string
		want           Result
	}{
		{"", "", "", equal},
		{"import data", "# moved\n" + strings.Repeat("\n", 300) + "import data", "", equal},
		{"a comment", "another", "", equal},
		{"an effect", "an unseen edit", "", equal},
		{"return 16", "return 61", "", equal},
		{"", "", "m.plain = m.spare; m.Shape.make = lambda: 0; m.spare = len", equal},
		{"", "", fmt.Sprintf(monitor, "LINE"), equal},
		{"", "", fmt.Sprintf(monitor, "INSTRUCTION"), equal},
		{"", "", fmt.Sprintf(monitor, "CALL | s.events.PY_START | s.events.PY_RETURN | s.events.JUMP | s.events.BRANCH"), equal},
		{"def spare", "try:\n    import absent\n    def skipped(): pass\nexcept ImportError: pass\ndef spare", "", equal},
		{"a + b", "a - b", reload, equal},
		{"def spare(): return 24\n", "", reload, equal},
		{"a + b", "a - b", "", body("plain")},
		{`"q"`, `"r"`, "", body("plain")},
		{"a + 11", "a - 11", "", body("decorated")},
		{"a + 12", "a - 12", "", body("cached")},
		{"a + 13", "a - 13", "", body("outer")},
		{"a + 14", "a - 14", "", body("short")},
		{"return 15", "return 51", "", body("either")},
		{"+ 17", "- 17", "", body("Shape.area")},
		{"+ 18", "- 18", "", body("Shape.area")},
		{"19", "91", "", body("Shape.make")},
		{"return 20", "return 2", "", body("Shape.helper")},
		{"21", "12", "", body("Shape.__private")},
		{"22", "2", "", body("Shape.Inner.method")},
		{"LIMIT = 10", "LIMIT = 1000", "", likely(Constant, "LIMIT")},
		{"b=5", "b=6", "", likely(Default, "plain")},
		{`c="x"`, `c="y"`, "", likely(Default, "plain")},
		{"len(", "def new(): pass\nlen(", "", likely(Added, "new")},
		{"def spare", "def new(): pass\ndef spare", "", Result{Outcome: Differs, Change: Added, Name: "new"}},
		{"def spare(): return 24\n", "", "", Result{Outcome: Differs, Change: Removed, Name: "spare"}},
		{"def spare", "def def", "", Result{Outcome: DoesNotCompile}},
		{"a + b", "a - b", "m.__loader__ = type('Hook', (type(m.__loader__),), {})('', '')", Result{Why: Rewritten, Loader: "Hook"}},
		{"a + b", "a - b", "m.__loader__.source_to_code = lambda: 0", Result{Why: Rewritten, Loader: "SourceFileLoader"}},
		{"", "", "del sys.modules[m.__name__]", Result{Why: NotLoaded}},
		{"", "", "import os; os.remove(m.__file__)", Result{Why: Unreadable}},
	}
	dir := t.TempDir()
	for i := range cases {
		write(dir, fmt.Sprint("m", i), sample)
	}
	p := start(t, python, dir, append(flags, "-B")...)
	var modules []Loaded
	for i, c := range cases {
		name := fmt.Sprint("m", i)
		p.run("import " + name + " as m; m.warm()")
		write(dir, name, strings.Replace(sample, c.from, c.to, 1))
		p.run(c.then)
		modules = append(modules, p.loaded(name))
	}
	results := p.compare(modules...)
	if got := results["m0"].Compared; got < 14 {
		t.Errorf("only %d functions were compared", got)
	}
	for i, c := range cases {
		got := results[modules[i].Name]
		got.Line, got.Compared = 0, 0
		if got != c.want {
			t.Errorf("%q to %q, then %q: got %+v, want %+v", c.from, c.to, c.then, got, c.want)
		}
	}
}

func TestEdits(t *testing.T) {
	checkEdits(t, python3())
	checkEdits(t, python3(), "-OO")
}

func checkProofOfSameness(t *testing.T, python string) {
	dir, edited := t.TempDir(), strings.Replace(sample, "an effect", "an unseen edit", 1)
	for _, name := range []string{"same", "edited", "reverted", "recached"} {
		write(dir, name, sample)
	}
	const load = "import same, edited, reverted, recached"
	start(t, python, dir).run(load)
	write(dir, "reverted", edited)
	time.Sleep(50 * time.Millisecond) // more than a tick of the file system's clock
	notWriting := start(t, python, dir, "-B")
	notWriting.run(load)
	p := start(t, python, dir)
	p.run(load + "; same.LIMIT = 0")
	write(dir, "same", sample)
	write(dir, "reverted", sample)
	if got := notWriting.compare(p.loaded("reverted"))["reverted"]; got.Proven {
		t.Errorf("a process that passed over the cache: %+v", got)
	}
	write(dir, "edited", edited)
	write(dir, "recached", edited)
	start(t, python, dir).run("import recached")
	for name, got := range p.compare(p.loaded("same"), p.loaded("edited"), p.loaded("reverted"), p.loaded("recached")) {
		if got.Outcome != Equal || got.Proven != (name == "same") {
			t.Errorf("%s: %+v", name, got)
		}
	}
}

func TestProofOfSameness(t *testing.T) { checkProofOfSameness(t, python3()) }

// checkPatches has a program change its own functions, in files that are then written again unchanged.
func checkPatches(t *testing.T, python string, flags ...string) {
	const changed = "c = m.spare.__code__; c = c.replace(co_consts=c.co_consts + ('a probe',)); "
	patches := map[string]string{
		"replaced":   changed + "m.spare.__code__ = c",
		"rebuilt":    changed + "m.spare = type(m.spare)(c, vars(m))",
		"recompiled": "made = {}; exec(compile('def spare(): return 42', m.__file__, 'exec'), made); m.spare.__code__ = made['spare'].__code__",
		"swapped":    "m.spare.__code__ = m.Shape.helper.__code__",
	}
	dir := t.TempDir()
	p := start(t, python, dir, flags...)
	if len(flags) > 0 && string(p.run("answer = sys.version_info < (3, 12)")) == "true\n" {
		return // only the cache could tell a patch from an edit
	}
	var modules []Loaded
	for name, patch := range patches {
		write(dir, name, sample)
		p.run("import importlib; importlib.invalidate_caches(); import " + name + " as m; " + patch + "\nfor i in range(5000): m.spare()")
		modules = append(modules, p.loaded(name))
	}
	time.Sleep(50 * time.Millisecond)
	for name := range patches {
		write(dir, name, sample)
	}
	for name, got := range p.compare(modules...) {
		// Code of another name is passed over, like any other monkey patch.
		isRight := got.Why == Patched || name == "swapped" && got.Outcome == Equal
		if !isRight {
			t.Errorf("%s, with %v: %+v", name, flags, got)
		}
	}
	write(dir, "replaced", strings.Replace(sample, "a + b", "a - b", 1))
	if got := p.compare(p.loaded("replaced"))["replaced"]; got.Outcome != Differs {
		t.Errorf("an edit beside a patch: %+v", got)
	}
}

func TestPatches(t *testing.T) { checkPatches(t, python3()) }

func TestALinkToAnOlderReleaseProvesNothing(t *testing.T) {
	root := t.TempDir()
	for _, release := range []string{"/old", "/new"} {
		check(os.Mkdir(root+release, 0o700))
		write(root+release, "app", sample+fmt.Sprintf("len(%q)", release))
		start(t, python3(), root+release).run("import app")
	}
	check(os.Symlink("new", root+"/current"))
	time.Sleep(50 * time.Millisecond)
	p := start(t, python3(), root+"/current")
	p.run("import app")
	check(os.Remove(root + "/current"))
	check(os.Symlink("old", root+"/current"))
	if got := p.compare(p.loaded("app"))["app"]; got.Outcome != Equal || got.Proven {
		t.Errorf("%+v", got)
	}
}

func TestABusyProcessGivesNoProof(t *testing.T) {
	dir := t.TempDir()
	write(dir, "app", sample)
	p := start(t, python3(), dir, "-B")
	p.run(`import app, importlib, threading
def churn():
    while True: importlib.reload(app).outer(1)
threading.Thread(target=churn, daemon=True).start()`)
	for range 5 {
		if got := p.compare(p.loaded("app"))["app"]; got.Outcome == Differs {
			t.Errorf("%+v", got)
		}
	}
}
