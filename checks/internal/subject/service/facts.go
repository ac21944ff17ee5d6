package service

import (
	"cmp"

	"selfcheck/checks/internal/reader/audit"
	"selfcheck/checks/internal/reader/launcher"
	"selfcheck/checks/internal/reader/python"
	"selfcheck/checks/internal/reader/services"
	"selfcheck/checks/internal/subject/launch"
)

// A Start is one command of a service, and the code that it comes to.
type Start struct {
	Service  *services.Service
	Command  services.Command
	Resolved *launch.Resolution
	// Release is the package that it starts, or zero.
	Release Release
	// Namesake is the shell's command of the same name, if that is another file.
	Namesake *Namesake
}

// A Release is a package, as its own files describe it.
type Release struct{ Name, Version, Place string }

// A Namesake is a command on the shell's PATH. Its Release is zero where its files do not say.
type Namesake struct {
	Path    string
	Release Release
}

// isSkipped reports that an optional command comes to no code, which the manager puts up with.
func (s *Start) isSkipped() bool {
	kind := s.Resolved.Kind
	moduleAbsent := s.Resolved.Main != nil && s.Resolved.Code() == ""
	return s.Command.Optional && (kind == launcher.Unstartable || kind == launcher.NoScript || moduleAbsent)
}

// decidingFile returns the unit, drop-in or environment file whose value led the launch where it ended.
func (s *Start) decidingFile() string {
	if s.Resolved.Kind == launcher.NoDirectory && len(s.Resolved.Commands) == 0 {
		return cmp.Or(s.Service.CwdFile, s.Command.File)
	}
	if main := s.Resolved.Main; main != nil && main.Found != nil && main.Found.From(python.FromPythonPath) {
		return cmp.Or(s.Service.SetIn["PYTHONPATH"], s.Command.File)
	}
	return s.Command.File
}

// fileOf returns the file in which an audited value is written.
func (s *Start) fileOf(item audit.Item) string {
	if item.Place == audit.InVariable {
		return cmp.Or(s.Service.WrittenIn[item.Name], s.Command.File)
	}
	return s.Command.File
}
