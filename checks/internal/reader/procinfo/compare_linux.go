package procinfo

import (
	"bytes"
	"debug/elf"
	"io"
	"slices"
)

// compareRange compares size bytes of two sources, each from its own offset.
func compareRange(old io.ReaderAt, oldAt int64, successor io.ReaderAt, successorAt, size int64) ImageState {
	const chunk = 128 << 10
	was, is := make([]byte, chunk), make([]byte, chunk)
	for done := int64(0); done < size; done += chunk {
		want := min(chunk, size-done)
		wasRead, _ := old.ReadAt(was[:want], oldAt+done)
		isRead, _ := successor.ReadAt(is[:want], successorAt+done)
		switch n := min(wasRead, isRead); {
		case !bytes.Equal(was[:n], is[:n]):
			return Replaced
		case int64(n) < want:
			return Unverified
		}
	}
	return SameBytes
}

// compareLoaded compares a library that is loaded at base with a file. Writable
// segments are left out, even those made read-only since, because the loader
// has changed them. The rest holds the code, the constants and the build id.
func compareLoaded(memory io.ReaderAt, base uint64, successor io.ReaderAt) ImageState {
	const headerSize = 64
	if compareRange(memory, int64(base), bytes.NewReader([]byte(elf.ELFMAG)), 0, int64(len(elf.ELFMAG))) != SameBytes {
		return Unverified
	}
	if state := compareRange(memory, int64(base), successor, 0, headerSize); state != SameBytes {
		return state
	}
	file, err := elf.NewFile(successor)
	if err != nil {
		return Unverified
	}
	segments := slices.DeleteFunc(file.Progs, func(s *elf.Prog) bool { return s.Type != elf.PT_LOAD || s.Flags&elf.PF_W != 0 })
	if len(segments) == 0 {
		return Unverified
	}
	bias := base - (segments[0].Vaddr - segments[0].Off)
	for _, s := range segments {
		if state := compareRange(memory, int64(bias+s.Vaddr), successor, int64(s.Off), int64(s.Filesz)); state != SameBytes {
			return state
		}
	}
	return SameBytes
}
