package artifact

import (
	"io/fs"
	"testing"

	"selfcheck/checks/internal/catalogue"
	"selfcheck/checks/internal/reader/tree"
)

func TestJudgeOutput(t *testing.T) {
	for name, test := range map[string]struct {
		output Output
		want   outcome
	}{
		"current":                 {Output{Dated: 2}, pass},
		"a newer source":          {Output{Dated: 2, Newer: []string{"/src/a.ts"}}, fail(catalogue.LikelyStaleBuild)},
		"proof outranks an error": {Output{Dated: 1, Newer: []string{"/src/a.ts"}, Err: fs.ErrPermission}, fail(catalogue.LikelyStaleBuild)},
		"no source file":          {Output{}, unknown(catalogue.NothingToCompare)},
		"unreadable":              {Output{Err: fs.ErrPermission}, denied},
	} {
		test.want.check(t, name, JudgeOutput(&test.output))
	}
}

func TestJudgeTrees(t *testing.T) {
	one, problem := []string{"a.py"}, []error{fs.ErrPermission}
	for name, test := range map[string]struct {
		difference tree.Difference
		want       outcome
	}{
		"equal":              {tree.Difference{Equal: 1}, pass},
		"empty":              {tree.Difference{}, unknown(catalogue.NothingToCompare)},
		"changed":            {tree.Difference{Changed: one}, fail(catalogue.StaleCopy)},
		"only in the source": {tree.Difference{Equal: 1, OnlySource: one}, fail(catalogue.StaleCopy)},
		"only in the copy":   {tree.Difference{Equal: 1, OnlyCopy: one}, fail(catalogue.StaleCopy)},
		"partly unreadable":  {tree.Difference{Equal: 1, Problems: problem}, denied},
	} {
		test.want.check(t, name, JudgeTrees(&Comparison{Difference: test.difference}))
	}
}
