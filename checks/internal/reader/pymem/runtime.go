package pymem

import (
	"cmp"
	"fmt"
	"slices"
)

// cpython is a runtime that was found in a process.
type cpython struct {
	layout
	// address is that of _PyRuntime.
	address uint64
	// hexVersion is 0 where only sys.hexversion has it.
	hexVersion   uint64
	freeThreaded bool
}

// findRuntime looks in every mapped file, because names mislead: the runtime
// may be in a renamed executable, in libpython or in an embedding program.
func findRuntime(m *memory, bases []uint64) (*cpython, error) {
	var idle *cpython
	var refusal error
	for _, base := range bases {
		if !m.forgive() {
			break
		}
		lib, ok := openLibrary(m, base)
		if !ok || lib.lookup("Py_IsInitialized") == 0 {
			continue
		}
		switch python, ok := identifyRuntime(lib); {
		case !ok:
			refusal = ErrUnknownVersion
		case m.u64(python.address+python.mainInterpreter) != 0:
			return python, nil
		default:
			// It is starting, or is a second copy that an extension brought along.
			idle = cmp.Or(idle, python)
		}
	}
	if !m.forgive() {
		return nil, m.err
	}
	if idle == nil || refusal != nil {
		return nil, cmp.Or(refusal, ErrNotPython)
	}
	return idle, nil
}

func identifyRuntime(lib library) (python *cpython, known bool) {
	python = &cpython{address: lib.lookup("_PyRuntime")}
	if address := lib.lookup("Py_Version"); address != 0 {
		python.hexVersion = lib.u32(address)
	}
	row := slices.IndexFunc(layouts, func(l layout) bool {
		if python.hexVersion == 0 {
			return l.newSymbol != "" && lib.lookup(l.newSymbol) != 0
		}
		return l.describes(python.hexVersion)
	})
	if row < 0 || python.address == 0 {
		return nil, false
	}
	python.layout = layouts[row]
	if python.debugSysDict == 0 {
		return python, true
	}
	const cookie, freeThreaded, interpretersHead = "xdebugpy", 16, 40
	python.freeThreaded = lib.u64(python.address+freeThreaded) != 0
	// The head of the list is the newest interpreter. The main one is next to it.
	python.mainInterpreter = lib.u64(python.address+interpretersHead) + 8
	python.sysDict = lib.u64(python.address + python.debugSysDict)
	return python, string(lib.bytes(python.address, uint64(len(cookie)))) == cookie
}

func (l layout) describes(hexVersion uint64) bool { return hexVersion>>16 == 3<<8|l.minor }

// findSys returns the dict of the main interpreter's sys module.
func (h heap) findSys() (object, error) {
	interpreter := h.u64(h.address + h.mainInterpreter)
	if interpreter == 0 {
		return 0, cmp.Or(h.err, ErrNotPython)
	}
	if sys := object(h.u64(interpreter + h.sysDict)); h.isSysDict(sys) {
		return sys, nil
	}
	// Debug builds and distributors' patches move the field.
	const searched = 16 << 10
	for offset := uint64(0); offset < searched && h.forgive(); offset += 8 {
		if sys := object(h.u64(interpreter + offset)); h.isSysDict(sys) {
			return sys, nil
		}
	}
	h.forgive()
	return 0, cmp.Or(h.err, ErrUnknownVersion)
}

// isSysDict demands the whole cycle, since the interpreter also keeps a copy of
// sys as it was at start-up.
func (h heap) isSysDict(candidate object) bool {
	sys := h.item(h.item(candidate, "modules"), "sys")
	return sys != 0 && h.pointer(sys, moduleDict) == candidate
}

// version spells the version as platform.python_version does.
func (h heap) version(sys object) string {
	hex := h.hexVersion
	if stored := h.item(sys, "hexversion"); hex == 0 && h.is(stored, isInt) {
		hex = h.u32(h.field(stored, intDigits))
	}
	if !h.describes(hex) {
		return fmt.Sprintf("3.%d", h.minor)
	}
	version := fmt.Sprintf("3.%d.%d", h.minor, hex>>8&0xff)
	if level := map[uint64]string{0xa: "a", 0xb: "b", 0xc: "rc"}[hex>>4&0xf]; level != "" {
		version += fmt.Sprint(level, hex&0xf)
	}
	return version
}
