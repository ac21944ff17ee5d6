package services

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"path/filepath"
	"strings"

	"howett.net/plist"

	"selfcheck/internal/files"
	"selfcheck/internal/host"
)

const launchdPath = "/usr/bin:/bin:/usr/sbin:/sbin"

// A job is the part of a property list that says what starts.
type job struct {
	Label, Program, UserName        string
	WorkingDirectory, RootDirectory string
	ProgramArguments                []string
	// Disabled is a Boolean, or in Apple's own jobs a dictionary of conditions.
	Disabled any
	// Only the presence of a schedule counts.
	StartInterval, StartCalendarInterval any
	// launchd steps over a value that is no string.
	EnvironmentVariables map[string]any
}

// jobFiles returns the property lists that are named after a label. Where there is none
// and byContent is set, it opens the others, since a file's name is only a convention.
func jobFiles(h *host.Host, label string, byContent bool) []string {
	dirs := []string{filepath.Join(h.User.Home, "Library/LaunchAgents"), "/Library/LaunchAgents", "/Library/LaunchDaemons"}
	var found []string
	for _, dir := range append(dirs, "/System/Library/LaunchAgents", "/System/Library/LaunchDaemons") {
		if file := filepath.Join(dir, strings.TrimSuffix(label, ".plist")+".plist"); h.Files.Exists(file) {
			found = append(found, file)
		}
	}
	if len(found) > 0 || !byContent {
		return found
	}
	for _, dir := range dirs {
		for _, file := range h.Files.Glob(dir, "*.plist") {
			if j, err := parseJob(h.Files, file); err == nil && j.Label == label {
				found = append(found, file)
			}
		}
	}
	return found
}

func parseJob(fsys *files.FS, file string) (j job, err error) {
	data, err := fsys.Read(file)
	if err != nil {
		return j, err
	}
	if !bytes.HasPrefix(data, []byte("bplist")) {
		data = []byte(files.Text(data))
	}
	// The library panics on some damaged binary lists.
	defer func() {
		if recover() != nil || err != nil {
			err = Place{file, faultyXMLLine(data)}.fault("a valid property list of a launchd job")
		}
	}()
	_, err = plist.Unmarshal(data, &j)
	return j, err
}

// faultyXMLLine returns 0 for a binary list, and for sound XML.
func faultyXMLLine(data []byte) int {
	var syntax *xml.SyntaxError
	if !bytes.HasPrefix(data, []byte("bplist")) && errors.As(xml.Unmarshal(data, new(struct{})), &syntax) {
		return syntax.Line
	}
	return 0
}

func readJob(q Query, file string) (*Service, error) {
	fsys, at := q.Host.Files, Place{File: file}
	j, err := parseJob(fsys, file)
	namedAfterIt := filepath.Base(file) == strings.TrimSuffix(q.Name, ".plist")+".plist"
	if err != nil || j.Label != q.Name && !namedAfterIt {
		return nil, err
	}
	s := &Service{
		Manager: Launchd, Name: cmp.Or(j.Label, q.Name), PerUser: filepath.Base(filepath.Dir(file)) != "LaunchDaemons",
		File: file, Cwd: "/", ManagerEnv: host.Env{"PATH": launchdPath}, Disabled: j.Disabled == true,
		Scheduled: j.StartInterval != nil || j.StartCalendarInterval != nil,
	}
	if j.Label == "" {
		s.block(NoLabel, at, "")
	}
	if j.WorkingDirectory != "" {
		s.Cwd, s.CwdFile = fsys.Join("/", j.WorkingDirectory), file
	}
	if j.RootDirectory != "" && j.RootDirectory != "/" {
		s.block(OtherRoot, at, "")
	}
	// An agent runs as its user, whatever it asks for.
	if !s.PerUser && j.UserName != "" {
		s.setUser(j.UserName, file)
	}
	if s.PerUser || s.Account != nil {
		s.ManagerEnv = s.ManagerEnv.With(loginVariables(*cmp.Or(s.Account, &q.Host.User)))
	}
	variables := map[string]variable{}
	for name, value := range j.EnvironmentVariables {
		if text, isText := value.(string); isText {
			variables[name] = variable{text, text, file}
		}
	}
	s.setVariables(q, variables)

	c := Command{Program: j.Program, File: file}
	if len(j.ProgramArguments) > 0 {
		c.Program, c.Args = cmp.Or(j.Program, j.ProgramArguments[0]), j.ProgramArguments[1:]
	}
	if c.Program == "" {
		s.block(NoCommand, at, "")
		return s, nil
	}
	s.locate(fsys, &c, launchdPath, at)
	s.addCommand(q, c, c.Args)
	return s, nil
}
