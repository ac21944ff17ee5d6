package files

import (
	"io"
	"os"
)

func openListed(name string) (io.ReadCloser, error) { return os.Open(name) }
