package files

import (
	"io"
	"io/fs"
	"os"
)

// A File is a regular file that is open for reading. FS.Waiting names it while a read hangs.
type File struct {
	watched
	file *os.File
}

// ReadAt is that of io.ReaderAt.
func (f *File) ReadAt(p []byte, offset int64) (int, error) {
	f.calls.begin(f.path)
	defer f.calls.end(f.path)
	return f.file.ReadAt(p, offset)
}

// Seek is that of io.Seeker.
func (f *File) Seek(offset int64, whence int) (int64, error) { return f.file.Seek(offset, whence) }

// Stat describes the file that was opened, whatever has its name now.
func (f *File) Stat() (fs.FileInfo, error) { return f.file.Stat() }

type watched struct {
	io.ReadCloser
	calls *pendingCalls
	path  string
}

func (w watched) Read(p []byte) (int, error) {
	w.calls.begin(w.path)
	defer w.calls.end(w.path)
	return w.ReadCloser.Read(p)
}
