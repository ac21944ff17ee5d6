package procinfo

import (
	"errors"
	"strconv"
	"strings"
)

// mapping is a part of a file that is mapped privately, as code is.
type mapping struct {
	// start is the address at which the file's byte number offset lies.
	start, offset uint64
	executable    bool
	inode         uint64
	// path is as /proc shows it, with any deletedSuffix.
	path string
	// span is the range of addresses, in hexadecimal.
	span string
}

// FileAddresses returns, in rising order, each address at which a process has
// the first byte of a file mapped. Its executable and libraries are among them.
func FileAddresses(pid int) ([]uint64, error) {
	mappings, err := readMaps(pid)
	var addresses []uint64
	for _, m := range mappings {
		if m.offset == 0 {
			addresses = append(addresses, m.start)
		}
	}
	return addresses, err
}

// readMaps lists the private file mappings of a process by rising address.
func readMaps(pid int) ([]mapping, error) {
	text, err := readProc(pid, "maps")
	return parseMaps(string(text)), err
}

func parseMaps(text string) []mapping {
	var mappings []mapping
	for line := range strings.Lines(text) {
		// The fields are addresses, permissions, offset, device, inode and path.
		fields := strings.SplitN(strings.TrimSuffix(line, "\n"), " ", 6)
		if len(fields) < 6 || !strings.HasSuffix(fields[1], "p") {
			continue
		}
		from, _, _ := strings.Cut(fields[0], "-")
		start, startErr := strconv.ParseUint(from, 16, 64)
		offset, offsetErr := strconv.ParseUint(fields[2], 16, 64)
		inode, inodeErr := strconv.ParseUint(fields[4], 10, 64)
		path := strings.TrimLeft(fields[5], " ")
		if errors.Join(startErr, offsetErr, inodeErr) != nil || !strings.HasPrefix(path, "/") {
			continue
		}
		// Reading a device's mapping can have an effect on the device.
		if strings.HasPrefix(path, "/dev/") && !strings.HasPrefix(path, "/dev/shm/") {
			continue
		}
		mappings = append(mappings, mapping{
			start: start, offset: offset, executable: strings.Contains(fields[1], "x"),
			inode: inode, path: strings.ReplaceAll(path, `\012`, "\n"), span: fields[0],
		})
	}
	return mappings
}
