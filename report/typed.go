package report

// A typedValue is an argument of a message, for a program to act on.
type typedValue struct {
	Type  string `json:"type"`
	Value string `json:"value"`
}

// typedValues lists the arguments of a message in their order, each once.
func (r *renderer) typedValues(values []typedValue, v Value) []typedValue {
	switch v := v.(type) {
	case Message:
		for _, arg := range v.args {
			values = r.typedValues(values, arg)
		}
		return values
	case quoted:
		return r.typedValues(values, v.Value)
	}
	if saysNothing(v) {
		return values
	}
	return appendNew(values, typedValue{typeOf(v), v.show(r)})
}

func typeOf(v Value) string {
	switch v := v.(type) {
	case Path, File, Dir:
		return "path"
	case Module:
		return "module"
	case Name:
		return "name"
	case Version:
		return "version"
	case Commit:
		return "commit"
	case Server, Repository:
		return "url"
	case PID:
		return "pid"
	case Number:
		return "number"
	case Time:
		return "time"
	case referring:
		return typeOf(v.marked)
	}
	return "text"
}
