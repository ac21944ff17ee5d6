package audit

import (
	"slices"
	"strings"

	"selfcheck/internal/secret"
	"selfcheck/internal/words"
)

// argument is a value on a command line, with whatever names it.
type argument struct {
	place Place
	// name is empty for a positional argument.
	name string
	// meaning is the name to judge the value by.
	meaning  string
	value    string
	position int
}

func splitArguments(args []string) []argument {
	var found []argument
	for i := 0; i < len(args); i++ {
		arg := argument{place: InArgument, value: args[i], position: i + 1}
		flag, value, joined := strings.Cut(args[i], "=")
		switch {
		case isGluedPassword(args[i]):
			arg.name, arg.meaning, arg.value = "-p", "password", args[i][2:]
		case !isFlag(flag):
		case joined:
			arg.name, arg.meaning, arg.value = flag, flag, value
		case words.In(flag, "-e --env") && i+1 < len(args) && isUpperCaseName(args[i+1]):
			i++ // it only names a variable to hand on
			continue
		case i+1 < len(args) && takes(flag, args[i+1]):
			i++
			arg.name, arg.meaning, arg.value, arg.position = flag, flag, args[i], i+1
		default:
			continue
		}
		found = append(found, arg.refined())
	}
	return found
}

func isUpperCaseName(word string) bool { return isName(word) && word == strings.ToUpper(word) }

func isFlag(word string) bool {
	name := strings.TrimLeft(word, "-")
	return name != word && isName(name)
}

// takes guesses whether next is the value of a flag. A password may begin with a dash.
func takes(flag, next string) bool {
	if next == "--" || strings.HasPrefix(next, "--") && isFlag(strings.SplitN(next, "=", 2)[0]) {
		return false
	}
	if !strings.HasPrefix(next, "-") {
		return true
	}
	return secret.LikelyName(flag) && len(next) > 2 && next != strings.ToLower(next)
}

// isGluedPassword tells MySQL's -pSECRET from a port, a version and a flag such as -port.
func isGluedPassword(word string) bool {
	rest, ok := strings.CutPrefix(word, "-p")
	hasValue := ok && len(rest) >= 4 && rest[0] != '='
	if !hasValue || strings.Trim(rest, "0123456789.:/tcpud") == "" {
		return false
	}
	name, _, _ := strings.Cut(word[1:], "=")
	return strings.Trim(name, "abcdefghijklmnopqrstuvwxyz-_.") != "" || !slices.ContainsFunc(
		[]string{"pa", "pe", "pi", "pl", "po", "pp", "pr", "pu", "py"},
		func(start string) bool { return strings.HasPrefix(name, start) })
}

// refined looks inside the value for a variable or a header.
func (a argument) refined() argument {
	if secret.LikelyName(a.meaning) {
		return a
	}
	isHeaderFlag := a.name == "-H" || strings.Contains(strings.ToLower(a.name), "header")
	if name, value, ok := strings.Cut(a.value, ":"); ok && isName(name) && !strings.HasPrefix(value, "//") {
		likeHeader := strings.HasPrefix(value, " ") || strings.EqualFold(name, "authorization")
		if isHeaderFlag || likeHeader && secret.LikelyName(name) {
			return argument{InHeader, name, name, strings.TrimSpace(value), a.position}
		}
	}
	// The padding of base64 is no assignment, and a line of several is a script.
	name, value, ok := strings.Cut(a.value, "=")
	assigns := ok && isName(name) && !strings.HasPrefix(value, "=")
	if !assigns || a.name == "-c" && strings.Contains(value, " ") {
		return a
	}
	place := InArgument
	if isHeaderFlag {
		place = InHeader
	} else if words.In(a.name, "-e --env") || isIdentifier(name) && name == strings.ToUpper(name) {
		place = InVariable
	}
	return argument{place, name, name, value, a.position}
}
