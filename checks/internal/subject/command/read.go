package command

import (
	"path/filepath"
	"strings"

	"selfcheck/checks/internal/core"
	"selfcheck/checks/internal/reader/executable"
	"selfcheck/checks/internal/subject/checkout"
)

// Read resolves a name, and identifies its program, without running anything.
func Read(r *core.Readers, finder executable.Finder, name string) *Command {
	c := Locate(r, finder, name)
	if c.Program == nil {
		return c
	}
	c.Identity = executable.Identify(r.Dists, c.Program)
	if c.Go == nil && c.Program.Script == nil {
		c.Cargo = executable.CargoInstallOf(r.Files, c.Program)
	}
	return c
}

// Locate is Read without the program's identity, which takes a search through its data.
func Locate(r *core.Readers, finder executable.Finder, name string) *Command {
	c := &Command{Command: finder.Find(name)}
	switch first := c.First(); {
	case first != nil && first.Final().Fault == executable.Sound:
		c.Program = first.Final()
	case c.Searched && finder.Env["PATH"] != r.Host.Env["PATH"]:
		c.InShell = r.Shell().Runnable(name)
	}
	return c
}

// readShellAnswer holds the output of the shell's type against the search of PATH.
func readShellAnswer(c *Command, finder executable.Finder, says string) ShellAnswer {
	view, parsed := finder.ParseShell(c.Name, says)
	first := c.First()
	return ShellAnswer{
		ShellView:  view,
		Understood: parsed && c.Searched && strings.Contains(says, c.Name),
		IsFirstHit: first != nil && finder.Files.Same(view.Target, first.Path()),
	}
}

// IsAt reports whether a command is the file at a place, or lies in that directory.
func IsAt(r *core.Readers, c *Command, place checkout.Place) bool {
	if !r.Files.IsDir(place.Real) {
		return r.Files.Same(c.Program.File(), place.Real) || r.Files.Same(c.First().Path(), place.Real)
	}
	return place.Holds(checkout.ReadPlace(r, c.Program.File())) || r.Files.Same(filepath.Dir(c.First().Path()), place.Real)
}
