package pymem

// library is an ELF file as it lies in memory. The file on disk is of no use,
// since it may have been replaced by another version.
type library struct {
	*memory
	bias, symbols, names, gnuHash, sysvHash uint64
}

// maxChain bounds the walk along one bucket of a hash table.
const maxChain = 4096

// openLibrary reads the dynamic section of what is mapped at base.
func openLibrary(m *memory, base uint64) (lib library, ok bool) {
	const (
		magic64LittleEndian                   = "\x7fELF\x02\x01"
		headerSize, maxHeaders, maxTags       = 56, 256, 1024
		ptLoad, ptDynamic                     = 1, 2
		dtHash, dtStrtab, dtSymtab, dtGNUHash = 4, 5, 6, 0x6ffffef5
	)
	if string(m.bytes(base, uint64(len(magic64LittleEndian)))) != magic64LittleEndian {
		return lib, false
	}
	lib.memory = m
	var dynamic uint64
	var loaded bool
	for i := range min(m.u16(base+56), maxHeaders) {
		header := base + m.u64(base+32) + i*headerSize
		switch kind, offset, address := m.u32(header), m.u64(header+8), m.u64(header+16); {
		case kind == ptLoad && !loaded:
			lib.bias, loaded = base-(address-offset), true
		case kind == ptDynamic:
			dynamic = address
		}
	}
	if dynamic == 0 {
		return lib, false
	}
	tables := map[uint64]*uint64{dtHash: &lib.sysvHash, dtStrtab: &lib.names, dtSymtab: &lib.symbols, dtGNUHash: &lib.gnuHash}
	for i := range uint64(maxTags) {
		entry := lib.bias + dynamic + i*16
		tag := m.u64(entry)
		if tag == 0 {
			break
		}
		if table := tables[tag]; table != nil {
			// glibc relocates these pointers in place, and musl does not.
			if *table = m.u64(entry + 8); *table < base {
				*table += lib.bias
			}
		}
	}
	return lib, m.err == nil && lib.symbols != 0 && lib.names != 0
}

// lookup returns the address of a symbol that the library defines, or 0.
func (l library) lookup(name string) uint64 {
	switch {
	case l.gnuHash != 0:
		return l.lookupGNU(name)
	case l.sysvHash != 0:
		return l.lookupSysV(name)
	}
	return 0
}

func (l library) lookupGNU(name string) uint64 {
	hash := uint32(5381)
	for _, c := range []byte(name) {
		hash = hash*33 + uint32(c)
	}
	bucketCount, firstHashed, bloomWords := l.u32(l.gnuHash), l.u32(l.gnuHash+4), l.u32(l.gnuHash+8)
	if bucketCount == 0 {
		return 0
	}
	buckets := l.gnuHash + 16 + 8*bloomWords
	chains := buckets + 4*bucketCount
	first := l.u32(buckets + 4*(uint64(hash)%bucketCount))
	for index := first; first != 0 && first >= firstHashed && index < first+maxChain; index++ {
		link := l.u32(chains + 4*(index-firstHashed))
		if link|1 == uint64(hash|1) {
			if address := l.definition(index, name); address != 0 {
				return address
			}
		}
		if link&1 != 0 {
			break
		}
	}
	return 0
}

func (l library) lookupSysV(name string) uint64 {
	var hash uint32
	for _, c := range []byte(name) {
		hash = hash<<4 + uint32(c)
		hash = (hash ^ hash>>24&0xf0) & 0x0fffffff
	}
	bucketCount := l.u32(l.sysvHash)
	if bucketCount == 0 {
		return 0
	}
	buckets := l.sysvHash + 8
	chains := buckets + 4*bucketCount
	index := l.u32(buckets + 4*(uint64(hash)%bucketCount))
	for steps := 0; index != 0 && steps < maxChain; steps++ {
		if address := l.definition(index, name); address != 0 {
			return address
		}
		index = l.u32(chains + 4*index)
	}
	return 0
}

// definition returns the address of a symbol if it has that name and is not
// merely imported.
func (l library) definition(index uint64, name string) uint64 {
	symbol := l.symbols + 24*index
	if section := l.u16(symbol + 6); section == 0 || l.cString(l.names+l.u32(symbol)) != name {
		return 0
	}
	return l.bias + l.u64(symbol+8)
}
