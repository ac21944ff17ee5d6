package services

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"selfcheck/checks/internal/reader/audit"
	"selfcheck/checks/internal/reader/foreign"
	"selfcheck/internal/files"
	"selfcheck/internal/host"
)

// readProgram takes supervisord to have this shell's PATH and HOME, and the variables that the config refers to.
// Of a program with several processes it reads the first.
func readProgram(q Query, file string) (*Service, error) {
	config, err := readSupervisordConfig(q.Host, file)
	section := config.sectionOf(q.Name)
	if section == "" {
		return nil, err
	}
	_, name, _ := strings.Cut(section, ":")
	command := config.option(section, "command")
	s := &Service{Manager: Supervisord, Name: name, File: cmp.Or(command.File, file), Root: file, ManagerEnv: q.Host.Env.Only("PATH", "HOME")}
	e := expander{Service: s, host: q.Host, secrets: newAuditor(q).Secrets, variables: map[string]variable{}, names: map[string]string{
		"program_name": name, "group_name": config.groupOf(name),
		"process_num": cmp.Or(config.option(section, "numprocs_start").value, "0"),
		"numprocs":    cmp.Or(config.option(section, "numprocs").value, "1"),
	}}
	for _, from := range []string{"supervisord", section} {
		if err := e.readEnvironment(config.option(from, "environment")); err != nil {
			return nil, err
		}
	}
	s.setVariables(q, e.variables)
	// A name that takes a variable is not shown, and one that does not expand leaves the program's.
	if named := config.option(section, "process_name"); !strings.Contains(named.value, "ENV_") {
		if process, err := e.expand(named); err == nil {
			s.Name = cmp.Or(process, name)
		}
	}
	if group := e.names["group_name"]; group != s.Name {
		s.Name = group + ":" + s.Name
	}

	s.Cwd, s.CwdAssumed = filepath.Dir(file), true
	if files.Within(file, "/etc") {
		s.Cwd = "/"
	}
	for _, from := range []string{"supervisord", section} {
		dir := config.option(from, "directory")
		// supervisord expands a ~ in its own directory, and not in a program's.
		if from == "supervisord" && strings.HasPrefix(dir.value+"/", "~/") {
			dir.value = "%(ENV_HOME)s" + dir.value[1:]
		}
		if err := cmp.Or(e.readDirectory(dir), e.readUser(config.option(from, "user"))); err != nil {
			return nil, err
		}
	}
	return s, e.readCommand(q, command)
}

// An expander fills in Python's %(name)s as supervisord does.
type expander struct {
	*Service
	host *host.Host
	// secrets is nil where nothing that is filled in is kept.
	secrets *audit.Secrets
	names   map[string]string
	// variables are those that the config has set so far.
	variables map[string]variable
}

func (e expander) expand(o option) (string, error) { return e.fill(o, e.variable) }

// written leaves each variable as a reference, in the form that the audit knows.
func (e expander) written(o option) string {
	text, _ := e.fill(o, func(name string, _ Place) string { return "${" + name + "}" })
	return text
}

func (e expander) fill(o option, variable func(name string, at Place) string) (text string, err error) {
	if !strings.Contains(o.value, "%") {
		return o.value, nil
	}
	format := regexp.MustCompile(`%(?:%|\((\w+)\)([-0 +]*\d{0,3})([sd]))?`)
	text = format.ReplaceAllStringFunc(o.value, func(reference string) string {
		parts := format.FindStringSubmatch(reference)
		name, width, verb := parts[1], parts[2], parts[3]
		value, known := e.names[name]
		switch {
		case reference == "%%":
			return "%"
		case name == "here":
			value = filepath.Dir(o.File)
		case name == "host_node_name":
			value = hostName()
		case strings.HasPrefix(name, "ENV_"):
			value = variable(strings.TrimPrefix(name, "ENV_"), o.Place)
		case !known:
			err = o.fault("a value in which each % is doubled or starts a known expansion")
		}
		if number, notNumber := strconv.Atoi(value); verb == "d" && notNumber == nil {
			return fmt.Sprintf("%"+width+"d", number)
		}
		return value
	})
	return text, err
}

func (e expander) variable(name string, at Place) string {
	if own, set := e.variables[name]; set {
		return own.value
	}
	value, set := e.host.Env[name]
	if !set {
		e.block(UnsetVariable, at, audit.ShownName(name, 1))
		return "unset"
	}
	if e.secrets != nil {
		e.secrets.AddFrom(name, value)
	}
	e.Foreign.Add(e.host.Files, foreign.Source{Variable: audit.ShownName(name, 1)}, value)
	return value
}

func (e expander) readEnvironment(o option) error {
	text, err := e.expand(o)
	if err != nil {
		return err
	}
	values, sound := parsePairs(text)
	if !sound {
		return o.fault(`a list of KEY="value" pairs with commas between them`)
	}
	written, _ := parsePairs(regexp.MustCompile(`=([^\s,"']*\$\{[^\s,"']*)(,|\s|$)`).ReplaceAllString(e.written(o), `="$1"$2`))
	added := map[string]variable{}
	for name, value := range values {
		added[name] = variable{value, written[name], o.File}
	}
	maps.Copy(e.variables, added)
	return nil
}

// parsePairs reads tokens in fours, as supervisord does: a key, =, a value and any separator.
func parsePairs(text string) (pairs map[string]string, sound bool) {
	tokens := regexp.MustCompile(`"[^"]*"|'[^']*'|[\w/.+():-][\w/.+():'"-]*|\S`).FindAllString(text, -1)
	pairs = map[string]string{}
	for ; len(tokens) > 0; tokens = tokens[min(4, len(tokens)):] {
		if len(tokens) < 3 || tokens[1] != "=" {
			return pairs, false
		}
		pairs[tokens[0]] = strings.Trim(tokens[2], `'"`)
	}
	return pairs, true
}

func (e expander) readDirectory(o option) error {
	dir, err := e.expand(o)
	if dir != "" {
		e.Cwd, e.CwdFile = e.host.Files.Join(e.Cwd, dir), o.File
		e.CwdAssumed = e.CwdAssumed && !filepath.IsAbs(dir)
		e.Foreign.AddWritten(e.written(o))
	}
	return err
}

func (e expander) readUser(o option) error {
	name, err := e.expand(o)
	if name != "" {
		e.Account = nil
		e.setUser(name, o.File)
	}
	return err
}

func (e expander) readCommand(q Query, o option) error {
	line, err := e.expand(o)
	words, closed := splitWords(line, unescapeShlex)
	written, _ := splitWords(e.written(o), unescapeShlex)
	switch {
	case err != nil:
		return err
	case !closed:
		return o.fault("a command line with its quotes closed")
	case len(words) == 0:
		e.block(NoCommand, Place{File: e.File}, "")
		return nil
	}
	e.Foreign.AddWritten(written[0].text)
	e.addCommand(q, Command{Program: words[0].text, Args: texts(words[1:]), File: o.File}, texts(written[1:]))
	return nil
}
