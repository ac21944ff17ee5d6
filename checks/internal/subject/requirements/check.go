// Package requirements is the subject of what a package needs, as far as that
// shows with nothing run: other distributions, locked versions and its own extensions.
package requirements

import (
	"selfcheck/checks/internal/core"
	"selfcheck/checks/internal/phrase"
	"selfcheck/checks/internal/reader/dist"
	"selfcheck/checks/internal/reader/project"
	"selfcheck/checks/internal/subject/imports"
	"selfcheck/checks/internal/subject/interpreter"
	"selfcheck/report"
)

// CheckImport checks what a module needs. It does nothing for one that is missing or standard, and only ever warns.
func CheckImport(r *core.Readers, pack *core.Draft, im *imports.Import) {
	if im.Found == nil || im.Found.Standard() {
		return
	}
	owner := im.Found.Owner
	if owner != nil && owner.Kind == dist.Leftover {
		// The egg-info in a checkout may be years old. An install of the same name is not.
		if installed := r.Dists.Release(im.DirsBeyondStdlib(), owner.Name); installed != nil {
			owner = installed.Load()
		}
	}
	if owner != nil && owner.Kind != dist.Leftover {
		checkClosure(r, pack, im.Interpreter, owner.Release())
	}
	projectDir := ""
	if im.Found.Editable() {
		projectDir = owner.Source
	} else if im.Found.Project != nil && !im.Found.Copied {
		projectDir = im.Found.Project.Dir
	}
	checkExtensions(pack, ReadExtensions(r, im.Interpreter, owner, projectDir, extensionsOf(r, im)))
}

// CheckEditable does the same for an editable install, given the imports of its packages.
func CheckEditable(r *core.Readers, pack *core.Draft, in *interpreter.Interpreter, d *dist.Dist, packages []*imports.Import) {
	checkClosure(r, pack, in, d.Release())
	paths := recordedExtensions(d, "")
	for _, im := range packages {
		if im.Found != nil {
			paths = append(paths, extensionsOf(r, im)...)
		}
	}
	checkExtensions(pack, ReadExtensions(r, in, d, d.Source, paths))
}

// CheckCopy does the same for an installed copy of a source directory, which may be "".
func CheckCopy(r *core.Readers, pack *core.Draft, in *interpreter.Interpreter, d *dist.Dist, source string) {
	checkClosure(r, pack, in, d.Release())
	checkExtensions(pack, ReadExtensions(r, in, d, source, recordedExtensions(d, "")))
}

// CheckProject checks the requirements of a project that is never installed.
func CheckProject(r *core.Readers, pack *core.Draft, in *interpreter.Interpreter, p *project.Python) {
	checkClosure(r, pack, in, releaseOf(p))
}

func checkClosure(r *core.Readers, pack *core.Draft, in *interpreter.Interpreter, subject *dist.Release) {
	closure := ReadClosure(r, in, subject)
	pack.Show(ShowClosure(closure)...)
	pack.Flag(JudgeClosure(closure)...)
	pack.LeaveUnchecked(showUnchecked(closure)...)
}

func checkExtensions(pack *core.Draft, e *Extensions) {
	pack.Flag(JudgeExtensions(e)...)
	if e.Err != nil {
		pack.LeaveUnchecked(report.Unchecked{What: report.Say("the age of its extensions, since %s", phrase.Fault(e.Err)), Hint: hintRebuild(e)})
	}
}
