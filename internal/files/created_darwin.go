package files

import (
	"time"

	"golang.org/x/sys/unix"
)

func created(path string) time.Time {
	var stat unix.Stat_t
	if unix.Lstat(path, &stat) != nil {
		return time.Time{}
	}
	return time.Unix(stat.Btim.Unix())
}
