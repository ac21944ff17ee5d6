package executable

import (
	"path/filepath"
	"regexp"
	"strings"

	"selfcheck/internal/files"
)

// IsBatch reports whether a file is named as a script for cmd.
func IsBatch(path string) bool {
	ext := strings.ToLower(filepath.Ext(path))
	return ext == ".cmd" || ext == ".bat"
}

// parseCmdShim reads the batch file that npm, pnpm and Yarn write where Unix has a link.
// The target is relative to the shim, and empty for any other text.
func parseCmdShim(text string) (target string, byNode bool) {
	call := regexp.MustCompile(`(?mi)^(.*)"%(?:dp0%|~dp0)\\([^"%]+)"\s+%\*\s*$`).FindStringSubmatch(text)
	if call == nil {
		return "", false
	}
	before := strings.TrimSpace(call[1])
	isNPMs := strings.Contains(text, ":find_dp0")
	switch {
	case isNPMs && before == "":
		return call[2], false
	case isNPMs && strings.Contains(text, `"_prog=node"`), strings.HasPrefix(text, "@") && strings.Contains(text, `IF EXIST "%~dp0\node.exe"`):
		return call[2], true
	}
	return "", false
}

// followCmdShim makes of a shim what the link would be.
func (f Finder) followCmdShim(p *Program, text string) {
	target, byNode := parseCmdShim(text)
	if target == "" {
		return
	}
	dir := filepath.Dir(p.File())
	target = files.JoinAsText(dir, target)
	p.Chain, p.real = append(p.Chain, target), f.Files.Real(target)
	info, err := f.Files.Stat(target)
	if err != nil {
		p.Fault = DeadLink
		return
	}
	p.Modified = info.ModTime()
	if !byNode {
		return
	}
	p.Script = &Script{Interpreter: "node"}
	if beside := filepath.Join(dir, "node.exe"); f.Files.IsFile(beside) {
		p.Script.Interpreter = beside
	}
	if hit := f.Find(p.Script.Interpreter).First(); hit != nil {
		p.Script.Runs = hit.Final()
	}
}
