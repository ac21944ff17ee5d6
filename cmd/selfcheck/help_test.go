package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"mvdan.cc/sh/v3/shell"

	"selfcheck/checks"
)

func TestHelpFitsATerminal(t *testing.T) {
	pages := []string{overview(), redactHelp}
	for _, check := range checks.All() {
		pages = append(pages, assertionHelp(check))
	}
	for line := range strings.SplitSeq(strings.Join(pages, ""), "\n") {
		if len(line) > helpWidth {
			t.Errorf("too long: %s", line)
		}
	}
}

func TestExamplesParse(t *testing.T) {
	for _, check := range checks.All() {
		for _, example := range check.Examples {
			line, _, _ := strings.Cut(example, " >")
			words, err := shell.Fields(strings.ReplaceAll(line, "$(", "("), nil)
			if err != nil || words[1] != check.Name {
				t.Fatalf("%s: %v", example, err)
			}
			if _, _, err := parseFlags(check, words[2:]); err != nil {
				t.Errorf("%s: %v", example, err)
			}
		}
	}
}

func TestManualHasEveryFlag(t *testing.T) {
	pages, _ := filepath.Glob("../../docs/*.md")
	var manual string
	for _, page := range pages {
		text, err := os.ReadFile(page)
		if err != nil {
			t.Fatal(err)
		}
		manual += string(text)
	}
	flags := commonFlags
	for _, check := range checks.All() {
		flags = append(flags, check.Flags...)
		if !strings.Contains(manual, "\n| [`"+check.Name+"`](") {
			t.Errorf("docs/assertions.md has no row for %s", check.Name)
		}
	}
	for _, flag := range flags {
		if !strings.Contains(manual, "`--"+flag.Name) {
			t.Errorf("the manual lacks --%s", flag.Name)
		}
	}
}
