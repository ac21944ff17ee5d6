package host

import (
	"maps"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

// Env is a set of environment variables. It is never changed in place.
type Env map[string]string

// Key spells a variable's name as an Env holds it. Windows ignores letter case.
func Key(name string) string {
	if runtime.GOOS == "windows" {
		return strings.ToUpper(name)
	}
	return name
}

// ParseEnv reads NAME=value pairs. The first of two equal names wins, as it
// does for getenv.
func ParseEnv(pairs []string) Env {
	env := make(Env, len(pairs))
	for _, pair := range slices.Backward(pairs) {
		name, value, ok := strings.Cut(pair, "=")
		if !ok || name == "" {
			continue
		}
		env[Key(name)] = value
	}
	return env
}

// Only returns the named variables that are set.
func (e Env) Only(names ...string) Env {
	kept := Env{}
	for _, name := range names {
		if value, ok := e[Key(name)]; ok {
			kept[Key(name)] = value
		}
	}
	return kept
}

// With returns e with the variables of other on top.
func (e Env) With(other Env) Env {
	merged := make(Env, len(e)+len(other))
	maps.Copy(merged, e)
	for name, value := range other {
		merged[Key(name)] = value
	}
	return merged
}

// Without returns e less the named variables.
func (e Env) Without(names ...string) Env {
	rest := e.With(nil)
	for _, name := range names {
		delete(rest, Key(name))
	}
	return rest
}

// List splits a search-path variable. Empty entries are kept, because they
// stand for the current directory.
func (e Env) List(name string) []string { return filepath.SplitList(e[Key(name)]) }

// Pairs returns the variables in the form that exec takes. It is never nil,
// which would make a child inherit everything.
func (e Env) Pairs() []string {
	pairs := make([]string, 0, len(e))
	for _, name := range slices.Sorted(maps.Keys(e)) {
		pairs = append(pairs, name+"="+e[name])
	}
	return pairs
}
