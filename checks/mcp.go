package checks

import (
	"cmp"

	"selfcheck/checks/internal/core"
	"selfcheck/checks/internal/reader/mcpconfig"
	"selfcheck/checks/internal/reader/pyload"
	"selfcheck/checks/internal/subject/imports"
	"selfcheck/checks/internal/subject/load"
	"selfcheck/checks/internal/subject/mcp"
	"selfcheck/checks/internal/subject/requirements"
	"selfcheck/report"
)

var mcpCheck = &Check{
	Name:    "mcp",
	Summary: "the server entry launches the intended code",
	Symptom: "an MCP server is broken in its client",
	Doc: `Finds every definition of NAME in the MCP clients' configs, and follows the one
that wins, under that client's rules, to the code that it would start. Variables,
headers and arguments are audited by name. Only --load runs any of the server.

With --module it resolves one Python module, with no config.`,
	Subject:       "NAME",
	SubjectUnless: []string{mcpModuleFlag.Name},
	Flags:         declare(flagSet{clientFlag, configFlag, clientPIDFlag, searchPathFlag, mcpExpectFlag, mcpModuleFlag, loadFlag}, interpreterFlags),
	Examples: []string{
		"selfcheck mcp acme",
		"selfcheck mcp acme --load",
		"selfcheck mcp acme --client claude-desktop --client-pid 4242",
		"selfcheck mcp --module acme.server --python .venv",
	},
	run: runMCP,
}

var (
	clientFlag    = textFlag{Name: "client", Arg: "CLIENT", Usage: "only this client", Choices: mcpconfig.Clients()}
	configFlag    = pathFlag{Name: "config", Arg: "FILE", Usage: "only this config"}
	clientPIDFlag = numberFlag{Name: "client-pid", Arg: "N", Usage: "take PATH, cwd and variables from the running client"}
	mcpExpectFlag = pathFlag{Name: "expect", Arg: "DIR|FILE", Usage: "where its code should be", InProfile: true}
	mcpModuleFlag = textFlag{Name: "module", Arg: "MODULE", Usage: "resolve this module; the flags below go with it", InProfile: true}
)

func runMCP(r *core.Readers, pack *core.Draft, s settings) error {
	expected, err := s.existing(mcpExpectFlag)
	switch {
	case err != nil:
		return err
	case s.typed(mcpModuleFlag) && s.typed(subject):
		return core.Usage(report.Say("mcp takes a server's NAME or --module, not both"), report.Say("leave one of them out"))
	case s.typed(mcpModuleFlag) || !s.has(subject):
		return runMCPModule(r, pack, s, expected)
	}
	config, configErr := s.file(configFlag)
	pid, pidErr := s.pid(clientPIDFlag)
	unused := s.reject(report.Say("with a server's NAME, whose entry says how it starts"), interpreterFlags...)
	if err := cmp.Or(configErr, unused, pidErr); err != nil {
		return err
	}
	return mcp.Check(r, pack, mcp.Question{
		Name: s.text(subject), Client: s.text(clientFlag), Config: config, ClientPID: pid, SearchPath: s.text(searchPathFlag), Expect: expected,
		Load: s.typed(loadFlag),
	})
}

func runMCPModule(r *core.Readers, pack *core.Draft, s settings, expected string) error {
	module, err := s.module(mcpModuleFlag)
	unused := s.reject(report.Say("with --module, which reads no config"), clientFlag, configFlag, clientPIDFlag, searchPathFlag)
	if err := cmp.Or(err, unused); err != nil {
		return err
	}
	pack.About(report.Module(module))
	selection, err := s.interpreter()
	if err != nil {
		return err
	}
	im, err := imports.Check(r, pack, imports.Question{Module: module, Python: selection, Expect: expected})
	if err != nil {
		return err
	}
	requirements.CheckImport(r, pack, im)
	if s.typed(loadFlag) {
		load.CheckPython(r, pack, load.PythonQuestion{
			Interpreter: im.Interpreter, Targets: []pyload.Target{pyload.Module(module)}, Judged: []string{module}, Server: true,
		})
	} else {
		load.Offer(pack)
	}
	return nil
}
