package version

import (
	"errors"
	"testing"
)

func TestSatisfies(t *testing.T) {
	for scheme, cases := range map[Scheme][]struct{ specifier, in, out string }{
		Python: {
			{">=1, <2", "1.9", "2.0a1"}, {"~=1.4", "1.9", "2.0"}, {"~=1.4.2", "1.4.9", "1.5"}, {"==1.*", "1.10", "10.1"},
			{"!=1.5", "1.5.post1", "1.5.0"}, {"==1.5", "1.5+cpu", "1.5rc1"}, {">1.5", "1.5.1.dev2+g1a", "1.5.post1"},
			{"<=2", "2.0", "1!0.1"}, {"===1.5", "1.5", "1.5.0"},
		},
		NPM: {
			{">=1 <2", "1.0.0", "0.9.0"}, {"^1.2.0", "1.9.0", "1.9.0-rc.1"}, {"^0.2.1", "0.2.9", "0.3.0"}, {"~1.2.3", "1.2.9", "1.3.0"},
			{"1", "1.4.0", "2.0.0"}, {"1.x", "1.4.0", "11.0.0"}, {"^1 || ^3", "3.1.0", "2.0.0"}, {"1.0.0 - 2.0.0", "1.5.0", "2.0.1"},
		},
	} {
		for _, c := range cases {
			for version, want := range map[string]bool{c.in: true, c.out: false} {
				if got, err := scheme.Satisfies(version, c.specifier); err != nil || got != want {
					t.Errorf("%s in %s: got %v, %v", version, c.specifier, got, err)
				}
			}
		}
	}
}

func TestBadInputIsAnError(t *testing.T) {
	for _, specifier := range []string{"1.0", ">=", "=>1", "~=1", ">=1.*", "^1", ">=9,x"} {
		if _, err := Python.Satisfies("1.0", specifier); !errors.Is(err, ErrSpecifier) {
			t.Errorf("%q: got %v", specifier, err)
		}
	}
	if _, err := NPM.Satisfies("devel", "*"); !errors.Is(err, ErrVersion) {
		t.Errorf("got %v", err)
	}
}

func FuzzSatisfies(f *testing.F) {
	f.Add("1!2.0rc1.post2.dev3+a", ">1,<2.0,~=1.2,!=1.*")
	f.Add("1.2.3-a.1+b", "^1 || 2.x - 3 || >=1.2.3-a <4")
	f.Fuzz(func(t *testing.T, version, specifier string) {
		for _, scheme := range []Scheme{Python, NPM} {
			scheme.Compare(version, specifier)
			if allowed, err := scheme.Satisfies(version, specifier); allowed && err != nil {
				t.Fatal(err)
			}
		}
	})
}
