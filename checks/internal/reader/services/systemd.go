package services

import (
	"cmp"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"selfcheck/internal/files"
	"selfcheck/internal/host"
)

const systemdPath = "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin"

// A unitReader applies the assignments of a unit and its drop-ins.
type unitReader struct {
	*Service
	q    Query
	fsys *files.FS
	// manager is the account of the manager itself.
	manager host.Account
	// settings has the assignments to each key since the last empty one, which resets it.
	settings map[string][]assignment
}

func readUnit(q Query, at location, perUser bool) (*Service, error) {
	if len(at.files) == 0 {
		return nil, nil
	}
	s := &Service{Manager: Systemd, Name: at.name, PerUser: perUser, File: at.files[0], Overridden: at.files[1:]}
	u := unitReader{Service: s, q: q, fsys: q.Host.Files, manager: q.Host.User, settings: map[string][]assignment{}}
	if !perUser {
		u.manager = host.Account{Name: "root", Home: "/root"}
	}
	if isMasked(u.fsys, s.File) {
		s.block(Masked, Place{File: s.File}, "")
	} else if strings.HasSuffix(s.Name, "@"+unitSuffix) {
		s.block(NoInstance, Place{File: s.File}, "")
	}
	if s.Obstacle != nil {
		return s, nil
	}
	if err := u.readSettings(at); err != nil {
		return nil, err
	}
	if root := cmp.Or(u.last("RootDirectory"), u.last("RootImage")); root.value != "" && root.value != "/" {
		s.block(OtherRoot, root.Place, "")
	}
	s.Oneshot = u.last("Type").value == "oneshot"
	s.Scheduled = u.fsys.IsFile(strings.TrimSuffix(s.File, unitSuffix) + ".timer")
	if restart := u.last("Restart"); s.Oneshot && slices.Contains([]string{"always", "on-success"}, restart.value) {
		u.block(RestartedOneshot, restart.Place, "")
	}
	u.readSetup()
	u.readUser()
	u.readDirectory()
	if err := u.readEnvironment(); err != nil {
		return nil, err
	}
	return s, u.readCommands()
}

func (u unitReader) readSettings(at location) (err error) {
	if u.DropIns, err = at.dropIns(u.fsys); err != nil {
		return err
	}
	for _, file := range append([]string{u.File}, u.DropIns...) {
		assignments, ignored, err := parseUnit(u.fsys, file)
		if err != nil {
			return err
		}
		u.Ignored = append(u.Ignored, ignored...)
		for _, a := range assignments {
			u.settings[a.key] = append(u.settings[a.key], a)
			if a.value == "" {
				delete(u.settings, a.key)
			}
		}
	}
	return nil
}

// last returns the assignment that decides a key with one value, or the zero assignment.
func (u unitReader) last(key string) assignment {
	if all := u.settings[key]; len(all) > 0 {
		return all[len(all)-1]
	}
	return assignment{}
}

// readSetup looks only at the first ExecStartPre=, since that may make the programs of the others.
func (u unitReader) readSetup() {
	if u.Obstacle != nil || len(u.settings["ExecStartPre"]) == 0 {
		return
	}
	first := u.settings["ExecStartPre"][0]
	words, _ := splitWords(first.value, unescapeC)
	if len(words) == 0 {
		return
	}
	// A - stays, and so excuses the program.
	program := strings.TrimLeft(words[0].text, "@:+!")
	if _, err := u.fsys.Stat(program); strings.HasPrefix(program, "/") && !strings.Contains(program, "%") && files.Absent(err) {
		u.MissingSetup = &first.Place
	}
}

func (u unitReader) readUser() {
	dynamic := slices.Contains([]string{"1", "yes", "y", "true", "t", "on"}, strings.ToLower(u.last("DynamicUser").value))
	if user := u.last("User"); user.value != "" && !dynamic {
		u.setUser(u.fillSpecifiers(user.value), user.File)
	}
}

func (u unitReader) readDirectory() {
	u.Cwd = "/"
	if u.PerUser {
		u.Cwd = u.manager.Home
	}
	setting := u.last("WorkingDirectory")
	dir, optional := strings.CutPrefix(u.fillSpecifiers(setting.value), "-")
	if dir == "~" {
		dir = cmp.Or(cmp.Or(u.Account, &u.manager).Home, "/")
	}
	switch {
	case dir == "", optional && !filepath.IsAbs(dir):
	case !filepath.IsAbs(dir):
		u.block(RelativePath, setting.Place, "")
	case optional && !u.fsys.IsDir(dir):
		u.Cwd = "/"
	default:
		u.Cwd, u.CwdFile = filepath.Clean(dir), setting.File
		u.Foreign.AddWritten(dir)
		u.allowForMadeDirectory()
	}
}

