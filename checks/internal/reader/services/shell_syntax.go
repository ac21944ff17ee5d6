package services

import (
	"regexp"
	"strings"

	"selfcheck/checks/internal/reader/audit"
	"selfcheck/internal/words"
)

// ShellSyntax is text that only a shell gives its meaning. Either Operator or Variable is set.
type ShellSyntax struct {
	File string
	// Operator is a redirection or a connective among the arguments.
	Operator string
	// Variable is the name, fit to show, of a variable whose value refers to another.
	Variable string
}

// noteOperator leaves out a lone | or ;, which programs take as separators.
func (s *Service) noteOperator(c Command, written []string) {
	for _, arg := range written {
		if strings.HasPrefix(arg, ">/") || strings.HasPrefix(arg, ">>/") {
			arg = ">"
		}
		if words.In(arg, "&& || & > >> 2> 2>> &> 2>&1") {
			s.ShellOnly = append(s.ShellOnly, ShellSyntax{File: c.File, Operator: arg})
			return
		}
	}
}

// noteReference takes only a reference that is a whole value or starts a path, since a password or a template may hold a $.
func (s *Service) noteReference(name string, position int, v variable) {
	if strings.Contains(v.value, "$") && regexp.MustCompile(`(^|:)\$\{?[A-Z][A-Z_]+\}?($|[:/])`).MatchString(v.value) {
		s.ShellOnly = append(s.ShellOnly, ShellSyntax{File: v.file, Variable: audit.ShownName(name, position)})
	}
}
