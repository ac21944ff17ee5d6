package imports

// A Dissent is a test module whose directory, run alone, gets another answer.
type Dissent struct {
	Test string
	// Loads is nil when the module is missing there.
	Loads *Copy
}
