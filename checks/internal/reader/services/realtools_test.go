//go:build linux && realtools

package services

import (
	"context"
	"encoding/json"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"selfcheck/checks/internal/reader/shellwords"
	"selfcheck/internal/host"
)

// isolated runs a program with no network, and ends all that it started along with it.
// timeout keeps it from being process 1, as which systemd logs to the console.
func isolated(t *testing.T, h *host.Host, args ...string) string {
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	cmd := exec.CommandContext(ctx, "unshare", append(strings.Fields("--map-current-user --net --pid --fork --kill-child timeout 120 env"), args...)...)
	cmd.Dir, cmd.Env = h.Cwd, h.Env.Pairs()
	out, err := cmd.CombinedOutput()
	if len(out) == 0 {
		t.Fatalf("%q printed nothing: %v", args, err)
	}
	return string(out)
}

func TestRealSystemdReadsUnitsAlike(t *testing.T) {
	const head, base = "[Service]\n", "[Service]\nEnvironment=A=base B=base\nExecStart=/bin/echo base\n"
	set := func(value string) string { return head + "Environment=A=" + value + " " + value + "=1\n" }
	cases := map[string]map[string]string{
		"quotes":   {"quotes.service": head + `ExecStart=-/bin/echo "a b" 'c "d"' e"f g"h \x41\s\\ \; ";" 100%% # i` + "\n" + `Environment="A=1 2" B='3' C=x=y`},
		"crlf":     {"crlf.service": "\ufeff[Service]\r\n# a \\\r\n ExecStart = /bin/echo a\\\r\n; b\r\n c\r\njunk\r\n"},
		"a-b@c-d":  {"a-b@.service": head + "ExecStart=/bin/echo %n %N %p %P %i %I %j %J %f %h %E %C %t %T %H %y\nWorkingDirectory=%h"},
		"reset":    {"reset.service": base, "reset.service.d/a.conf": head + "Environment=\nEnvironment=C=1\nExecStart=\nExecStart=/bin/echo new"},
		"twice":    {"twice.service": base, "twice.service.d/a.conf": head + "ExecStart=/bin/echo new"},
		"oneshot":  {"oneshot.service": base + "Type=oneshot\nExecStart=/bin/echo a ; /bin/echo b"},
		"emptied":  {"emptied.service": base + "ExecStart="},
		"relative": {"relative.service": head + "ExecStart=bin/echo"},
		"reldir":   {"reldir.service": base + "WorkingDirectory=srv"},
		"masked":   {"masked.service": "->/dev/null"},
		"alias":    {"own.service": base, "alias.service": "->own.service", "own.service.d/a.conf": set("own"), "alias.service.d/b.conf": set("alias")},
		"x-y@z": {
			"x-y@.service": base, "x-y@z.service.d/1.conf": set("instance"), "x-y@.service.d/1.conf": set("hidden"),
			"x-y@.service.d/2.conf": set("template"), "x-.service.d/3.conf": set("prefix"), "service.d/0.conf": set("all"),
			"service.d/3.conf": set("general"), "x-.service.d/4.conf": set("off"), "x-y@z.service.d/4.conf": "->/dev/null",
			"x-y@z.service.d/5.bak": set("backup"),
		},
		"layers": {
			"layers.service": base, "../../../.local/share/systemd/user/layers.service": head + "ExecStart=/bin/echo low",
			"layers.service.d/1.conf": set("high"), "../../../.local/share/systemd/user/layers.service.d/2.conf": set("low"),
		},
	}
	for name, content := range cases {
		t.Run(name, func(t *testing.T) {
			h := homeWith(t, ".config/systemd/user", content)
			h.Env = h.Env.With(host.Env{"XDG_RUNTIME_DIR": t.TempDir()})
			s := findOne(t, h, name)
			dump := isolated(t, h, "SYSTEMD_LOG_LEVEL=debug", "systemd-analyze", "--user", "verify", "--man=no", "--generators=no", unitName(name))
			field := func(key string) (values []string) {
				for _, match := range regexp.MustCompile(`(?m)^\t+`+key+`: (.*)$`).FindAllStringSubmatch(dump, -1) {
					values = append(values, match[1])
				}
				return values
			}
			if s.Obstacle != nil {
				verdict := isolated(t, h, "systemd-analyze", "--user", "verify", "--man=no", "--generators=no", unitName(name))
				if !regexp.MustCompile(`bad unit file setting|is masked`).MatchString(verdict) {
					t.Errorf("systemd accepts what has the obstacle %+v:\n%s", s.Obstacle, verdict)
				}
				return
			}
			lines := field("Command Line")
			if len(lines) != len(s.Commands) {
				t.Fatalf("predicted %+v:\n%s", s.Commands, dump)
			}
			for i, c := range s.Commands {
				if words, _ := shellwords.Split(strings.ReplaceAll(lines[i], "#", `"#"`)); !slices.Equal(words, append([]string{c.Program}, c.Args...)) {
					t.Errorf("predicted %q, but systemd has %s", c.Args, lines[i])
				}
			}
			if real := host.ParseEnv(field("Environment")); !maps.Equal(real, s.Env.Only(slices.Collect(maps.Keys(s.SetIn))...)) {
				t.Errorf("predicted %q, but systemd has %q", s.Env, real)
			}
			if real := field("WorkingDirectory"); !slices.Equal(real, []string{s.Cwd}) {
				t.Errorf("predicted %s, but systemd has %q", s.Cwd, real)
			}
		})
	}
}

