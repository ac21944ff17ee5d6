package checkout

import (
	"testing"

	"selfcheck/checks/internal/catalogue"
	"selfcheck/report"
)

func TestExpectedVersionMayBeARange(t *testing.T) {
	const mismatch, unknown = catalogue.VersionMismatch, catalogue.VersionUnknown
	for _, test := range []struct {
		found, wanted string
		want          catalogue.Code
	}{
		{"2.5.0", "2.5", ""}, {"2.5.1", "2.5", mismatch}, {"v2.5", "2.5", ""}, {"2.5+cpu", "2.5", mismatch},
		{"nightly", "nightly", ""}, {"nightly", "2", mismatch}, {"2", "nightly", mismatch}, {"1.0~rc1", "1.0~rc2", mismatch},
		{"2.10", ">=2.9, <3", ""}, {"2.5.0", "<2", mismatch}, {"2.0rc1", ">=2", mismatch}, {"v2.5.1", "~=2.5", ""},
		{"2.5.1", "^2.1", ""}, {"3.0.0", "2.x", mismatch}, {"2.5.1", ">=2 <3", ""}, {"2.5.1", "2.*", ""},
		{"2.5.1", ">=two", unknown}, {"nightly", ">=2", unknown},
	} {
		var got catalogue.Code
		for _, anomaly := range JudgeVersion(report.Say("acme"), test.found, test.wanted) {
			got = catalogue.Code(anomaly.Code)
		}
		if got != test.want {
			t.Errorf("%s against %s: got %q", test.found, test.wanted, got)
		}
	}
}
