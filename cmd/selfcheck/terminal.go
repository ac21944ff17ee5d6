package main

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/term"
)

// terminalWidth returns 0 for a pipe or a file.
func terminalWidth(w io.Writer) int {
	file, ok := w.(*os.File)
	if !ok {
		return 0
	}
	columns, _, err := term.GetSize(int(file.Fd()))
	if err != nil {
		return 0
	}
	return cmp.Or(columns, 80)
}

// showProgress keeps one line on a terminal up to date once a check has run
// for a second. The function that it returns erases the line.
func showProgress(w io.Writer, filesSeen *atomic.Int64) (end func()) {
	if terminalWidth(w) == 0 {
		return func() {}
	}
	const erase = "\r\x1b[K"
	done := make(chan struct{})
	var painter sync.WaitGroup
	painter.Go(func() {
		started, left := time.Now(), ""
		for wait := time.Second; ; wait = 200 * time.Millisecond {
			select {
			case <-done:
				fmt.Fprint(w, left)
				return
			case <-time.After(wait):
			}
			line := fmt.Sprintf("selfcheck: working, %d s", int(time.Since(started).Seconds()))
			if seen := filesSeen.Load(); seen > 0 {
				line += fmt.Sprintf(", %d files", seen)
			}
			left = erase
			fmt.Fprint(w, erase+line)
		}
	})
	return func() {
		close(done)
		painter.Wait()
	}
}
