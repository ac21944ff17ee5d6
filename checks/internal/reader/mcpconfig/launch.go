package mcpconfig

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"selfcheck/checks/internal/reader/audit"
	"selfcheck/internal/files"
	"selfcheck/internal/host"
)

// launcher works out one definition under one client's rules.
type launcher struct {
	*search
	// Env takes the place of the query's; see clientEnv.
	Env     host.Env
	client  *client
	def     *definition
	dialect *dialect
	parts   parts
	// workspace is the folder that the client is taken to have open.
	workspace string
	// variables are what references draw on; see lookup.
	variables host.Env
	// room is how many more bytes references may expand to.
	room    int
	server  Server
	auditor audit.Auditor
}

func (s *search) launch(c *client, d *definition) Server {
	l := &launcher{
		search: s, Env: s.clientEnv(c, d), client: c, def: d, dialect: cmp.Or(d.dialect, &c.dialect),
		parts: c.schema.parts(d.fields), workspace: s.workspaceOf(d), room: 4 * maxEntry,
		server: Server{Client: c.name, GUI: c.gui},
	}
	l.auditor = audit.Auditor{Secrets: s.secrets}
	l.commandLine()
	l.directory()
	l.environment()
	l.remote()
	l.otherFields()
	l.server.Builtin = l.server.Command == "" && l.server.URL == "" && c.schema.isBuiltin(d.fields)
	l.server.OwnRuntime = d.bundle != nil && d.bundle.ownRuntime
	if d.curated {
		l.launchCurated()
	}
	l.server.Audit = l.auditor.Items
	return l.server
}

func (s *search) workspaceOf(d *definition) string {
	// A file above the project serves many projects, and is the workspace of none.
	aboveProject := files.Within(s.Cwd, d.dir) && !slices.Contains(s.projectDirs(), d.dir)
	if d.dir == "" || aboveProject {
		return cmp.Or(s.repository, s.Cwd)
	}
	return d.dir
}

func (l *launcher) commandLine() {
	command, args := asText(l.parts.command.value), asTexts(l.parts.args.value)
	l.auditor.Field("command", command, l.resolverFor(commandField))
	l.auditor.Arguments(args, l.resolverFor(argsField))
	l.server.Command = l.expand(command, commandField)
	for _, arg := range args {
		l.server.Args = append(l.server.Args, l.expand(arg, argsField))
	}
	isLine := len(args) == 0 && strings.Contains(command, " ") && !l.Files.Exists(command)
	if l.client.schema.shellLine && isLine && l.GOOS != "windows" {
		l.server.Command, l.server.Args = "/bin/sh", []string{"-c", l.server.Command}
	}
}

func (l *launcher) directory() {
	rule, server := l.client.cwd, &l.server
	server.CwdVerified = rule.fallbackVerified
	switch {
	case rule.fallback == inWorkspace:
		server.Cwd = l.workspace
	case l.Running:
		server.Cwd = l.Cwd
	case rule.fallback == inRoot:
		server.Cwd = filepath.VolumeName(l.Cwd) + string(filepath.Separator)
	case rule.fallbackVerified && files.Within(l.Cwd, l.workspace):
		server.Cwd = l.Cwd
	case l.def.dir != "":
		server.Cwd = l.workspace
	default:
		server.Cwd = l.Cwd
	}
	written := asText(l.def.fields["cwd"])
	if written == "" {
		return
	}
	if !rule.honoured {
		server.IgnoredCwd = l.abs(l.workspace, l.expand(written, cwdField))
		return
	}
	l.auditor.Field("cwd", written, l.resolverFor(cwdField))
	cwd := l.expand(written, cwdField)
	server.Cwd, server.CwdFromEntry = l.Files.Join(server.Cwd, cwd), true
	// A client that is not a GUI resolves a relative one from where the user is.
	baseKnown := filepath.IsAbs(cwd) || rule.fallback == whereStarted || rule.fallbackVerified
	server.CwdVerified = rule.fieldVerified && baseKnown
}

func (l *launcher) remote() {
	url := asText(l.parts.url.value)
	l.auditor.URL(l.parts.url.name, url, l.resolverFor(urlField))
	kind := asText(l.def.fields["type"])
	typedRemote := kind != "" && kind != "stdio" && kind != "local"
	if l.server.Command == "" || url != "" && (typedRemote || l.client.schema.urlFirst) {
		l.server.URL, l.server.Command, l.server.Args = l.expand(url, urlField), "", nil
	}
	headers := asObject(l.parts.headers.value)
	for i, name := range sortedKeys(headers) {
		l.auditor.Named(audit.InHeader, name, i+1, asText(headers[name]), l.resolverFor(headersField))
		l.expand(asText(headers[name]), headersField) // to find the files that it lacks
	}
	if variable := asText(dig(l.def.fields, l.client.schema.bearerVariable)); variable != "" {
		l.byVariable(audit.InHeader, "Authorization", 1, variable, false)
	}
	headers = asObject(dig(l.def.fields, l.client.schema.headerVariables))
	for i, name := range sortedKeys(headers) {
		l.byVariable(audit.InHeader, name, i+1, asText(headers[name]), false)
	}
}

// byVariable audits a field that holds the name of a variable, or should.
func (l *launcher) byVariable(place audit.Place, name string, number int, variable string, stored bool) {
	value, set := l.Env[variable]
	ref := audit.Reference{Variable: variable, Verified: l.client.schema.verified, Unset: !set && !stored}
	l.auditor.Forwarded(place, name, number, value, ref)
}

// otherFields audits what no launch uses, such as OAuth secrets and misspelt fields.
func (l *launcher) otherFields() {
	sc, p := &l.client.schema, l.parts
	known := []string{
		p.command.name, p.args.name, p.url.name, "cwd", "name",
		sc.envFile, sc.forward, sc.stored, sc.bearerVariable, sc.headerVariables,
	}
	for _, object := range []part{p.env, p.headers} {
		if asObject(object.value) != nil {
			known = append(known, object.name)
		}
	}
	leaves(l.def.fields, nil, func(keys []string, text string) {
		if !slices.Contains(known, keys[0]) && !slices.Contains(known, strings.Join(keys[:min(2, len(keys))], ".")) {
			l.auditor.Nested(keys, text, l.resolverFor(otherField))
		}
	})
}
