package install

import (
	"io/fs"
	"slices"
	"testing"

	"selfcheck/checks/internal/catalogue"
	"selfcheck/checks/internal/outcome"
	"selfcheck/checks/internal/reader/dist"
	"selfcheck/checks/internal/reader/git"
	"selfcheck/checks/internal/reader/project"
	"selfcheck/checks/internal/reader/python"
	"selfcheck/checks/internal/reader/tree"
	"selfcheck/checks/internal/subject/artifact"
	"selfcheck/checks/internal/subject/checkout"
	"selfcheck/checks/internal/subject/imports"
	"selfcheck/checks/internal/subject/interpreter"
)

func installed(kind dist.Kind) *Distribution {
	return &Distribution{
		Name: "acme", Interpreter: &interpreter.Interpreter{Resolution: &python.Resolution{}},
		Dist: &dist.Dist{Name: "acme", Version: "1.0", Kind: kind, Site: "/site", Source: "/src", Record: dist.Record{"acme/__init__.py": {}}},
	}
}

func place(dir string) checkout.Place { return checkout.Place{Path: dir, Real: dir} }

func importFrom(d *Distribution, file string) *imports.Import {
	return &imports.Import{Module: "acme", Interpreter: d.Interpreter, Found: &imports.Copy{Copy: &python.Copy{Origin: file}, At: place(file)}}
}

func TestJudgeInstalled(t *testing.T) {
	for name, test := range map[string]struct {
		change func(*Distribution)
		want   outcome.Want
	}{
		"installed":                  {func(*Distribution) {}, outcome.Pass},
		"a namesake in a later site": {func(d *Distribution) { d.Namesakes = []*dist.Dist{{Name: "acme", Version: "0.9", Site: "/usr"}} }, outcome.Pass},
		"shared":                     {func(d *Distribution) { d.Dist, d.Sharers = nil, []string{"a", "b"} }, outcome.Unknown(catalogue.NothingToCompare)},
		"denied":                     {func(d *Distribution) { d.Dist, d.Denied = nil, fs.ErrPermission }, outcome.Denied},
		"only importable":            {func(d *Distribution) { d.Dist, d.Import = nil, importFrom(d, "/src/acme.py") }, outcome.Fail(catalogue.DistributionMissing)},
	} {
		d := installed(dist.Regular)
		test.change(d)
		test.want.Check(t, name, JudgeInstalled(d))
	}
	outcome.Fail(catalogue.NotEditable).Check(t, "a copy", JudgeNotEditable(installed(dist.Regular), "/src"))
}

func TestJudgeEditable(t *testing.T) {
	for name, test := range map[string]struct {
		expected string
		change   func(*Editable)
		want     outcome.Want
	}{
		"healthy":                    {"/src", nil, outcome.Pass},
		"a directory above":          {"/", nil, outcome.Pass},
		"the part with the packages": {"/src/acme", nil, outcome.Pass},
		"a part without them":        {"/src/docs", nil, outcome.Fail(catalogue.AnotherCheckout)},
		"another checkout":           {"/other", nil, outcome.Fail(catalogue.AnotherCheckout)},
		"a release in the checkout":  {"/", func(e *Editable) { e.Enclosing = []string{"/"} }, outcome.Fail(catalogue.AnotherCheckout)},
		"denied":                     {"/src", func(e *Editable) { e.Denied = fs.ErrPermission }, outcome.Denied},
		"an import denied":           {"/src", func(e *Editable) { e.Imports[0].Import.Denied = fs.ErrPermission }, outcome.Denied},
		"a stray hook":               {"/src", func(e *Editable) { e.Astray = []StrayHook{{Target: place("/old")}} }, outcome.Fail(catalogue.HookMismatch)},
		"a snapshot loads":           {"/src", func(e *Editable) { e.Imports[0].Bypassed = "/src/lib/acme" }, outcome.Fail(catalogue.HookMismatch)},
		"no hook":                    {"/src", func(e *Editable) { e.Hooked = false }, outcome.Fail(catalogue.HookMissing)},
		"no package":                 {"/src", func(e *Editable) { e.Imports = nil }, outcome.Unknown(catalogue.NothingToCompare)},
		"a new module":               {"/src", func(e *Editable) { e.Unreached = []string{"/src/acme/new.py"} }, outcome.Fail(catalogue.EditableUnreached)},
	} {
		d := installed(dist.Editable)
		e := &Editable{Install: d, Recorded: place("/src"), Hooked: true}
		e.Imports = []PackageImport{{Import: importFrom(d, "/src/acme/__init__.py"), InCheckout: true}}
		if test.change != nil {
			test.change(e)
		}
		test.want.Check(t, name, JudgeEditable(e, place(test.expected)))
	}
}

