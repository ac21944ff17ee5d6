package audit

import (
	"slices"
	"strings"
	"unicode/utf8"

	"selfcheck/internal/secret"
)

// hole stands where a reference was, so that the text around it can be judged.
const hole = "\uE000"

// An Auditor describes values by name and kind, and registers the secrets in them.
type Auditor struct {
	// Items has what was audited so far, in order.
	Items   []Item
	Secrets *Secrets
}

// A Resolver tells what a starter makes of a token in one part of a launch.
type Resolver func(Token) Outcome

// An Outcome is what becomes of a token.
type Outcome struct {
	Reference
	// Text takes the token's place.
	Text string
	// Settled marks a path that the starter fills in, which needs no audit.
	Settled bool
}

// AsWritten is the Resolver that names a reference and says nothing of what becomes of it.
func AsWritten(t Token) Outcome {
	o := Outcome{Text: t.Text}
	if !t.IsFile() && isName(t.Name) {
		o.Variable = t.Name
	}
	return o
}

// FileField audits a field that names a file of variables, and returns its item.
func (a *Auditor) FileField(name, value string, resolve Resolver) Item {
	item := a.classify(Item{Place: InField, Name: name}, name, value, resolve)
	item.Class = FileReference
	a.Items = append(a.Items, item)
	return item
}

// classify completes an item from a value and the name that it goes by.
func (a *Auditor) classify(item Item, name, value string, resolve Resolver) Item {
	item.Secret = secret.LikelyName(name)
	item.Class = EnvReference
	longestDefault := 0
	rest := ReplaceTokens(value, func(t Token) string {
		o := resolve(t)
		switch {
		case o.Settled:
			return o.Text
		case t.doubtful && (o.Unset || o.Text == t.Text):
			return t.Text
		case t.IsFile():
			item.Class = FileReference
		}
		item.References = append(item.References, o.Reference)
		item.Secret = item.Secret || !t.IsFile() && secret.LikelyName(t.Name)
		fallback := ReplaceTokens(t.Fallback, punch)
		filled := o.Text
		if filled == t.Fallback {
			filled = fallback
		}
		for _, name := range []string{name, o.Variable} {
			if o.Text != t.Text {
				a.Secrets.AddFrom(name, filled)
			}
			isSecret := a.Secrets.AddFrom(name, fallback)
			if isSecret {
				longestDefault = max(longestDefault, utf8.RuneCountInString(t.Fallback))
			}
		}
		// ${...} around the secret itself is a common misreading of the syntax.
		if o.Variable == "" && !t.IsFile() && !t.Prompted {
			isSecret := a.Secrets.AddFrom("", t.Name)
			if isSecret {
				longestDefault = max(longestDefault, utf8.RuneCountInString(t.Name))
			}
		}
		return hole
	})
	hardcoded := a.Secrets.AddFrom(name, rest)
	switch {
	case hardcoded:
		item.Class, item.Secret, item.Length = Hardcoded, true, utf8.RuneCountInString(value)
	case longestDefault > 0:
		item.Class, item.Secret, item.Length = Hardcoded, true, longestDefault
	case len(item.References) == 0:
		item.Class = harmlessClass(name, rest)
		item.Secret = item.Secret && item.Class != PlainSetting
	}
	return item
}

// punch puts a hole in place of a token that is surely a reference.
func punch(t Token) string {
	if t.doubtful {
		return t.Text
	}
	return hole
}

// Named audits a variable or a header, the numberth of its kind.
func (a *Auditor) Named(place Place, name string, number int, value string, resolve Resolver) {
	a.Items = append(a.Items, a.checkName(a.classify(Item{Place: place}, name, value, resolve), name, number))
}

// checkName names an item, unless a secret was pasted where the name belongs.
func (a *Auditor) checkName(item Item, name string, number int) Item {
	item.Name = ShownName(name, number)
	if item.Name == name {
		return item
	}
	isSecret := a.Secrets.AddFrom("", name)
	if isSecret && item.Class != Hardcoded {
		item.Class, item.Secret, item.Length = Hardcoded, true, utf8.RuneCountInString(name)
	}
	return item
}

// Forwarded audits a field that takes its value from the variable that it names.
func (a *Auditor) Forwarded(place Place, name string, number int, value string, ref Reference) {
	item := Item{Place: place, Name: ShownName(name, number), Class: EnvReference}
	item.Secret = secret.LikelyName(name) || secret.LikelyName(ref.Variable)
	a.Secrets.AddFrom(name, value)
	a.Secrets.AddFrom(ref.Variable, value)
	if !isName(ref.Variable) {
		isSecret := a.Secrets.AddFrom("", ReplaceTokens(ref.Variable, punch))
		if isSecret {
			item.Class, item.Secret, item.Length = Hardcoded, true, utf8.RuneCountInString(ref.Variable)
		}
		ref.Variable = ""
	}
	item.References = []Reference{ref}
	a.Items = append(a.Items, item)
}

// Field audits a command or a cwd, which is worth listing only if it is not plain.
func (a *Auditor) Field(name, value string, resolve Resolver) {
	item := a.classify(Item{Place: InField, Name: name}, name, value, resolve)
	if item.Class == Hardcoded || len(item.References) > 0 {
		a.Items = append(a.Items, item)
	}
}

// Nested audits a value in a field that selfcheck has no other use for.
func (a *Auditor) Nested(keys []string, value string, resolve Resolver) {
	names := make([]string, len(keys))
	for i, key := range keys {
		names[i] = ShownName(key, 1)
		if names[i] != key {
			a.Secrets.AddFrom("", key)
		}
	}
	names = slices.Delete(names, 1, max(1, len(names)-2))
	item := a.classify(Item{Place: InField, Name: strings.Join(names, ".")}, keys[len(keys)-1], value, resolve)
	if item.Secret {
		a.Items = append(a.Items, item)
	}
}

// URL lists each part that holds a secret, and the references of the whole.
func (a *Auditor) URL(name, value string, resolve Resolver) {
	whole := a.classify(Item{Place: InURL, Name: name}, name, value, resolve)
	before := len(a.Items)
	if whole.Class == Hardcoded {
		for i, p := range urlSecrets(ReplaceTokens(value, punch), 0) {
			label := p.label
			if label == "" {
				label = ShownName(p.key, i+1)
			}
			length := utf8.RuneCountInString(p.text)
			a.Items = append(a.Items, Item{Place: InURL, Name: label, Class: Hardcoded, Secret: true, Length: length})
		}
	}
	switch {
	case len(a.Items) > before:
		a.Items[before].References = whole.References
	case whole.Class != PlainSetting:
		a.Items = append(a.Items, whole)
	}
}

// Arguments lists those of a command line that are secret, refer to something or set a variable or header.
func (a *Auditor) Arguments(args []string, resolve Resolver) {
	for _, arg := range splitArguments(args) {
		item := a.classify(Item{Place: arg.place, Position: arg.position}, arg.meaning, arg.value, resolve)
		item = a.checkName(item, arg.name, arg.position)
		notable := item.Secret || len(item.References) > 0 || item.Class == Placeholder
		if arg.place != InArgument || notable {
			a.Items = append(a.Items, item)
		}
	}
}
