package launcher

import (
	"regexp"
	"slices"
	"strings"

	"selfcheck/internal/host"
	"selfcheck/internal/words"
)

// cmd follows cmd /c through any cd and set to the one command that it starts.
func (w *walk) cmd(c Call) Kind {
	w.via("cmd /c")
	at := slices.IndexFunc(c.Args, func(arg string) bool { return !words.In(strings.ToLower(arg), "/d /s /q /a /u /e:on /v:off") })
	if at < 0 || !strings.EqualFold(c.Args[at], "/c") {
		return Opaque
	}
	line := c.Args[at+1:]
	if len(line) == 1 && !w.Files.IsFile(w.Files.Join(c.Cwd, line[0])) {
		text := line[0]
		line = splitCmdLine(text)
		if w.Shell == nil {
			w.Shell = &ShellText{Text: text, Words: line}
		}
	}
	line, known := w.expandPercents(line, c.Env)
	if !known || slices.ContainsFunc(line, hasCmdSyntax) {
		return Opaque
	}
	for end := slices.Index(line, "&&"); end >= 0; end = slices.Index(line, "&&") {
		if c, known = w.cmdStep(c, line[:end]); !known {
			return Opaque
		}
		if !w.Files.IsDir(c.Cwd) {
			return w.at(NoDirectory, c.Cwd)
		}
		line = line[end+1:]
	}
	if len(line) > 0 && strings.EqualFold(line[0], "call") {
		line = line[1:]
	}
	if len(line) == 0 || words.In(strings.ToLower(line[0]), cmdBuiltins) {
		return Opaque
	}
	return w.follow(Call{line[0], line[1:], c.Env, c.Cwd})
}

const cmdBuiltins = "cd chdir copy del dir echo exit for if md mkdir path popd pushd rem set setlocal start type"

func hasCmdSyntax(word string) bool { return word != "&&" && strings.ContainsAny(word, "&|<>^") }

// cmdStep applies a command that only prepares for the next one.
func (w *walk) cmdStep(c Call, step []string) (next Call, known bool) {
	step = slices.DeleteFunc(slices.Clone(step), func(word string) bool { return strings.EqualFold(word, "/d") })
	if len(step) < 2 {
		return c, false
	}
	switch verb, operand := strings.ToLower(step[0]), strings.Join(step[1:], " "); {
	case words.In(verb, "cd chdir pushd"):
		c.Cwd = w.Files.Join(c.Cwd, operand)
	case verb == "set" && strings.Index(operand, "=") > 0 && operand[0] != '/':
		c.Env = c.Env.With(host.ParseEnv([]string{operand}))
	default:
		return c, verb == "chcp"
	}
	return c, true
}

// splitCmdLine splits at spaces and around &&, outside quotes. A backslash escapes nothing.
func splitCmdLine(text string) []string {
	found := regexp.MustCompile(`&&|(?:"[^"]*"?|[^\s"&])+|&`).FindAllString(text, -1)
	for i, word := range found {
		found[i] = strings.ReplaceAll(word, `"`, "")
	}
	return found
}

// expandPercents fills in each %NAME% before anything runs, as cmd does. The real client may have one that is unset here.
func (w *walk) expandPercents(line []string, env host.Env) (expanded []string, allSet bool) {
	allSet = true
	reference := regexp.MustCompile(`%[A-Za-z_~][^%\s]*%`)
	for _, word := range line {
		expanded = append(expanded, reference.ReplaceAllStringFunc(word, func(written string) string {
			name := host.Key(strings.Trim(written, "%"))
			value, set := env[name]
			allSet = allSet && set
			w.Foreign.AddVariables(w.Files, env.Only(name))
			return value
		}))
	}
	return expanded, allSet
}
