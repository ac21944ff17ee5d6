package command

import (
	"errors"
	"path/filepath"
	"slices"

	"selfcheck/checks/internal/core"
	"selfcheck/checks/internal/reader/executable"
	"selfcheck/checks/internal/reader/python"
	"selfcheck/checks/internal/subject/checkout"
	"selfcheck/internal/parallel"
)

// A Command is what a name runs under one launcher's PATH.
type Command struct {
	*executable.Command
	// Program is what runs in the end, or nil.
	Program *executable.Program
	executable.Identity
	// InShell is where selfcheck's own PATH has the name, if the launcher's PATH does not.
	InShell *executable.Program
}

// Read resolves a name without running anything.
func Read(r *core.Readers, finder executable.Finder, name string) *Command {
	c := &Command{Command: finder.Find(name)}
	switch first := c.First(); {
	case first != nil && first.Final().Fault == executable.Sound:
		c.Program = first.Final()
		c.Identity = executable.Identify(r.Dists, c.Program)
	case c.Searched && finder.Env["PATH"] != r.Host.Env["PATH"]:
		c.InShell = r.Shell().Runnable(name)
	}
	return c
}

// VersionCall says whether and how a program may be asked for its version.
type VersionCall struct {
	Finder executable.Finder
	Arg    string
	// Off forbids the call.
	Off bool
	// Unasked reports whether selfcheck chose the command by itself.
	Unasked bool
}

// A Version is what a program is known to be.
type Version struct {
	executable.Version
	From VersionSource
	// Err says why Token is empty.
	Err error
}

// VersionSource is where a version or a commit was read. It is the program's own wording.
type VersionSource string

const (
	FromCall     VersionSource = "the version call"
	FromPackage  VersionSource = "package metadata"
	FromLinker   VersionSource = "-ldflags"
	FromGoModule VersionSource = "Go build info"
	FromGoStamp  VersionSource = "Go's stamp"
	FromTag      VersionSource = "the tag of that version"
)

// ErrNotAsked is why there is no version under --no-exec.
var ErrNotAsked = errors.New("the program was not run")

// ReadVersion starts to find out a command's version, and returns the function that waits for it.
func ReadVersion(r *core.Readers, c *Command, call VersionCall) func() Version {
	return parallel.Start(func() Version { return askVersion(r, c.Program, c.Identity, call) })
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

// A Rival is another copy of a command, later on PATH.
type Rival struct {
	*executable.Program
	Version
}

const maxRivals = 4

// ReadRivals asks the later copies for their versions. There are none to
// ask when the user has chosen the first on purpose, through a version manager
// or an environment.
func ReadRivals(r *core.Readers, c *Command, call VersionCall) []Rival {
	first := c.First()
	prefix := python.PrefixOf(first.Path())
	chosen := first.Shim != nil || r.Files.Same(prefix, r.Host.Env["VIRTUAL_ENV"]) || r.Files.Same(prefix, r.Host.Env["CONDA_PREFIX"]) ||
		executable.IsPython(first.Path()) && python.IsEnvironment(r.Files, prefix)
	call.Unasked = true
	var pending []func() Rival
	for _, hit := range c.Hits[slices.Index(c.Hits, first)+1:] {
		if program := hit.Final(); !chosen && !hit.Repeat && program.Fault == executable.Sound && len(pending) < maxRivals {
			pending = append(pending, parallel.Start(func() Rival {
				return Rival{program, askVersion(r, program, executable.Identify(r.Dists, program), call)}
			}))
		}
	}
	var rivals []Rival
	for _, wait := range pending {
		rivals = append(rivals, wait())
	}
	return rivals
}

// IsAt reports whether a command is the file at a place, or lies in that directory.
func IsAt(r *core.Readers, c *Command, place checkout.Place) bool {
	if !r.Files.IsDir(place.Real) {
		return r.Files.Same(c.Program.File(), place.Real) || r.Files.Same(c.First().Path(), place.Real)
	}
	return place.Holds(checkout.ReadPlace(r, c.Program.File())) || r.Files.Same(filepath.Dir(c.First().Path()), place.Real)
}
