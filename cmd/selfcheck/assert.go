package main

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"sync/atomic"
	"syscall"

	"github.com/spf13/pflag"

	"selfcheck/checks"
	"selfcheck/redact"
	"selfcheck/report"
)

// assert runs one assertion from its arguments to its exit code.
func (p *program) assert(check *checks.Check, args []string) (int, error) {
	settings, o, err := parseFlags(check, args)
	if errors.Is(err, pflag.ErrHelp) {
		return exitPass, p.print(assertionHelp(check))
	} else if err != nil {
		return 0, err
	}
	p.showPaths = o.showPaths
	request := checks.Request{Host: p.host, Settings: settings, FilesSeen: new(atomic.Int64)}
	interrupt := onInterrupt()
	ctx, cancel := context.WithTimeout(interrupt, o.timeout)
	defer cancel()
	if err := applyDefaultsInTime(ctx, check, &request, o.profile); interrupt.Err() != nil {
		return exitInterrupted, nil
	} else if err != nil {
		return 0, err
	}
	lost, isLost := p.lostPythonPath(check, request.Settings)
	if isLost && check.Name == "pythonpath" {
		return 0, usage(say("pythonpath cannot see %s", lost.What), lost.Hint)
	}
	endProgress := showProgress(p.err, request.FilesSeen)
	pack, err := check.Run(ctx, request)
	endProgress()
	if interrupt.Err() != nil {
		return exitInterrupted, nil
	} else if err != nil {
		return 0, suspectQuotes(err, check, args, subjectOf(settings))
	}

	if isLost {
		pack.Unchecked = append(pack.Unchecked, lost)
	}
	if pack.Verdict() == report.Fail && check.MistakesNodeForPython(request) {
		pack.Unchecked = append(pack.Unchecked, report.Unchecked{What: say("this Node project, since %s checks Python code", report.Name(check.Name)), Hint: hintForNode()})
	}
	pack.Unchecked = append(pack.Unchecked, noteStrayArgument(check, args, settings)...)
	pack.Trigger, pack.Strict = o.trigger, o.strict
	pack.Tool.Version = ownVersion()
	code := map[report.Verdict]int{report.Pass: exitPass, report.Fail: exitFail, report.Unknown: exitUnknown}[pack.Verdict()]
	return code, p.render(pack.Redact(redact.Options{ShowPaths: p.showPaths}), o)
}

// onInterrupt is signal.NotifyContext without the wait for its threads, which
// is a twentieth of a short run. They are ready before the first child is.
func onInterrupt() context.Context {
	ctx, cancel := context.WithCancel(context.Background())
	go func() {
		signals := make(chan os.Signal, 1)
		signal.Notify(signals, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
		<-signals
		signal.Stop(signals)
		cancel()
	}()
	return ctx
}

func (p *program) render(pack *report.Redacted, o options) error {
	switch o.format {
	case "json":
		return pack.WriteJSON(p.out)
	case "markdown":
		return pack.WriteMarkdown(p.out)
	}
	columns := terminalWidth(p.out)
	wanted := columns > 0 && p.host.Env["NO_COLOR"] == "" && p.host.Env["TERM"] != "dumb"
	return pack.WriteText(p.out, report.Display{Columns: columns, Color: o.color == "always" || o.color == "auto" && wanted})
}
