//go:build unix

package files

import (
	"io"
	"io/fs"
	"syscall"
)

// An os.File costs more to set up than a small file does to read.
func openListed(name string) (io.ReadCloser, error) {
	fd, err := syscall.Open(name, syscall.O_RDONLY|syscall.O_NONBLOCK|syscall.O_CLOEXEC, 0)
	if err != nil {
		return nil, &fs.PathError{Op: "open", Path: name, Err: err}
	}
	return descriptor{fd, name}, nil
}

type descriptor struct {
	fd   int
	name string
}

func (d descriptor) Read(p []byte) (int, error) {
	n, err := syscall.Read(d.fd, p)
	switch {
	case err != nil:
		return 0, &fs.PathError{Op: "read", Path: d.name, Err: err}
	case n == 0:
		return 0, io.EOF
	}
	return n, nil
}

func (d descriptor) Close() error { return syscall.Close(d.fd) }
