package main

import (
	"fmt"
	"strings"

	"selfcheck/checks"
)

func (p *program) man(args []string) error {
	if len(args) > 0 {
		return usage(say("man takes no argument"), say("read the page with: selfcheck man | man -l -"))
	}
	var page roff
	fmt.Fprintf(&page, ".TH SELFCHECK 1 \"\" \"selfcheck %s\" \"User Commands\"\n.nh\n.ad l\n", ownVersion())
	page.heading(".SH", "NAME", "selfcheck - "+tagline)
	page.heading(".SH", "SYNOPSIS", "selfcheck ASSERTION [SUBJECT] [FLAGS]")
	page.heading(".SH", "DESCRIPTION", about)
	page.heading(".SH", "ASSERTIONS", "")
	for _, check := range checks.All() {
		page.heading(".SS", synopsis(check), "Passes when "+check.Summary+".\n\n"+check.Doc)
		page.flags(check.Flags)
		fmt.Fprintf(&page, ".PP\n.nf\n%s\n.fi\n", escapeRoff(strings.Join(check.Examples, "\n")))
	}
	page.heading(".SH", "FLAGS OF EVERY ASSERTION", "")
	page.flags(commonFlags)
	page.heading(".SH", "OTHER COMMANDS", "")
	for _, t := range tools() {
		page.entry(t.name+" "+t.argument, t.summary)
	}
	page.heading(".SH", "FILES", "")
	page.entry(profileName, "Defaults, from the nearest such file upwards. Each table is an assertion, and subject its argument. Its other keys are:")
	for _, check := range checks.All() {
		var keys []string
		for _, key := range profileKeys(check) {
			keys = append(keys, key.Name)
		}
		fmt.Fprintf(&page, ".br\n[%s] %s\n", check.Name, escapeRoff(strings.Join(keys, ", ")))
	}
	page.heading(".SH", "EXIT STATUS", "")
	for _, code := range exitCodes {
		page.entry(code[0], code[1])
	}
	return p.print(page.String())
}

type roff struct{ strings.Builder }

var escapeRoff = strings.NewReplacer(`\`, `\e`, "-", `\-`, "~", `\(ti`, "\n\n", "\n.PP\n", "\n.", "\n\\&.", "\n'", "\n\\&'").Replace

func (r *roff) heading(macro, title, text string) {
	fmt.Fprintf(r, "%s %s\n", macro, escapeRoff(title))
	if text != "" {
		fmt.Fprintln(r, escapeRoff(text))
	}
}

func (r *roff) entry(term, text string) {
	fmt.Fprintf(r, ".TP\n\\fB%s\\fR\n%s\n", escapeRoff(strings.TrimSpace(term)), escapeRoff(text))
}

func (r *roff) flags(flags []checks.Flag) {
	for _, flag := range flags {
		r.entry("--"+flag.Name+" "+flag.Arg, flagUsage(flag))
	}
}
