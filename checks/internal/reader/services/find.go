package services

import (
	"path/filepath"
	"regexp"
	"strings"

	"selfcheck/internal/files"
	"selfcheck/internal/host"
)

// Find returns the definitions of a name, under every manager.
func Find(q Query) Result {
	var found Result
	if q.Config != "" {
		findInConfig(q, &found)
		return found
	}
	if !isPlainName(q.Name) {
		return found
	}
	for _, perUser := range []bool{true, false} {
		found.add(readUnit(q, locateUnit(q.Host.Files, unitDirs(q.Host, perUser), unitName(q.Name)), perUser))
	}
	for _, file := range jobFiles(q.Host, q.Name, len(found.Services) == 0) {
		found.add(readJob(q, file))
	}
	for _, file := range supervisordConfigs(q.Host) {
		program, err := readProgram(q, file)
		found.add(program, err)
		if program != nil {
			break
		}
	}
	if crontab := filepath.Join("/etc/cron.d", q.Name); q.Host.Files.IsFile(crontab) {
		found.Crontab = crontab
	}
	return found
}

// Defined reports whether a service has that name here. It is cheap enough for a hint:
// it looks for units and launchd jobs by their file names, and parses only supervisord's configs.
func Defined(h *host.Host, name string) bool {
	if !isPlainName(name) {
		return false
	}
	for _, perUser := range []bool{true, false} {
		if len(unitFiles(h.Files, unitDirs(h, perUser), unitName(name))) > 0 {
			return true
		}
	}
	for _, file := range supervisordConfigs(h) {
		if config, err := readSupervisordConfig(h, file); err == nil && config.sectionOf(name) != "" {
			return true
		}
	}
	return len(jobFiles(h, name, false)) > 0
}

func isPlainName(name string) bool { return name != "" && !strings.ContainsAny(name, "/\x00") }

// findInConfig tells the kind of a file by its name, or else by its content.
func findInConfig(q Query, found *Result) {
	text, err := q.Host.Files.ReadText(q.Config)
	holds := func(pattern string) bool { return regexp.MustCompile(pattern).MatchString(text) }
	switch extension := filepath.Ext(q.Config); {
	case extension == unitSuffix:
		found.add(readNamedUnit(q))
	case err != nil:
		found.add(nil, err)
	case extension == ".plist", holds(`^\s*(bplist|<\?xml|<plist)`):
		found.add(readJob(q, q.Config))
	case holds(`(?m)^\s*\[Service\]`):
		found.add(readNamedUnit(q))
	case !holds(`(?m)^\s*\[`) && holds(`(?m)^\s*(@[a-z]+|[\d*][\d*/,-]*([ \t]+[\w*/,-]+){4})[ \t]+\S`):
		found.Crontab = q.Config
	default:
		found.add(readProgram(q, q.Config))
	}
}

// glob matches an absolute pattern.
func glob(fsys *files.FS, pattern string) []string {
	dir := filepath.Dir(pattern)
	for strings.ContainsAny(dir, "*?[") && dir != filepath.Dir(dir) {
		dir = filepath.Dir(dir)
	}
	return fsys.Glob(dir, files.Rel(dir, pattern))
}
