package process

import "selfcheck/report"

func describeManager(m *Manager) report.Message {
	if m == nil {
		return report.Message{}
	}
	return report.Say("%s, under %s", report.Name(m.Unit), report.Name(m.Kind))
}

// DescribeWhereSet follows a verb such as "remove it". It says where the variables
// of a process are defined, and how a change there takes effect. m may be nil.
func DescribeWhereSet(p *Process, m *Manager) report.Message {
	if m == nil {
		return report.Say("where that environment is defined, and %s", DescribeRestart(p))
	}
	unit := report.Name(m.Unit)
	switch m.Kind {
	case Supervisord:
		// A restart keeps the old settings, and update restarts only what has changed.
		return report.Say("in environment= of the program %s and run %s; or in supervisord's own environment, and restart supervisord",
			unit, report.Command("supervisorctl update"))
	case PM2:
		// Even with --update-env, a restart keeps a variable that is no longer set.
		return report.Say("in the ecosystem file or the shell that pm2 is run from; then run %s and start it again", report.Command("pm2 delete %s", unit))
	case Launchd:
		return report.Say("in EnvironmentVariables of the property list of %s; then run launchctl bootout and launchctl bootstrap on that file", unit)
	}
	systemctl := report.Command("systemctl")
	if m.Kind == SystemdUser {
		systemctl = report.Command("systemctl --user")
	}
	return report.Say("in Environment= or EnvironmentFile= of the unit, which %s shows; then run %s and %s",
		report.Command("%s cat %s", systemctl, unit), report.Command("%s daemon-reload", systemctl), report.Command("%s restart %s", systemctl, unit))
}
