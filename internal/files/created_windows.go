package files

import (
	"os"
	"syscall"
	"time"
)

func created(path string) time.Time {
	if info, err := os.Lstat(path); err == nil {
		if data, ok := info.Sys().(*syscall.Win32FileAttributeData); ok {
			return time.Unix(0, data.CreationTime.Nanoseconds())
		}
	}
	return time.Time{}
}
