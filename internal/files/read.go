package files

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"strings"
	"syscall"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// maxSize bounds a config or metadata file.
const maxSize = 64 << 20

var (
	ErrTooLarge   = errors.New("larger than the limit of 64 MiB")
	ErrNotRegular = errors.New("not a regular file")
)

// Open opens a regular file for reading.
func (f *FS) Open(path string) (*File, fs.FileInfo, error) {
	// Merely opening some devices has an effect, so look first. O_NONBLOCK
	// covers a FIFO that is swapped in after the look.
	info, err := f.Stat(path)
	if err != nil {
		return nil, nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, nil, &fs.PathError{Op: "open", Path: path, Err: ErrNotRegular}
	}
	file, err := onTarget(f, path, openWithoutWaiting)
	if err != nil {
		return nil, nil, err
	}
	return &File{watched{file, f.calls, path}, file}, info, nil
}

func openWithoutWaiting(hostPath string) (*os.File, error) {
	return os.OpenFile(hostPath, os.O_RDONLY|syscall.O_NONBLOCK, 0)
}

// Denied reports whether a file may not be read, or a directory may not be both listed and entered.
func (f *FS) Denied(path string) bool {
	if !f.IsFile(path) {
		path += string(os.PathSeparator) + "."
	}
	file, err := onTarget(f, path, openWithoutWaiting)
	if err == nil {
		file.Close()
	}
	return errors.Is(err, fs.ErrPermission)
}

// Read returns the bytes of a config or metadata file.
func (f *FS) Read(path string) ([]byte, error) {
	file, info, err := f.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	tooLarge := &fs.PathError{Op: "read", Path: path, Err: ErrTooLarge}
	if info.Size() > maxSize {
		return nil, tooLarge
	}
	data := bytes.NewBuffer(make([]byte, 0, info.Size()+bytes.MinRead))
	if _, err := data.ReadFrom(io.LimitReader(file, maxSize+1)); err != nil {
		return nil, err
	}
	if data.Len() > maxSize {
		return nil, tooLarge
	}
	return data.Bytes(), nil
}

// ReadText is Read for a file that a person may have saved.
func (f *FS) ReadText(path string) (string, error) {
	data, err := f.Read(path)
	return Text(data), err
}

// Text decodes data as its byte-order mark says, if it has one.
func Text(data []byte) string {
	text, _, _ := transform.Bytes(Decoder(), data) // the decoders replace what is malformed
	return string(text)
}

// Decoder is Text for a stream.
func Decoder() transform.Transformer { return unicode.BOMOverride(transform.Nop) }

// Head returns at most the first n bytes of a file of any size.
func (f *FS) Head(path string, n int64) ([]byte, error) {
	file, _, err := f.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, n))
}

// Lines splits text at LF or CRLF. Index i holds line i+1.
func Lines(text string) []string {
	return strings.Split(strings.ReplaceAll(text, "\r\n", "\n"), "\n")
}

// Absent reports whether err says that nothing is at the path.
func Absent(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR)
}

// SyntaxError locates a fault in a file. It carries none of the parser's own
// words, because those quote the input, which may be a secret.
type SyntaxError struct {
	Path string
	// Line counts from 1, and is 0 when the fault has no single place.
	Line int
	// Want says what the file should have been, such as "valid JSON". It is
	// the program's own wording and never comes from the file.
	Want string
}

func (e *SyntaxError) Error() string { return e.Path + ": not " + e.Want }
