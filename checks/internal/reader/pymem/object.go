package pymem

import (
	"encoding/binary"
	"math"
	"slices"
	"time"
	"unicode/utf8"
)

// object is the address of a Python object. 0 stands for none, and every
// method that takes an object accepts it.
type object uint64

// Bounds on what is believed of a length.
const (
	maxText     = 4096
	maxBytes    = 128 << 10 // the kernel's limit on one variable
	maxSequence = 1 << 16
)

// heap decodes the objects of one runtime.
type heap struct {
	*memory
	*cpython
}

// field returns the address of a field of o.
func (h heap) field(o object, offset uint64) uint64 {
	if h.freeThreaded {
		offset += threadedHeader
	}
	return uint64(o) + offset
}

func (h heap) word(o object, offset uint64) uint64 {
	if o == 0 {
		return 0
	}
	return h.u64(h.field(o, offset))
}

func (h heap) pointer(o object, offset uint64) object { return object(h.word(o, offset)) }

func (h heap) typeOf(o object) object { return h.pointer(o, objectType) }

// is tests a flag of o's type, which subclasses inherit.
func (h heap) is(o object, flag uint64) bool { return h.word(h.typeOf(o), typeFlags)&flag != 0 }

func (h heap) nameOf(class object) string {
	if !h.is(class, isType) {
		h.fail(ErrUnstable)
		return ""
	}
	return h.cString(h.word(class, typeName))
}

// isBuiltin tells a type of the interpreter from a class of the same name.
func (h heap) isBuiltin(class object, name string) bool {
	return class != 0 && h.word(class, typeFlags)&isHeapType == 0 && h.nameOf(class) == name
}

// mro returns a class and its bases, in the order in which they are searched.
func (h heap) mro(class object) []object { return h.elements(h.pointer(class, typeMRO)) }

func (h heap) isModule(o object) bool {
	return slices.ContainsFunc(h.mro(h.typeOf(o)), func(class object) bool { return h.isBuiltin(class, "module") })
}

// elements returns the items of a list or a tuple.
func (h heap) elements(o object) []object {
	var items uint64
	switch {
	case h.is(o, isList):
		items = h.word(o, listItems)
	case h.is(o, isTuple):
		items = h.field(o, h.tupleItems)
	default:
		return nil
	}
	var elements []object
	for i := range h.count(h.field(o, objectSize), maxSequence) {
		elements = append(elements, object(h.u64(items+8*i)))
		if h.err != nil {
			return nil
		}
	}
	return elements
}

// moment returns the time in a float of seconds or, from 3.13, an int of
// nanoseconds. Anything else, and a time that is yet to come, gives zero.
func (h heap) moment(o object) time.Time {
	const digitsAt, threePositiveDigits = 24, 3 << 3
	var nanoseconds int64
	switch class := h.typeOf(o); {
	case h.isBuiltin(class, "float"):
		nanoseconds = int64(math.Float64frombits(h.word(o, objectSize)) * 1e9)
	case h.isBuiltin(class, "int") && h.word(o, objectSize) == threePositiveDigits:
		for i := range uint64(3) {
			nanoseconds |= int64(h.u32(h.field(o, digitsAt+4*i))) << (30 * i)
		}
	}
	if nanoseconds <= 0 || nanoseconds > time.Now().UnixNano() {
		return time.Time{}
	}
	return time.Unix(0, nanoseconds)
}

// byteString returns the content of a bytes object.
func (h heap) byteString(o object) (content string, ok bool) {
	if !h.is(o, isBytes) || h.word(o, objectSize) > maxBytes {
		return "", false
	}
	return string(h.bytes(h.field(o, bytesData), h.count(h.field(o, objectSize), maxBytes))), true
}

// text returns a str as os.fsencode would.
func (h heap) text(o object) (text string, ok bool) {
	length := h.word(o, objectSize)
	if !h.is(o, isStr) || length > maxText {
		return "", false
	}
	units, width, ascii := h.codePoints(o, length)
	if ascii || width == 0 {
		return string(units), ascii
	}
	return encode(units, width), true
}

// codePoints returns the storage of a str. The width of a character is 0 if o is none.
func (h heap) codePoints(o object, length uint64) (units []byte, width int, isASCII bool) {
	kindBit := uint64(2)
	if h.freeThreaded {
		kindBit = h.threadedStrKind
	}
	state := h.u32(h.field(o, strState)) >> kindBit
	kind, compact, ascii := state&7, state&8 != 0, state&16 != 0
	data := h.field(o, h.otherData)
	switch {
	case kind != 1 && kind != 2 && kind != 4:
		return nil, 0, false
	case compact && ascii:
		return h.bytes(h.field(o, h.asciiData), length), 1, true
	case !compact:
		data = h.u64(data)
	}
	return h.bytes(data, length*kind), int(kind), false
}

// encode turns code points of a fixed width into UTF-8.
func encode(data []byte, width int) string {
	var text []byte
	for unit := range slices.Chunk(data, width) {
		var padded [4]byte
		copy(padded[:], unit)
		if r := rune(binary.LittleEndian.Uint32(padded[:])); r >= 0xdc80 && r <= 0xdcff {
			text = append(text, byte(r)) // Python's stand-in for a byte that is not UTF-8
		} else {
			text = utf8.AppendRune(text, r)
		}
	}
	return string(text)
}

// intShape returns the sign of an int and the number of its 30-bit digits.
func (h heap) intShape(o object) (negative bool, digits uint64) {
	size := h.word(o, objectSize)
	if h.minor >= 12 {
		return size&3 == 2, size >> 3
	}
	return int64(size) < 0, uint64(max(int64(size), -int64(size)))
}
