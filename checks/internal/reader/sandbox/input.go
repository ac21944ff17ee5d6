package sandbox

import "os"

// newInput returns a pipe that holds text, even an empty one, since /dev/null may be missing.
// Filling begins before the child starts, so that on a busy machine the child does not wait for it.
func newInput(text string) (pipe *os.File, release func(), err error) {
	pipe, filling, err := os.Pipe()
	if err != nil {
		return nil, nil, err
	}
	go func() {
		_, _ = filling.WriteString(text) // a child need not read it all
		filling.Close()
	}()
	return pipe, func() {
		pipe.Close()
		filling.Close() // a grandchild may hold the pipe open and not read it
	}, nil
}
