// Package mcpconfig finds the definitions of one MCP server and works out what
// each client would launch. It returns facts and starts nothing.
//
// A rule is verified when it was seen in the real client, or read in its own source or
// documentation. What differs between clients is the table in clients.go.
package mcpconfig

import (
	"slices"

	"selfcheck/checks/internal/reader/audit"
	"selfcheck/checks/internal/reader/foreign"
	"selfcheck/internal/files"
	"selfcheck/internal/host"
)

// genericName is the client of a file that could belong to any of them. None of
// its rules is verified.
const genericName = "generic"

// Query names a server and the place from which to look for it.
type Query struct {
	Files *files.FS
	// Hide is given every secret in any definition, as it is met. It may not be nil.
	Hide func(secrets ...string)
	Name string
	// Client is one of Clients, or empty for all of them.
	Client string
	// Config, if set, is the absolute path of the only file to take
	// definitions from. Without Client, the client is inferred from it.
	Config string

	Home, Cwd, GOOS string
	// Env is the client's environment: selfcheck's own, or the running client's.
	Env host.Env
	// Running says that Cwd is the running client's, and not a guess at it.
	Running bool
	// SystemRoot goes before /etc and the other machine-wide directories.
	SystemRoot string
}

// Result is what the configs say about one name. It names no other server.
type Result struct {
	// Servers has one element for each client that defines the name. Lingtai
	// has one for each agent, since agents do not override each other.
	Servers []Server
	Broken  []Broken
	// Unfollowed is the file of a plugin or extension that has the name, by rules that are not modelled.
	// It may be left empty when there are Servers.
	Unfollowed string
	// Searched lists the files that exist and were read.
	Searched []string
}

// Broken is a file that could not be read or parsed.
type Broken struct {
	Client, File string
	// Err is a *files.SyntaxError or an error of the operating system. It is
	// also files.ErrTooLarge when the limit is selfcheck's own, and not the client's.
	Err error
	// Mentions reports whether the raw text holds the server's name.
	Mentions bool
	// Fatal reports that a client which has the name elsewhere stops at this file.
	Fatal bool
}

// Definition is one place where the name is defined.
type Definition struct {
	File string
	// Scope is managed, system, local, project, agent, user, plugin, extension or explicit.
	Scope string
	// Project marks a file that a cloned repository can supply.
	Project bool
}

// Loser is a definition that has no effect.
type Loser struct {
	Definition
	// Differs names the fields in which it is not like the winner.
	Differs []string
	// Off is set when it lost because the client never loads it.
	Off *Off
}

// Server is one client's view of the name. Its strings are raw.
type Server struct {
	Client string
	// GUI marks a client whose PATH need not be the shell's.
	GUI bool

	Winner Definition
	// Merged lists the lower layers that were merged into the winner.
	Merged             []Definition
	Losers             []Loser
	PrecedenceVerified bool
	// Off is nil when the server is enabled or awaits approval.
	Off *Off

	// URL is set for a remote server, and Command and Args for a local one. A
	// reference that the client would not or could not fill in is left in them,
	// unless the client is known to put nothing in its place.
	URL     string
	Command string
	Args    []string
	// Builtin marks a server that the client or one of its extensions supplies,
	// so that the entry has neither command nor URL.
	Builtin bool
	// CommandUncertain marks a command that some versions of the client replace
	// with one of their own.
	CommandUncertain bool
	// OwnRuntime marks an interpreter that the client may bring itself, so that it need not be on PATH.
	OwnRuntime bool

	// Env is what the child gets: the inherited variables, then those of the
	// env file, then the entry's.
	Env host.Env
	// ClientEnv is the client's own environment.
	ClientEnv host.Env
	// EntryEnv names the variables that the entry or its env file sets, and
	// IgnoredEnv those that it tries to set and the client drops.
	EntryEnv, IgnoredEnv []string
	// EnvVerified is about the inherited part.
	EnvVerified bool

	Cwd                       string
	CwdVerified, CwdFromEntry bool
	// IgnoredCwd is a cwd field that this client does not honour, made absolute.
	IgnoredCwd string

	MissingFiles []MissingFile
	Audit        []audit.Item
	// Foreign is the text that the client took from variables and other files.
	Foreign foreign.Ledger
}

// Off says why a client would not start a server.
type Off struct {
	Reason Reason
	File   string
	// Field is the key or the feature of the file that did it.
	Field string
	// Want is what the client expects there, if that is known.
	Want string
	// Line counts from 1, and is 0 when unknown.
	Line     int
	Verified bool
}

// Reason is the kind of thing that keeps a server off.
type Reason int

// The reasons for which a server is off.
const (
	Disabled       Reason = iota + 1 // by a field of the entry
	SwitchedOff                      // by a setting outside the entry
	NotRegistered                    // absent from mcp_registry.jsonl, or invalid there
	RejectedFile                     // the client's parser does not take the file
	RejectedEntry                    // the client's schema does not take the entry
	Untrusted                        // the project is marked as not trusted
	Replaced                         // a managed config replaces all others
	WrongKey                         // under a top-level key that this client does not read
	WrongFile                        // in a file from which this client takes no servers
	AwaitsTrust                      // the user has yet to trust the project
	OtherDirectory                   // in a file that is read only when the client starts beside it
	Eclipsed                         // in a file that is not read because of another file or a variable
	RejectedConfig                   // some entry makes the client refuse its whole config
	Unconfigured                     // a required option of its plugin or extension has no value
)

// MissingFile is an env file or a file reference that cannot be read.
type MissingFile struct {
	Path, Field string
	Err         error
	// Aborts reports that this verifiably stops the launch.
	Aborts bool
}

// Find reads the clients' configs for q.Name.
func Find(q Query) Result {
	s := newSearch(q)
	for _, c := range s.candidates() {
		for _, rivals := range c.contests(s.definitions(c)) {
			s.result.Servers = append(s.result.Servers, s.resolve(c, rivals))
		}
	}
	for _, c := range s.candidates() {
		if len(s.result.Servers) == 0 && s.Config == "" {
			s.findUnfollowed(c)
		}
	}
	return s.result
}

// search is the state of one call of Find.
type search struct {
	Query
	// repository is the root of the checkout around Cwd, if there is one.
	repository string
	documents  map[string]*document
	secrets    *audit.Secrets
	result     Result
}

func newSearch(q Query) *search {
	s := &search{Query: q, documents: map[string]*document{}, secrets: audit.NewSecrets(q.Hide)}
	s.repository = s.findRepository()
	return s
}

func (s *search) candidates() []*client {
	switch {
	case s.Client != "":
		return slices.DeleteFunc(slices.Clone(clients()), func(c *client) bool { return c.name != s.Client })
	case s.Config != "":
		return []*client{s.inferClient()}
	}
	return clients()
}
