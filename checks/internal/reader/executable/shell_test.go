//go:build unix

package executable

import (
	"path/filepath"
	"testing"

	"selfcheck/internal/files"
	"selfcheck/internal/host"
)

var shellSamples = map[string]ShellView{
	"acme is /opt/acme":                                                          {OnPath, "/opt/acme"},
	"/opt/acme\n":                                                                {OnPath, "/opt/acme"},
	"acme is hashed (/opt/a b/acme)":                                             {Hashed, "/opt/a b/acme"},
	"acme is a tracked alias for /opt/acme":                                      {Hashed, "/opt/acme"},
	"acme is aliased to `~/old/acme --fast'":                                     {Alias, "/home/me/old/acme"},
	`acme is aliased to ` + "`" + `"/opt/a b/acme" -v'`:                          {Alias, "/opt/a b/acme"},
	"acme is an alias for KEY=/x $HOME/acme":                                     {Alias, "/home/me/acme"},
	"acme is an alias for gone --config /etc/acme":                               {Alias, ""},
	"acme is a function\nacme () \n{ \n    /opt/acme \"$@\"\n}":                  {Function, "/opt/acme"},
	"acme is a function with definition\nfunction acme\n  ./bin/acme $argv\nend": {Function, "/cwd/bin/acme"},
	`alias acme='/opt/a\ b/acme -v'`:                                             {Alias, "/opt/a b/acme"},
	"acme is a shell builtin":                                                    {Kind: Builtin},
	"bash: type: acme: not found":                                                {Kind: NotFound},
}

var shellFinder = Finder{Files: files.Host(), Env: host.Env{"HOME": "/home/me"}, Cwd: "/cwd"}

func TestParseShell(t *testing.T) {
	for said, want := range shellSamples {
		if got, ok := shellFinder.ParseShell("acme", said); !ok || got != want {
			t.Errorf("%q: got %+v, want %+v", said, got, want)
		}
	}
}

func FuzzParseShell(f *testing.F) {
	for said := range shellSamples {
		f.Add(said)
	}
	f.Fuzz(func(t *testing.T, said string) {
		if view, ok := shellFinder.ParseShell("acme", said); ok && (view.Kind == "" || view.Target != "" && !filepath.IsAbs(view.Target)) {
			t.Fatalf("got %+v", view)
		}
	})
}
