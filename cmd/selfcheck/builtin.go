package main

import (
	"cmp"
	"embed"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"selfcheck/checks"
	"selfcheck/internal/files"
	"selfcheck/internal/host"
	"selfcheck/internal/tomlfile"
	"selfcheck/report"
)

//go:embed profiles/*.toml
var builtInFiles embed.FS

// A builtIn is a profile for a runtime with a venv in a well-known place. Its
// file has one table more than a user's, [builtin], which docs/profiles.md describes.
type builtIn struct {
	name   string
	doc    tomlfile.Table
	venv   string
	stamps map[string]string
	// source is the runtime's project in the current checkout, if it has one.
	source string
	// agentFile holds the settings of the agent whose directory this is, if any. Its agentKey may name another venv.
	agentFile, agentKey string
}

// builtIns returns first those whose checkout or agent the current directory is in.
func builtIns(h *host.Host) []builtIn {
	var here, others []builtIn
	entries, _ := builtInFiles.ReadDir("profiles") // a test reads these same files
	for _, entry := range entries {
		text, _ := builtInFiles.ReadFile("profiles/" + entry.Name())
		b := builtIn{name: strings.TrimSuffix(entry.Name(), ".toml"), stamps: map[string]string{}}
		b.doc, _ = tomlfile.Parse(entry.Name(), string(text))
		table := b.doc.Table("builtin")
		delete(b.doc, "builtin")
		b.venv = chooseVenv(h, table.Strings("venvs"))
		for _, distribution := range table.Keys("stamps") {
			b.stamps[distribution] = table.String("stamps", distribution)
		}
		b.source = projectInCheckout(h.Files, h.Cwd, table.String("source"))
		b.agentFile, b.agentKey = agentFile(h.Files, h.Cwd, table.Table("agent")), table.String("agent", "venv-key")
		if b.source != "" || b.agentFile != "" {
			here = append(here, b)
		} else {
			others = append(others, b)
		}
	}
	return append(here, others...)
}

// chooseVenv returns the first place that exists, or that a variable names outright.
func chooseVenv(h *host.Host, places []string) string {
	var first string
	for _, place := range places {
		variable, rest, _ := strings.Cut(place, "/")
		if strings.HasPrefix(variable, "$") && h.Env[variable[1:]] == "" {
			continue
		}
		venv := h.Abs(os.Expand(place, func(name string) string { return h.Env[name] }))
		if rest == "" || h.Files.IsDir(venv) {
			return venv
		}
		first = cmp.Or(first, venv)
	}
	return first
}

// projectInCheckout takes the outermost match, since a build leaves snapshots of the same name further down.
func projectInCheckout(fsys *files.FS, cwd, name string) (project string) {
	if name == "" {
		return ""
	}
	for dir := range files.Upwards(cwd) {
		if fsys.IsFile(filepath.Join(dir, name, "pyproject.toml")) {
			project = filepath.Join(dir, name)
		}
		if fsys.Exists(filepath.Join(dir, ".git")) {
			break
		}
	}
	return project
}

func agentFile(fsys *files.FS, cwd string, agent tomlfile.Table) string {
	if agent == nil {
		return ""
	}
	for dir := range files.Upwards(cwd) {
		file := filepath.Join(dir, agent.String("file"))
		if filepath.Base(filepath.Dir(dir)) == agent.String("parent") && fsys.Exists(file) {
			return file
		}
	}
	return ""
}

// agentVenv returns the venv that the current agent names for itself, or "".
func (b builtIn) agentVenv(fsys *files.FS) (string, error) {
	if b.agentFile == "" {
		return "", nil
	}
	var settings map[string]any
	text, err := fsys.ReadText(b.agentFile)
	if err == nil {
		err = decodeJSONC(text, &settings)
	}
	venv, isString := settings[b.agentKey].(string)
	if err != nil || !isString && settings[b.agentKey] != nil {
		return "", usage(say("%s cannot be read as JSON with a string in %s, so the agent's venv is not known", report.File(b.agentFile), report.Name(b.agentKey)),
			say("repair it, or name the venv with --python"))
	}
	return venv, nil
}

func decodeJSONC(text string, into any) error {
	// hujson recurses with no limit of its own, and wants a newline after a last comment.
	const mostBrackets = 10000
	data := []byte(text + "\n")
	if strings.Count(text, "[")+strings.Count(text, "{") < mostBrackets {
		var err error
		if data, err = hujson.Standardize(data); err != nil {
			return err
		}
	}
	return json.Unmarshal(data, into)
}

func (b builtIn) profile(unasked bool) (profile, error) {
	return parseProfile(b.doc, checks.Origin{BuiltIn: b.name, Unasked: unasked})
}

// apply fills the open settings, if the subject is the runtime's own or there is none.
func (b builtIn) apply(fsys *files.FS, check *checks.Check, settings map[string]checks.Setting, unasked bool) error {
	p, _ := b.profile(unasked) // a test parses each one
	d, hasTable := p[check.Name]
	subject := cmp.Or(subjectOf(settings), strings.Join(settings[checks.ModuleKey].Values, ""))
	switch {
	case takes(check, checks.PythonKey) && isOwnSubject(checks.Named("import"), subject, p["import"].Subject):
		d = checks.Defaults{Origin: p["import"].Origin} // the runtime's modules are in its venv, whichever assertion asks
	case !hasTable, subject != "" && !isOwnSubject(check, subject, d.Subject):
		return nil
	}
	var agentVenv string
	if takes(check, checks.PythonKey) && settings[checks.PythonKey].Values == nil {
		var err error
		if agentVenv, err = b.agentVenv(fsys); err != nil {
			return err
		}
	}
	if unasked && agentVenv == "" && !fsys.IsDir(b.venv) {
		return nil
	}
	if agentVenv != "" {
		// Nobody named this file, and a clone may have brought it.
		settings[checks.PythonKey] = checks.Setting{Values: []string{agentVenv}, Origin: checks.Origin{File: b.agentFile, Unasked: true}}
	}
	adopt(check, settings, d)
	if takes(check, checks.PythonKey) {
		d.Flags = map[string][]string{checks.PythonKey: {b.venv}}
		if takes(check, checks.SourceKey) && b.source != "" {
			d.Flags[checks.SourceKey] = []string{b.source}
		}
		adopt(check, settings, d)
	}
	return nil
}

func takes(check *checks.Check, name string) bool {
	return slices.ContainsFunc(check.Flags, func(flag checks.Flag) bool { return flag.Name == name })
}
