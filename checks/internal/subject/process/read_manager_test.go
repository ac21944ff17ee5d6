package process

import (
	"testing"

	"selfcheck/internal/host"
)

func TestManagerOf(t *testing.T) {
	systemd := host.Env{"INVOCATION_ID": "1f"}
	const session = "/user.slice/user-1000.slice/user@1000.service/app.slice/"
	for _, test := range []struct {
		parent string
		env    host.Env
		group  string
		want   Manager
	}{
		{"init", systemd, "/system.slice/acme.service", Manager{Systemd, "acme.service"}},
		{"systemd", systemd, "/system.slice/system-acme.slice/acme@2.service/payload", Manager{Systemd, "acme@2.service"}},
		{"systemd", systemd, session + "acme.service", Manager{SystemdUser, "acme.service"}},
		{"systemd", systemd, session + "vte-spawn-1.scope", Manager{}},
		{"systemd", nil, "/system.slice/ssh.service", Manager{}},
		{"bash", systemd, session + "gnome-terminal-server.service", Manager{}},
		{"supervisord", host.Env{"SUPERVISOR_PROCESS_NAME": "web", "SUPERVISOR_GROUP_NAME": "web", "INVOCATION_ID": "1f"},
			"/system.slice/supervisor.service", Manager{Supervisord, "web"}},
		{"supervisord", host.Env{"SUPERVISOR_PROCESS_NAME": "web_01", "SUPERVISOR_GROUP_NAME": "web"}, "", Manager{Supervisord, "web:web_01"}},
		{"pm2", host.Env{"pm_id": "0"}, "", Manager{PM2, "0"}},
		{"launchd", host.Env{"XPC_SERVICE_NAME": "org.acme.agent"}, "", Manager{Launchd, "org.acme.agent"}},
		{"launchd", host.Env{"XPC_SERVICE_NAME": "0"}, "", Manager{}},
		{"launchd", host.Env{"XPC_SERVICE_NAME": "application.org.acme.1.2"}, "", Manager{}},
	} {
		var got Manager
		if m := managerOf(test.parent, test.env, test.group); m != nil {
			got = *m
		}
		if got != test.want {
			t.Errorf("%+v: got %+v", test, got)
		}
	}
}
