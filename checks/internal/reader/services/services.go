// Package services finds the definition of a systemd unit, a launchd job or a
// supervisord program, and works out what its manager would start. It reads
// files only, and never talks to a manager.
package services

import (
	"selfcheck/checks/internal/reader/audit"
	"selfcheck/checks/internal/reader/foreign"
	"selfcheck/internal/files"
	"selfcheck/internal/host"
)

// A Manager is a program that starts services.
type Manager string

// The managers whose definitions are read.
const (
	Systemd     Manager = "systemd"
	Launchd     Manager = "launchd"
	Supervisord Manager = "supervisord"
)

// A Query asks for the definitions of one name.
type Query struct {
	Host *host.Host
	// Hide is given each secret as it is read.
	Hide func(secrets ...string)
	Name string
	// Config, if set, is the only place to look.
	Config string
}

// A Result is all that was found for a name.
type Result struct {
	Services []*Service
	// Crontab is a crontab that was named, or that has the service's name.
	Crontab string
	// Errs are about files that may hold a definition and cannot be read.
	Errs []error
}

// A Service is one definition, with its drop-ins or includes applied. Its strings are raw.
type Service struct {
	Manager Manager
	// Name is the manager's own name for it.
	Name string
	// PerUser reports that it belongs to the user's own manager, and not to the system's.
	PerUser bool

	// File holds the definition. Root is the config that supervisord starts from.
	File, Root string
	// DropIns amend File, in order. Overridden are the files of that name that File hides.
	DropIns, Overridden []string

	// Obstacle is why the manager would start nothing, or nil.
	Obstacle *Obstacle
	// Disabled marks a launchd job that is off unless launchd's own records, which are not read, switch it on.
	Disabled bool
	// Ignored are the lines that the manager steps over.
	Ignored []Place
	// ShellOnly are the parts that are written for a shell, which the manager is not.
	ShellOnly []ShellSyntax
	// MissingSetup is a required ExecStartPre= whose program does not exist, or nil.
	MissingSetup *Place

	// Oneshot marks a systemd unit of that type, whose commands are meant to end. Only it has several.
	Oneshot bool
	// Scheduled marks a job that a timer starts, which is meant to end too.
	Scheduled bool
	Commands  []Command
	// Cwd is absolute. CwdFile is the file that sets it, or "".
	Cwd, CwdFile string
	CwdAssumed   bool
	// UserFile is the file that names an account, or "". Account is nil if no such account is known.
	UserFile string
	Account  *host.Account

	// Env is all that the commands get, and ManagerEnv the part that the manager is taken to supply.
	Env, ManagerEnv host.Env
	// SetIn maps each variable that the definition sets to the file that does so.
	// WrittenIn is the same without the environment files.
	SetIn, WrittenIn map[string]string
	EnvFiles         []string
	// Open are the references, such as $PORT or %m, whose value only the running manager knows.
	Open []string

	// Audit describes the variables that the definition spells out.
	Audit   []audit.Item
	Foreign foreign.Ledger
}

// A Command is one command line, with its references filled in.
type Command struct {
	Program string
	Args    []string
	// File is the one that sets it.
	File string
	// Privileged reports that it runs as the manager's user, whatever account the definition names.
	Privileged bool
	// Optional marks a step of a oneshot unit whose failure systemd ignores.
	Optional bool
	// Obstacle keeps an optional command, and no other part of the service, from starting. It is otherwise nil.
	Obstacle *Obstacle
	// Audit describes the arguments as they are written.
	Audit []audit.Item
}

// A Place is a line of a file. Line is 0 for the whole file.
type Place struct {
	File string
	Line int
}

// An Obstacle keeps a definition from being followed to a command.
type Obstacle struct {
	Kind ObstacleKind
	Place
	// Detail is the file, the search path or the variable that the kind speaks of.
	Detail string
}

// ObstacleKind says what is in the way.
type ObstacleKind int

// The kinds of obstacle.
const (
	Masked ObstacleKind = iota + 1
	NoCommand
	// SecondCommand is one more ExecStart= in a unit that may have only one.
	SecondCommand
	// RelativePath is a program or a directory that has to be absolute.
	RelativePath
	// NotOnSearchPath is a bare name that the manager's fixed directories lack.
	NotOnSearchPath
	NoEnvFile
	// OtherRoot is a unit that sees other files than selfcheck does.
	OtherRoot
	// NoInstance is a template that was named without an instance.
	NoInstance
	// UnsetVariable is one that supervisord must have in order to read its config.
	UnsetVariable
	// RestartedOneshot is a unit of Type=oneshot that is to be restarted after it succeeds.
	RestartedOneshot
	// NoLabel is a launchd job without the one key that each must have.
	NoLabel
)

// block keeps the first obstacle.
func (s *Service) block(kind ObstacleKind, at Place, detail string) {
	if s.Obstacle == nil {
		s.Obstacle = &Obstacle{Kind: kind, Place: at, Detail: detail}
	}
}

func (r *Result) add(s *Service, err error) {
	switch {
	case err != nil:
		r.Errs = append(r.Errs, err)
	case s != nil:
		r.Services = append(r.Services, s)
	}
}

func (p Place) fault(want string) error {
	return &files.SyntaxError{Path: p.File, Line: p.Line, Want: want}
}
