package command

import (
	"context"
	"io/fs"
	"syscall"
	"testing"

	"selfcheck/checks/internal/catalogue"
	"selfcheck/checks/internal/core"
	"selfcheck/checks/internal/outcome"
	"selfcheck/checks/internal/reader/executable"
	"selfcheck/checks/internal/reader/git"
	"selfcheck/checks/internal/subject/checkout"
	"selfcheck/report"
)

const head, older = "aaaaaaa1", "bbbbbbb2"

func hitWith(fault executable.Fault) *executable.Hit {
	return &executable.Hit{Program: &executable.Program{Chain: []string{"/bin/acme", "/opt/acme"}, Fault: fault}}
}

func onPath(hits ...*executable.Hit) *Command {
	c := &Command{Command: &executable.Command{Name: "acme", Searched: true, Hits: hits}}
	if first := c.First(); first != nil {
		c.Program = first.Final()
	}
	return c
}

func version(token, commit string) Version {
	return Version{Version: executable.Version{Token: token, Commit: commit}, From: FromCall}
}

func TestJudgeSearch(t *testing.T) {
	sound, dead, plain := hitWith(executable.Sound), hitWith(executable.DeadLink), hitWith(executable.NotExecutable)
	tilde := &executable.Hit{Program: sound.Program, TildeEntry: "~/bin"}
	for name, test := range map[string]struct {
		command *Command
		want    outcome.Want
	}{
		"one hit":                     {onPath(sound), outcome.Pass},
		"no hit":                      {onPath(), outcome.Fail(catalogue.CommandMissing)},
		"only in the user's shell":    {&Command{Command: onPath().Command, InShell: sound.Program}, outcome.Fail(catalogue.CommandMissing)},
		"a path to nothing":           {&Command{Command: &executable.Command{Name: "/bin/acme"}}, outcome.Fail(catalogue.CommandMissing)},
		"a dead link ahead":           {onPath(dead, sound), outcome.Fail(catalogue.DeadLink)},
		"a dead link behind":          {onPath(sound, dead), outcome.Pass},
		"not executable":              {onPath(plain), outcome.Fail(catalogue.NotExecutable)},
		"a plain file ahead":          {onPath(plain, sound), outcome.Pass},
		"only behind a tilde":         {onPath(tilde), outcome.Fail(catalogue.PathDisagrees)},
		"the same file with no tilde": {onPath(tilde, sound), outcome.Pass},
	} {
		test.want.Check(t, name, Judge(test.command, report.Say("PATH")))
	}
}

func TestJudgeCannotStart(t *testing.T) {
	shim := hitWith(executable.NoShimTarget).Program
	shim.Shim = &executable.Shim{Manager: "pyenv", Having: []string{"3.12.1"}}
	for name, test := range map[string]struct {
		script executable.Script
		want   catalogue.Code
	}{
		"CRLF":          {executable.Script{Interpreter: "/bin/sh\r"}, catalogue.DeadShebang},
		"several words": {executable.Script{Interpreter: "node -x", Unsplit: true}, catalogue.DeadShebang},
		"not on PATH":   {executable.Script{Interpreter: "node"}, catalogue.DeadShebang},
		"a moved venv":  {executable.Script{Interpreter: "/old/bin/python"}, catalogue.DeadShebang},
		"an empty shim": {executable.Script{Interpreter: "python", Runs: shim}, catalogue.ShimWithoutTarget},
	} {
		p := hitWith(executable.DeadShebang).Program
		p.Script = &test.script
		outcome.Fail(test.want).Check(t, name, JudgeCannotStart(p))
	}
}

func TestJudgeShell(t *testing.T) {
	c := onPath(hitWith(executable.Sound))
	for _, kind := range []executable.ShellKind{executable.Alias, executable.Function, executable.Hashed, executable.Builtin, executable.NotFound} {
		answer := ShellAnswer{ShellView: executable.ShellView{Kind: kind, Target: "/old/acme"}}
		outcome.Fail(catalogue.ShellOverride).Check(t, string(kind), JudgeShell(c, answer))
	}
	outcome.Pass.Check(t, "hashed to the first hit", JudgeShell(c, ShellAnswer{ShellView: executable.ShellView{Kind: executable.Hashed}, IsFirstHit: true}))
	outcome.Pass.Check(t, "neither finds it", JudgeShell(onPath(), ShellAnswer{ShellView: executable.ShellView{Kind: executable.NotFound}}))
}

func TestJudgeVersion(t *testing.T) {
	for name, test := range map[string]struct {
		version Version
		wanted  string
		want    outcome.Want
	}{
		"as wanted":             {version("1.2.0", ""), "1.2.0", outcome.Pass},
		"another":               {version("1.1.0", ""), "1.2.0", outcome.Fail(catalogue.VersionMismatch)},
		"not asked":             {Version{Err: ErrNotAsked}, "", outcome.Pass},
		"not asked, but wanted": {Version{Err: ErrNotAsked}, "1.2.0", outcome.Unknown(catalogue.VersionUnknown)},
		"none printed":          {Version{Err: executable.ErrNoVersion}, "", outcome.Warn(catalogue.VersionUnknown)},
		"slow":                  {Version{Err: context.DeadlineExceeded}, "", outcome.Warn(catalogue.VersionUnknown)},
		"untrusted selection":   {Version{Err: executable.ErrSelection}, "", outcome.Warn(catalogue.VersionUnknown)},
		"came with a clone":     {Version{Err: core.ErrTracked}, "", outcome.Unknown(catalogue.ConsentNeeded)},
		"for another system":    {Version{Err: syscall.ENOEXEC}, "", outcome.Fail(catalogue.NotExecutable)},
	} {
		test.want.Check(t, name, JudgeVersion(onPath(hitWith(executable.Sound)), test.version, "--version", test.wanted))
	}
}