// allowForMadeDirectory stands in for a working directory that systemd makes at the start.
func (u unitReader) allowForMadeDirectory() {
	for key, base := range map[string]string{"RuntimeDirectory": "%t", "StateDirectory": "%S", "CacheDirectory": "%C", "LogsDirectory": "%L"} {
		for _, a := range u.settings[key] {
			for name := range strings.FieldsSeq(a.value) {
				if u.Cwd == filepath.Clean(u.fillSpecifiers(base+"/"+name)) && !u.fsys.IsDir(u.Cwd) {
					u.Cwd, u.CwdAssumed = "/", true
				}
			}
		}
	}
}

func (u unitReader) searchPath() string {
	var dirs []string
	for _, a := range u.settings["ExecSearchPath"] {
		dirs = append(dirs, u.fillSpecifiers(a.value))
	}
	return cmp.Or(strings.Join(dirs, ":"), systemdPath)
}

func (u unitReader) readCommands() error {
	for _, a := range u.settings["ExecStart"] {
		words, closed := splitWords(a.value, unescapeC)
		if !closed {
			return a.fault("a command line with its quotes closed")
		}
		for len(words) > 0 {
			end := slices.IndexFunc(words, func(w word) bool { return w.raw == ";" })
			if end < 0 {
				end = len(words)
			}
			if end > 0 {
				u.readCommand(words[:end], a.Place)
			}
			words = words[min(end+1, len(words)):]
		}
	}
	if len(u.Commands) == 0 {
		u.block(NoCommand, Place{File: u.File}, "")
	}
	return nil
}

func (u unitReader) readCommand(words []word, at Place) {
	if len(u.Commands) > 0 && !u.Oneshot {
		u.block(SecondCommand, at, u.Commands[0].File)
	}
	program := strings.TrimLeft(words[0].text, "@-:+!|")
	prefixes := strings.TrimSuffix(words[0].text, program)
	var written []string
	for _, w := range words[1:] {
		if w.raw == `\;` {
			w.text = ";"
		}
		written = append(written, u.fillSpecifiers(w.text))
	}
	program = u.fillSpecifiers(program)
	switch {
	case strings.Contains(prefixes, "|"):
		program, written = "/bin/sh", []string{"-c", strings.Join(append([]string{program}, written...), " ")}
	case strings.Contains(prefixes, "@") && len(written) > 0:
		// That word is only the name that the process sees itself under.
		written = written[1:]
	}
	if strings.Contains(program, "/") && !filepath.IsAbs(program) {
		u.block(RelativePath, at, "")
	}
	c := Command{
		Program: program, Args: written, File: at.File,
		Privileged: strings.ContainsAny(prefixes, "+!"), Optional: u.Oneshot && strings.Contains(prefixes, "-"),
	}
	u.locate(u.fsys, &c, u.searchPath(), at)
	if !strings.Contains(prefixes, ":") {
		c.Args = u.fillVariables(written)
	}
	u.Foreign.AddWritten(program)
	u.addCommand(u.q, c, written)
}

// fillVariables splits a $NAME that is a whole word, and puts ${NAME} in as it is. Any other $NAME is left for a shell.
func (u unitReader) fillVariables(written []string) []string {
	value := func(name string) string {
		text, set := u.Env[name]
		if !set && isVariableName(name) {
			u.Open = append(u.Open, "$"+name)
		}
		return text
	}
	var args []string
	for _, arg := range written {
		name, isReference := strings.CutPrefix(arg, "$")
		switch {
		case !strings.Contains(arg, "$"):
			args = append(args, arg)
		case isReference && strings.IndexAny(name, "{$") != 0:
			words, _ := splitWords(value(name), unescapeAny)
			args = append(args, texts(words)...)
		default:
			args = append(args, regexp.MustCompile(`\$\$|\$\{[^}:]*\}`).ReplaceAllStringFunc(arg, func(reference string) string {
				if reference == "$$" {
					return "$"
				}
				return value(reference[2 : len(reference)-1])
			}))
		}
	}
	return args
}
