package version

import (
	"strings"
	"testing"
)

func TestMarkerIsDecidedOnlyByWhatIsKnown(t *testing.T) {
	linux := Environment{"sys_platform": "linux", "python_version": "3.10"}
	for marker, want := range map[string]Truth{
		``:                        True,
		`python_version > "3.9"`:  True,
		`platform_release >= "5"`: Undecided,
		`platform_release >= "20" and sys_platform == "darwin"`: False,
		`platform_release >= "20" or sys_platform == "linux"`:   True,
		`"dev" in dependency_groups`:                            Undecided,
	} {
		if got, err := linux.Evaluate(marker); got != want || err != nil {
			t.Errorf("%s: got %v, %v", marker, got, err)
		}
	}
	for _, faulty := range []string{`os_name`, `os_name == "a`, `(os_name == "a"`, `os_name = "a"`, `"a" == "a" and`, `é == "a"`, strings.Repeat("(", 1e6)} {
		if got, err := linux.Evaluate(faulty); got != Undecided || err == nil {
			t.Errorf("%.20s: got %v, %v", faulty, got, err)
		}
	}
}
