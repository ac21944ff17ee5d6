package checks

import (
	"errors"
	"testing"

	"selfcheck/report"
)

func TestRunRefusesAValueThatItWouldIgnore(t *testing.T) {
	for _, given := range []map[string]Setting{
		{SubjectKey: {Values: []string{"json", "absent"}}},
		{SubjectKey: {Values: []string{"json"}}, PythonKey: {Values: []string{"python3", "absent"}}},
	} {
		_, err := Named("import").Run(t.Context(), Request{Settings: given})
		if _, refused := errors.AsType[*report.UsageError](err); !refused {
			t.Errorf("%v gave %v, want a usage error", given, err)
		}
	}
}
