package pymem

// layout holds what differs between minor versions of CPython 3. Offsets are in
// bytes, on 64-bit little-endian builds.
type layout struct {
	minor uint64
	// newSymbol tells apart the versions that do not export Py_Version.
	newSymbol string
	// mainInterpreter is an offset in the runtime, and sysDict in an interpreter.
	mainInterpreter, sysDict uint64
	// From 3.13 the runtime starts with a table of offsets, which supplies the
	// two above. debugSysDict is the place of sysDict in it.
	debugSysDict uint64
	// These are offsets in a str, a tuple and a heap type.
	asciiData, otherData, tupleItems, sharedKeys uint64
	// logSizedKeys says that dict keys store logarithms of their sizes, and may
	// omit hashes.
	logSizedKeys bool
	managed      managedStyle
	// threadedStrKind is the first bit of a str's kind on a free-threaded build.
	threadedStrKind uint64
}

// managedStyle says where an instance with a managed dict keeps its attributes.
type managedStyle int

const (
	neverManaged  managedStyle = iota
	twoPointers                // to a dict and to bare values, before the object
	taggedPointer              // to either, before the object
	inlineValues               // a pointer to a dict before the object, or values after it
)

// layouts lists the newest version first.
var layouts = []layout{
	{minor: 15, debugSysDict: 104, asciiData: 40, otherData: 56, tupleItems: 32, sharedKeys: 888, logSizedKeys: true, managed: inlineValues, threadedStrKind: 8},
	{minor: 14, debugSysDict: 104, asciiData: 40, otherData: 56, tupleItems: 32, sharedKeys: 880, logSizedKeys: true, managed: inlineValues, threadedStrKind: 8},
	{minor: 13, debugSysDict: 96, asciiData: 40, otherData: 56, tupleItems: 24, sharedKeys: 880, logSizedKeys: true, managed: inlineValues, threadedStrKind: 2},
	{minor: 12, mainInterpreter: 48, sysDict: 352, asciiData: 40, otherData: 56, tupleItems: 24, sharedKeys: 880, logSizedKeys: true, managed: taggedPointer},
	{minor: 11, mainInterpreter: 48, sysDict: 904, asciiData: 48, otherData: 72, tupleItems: 24, sharedKeys: 872, logSizedKeys: true, managed: twoPointers},
	{minor: 10, newSymbol: "Py_NewRef", mainInterpreter: 40, sysDict: 872, asciiData: 48, otherData: 72, tupleItems: 24},
	{minor: 9, newSymbol: "PyFrame_GetCode", mainInterpreter: 40, sysDict: 872, asciiData: 48, otherData: 72, tupleItems: 24},
	{minor: 8, newSymbol: "Py_BytesMain", mainInterpreter: 40, sysDict: 72, asciiData: 48, otherData: 72, tupleItems: 24},
}

// Offsets in objects that are the same in every version. On a free-threaded
// build all objects start with threadedHeader more bytes.
const (
	threadedHeader = 16

	objectType = 8
	objectSize = 16

	typeName       = 24
	typeBasicSize  = 32
	typeItemSize   = 40
	typeFlags      = 168
	typeDict       = 264
	typeDictOffset = 288
	typeMRO        = 344

	moduleDict       = 16
	listItems        = 24
	intDigits        = 24
	bytesData        = 32
	strHash          = 24
	strState         = 32
	dictKeys         = 32
	dictValues       = 40
	memberDefinition = 40
)

// Bits of a type's flags.
const (
	hasInlineValues = 1 << 2
	hasManagedDict  = 1 << 4
	isHeapType      = 1 << 9
	isInt           = 1 << 24
	isList          = 1 << 25
	isTuple         = 1 << 26
	isBytes         = 1 << 27
	isStr           = 1 << 28
	isDict          = 1 << 29
	isType          = 1 << 31
)
