package procinfo

// This file decodes what the macOS kernel returns. It has no build constraint,
// so that it is tested on every system.

import (
	"bytes"
	"encoding/binary"
	"path"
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
	if parsed.titleFillsArgs() {
		parsed.args, parsed.envErr = parsed.args[:1], ErrWiped
		return parsed
	}
	parsed.env, parsed.envErr = environmentAfterArgs(entries[count:])
	return parsed
}

// titleFillsArgs reports whether the last argument may really be a variable. A
// long title leaves fewer NULs than there were arguments, so the count runs on.
func (p procArgs) titleFillsArgs() bool {
	if len(p.args) < 2 || p.args[0] == "" || path.Base(p.args[0]) == path.Base(p.launchName) {
		return false
	}
	name, _, assigns := strings.Cut(p.args[len(p.args)-1], "=")
	return assigns && !strings.ContainsAny(name, "-/ ")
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
	// Node pads its title with NULs up to the environment, which stays intact.
	for len(entries) > 0 && entries[0] == "" {
		entries = entries[1:]
	}
	// Before the loader's strings lie up to 7 bytes of padding, and the first
	// few of them are erased once they are used. Other titles pad all the way
	// there, so an environment that is empty cannot be told from one that was wiped.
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

// lacksListener reports whether the net.inet.tcp.pcblist_n sysctl proves that
// nothing listens on port. Between two struct xinpgen, each socket has a run of
// records that start with their length and kind.
func lacksListener(table []byte, port int) bool {
	const generationSize, alignment = 24, 8
	const kindInternet, localPort = 0x10, 18        // struct xinpcb_n
	const kindTCP, state, stateListen = 0x20, 36, 1 // struct xtcpcb_n
	if len(table) < 2*generationSize {
		return false
	}
	onPort, rest := false, table[generationSize:]
	for len(rest) > generationSize {
		size := (int(binary.LittleEndian.Uint32(rest)) + alignment - 1) &^ (alignment - 1)
		if size < generationSize || size > len(rest) {
			return false
		}
		switch binary.LittleEndian.Uint32(rest[4:]) {
		case kindInternet:
			onPort = int(binary.BigEndian.Uint16(rest[localPort:])) == port
		case kindTCP:
			if size <= state || onPort && binary.LittleEndian.Uint32(rest[state:]) == stateListen {
				return false
			}
		}
		rest = rest[size:]
	}
	return len(rest) == generationSize
}
