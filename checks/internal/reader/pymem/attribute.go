package pymem

// attribute returns what is stored for o.name, in Python's order of precedence.
// A property or a method is returned as it is, not called.
func (h heap) attribute(o object, name string) object {
	if h.is(o, isType) {
		return h.classAttribute(o, name)
	}
	inherited := h.classAttribute(h.typeOf(o), name)
	switch kind := h.typeOf(inherited); {
	case h.isBuiltin(kind, "member_descriptor"):
		return h.slot(o, inherited)
	case h.isBuiltin(kind, "property"):
		return inherited
	}
	if own := h.find(h.instanceTable(o), name); own != 0 {
		return own
	}
	return inherited
}

// classAttribute passes over built-in types, whose dicts are kept elsewhere
// from 3.12, so that every version gives the same answer.
func (h heap) classAttribute(class object, name string) object {
	for _, base := range h.mro(class) {
		if h.word(base, typeFlags)&isHeapType == 0 {
			continue
		}
		if value := h.item(h.pointer(base, typeDict), name); value != 0 {
			return value
		}
	}
	return 0
}

func (h heap) slot(o, descriptor object) object {
	const kindAt, offsetAt, objectOrNone, objectOrUnset = 8, 16, 6, 16
	definition := h.word(descriptor, memberDefinition)
	kind, offset := h.u32(definition+kindAt), h.u64(definition+offsetAt)
	// Any descriptor can be assigned to any class, where it would not fit.
	if kind != objectOrNone && kind != objectOrUnset || offset >= h.word(h.typeOf(o), typeBasicSize) {
		return 0
	}
	return object(h.u64(uint64(o) + offset))
}

func (h heap) instanceTable(o object) table {
	class := h.typeOf(o)
	if h.managed != neverManaged && h.is(o, hasManagedDict) {
		return h.managedTable(o, class)
	}
	offset := int64(h.word(class, typeDictOffset))
	if offset == 0 {
		return table{}
	}
	if offset < 0 { // counted from the end of an object of varying size
		items := int64(h.word(o, objectSize))
		size := int64(h.word(class, typeBasicSize)) + max(items, -items)*int64(h.word(class, typeItemSize))
		offset += (size + 7) &^ 7
	}
	return h.tableOf(object(h.u64(uint64(o) + uint64(offset))))
}

func (h heap) managedTable(o, class object) table {
	before := uint64(24)
	if h.freeThreaded {
		before = 8
	}
	dict := h.u64(uint64(o) - before)
	var values uint64
	switch {
	case h.managed == taggedPointer && dict&1 != 0:
		values = dict + 1
	case dict != 0:
		return h.tableOf(object(dict))
	case h.managed == twoPointers:
		values = h.u64(uint64(o) - 32)
	case h.managed == inlineValues && h.is(o, hasInlineValues):
		const validAt = 3
		if inline := uint64(o) + h.word(class, typeBasicSize); h.u8(inline+validAt) != 0 {
			values = inline
		}
	}
	if values == 0 {
		return table{}
	}
	return table{h.word(class, h.sharedKeys), values}
}
