package mcpconfig

import (
	"slices"
	"strings"
	"unicode/utf8"

	"selfcheck/internal/secret"
)

// hole stands where a reference was, so that the text around it can be judged.
const hole = "\uE000"

// auditor describes values by name and kind, and gathers the secrets in them.
type auditor struct {
	items   []Item
	secrets secretSet
	resolve func(token, field) outcome
}

// AuditArguments audits words that no client expands, such as those of a shell
// command, and returns the secrets among them. It lists the references that it
// finds, but says nothing of what becomes of them.
func AuditArguments(args []string) (items []Item, secrets []string) {
	a := auditor{secrets: secretSet{}, resolve: func(t token, _ field) outcome {
		o := outcome{text: t.text}
		if !t.isFile() && isName(t.name) {
			o.Variable = t.name
		}
		return o
	}}
	a.arguments(args)
	return a.items, a.secrets.sorted()
}

// judge completes an item from a value and the name that it goes by.
func (a *auditor) judge(item Item, name, value string, in field) Item {
	item.Secret = secret.LikelyName(name)
	item.Class = EnvReference
	longestDefault := 0
	rest := replaceTokens(value, func(t token) string {
		o := a.resolve(t, in)
		switch {
		case o.settled:
			return o.text
		case t.doubtful && (o.Unset || o.text == t.text):
			return t.text
		case t.isFile():
			item.Class = FileReference
		}
		item.References = append(item.References, o.Reference)
		item.Secret = item.Secret || !t.isFile() && secret.LikelyName(t.name)
		fallback := replaceTokens(t.fallback, punch)
		filled := o.text
		if filled == t.fallback {
			filled = fallback
		}
		for _, name := range []string{name, o.Variable} {
			if o.text != t.text {
				a.secrets.addFrom(name, filled)
			}
			isSecret := a.secrets.addFrom(name, fallback)
			if isSecret {
				longestDefault = max(longestDefault, utf8.RuneCountInString(t.fallback))
			}
		}
		// ${...} around the secret itself is a common misreading of the syntax.
		if o.Variable == "" && !t.isFile() && !t.prompted {
			isSecret := a.secrets.addFrom("", t.name)
			if isSecret {
				longestDefault = max(longestDefault, utf8.RuneCountInString(t.name))
			}
		}
		return hole
	})
	hardcoded := a.secrets.addFrom(name, rest)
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
func punch(t token) string {
	if t.doubtful {
		return t.text
	}
	return hole
}

// named audits a variable or a header, the numberth of its kind.
func (a *auditor) named(place Place, name string, number int, value string, in field) {
	a.items = append(a.items, a.checkName(a.judge(Item{Place: place}, name, value, in), name, number))
}

// checkName names an item, unless a secret was pasted where the name belongs.
func (a *auditor) checkName(item Item, name string, number int) Item {
	item.Name = shownName(name, number)
	if item.Name == name {
		return item
	}
	isSecret := a.secrets.addFrom("", name)
	if isSecret && item.Class != Hardcoded {
		item.Class, item.Secret, item.Length = Hardcoded, true, utf8.RuneCountInString(name)
	}
	return item
}

// forwarded audits a field that takes its value from the variable that it names.
func (a *auditor) forwarded(place Place, name string, number int, value string, ref Reference) {
	item := Item{Place: place, Name: shownName(name, number), Class: EnvReference, Secret: secret.LikelyName(name) || secret.LikelyName(ref.Variable)}
	a.secrets.addFrom(name, value)
	a.secrets.addFrom(ref.Variable, value)
	if !isName(ref.Variable) {
		isSecret := a.secrets.addFrom("", replaceTokens(ref.Variable, punch))
		if isSecret {
			item.Class, item.Secret, item.Length = Hardcoded, true, utf8.RuneCountInString(ref.Variable)
		}
		ref.Variable = ""
	}
	item.References = []Reference{ref}
	a.items = append(a.items, item)
}

// field audits a command or a cwd, which is worth listing only if it is not plain.
func (a *auditor) field(name, value string, in field) {
	item := a.judge(Item{Place: InField, Name: name}, name, value, in)
	if item.Class == Hardcoded || len(item.References) > 0 {
		a.items = append(a.items, item)
	}
}

// nested audits a value in a field that selfcheck has no other use for.
func (a *auditor) nested(keys []string, value string) {
	names := make([]string, len(keys))
	for i, key := range keys {
		names[i] = shownName(key, 1)
		if names[i] != key {
			a.secrets.addFrom("", key)
		}
	}
	names = slices.Delete(names, 1, max(1, len(names)-2))
	item := a.judge(Item{Place: InField, Name: strings.Join(names, ".")}, keys[len(keys)-1], value, otherField)
	if item.Secret {
		a.items = append(a.items, item)
	}
}

// url lists each part that holds a secret, and the references of the whole.
func (a *auditor) url(name, value string) {
	whole := a.judge(Item{Place: InURL, Name: name}, name, value, urlField)
	before := len(a.items)
	if whole.Class == Hardcoded {
		for i, p := range urlSecrets(replaceTokens(value, punch), 0) {
			label := p.label
			if label == "" {
				label = shownName(p.key, i+1)
			}
			a.items = append(a.items, Item{Place: InURL, Name: label, Class: Hardcoded, Secret: true, Length: utf8.RuneCountInString(p.text)})
		}
	}
	switch {
	case len(a.items) > before:
		a.items[before].References = whole.References
	case whole.Class != PlainSetting:
		a.items = append(a.items, whole)
	}
}

func (a *auditor) arguments(args []string) {
	for _, arg := range splitArguments(args) {
		item := a.judge(Item{Place: arg.place, Position: arg.position}, arg.meaning, arg.value, argsField)
		item = a.checkName(item, arg.name, arg.position)
		if arg.place != InArgument || item.Secret || len(item.References) > 0 || item.Class == Placeholder {
			a.items = append(a.items, item)
		}
	}
}
