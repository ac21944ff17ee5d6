package procinfo

// This file decodes what the macOS kernel returns. It has no build constraint,
// so that it is tested on every system.

import (
	"bytes"
	"encoding/binary"
	"slices"
	"strings"
	"time"

	"selfcheck/internal/host"
)

// procArgs is the answer to the KERN_PROCARGS2 sysctl.
type procArgs struct {
	launchName string
	args       []string
	env        host.Env
	envErr     error
}

// parseProcArgs decodes argc, the path given to exec, padding to 8 bytes, the
// arguments, the environment, more padding, and strings meant for the loader.
func parseProcArgs(data []byte) procArgs {
	const argcSize, alignment = 4, 8
	if len(data) < argcSize {
		return procArgs{envErr: ErrUnsupported}
	}
	argc, area := binary.LittleEndian.Uint32(data), data[argcSize:]
	parsed := procArgs{launchName: cString(area)}
	// Skipping every NUL would lose an empty argv[0].
	first := min(len(parsed.launchName)+1, len(area))
	for first%alignment != 0 && first < len(area) && area[first] == 0 {
		first++
	}
	entries := splitBlock(area[first:])
	count := int(min(uint64(argc), uint64(len(entries))))
	parsed.args = entries[:count]
	parsed.env, parsed.envErr = environmentAfterArgs(entries[count:])
	return parsed
}

func environmentAfterArgs(entries []string) (host.Env, error) {
	if len(entries) == 0 {
		// For a restricted program the kernel stops after the arguments. Even
		// an empty environment would be followed by the loader's strings.
		return nil, ErrUnsupported
	}
	if loader := slices.IndexFunc(entries, isLoaderString); loader >= 0 {
		entries = entries[:loader]
	}
	// Between the two lie up to 7 bytes of padding, and then the first few of
	// the loader's strings, which are erased once they are used. A title also
	// leaves NULs, but from the start, so an environment that is empty cannot
	// be told from one that was wiped.
	if end := slices.Index(entries, ""); end >= 0 {
		entries = entries[:end]
	}
	if len(entries) == 0 {
		return nil, ErrWiped
	}
	return parseEnviron([]byte(strings.Join(entries, "\x00")))
}

func isLoaderString(entry string) bool {
	name, _, _ := strings.Cut(entry, "=")
	return slices.Contains([]string{"pfz", "stack_guard", "malloc_entropy", "ptr_munge", "main_stack", "executable_file"}, name)
}

func cString(data []byte) string {
	text, _, _ := bytes.Cut(data, []byte{0})
	return string(text)
}

// Sizes of the structures in <sys/proc_info.h>, the same on amd64 and arm64.
const (
	vnodeInfoPathSize = 1176
	regionInfoSize    = 96
	socketFDInfoSize  = 792
	fdInfoSize        = 8
)

// vnode is a struct vnode_info_path: a file that a process holds.
type vnode struct {
	path  string
	inode uint64
	size  int64
	times fileTimes
}

func parseVnode(data *[vnodeInfoPathSize]byte) vnode {
	word := func(offset int) int64 { return int64(binary.LittleEndian.Uint64(data[offset:])) }
	at := func(offset int) time.Time { return time.Unix(word(offset), word(offset+8)) }
	return vnode{
		path: cString(data[152:]), inode: uint64(word(8)), size: word(88),
		times: fileTimes{modified: at(40), changed: at(56), born: at(72)},
	}
}

// region is a struct proc_regionwithpathinfo.
type region struct {
	end        uint64
	executable bool
	file       vnode
}

func parseRegion(data *[regionInfoSize + vnodeInfoPathSize]byte) region {
	const protectionExecute = 4
	return region{
		end:        binary.LittleEndian.Uint64(data[80:]) + binary.LittleEndian.Uint64(data[88:]),
		executable: binary.LittleEndian.Uint32(data[0:])&protectionExecute != 0,
		file:       parseVnode((*[vnodeInfoPathSize]byte)(data[regionInfoSize:])),
	}
}

// socketDescriptors picks the sockets from an array of struct proc_fdinfo.
func socketDescriptors(data []byte) []uint32 {
	const typeSocket = 2
	var sockets []uint32
	for ; len(data) >= fdInfoSize; data = data[fdInfoSize:] {
		if binary.LittleEndian.Uint32(data[4:]) == typeSocket {
			sockets = append(sockets, binary.LittleEndian.Uint32(data))
		}
	}
	return sockets
}

// listensOn reports whether a struct socket_fdinfo is a TCP listener on port.
func listensOn(data *[socketFDInfoSize]byte, port int) bool {
	const kind, localPort, state, kindTCP, stateListen = 256, 268, 344, 2, 1
	return binary.LittleEndian.Uint32(data[kind:]) == kindTCP &&
		binary.LittleEndian.Uint32(data[state:]) == stateListen &&
		int(binary.BigEndian.Uint16(data[localPort:])) == port
}
