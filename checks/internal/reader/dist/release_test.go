package dist

import (
	"slices"
	"testing"
)

func TestParseRequirement(t *testing.T) {
	for line, want := range map[string]Requirement{
		"acme":                             {Name: "acme"},
		"acme[a,b] (>= 1, <2) ;os_name":    {Name: "acme", Specifier: ">=1,<2", Marker: "os_name"},
		"acme@https://host/a;b":            {Name: "acme", Direct: true},
		"acme @ https://host/a;b ;os_name": {Name: "acme", Marker: "os_name", Direct: true},
	} {
		if got := ParseRequirement(line); got != want {
			t.Errorf("%s: got %+v", line, got)
		}
	}
}

func TestEggRequirementsLeaveOutExtras(t *testing.T) {
	got := parseRequiresTxt("a>=1\r\n\n[:os_name]\nb\n[test]\nc\n[test:os_name]\nd\n")
	if !slices.Equal(got, []Requirement{{Name: "a", Specifier: ">=1"}, {Name: "b", Marker: "os_name"}}) {
		t.Errorf("got %+v", got)
	}
}
