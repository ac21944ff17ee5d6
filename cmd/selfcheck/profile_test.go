package main

import (
	"testing"

	"selfcheck/checks"
	"selfcheck/internal/host"
)

func TestBuiltInProfilesParse(t *testing.T) {
	all := builtIns(host.New([]string{"HOME=" + t.TempDir()}, t.TempDir()))
	if len(all) < 2 {
		t.Fatalf("only %d profiles are embedded", len(all))
	}
	for _, b := range all {
		p, err := b.profile(false)
		if err != nil || len(p) == 0 || b.venv == "" {
			t.Errorf("%s: %d tables, the venv %q, %v", b.name, len(p), b.venv, err)
		}
		for name, defaults := range p {
			if defaults.Subject == "" {
				t.Errorf("%s: [%s] has no subject, so it would apply to every one", b.name, name)
			}
			if len(defaults.Flags) > 0 && !takes(checks.Named(name), checks.PythonKey) {
				t.Errorf("%s: [%s] has flags, but is not read once a subject is named", b.name, name)
			}
		}
	}
}
