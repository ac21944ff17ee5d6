// Package mcp is the subject of selfcheck mcp: which definition of a server wins in a client, and what it launches.
package mcp

import (
	"cmp"
	"runtime"
	"slices"

	"selfcheck/checks/internal/core"
	"selfcheck/checks/internal/finding"
	"selfcheck/checks/internal/reader/mcpconfig"
	"selfcheck/checks/internal/subject/checkout"
	"selfcheck/checks/internal/subject/launch"
	"selfcheck/checks/internal/subject/process"
	"selfcheck/internal/host"
	"selfcheck/report"
)

// A Question is what mcp was asked. All but Name may be zero.
type Question struct {
	Name string
	// Client and Config narrow the search.
	Client, Config string
	// ClientPID is the running client, and SearchPath stands in for its PATH.
	ClientPID  int
	SearchPath string
	Expect     string
	// Load asks for the code to be loaded.
	Load bool
}

// Check answers a question about one server.
func Check(r *core.Readers, pack *core.Draft, q Question) error {
	pack.About(report.Name(q.Name))
	pack.Expect(report.Path(q.Expect))
	r, query, err := clientOf(r, pack, q)
	if err != nil {
		return err
	}
	if q.Expect == "" {
		pack.Expect(report.Say("an entry that starts known code"))
	}
	found := ReadConfigs(r, query)
	pack.Observe(report.Say("no entry"))
	// A client in which the server is off is of interest only when it is off in all.
	isOff := func(e mcpconfig.Server) bool { return finding.Decisive(JudgeOff(q.Name, e)) }
	enabled := slices.DeleteFunc(slices.Clone(found.Servers), isOff)
	var worst *report.Pack
	for _, entry := range found.Servers {
		if len(enabled) > 0 && isOff(entry) {
			pack.Show(report.Fact("off in", report.Say("%s (%s)", report.Name(entry.Client), DescribeConfig(entry.Winner.File))))
			continue
		}
		pack.Show(ShowDefinitions(entry)...)
		one, err := checkEntry(r, q, entry)
		if err != nil {
			return err
		}
		pack.Show(one.Evidence...)
		if len(enabled) > 1 {
			one.Anomalies = JudgeInClient(entry, one.Anomalies)
		}
		pack.Flag(one.Anomalies...)
		worst = core.Worse(worst, one)
		pack.Observe(worst.Observed)
	}
	if worst != nil {
		pack.LeaveUnchecked(worst.Unchecked...)
	}
	pack.Flag(JudgeConfigs(q.Name, found)...)
	return nil
}

// checkEntry fills a pack of its own, none of which may be shown before its references are put back.
func checkEntry(r *core.Readers, q Question, entry mcpconfig.Server) (*report.Pack, error) {
	one := &report.Pack{Observed: report.Say("not started")}
	one.Flag(JudgeOff(q.Name, entry)...)
	if one.Verdict() == report.Fail {
		one.Show(launch.ShowAudit(entry.Audit)...)
		return one, nil
	}
	// The user's own entry can lead into a clone too, through its cwd or PATH.
	s := ReadServer(r, entry, q.Config == "")
	one.Observed = launch.DescribeStarted(s.Assumed)
	one.Show(ShowServer(s)...)
	view := ClientView{Running: q.ClientPID != 0, PathKnown: q.ClientPID != 0 || q.SearchPath != ""}
	one.Flag(JudgeServer(s, checkout.ReadExpected(r, q.Expect), view)...)
	one.ShowReferences(launch.ReadExpansions(r.Files, s.resolutions()...))
	return one, checkCode(r, q, s.Assumed, one)
}

// checkCode goes on from where the code is to whether it can load.
func checkCode(r *core.Readers, q Question, s *launch.Resolution, one *report.Pack) (err error) {
	draft := &core.Draft{}
	draft.Flag(one.Anomalies...)
	launch.CheckRequirements(r, draft, s)
	if q.Load {
		err = launch.Load(r, draft, s)
	} else {
		launch.OfferLoad(draft, s)
	}
	found := draft.Pack()
	one.Show(found.Evidence...)
	one.Anomalies, one.Unchecked = found.Anomalies, append(one.Unchecked, found.Unchecked...)
	return err
}

// clientOf describes the client, by default one that was started from this
// shell, and returns the readers that act as its owner.
func clientOf(r *core.Readers, pack *core.Draft, q Question) (*core.Readers, mcpconfig.Query, error) {
	query := mcpconfig.Query{
		Files: r.Files, Hide: r.Hide, Name: q.Name, Client: q.Client, Config: q.Config,
		Home: r.Host.User.Home, Cwd: r.Host.Cwd, GOOS: runtime.GOOS,
	}
	query.Env = r.Host.Env.With(host.Env{"HOME": query.Home})
	if q.ClientPID != 0 {
		p := process.Read(r, q.ClientPID)
		switch {
		case p.Err != nil:
			return nil, query, core.Halt(JudgeClientProcess(q.ClientPID, p.Err))
		case p.EnvErr != nil:
			return nil, query, core.Halt(JudgeClientEnvironment(p))
		}
		r = r.For(p.UID)
		pack.Show(report.Fact("client process", report.Name(process.DescribeAncestor(p.AsAncestor()))))
		query.Env, query.Home = p.Env, cmp.Or(p.Env["HOME"], query.Home)
		if p.CwdErr == nil {
			query.Cwd, query.Running = p.Cwd, true
		}
	}
	if q.SearchPath != "" {
		query.Env = query.Env.With(host.Env{"PATH": q.SearchPath})
	}
	return r, query, nil
}
