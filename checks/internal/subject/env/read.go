package env

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"selfcheck/internal/host"
)

// StateOf looks at one variable. In a file, $NAME is a reference.
func StateOf(env host.Env, name string, inFile bool) Variable {
	value, present := host.Env{}.With(env)[host.Key(name)] // a file has its names as they were written
	literal := value
	if inFile {
		literal = withoutReferences(value)
	}
	v := Variable{Name: name, State: Set, InFile: inFile, Composed: literal != value}
	switch {
	case !present:
		v.State = Unset
	case value == "":
		v.State = Empty
	case literal == "":
		v.State = Referring
	case regexp.MustCompile(`^[^\s@]+@sha256:[0-9a-f]{64}$`).MatchString(value):
		v.State = Pinned
	}
	assignment := regexp.MustCompile(`(^|[\s;"'{])` + regexp.QuoteMeta(name) + `:?=`)
	for _, other := range slices.Sorted(maps.Keys(env)) {
		if !present && strings.EqualFold(other, name) {
			v.OtherCase = other
		}
		if inFile && value == "" && assignment.MatchString(env[other]) {
			v.Within = other
		}
	}
	return v
}

// withoutReferences allows for a default that is a reference itself, by taking all between the outermost brackets.
func withoutReferences(value string) string {
	return regexp.MustCompile(`\$\{[^${}]*\}|\$\{.*\}|\$\(.*\)|\x60.*\x60|\$[A-Za-z_]\w*`).ReplaceAllString(value, "")
}
