package procinfo

import (
	"bytes"
	"os"
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"

	"selfcheck/internal/files"
)

// Images lists the executable and the libraries of the process. gopsutil has no such call on Windows.
func (p *Process) Images() ([]Image, error) {
	process, err := windows.OpenProcess(windows.PROCESS_QUERY_INFORMATION|windows.PROCESS_VM_READ, false, uint32(p.PID))
	if err != nil {
		return nil, err
	}
	defer func() { _ = windows.CloseHandle(process) }()

	const handleSize, mostModules = uint32(unsafe.Sizeof(process)), 1 << 13
	modules, needed := make([]windows.Handle, mostModules), uint32(0)
	if err := windows.EnumProcessModulesEx(process, &modules[0], mostModules*handleSize, &needed, windows.LIST_MODULES_ALL); err != nil {
		return nil, err
	}
	var images []Image
	name := make([]uint16, windows.MAX_LONG_PATH)
	for i, module := range modules[:min(needed/handleSize, mostModules)] {
		if windows.GetModuleFileNameEx(process, module, &name[0], uint32(len(name))) != nil {
			continue // it has just been unloaded
		}
		image := Image{Path: windows.UTF16ToString(name), Exe: i == 0}
		image.State = p.stateOf(image, mappedFile(process, module, name))
		images = append(images, image)
	}
	return images, nil
}

var getMappedFileName = windows.NewLazySystemDLL("kernel32.dll").NewProc("K32GetMappedFileNameW")

// mappedFile returns the present name of a module's file, or "".
func mappedFile(process, module windows.Handle, buffer []uint16) string {
	length, _, _ := getMappedFileName.Call(uintptr(process), uintptr(module), uintptr(unsafe.Pointer(&buffer[0])), uintptr(len(buffer)))
	if length == 0 {
		return ""
	}
	return `\\?\GLOBALROOT` + windows.UTF16ToString(buffer[:length])
}

// stateOf holds a mapped file against the name that it was loaded by. Windows
// lets nobody write or delete such a file, so an update renames it and puts another in its place.
func (p *Process) stateOf(image Image, mapped string) ImageState {
	now, err := os.Stat(image.Path)
	if files.Absent(err) {
		return Gone
	}
	held, heldErr := os.Stat(mapped)
	if err == nil && heldErr == nil && !os.SameFile(now, held) {
		return compareFiles(image.Path, mapped)
	}
	// A library may have been loaded late, but the executable was there at the start.
	times, start := timesAt(image.Path), p.Start.Add(startError)
	writtenSince := times.modified.After(start) && times.modified.Before(p.now())
	if writtenSince && (image.Exe || !times.born.After(start)) {
		return Overwritten
	}
	return Current
}

func compareFiles(path, mapped string) ImageState {
	now, nowErr := files.Host().Read(path)
	held, heldErr := files.Host().Read(mapped)
	switch {
	case nowErr != nil || heldErr != nil:
		return Unverified
	case bytes.Equal(now, held):
		return SameBytes
	}
	return Replaced
}

func timesAt(path string) fileTimes {
	info, err := os.Stat(path)
	if err != nil {
		return fileTimes{}
	}
	times := fileTimes{modified: info.ModTime(), changed: info.ModTime()}
	if attributes, ok := info.Sys().(*syscall.Win32FileAttributeData); ok {
		times.born = time.Unix(0, attributes.CreationTime.Nanoseconds())
	}
	return times
}
