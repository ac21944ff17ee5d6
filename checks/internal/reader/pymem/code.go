package pymem

import (
	"cmp"
	"context"
	"errors"
	"hash/crc32"
	"os"
	"runtime"
	"strconv"
	"strings"

	"selfcheck/checks/internal/reader/procinfo"
)

// A CodeReader reads digests of what modules hold. Each reading is a single
// one, which may be torn: a conclusion needs several that agree.
type CodeReader struct {
	Interpreter
	heap
	source  *os.File
	at      codeLayout
	opcodes Opcodes
	// The rest is dropped by Forget.
	modules map[string]object
	kinds   map[object]string
	classes map[binding][]binding
	hashes  map[string]uint64
}

// Interpreter is what decides how a process compiles its modules.
type Interpreter struct {
	Version      string
	FreeThreaded bool
	Optimize     int
	// WritesCaches reports that it keeps __pycache__ up to date.
	WritesCaches bool
	// PatchesFunctions reports that IPython may have compiled functions apart from their files.
	PatchesFunctions bool
	// ShowsPatches reports that Function.Altered is known.
	ShowsPatches bool
}

// ModuleCode is what one module holds.
type ModuleCode struct {
	File string
	// Loader is the class of a loader that may have changed the code, or "" for Python's own.
	Loader string
	// Running reports that its top level may not have reached the end.
	Running bool
	// Functions are those from its file that are bound to the names that they were defined with.
	Functions []Function
	// Globals has every name, with a checksum of the value if that is a literal, or else 0.
	Globals map[string]uint32
}

// A Function is a function or a method.
type Function struct {
	// Name is its qualified name, and Binding where it is stored. They differ only for a lambda.
	Name, Binding string
	Digest
	Line int
	// Altered reports that it is not as a definition made it: it was built by hand, or given other code or defaults.
	Altered bool
	// Defaults has checksums of the literal ones, by position or keyword.
	Defaults map[string]uint32
}

// ErrNotLoaded is the error for a name that has no module in sys.modules.
var ErrNotLoaded = errors.New("no such module is loaded")

// OpenCode prepares to read the code of a process.
func OpenCode(ctx context.Context, pid int) (*CodeReader, error) {
	if runtime.GOOS != "linux" || strconv.IntSize != 64 {
		return nil, ErrUnsupported
	}
	bases, err := procinfo.FileAddresses(pid)
	if err != nil {
		return nil, err
	}
	source, err := os.Open("/proc/" + strconv.Itoa(pid) + "/mem")
	if err != nil {
		return nil, err
	}
	r := &CodeReader{source: source, heap: heap{memory: newMemory(ctx, source)}}
	if r.cpython, err = findRuntime(r.memory, bases); err == nil {
		r.at = r.codeLayout()
		const attempts = 5
		for range attempts {
			if err = r.readInterpreter(); err == nil {
				return r, nil
			}
		}
	}
	r.Close()
	return nil, err
}

// Close releases the process.
func (r *CodeReader) Close() { _ = r.source.Close() } // only read

// Forget makes the next reading independent of those before it.
func (r *CodeReader) Forget() {
	r.forget()
	r.kinds, r.classes, r.hashes = map[object]string{}, map[binding][]binding{}, map[string]uint64{}
}

func (r *CodeReader) readInterpreter() error {
	r.Forget()
	sys, err := r.findSys()
	if err != nil {
		return err
	}
	r.modules = map[string]object{}
	for key, module := range r.entries(r.tableOf(r.item(sys, "modules"))) {
		name, _ := r.text(key)
		r.modules[name] = module
	}
	r.Interpreter = Interpreter{
		Version: r.version(sys), FreeThreaded: r.freeThreaded, Optimize: r.optimize(sys),
		WritesCaches:     !r.isTrue(r.item(sys, "dont_write_bytecode")) && r.kindOf(r.item(sys, "pycache_prefix")) == "NoneType",
		PatchesFunctions: r.modules["IPython.extensions.deduperreload"] != 0,
		ShowsPatches:     r.at.funcVersion != 0,
	}
	return r.err
}

func (r *CodeReader) isTrue(o object) bool {
	_, digits := r.intShape(o)
	return r.is(o, isInt) && digits != 0
}

// kindOf returns the name of o's type if the interpreter itself defines that, or else "".
func (r *CodeReader) kindOf(o object) string {
	class := r.typeOf(o)
	kind, known := r.kinds[class]
	if !known && class != 0 {
		if r.word(class, typeFlags)&isHeapType == 0 {
			kind = r.nameOf(class)
		}
		r.kinds[class] = kind
	}
	return kind
}

