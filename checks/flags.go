package checks

import "slices"

// An assertion declares each flag once, as a value of one of these types, and
// reads it through that value. So a mistyped flag, or one that is read as the
// wrong kind, does not compile.
type (
	switchFlag Flag
	textFlag   Flag
	numberFlag Flag
	// A pathFlag is relative to the profile that set it, or else to the current directory.
	pathFlag Flag
	// A listFlag may be given several times.
	listFlag Flag
)

// A flag is of any of those types, and a valueFlag of one that holds a single value.
type (
	flag      interface{ declaration() Flag }
	valueFlag interface {
		flag
		holdsOneValue()
	}
)

func (f switchFlag) declaration() Flag { return Flag(f) }
func (f textFlag) declaration() Flag   { return Flag(f) }
func (f numberFlag) declaration() Flag { return Flag(f) }
func (f pathFlag) declaration() Flag   { return Flag(f) }

func (f listFlag) declaration() Flag {
	f.Repeats = true
	return Flag(f)
}

func (textFlag) holdsOneValue()   {}
func (numberFlag) holdsOneValue() {}
func (pathFlag) holdsOneValue()   {}

type flagSet []flag

// declare lists an assertion's flags, in the order of its help.
func declare(sets ...flagSet) []Flag {
	var all []Flag
	for _, f := range slices.Concat(sets...) {
		all = append(all, f.declaration())
	}
	return all
}

// The argument of an assertion is read like a flag.
var (
	subject     = textFlag{Name: SubjectKey}
	subjectPath = pathFlag{Name: SubjectKey}
)

// Several assertions share these.
var (
	expectVersionFlag = textFlag{Name: "expect-version", Arg: "VERSION", Usage: "the version it should have, or a range such as '>=2'", InProfile: true}
	expectCommitFlag  = textFlag{Name: "expect-commit", Arg: "REV", Usage: "the commit it should be at", InProfile: true}
	searchPathFlag    = textFlag{Name: "search-path", Arg: "LIST", Usage: "another launcher's PATH, in place of this one"}
)