func TestJudgeDeclared(t *testing.T) {
	script := func(entry string) *project.Python {
		return &project.Python{Scripts: []string{"acme"}, EntryPoints: map[string]string{"acme": entry}}
	}
	for name, test := range map[string]struct {
		project *project.Python
		want    outcome.Want
	}{
		"no project":         {nil, outcome.Pass},
		"another spelling":   {&project.Python{Requirements: []string{"Typing.Extensions>=4"}}, outcome.Pass},
		"a new dependency":   {&project.Python{Requirements: []string{"httpx"}}, outcome.Fail(catalogue.MetadataStale)},
		"still an extra":     {&project.Python{Extras: []string{"rich"}}, outcome.Pass},
		"no longer an extra": {&project.Python{Requirements: []string{"rich"}}, outcome.Fail(catalogue.MetadataStale)},
		"the same script":    {script("acme:main"), outcome.Pass},
		"a moved script":     {script("acme.cli:main"), outcome.Fail(catalogue.MetadataStale)},
		"unreadable":         {&project.Python{Err: fs.ErrPermission}, outcome.Denied},
	} {
		d := installed(dist.Editable)
		d.Dist.Requires, d.Dist.Extras = []string{"typing-extensions"}, []string{"rich"}
		d.Dist.EntryPoints = map[string]string{"acme": "acme:main"}
		test.want.Check(t, name, JudgeDeclared(&Editable{Install: d, Project: test.project}))
	}
}

func TestJudgeCopy(t *testing.T) {
	a, b := []string{"acme/a.py"}, []string{"acme/b.py"}
	source := &Source{Place: place("/src"), Packages: map[string]string{"acme": "/src/acme"}}
	for name, test := range map[string]struct {
		source     *Source
		difference tree.Difference
		audit      Audit
		want       outcome.Want
	}{
		"equal":                       {source, tree.Difference{Equal: 1}, Audit{}, outcome.Pass},
		"changed":                     {source, tree.Difference{Changed: a}, Audit{}, outcome.Fail(catalogue.StaleCopy)},
		"left over":                   {source, tree.Difference{Equal: 1, OnlyCopy: a}, Audit{}, outcome.Fail(catalogue.StaleCopy)},
		"the audit has named it":      {source, tree.Difference{Changed: a}, Audit{Altered: a}, outcome.Pass},
		"the audit has named another": {source, tree.Difference{Changed: a}, Audit{Altered: b}, outcome.Fail(catalogue.StaleCopy)},
		"only compiled":               {source, tree.Difference{}, Audit{}, outcome.Unknown(catalogue.NothingToCompare)},
		"another project":             {&Source{}, tree.Difference{}, Audit{}, outcome.Unknown(catalogue.NothingToCompare)},
		"denied":                      {&Source{Denied: fs.ErrPermission}, tree.Difference{}, Audit{}, outcome.Denied},
	} {
		comparison := &artifact.Comparison{Difference: test.difference}
		test.want.Check(t, name, judgeAuditedCopy(installed(dist.FromDirectory), test.source, comparison, &test.audit))
	}
}

func TestJudgeAudit(t *testing.T) {
	one := []string{"acme/a.py"}
	for name, test := range map[string]struct {
		installer string
		audit     Audit
		want      outcome.Want
	}{
		"intact":                      {"pip", Audit{Checked: 1}, outcome.Pass},
		"missing":                     {"pip", Audit{Missing: one}, outcome.Fail(catalogue.RecordMismatch)},
		"added":                       {"pip", Audit{Unowned: one}, outcome.Fail(catalogue.RecordMismatch)},
		"added to a system's package": {"debian", Audit{Unowned: one}, outcome.Warn(catalogue.RecordMismatch)},
		"unreadable":                  {"pip", Audit{Problems: []error{fs.ErrPermission}}, outcome.Denied},
	} {
		d := installed(dist.Regular)
		d.Dist.Installer = test.installer
		test.want.Check(t, name, JudgeAudit(d, &test.audit))
	}
}

func TestJudgeWithoutASource(t *testing.T) {
	gone := &Source{Gone: true}
	for _, kind := range []dist.Kind{dist.FromDirectory, dist.FromGit, dist.Editable} {
		d := installed(kind)
		outcome.Pass.Check(t, "there", judgeSourceUsable(d, &Source{}, ""))
		outcome.Denied.Check(t, "denied", judgeSourceUsable(d, &Source{Denied: fs.ErrPermission}, "HEAD"))
		outcome.Fail(catalogue.SourceGone).Check(t, "gone", judgeSourceUsable(d, gone, ""))
		d.Current = &project.Python{Dir: "/here"}
		outcome.Fail(catalogue.SourceGone).Check(t, "gone, from another checkout", judgeSourceUsable(d, gone, ""))
		outcome.Unknown(catalogue.NothingToCompare).Check(t, "none", JudgeNoSource(d, nil))
		outcome.Pass.Check(t, "none, after a failed audit", JudgeNoSource(d, JudgeAudit(d, &Audit{Missing: []string{"acme/a.py"}})))
	}
	outcome.Pass.Check(t, "a commit stands in", judgeSourceUsable(installed(dist.FromGit), gone, "v1"))
	outcome.Fail(catalogue.SourceGone).Check(t, "not for a directory", judgeSourceUsable(installed(dist.FromDirectory), gone, "v1"))
}

