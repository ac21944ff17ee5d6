package process

import (
	"path"
	"strings"

	"selfcheck/checks/internal/core"
	"selfcheck/checks/internal/reader/procinfo"
	"selfcheck/internal/host"
)

// managerVariables are those by which service managers mark what they start.
const managerVariables = "INVOCATION_ID SUPERVISOR_PROCESS_NAME SUPERVISOR_GROUP_NAME XPC_SERVICE_NAME pm_id"

// ReadManager returns the service manager that gave a process its variables, or nil.
func ReadManager(r *core.Readers, env Environment) *Manager {
	if env.Of == nil || len(env.Env.Only(strings.Fields(managerVariables)...)) == 0 {
		return nil
	}
	// The marks are inherited, as by all that is typed in a terminal which is a service itself. So
	// only wrappers may stand between the manager and the process, or its master.
	p, err := procinfo.Identify(env.Of.RestartTarget(), r.Host.Now)
	for range MaxParents {
		if err != nil {
			return nil
		}
		if p, err = p.Parent(); err != nil {
			return nil
		}
		parent := Command{p.PID, p.CommandLine()}
		if !parent.isWrapper() {
			name, _ := parent.tool()
			return managerOf(name, env.Env, env.Of.ControlGroup())
		}
	}
	return nil
}

// managerOf reads the marks of the manager that is a process's parent.
func managerOf(parent string, env host.Env, controlGroup string) *Manager {
	program, group, label := env["SUPERVISOR_PROCESS_NAME"], env["SUPERVISOR_GROUP_NAME"], env["XPC_SERVICE_NAME"]
	switch {
	case parent == "supervisord" && program != "":
		if group != "" && group != program {
			program = group + ":" + program
		}
		return &Manager{Supervisord, program}
	case strings.HasPrefix(parent, "pm2") && env["pm_id"] != "":
		return &Manager{PM2, env["pm_id"]}
	case parent == "launchd" && strings.Contains(label, ".") && !strings.HasPrefix(label, "application."):
		return &Manager{Launchd, label} // an application that was opened by hand has no job
	case (parent == "systemd" || parent == "init") && env["INVOCATION_ID"] != "":
		return systemdService(controlGroup)
	}
	return nil
}

// systemdService finds the innermost unit in a control group. A scope, which holds what a user started, is no service.
func systemdService(controlGroup string) *Manager {
	for dir := controlGroup; len(dir) > 1; dir = path.Dir(dir) {
		switch unit := path.Base(dir); {
		case path.Ext(unit) == ".scope":
			return nil
		case path.Ext(unit) != ".service":
		case strings.Contains(path.Dir(dir), "/user@"):
			return &Manager{SystemdUser, unit}
		default:
			return &Manager{Systemd, unit}
		}
	}
	return nil
}
