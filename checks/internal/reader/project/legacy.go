package project

import (
	"cmp"
	"path/filepath"
	"regexp"
	"strings"

	"selfcheck/internal/files"
)

// readLegacy takes the name and the package directories from setup.cfg, and
// from setup.py where they are literals. It is never run.
func (p *Python) readLegacy() {
	config, _ := p.Files.ReadText(filepath.Join(p.Dir, "setup.cfg")) // a project need have neither
	script, _ := p.Files.ReadText(filepath.Join(p.Dir, "setup.py"))
	options := iniOptions(config)
	p.Name = cmp.Or(p.Name, options["metadata.name"])
	for line := range strings.Lines(options["options.package_dir"]) {
		if name, dir, ok := strings.Cut(line, "="); ok {
			p.declare(strings.TrimSpace(name), strings.TrimSpace(dir))
		}
	}
	_, call, found := strings.Cut(script, "setup(")
	if !found {
		return
	}
	// Of several, one may be an extension's.
	if names := regexp.MustCompile(`\bname\s*=\s*(?:["']([\w.-]+)["']\s*[,)])?`).FindAllStringSubmatch(call, 2); len(names) == 1 {
		p.Name = cmp.Or(p.Name, names[0][1])
	}
	dirs := regexp.MustCompile(`\bpackage_dir\s*=\s*\{[^}]*`).FindString(call)
	for _, pair := range regexp.MustCompile(`["']([\w.]*)["']\s*:\s*["']([^"']*)["']\s*(?:,|$)`).FindAllStringSubmatch(dirs, -1) {
		p.declare(pair[1], pair[2])
	}
}

// iniOptions maps section.key to the value, whose further lines are indented.
func iniOptions(text string) map[string]string {
	lines := map[string][]string{}
	var section, key string
	for _, line := range files.Lines(text) {
		switch trimmed := strings.TrimSpace(line); {
		case trimmed == "" || trimmed[0] == '#' || trimmed[0] == ';':
		case line[0] == ' ' || line[0] == '\t':
			lines[key] = append(lines[key], trimmed)
		case line[0] == '[':
			section = strings.Trim(trimmed, "[]")
		default:
			name, value, _ := strings.Cut(line, "=")
			key = section + "." + strings.TrimSpace(name)
			lines[key] = []string{value}
		}
	}
	options := map[string]string{}
	for key, value := range lines {
		options[key] = strings.TrimSpace(strings.Join(value, "\n"))
	}
	return options
}
