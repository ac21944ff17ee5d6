package mcpconfig

import (
	"cmp"
	"encoding/json"
	"path/filepath"
	"slices"
	"strings"

	"selfcheck/internal/files"
)

const registryName = "mcp_registry.jsonl"

// agentDirs returns the agent that the working directory is in, or else all
// the agents of the nearest project.
func (s *search) agentDirs() []string {
	for _, dir := range s.ancestors() {
		if filepath.Base(filepath.Dir(dir)) == ".lingtai" {
			return []string{dir}
		}
		home := filepath.Join(dir, ".lingtai")
		var agents []string
		for _, name := range s.Files.Names(home) {
			if agent := filepath.Join(home, name); s.Files.IsDir(agent) {
				agents = append(agents, agent)
			}
		}
		if len(agents) > 0 {
			return agents
		}
	}
	return nil
}

// unregistered holds a definition against the agent's registry, and notes
// whether it is one of the bundled servers.
func (s *search) unregistered(c *client, d *definition) *Off {
	path := filepath.Join(d.dir, registryName)
	off := &Off{Reason: NotRegistered, File: path, Field: "name", Verified: true}
	text, err := s.Files.ReadText(path)
	if err == nil {
		s.result.Searched = append(s.result.Searched, path)
	} else if !files.Absent(err) {
		s.reportBroken(Broken{Client: c.name, File: path, Err: err})
		off.Verified = false
	}
	number := 0
	for line := range strings.Lines(text) {
		number++
		var record map[string]any
		if !strings.Contains(line, s.Name) || json.Unmarshal([]byte(line), &record) != nil || record["name"] != s.Name {
			continue
		}
		if lacking := lackingField(record); lacking != "" {
			// The validation has changed between versions of the kernel.
			off.Field, off.Line, off.Verified = lacking, number, false
			continue
		}
		d.curated = record["source"] == "lingtai-curated"
		return nil
	}
	// The kernel registers its addons as it starts.
	if slices.Contains(asTexts(d.doc.at("addons")), s.Name) {
		d.curated = true
		return nil
	}
	return off
}

// lackingField names a field without which the kernel drops a record.
func lackingField(record map[string]any) string {
	target := "command"
	if record["transport"] == "http" {
		target = "url"
	}
	for _, name := range []string{"summary", "transport", "source", target} {
		if asText(record[name]) == "" {
			return name
		}
	}
	return ""
}

// launchCurated follows newer kernels, which start a bundled server in the
// agent's own interpreter whatever the entry says. Older ones need a command.
func (l *launcher) launchCurated() {
	if l.server.Command != "" {
		l.server.CommandUncertain = true
		return
	}
	venv := l.abs(l.def.dir, cmp.Or(asText(l.def.doc.at("venv_path")), "~/.lingtai-tui/runtime/venv"))
	l.server.Command = filepath.Join(venv, "bin", "python")
	if l.GOOS == "windows" {
		l.server.Command = filepath.Join(venv, "Scripts", "python.exe")
	}
	l.server.Args = []string{"-m", "lingtai.mcp_servers." + l.Name}
}