func TestJudgeNewerLater(t *testing.T) {
	c := onPath(hitWith(executable.Sound))
	for token, want := range map[string]outcome.Want{"1.10.0": outcome.Warn(catalogue.NewerCopyLater), "1.9.0": outcome.Pass, "1.2.0": outcome.Pass, "20240101": outcome.Pass} {
		want.Check(t, token, JudgeNewerLater(c, version("1.9.0", ""), []LaterCopy{{c.Program, version(token, "")}}))
	}
}

func TestJudgeBuild(t *testing.T) {
	place := func(root string) checkout.Place {
		return checkout.Place{Path: root, Real: root, Checkout: &git.Checkout{Root: root}}
	}
	clean, edited := &git.Status{Head: head}, &git.Status{Head: head, Modified: []string{"/src/a.go"}}
	for name, test := range map[string]struct {
		build    Build
		inferred bool
		want     outcome.Want
	}{
		"current":                        {Build{Git: clean, Inside: true, Commit: head}, false, outcome.Pass},
		"another worktree":               {Build{Git: clean, Code: place("/other"), Commit: head}, false, outcome.Fail(catalogue.OtherWorktree)},
		"another commit":                 {Build{Git: clean, Inside: true, Commit: older}, false, outcome.Fail(catalogue.CommitMismatch)},
		"outside, another commit":        {Build{Git: clean, Commit: older}, false, outcome.Fail(catalogue.CommitMismatch)},
		"outside, no commit":             {Build{Git: clean}, false, outcome.Fail(catalogue.OutsideInstall)},
		"outside an inferred source":     {Build{Git: clean}, true, outcome.Warn(catalogue.OutsideInstall)},
		"outside, the right commit":      {Build{Git: clean, Commit: head}, false, outcome.Warn(catalogue.OutsideInstall)},
		"edited since":                   {Build{Git: edited, Inside: true, Newer: edited.Modified}, false, outcome.Fail(catalogue.LikelyStaleBuild)},
		"built with edits that are gone": {Build{Git: clean, Inside: true, Commit: head, Dirty: true}, false, outcome.Warn(catalogue.DirtyBuild)},
		"built with edits that remain":   {Build{Git: edited, Inside: true, Commit: head, Dirty: true}, false, outcome.Pass},
		"unreadable":                     {Build{Inside: true, Err: fs.ErrPermission}, false, outcome.Denied},
	} {
		test.build.Source = place("/src")
		test.want.Check(t, name, JudgeBuild(onPath(hitWith(executable.Sound)), &test.build, Version{}, test.inferred))
	}
}

func TestClaimOf(t *testing.T) {
	stamp := &executable.GoBuild{Revision: head, ModuleVersion: "v0.1.0", Modified: true}
	for name, test := range map[string]struct {
		version Version
		build   *executable.GoBuild
		nested  bool
		want    commitClaim
	}{
		"nothing":                      {Version{}, nil, false, commitClaim{}},
		"a printed commit":             {version("1.0", older), stamp, false, commitClaim{commit: older, from: FromCall, dirty: true}},
		"only a version":               {version("1.0-dirty", ""), nil, false, commitClaim{tag: "1.0", dirty: true}},
		"the stamp":                    {version("1.0", ""), stamp, false, commitClaim{commit: head, from: FromGoStamp, dirty: true}},
		"nested, the stamp":            {version("1.0", ""), stamp, true, commitClaim{tag: "1.0"}},
		"nested, the stamp printed":    {version("1.0", head), stamp, true, commitClaim{}},
		"nested, the module's version": {version("v0.1.0", ""), stamp, true, commitClaim{}},
		"nested, a commit of its own":  {version("1.0", older), stamp, true, commitClaim{commit: older, from: FromCall}},
	} {
		if got := claimOf(test.version, test.build, test.nested); got != test.want {
			t.Errorf("%s: got %+v, want %+v", name, got, test.want)
		}
	}
}

func TestIsCleanBuildOfHead(t *testing.T) {
	for name, test := range map[string]struct {
		build Build
		token string
		want  bool
	}{
		"clean":               {Build{Commit: head}, "1.0", true},
		"dirty":               {Build{Commit: head}, "1.0-dirty", false},
		"older":               {Build{Commit: older}, "1.0", false},
		"known only by a tag": {Build{Commit: head, CommitFrom: FromTag}, "1.0", false},
	} {
		test.build.Git = &git.Status{Head: head}
		if got := isCleanBuildOfHead(&test.build, version(test.token, ""), nil); got != test.want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}
