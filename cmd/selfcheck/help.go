package main

import (
	"fmt"
	"strings"
	"text/tabwriter"

	"selfcheck/checks"
)

const (
	tagline = "is the code that runs the code I think it is?"
	about   = `selfcheck checks one assertion, names the cause when it fails, prints an
evidence pack that is safe to paste into a bug report, and changes nothing.`
)

var exitCodes = [][2]string{
	{"0", "pass: the assertion holds; warnings may be listed"},
	{"1", "fail: it does not hold"},
	{"2", "bad input; no pack is printed"},
	{"3", "unknown: it could not be established"},
}

func (p *program) help(args []string) error {
	switch {
	case len(args) == 0 || args[0] == "--help" || args[0] == "-h":
		return p.print(overview())
	case args[0] == "redact":
		return p.print(redactHelp)
	case assertion(args[0]) == nil:
		return unknownAssertion(args[0], assertionNames())
	}
	return p.print(assertionHelp(assertion(args[0])))
}

func overview() string {
	var symptoms, others [][2]string
	for _, check := range checks.All() {
		symptoms = append(symptoms, [2]string{check.Symptom, "selfcheck " + synopsis(check)})
	}
	for _, t := range tools() {
		others = append(others, [2]string{strings.TrimSpace(t.name + " " + t.argument), t.summary})
	}
	return fmt.Sprintf("selfcheck: %s\n\nStart from your symptom:\n%s\nAlso:\n%s\nExit codes: 0 pass, 1 fail, 2 bad input, 3 unknown. Nothing is ever changed.\nTry: %s\n",
		tagline, table(symptoms), table(others), checks.All()[0].Examples[0])
}

// synopsis brackets an argument that can be inferred or done without.
func synopsis(check *checks.Check) string {
	if check.Infer != nil {
		return check.Name + " [" + check.Subject + "]"
	}
	return strings.TrimSpace(check.Name + " " + check.Subject)
}

func assertionHelp(check *checks.Check) string {
	return fmt.Sprintf("selfcheck %s: %s\n\n%s\n\nFlags:\n%s\nFlags of every assertion:\n%s\nExamples:\n  %s\n",
		synopsis(check), check.Summary, check.Doc, flagTable(check.Flags), flagTable(commonFlags), strings.Join(check.Examples, "\n  "))
}

func flagTable(flags []checks.Flag) string {
	var rows [][2]string
	for _, flag := range flags {
		rows = append(rows, [2]string{strings.TrimSpace("--" + flag.Name + " " + flag.Arg), flagUsage(flag)})
	}
	return table(rows)
}

func flagUsage(flag checks.Flag) string {
	if flag.Repeats {
		return flag.Usage + "; repeatable"
	}
	return flag.Usage
}

func table(rows [][2]string) string {
	var out strings.Builder
	columns := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		fmt.Fprintf(columns, "  %s\t%s\n", row[0], row[1])
	}
	_ = columns.Flush() // a Builder cannot fail
	return out.String()
}
