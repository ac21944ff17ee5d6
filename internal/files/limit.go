package files

// OverLimit is the error for a file that may be sound, but is more than one of
// selfcheck's parsers takes on. It is both a *SyntaxError, which locates it,
// and ErrTooLarge. limit is the program's own wording, such as "500 levels".
func OverLimit(path string, line int, limit string) error {
	return limitError{&SyntaxError{Path: path, Line: line, Want: "within selfcheck's own limit of " + limit}}
}

type limitError struct{ *SyntaxError }

func (e limitError) Unwrap() []error { return []error{e.SyntaxError, ErrTooLarge} }
