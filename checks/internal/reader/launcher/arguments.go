package launcher

import (
	"slices"
	"strings"
)

// ResolveArguments follows a call like Resolve, and also returns the arguments that the code at its end is given.
// It leaves HandsOver unset, for a caller that reads those arguments itself.
func (r Resolver) ResolveArguments(c Call) (*Target, []string) {
	w := &walk{Resolver: r}
	w.Kind = w.follow(c)
	args := w.last.Args
	startedByInterpreter := w.AsMain || !w.Files.Same(w.Launch.Script, programFile(r, w.last))
	if w.Kind == Python && startedByInterpreter {
		args = args[slices.IndexFunc(args, func(arg string) bool { return !strings.HasPrefix(arg, "--") && w.namesCode(arg) })+1:]
	}
	return &w.Target, args
}

func programFile(r Resolver, c Call) string {
	if program := r.Find(c); program != nil {
		return program.File()
	}
	return ""
}
