package services

import (
	"cmp"
	"path/filepath"
	"regexp"
	"strings"

	"selfcheck/internal/files"
	"selfcheck/internal/host"
	"selfcheck/internal/memo"
)

var variableName = memo.Pattern(`^[A-Za-z_]\w*$`)

func isVariableName(name string) bool { return variableName().MatchString(name) }

// readEnvironment applies Environment=, then EnvironmentFile=, then UnsetEnvironment=, wherever each is written.
func (u unitReader) readEnvironment() error {
	u.ManagerEnv = host.Env{"PATH": u.searchPath()}
	if u.PerUser || u.Account != nil {
		u.ManagerEnv = u.ManagerEnv.With(loginVariables(*cmp.Or(u.Account, &u.manager)))
	}
	variables := map[string]variable{}
	for _, a := range u.settings["Environment"] {
		words, closed := splitWords(a.value, unescapeC)
		if !closed {
			words = words[:len(words)-1]
		}
		sound := closed
		for _, w := range words {
			name, value, assigns := strings.Cut(u.fillSpecifiers(w.text), "=")
			if assigns && isVariableName(name) {
				variables[name] = variable{value, value, a.File}
			} else {
				sound = false
			}
		}
		if !sound {
			u.Ignored = append(u.Ignored, a.Place)
		}
	}
	u.setVariables(u.q, variables)
	for _, a := range u.settings["EnvironmentFile"] {
		if err := u.readEnvironmentFiles(a); err != nil {
			return err
		}
	}
	for _, a := range u.settings["UnsetEnvironment"] {
		words, _ := splitWords(a.value, unescapeC)
		for _, w := range words {
			if name, value, onlyThatValue := strings.Cut(u.fillSpecifiers(w.text), "="); !onlyThatValue || u.Env[name] == value {
				u.Env = u.Env.Without(name)
			}
		}
	}
	return nil
}

func (u unitReader) readEnvironmentFiles(a assignment) error {
	pattern, optional := strings.CutPrefix(u.fillSpecifiers(a.value), "-")
	if !filepath.IsAbs(pattern) {
		u.Ignored = append(u.Ignored, a.Place)
		return nil
	}
	paths := []string{pattern}
	if _, err := u.fsys.Stat(pattern); files.Absent(err) {
		paths = glob(u.fsys, pattern)
	}
	if len(paths) == 0 && !optional {
		u.block(NoEnvFile, a.Place, pattern)
	}
	for _, path := range paths {
		text, err := u.fsys.ReadText(path)
		if err != nil {
			return err
		}
		env, secrets := parseEnvironmentFile(text), newAuditor(u.q).Secrets
		for name, value := range env {
			secrets.AddFrom(name, value)
			u.SetIn[name] = path
		}
		u.Foreign.AddVariables(u.fsys, env)
		u.Env, u.EnvFiles = u.Env.With(env), append(u.EnvFiles, path)
	}
	return nil
}

// parseEnvironmentFile follows systemd, whose format is not dotenv's: a line with export
// sets nothing, a # after a value belongs to it, and nothing is expanded.
func parseEnvironmentFile(text string) host.Env {
	const quoted = `'[^']*'|"(?:[^"\\]|\\[\s\S])*"`
	line := regexp.MustCompile(`(?m)^[ \t]*([^#;=\s][^=\n]*)=[ \t]*((?:(?:` + quoted + `)[ \t]*)*)((?:[^\\\n]|\\[\s\S])*)`)
	part, escape, escapeInQuotes := regexp.MustCompile(quoted), regexp.MustCompile(`\\(?:\n|(.))`), regexp.MustCompile("\\\\(?:\n|([\"\\\\`$]))")
	env := host.Env{}
	for _, match := range line.FindAllStringSubmatch(strings.ReplaceAll(text, "\r\n", "\n"), -1) {
		var value strings.Builder
		for _, piece := range part.FindAllString(match[2], -1) {
			inner := piece[1 : len(piece)-1]
			if piece[0] == '"' {
				inner = escapeInQuotes.ReplaceAllString(inner, "$1")
			}
			value.WriteString(inner)
		}
		value.WriteString(escape.ReplaceAllString(strings.TrimRight(match[3], blanks), "$1"))
		if name := strings.TrimSpace(match[1]); isVariableName(name) {
			env[name] = value.String()
		}
	}
	return env
}
