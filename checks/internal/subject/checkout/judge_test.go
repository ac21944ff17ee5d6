package checkout

import (
	"testing"

	"selfcheck/checks/internal/catalogue"
	"selfcheck/checks/internal/finding"
	"selfcheck/checks/internal/reader/git"
	"selfcheck/report"
)

func TestVersionsAndCommitsAgainstTheWantedOnes(t *testing.T) {
	acme := report.Say("acme")
	at := func(head string) *git.Status { return &git.Status{Checkout: &git.Checkout{Root: "/repo"}, Head: head} }
	hash, branch := Revision{Given: "abcdef1", Commit: "abcdef1"}, Revision{Given: "main", Commit: "abcdef1"}
	for name, c := range map[string]struct {
		got  finding.List
		want catalogue.Code
	}{
		"no version wanted": {JudgeVersion(acme, "", ""), ""},
		"same version":      {JudgeVersion(acme, "1.0", "1.0"), ""},
		"other version":     {JudgeVersion(acme, "1.1", "1.0"), catalogue.VersionMismatch},
		"unstated version":  {JudgeVersion(acme, "", "1.0"), catalogue.VersionUnknown},
		"longer hash":       {JudgeHead(acme, at("abcdef123"), hash), ""},
		"other hash":        {JudgeHead(acme, at("1234567"), hash), catalogue.CommitMismatch},
		"at the branch":     {JudgeHead(acme, at("abcdef1"), branch), ""},
		"off the branch":    {JudgeHead(acme, at("1234567"), branch), catalogue.CommitMismatch},
		"no checkout":       {JudgeHead(acme, nil, hash), catalogue.CommitUnknown},
		"no such revision":  {JudgeHead(acme, at("abcdef1"), Revision{Err: git.ErrNoRevision}), catalogue.CommitUnknown},
		"resolving failed":  {JudgeHead(acme, at("abcdef1"), Revision{Err: git.ErrFailed}), catalogue.GitUnavailable},
		"status failed":     {JudgeHead(acme, &git.Status{Checkout: &git.Checkout{}, Err: git.ErrFailed}, hash), catalogue.GitUnavailable},
	} {
		var got catalogue.Code
		for _, anomaly := range c.got {
			got += catalogue.Code(anomaly.Code)
		}
		if got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}
