// Package redact hides secrets and private paths in text. It knows nothing of
// evidence packs.
package redact

import (
	"cmp"
	"encoding/base64"
	"net/url"
	"slices"
	"strconv"
	"strings"
)

// Mask stands where a secret was.
const Mask = "<REDACTED>"

// minSecret is the length below which a literal would match ordinary words
// and numbers, and give itself away by the holes it left.
const minSecret = 6

// Options says what a Redactor must hide beyond what it recognises by itself.
type Options struct {
	// Homes are home directories. The first is shown as ~.
	Homes []string
	// Users are login names.
	Users []string
	// Secrets are literals, hidden in their raw, URL-encoded, quoted and base64 forms.
	Secrets []string
	// Dirs are paths that name directories, whether or not they still exist.
	Dirs []string
	// Modules are import names. A directory of such a name is not private.
	Modules []string
	// ShowPaths leaves paths and login names as they are.
	ShowPaths bool
	// NoDisk tells paths apart by their names alone, for when a file system hangs.
	NoDisk bool
}

// A Redactor numbers its stand-ins as it meets them, so one document takes one
// Redactor. It is not safe for concurrent use.
type Redactor struct {
	secrets []string
	users   []string
	paths   *paths // nil when paths are shown
}

// New returns a Redactor for one document.
func New(o Options) *Redactor {
	r := &Redactor{}
	for _, secret := range o.Secrets {
		r.secrets = append(r.secrets, spellings(secret)...)
	}
	slices.SortFunc(r.secrets, func(a, b string) int { return cmp.Or(len(b)-len(a), strings.Compare(a, b)) })
	r.secrets = slices.Compact(r.secrets)
	if !o.ShowPaths {
		r.paths = newPaths(o)
		r.users = personalNames(o.Users, o.Homes)
	}
	return r
}

func spellings(secret string) []string {
	if len(secret) < minSecret || strings.Contains(Mask, secret) {
		return nil
	}
	quoted := strconv.Quote(secret)
	forms := []string{
		secret, quoted[1 : len(quoted)-1], url.QueryEscape(secret), url.PathEscape(secret),
		base64.RawStdEncoding.EncodeToString([]byte(secret)),
	}
	// A log is redacted line by line.
	if strings.Contains(secret, "\n") {
		for line := range strings.Lines(secret) {
			line = strings.TrimSpace(line)
			if len(line) >= minSecret {
				forms = append(forms, line)
			}
		}
	}
	return forms
}

// Text redacts free text and makes it one line.
func (r *Redactor) Text(text string) string {
	var doc document
	lines := strings.Split(r.scrub(undisguise(text)), "\n")
	for i, line := range lines {
		content := strings.TrimSuffix(line, "\r")
		lines[i] = doc.maskSecrets(escape(content, true)) + line[len(content):]
	}
	return r.hidePrivateNames(escape(strings.Join(lines, "\n"), false))
}

func (r *Redactor) hidePrivateNames(text string) string {
	if r.paths != nil {
		text = r.paths.hideInText(text)
	}
	return maskNames(text, r.users)
}

// Name redacts an identifier: a module, variable, version, commit or branch.
// Unlike Text it does not take slashes for paths or colons for assignments.
func (r *Redactor) Name(name string) string {
	if strings.ContainsAny(name, " =") || isAbsolute(name) || strings.Contains(name, "://") {
		return r.Text(name)
	}
	return r.finish(name)
}

// Path redacts one whole path, which may hold any character.
func (r *Redactor) Path(path string) string {
	if r.paths != nil {
		// A stand-in could cut a secret that holds a separator in two.
		for _, secret := range r.secrets {
			if strings.ContainsAny(secret, `/\`) {
				path = strings.ReplaceAll(path, secret, Mask)
			}
		}
		path = r.paths.hide(path)
	}
	return r.finish(path)
}

// UsedStandIns reports whether a path was replaced so far.
func (r *Redactor) UsedStandIns() bool { return r.paths != nil && len(r.paths.standIns) > 0 }

func (r *Redactor) finish(text string) string {
	text = new(commands).mask(maskCredentials(escape(r.scrub(text), false)))
	return maskNames(maskAddresses(text), r.users)
}

func (r *Redactor) scrub(text string) string {
	for _, secret := range r.secrets {
		text = strings.ReplaceAll(text, secret, Mask)
	}
	return text
}
