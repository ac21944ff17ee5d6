package core

import (
	"slices"
	"sync"

	"selfcheck/checks/internal/finding"
	"selfcheck/report"
)

// A Draft is a pack that is being written. It can be read at any moment, so
// what a check had found when its time ran out is not lost. The zero Draft is empty.
type Draft struct {
	mu   sync.Mutex
	pack report.Pack
	// part is the draft of the one process or entry that is being examined, or nil.
	part *Draft
}

func (d *Draft) edit(change func(*report.Pack)) {
	d.mu.Lock()
	defer d.mu.Unlock()
	change(&d.pack)
}

// About says what the assertion is about.
func (d *Draft) About(subject report.Value) { d.edit(func(p *report.Pack) { p.Subject = subject }) }

// Expect says what should be the case.
func (d *Draft) Expect(what report.Value) { d.edit(func(p *report.Pack) { p.Expected = what }) }

// Observe says what is the case.
func (d *Draft) Observe(what report.Value) { d.edit(func(p *report.Pack) { p.Observed = what }) }

// Show adds evidence.
func (d *Draft) Show(evidence ...report.Evidence) {
	d.edit(func(p *report.Pack) { p.Show(evidence...) })
}

// Flag adds findings.
func (d *Draft) Flag(findings ...report.Anomaly) {
	d.edit(func(p *report.Pack) { p.Flag(findings...) })
}

// LeaveUnchecked says what a pass does not cover. A pack holds a line or two of it.
func (d *Draft) LeaveUnchecked(unchecked ...report.Unchecked) {
	d.edit(func(p *report.Pack) { p.Unchecked = append(p.Unchecked, unchecked...) })
}

// StopAt returns a Halt if the findings leave nothing more to check, and else adds them.
func (d *Draft) StopAt(findings finding.List) error {
	if finding.Decisive(findings) {
		return Halt(findings)
	}
	d.Flag(findings...)
	return nil
}

// Part returns what write makes of a draft of its own, for one of several
// processes or entries. The caller decides what to keep of it. Until write
// returns, the part's evidence counts as d's.
func (d *Draft) Part(write func(part *Draft)) *report.Pack {
	part := &Draft{}
	d.edit(func(*report.Pack) { d.part = part })
	write(part)
	d.edit(func(*report.Pack) { d.part = nil })
	return part.Pack()
}

// Pack returns a copy of what has been written so far. The findings of an
// unfinished part are left out, since its owner may yet have withdrawn them.
func (d *Draft) Pack() *report.Pack {
	d.mu.Lock()
	defer d.mu.Unlock()
	pack := d.pack
	pack.Evidence, pack.Anomalies = slices.Clone(pack.Evidence), slices.Clone(pack.Anomalies)
	pack.Unchecked = slices.Clone(pack.Unchecked)
	if d.part != nil {
		part := d.part.Pack()
		pack.Subject = report.Join(" ", pack.Subject, part.Subject)
		pack.Show(part.Evidence...)
	}
	return &pack
}

// Worse returns the pack with the worse verdict, and of two alike the first,
// which may be nil. A warning counts, since --strict may yet make it fail.
func Worse(a, b *report.Pack) *report.Pack {
	if a == nil {
		return b
	}
	order := []report.Verdict{report.Pass, report.Unknown, report.Fail}
	onlyBHasFindings := len(a.Anomalies) == 0 && len(b.Anomalies) > 0
	if onlyBHasFindings || slices.Index(order, b.Verdict()) > slices.Index(order, a.Verdict()) {
		return b
	}
	return a
}
