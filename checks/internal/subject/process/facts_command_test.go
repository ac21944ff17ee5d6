package process

import (
	"strings"
	"testing"
)

func TestRoleOfACommandLine(t *testing.T) {
	for line, want := range map[string]role{
		"/v/bin/python3|/v/bin/supervisord|-n":   supervisor,
		"python3.12|-m|supervisor.supervisord":   supervisor,
		"python|-m|honcho|start":                 supervisor,
		"PM2 v5.3.0: God Daemon (/home/a/.pm2)":  supervisor,
		"/sbin/tini|--|python|app.py":            supervisor,
		"npm start":                              launcher,
		"node|/usr/lib/npm/bin/npm-cli.js|start": launcher,
		"/opt/my tools/uv|run|app.py":            launcher,
		"-bash":                                  shell,
		"sh|watch":                               shell,
		"/usr/bin/vim.basic|app.py":              utility,
		"python|/v/bin/mypy|acme":                utility,
		"python|watch.py":                        application,
		"python|-m|acme.init":                    application,
		"python|app.py|supervisord":              application,
		"node|init.js":                           application,
		"gunicorn: master [acme:app]":            application,
		"":                                       application,
	} {
		if _, got := (Command{Args: strings.Split(line, "|")}).tool(); got != want {
			t.Errorf("%s: got role %d, want %d", line, got, want)
		}
	}
}

func TestOnlyNamesFile(t *testing.T) {
	for line, want := range map[string]bool{
		"some-editor src/acme.py": true, "some-pager -f acme.log": true,
		"python acme.py": false, "node acme.js": false, "uwsgi --wsgi-file acme.py": false,
		"acme --log acme.log": false, "redis-server acme.conf": false,
	} {
		if got := (Command{Args: strings.Fields(line)}).onlyNamesFile("acme"); got != want {
			t.Errorf("%s: got %t", line, got)
		}
	}
}
