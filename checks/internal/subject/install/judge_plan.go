package install

import (
	"cmp"

	"selfcheck/checks/internal/reader/dist"
)

// A sourceChoice is the tree that fresh holds an install against.
type sourceChoice struct {
	// dir is empty when there is none.
	dir    string
	reason sourceReason
}

// A sourceReason is why a tree is taken for the source.
type sourceReason int

const (
	typedSource sourceReason = iota
	profileSource
	recordedAtInstall
	currentCheckout
)

// statedSource returns the source that the user or a profile has named, if one has.
func statedSource(q FreshQuestion) (choice sourceChoice, stated bool) {
	if q.SourceTyped {
		return sourceChoice{q.Source, typedSource}, true
	}
	return sourceChoice{q.Source, profileSource}, q.Source != "" && !q.SourceInferred
}

// defaultSource decides between the recorded source and the project that the
// user is in. inferred is the source that was read off that project, or "".
func defaultSource(inferred string, d *Distribution, recorded recordedSource) sourceChoice {
	switch {
	case inferred == "" && recorded.inOtherCheckout:
		return sourceChoice{d.Current.Dir, currentCheckout}
	case d.Dist.Source != "" && (inferred == "" || !recorded.exists):
		return sourceChoice{d.Dist.Source, recordedAtInstall}
	case inferred == "" && d.Current != nil:
		return sourceChoice{d.Current.Dir, currentCheckout}
	}
	return sourceChoice{inferred, currentCheckout}
}

// expectedCheckout returns where an editable install should lead, or "". stated may be empty.
func expectedCheckout(stated string, d *Distribution) string {
	if stated == "" && d.Current != nil {
		stated = d.Current.Dir
	}
	return cmp.Or(stated, d.Dist.Source)
}

// isDamagedCopy reports whether an install, which may be nil, has damaged
// metadata and is of a kind that is compared by content.
func isDamagedCopy(d *Distribution) bool {
	if d == nil || d.Dist == nil {
		return false
	}
	return len(d.Dist.Damage) > 0 && d.Dist.Kind != dist.Editable && d.Dist.Kind != dist.FromGit
}

// A copyPlan says what an installed copy is held against, besides its RECORD.
type copyPlan struct {
	// revision is the one that it should be built from, or "".
	revision string
	// commitOnly reports that the revision settles the matter, and no content is compared.
	commitOnly bool
}

// planCopy decides how a copy is checked. s may be nil, and expectCommit empty.
func planCopy(d *dist.Dist, s *Source, expectCommit string) copyPlan {
	fromGit := d.Kind == dist.FromGit
	switch {
	case expectCommit != "":
		return copyPlan{revision: expectCommit, commitOnly: fromGit || s == nil}
	case fromGit && s.Repository() != nil:
		return copyPlan{revision: "HEAD", commitOnly: true}
	}
	return copyPlan{}
}
