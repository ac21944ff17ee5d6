package pymem

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"io"
	"maps"
	"math"
	"slices"

	"selfcheck/internal/parallel"
)

const (
	// pageSize divides the system's. Objects are scattered, so more is waste.
	pageSize = 1024
	// maxPages bounds the cache, and maxReads the work of one snapshot whatever
	// its loops are told by the memory.
	maxPages = 14 << 10
	maxReads = 1 << 24
)

// memory reads an address space, fetching each page once. After a failure it
// keeps the error and yields zeros, so that a chain of pointers needs one check.
type memory struct {
	ctx    context.Context
	source io.ReaderAt
	pages  map[uint64]*[pageSize]byte
	// recent stands before pages, since a reading returns to the same few types and
	// names all the time, and a look-up in the map for each word would be its main cost.
	recent [256]placedPage
	// spare are pages to use again, since touching new memory costs more than reading it.
	spare []*[pageSize]byte
	reads int
	err   error
}

type placedPage struct {
	start uint64
	page  *[pageSize]byte
}

func newMemory(ctx context.Context, source io.ReaderAt) *memory {
	return &memory{ctx: ctx, source: source, pages: map[uint64]*[pageSize]byte{}}
}

// forget drops all that was read, so that the next reading is independent.
func (m *memory) forget() {
	m.spare = slices.AppendSeq(m.spare, maps.Values(m.pages))
	clear(m.pages)
	clear(m.recent[:])
	m.reads, m.err = 0, nil
}

// renew is forget for a reading that will need much the same pages. It fetches
// them anew in bulk, which costs far less than a system call for each.
func (m *memory) renew(pid int) *memory {
	addresses := slices.Sorted(maps.Keys(m.pages))
	pages := make([]*[pageSize]byte, len(addresses))
	for i, address := range addresses {
		pages[i] = m.pages[address]
	}
	// The kernel's copying is the cost, and two processors can share it.
	half := len(addresses) / 2
	upper := parallel.Start(func() int { return gather(pid, addresses[half:], pages[half:]) })
	m.drop(addresses[gather(pid, addresses[:half], pages[:half]):half])
	m.drop(addresses[half+upper():])
	clear(m.recent[:])
	m.reads, m.err = 0, nil
	return m
}

// drop forgets the pages at some addresses.
func (m *memory) drop(addresses []uint64) {
	for _, address := range addresses {
		m.spare = append(m.spare, m.pages[address])
		delete(m.pages, address)
	}
}

func (m *memory) blankPage() *[pageSize]byte {
	if len(m.spare) == 0 {
		return new([pageSize]byte)
	}
	page := m.spare[len(m.spare)-1]
	m.spare = m.spare[:len(m.spare)-1]
	return page
}

func (m *memory) fail(err error) {
	if m.err == nil {
		m.err = err
	}
}

// forgive forgets a bad pointer that was only a guess, and reports whether
// reading can go on.
func (m *memory) forgive() bool {
	if errors.Is(m.err, ErrUnstable) && m.reads < maxReads {
		m.err = nil
	}
	return m.err == nil
}

// rest returns the bytes from address to the end of its page, or none.
func (m *memory) rest(address uint64) []byte {
	m.reads++
	if m.reads >= maxReads || address < pageSize || address > math.MaxInt64-pageSize {
		m.fail(ErrUnstable)
	}
	if m.reads%256 == 1 {
		m.fail(m.ctx.Err())
	}
	if m.err != nil {
		return nil
	}
	start := address &^ (pageSize - 1)
	slot := &m.recent[start/pageSize%uint64(len(m.recent))]
	if slot.start != start {
		page := m.pageAt(start)
		if page == nil {
			return nil
		}
		*slot = placedPage{start, page}
	}
	return slot.page[address-start:]
}

// pageAt returns nil for a page that cannot be read.
func (m *memory) pageAt(start uint64) *[pageSize]byte {
	if page := m.pages[start]; page != nil {
		return page
	}
	page := m.blankPage()
	if n, err := m.source.ReadAt(page[:], int64(start)); n < pageSize {
		m.err = ErrUnstable
		if errors.Is(err, io.EOF) { // the address space itself is no more
			m.err = ErrGone
		}
		return nil
	}
	if len(m.pages) == maxPages {
		clear(m.pages)
	}
	m.pages[start] = page
	return page
}

// bytes returns size bytes, which the caller must have bounded and must not change.
func (m *memory) bytes(address, size uint64) []byte {
	part := m.rest(address)
	if uint64(len(part)) >= size {
		return part[:size]
	}
	data := make([]byte, size)
	for done := copy(data, part); done < len(data) && m.err == nil; {
		done += copy(data[done:], m.rest(address+uint64(done)))
	}
	return data
}

func (m *memory) u8(address uint64) uint64 { return uint64(m.bytes(address, 1)[0]) }

func (m *memory) u16(address uint64) uint64 {
	return uint64(binary.LittleEndian.Uint16(m.bytes(address, 2)))
}

func (m *memory) u32(address uint64) uint64 {
	return uint64(binary.LittleEndian.Uint32(m.bytes(address, 4)))
}

func (m *memory) u64(address uint64) uint64 { return binary.LittleEndian.Uint64(m.bytes(address, 8)) }

// count reads a length, which is taken as garbage when it exceeds limit.
func (m *memory) count(address, limit uint64) uint64 {
	n := m.u64(address)
	if n > limit {
		m.fail(ErrUnstable)
		return 0
	}
	return n
}

// cString returns "" for a string that is longer than any name should be.
func (m *memory) cString(address uint64) string {
	const limit = 256
	var text []byte
	for len(text) < limit && m.err == nil {
		part := m.rest(address + uint64(len(text)))
		part, _, ended := bytes.Cut(part[:min(len(part), limit-len(text))], []byte{0})
		text = append(text, part...)
		if ended {
			return string(text)
		}
	}
	return ""
}
