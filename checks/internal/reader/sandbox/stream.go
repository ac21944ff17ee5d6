package sandbox

import (
	"bytes"
	"io"
	"os"
	"time"
)

// patience is how long to wait on a pipe that a stray grandchild holds open.
const patience = 100 * time.Millisecond

// A stream keeps the first bytes that a child writes, and drops the rest. Its pipe
// is never closed unread, which on a busy machine would cut a whole answer short.
type stream struct {
	in, out *os.File
	kept    bytes.Buffer
	limit   int
	full    func()
	drained chan struct{}
}

func newStream(limit int, full func()) (*stream, error) {
	out, in, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	s := &stream{in: in, out: out, limit: limit, full: full, drained: make(chan struct{})}
	go func() {
		defer close(s.drained)
		// These end with the pipe, or at the deadline that finish sets.
		if kept, _ := s.kept.ReadFrom(io.LimitReader(out, int64(limit))); kept == int64(limit) {
			_, _ = io.Copy(s, out)
		}
	}()
	return s, nil
}

func (s *stream) Write(p []byte) (int, error) {
	room := s.limit - s.kept.Len()
	if len(p) > room {
		s.full()
	}
	s.kept.Write(p[:min(len(p), room)])
	return len(p), nil
}

// finish returns what was written. The child must have ended.
func (s *stream) finish() []byte {
	s.in.Close()
	defer s.out.Close()
	select {
	case <-s.drained:
		return s.kept.Bytes()
	case <-time.After(patience):
	}
	if s.out.SetReadDeadline(time.Now()) != nil {
		s.out.Close() // Windows has no deadline for a pipe
	}
	<-s.drained
	_, _ = s.Write(unread(s.out))
	return s.kept.Bytes()
}