func TestJudgeInstalledCommit(t *testing.T) {
	wanted := checkout.Revision{Given: "v1", Commit: "aaaaaaa1"}
	for commit, want := range map[string]outcome.Want{"aaaaaaa1": outcome.Pass, "bbbbbbb2": outcome.Fail(catalogue.CommitMismatch)} {
		want.Check(t, "recorded "+commit, JudgeInstalledCommit(&dist.Dist{Kind: dist.FromGit, Commit: commit}, nil, wanted))
		status := &git.Status{Checkout: &git.Checkout{Root: "/src"}, Head: commit}
		want.Check(t, "source at "+commit, JudgeInstalledCommit(&dist.Dist{}, &Source{Git: status}, wanted))
		want.Check(t, "editable at "+commit, judgeEditableCommit(&Editable{Install: installed(dist.Editable), Git: status}, wanted))
	}
}

func TestJudgeStamp(t *testing.T) {
	stamp := Stamp{Identities: []string{someIdentity}}
	for name, test := range map[string]struct {
		stamp  Stamp
		source *Source
		commit string
		want   outcome.Want
	}{
		"current":                 {stamp, &Source{Identity: someIdentity}, "", outcome.Pass},
		"stale":                   {stamp, &Source{Identity: "sha256:other"}, "", outcome.Fail(catalogue.StampMismatch)},
		"constant":                {Stamp{}, nil, "", outcome.Warn(catalogue.StampConstant)},
		"unreadable":              {Stamp{Err: fs.ErrPermission}, nil, "", outcome.Denied},
		"no source, as was said":  {stamp, nil, "", outcome.Pass},
		"a commit, but no source": {stamp, nil, "v1", outcome.Unknown(catalogue.NothingToCompare)},
	} {
		test.want.Check(t, name, JudgeStamp(&test.stamp, test.source, test.commit))
	}
}

func TestSourceChoice(t *testing.T) {
	there, apart := recordedSource{exists: true}, recordedSource{exists: true, inOtherCheckout: true}
	inferred := FreshQuestion{Source: "/inferred", SourceInferred: true}
	for name, test := range map[string]struct {
		question    FreshQuestion
		recordedDir string
		recorded    recordedSource
		want        sourceChoice
	}{
		"typed":                           {FreshQuestion{Source: "/typed", SourceTyped: true}, "/src", apart, sourceChoice{"/typed", typedSource}},
		"a profile":                       {FreshQuestion{Source: "/stated"}, "/src", apart, sourceChoice{"/stated", profileSource}},
		"recorded":                        {FreshQuestion{}, "/src", there, sourceChoice{"/src", recordedAtInstall}},
		"another worktree":                {FreshQuestion{}, "/src", apart, sourceChoice{"/here", currentCheckout}},
		"none recorded":                   {FreshQuestion{}, "", recordedSource{}, sourceChoice{"/here", currentCheckout}},
		"inferred":                        {inferred, "/src", there, sourceChoice{"/inferred", currentCheckout}},
		"inferred, the recorded one gone": {inferred, "/src", recordedSource{}, sourceChoice{"/src", recordedAtInstall}},
	} {
		d := installed(dist.FromDirectory)
		d.Dist.Source, d.Current = test.recordedDir, &project.Python{Dir: "/here"}
		got, stated := statedSource(test.question)
		if !stated {
			got = defaultSource(test.question.Source, d, test.recorded)
		}
		if got != test.want {
			t.Errorf("%s: got %v, want %v", name, got, test.want)
		}
	}
}

func TestExpectedCheckout(t *testing.T) {
	outside, inside := installed(dist.Editable), installed(dist.Editable)
	inside.Current = &project.Python{Dir: "/here"}
	got := []string{expectedCheckout("/stated", inside), expectedCheckout("", inside), expectedCheckout("", outside)}
	if want := []string{"/stated", "/here", "/src"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestPlanCopy(t *testing.T) {
	repository := &Source{Place: checkout.Place{Checkout: &git.Checkout{}}}
	for name, test := range map[string]struct {
		kind   dist.Kind
		source *Source
		commit string
		want   copyPlan
	}{
		"from a directory":               {dist.FromDirectory, repository, "", copyPlan{}},
		"with a commit":                  {dist.FromDirectory, repository, "v1", copyPlan{"v1", false}},
		"with a commit and no source":    {dist.Regular, nil, "v1", copyPlan{"v1", true}},
		"from git":                       {dist.FromGit, repository, "", copyPlan{"HEAD", true}},
		"from git, against a plain tree": {dist.FromGit, &Source{}, "", copyPlan{}},
	} {
		if got := planCopy(&dist.Dist{Kind: test.kind}, test.source, test.commit); got != test.want {
			t.Errorf("%s: got %v, want %v", name, got, test.want)
		}
	}
}
