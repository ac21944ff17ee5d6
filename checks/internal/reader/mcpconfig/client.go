package mcpconfig

import "selfcheck/checks/internal/reader/audit"

// client is one row of the table. Zero values are the common case, and leave
// a rule unverified.
type client struct {
	name string
	gui  bool

	// sources are in order of precedence, the highest first.
	sources []source
	// fileNames identify the client wherever such a file lies.
	fileNames []string
	format    format
	// key leads to the servers, with dots between its steps.
	key string
	// normalise brings what stands under key into the one form that schema describes.
	normalise func(servers map[string]any) map[string]any
	// byNameField also finds an entry by its name field.
	byNameField bool
	// merges combines definitions key by key. Otherwise one is taken whole.
	merges bool
	// mergesBundle lays the winning entry over that of an extension.
	mergesBundle bool
	// perDirectory keeps the definitions of different directories apart.
	perDirectory       bool
	precedenceVerified bool

	// rejects lists what the client's parser does not take, and badFileIsFatal
	// says that the client then stops rather than skip the file.
	rejects        map[quirk]certainty
	badFileIsFatal bool
	// fillsBeforeParsing says that a reference may stand outside quotes.
	fillsBeforeParsing bool
	schema             schema
	switches           []toggle
	// refusal finds what else stops such a client, given the files that it reads.
	refusal func(*search, *client, []layer) *Off
	// unfollowed returns the folders of plugins that may define servers, by rules that are not modelled.
	unfollowed func(*search, *client) []string
	// trust says why the user's decision on the project keeps a definition from being loaded, if it does.
	trust func(*search, *client, *definition) *Off

	dialect dialect
	env     envRule
	cwd     cwdRule
}

type certainty int

const (
	unverified certainty = iota + 1
	verified
)

// source is a place where definitions may be.
type source struct {
	scope string
	// path is a template; see locate.
	path string
	// bundles takes the place of path, and finds the plugins or extensions that have the name.
	bundles func(*search, *client) []*bundle
	// tied ranks a source with the one before it, directory by directory: the nearest first, unless outerFirst is set.
	tied, outerFirst bool
	// skipped says why the client passes over the file, if it does.
	skipped func(*search, location) *Off
	// key replaces the client's. "." is the top of the file, and the step
	// {project} is a project's directory.
	key string
	// signs are templates of which one must exist, unless the client was named.
	signs []string
	// dialect replaces the client's.
	dialect *dialect
	// exclusive replaces all lower sources by being there.
	exclusive bool
	// unread marks a file that people put servers in and the client takes none from.
	unread bool
	// registered admits only the names in Lingtai's registry.
	registered bool
	// single lets a file be one entry, named after the file.
	single bool
}

// schema gives the client's names for the fields of an entry. Steps of a name
// are joined by dots, and the first name of a list that is present counts.
type schema struct {
	command, args, env, url, headers []string
	// wrapper is a field whose own fields count as the entry's.
	wrapper string
	// commandIsList puts the arguments in the command field.
	commandIsList bool
	// shellLine hands a command with no arguments to a shell as it is.
	shellLine bool
	envFile   string
	// forward lists variables to hand on, and stored those that come from the
	// client's own store of secrets.
	forward, stored string
	// bearerVariable and headerVariables name the variables that fill headers.
	bearerVariable, headerVariables string
	// onSwitch turns the server off when false, and offSwitch when true.
	onSwitch, offSwitch string
	// builtin lists signs of a server that needs no command: "field" or "field=value".
	builtin   []string
	forbidden string
	// urlFirst connects to an entry's URL, though it has a command too.
	urlFirst bool
	// fault finds what else makes the client pass over an entry.
	fault func(fields map[string]any) fault
	// fatal describes what in an entry makes the client refuse its whole config, or returns "".
	// It sees the entry as one file has it, or with fatalOnceMerged as all of them make it.
	fatal           func(fields map[string]any) string
	fatalOnceMerged bool
	// stringsOnly rejects other values in args and env.
	stringsOnly certainty
	// verified covers the key, the field names and the switch.
	verified bool
}

// toggle is a setting outside the entry that turns a server off.
type toggle struct {
	// paths are templates. With none, the setting is in the client's sources.
	paths []string
	// key may hold the steps {project} and {name}.
	key  string
	when condition
	// scope limits it to the definitions of one scope.
	scope    string
	foldCase bool
	// drops makes the client pass over the definition, to a lower one if there is any.
	drops    bool
	verified bool
}

type condition int

const (
	listed condition = iota
	notListed
	isFalse
)

// dialect says which references a client expands, and where.
type dialect struct {
	expands []expansion
	// literalVerified are the fields where it is verified that nothing else expands.
	literalVerified field
	// dropsDollarEnv are the fields where ${env:NAME}, which the client does not know, turns into nothing.
	dropsDollarEnv field
	// instead is the form to use in a variable, and insteadElsewhere that for
	// other fields when it differs.
	instead, insteadElsewhere string
	// pluginRoot is a variable that stands for the directory of the definition.
	pluginRoot string
	// envFiles are templates of files that supply variables, which beat the
	// client's environment if envFilesWin is set.
	envFiles    []string
	envFilesWin bool
	// entryOnly takes variables from the entry and not from the environment.
	entryOnly bool
	// missingFileAborts is set only where that is verified.
	missingFileAborts bool
	tilde             field
}

type expansion struct {
	syntax audit.Syntax
	in     field
	// blankIfUnset puts nothing in place of an unset variable. Otherwise the
	// reference stays.
	blankIfUnset bool
	verified     bool
}

// field is a set of parts of an entry.
type field uint

const (
	commandField field = 1 << iota
	argsField
	envField
	cwdField
	urlField
	headersField
	otherField

	launchFields = commandField | argsField | envField
	remoteFields = urlField | headersField
	knownFields  = launchFields | remoteFields | cwdField
	allFields    = knownFields | otherField
)

// envRule says what the child inherits.
type envRule struct {
	// only and onlyWindows list the inherited names. With none, all are.
	only, onlyWindows []string
	// onlyIf, if set, names a variable without which those lists do not apply.
	onlyIf string
	// settings are templates of files whose env key adds to the client's own
	// environment, the highest first.
	settings []string
	// dropped are words that keep a variable from being inherited.
	dropped []string
	// droppedNames are whole names that do.
	droppedNames []string
	// added are set by the client. {name} and {dir} stand for the server's name
	// and its project or agent.
	added map[string]string
	// refused are names that an entry cannot set.
	refused []string
	// appendPath puts an entry's PATH after the inherited one.
	appendPath bool
	// pathFirst is a variable or a top-level key whose directories lead PATH.
	pathFirst string
	verified  bool
}

// cwdRule says where the child starts.
type cwdRule struct {
	fallback cwdFallback
	// honoured says that an entry's cwd field counts.
	honoured                        bool
	fieldVerified, fallbackVerified bool
}

type cwdFallback int

const (
	whereStarted cwdFallback = iota
	inWorkspace
	inRoot
)
