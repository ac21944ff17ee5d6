package pymem

// The digests here must equal those that pycode's compiler.py makes of the same values.

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"math/bits"
	"slices"
	"unicode/utf8"
)

// Opcodes says how to undo what an interpreter does to bytecode as it runs it.
// It is not used before 3.11, where bytecode never changes.
type Opcodes struct {
	// Base is the compiler's opcode for each one in memory, or -1 where that is kept elsewhere.
	Base []int
	// Caches is the number of cache units that follow each of the compiler's opcodes.
	Caches []int
}

// A Digest stands for a code object with all that is nested in it, but not for its place in the file.
type Digest struct {
	// Shape covers names and constants, and Whole the instructions and arguments too.
	Shape, Whole uint32
	// Obscured reports that a tracer or the JIT hides instructions, so that Whole means nothing.
	Obscured bool
	// TypeChecked reports a use of typeguard, which compiles functions anew with its checks in them.
	// Before 3.12 it leaves no other trace.
	TypeChecked bool
}

// codeLayout holds offsets in a code object and in a function.
type codeLayout struct {
	argCounts, flags, firstLine, consts, names, file, name, qualname uint64
	// instructions is a pointer to bytes before 3.11, and the place of the instructions from then on.
	instructions uint64
	variables    uint64
	// From 3.12 a definition gives a function the version of its code. Before, both are 0.
	version, funcVersion uint64

	funcCode, funcGlobals, funcDefaults, funcKeywords, funcClosure, funcQualname uint64
}

func (c *cpython) codeLayout() codeLayout {
	l := codeLayout{argCounts: 52, flags: 48, firstLine: 68, consts: 24, names: 32, file: 112, name: 120, qualname: 128, instructions: 208, variables: 96}
	switch c.minor {
	case 8, 9, 10:
		l = codeLayout{argCounts: 16, flags: 36, firstLine: 40, consts: 56, names: 64, file: 104, name: 112, instructions: 48, variables: 72}
	case 11:
		l.argCounts, l.firstLine, l.instructions = 56, 72, 184
	case 12:
		l.instructions = 192
	case 13:
		l.instructions = 200
	}
	if c.freeThreaded && c.minor >= 14 {
		l.instructions += 8 // a pointer to each thread's copy
	}
	l.funcCode, l.funcGlobals, l.funcDefaults, l.funcKeywords, l.funcClosure, l.funcQualname = 48, 16, 56, 64, 72, 40
	if c.minor < 10 {
		l.funcCode, l.funcGlobals, l.funcDefaults, l.funcKeywords, l.funcClosure, l.funcQualname = 16, 24, 32, 40, 48, 104
	}
	if c.minor >= 12 {
		l.version, l.funcVersion = 92, 136
	}
	if c.minor >= 14 {
		l.funcVersion += 8 // __annotate__
	}
	return l
}

const (
	// maxLiteral bounds a string or the instructions of a code object, in units.
	maxLiteral = 1 << 22
	maxNesting = 64

	// Flags of a code object. callFlags are those of *args, **kwargs, generators and coroutines.
	isFunctionCode = 0x1
	isNestedCode   = 0x10
	callFlags      = 0x2ac
)

func appendNumber(data []byte, n uint32) []byte { return binary.LittleEndian.AppendUint32(data, n) }

func (r *CodeReader) digest(code object, depth int) (d Digest) {
	if depth > maxNesting {
		r.fail(ErrUnstable)
		return d
	}
	shape := r.appendNames(nil, r.elements(r.pointer(code, r.at.names)))
	d.TypeChecked = bytes.Contains(shape, []byte("typeguard"))
	flags := r.u32(r.field(code, r.at.flags))
	// From 3.13 a class body holds its own line number, among its constants or instructions.
	isClassBody := flags&isFunctionCode == 0
	var whole []byte
	for _, constant := range r.elements(r.pointer(code, r.at.consts)) {
		if r.kindOf(constant) == "code" {
			nested := r.digest(constant, depth+1)
			shape, whole = appendNumber(shape, nested.Shape), appendNumber(whole, nested.Whole)
			d.Obscured, d.TypeChecked = d.Obscured || nested.Obscured, d.TypeChecked || nested.TypeChecked
		} else if !isClassBody || r.minor < 13 {
			shape, _ = r.appendLiteral(shape, constant, 0)
		}
	}
	d.Shape = crc32.ChecksumIEEE(shape)
	if !isClassBody || r.minor < 13 {
		whole = append(whole, r.bytes(r.field(code, r.at.argCounts), 12)...)
		whole = appendNumber(whole, uint32(flags&callFlags))
		whole = r.appendArguments(whole, code)
		instructions, visible := r.instructions(code)
		whole, d.Obscured = append(whole, instructions...), d.Obscured || !visible
	}
	d.Whole = crc32.Update(d.Shape, crc32.IEEETable, whole)
	return d
}

