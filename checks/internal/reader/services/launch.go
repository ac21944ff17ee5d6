package services

import (
	"maps"
	"os/user"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"selfcheck/checks/internal/reader/audit"
	"selfcheck/internal/files"
	"selfcheck/internal/host"
)

// A variable is one that a definition spells out. written is its value before references are filled in.
type variable struct{ value, written, file string }

func newAuditor(q Query) *audit.Auditor { return &audit.Auditor{Secrets: audit.NewSecrets(q.Hide)} }

// setVariables audits the variables of a definition, and puts them on top of the manager's.
func (s *Service) setVariables(q Query, variables map[string]variable) {
	auditor := newAuditor(q)
	own := host.Env{}
	s.SetIn = map[string]string{}
	for i, name := range slices.Sorted(maps.Keys(variables)) {
		v := variables[name]
		own[name], s.SetIn[name] = v.value, v.file
		auditor.Named(audit.InVariable, name, i+1, v.written, audit.AsWritten)
		auditor.Secrets.AddFrom(name, v.value)
		s.Foreign.AddWritten(v.written)
		s.noteReference(name, i+1, v)
	}
	s.Env, s.Audit = s.ManagerEnv.With(own), auditor.Items
	s.WrittenIn = maps.Clone(s.SetIn)
}

// addCommand audits a command by its arguments as they are written, and hides the secrets that were filled in too.
func (s *Service) addCommand(q Query, c Command, written []string) {
	auditor := newAuditor(q)
	auditor.Field("command", c.Program, audit.AsWritten)
	auditor.Arguments(written, audit.AsWritten)
	c.Audit = slices.Clone(auditor.Items)
	auditor.Arguments(c.Args, audit.AsWritten)
	s.Foreign.AddWritten(strings.Join(written, " "))
	s.noteOperator(c, written)
	s.Commands = append(s.Commands, c)
}

// setUser takes an account's name or number.
func (s *Service) setUser(name, file string) {
	s.UserFile = file
	if entry, err := user.Lookup(name); err == nil {
		name = entry.Uid
	}
	if uid, err := strconv.Atoi(name); err == nil && uid >= 0 {
		account := host.Lookup(uid)
		s.Account = &account
	}
}

// locate finds a bare name as systemd and launchd do: in directories of their own, whatever PATH the service gets.
func (s *Service) locate(fsys *files.FS, c *Command, searchPath string, at Place) {
	if strings.Contains(c.Program, "/") {
		return
	}
	for dir := range strings.SplitSeq(searchPath, ":") {
		if path := filepath.Join(dir, c.Program); fsys.IsFile(path) {
			c.Program = path
			return
		}
	}
	if c.Optional {
		c.Obstacle = &Obstacle{Kind: NotOnSearchPath, Place: at, Detail: searchPath}
	} else {
		s.block(NotOnSearchPath, at, searchPath)
	}
}

func loginVariables(account host.Account) host.Env {
	return host.Env{"HOME": account.Home, "USER": account.Name, "LOGNAME": account.Name}
}
