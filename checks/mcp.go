package checks

import (
	"cmp"
	"runtime"
	"slices"

	"selfcheck/checks/internal/evidence"
	"selfcheck/checks/internal/gather"
	"selfcheck/checks/internal/reader/mcpconfig"
	"selfcheck/checks/internal/rules"
	"selfcheck/internal/host"
	"selfcheck/report"
)

var mcpCheck = &Check{
	Name:    "mcp",
	Summary: "the server entry launches the intended code",
	Symptom: "an MCP server is broken in its client",
	Doc: `Finds every definition of NAME in the MCP clients' configs, and follows the one
that wins, under that client's rules, to the code that it would start. Variables,
headers and arguments are audited by name. The server is never started.

With --module it resolves one Python module, with no config.`,
	Subject:       "NAME",
	SubjectUnless: []string{"module"},
	Flags: slices.Concat([]Flag{
		{Name: "client", Arg: "CLIENT", Usage: "only this client", Choices: mcpconfig.Clients()},
		{Name: "config", Arg: "FILE", Usage: "only this config"},
		{Name: "client-pid", Arg: "N", Usage: "take PATH, cwd and variables from the running client"},
		searchPathFlag,
		{Name: "expect", Arg: "DIR|FILE", Usage: "where its code should be", InProfile: true},
		{Name: "module", Arg: "MODULE", Usage: "resolve this module; the flags below go with it", InProfile: true},
	}, launchFlags),
	Examples: []string{
		"selfcheck mcp acme",
		"selfcheck mcp acme --client claude-desktop --client-pid 4242",
		"selfcheck mcp --module acme.server --python .venv",
	},
	run: runMCP,
}

func runMCP(r *run) error {
	expected, err := r.expected()
	switch {
	case err != nil:
		return err
	case r.typed("module") && r.typed(SubjectKey):
		return usage(say("mcp takes a server's NAME or --module, not both"), say("leave one of them out"))
	case r.typed("module") || !r.has(SubjectKey):
		return r.mcpModule(expected)
	}
	name := r.value(SubjectKey)
	r.Subject = report.Name(name)
	query, err := r.clientQuery()
	if err != nil {
		return err
	}
	query.Name = name
	found := r.read.Configs(query)
	r.Secrets = append(r.Secrets, found.Secrets...)
	if expected == nil {
		r.Expected = say("an entry that starts known code")
	}
	r.Observed = say("no entry")

	// A client in which the server is off is of interest only when it is off in all.
	enabled := slices.DeleteFunc(slices.Clone(found.Servers), func(e mcpconfig.Server) bool { return rules.Decisive(rules.Off(name, e)) })
	var worst *report.Pack
	for _, entry := range found.Servers {
		if len(enabled) > 0 && rules.Decisive(rules.Off(name, entry)) {
			r.Show(fact("off in", say("%s (%s)", report.Name(entry.Client), evidence.Config(entry.Winner.File))))
			continue
		}
		one := r.mcpEntry(entry, expected)
		r.Show(one.Evidence...)
		if len(enabled) > 1 {
			one.Anomalies = rules.InClient(entry, one.Anomalies)
		}
		r.Flag(one.Anomalies...)
		worst = worse(worst, one)
		r.Observed = worst.Observed
	}
	r.Flag(rules.Configs(name, found)...)
	return nil
}

func (r *run) mcpEntry(entry mcpconfig.Server, expected *gather.Place) *report.Pack {
	one := &report.Pack{Observed: say("not started"), Evidence: evidence.Definitions(entry)}
	one.Flag(rules.Off(r.value(SubjectKey), entry)...)
	if one.Verdict() == report.Fail {
		one.Show(evidence.References(entry.Audit)...)
		return one
	}
	// The user's own entry can lead into a clone too, through its cwd or PATH.
	s := r.read.Server(entry, !r.has("config"))
	r.Secrets = append(r.Secrets, s.Secrets...)
	one.Observed = evidence.Started(s)
	one.Show(slices.Concat(evidence.Server(s), evidence.References(s.Entry.Audit))...)
	one.Flag(rules.Server(s, expected, rules.ClientView{Running: r.has("client-pid"), PathKnown: r.has("client-pid") || r.has("search-path")})...)
	one.ShowReferences(evidence.Expansions(r.read.Files, s))
	return one
}

// clientQuery describes the client: by default, one that was started from this shell.
func (r *run) clientQuery() (mcpconfig.Query, error) {
	config, err := r.existing("config")
	q := mcpconfig.Query{Files: r.read.Files, Client: r.value("client"), Config: config, Home: r.Host.User.Home, Cwd: r.Host.Cwd, GOOS: runtime.GOOS}
	q.Env = r.Host.Env.With(host.Env{"HOME": q.Home})
	err = cmp.Or(err, r.reject(say("with a server's NAME, whose entry says how it starts"), "python", "cwd", "via", "jupyter-kernel"))
	switch {
	case err != nil:
	case r.read.Files.IsDir(config):
		err = usage(say(`--config: "%s" is a directory`, report.Dir(config)), say("name the file in it"))
	case r.has("client-pid"):
		err = r.runningClient(&q)
	}
	if r.has("search-path") {
		q.Env = q.Env.With(host.Env{"PATH": r.value("search-path")})
	}
	return q, err
}

func (r *run) runningClient(q *mcpconfig.Query) error {
	pid, err := r.pid("client-pid")
	if err != nil {
		return err
	}
	p := r.read.Process(pid)
	switch {
	case p.Err != nil:
		return halt(rules.ClientProcess(pid, p.Err))
	case p.EnvErr != nil:
		return halt(rules.ClientEnvironment(p))
	}
	r.Secrets = append(r.Secrets, p.Secrets()...)
	r.Show(fact("client process", report.Name(evidence.Ancestor(p.Process))))
	r.read = r.read.For(p.UID)
	q.Env, q.Home = p.Env, cmp.Or(p.Env["HOME"], q.Home)
	if p.CwdErr == nil {
		q.Cwd, q.Running = p.Cwd, true
	}
	return nil
}

func (r *run) mcpModule(expected *gather.Place) error {
	module, err := r.module("module")
	err = cmp.Or(err, r.reject(say("with --module, which reads no config"), "client", "config", "client-pid", "search-path"))
	if err != nil {
		return err
	}
	r.Subject = report.Module(module)
	launch, err := r.launch()
	if err == nil {
		r.reportImport(r.read.Import(launch, module), expected)
	}
	return err
}
