// Package launch follows a command line to the code that it would start, and
// judges that code. It knows no source of launches: an MCP entry, or any other
// definition, is turned into a Launch, and brings the words for messages with it.
//
// A source audits its values with package audit as it reads them. It then calls
// Read, Show, ShowAudit, Judge and JudgeSecrets, and passes ReadExpansions to
// Pack.ShowReferences before any of that is printed.
package launch

import (
	"slices"

	"selfcheck/checks/internal/reader/audit"
	"selfcheck/checks/internal/reader/dist"
	"selfcheck/checks/internal/reader/executable"
	"selfcheck/checks/internal/reader/foreign"
	"selfcheck/checks/internal/reader/git"
	"selfcheck/checks/internal/reader/launcher"
	"selfcheck/checks/internal/subject/artifact"
	"selfcheck/checks/internal/subject/checkout"
	"selfcheck/checks/internal/subject/command"
	"selfcheck/checks/internal/subject/imports"
	"selfcheck/checks/internal/subject/install"
	"selfcheck/internal/host"
	"selfcheck/report"
)

// A Launch is what a source would start, with every reference filled in. Its strings are raw.
type Launch struct {
	// Command is a path, or a name to look up in Env's PATH.
	Command string
	Args    []string
	// URL stands in place of Command for code that runs elsewhere.
	URL string

	// Ends marks a command that does one job and leaves, and is no server.
	Ends bool

	// Cwd is absolute. CwdAssumed marks one that is a guess at what the starter does.
	Cwd        string
	CwdAssumed bool

	// Env is all that the command gets. DefinedVariables names the part that the
	// definition sets; the rest comes from StarterEnv, the starter's own environment.
	Env              host.Env
	DefinedVariables []string
	StarterEnv       host.Env

	// User is nil when the command runs as the user whom the readers act as.
	User *User

	// Audit describes the values as the definition has them.
	Audit []audit.Item
	// Foreign is the text that the starter took from variables and other files.
	Foreign foreign.Ledger

	Source Source
}

// A User is the account that a definition asks for. Under root, whatever is started to read the launch runs as it.
type User struct {
	UID int
	// From names the key or rule that chose it.
	From report.Message
}

// A Source is where a launch is defined, and how to speak of that. The examples are those of an MCP entry.
type Source struct {
	// File holds the definition, and Config is how it is shown.
	File   string
	Config report.Value
	// Unasked reports that selfcheck found the definition by itself, so that the user has not vouched for it.
	Unasked bool

	// Definition is "the entry", and Opening is the same at the start of a sentence.
	Definition, Opening report.Message
	// ChosenBy goes before File, to say what chose an interpreter: "the entry in".
	ChosenBy string
	// Starter names the program that does the starting, and Started is what it starts: "the server".
	Starter report.Name
	Started report.Message
	// Built is Started as the definition's own: "its server".
	Built report.Message
	// CwdKey is the key that sets the directory: "cwd".
	CwdKey report.Message
	// DirectChecks names the commands that check code without the definition.
	DirectChecks report.Message

	Hints Hints
}

// Hints are the next steps that only a source can word.
type Hints struct {
	// Trust tells how to vouch for a definition that was found unasked.
	Trust report.Message
	// StartOnce tells how to make a runner fetch its code.
	StartOnce report.Message
	// SplitCommand is for a command line in place of a program, and SplitArgument for several words in one argument.
	SplitCommand, SplitArgument report.Message
	// MoveURL is for a URL in place of a program. The files to look in follow it.
	MoveURL report.Message
}

// A Resolution is a launch, and the code that it would start.
type Resolution struct {
	Asked Launch
	*launcher.Target
	// Audit is that of Asked, with a shell's command string taken apart.
	Audit []audit.Item
	// Commands are the names that were resolved on the way, in order.
	Commands []*command.Command
	// ShellOnly is a program that was found by a bare name, outside the directories that a GUI has on its PATH.
	ShellOnly *executable.Program

	// Main is the module that Python runs, or nil for a script. Needs are the
	// modules without which it does not start.
	Main  *imports.Import
	Needs []*imports.Import
	// Unsynced reports that what is missing is something that uv run would first install.
	Unsynced bool
	// File is the program, script or source tree, when no module is run.
	File checkout.Place
	// Git is the state of File's checkout, or nil.
	Git *git.Status
	// Unbuilt is the local source that a runner has yet to build or sync.
	Unbuilt checkout.Place
	// Output is set when the code is a build output beside its src.
	Output *artifact.Output
	// Copy is set for a package that a runner built from a local directory.
	Copy *BuiltCopy
	// Node is set when Node would be run, by name or by a shebang.
	Node *Node
}

// A BuiltCopy is a runner's build and its source.
type BuiltCopy struct {
	*install.Distribution
	Source     *install.Source
	Comparison *artifact.Comparison
}

// LastCommand is the name that was resolved last.
func (s *Resolution) LastCommand() *command.Command { return s.Commands[len(s.Commands)-1] }

// Code returns the file that runs in the end, or "".
func (s *Resolution) Code() string {
	if s.Main != nil && s.Main.Found != nil {
		return s.Main.Found.At.Real
	}
	return s.File.Real
}

// mainComesFrom reports whether the module that is run belongs to a distribution.
func (s *Resolution) mainComesFrom(d *dist.Dist) bool {
	return s.Main != nil && s.Main.Found != nil && s.Main.Found.Owner == d
}

func (l *Launch) defines(variable string) bool { return slices.Contains(l.DefinedVariables, variable) }
