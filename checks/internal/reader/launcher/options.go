package launcher

import (
	"strings"

	"selfcheck/internal/secret"
	"selfcheck/internal/words"
)

// options maps each flag that was given to its values. A switch has an empty one.
type options map[string][]string

// cut reads the flags up to the first argument that is none, and returns the
// rest. valued lists, between spaces, the flags that take a value. There is no
// rest after an unknown flag that is named like a secret, which may come next.
func (o options) cut(args []string, valued string) (rest []string) {
	for len(args) > 0 && strings.HasPrefix(args[0], "-") && args[0] != "-" {
		flag, value, joined := strings.Cut(args[0], "=")
		switch short := args[0][:2]; {
		case args[0] == "--":
			return args[1:]
		case len(flag) > 2 && words.In(short, valued):
			flag, value = short, args[0][2:]
		case !joined && words.In(flag, valued) && len(args) > 1:
			args = args[1:]
			value = args[0]
		case !joined && len(flag) > 2 && secret.PossibleName(flag):
			return nil
		}
		o[flag], args = append(o[flag], value), args[1:]
	}
	return args
}

// only reports whether every flag that was given is in a list.
func (o options) only(known string) bool {
	for flag := range o {
		if !words.In(flag, known) {
			return false
		}
	}
	return true
}

func (o options) all(flags ...string) []string {
	var values []string
	for _, flag := range flags {
		values = append(values, o[flag]...)
	}
	return values
}

func (o options) has(flags ...string) bool { return len(o.all(flags...)) > 0 }

func (o options) last(flags ...string) string {
	if values := o.all(flags...); len(values) > 0 {
		return values[len(values)-1]
	}
	return ""
}