// instructions returns what co_code would.
func (r *CodeReader) instructions(code object) (instructions []byte, visible bool) {
	if r.minor < 11 {
		stored := r.pointer(code, r.at.instructions)
		return r.bytes(r.field(stored, bytesData), r.count(r.field(stored, objectSize), maxLiteral)), true
	}
	running := r.bytes(r.field(code, r.at.instructions), 2*r.count(r.field(code, objectSize), maxLiteral))
	instructions = make([]byte, len(running))
	for i := 0; i < len(running); {
		base := r.opcodes.Base[running[i]]
		if base < 0 {
			return nil, false
		}
		instructions[i], instructions[i+1] = byte(base), running[i+1]
		i += 2 + 2*r.opcodes.Caches[base]
	}
	return instructions, true
}

// appendArguments adds the names by which a caller can pass arguments.
func (r *CodeReader) appendArguments(data []byte, code object) []byte {
	counts, names := r.field(code, r.at.argCounts), r.elements(r.pointer(code, r.at.variables))
	positional, keywordOnly := r.u32(counts), r.u32(counts+8)
	return r.appendNames(data, names[:min(uint64(len(names)), positional+keywordOnly)])
}

func (r *CodeReader) appendNames(data []byte, names []object) []byte {
	for _, name := range names {
		data = append(r.appendText(data, name), ' ')
	}
	return data
}

// appendText encodes a str as UTF-8, with a question mark for each surrogate.
func (r *CodeReader) appendText(data []byte, o object) []byte {
	units, width, ascii := r.codePoints(o, r.count(r.field(o, objectSize), maxLiteral))
	if ascii || width == 0 {
		return append(data, units...)
	}
	for unit := range slices.Chunk(units, width) {
		var padded [4]byte
		copy(padded[:], unit)
		point := rune(binary.LittleEndian.Uint32(padded[:]))
		if !utf8.ValidRune(point) {
			point = '?'
		}
		data = utf8.AppendRune(data, point)
	}
	return data
}

// appendLiteral spells a value of a type that the compiler can make. Any other is a question mark.
func (r *CodeReader) appendLiteral(data []byte, o object, depth int) (_ []byte, isLiteral bool) {
	kind := r.kindOf(o)
	if depth > maxNesting {
		kind = ""
	}
	var items []object
	switch kind {
	case "NoneType", "ellipsis":
		return append(data, kind[0]), true
	case "str":
		return append(r.appendText(append(data, 's'), o), 0), true
	case "bytes":
		content := r.bytes(r.field(o, bytesData), r.count(r.field(o, objectSize), maxLiteral))
		return append(append(append(data, 'y'), content...), 0), true
	case "int", "bool":
		return r.appendInt(append(data, kind[0]), o), true
	case "float":
		return append(append(data, 'f'), r.bytes(r.field(o, objectSize), 8)...), true
	case "complex":
		return append(append(data, 'c'), r.bytes(r.field(o, objectSize), 16)...), true
	case "tuple":
		items = r.elements(o)
	case "slice":
		items = []object{r.pointer(o, 16), r.pointer(o, 24), r.pointer(o, 32)}
	case "frozenset":
		return r.appendSet(data, o, depth)
	default:
		return append(data, '?'), false
	}
	data = append(data, '(')
	for _, item := range items {
		if data, isLiteral = r.appendLiteral(data, item, depth+1); !isLiteral {
			return data, false
		}
	}
	return append(data, ')'), true
}

// appendInt gives the sign, and the remainder by a prime that fits in a word.
func (r *CodeReader) appendInt(data []byte, o object) []byte {
	const prime = 1<<61 - 1
	negative, digits := r.intShape(o)
	var rest uint64
	for i := min(digits, maxLiteral); i > 0 && r.err == nil; i-- {
		rest = bits.Rem64(rest>>34, rest<<30|r.u32(r.field(o, intDigits+4*(i-1))), prime)
	}
	if negative {
		rest |= 1 << 63
	}
	return binary.LittleEndian.AppendUint64(data, rest)
}

// appendSet adds up its members' checksums, since their order depends on the process's hash seed.
func (r *CodeReader) appendSet(data []byte, set object, depth int) (_ []byte, isLiteral bool) {
	const maskAt, tableAt, entrySize = 32, 40, 16
	var sum uint32
	for i := range r.count(r.field(set, maskAt), maxLiteral) + 1 {
		if member := object(r.u64(r.word(set, tableAt) + entrySize*i)); member != 0 {
			spelled, ok := r.appendLiteral(nil, member, depth+1)
			if !ok {
				return data, false
			}
			sum += crc32.ChecksumIEEE(spelled)
		}
	}
	return appendNumber(append(data, '{'), sum), true
}
