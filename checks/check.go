// Package checks declares selfcheck's assertions, and runs them. Another
// program picks one with Named, calls its Run, and redacts the pack to show it.
package checks

import (
	"sync/atomic"

	"selfcheck/checks/internal/core"
	"selfcheck/internal/host"
	"selfcheck/report"
)

// All lists the assertions, in the order of the help.
func All() []*Check {
	return []*Check{importCheck, editableCheck, freshCheck, binaryCheck, mcpCheck, serviceCheck, pythonpathCheck, liveCheck, envCheck, skillsCheck}
}

// Named returns the assertion of that name, or nil.
func Named(name string) *Check {
	for _, check := range All() {
		if check.Name == name {
			return check
		}
	}
	return nil
}

// A Check is one assertion. Help, profiles, completions and the man page all
// derive from it.
type Check struct {
	Name string
	// Summary says what holds when the check passes. It is lower case, with no full stop.
	Summary string
	// Symptom is the complaint that should lead a user to this check.
	Symptom string
	// Doc is one or more paragraphs, with an empty line between them.
	Doc string
	// Subject names the one argument, and is empty for a check that takes none.
	Subject string
	// Covers, if not nil, reports whether a profile for one subject applies to another that is not spelled the same.
	Covers func(own, given string) bool
	// SubjectUnless names the flags that do away with the argument.
	SubjectUnless []string
	Flags         []Flag
	// Examples are whole command lines. The first shows the plainest use.
	Examples []string
	// Infer, if not nil, reads defaults off the current project. subject may be
	// empty. It returns a zero Defaults when there is nothing to go by.
	Infer func(h *host.Host, subject string) (Defaults, error)

	// seldomStartsChildren spares a check the thread that is confined ahead of its first child.
	seldomStartsChildren bool
	// run reads the settings, and has its subject fill the pack. An error is a *report.UsageError or a core.Halt.
	run func(r *core.Readers, pack *core.Draft, s settings) error
}

// A Flag is an option of an assertion.
type Flag struct {
	Name string
	// Arg names the flag's value, and is empty for a switch.
	Arg   string
	Usage string
	// Choices, if any, are the only values allowed.
	Choices []string
	Repeats bool
	// Verbatim allows a value that is empty or looks like a flag.
	Verbatim bool
	// InProfile reports whether a profile may set the flag.
	InProfile bool
}

// Defaults is what one profile, or the current project, says for one assertion.
type Defaults struct {
	Subject string
	Flags   map[string][]string
	Origin  Origin
}

// An Origin is where a setting came from. The zero Origin is the command line.
type Origin struct {
	// File is the profile or project file. Relative paths start at its directory.
	File string
	// BuiltIn names a built-in profile.
	BuiltIn string
	// Unasked reports whether selfcheck found it by itself.
	Unasked bool
	// Inferred reports whether it was read off a project, not stated in a profile.
	Inferred bool
}

// Describe names a profile or a project file.
func (o Origin) Describe() report.Message {
	if o.BuiltIn != "" {
		return report.Say("the built-in profile %s", report.Name(o.BuiltIn))
	}
	return report.Say("%s", report.Path(o.File))
}

// A Setting is the value of the subject or of one flag. A switch that is on has one value.
type Setting struct {
	Values []string
	Origin Origin
}

// SubjectKey is the key of the argument in Request.Settings and in a profile.
const SubjectKey = "subject"

// These are the keys of the flags that defaults treat specially.
const (
	ModuleKey = "module"
	PythonKey = "python"
	SourceKey = "source"
)

// A Request is one run of an assertion. Only Settings is needed.
type Request struct {
	// Host is nil for the environment and directory of the current process.
	Host *host.Host
	// Settings holds the argument and the flags, by name. A switch that is on has any one value.
	Settings map[string]Setting
	// VenvStamps maps a distribution to the stamp that its installer keeps in the venv.
	VenvStamps map[string]string
	// FilesSeen, if not nil, counts up while trees are read.
	FilesSeen *atomic.Int64
}