// recorder saves how it was started. The last one to do so ends supervisord.
const recorder = `import glob, json, os, signal, sys
home, name = os.environ["HOME"], os.environ["SUPERVISOR_PROCESS_NAME"].split("_")[0]
with open(f"{home}/{name}.part", "w") as out:
    json.dump({"Args": sys.argv, "Cwd": os.getcwd(), "Env": dict(os.environ)}, out)
os.rename(out.name, f"{home}/{name}.json")
if len(glob.glob(home + "/*.json")) == 4:
    os.kill(os.getppid(), signal.SIGTERM)
`

func TestRealSupervisordStartsWhatIsPredicted(t *testing.T) {
	bin := filepath.Join(os.Getenv("SELFCHECK_TOOLS"), "servers/bin")
	record := bin + "/python %(ENV_HOME)s/record.py "
	h := homeWith(t, "", map[string]string{
		"record.py": recorder,
		"supervisord.conf": "[supervisord]\nnodaemon=true\nenvironment=A=all,B=all\n[include]\nfiles=conf.d/*.ini %(here)s/late.ini\n" +
			"[program:quotes]\ncommand=" + record + `"a b" 'c\d' e\ f "g\"\h" $HOME && 100%% i;j ; comment` + "\n" +
			"[program:amended]\ncommand=" + record + "first\nenvironment=B=kept\n",
		"conf.d/a.ini": "  [program:lines]\r\n  Command: " + record + "%(here)s # comment\r\n\r\n    ; more\r\n    %(ENV_C)s\r\n" +
			"  directory=%(here)s\r\n  environment=B=\"x, y\",\r\n     C='%(ENV_OUTER)s',D=/a:/b-%(ENV_A)s\r\n",
		"conf.d/b.ini": "[group:team]\nprograms=numbered\n[program:numbered]\nnumprocs_start=3\nprocess_name=%(program_name)s_%(process_num)d\n" +
			"command=" + record + "%(group_name)s %(program_name)s 80%(process_num)02d %(host_node_name)s\n",
		"conf.d/.hidden.ini": "[program:quotes]\ncommand=/bin/false\n",
		"late.ini":           "[program:amended]\ncommand=" + record + "second\n",
	})
	log := isolated(t, h, "TMPDIR="+h.Cwd, "PYTHONDONTWRITEBYTECODE=1", bin+"/supervisord", "-c", filepath.Join(h.Cwd, "supervisord.conf"))
	for _, name := range []string{"quotes", "amended", "lines", "numbered"} {
		var real struct {
			Args []string
			Cwd  string
			Env  host.Env
		}
		data, _ := os.ReadFile(filepath.Join(h.Cwd, name+".json"))
		if err := json.Unmarshal(data, &real); err != nil {
			t.Fatalf("%s did not start:\n%s", name, log)
		}
		s := findOne(t, h, name)
		env := real.Env.Only("HOME", "PATH", "A", "B", "C", "D")
		if !slices.Equal(s.Commands[0].Args, real.Args) || s.Cwd != real.Cwd || !maps.Equal(s.Env, env) {
			t.Errorf("%s: predicted %q in %s with %q, but got %q in %s with %q", name, s.Commands[0].Args, s.Cwd, s.Env, real.Args, real.Cwd, env)
		}
	}
}
