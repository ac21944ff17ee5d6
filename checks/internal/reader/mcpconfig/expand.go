package mcpconfig

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"selfcheck/checks/internal/reader/audit"
	"selfcheck/checks/internal/reader/envfile"
	"selfcheck/checks/internal/reader/foreign"
	"selfcheck/internal/files"
	"selfcheck/internal/host"
)

// outcome is what a client makes of a token.
type outcome struct {
	audit.Outcome
	// fetched marks text that comes from a variable or a file.
	fetched bool
	// file is that of a file reference, and err is why it cannot be read.
	file string
	err  error
}

// expand returns text as the client would pass it on in a field.
func (l *launcher) expand(text string, in field) string {
	if in&(commandField|argsField|cwdField|urlField) != 0 {
		l.server.Foreign.AddWritten(audit.ReplaceTokens(text, func(audit.Token) string { return " " }))
	}
	text = audit.ReplaceTokens(text, func(t audit.Token) string {
		o := l.resolveReference(t, in)
		if o.err != nil {
			l.missing(o.file, "file reference", o.err, true)
		}
		if o.fetched && in != headersField {
			l.server.Foreign.Add(l.Files, foreign.Source{Variable: o.Variable, File: o.file}, o.Text)
		}
		return o.Text
	})
	if l.dialect.tilde&in != 0 {
		return l.expandTilde(text)
	}
	return text
}

func (l *launcher) missing(path, name string, err error, certain bool) {
	const enough = 20
	known := l.server.MissingFiles
	if len(known) < enough && !slices.ContainsFunc(known, func(m MissingFile) bool { return m.Path == path && m.Field == name }) {
		aborts := certain && l.dialect.missingFileAborts && files.Absent(err)
		l.server.MissingFiles = append(known, MissingFile{Path: path, Field: name, Err: err, Aborts: aborts})
	}
}

// resolverFor tells the audit what the client makes of the references in a field.
func (l *launcher) resolverFor(in field) audit.Resolver {
	return func(t audit.Token) audit.Outcome { return l.resolveReference(t, in).Outcome }
}

// isPluginRoot reports whether a variable stands for the directory of the plugin that has the definition.
func (l *launcher) isPluginRoot(name string) bool {
	return name == l.dialect.pluginRoot && l.def.dir != "" && l.Files.IsDir(filepath.Join(l.def.dir, ".claude-plugin"))
}

func (l *launcher) resolveReference(t audit.Token, in field) outcome {
	o := outcome{Outcome: audit.AsWritten(t)}
	if b := l.def.bundle; b != nil {
		if value, ok := b.variables[t.Name]; ok && t.Syntax&(audit.Braced|audit.EditorPath) != 0 {
			o.Text, o.Settled, o.Verified = value, true, true
			return o
		} else if t.Syntax == audit.EditorValue {
			o.Prompted = true
			return o
		}
	}
	rule, ok := l.expansionFor(t, in)
	if !ok {
		return l.misread(t, l.literal(o, in), in)
	}
	o.Verified = rule.verified
	switch {
	case t.Prompted || l.room < 0:
		o.Prompted = true
	case t.Syntax&(audit.EditorPath|audit.AgentValue) != 0 || l.isPluginRoot(t.Name):
		o.Text, o.Settled = l.pathVariable(t.Name), true
	case t.IsFile():
		o.file = l.abs(filepath.Dir(l.def.file), t.Name)
		var data []byte
		data, o.err = l.Files.Head(o.file, maxEntry)
		if o.err == nil {
			o.Text, o.fetched = strings.TrimSpace(files.Text(data)), true
		}
	default:
		o = l.variable(t, in, rule, o)
	}
	l.room -= len(o.Text)
	return o
}

func (l *launcher) expansionFor(t audit.Token, in field) (expansion, bool) {
	if t.Syntax == audit.Percent && l.GOOS != "windows" {
		return expansion{}, false
	}
	for _, rule := range l.dialect.expands {
		if rule.syntax&t.Syntax != 0 && rule.in&in != 0 {
			return rule, true
		}
	}
	return expansion{}, false
}

func (l *launcher) literal(o outcome, in field) outcome {
	o.Literal, o.Verified, o.Instead = true, l.dialect.literalVerified&in != 0, l.dialect.instead
	if in != envField {
		o.Instead = cmp.Or(l.dialect.insteadElsewhere, o.Instead)
	}
	return o
}

// misread covers ${env:NAME} in a client that does not know the form, and yet does not leave it alone.
func (l *launcher) misread(t audit.Token, o outcome, in field) outcome {
	if t.Syntax != audit.DollarEnv || l.room < 0 {
		return o
	}
	if l.dialect.dropsDollarEnv&in != 0 {
		o.Text = ""
	} else if _, seesInner := l.expansionFor(audit.Token{Syntax: audit.CurlyEnv}, in); seesInner {
		value, set := l.lookup(t.Name)
		o.Text, o.fetched = "$"+value, set
		l.room -= len(value)
	}
	return o
}

func (l *launcher) variable(t audit.Token, in field, rule expansion, o outcome) outcome {
	value, set := l.lookup(t.Name)
	switch {
	case t.Syntax == audit.Defaulted && value == "":
		o.Text = l.expand(t.Fallback, in)
	case set:
		o.Text, o.fetched = value, true
	case l.dialect.entryOnly && slices.Contains(asTexts(dig(l.def.fields, l.client.schema.stored)), t.Name):
		// The client's store of secrets has it, or the launch says so itself.
	case l.dialect.entryOnly:
		return l.literal(o, in)
	case l.def.bundle != nil && slices.Contains(l.def.bundle.stored, t.Name):
		o.Prompted = true
	default:
		o.Unset = true
		if rule.blankIfUnset {
			o.Text = ""
		}
	}
	return o
}

// lookup reads the client's env files only once a reference needs them.
func (l *launcher) lookup(name string) (string, bool) {
	if l.dialect.entryOnly {
		value, ok := asObject(l.parts.env.value)[name]
		return asText(value), ok
	}
	if l.variables == nil {
		fromFiles := host.Env{}
		for _, template := range l.dialect.envFiles {
			for _, at := range l.locateFor(l.def, template) {
				env, _ := envfile.Read(l.Files, at.file) // these files are optional
				fromFiles = env.With(fromFiles)
			}
		}
		l.variables = fromFiles.With(l.Env)
		if l.dialect.envFilesWin {
			l.variables = l.Env.With(fromFiles)
		}
		for _, file := range cmp.Or(l.def.bundle, &bundle{}).envFiles {
			env, _ := envfile.Read(l.Files, file) // as are these
			l.variables = l.variables.With(env)
		}
	}
	value, ok := l.variables[l.variableKey(name)]
	return value, ok
}

func (l *launcher) pathVariable(name string) string {
	switch name {
	case "userHome":
		return l.Home
	case "pathSeparator", "/":
		return string(filepath.Separator)
	case "workspaceFolderBasename", "agent_id", "agent_address":
		return filepath.Base(l.workspace)
	}
	return l.workspace
}
