package install

import (
	"cmp"
	"errors"
	"path/filepath"
	"reflect"
	"slices"

	"selfcheck/checks/internal/core"
	"selfcheck/checks/internal/finding"
	"selfcheck/checks/internal/phrase"
	"selfcheck/checks/internal/subject/interpreter"
	"selfcheck/internal/files"
	"selfcheck/report"
)

// CheckEditableWorkspace is CheckEditable for each member. expected is another checkout's root, or "".
func CheckEditableWorkspace(r *core.Readers, pack *core.Draft, w *Workspace, python interpreter.Selection, expected string) error {
	pack.Expect(report.Say("an editable install of each member of %s", report.Dir(cmp.Or(expected, w.Root.Dir))))
	return checkMembers(r, pack, w, python, func(part *core.Draft, d *Distribution, m Member) error {
		return checkEditable(r, part, d, w.placeOf(m, expected))
	})
}

// CheckFreshWorkspace is CheckFresh for each member. The question's source is a root of the workspace, and its name is not used.
func CheckFreshWorkspace(r *core.Readers, pack *core.Draft, w *Workspace, q FreshQuestion) error {
	pack.Expect(report.Say("the content of each member of %s", report.Dir(cmp.Or(q.Source, w.Root.Dir))))
	return checkMembers(r, pack, w, q.Python, func(part *core.Draft, d *Distribution, m Member) error {
		own := q
		own.Name, own.Source = m.Name, w.placeOf(m, q.Source)
		return checkFresh(r, part, own, d)
	})
}

// placeOf returns a member's directory below another root, or below its own for "".
func (w *Workspace) placeOf(m Member, root string) string {
	return filepath.Join(cmp.Or(root, w.Root.Dir), files.Rel(w.Root.Dir, m.Dir))
}

// checkMembers gives each member a row, and keeps the findings of all.
func checkMembers(r *core.Readers, pack *core.Draft, w *Workspace, python interpreter.Selection,
	check func(*core.Draft, *Distribution, Member) error,
) error {
	launch, err := interpreter.Select(r, python)
	if err != nil {
		return err
	}
	var rows []memberRow
	var warnings finding.List
	for _, m := range w.Members {
		if m.Name == "" {
			pack.Flag(judgeNamelessMember(m)...)
			continue
		}
		d := ReadDistribution(r, launch, m.Name)
		if len(rows) == 0 {
			pack.Show(interpreter.Show(d.Interpreter)...)
		}
		if d.Interpreter.Err != nil {
			pack.Observe(DescribeInstalls(d))
			return core.Halt(JudgeInstalled(d))
		}
		row := memberRow{name: m.Name, installed: d.Dist != nil}
		if d.isAbsent() && !m.Synced {
			row.observed = report.Say("not installed, and the root does not require it")
		} else {
			part := pack.Part(func(part *core.Draft) {
				if halt, halted := errors.AsType[core.Halt](check(part, d, m)); halted {
					part.Flag(halt...)
				}
			})
			row.observed, row.faulty = part.Observed, len(part.Anomalies) > 0
			// Members share an environment, so several may find the same.
			if finding.Decisive(part.Anomalies) {
				pack.Flag(notAmong(pack.Pack().Anomalies, part.Anomalies)...)
			} else {
				warnings = append(warnings, notAmong(warnings, part.Anomalies)...)
			}
			pack.LeaveUnchecked(notAmong(pack.Pack().Unchecked, part.Unchecked)...)
		}
		rows = append(rows, row)
	}
	pack.Flag(withoutSymptoms(warnings, pack.Pack().Anomalies)...)
	pack.Observe(describeMembers(rows))
	pack.Show(phrase.Few(faultyFirst(rows), showMember)...)
	if !finding.Decisive(pack.Pack().Anomalies) && !slices.ContainsFunc(rows, func(row memberRow) bool { return row.installed }) {
		pack.Flag(judgeNoMemberInstalled(w)...)
	}
	return nil
}

func notAmong[T any](known, items []T) []T {
	return slices.DeleteFunc(items, func(item T) bool {
		return slices.ContainsFunc(known, func(other T) bool { return reflect.DeepEqual(item, other) })
	})
}
