package artifact

import (
	"io/fs"
	"testing"

	"selfcheck/checks/internal/catalogue"
	"selfcheck/checks/internal/outcome"
	"selfcheck/checks/internal/reader/tree"
)

func TestJudgeOutput(t *testing.T) {
	for name, test := range map[string]struct {
		output Output
		want   outcome.Want
	}{
		"current":                 {Output{Dated: 2}, outcome.Pass},
		"a newer source":          {Output{Dated: 2, Newer: []string{"/src/a.ts"}}, outcome.Fail(catalogue.LikelyStaleBuild)},
		"proof outranks an error": {Output{Dated: 1, Newer: []string{"/src/a.ts"}, Err: fs.ErrPermission}, outcome.Fail(catalogue.LikelyStaleBuild)},
		"no source file":          {Output{}, outcome.Unknown(catalogue.NothingToCompare)},
		"unreadable":              {Output{Err: fs.ErrPermission}, outcome.Denied},
	} {
		test.want.Check(t, name, JudgeOutput(&test.output))
	}
}

func TestJudgeTrees(t *testing.T) {
	one, problem := []string{"a.py"}, []error{fs.ErrPermission}
	for name, test := range map[string]struct {
		difference tree.Difference
		want       outcome.Want
	}{
		"equal":              {tree.Difference{Equal: 1}, outcome.Pass},
		"empty":              {tree.Difference{}, outcome.Unknown(catalogue.NothingToCompare)},
		"changed":            {tree.Difference{Changed: one}, outcome.Fail(catalogue.StaleCopy)},
		"only in the source": {tree.Difference{Equal: 1, OnlySource: one}, outcome.Fail(catalogue.StaleCopy)},
		"only in the copy":   {tree.Difference{Equal: 1, OnlyCopy: one}, outcome.Fail(catalogue.StaleCopy)},
		"partly unreadable":  {tree.Difference{Equal: 1, Problems: problem}, outcome.Denied},
	} {
		test.want.Check(t, name, JudgeTrees(&Comparison{Difference: test.difference}))
	}
}
