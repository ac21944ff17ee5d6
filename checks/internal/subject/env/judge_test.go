package env

import (
	"testing"

	"selfcheck/checks/internal/catalogue"
)

func TestJudgeGate(t *testing.T) {
	for _, test := range []struct {
		is     Variable
		wanted VariableState
		want   catalogue.Code
	}{
		{Variable{State: Unset}, Unset, ""},
		{Variable{State: Empty}, Unset, ""},
		{Variable{State: Set}, Unset, catalogue.VariableSet},
		{Variable{State: Pinned}, Set, ""},
		{Variable{State: Empty}, Set, catalogue.VariableUnset},
		{Variable{State: Unset, OtherCase: "home"}, Pinned, catalogue.VariableUnset},
		{Variable{State: Pinned}, Pinned, ""},
		{Variable{State: Set}, Pinned, catalogue.ImageUnpinned},
		{Variable{State: Set, InFile: true, Composed: true}, Set, ""},
		{Variable{State: Set, InFile: true, Composed: true}, Pinned, catalogue.NothingToCompare},
		{Variable{State: Referring, InFile: true}, Set, catalogue.NothingToCompare},
		{Variable{State: Unset, InFile: true, Within: "OTHER"}, Unset, catalogue.NothingToCompare},
	} {
		var got catalogue.Code
		for _, found := range JudgeGate(test.is, test.wanted) {
			got += catalogue.Code(found.Code)
		}
		if got != test.want {
			t.Errorf("%+v, wanted %s: got %q, want %q", test.is, test.wanted, got, test.want)
		}
	}
}
