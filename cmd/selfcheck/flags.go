package main

import (
	"cmp"
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"selfcheck/checks"
	"selfcheck/report"
)

var (
	showPathsFlag = checks.Flag{Name: "show-paths", Usage: "show paths as they are, for your own eyes"}

	commonFlags = []checks.Flag{
		{Name: "format", Arg: "FORMAT", Usage: "text, markdown or json (default text)", Choices: []string{"text", "markdown", "json"}},
		{Name: "json", Usage: "the same as --format json"},
		{Name: "color", Arg: "WHEN", Usage: "auto, always or never (default auto)", Choices: []string{"auto", "always", "never"}},
		{Name: "trigger", Arg: "TEXT", Usage: "why the check was run; redacted like the rest", Verbatim: true},
		{Name: "strict", Usage: "warnings fail"},
		showPathsFlag,
		{Name: "timeout", Arg: "DURATION", Usage: "bound the whole run (default 20s)"},
		{Name: "profile", Arg: "NAME|FILE", Usage: "take defaults from a built-in profile or a file"},
	}
)

// options holds the flags that every assertion has.
type options struct {
	format, color, trigger, profile string
	strict, showPaths               bool
	timeout                         time.Duration
}

// parseFlags returns the assertion's own settings, and the common options.
func parseFlags(check *checks.Check, args []string) (map[string]checks.Setting, options, error) {
	values, positional, err := parse(check.Name, slices.Concat(check.Flags, commonFlags), args)
	if err != nil {
		return nil, options{}, err
	}
	switch {
	case len(positional) > 0 && check.Subject == "":
		return nil, options{}, usage(say("%s takes no argument, only flags", report.Name(check.Name)),
			say("select a process with --name TEXT, --port PORT or --pid N; %s", example(check)))
	case len(positional) > 1:
		hint := example(check)
		if followsVia(args, positional[len(positional)-1]) {
			hint = hintForQuotes(hint)
		}
		return nil, options{}, usage(say("%s takes one %s, and got %s arguments", report.Name(check.Name), report.Name(check.Subject), report.Number(len(positional))), hint)
	case slices.Contains(positional, ""):
		return nil, options{}, usage(say("the %s is empty", report.Name(check.Subject)), example(check))
	}
	settings := map[string]checks.Setting{}
	if len(positional) == 1 {
		settings[checks.SubjectKey] = checks.Setting{Values: positional}
	}
	for _, flag := range check.Flags {
		if given := values[flag.Name]; len(given) > 0 {
			settings[flag.Name] = checks.Setting{Values: given}
		}
	}
	o, err := commonOptions(values)
	return settings, o, err
}

func example(check *checks.Check) report.Message {
	return say("for example: %s", report.Name(check.Examples[0]))
}

func commonOptions(values map[string][]string) (options, error) {
	value := func(name string) string { return strings.Join(values[name], "") }
	o := options{
		format: cmp.Or(value("format"), "text"), color: cmp.Or(value("color"), "auto"), trigger: value("trigger"), profile: value("profile"),
		strict: value("strict") != "", showPaths: value("show-paths") != "",
	}
	if value("json") != "" {
		if value("format") != "" && o.format != "json" {
			return o, usage(say("--json and --format %s cannot be used together", report.Name(o.format)), say("leave one of them out"))
		}
		o.format = "json"
	}
	var err error
	if o.timeout, err = time.ParseDuration(cmp.Or(value("timeout"), "20s")); err != nil || o.timeout <= 0 {
		return o, usage(say(`--timeout: "%s" is not a positive duration`, report.Prose(value("timeout"))), say("give it a unit, as in 500ms, 30s or 2m"))
	}
	return o, nil
}

// parse returns the values of the flags that were given. A switch that is on has one.
func parse(command string, flags []checks.Flag, args []string) (values map[string][]string, positional []string, err error) {
	set := pflag.NewFlagSet(command, pflag.ContinueOnError)
	set.SetOutput(io.Discard)
	set.Usage = func() {}
	var names []string
	for _, flag := range flags {
		names = append(names, flag.Name)
		if flag.Arg == "" {
			set.Bool(flag.Name, false, "")
		} else {
			set.String(flag.Name, "", "") // repeats are collected below
		}
	}
	values = map[string][]string{}
	var refused error
	err = set.ParseAll(args, func(parsed *pflag.Flag, value string) error {
		flag := flags[slices.Index(names, parsed.Name)]
		values[flag.Name], refused = accept(flag, values[flag.Name], value)
		return refused
	})
	if refused != nil || err == nil || errors.Is(err, pflag.ErrHelp) {
		return values, set.Args(), cmp.Or(refused, err)
	}
	return nil, nil, explain(err, command, names, values["via"] != nil)
}

func accept(flag checks.Flag, earlier []string, value string) ([]string, error) {
	name := report.Name(flag.Name)
	switch on, err := strconv.ParseBool(value); {
	case flag.Arg == "" && err != nil:
		return nil, usage(say("--%s takes no value", name), say("write it alone"))
	case flag.Arg == "" && !on:
		return nil, nil
	case flag.Arg == "":
		return []string{value}, nil
	case flag.Verbatim:
		return []string{value}, nil
	// An unset shell variable must not switch an expectation off.
	case value == "", strings.HasPrefix(value, "--"):
		return nil, needsValue(flag.Name)
	case flag.Choices != nil:
		if choice := strings.ToLower(value); slices.Contains(flag.Choices, choice) {
			return []string{choice}, nil
		}
		return nil, usage(say(`--%s: "%s" is not known`, name, report.Prose(value)), say("use one of: %s", report.Name(strings.Join(flag.Choices, ", "))))
	case len(earlier) > 0 && !flag.Repeats && earlier[0] != value:
		return nil, usage(say("--%s is given twice", name), say("give it once"))
	case !flag.Repeats:
		return []string{value}, nil
	}
	return append(earlier, value), nil
}

func needsValue(flag string) error {
	return usage(say("--%s needs a value", report.Name(flag)), say("if it comes from a shell variable, check that the variable is set"))
}

// explain rewords pflag's errors, which quote whole arguments.
func explain(err error, command string, names []string, afterVia bool) error {
	seeHelp := say("see selfcheck %s --help", report.Name(command))
	if afterVia {
		seeHelp = hintForQuotes(seeHelp)
	}
	if bare, ok := errors.AsType[*pflag.ValueRequiredError](err); ok {
		return needsValue(bare.GetSpecifiedName())
	}
	unknown, ok := errors.AsType[*pflag.NotExistError](err)
	if !ok {
		return usage(say("a flag is malformed"), seeHelp)
	}
	given, dashes := unknown.GetSpecifiedName(), say("--")
	typed := given
	if letters := unknown.GetSpecifiedShortnames(); letters != "" {
		typed, dashes = letters, say("-")
	}
	if guess := closest(typed, names); guess != "" {
		seeHelp = say("did you mean --%s?", report.Name(guess))
	}
	return usage(say(`unknown flag "%s%s" for %s`, dashes, report.Prose(given), report.Name(command)), seeHelp)
}
