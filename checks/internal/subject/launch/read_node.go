package launch

import (
	"context"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"selfcheck/checks/internal/core"
	"selfcheck/checks/internal/reader/executable"
	"selfcheck/checks/internal/reader/launcher"
	"selfcheck/checks/internal/reader/nodeload"
	"selfcheck/checks/internal/reader/sandbox"
	"selfcheck/checks/internal/subject/load"
)

// npxSwitches are no options of any Node.
var npxSwitches = []string{"-y", "--yes"}

// readNode returns the Node that the last call of a launch runs, or nil.
func readNode(r *core.Readers, s *Resolution, last launcher.Call) *Node {
	if len(s.Commands) == 0 {
		return nil
	}
	start := launcher.NodeStartOf(r.Files, s.Target, last, s.LastCommand().Program)
	if start == nil {
		return nil
	}
	n := &Node{NodeStart: start, Env: last.Env, Version: launcher.ManagedNodeVersion(start.Program.File())}
	if s.Kind == launcher.Code {
		if n.Owner = launcher.NPMPackageAround(r.Files, filepath.Dir(s.File.Real)); n.Owner != nil {
			n.Engines = launcher.NodeEngines(r.Files, n.Owner)
		}
	}
	if s.Asked.Source.Unasked {
		n.Distrust = distrust(r, n.Program)
	}
	if i := slices.IndexFunc(n.Switches, func(name string) bool { return slices.Contains(npxSwitches, name) }); i >= 0 {
		n.Rejected, n.RejectedName = true, n.Switches[i]
	}
	hasQuestion := n.Version == "" && s.Kind == launcher.Code || len(n.Switches) > 0
	if hasQuestion && n.Distrust == nil && !n.Rejected {
		askNode(r, n, s.Cwd)
	}
	return n
}

// distrust also covers the interpreters that a script would start.
func distrust(r *core.Readers, p *executable.Program) error {
	if err := r.Distrust(p.Path()); err != nil || p.Script == nil || p.Script.Runs == nil {
		return err
	}
	return distrust(r, p.Script.Runs)
}

// askNode makes a version call with the launch's switches, which Node checks before it answers. The call gets
// none of their values and none of the launch's variables, since those could name code to run.
func askNode(r *core.Readers, n *Node, cwd string) {
	const patience = 5 * time.Second
	program, env, err := executable.Finder{Files: r.Files, Env: r.Host.Env.Only("PATH", "HOME"), Cwd: cwd}.Pinned(n.Program)
	if err != nil {
		return
	}
	args := []string{"--version"}
	for _, name := range n.Switches {
		args = append(args, strings.Replace(name, "=", "=1", 1))
	}
	ctx, cancel := context.WithTimeout(r.Ctx, patience)
	defer cancel()
	out, err := r.Runner.Run(ctx, sandbox.Command{Path: program.Path(), Args: args, Env: env})
	if err != nil {
		return
	}
	if match := regexp.MustCompile(`^v(\d+\.\d+\.\d+)\b`).FindSubmatch(out.Stdout); match != nil {
		n.Version = string(match[1])
	}
	for _, option := range args[1:] {
		if out.ExitCode != 0 && strings.Contains(string(out.Stderr), "bad option: "+option+"\n") {
			name, _, _ := strings.Cut(option, "=")
			n.Rejected, n.RejectedName = true, regexp.MustCompile(`^(-[a-zA-Z]|--[a-z-]+)$`).FindString(name)
			return
		}
	}
}

// readNodeLoad loads the code, and finds the packages of what arrived.
func readNodeLoad(r *core.Readers, s *Resolution) *NodeLoad {
	n, l := s.Node, &NodeLoad{Err: s.Node.Distrust, Owners: map[string]*executable.NPMPackage{}}
	if l.Err != nil {
		return l
	}
	program, env, err := executable.Finder{Files: r.Files, Env: n.Env, Cwd: s.Cwd}.Pinned(n.Program)
	if l.Err = err; err != nil {
		return l
	}
	l.Result, l.Err = nodeload.Load(r.Ctx, r.Runner, nodeload.Request{
		Node: program.Path(), File: s.File.Real, Cwd: s.Cwd, Options: n.LoadOptions,
		Env: load.ReadEnvironment(r, env), Args: load.ReadArguments(r, n.Args),
	})
	if l.Result == nil {
		return l
	}
	byDir := map[string]*executable.NPMPackage{}
	own := func(path, dir string) {
		if _, known := byDir[dir]; !known && path != "" {
			byDir[dir] = launcher.NPMPackageAround(r.Files, dir)
		}
		if path != "" && byDir[dir] != nil {
			l.Owners[path] = byDir[dir]
		}
	}
	paths := append(slices.Clone(l.Files), l.Opening)
	if f := l.Failure; f != nil {
		own(f.Near, f.Near)
		paths = append(paths, f.Addon)
		for _, at := range f.Chain {
			paths = append(paths, at.File)
		}
	}
	for _, path := range paths {
		own(path, filepath.Dir(path))
	}
	return l
}
