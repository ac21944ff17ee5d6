package main

import (
	"errors"
	"io/fs"
	"slices"
	"strings"

	"selfcheck/checks"
	"selfcheck/internal/files"
	"selfcheck/internal/tomlfile"
	"selfcheck/report"
)

const profileName = ".selfcheck.toml"

// A profile holds defaults by assertion.
type profile map[string]checks.Defaults

func readProfile(fsys *files.FS, origin checks.Origin) (profile, error) {
	doc, err := tomlfile.Read(fsys, origin.File)
	if syntax, ok := errors.AsType[*files.SyntaxError](err); ok {
		return nil, usage(say("%s, line %s, is not %s", origin.Describe(), report.Number(syntax.Line), report.Name(syntax.Want)),
			say(`values are quoted, as in subject = "acme"; a Windows path takes single quotes`))
	} else if failed, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, usage(say("%s cannot be read: %s", origin.Describe(), report.Name(failed.Err.Error())), say("repair or remove it"))
	}
	return parseProfile(doc, origin)
}

// parseProfile checks every table, so that a slip shows before the day it matters.
func parseProfile(doc tomlfile.Table, origin checks.Origin) (profile, error) {
	p := profile{}
	for _, name := range doc.Keys() {
		check := checks.Named(strings.ToLower(name))
		if _, repeated := p[strings.ToLower(name)]; check == nil || doc.Table(name) == nil || repeated {
			hint := say("put each key under its assertion, such as [import], once")
			if guess := closest(name, assertionNames()); guess != "" && check == nil {
				hint = say("did you mean [%s]?", report.Name(guess))
			}
			return nil, usage(say(`%s: "%s" is not the table of an assertion`, origin.Describe(), report.Prose(name)), hint)
		}
		defaults, err := parseTable(check, doc.Table(name), origin)
		if err != nil {
			return nil, err
		}
		p[check.Name] = defaults
	}
	return p, nil
}

// profileKeys are all that a file may set. A cloned file must never be able to switch redaction off.
func profileKeys(check *checks.Check) []checks.Flag {
	keys := slices.DeleteFunc(slices.Clone(check.Flags), func(flag checks.Flag) bool { return !flag.InProfile })
	if check.Subject != "" {
		keys = append(keys, checks.Flag{Name: checks.SubjectKey})
	}
	return keys
}

func parseTable(check *checks.Check, table tomlfile.Table, origin checks.Origin) (checks.Defaults, error) {
	d := checks.Defaults{Flags: map[string][]string{}, Origin: origin}
	allowed := profileKeys(check)
	var names []string
	for _, key := range allowed {
		names = append(names, key.Name)
	}
	for _, written := range table.Keys() {
		where := say(`%s: "%s" in [%s]`, origin.Describe(), report.Prose(written), report.Name(check.Name))
		name, values := strings.ReplaceAll(strings.ToLower(written), "_", "-"), table.Strings(written)
		list, isList := table[written].([]any)
		switch i := slices.Index(names, name); {
		case i < 0 && closest(name, names) != "":
			return d, usage(say("%s is not a key", where), say("did you mean %s?", report.Name(closest(name, names))))
		case i < 0:
			return d, usage(say("%s is not a key", where), say("a profile may set only: %s", report.Name(strings.Join(names, ", "))))
		case d.Flags[name] != nil:
			return d, usage(say("%s is set twice", where), say("keep one spelling"))
		case isList && !allowed[i].Repeats:
			return d, usage(say("%s is a list", where), say("give it one quoted value"))
		case isList && len(values) != len(list), !isList && len(values) == 0, slices.Contains(values, ""):
			return d, usage(say("%s is empty, or not a string", where), say(`quote it, as in expect-version = "1.10"`))
		}
		d.Flags[name] = values
	}
	d.Subject = strings.Join(d.Flags[checks.SubjectKey], "")
	delete(d.Flags, checks.SubjectKey)
	return d, nil
}
