package command

import (
	"cmp"

	"selfcheck/checks/internal/core"
	"selfcheck/checks/internal/reader/loader"
	"selfcheck/internal/parallel"
)

// readLibraries starts to ask the loader, and returns the function that waits for it.
// That gives nil for a script or a static program.
func readLibraries(r *core.Readers, c *Command, call VersionCall) func() *Libraries {
	return parallel.Start(func() *Libraries {
		program := loader.ReadProgram(r.Files, c.Program.File())
		if program == nil {
			return nil
		}
		l := &Libraries{Program: program, Err: distrustLoader(r, c, program, call)}
		if l.Err == nil {
			l.Listing, l.Err = program.List(r.Ctx, r.Runner, call.Finder.Env, call.Finder.Cwd)
		}
		if !l.Sound() {
			l.Intruders = readIntruders(r, l, call)
		}
		return l
	})
}

// distrustLoader treats a loader outside the system's directories as a part of the program.
func distrustLoader(r *core.Readers, c *Command, p *loader.Program, call VersionCall) error {
	switch {
	case !p.Listable:
		return errUnlistable
	case p.SystemLoader:
		return nil
	case call.Off:
		return ErrNotAsked
	case call.Unasked:
		return cmp.Or(distrustChain(r, c.Program), r.Distrust(p.Loader))
	}
	return r.Distrust(p.Loader)
}

// readIntruders asks again without the loader's variables, to see whether they are the cause.
func readIntruders(r *core.Readers, l *Libraries, call VersionCall) []loader.Library {
	var chosen []loader.Library
	for _, library := range l.Outside {
		if library.ChosenBy == loader.LibraryPath || library.ChosenBy == loader.Preload {
			chosen = append(chosen, library)
		}
	}
	if len(chosen) == 0 {
		return nil
	}
	if plain, err := l.Program.List(r.Ctx, r.Runner, nil, call.Finder.Cwd); err != nil || !plain.Sound() {
		return nil
	}
	return chosen
}
