package memo

import (
	"regexp"
	"sync"
)

// Pattern compiles a regular expression when it is first used, so that it costs nothing at start-up.
func Pattern(expr string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expr) })
}
