package gather

import (
	"errors"
	"path/filepath"
	"slices"

	"selfcheck/checks/internal/reader/executable"
	"selfcheck/checks/internal/reader/python"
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

// Command resolves a name without running anything.
func (r *Reader) Command(finder executable.Finder, name string) *Command {
	c := &Command{Command: finder.Find(name)}
	switch first := c.First(); {
	case first != nil && first.Final().Fault == executable.Sound:
		c.Program = first.Final()
		c.Identity = executable.Identify(r.dists, c.Program)
	case c.Searched && finder.Env["PATH"] != r.host.Env["PATH"]:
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

// Version starts to find out a command's version, and returns the function that waits for it.
func (r *Reader) Version(c *Command, call VersionCall) func() Version {
	return parallel.Start(func() Version { return r.version(c.Program, c.Identity, call) })
}

// version runs the program only if its files do not say.
func (r *Reader) version(p *executable.Program, id executable.Identity, call VersionCall) Version {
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
		v.Err = r.distrustChain(p)
	}
	if v.Err == nil {
		v.Version, v.Err = call.Finder.AskVersion(r.ctx, r.runner, p, call.Arg)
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
func (r *Reader) distrustChain(p *executable.Program) error {
	if err := r.distrust(p.Path()); err != nil || p.Script == nil || p.Script.Runs == nil {
		return err
	}
	return r.distrustChain(p.Script.Runs)
}

// A Rival is another copy of a command, later on PATH.
type Rival struct {
	*executable.Program
	Version
}

const maxRivals = 4

// Rivals asks the later copies for their versions. There are none to
// ask when the user has chosen the first on purpose, through a version manager
// or an environment.
func (r *Reader) Rivals(c *Command, call VersionCall) []Rival {
	first := c.First()
	prefix := prefixOf(first.Path())
	chosen := first.Shim != nil || r.Files.Same(prefix, r.host.Env["VIRTUAL_ENV"]) || r.Files.Same(prefix, r.host.Env["CONDA_PREFIX"]) ||
		executable.IsPython(first.Path()) && python.IsEnvironment(r.Files, prefix)
	call.Unasked = true
	var pending []func() Rival
	for _, hit := range c.Hits[slices.Index(c.Hits, first)+1:] {
		if program := hit.Final(); !chosen && !hit.Repeat && program.Fault == executable.Sound && len(pending) < maxRivals {
			pending = append(pending, parallel.Start(func() Rival { return Rival{program, r.version(program, executable.Identify(r.dists, program), call)} }))
		}
	}
	var rivals []Rival
	for _, wait := range pending {
		rivals = append(rivals, wait())
	}
	return rivals
}

// IsAt reports whether a command is the file at a place, or lies in that directory.
func (r *Reader) IsAt(c *Command, place Place) bool {
	if !r.Files.IsDir(place.Real) {
		return r.Files.Same(c.Program.File(), place.Real) || r.Files.Same(c.First().Path(), place.Real)
	}
	return place.Holds(r.Place(c.Program.File())) || r.Files.Same(filepath.Dir(c.First().Path()), place.Real)
}
