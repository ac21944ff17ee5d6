package executable

import (
	"regexp"
	"slices"
	"strings"
	"testing"
)

var versionSamples = map[string]Version{
	"git version 2.39.5\n":                        {Token: "2.39.5"},
	"go version go1.26.8 linux/amd64":             {Token: "1.26.8"},
	"GNU bash, version 5.2.15(1)-release":         {Token: "5.2.15"},
	"Python 3.13.0rc1":                            {Token: "3.13.0rc1"},
	"less 590 (GNU regular expressions)":          {Token: "590"},
	"jq-1.7.1":                                    {Token: "1.7.1"},
	"acme/2.1.0 linux-x64 node-v20.1.0":           {Token: "2.1.0"},
	`{"version":"1.4.2"}`:                         {Token: "1.4.2"},
	"\x1b[1m1.4.2\x1b[0m":                         {Token: "1.4.2"},
	"Warning: libssl 1.1 is old\nacme 2.0":        {Token: "2.0"},
	"acme v1.2.0-4-g3f2a9b1-dirty":                {"v1.2.0-4-g3f2a9b1-dirty", "3f2a9b1"},
	"acme v1.2.0-4-g1234567":                      {"v1.2.0-4-g1234567", "1234567"},
	"acme 1.3.dev4+g3f2a9b1.d20260101":            {"1.3.dev4+g3f2a9b1.d20260101", "3f2a9b1"},
	"acme 3f2a9b1":                                {"3f2a9b1", "3f2a9b1"},
	"cargo 1.75.0 (1d8b05cdd 2023-11-20)":         {"1.75.0", "1d8b05cdd"},
	"acme 1.0\ncommit: 3f2a9b1\n":                 {"1.0", "3f2a9b1"},
	"v0.0.0-20211012122336-39d0f177ccd0":          {"v0.0.0-20211012122336-39d0f177ccd0", "39d0f177ccd0"},
	"acme 1.0 (build 20260101)":                   {Token: "1.0"},
	"acme 1.0+Zq8vK2mX7pLw4RtY9bNc3HsD":           {Token: "1.0"},
	"acme 1.0 (0123456789abcdef0123456789abcdef)": {Token: "1.0"},
	"usage: acme [-h]":                            {},
}

func TestParseVersion(t *testing.T) {
	for answer, want := range versionSamples {
		if got := ParseVersion(answer); got != want {
			t.Errorf("%q: got %+v, want %+v", answer, got, want)
		}
	}
}

func FuzzParseVersion(f *testing.F) {
	for answer := range versionSamples {
		f.Add(answer)
	}
	token, commit := regexp.MustCompile(`^[\w.+~()-]{0,80}$`), regexp.MustCompile(`^([0-9a-fA-F]{7,40})?$`)
	f.Fuzz(func(t *testing.T, answer string) {
		v := ParseVersion(answer)
		if !token.MatchString(v.Token) || !commit.MatchString(v.Commit) || !strings.Contains(answer, v.Token) || CompareVersions(v.Token, v.Token) != 0 {
			t.Fatalf("got %+v", v)
		}
	})
}

func TestCompareVersions(t *testing.T) {
	rising := []string{"0.9", "v1.2", "1.2.1", "1.10.0", "10"}
	if !slices.IsSortedFunc(rising, CompareVersions) || CompareVersions("1.10", "1.9") <= 0 || CompareVersions("v1.2.0-4-gabc", "1.2") != 0 {
		t.Error("versions are out of order")
	}
}

func TestOnlyVersionsAreTakenFromLinkerFlags(t *testing.T) {
	got := linkedVersion(`-s -X main.apiKey=9.9.9 -X 'main.version=v1.2.0' -X=main.commit=3f2a9b1`)
	if got != (Version{"v1.2.0", "3f2a9b1"}) {
		t.Errorf("got %+v", got)
	}
}

var shebangSamples = map[string][]string{
	"#!/bin/sh\necho":         {"/bin/sh"},
	"#! /usr/bin/python3\t-I": {"/usr/bin/python3", "-I"},
	"#!/bin/sh\r\n":           {"/bin/sh\r"},
	"#!/bin/sh\n'''exec' \"/a b/python\" \"$0\" \"$@\"\n":                                    {"/a b/python"},
	"#!/bin/sh\n'''exec' \"$(dirname -- \"$(realpath -- \"$0\")\")\"/'python' \"$0\" \"$@\"": {besideScript + "python"},
	"#!\n":    nil,
	"\x7fELF": nil,
}

func TestParseShebang(t *testing.T) {
	for head, want := range shebangSamples {
		if got := parseShebang([]byte(head)); !slices.Equal(got, want) {
			t.Errorf("%q: got %q, want %q", head, got, want)
		}
	}
	for _, words := range []string{"python -I", "-S python -I", "-Spython -I", "-S -u DEBUG -i A=b python -I"} {
		if got := pastEnv(strings.Fields(words)); !slices.Equal(got, []string{"python", "-I"}) {
			t.Errorf("env %s: got %q", words, got)
		}
	}
}

func FuzzShebang(f *testing.F) {
	for head := range shebangSamples {
		f.Add([]byte(head))
	}
	f.Add([]byte("#!/usr/bin/env -S -u A b=c python"))
	f.Fuzz(func(t *testing.T, head []byte) {
		words := parseShebang(head)
		if len(words) > 0 && string(head[:2]) != "#!" || slices.Contains(words, "") {
			t.Fatalf("got %q", words)
		}
		if len(words) > 1 && slices.Contains(pastEnv(words[1:]), "") {
			t.Fatalf("env runs an empty word of %q", words)
		}
	})
}
