package report

import "selfcheck/redact"

// A UsageError says that the input was malformed, so that no check could run.
type UsageError struct {
	// Problem is lower case and quotes the value.
	Problem Message
	// Hint guesses what the user meant.
	Hint Message
}

// Error redacts without knowing the user, for callers that have no better.
func (e *UsageError) Error() string {
	problem, _ := e.Redact(redact.Options{})
	return problem
}

// Redact returns the two lines to print.
func (e *UsageError) Redact(o redact.Options) (problem, hint string) {
	r := rendererFor(o, e.Problem, e.Hint)
	return e.Problem.show(r), e.Hint.show(r)
}
