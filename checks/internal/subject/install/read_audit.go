package install

import (
	"path/filepath"
	"runtime"

	"selfcheck/checks/internal/core"
	"selfcheck/checks/internal/reader/dist"
	"selfcheck/internal/files"
	"selfcheck/internal/parallel"
)

// ReadAudit hashes each recorded file of the packages, and looks for unrecorded ones.
func ReadAudit(r *core.Readers, d *dist.Dist) *Audit {
	a := &Audit{}
	if d.Record == nil || len(d.Damage) > 0 {
		return a
	}
	for _, module := range packagesOf(d) {
		auditRecorded(r, a, d, d.Record.Below(module))
		dir := installedAt(d, module)
		if !r.Files.IsDir(dir) {
			continue
		}
		others := otherOwners(r, d, module)
		unowned, err := r.Walker.Files(r.Ctx, dir, func(file string, isDir bool) bool { return !isDir && (d.Lists(file) || others(file)) })
		if err != nil {
			a.Problems = append(a.Problems, err)
		}
		for _, file := range unowned {
			a.Unowned = append(a.Unowned, files.Rel(d.Site, file))
		}
	}
	return a
}

func auditRecorded(r *core.Readers, a *Audit, d *dist.Dist, rels []string) {
	altered, errs := make([]bool, len(rels)), make([]error, len(rels))
	var workers parallel.Group
	workers.SetLimit(runtime.GOMAXPROCS(0))
	for i, rel := range rels {
		workers.Go(func() error {
			r.Walker.Seen.Add(1)
			if r.Ctx.Err() == nil {
				altered[i], errs[i] = d.Altered(filepath.Join(d.Site, rel))
			}
			return r.Ctx.Err()
		})
	}
	if err := workers.Wait(); err != nil {
		a.Problems = append(a.Problems, err)
	}
	for i, rel := range rels {
		a.Checked++
		switch {
		case files.Absent(errs[i]):
			a.Missing = append(a.Missing, rel)
		case errs[i] != nil:
			a.Problems = append(a.Problems, errs[i])
		case altered[i]:
			a.Altered = append(a.Altered, rel)
		}
	}
}