// Module reads one module. After an error, call Forget.
func (r *CodeReader) Module(name string, opcodes Opcodes) (*ModuleCode, error) {
	const keptPages = 4 << 10
	if r.reads = 0; len(r.pages) > keptPages {
		r.forget()
	}
	r.opcodes = opcodes
	module := r.modules[name]
	if !r.isModule(module) {
		return nil, cmp.Or(r.err, ErrNotLoaded)
	}
	globals := r.pointer(module, moduleDict)
	stored := func(name string) object { return r.hashedItem(globals, name, r.hashes) }
	m := &ModuleCode{Loader: r.foreignLoader(stored("__loader__")), Globals: map[string]uint32{}}
	m.File, _ = r.text(stored("__file__"))
	m.Running = name == "__main__" || r.modules["__main__"] == module || r.isTrue(r.attribute(stored("__spec__"), "_initializing"))
	if m.Loader != "" {
		return m, r.err
	}
	for key, value := range r.entries(r.tableOf(globals)) {
		name, ok := r.text(key)
		if !ok || name == "__builtins__" {
			continue
		}
		m.Globals[name] = r.checksum(value)
		for _, found := range r.functionsAt(binding{value, name}, 0) {
			if r.pointer(found.value, r.at.funcGlobals) != globals {
				continue
			}
			if function, ok := r.function(found, m.File); ok {
				m.Functions = append(m.Functions, function)
			}
		}
	}
	return m, r.err
}

// foreignLoader names a loader unless it is SourceFileLoader with its own methods.
func (r *CodeReader) foreignLoader(loader object) string {
	if loader == 0 {
		return "?"
	}
	class := r.typeOf(loader)
	if r.is(loader, isType) {
		class = loader
	}
	name := plainTypeName(r.nameOf(class))
	for _, method := range []string{"exec_module", "get_code", "get_data", "source_to_code"} {
		function := r.attribute(loader, method)
		if name != "SourceFileLoader" || r.kindOf(function) != "function" {
			return name
		}
		if file, _ := r.text(r.pointer(r.pointer(function, r.at.funcCode), r.at.file)); !strings.HasPrefix(file, "<frozen importlib.") {
			return name
		}
	}
	return ""
}

// checksum returns 0 for what is no literal.
func (r *CodeReader) checksum(o object) uint32 {
	if r.is(o, isStr|isBytes|isTuple) && r.word(o, objectSize) > maxSequence {
		return 0
	}
	if spelled, ok := r.appendLiteral(nil, o, 0); ok {
		return crc32.ChecksumIEEE(spelled)
	}
	return 0
}

// function reads a function if the file defined it under the name that it is bound to.
func (r *CodeReader) function(b binding, file string) (f Function, ok bool) {
	code := r.pointer(b.value, r.at.funcCode)
	if r.kindOf(code) != "code" || !r.isText(r.pointer(code, r.at.file), file) {
		return f, false
	}
	f = Function{Binding: b.path, Name: r.qualifiedName(b.value, code)}
	atOwnName := f.Name == b.path || f.Name == "<lambda>" && !strings.Contains(b.path, ".")
	// A wrapper may be its original compiled anew with additions, as that of an older typeguard is.
	if !atOwnName || !looksLikeModuleName(b.path) || r.find(r.instanceTable(b.value), "__wrapped__") != 0 {
		return f, false
	}
	f.Digest, f.Line = r.digest(code, 0), int(r.u32(r.field(code, r.at.firstLine)))
	f.Altered = r.ShowsPatches && r.u32(r.field(b.value, r.at.funcVersion)) != r.u32(r.field(code, r.at.version))
	note := func(key string, value object) {
		if sum := r.checksum(value); sum != 0 {
			if f.Defaults == nil {
				f.Defaults = map[string]uint32{}
			}
			f.Defaults[key] = sum
		}
	}
	for i, value := range r.elements(r.pointer(b.value, r.at.funcDefaults)) {
		note(strconv.Itoa(i), value)
	}
	for key, value := range r.entries(r.tableOf(r.pointer(b.value, r.at.funcKeywords))) {
		keyword, _ := r.text(key)
		note(keyword, value)
	}
	return f, true
}

// qualifiedName returns "" where it is not certain. Before 3.11 only the function has it, where it can be overwritten.
func (r *CodeReader) qualifiedName(function, code object) string {
	if r.minor >= 11 {
		name, _ := r.text(r.pointer(code, r.at.qualname))
		return name
	}
	name, _ := r.text(r.pointer(function, r.at.funcQualname))
	isNested := r.u32(r.field(code, r.at.flags))&isNestedCode != 0
	if isNested || !r.isText(r.pointer(code, r.at.name), name[strings.LastIndexByte(name, '.')+1:]) {
		return ""
	}
	return name
}
