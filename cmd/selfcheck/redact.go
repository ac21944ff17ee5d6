package main

import (
	"errors"
	"os"

	"github.com/spf13/pflag"
	"golang.org/x/text/transform"

	"selfcheck/checks"
	"selfcheck/internal/files"
	"selfcheck/redact"
	"selfcheck/report"
)

const redactHelp = `selfcheck redact [FILE] [--show-paths]

Copies FILE, or stdin, to stdout with secrets and private paths hidden, for a
log that goes with a pack. It goes by patterns, so read the result before you
post it. With --show-paths it hides only secrets.

Examples:
  selfcheck redact server.log
  pytest 2>&1 | selfcheck redact
`

func (p *program) redact(args []string) error {
	values, names, err := parse("redact", []checks.Flag{showPathsFlag}, args)
	switch {
	case errors.Is(err, pflag.ErrHelp):
		return p.print(redactHelp)
	case err != nil:
		return err
	case len(names) > 1:
		return usage(say("redact takes one FILE"), say("join several with cat: cat a.log b.log | selfcheck redact"))
	}
	p.showPaths = values[showPathsFlag.Name] != nil
	input := p.in
	if len(names) == 1 && names[0] != "-" {
		path := p.host.Abs(names[0])
		file, _, err := p.host.Files.Open(path)
		if failed, ok := errors.AsType[*os.PathError](err); ok {
			return usage(say(`"%s" cannot be read: %s`, report.Path(path), report.Name(failed.Err.Error())), say("name a regular file, or pipe the text to selfcheck redact"))
		}
		defer file.Close()
		input = file
	}
	return redact.New(p.redaction()).Copy(p.out, transform.NewReader(input, files.Decoder()))
}
