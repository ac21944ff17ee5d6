package services

import (
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"sort"
	"strings"

	"gopkg.in/ini.v1"

	"selfcheck/internal/files"
	"selfcheck/internal/host"
)

// supervisordConfigs returns those that exist of the configs that supervisord, or its packages, start from.
func supervisordConfigs(h *host.Host) []string {
	return slices.DeleteFunc([]string{
		filepath.Join(h.Cwd, "supervisord.conf"), filepath.Join(h.Cwd, "etc/supervisord.conf"),
		"/etc/supervisord.conf", "/etc/supervisor/supervisord.conf", "/usr/local/etc/supervisord.conf", "/opt/homebrew/etc/supervisord.conf",
	}, func(file string) bool { return !h.Files.IsFile(file) })
}

// An option is a value as it is written.
type option struct {
	Place
	value string
}

// A supervisordConfig has the options of each section, with the included files on top.
type supervisordConfig map[string]map[string]option

func readSupervisordConfig(h *host.Host, file string) (supervisordConfig, error) {
	config := supervisordConfig{}
	if err := config.merge(h.Files, file); err != nil {
		return nil, err
	}
	// Includes of included files are not followed, as in supervisord.
	e := expander{Service: &Service{}, host: h}
	patterns, err := e.expand(config["include"]["files"])
	if err != nil {
		return nil, err
	}
	for pattern := range strings.FieldsSeq(patterns) {
		for _, included := range glob(h.Files, files.JoinAsText(filepath.Dir(file), pattern)) {
			hidden := strings.HasPrefix(filepath.Base(included), ".") && !strings.HasPrefix(filepath.Base(pattern), ".")
			if hidden || !h.Files.IsFile(included) {
				continue
			}
			if err := config.merge(h.Files, included); err != nil {
				return nil, err
			}
		}
	}
	return config, nil
}

func (c supervisordConfig) merge(fsys *files.FS, file string) error {
	text, err := fsys.ReadText(file)
	if err != nil {
		return err
	}
	lines := joinIndented(splitLines(text))
	parsed, err := parseINI(lines)
	if err != nil {
		// The library's errors quote the text, and give no position.
		line := 1 + sort.Search(len(lines)-1, func(i int) bool {
			_, err := parseINI(lines[:i+1])
			return err != nil
		})
		return Place{file, line}.fault("a section header or a key=value line")
	}
	for _, section := range parsed.Sections() {
		name := section.Name()
		if c[name] == nil {
			c[name] = map[string]option{}
		}
		for key, value := range section.KeysHash() {
			c[name][key] = option{Place{file, lineOf(lines, name, key)}, value}
		}
	}
	return nil
}

func parseINI(lines []string) (*ini.File, error) {
	options := ini.LoadOptions{InsensitiveKeys: true, IgnoreContinuation: true, IgnoreInlineComment: true, PreserveSurroundedQuote: true}
	return ini.LoadSources(options, []byte(strings.Join(lines, "\n")))
}

// lineOf finds a key that can be at fault, and returns 0 for the others.
func lineOf(lines []string, section, key string) int {
	if !slices.Contains([]string{"command", "environment", "directory", "user", "files"}, key) {
		return 0
	}
	header := slices.Index(lines, "["+section+"]") + 1
	return header + 1 + slices.IndexFunc(lines[header:], func(line string) bool { return strings.HasPrefix(strings.ToLower(line), key) })
}

// joinIndented applies the two rules in which Python's configparser differs from the library: a comment
// may follow any line after a blank, and a line continues a value only if it is indented further than the key.
func joinIndented(lines []string) []string {
	comment := regexp.MustCompile(`(^|\s)[;#].*`)
	pieces := make([][]string, len(lines))
	key, keyIndent := -1, 0
	for i, line := range lines {
		text := strings.TrimSpace(comment.ReplaceAllString(line, ""))
		switch indent := len(line) - len(strings.TrimLeft(line, blanks)); {
		case text == "":
		case key >= 0 && indent > keyIndent:
			pieces[key] = append(pieces[key], text)
		case text[0] == '[':
			pieces[i], key = []string{text}, -1
		default:
			pieces[i], key, keyIndent = []string{text}, i, indent
		}
	}
	joined := make([]string, len(lines))
	for i := range joined {
		joined[i] = strings.Join(pieces[i], " ")
	}
	return joined
}

// sectionOf takes a program's name, or group:process as supervisorctl prints it. It returns "" if there is no such program.
func (c supervisordConfig) sectionOf(name string) string {
	group, process, inGroup := strings.Cut(name, ":")
	for _, section := range slices.Sorted(maps.Keys(c)) {
		kind, program, _ := strings.Cut(section, ":")
		if !slices.Contains([]string{"program", "fcgi-program", "eventlistener"}, kind) {
			continue
		}
		if program == name {
			return section
		}
		if inGroup && c.groupOf(program) == group && c.hasProcess(section, program, process) {
			return section
		}
	}
	return ""
}

// hasProcess takes any number for the one in a process_name.
func (c supervisordConfig) hasProcess(section, program, process string) bool {
	if process == program || process == "*" {
		return true
	}
	names := strings.NewReplacer("%(program_name)s", program, "%(group_name)s", c.groupOf(program))
	parts := regexp.MustCompile(`%\(\w+\)[-0 +]*\d*[sd]`).Split(names.Replace(c.option(section, "process_name").value), -1)
	for i, part := range parts {
		parts[i] = regexp.QuoteMeta(part)
	}
	matches, err := regexp.MatchString("^"+strings.Join(parts, `\d+`)+"$", process)
	return matches && err == nil
}

func (c supervisordConfig) option(section, key string) option {
	if own, set := c[section][key]; set {
		return own
	}
	return c[ini.DefaultSection][key]
}

// groupOf returns the group that lists a program, which otherwise forms its own.
func (c supervisordConfig) groupOf(program string) string {
	for section, options := range c {
		members := strings.Fields(strings.ReplaceAll(options["programs"].value, ",", " "))
		if group, isGroup := strings.CutPrefix(section, "group:"); isGroup && slices.Contains(members, program) {
			return group
		}
	}
	return program
}
