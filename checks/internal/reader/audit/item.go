// Package audit describes the variables, arguments, headers and URLs of a launch
// by name and kind, and finds the secrets in them. It serves any source of a
// launch: what the starter, the program that starts it, makes of a reference is
// told by a Resolver.
package audit

// Item describes one value of a launch without holding it.
type Item struct {
	Place Place
	// Name is that of a variable, header, flag, field or part of a URL. It is
	// "#N" for the Nth of its kind when there is no name that is safe to show.
	Name string
	// Position is the argument that holds the value, counted from 1, or else 0.
	Position int
	Class    Class
	// Length counts the characters of a Hardcoded value.
	Length int
	// Secret reports that the value is a secret or is named like one.
	Secret     bool
	References []Reference
}

// Place is the part of a launch in which a value lies.
type Place int

// The places of a launch. InField covers command, cwd and everything else.
const (
	InVariable Place = iota + 1
	InHeader
	InArgument
	InURL
	InField
)

// Class is the kind of a value.
type Class int

// The kinds of value.
const (
	EnvReference Class = iota + 1
	FileReference
	Placeholder
	PlainSetting
	Hardcoded
)

// Reference is one use of a variable. A path variable that the starter fills
// in, such as ${workspaceFolder}, is not listed.
type Reference struct {
	// Variable is empty for a file, and for a name that is not safe to show.
	Variable string
	// Literal reports that the starter passes the reference on unexpanded.
	Literal bool
	// Verified reports that the rule behind Literal, either way, is verified.
	Verified bool
	// Unset reports that the starter would expand it, but it has no value and no default.
	Unset bool
	// Prompted reports that only the running starter knows the value.
	Prompted bool
	// Instead is what the starter accepts in place of a Literal reference.
	Instead string
}
