// Package service is the subject of selfcheck service: what a service manager makes of a definition, and what that launches.
package service

import (
	"selfcheck/checks/internal/core"
	"selfcheck/checks/internal/reader/services"
	"selfcheck/checks/internal/subject/checkout"
	"selfcheck/checks/internal/subject/launch"
	"selfcheck/report"
)

// A Question is what service was asked. All but Name may be zero.
type Question struct {
	Name string
	// Config is the only file to look in.
	Config string
	Expect string
	// Load asks for the code to be loaded.
	Load bool
}

// Check answers a question about one service. Where several managers define the name, it judges each definition.
func Check(r *core.Readers, pack *core.Draft, q Question) error {
	pack.About(report.Name(q.Name))
	pack.Expect(report.Path(q.Expect))
	if q.Expect == "" {
		pack.Expect(report.Say("a definition that starts known code"))
	}
	pack.Observe(report.Say("no definition"))
	found := services.Find(services.Query{Host: r.Host, Hide: r.Hide, Name: q.Name, Config: q.Config})
	var worst *report.Pack
	add := func(one *report.Pack) {
		pack.Show(one.Evidence...)
		pack.Flag(one.Anomalies...)
		pack.LeaveUnchecked(one.Unchecked...)
		worst = core.Worse(worst, one)
		pack.Observe(worst.Observed)
	}
	for _, s := range found.Services {
		pack.Show(ShowDefinition(s)...)
		if s.Obstacle != nil {
			add(&report.Pack{Observed: report.Say("not started"), Evidence: launch.ShowAudit(s.Audit), Anomalies: JudgeDefinition(s)})
			continue
		}
		for _, c := range s.Commands {
			one, err := checkCommand(r, q, s, c)
			add(one)
			if err != nil {
				return err
			}
		}
		pack.Flag(JudgeDefinition(s)...)
		pack.LeaveUnchecked(DescribeUnchecked(s))
	}
	pack.Flag(JudgeSearch(q, found)...)
	return nil
}

// checkCommand fills a pack of its own, none of which may be shown before its references are put back.
func checkCommand(r *core.Readers, q Question, s *services.Service, c services.Command) (one *report.Pack, err error) {
	expected := checkout.ReadExpected(r, q.Expect)
	if c.Obstacle != nil {
		return &report.Pack{Observed: report.Say("not started"), Anomalies: JudgeSkipped(s, c, expected)}, nil
	}
	start := ReadStart(r, s, c, q.Config == "")
	draft := &core.Draft{}
	draft.Observe(launch.DescribeStarted(start.Resolved))
	draft.Show(ShowStart(start)...)
	draft.Flag(JudgeStart(start, expected)...)
	launch.CheckRequirements(r, draft, start.Resolved)
	switch {
	case start.isSkipped():
	case q.Load:
		err = launch.Load(r, draft, start.Resolved)
	default:
		launch.OfferLoad(draft, start.Resolved)
	}
	one = draft.Pack()
	one.ShowReferences(launch.ReadExpansions(r.Files, start.Resolved))
	return one, err
}
