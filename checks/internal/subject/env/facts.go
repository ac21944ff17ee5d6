package env

import "selfcheck/checks/internal/subject/process"

// A Variable is what may be said of one: its state, and never its value.
type Variable struct {
	Name  string
	State VariableState
	// InFile reports that it comes from an env file, and not from a process.
	InFile bool
	// Of is the process that has it, or nil, and Manager is what gave that process its variables, or nil.
	Of      *process.Process
	Manager *process.Manager
	// Composed reports that a file builds the value from other variables.
	Composed bool
	// Within is a variable whose line in a file goes on to assign this one, as a shell or systemd would read it.
	Within string
	// OtherCase is a name that differs only in letter case, for a variable that is absent.
	OtherCase string
}

// VariableState is worded as the pack shows it.
type VariableState string

// The states of a variable.
const (
	Unset  VariableState = "unset"
	Empty  VariableState = "empty"
	Set    VariableState = "set"
	Pinned VariableState = "set, and pinned by a digest"
	// Referring is a value that is only references, which whoever loads the file fills in.
	Referring VariableState = "a reference to another variable"
)
