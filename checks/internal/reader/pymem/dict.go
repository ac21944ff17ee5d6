package pymem

import (
	"iter"
	"unicode/utf8"
)

const maxEntries = 1 << 22

// table is the storage of a dict, or of the attributes of an instance that has
// no dict yet. The zero table is empty.
type table struct {
	keys uint64
	// values is 0 unless the keys are shared, and the values kept apart.
	values uint64
}

func (h heap) tableOf(dict object) table {
	if !h.is(dict, isDict) {
		return table{}
	}
	return table{h.word(dict, dictKeys), h.word(dict, dictValues)}
}

// item returns dict[name].
func (h heap) item(dict object, name string) object { return h.find(h.tableOf(dict), name) }

// find searches in order, because a hash would need the process's secret seed.
func (h heap) find(t table, name string) object {
	length := uint64(utf8.RuneCountInString(name))
	for key, value := range h.entries(t) {
		if h.word(key, objectSize) != length {
			continue
		}
		if text, ok := h.text(key); ok && text == name {
			return value
		}
	}
	return 0
}

// entries yields the keys and values that have not been deleted.
func (h heap) entries(t table) iter.Seq2[object, object] {
	return func(yield func(key, value object) bool) {
		if t.keys == 0 {
			return
		}
		firstKey, stride, count := h.keySlots(t.keys)
		firstValue, valueStride := firstKey+8, stride
		if t.values != 0 {
			firstValue, valueStride = t.values, 8
			if h.managed == inlineValues { // a header, which starts with the capacity
				firstValue, count = t.values+8, min(count, h.u8(t.values))
			}
		}
		for i := uint64(0); i < count && h.err == nil; i++ {
			key, value := object(h.u64(firstKey+i*stride)), object(h.u64(firstValue+i*valueStride))
			if key != 0 && value != 0 && !yield(key, value) {
				return
			}
		}
	}
}

// keySlots locates the keys, which follow an index of varying size. An entry is
// a key and a value, with or without a hash in front.
func (h heap) keySlots(keys uint64) (first, stride, count uint64) {
	if h.logSizedKeys {
		first, count = keys+32+1<<h.u8(keys+9), h.count(keys+24, maxEntries)
		if hashed := h.u8(keys+10) == 0; hashed {
			return first + 8, 24, count
		}
		return first, 16, count
	}
	size, width := h.u64(keys+8), uint64(4)
	switch {
	case size <= 0xff:
		width = 1
	case size <= 0xffff:
		width = 2
	}
	return keys + 40 + size*width + 8, 24, h.count(keys+32, maxEntries)
}

// hashedItem is item for a name that is sought in many dicts. The first key
// that matches gives away the name's hash, which is kept in hashes. From then
// on a search reads one or two keys, as Python's own does.
func (h heap) hashedItem(dict object, name string, hashes map[string]uint64) object {
	t := h.tableOf(dict)
	if t.keys == 0 || t.values != 0 {
		return h.find(t, name)
	}
	hash, known := hashes[name]
	if known {
		return h.probe(t.keys, name, hash)
	}
	for key, value := range h.entries(t) {
		if h.isText(key, name) {
			if hash := h.word(key, strHash); hash != 0 && int64(hash) != -1 {
				hashes[name] = hash
			}
			return value
		}
	}
	return 0
}

func (h heap) isText(o object, want string) bool {
	if h.word(o, objectSize) != uint64(utf8.RuneCountInString(want)) {
		return false
	}
	text, ok := h.text(o)
	return ok && text == want
}

// probe follows the sequence of places in which a dict keeps a hash.
func (h heap) probe(keys uint64, name string, hash uint64) object {
	const maxSteps, unused = 1024, -1
	first, stride, count := h.keySlots(keys)
	index, size := keys+40, h.u64(keys+8)
	if h.logSizedKeys {
		index, size = keys+32, 1<<h.u8(keys+8)
	}
	place, perturb := hash, hash
	for step := 0; step < maxSteps && h.err == nil; step++ {
		place &= size - 1
		var entry int64
		switch {
		case size <= 0xff:
			entry = int64(int8(h.u8(index + place)))
		case size <= 0xffff:
			entry = int64(int16(h.u16(index + 2*place)))
		default:
			entry = int64(int32(h.u32(index + 4*place)))
		}
		if entry == unused {
			return 0
		}
		if at := first + uint64(entry)*stride; uint64(entry) < count && h.isText(object(h.u64(at)), name) {
			return object(h.u64(at + 8))
		}
		perturb >>= 5
		place = place*5 + perturb + 1
	}
	h.fail(ErrUnstable)
	return 0
}
