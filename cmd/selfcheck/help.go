package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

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
	case slices.ContainsFunc(tools(), func(t tool) bool { return t.name == args[0] }):
		return p.print(overview())
	case checks.Named(args[0]) == nil:
		return p.unknownAssertion(args[0], nil, assertionNames())
	}
	return p.print(assertionHelp(checks.Named(args[0])))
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
	paragraphs := strings.NewReplacer("\n\n", "\n\n", "\n", " ").Replace(check.Doc)
	return fmt.Sprintf("selfcheck %s: %s\n\n%s\n\nFlags:\n%s\nFlags of every assertion:\n%s\nExamples:\n  %s\n",
		synopsis(check), check.Summary, wrap(paragraphs, 0), flagTable(check.Flags), flagTable(commonFlags), strings.Join(check.Examples, "\n  "))
}

func flagTable(flags []checks.Flag) string {
	var rows [][2]string
	for _, flag := range flags {
		rows = append(rows, [2]string{strings.TrimSpace("--" + flag.Name + " " + flag.Arg), flagUsage(flag)})
	}
	return table(rows)
}

func flagUsage(flag checks.Flag) string {
	switch {
	case flag.Repeats:
		return flag.Usage + "; repeatable"
	case flag.Choices != nil && !strings.Contains(flag.Usage, flag.Choices[0]):
		return flag.Usage + ": " + strings.Join(flag.Choices, ", ")
	}
	return flag.Usage
}

const helpWidth = 80

// wrap fills lines that start at a column. The library would break a flag at
// its hyphens, so they are hidden from it.
func wrap(text string, indent int) string {
	const hardHyphen = "\u2011"
	text = ansi.Wordwrap(strings.ReplaceAll(text, "-", hardHyphen), helpWidth-indent, "")
	return strings.NewReplacer(hardHyphen, "-", "\n", "\n"+strings.Repeat(" ", indent)).Replace(text)
}

func table(rows [][2]string) string {
	indent := 0
	for _, row := range rows {
		indent = max(indent, len(row[0])+4)
	}
	var out strings.Builder
	for _, row := range rows {
		fmt.Fprintf(&out, "%-*s%s\n", indent, "  "+row[0], wrap(row[1], indent))
	}
	return out.String()
}
