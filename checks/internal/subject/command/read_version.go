package command

import (
	"slices"

	"selfcheck/checks/internal/core"
	"selfcheck/checks/internal/reader/executable"
	"selfcheck/checks/internal/reader/python"
	"selfcheck/internal/parallel"
)

// VersionCall says whether and how a program may be asked for its version.
type VersionCall struct {
	// Finder has the environment of the call, and Arg is its one argument.
	Finder executable.Finder
	Arg    string
	// Off forbids the call.
	Off bool
	// Unasked reports whether selfcheck chose the command by itself.
	Unasked bool
}

// ReadVersion starts to find out a command's version, and returns the function that waits for it.
func ReadVersion(r *core.Readers, c *Command, call VersionCall) func() Version {
	return parallel.Start(func() Version {
		v := askVersion(r, c.Program, c.Identity, call)
		if v.Err != nil && c.Cargo != nil && !executable.Unloadable(v.Err) {
			return Version{Version: executable.Version{Token: c.Cargo.Version}, From: FromCargo}
		}
		return v
	})
}

// askVersion runs the program only if its files do not say.
func askVersion(r *core.Readers, p *executable.Program, id executable.Identity, call VersionCall) Version {
	if token := id.PackageVersion(); token != "" {
		v := Version{Version: executable.Version{Token: token, Commit: executable.ParseVersion(token).Commit}, From: FromPackage}
		if id.Dist != nil && id.Dist.Commit != "" {
			v.Commit = id.Dist.Commit
		}
		return v
	}
	v := Version{From: FromCall}
	switch {
	case call.Off:
		v.Err = ErrNotAsked
	case call.Unasked:
		v.Err = distrustChain(r, p)
	}
	if v.Err == nil {
		v.Version, v.Err = call.Finder.AskVersion(r.Ctx, r.Runner, p, call.Arg)
	}
	switch {
	case v.Err == nil || id.Go == nil || executable.Unloadable(v.Err):
	case id.Go.Linked().Token != "":
		return Version{Version: id.Go.Linked(), From: FromLinker}
	case id.Go.ModuleVersion != "":
		return Version{Version: executable.ParseVersion(id.Go.ModuleVersion), From: FromGoModule}
	}
	return v
}

// distrustChain also covers the interpreters that a script would start.
func distrustChain(r *core.Readers, p *executable.Program) error {
	if err := r.Distrust(p.Path()); err != nil || p.Script == nil || p.Script.Runs == nil {
		return err
	}
	return distrustChain(r, p.Script.Runs)
}

const maxLaterCopies = 4

// ReadLaterCopies asks the later copies for their versions. There are none to
// ask when the user has chosen the first on purpose, through a version manager
// or an environment.
func ReadLaterCopies(r *core.Readers, c *Command, call VersionCall) []LaterCopy {
	first := c.First()
	if chosenOnPurpose(r, first) {
		return nil
	}
	call.Unasked = true
	// Each call may take its whole time limit, so they run side by side.
	var pending []func() LaterCopy
	for _, hit := range c.Hits[slices.Index(c.Hits, first)+1:] {
		if program := hit.Final(); !hit.Repeat && program.Fault == executable.Sound && len(pending) < maxLaterCopies {
			pending = append(pending, parallel.Start(func() LaterCopy {
				return LaterCopy{program, askVersion(r, program, executable.Identify(r.Dists, program), call)}
			}))
		}
	}
	var laterCopies []LaterCopy
	for _, wait := range pending {
		laterCopies = append(laterCopies, wait())
	}
	return laterCopies
}

func chosenOnPurpose(r *core.Readers, first *executable.Hit) bool {
	if first.Shim != nil {
		return true
	}
	prefix := python.PrefixOf(first.Path())
	activated := r.Files.Same(prefix, r.Host.Env["VIRTUAL_ENV"]) || r.Files.Same(prefix, r.Host.Env["CONDA_PREFIX"])
	return activated || executable.IsPython(first.Path()) && python.IsEnvironment(r.Files, prefix)
}
