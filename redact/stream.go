package redact

import (
	"bufio"
	"bytes"
	"cmp"
	"io"
	"strings"
)

// maxLine bounds the memory that one line of a log may take.
const maxLine = 1 << 20

// Copy redacts src line by line. It keeps line ends and tabs, and writes what
// it has whenever src makes it wait, so it can follow a live log.
func (r *Redactor) Copy(dst io.Writer, src io.Reader) error {
	out := bufio.NewWriterSize(dst, 64<<10)
	lines := bufio.NewScanner(flushingReader{src, out})
	lines.Buffer(make([]byte, 64<<10), maxLine)
	lines.Split(splitLines)
	var doc document
	for lines.Scan() {
		whole := lines.Text()
		line := strings.TrimSuffix(strings.TrimSuffix(whole, "\n"), "\r")
		redacted := r.hidePrivateNames(doc.maskSecrets(escape(r.scrub(undisguise(line)), true)))
		if _, err := out.WriteString(redacted); err != nil {
			return err
		}
		if strings.HasSuffix(whole, "\n") {
			_, _ = out.WriteString(whole[len(line):]) // the next write or flush reports the error
		}
	}
	if err := lines.Err(); err != nil {
		return err
	}
	return out.Flush()
}

// A document remembers the secrets that run on from one line to the next.
type document struct {
	key      keyBlock
	commands commands
	dialogue dialogue
	named    assignments
}

func (d *document) maskSecrets(line string) string {
	if d.key.covers(line) {
		return Mask
	}
	// The surest rules go first, since a mask may cover what a later rule would go by.
	line = maskCredentials(maskURLs(line))
	line = d.dialogue.mask(d.commands.mask(line))
	return d.named.mask(maskAddresses(line))
}

// keyBlock follows a PEM private key across lines.
type keyBlock struct{ linesLeft int }

// maxKeyLines is more than any key has. A block that was cut off must not
// swallow the rest of the log.
const maxKeyLines = 200

func (k *keyBlock) covers(line string) bool {
	inside := k.linesLeft > 0
	k.linesLeft--
	if !strings.Contains(line, "-----") {
		return inside
	}
	begin := strings.LastIndex(line, "-----BEGIN ")
	switch {
	case strings.LastIndex(line, "-----END ") > begin:
		k.linesLeft = 0
	case begin >= 0 && strings.Contains(line[begin:], "PRIVATE KEY"):
		k.linesLeft = maxKeyLines
	}
	return inside
}

// splitLines keeps each line's end. It cuts an overlong line after a comma,
// else a space, so that a secret is not parted from its name.
func splitLines(data []byte, atEOF bool) (int, []byte, error) {
	end := bytes.IndexByte(data, '\n') + 1
	switch {
	case end > 0:
	case len(data) >= maxLine:
		end = cmp.Or(bytes.LastIndexByte(data, ',')+1, bytes.LastIndexByte(data, ' ')+1, len(data))
	case atEOF && len(data) > 0:
		end = len(data)
	default:
		return 0, nil, nil
	}
	return end, data[:end], nil
}

type flushingReader struct {
	src io.Reader
	out *bufio.Writer
}

func (f flushingReader) Read(p []byte) (int, error) {
	if err := f.out.Flush(); err != nil {
		return 0, err
	}
	return f.src.Read(p)
}
