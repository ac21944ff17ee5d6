package process

import (
	"selfcheck/checks/internal/catalogue"
	"selfcheck/checks/internal/finding"
	"selfcheck/checks/internal/phrase"
	"selfcheck/report"
)

// judgeNamed says why no process was found by name.
func judgeNamed(n Named) finding.List {
	switch {
	case n.Err != nil:
		return Unseen(report.Say("The processes cannot be listed"), n.Err)
	case len(n.PIDs) > 0:
		return nil
	}
	next := report.Say("start it, or look up its command line with ps; select another user's process with --pid or --port")
	if len(n.Callers) > 0 {
		next = report.Say("--name leaves out the processes that selfcheck runs under; select that one with --pid %s", report.PID(n.Callers[0]))
	}
	return catalogue.ProcessGone.Fail(report.Join(" ",
		report.Say(`None of your processes runs a command with "%s" in it.`, report.Prose(n.Text)),
		phrase.When(len(n.PassedOver) > 0, report.Say("It is only mentioned by %s.", describeAll(n.PassedOver)))), next)
}

// judgeSupervisor keeps a process from passing in the place of those that it runs.
func judgeSupervisor(s *Supervision) finding.List {
	is := report.Say("Process %s is %s, which only starts other programs", report.PID(s.PID), report.Name(s.Program))
	if len(s.Children) == 0 {
		return catalogue.Supervisor.Unknown(report.Say("%s, and none of them is seen to run.", is),
			report.Say("start the program, and select it with --name or --port"))
	}
	var choices []report.Value
	for _, child := range s.Children[:min(len(s.Children), report.ListLimit)] {
		choices = append(choices, report.Say("--pid %s", report.PID(child.PID)))
	}
	return catalogue.Supervisor.Unknown(report.Say("%s, so it says nothing of what they hold.", is),
		report.Say("check what it runs instead, with %s%s", report.Join(" or ", choices...),
			phrase.When(len(s.Children) > len(choices), report.Say(", or select among all %s with --name", report.Number(len(s.Children))))))
}
