package launcher

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// writtenWords returns every word of a shell text, followed or not, for the audit.
func writtenWords(text string) []string {
	file, err := parseShell(text)
	if err != nil {
		return strings.Fields(text)
	}
	var words []string
	syntax.Walk(file, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.Assign:
			if node.Name != nil && node.Value != nil {
				words = append(words, node.Name.Value+"="+unquoted(node.Value.Parts))
			}
		case *syntax.Word:
			words = append(words, unquoted(node.Parts))
		default:
			return true
		}
		return false
	})
	return words
}

// startsOtherCode reports whether a shell text runs anything but the plainest utilities.
func startsOtherCode(text string) bool {
	file, err := parseShell(text)
	if err != nil {
		return true
	}
	starts, utilities := false, strings.Fields(": [ cat cd echo exit false printf read set sleep test touch true")
	syntax.Walk(file, func(node syntax.Node) bool {
		if call, ok := node.(*syntax.CallExpr); ok && len(call.Args) > 0 && !slices.Contains(utilities, call.Args[0].Lit()) {
			starts = true
		}
		return !starts
	})
	return starts
}

func unquoted(parts []syntax.WordPart) string {
	var word strings.Builder
	for _, part := range parts {
		switch part := part.(type) {
		case *syntax.Lit:
			word.WriteString(part.Value)
		case *syntax.SglQuoted:
			word.WriteString(part.Value)
		case *syntax.DblQuoted:
			word.WriteString(unquoted(part.Parts))
		case *syntax.ParamExp:
			word.WriteString(reference(part))
		case *syntax.CmdSubst:
			word.WriteString(substitution(part))
		default:
			word.WriteString(computed)
		}
	}
	return word.String()
}

// computed is how the audit is told of a value that is only known at the launch.
const computed = "${command:}"

func substitution(s *syntax.CmdSubst) string {
	for _, statement := range sequence(s.Stmts...) {
		call, ok := statement.Cmd.(*syntax.CallExpr)
		isCat := ok && len(call.Args) > 0 && call.Args[0].Lit() == "cat"
		if statement.Cmd == nil || isCat {
			return "${file:}"
		}
	}
	return computed
}

func reference(p *syntax.ParamExp) string {
	switch {
	case p.Param == nil:
		return computed
	case p.Exp != nil && p.Exp.Word != nil && isDefault(p.Exp.Op):
		return "${" + p.Param.Value + ":-" + unquoted(p.Exp.Word.Parts) + "}"
	}
	return "${" + p.Param.Value + "}"
}

func isDefault(op syntax.ParExpOperator) bool {
	return op == syntax.DefaultUnset || op == syntax.DefaultUnsetOrNull
}
