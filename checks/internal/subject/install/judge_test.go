package install

import (
	"io/fs"
	"slices"
	"testing"

	"selfcheck/checks/internal/catalogue"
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
		want   outcome
	}{
		"installed":                  {func(*Distribution) {}, pass},
		"a namesake in a later site": {func(d *Distribution) { d.Namesakes = []*dist.Dist{{Name: "acme", Version: "0.9", Site: "/usr"}} }, pass},
		"shared":                     {func(d *Distribution) { d.Dist, d.Sharers = nil, []string{"a", "b"} }, nothingToCompare},
		"denied":                     {func(d *Distribution) { d.Dist, d.Denied = nil, fs.ErrPermission }, denied},
		"only importable":            {func(d *Distribution) { d.Dist, d.Import = nil, importFrom(d, "/src/acme.py") }, fail(catalogue.DistributionMissing)},
	} {
		d := installed(dist.Regular)
		test.change(d)
		test.want.check(t, name, JudgeInstalled(d))
	}
	fail(catalogue.NotEditable).check(t, "a copy", JudgeNotEditable(installed(dist.Regular), "/src"))
}

func TestJudgeEditable(t *testing.T) {
	for name, test := range map[string]struct {
		expected string
		change   func(*Editable)
		want     outcome
	}{
		"healthy":                    {"/src", nil, pass},
		"a directory above":          {"/", nil, pass},
		"the part with the packages": {"/src/acme", nil, pass},
		"a part without them":        {"/src/docs", nil, fail(catalogue.AnotherCheckout)},
		"another checkout":           {"/other", nil, fail(catalogue.AnotherCheckout)},
		"a release in the checkout":  {"/", func(e *Editable) { e.Enclosing = []string{"/"} }, fail(catalogue.AnotherCheckout)},
		"denied":                     {"/src", func(e *Editable) { e.Denied = fs.ErrPermission }, denied},
		"an import denied":           {"/src", func(e *Editable) { e.Imports[0].Import.Denied = fs.ErrPermission }, denied},
		"a stray hook":               {"/src", func(e *Editable) { e.Astray = []StrayHook{{Target: place("/old")}} }, fail(catalogue.HookMismatch)},
		"a snapshot loads":           {"/src", func(e *Editable) { e.Imports[0].Bypassed = "/src/lib/acme" }, fail(catalogue.HookMismatch)},
		"no hook":                    {"/src", func(e *Editable) { e.Hooked = false }, fail(catalogue.HookMissing)},
		"no package":                 {"/src", func(e *Editable) { e.Imports = nil }, nothingToCompare},
		"a new module":               {"/src", func(e *Editable) { e.Unreached = []string{"/src/acme/new.py"} }, fail(catalogue.EditableUnreached)},
	} {
		d := installed(dist.Editable)
		e := &Editable{Install: d, Recorded: place("/src"), Hooked: true}
		e.Imports = []PackageImport{{Import: importFrom(d, "/src/acme/__init__.py"), InCheckout: true}}
		if test.change != nil {
			test.change(e)
		}
		test.want.check(t, name, JudgeEditable(e, place(test.expected)))
	}
}

func TestJudgeDeclared(t *testing.T) {
	script := func(entry string) *project.Python {
		return &project.Python{Scripts: []string{"acme"}, EntryPoints: map[string]string{"acme": entry}}
	}
	for name, test := range map[string]struct {
		project *project.Python
		want    outcome
	}{
		"no project":         {nil, pass},
		"another spelling":   {&project.Python{Requirements: []string{"Typing.Extensions>=4"}}, pass},
		"a new dependency":   {&project.Python{Requirements: []string{"httpx"}}, fail(catalogue.MetadataStale)},
		"still an extra":     {&project.Python{Extras: []string{"rich"}}, pass},
		"no longer an extra": {&project.Python{Requirements: []string{"rich"}}, fail(catalogue.MetadataStale)},
		"the same script":    {script("acme:main"), pass},
		"a moved script":     {script("acme.cli:main"), fail(catalogue.MetadataStale)},
		"unreadable":         {&project.Python{Err: fs.ErrPermission}, denied},
	} {
		d := installed(dist.Editable)
		d.Dist.Requires, d.Dist.Extras = []string{"typing-extensions"}, []string{"rich"}
		d.Dist.EntryPoints = map[string]string{"acme": "acme:main"}
		test.want.check(t, name, JudgeDeclared(&Editable{Install: d, Project: test.project}))
	}
}

func TestJudgeCopy(t *testing.T) {
	a, b := []string{"acme/a.py"}, []string{"acme/b.py"}
	source := &Source{Place: place("/src"), Packages: map[string]string{"acme": "/src/acme"}}
	for name, test := range map[string]struct {
		source     *Source
		difference tree.Difference
		audit      Audit
		want       outcome
	}{
		"equal":                       {source, tree.Difference{Equal: 1}, Audit{}, pass},
		"changed":                     {source, tree.Difference{Changed: a}, Audit{}, fail(catalogue.StaleCopy)},
		"left over":                   {source, tree.Difference{Equal: 1, OnlyCopy: a}, Audit{}, fail(catalogue.StaleCopy)},
		"the audit has named it":      {source, tree.Difference{Changed: a}, Audit{Altered: a}, pass},
		"the audit has named another": {source, tree.Difference{Changed: a}, Audit{Altered: b}, fail(catalogue.StaleCopy)},
		"only compiled":               {source, tree.Difference{}, Audit{}, nothingToCompare},
		"another project":             {&Source{}, tree.Difference{}, Audit{}, nothingToCompare},
		"denied":                      {&Source{Denied: fs.ErrPermission}, tree.Difference{}, Audit{}, denied},
	} {
		comparison := &artifact.Comparison{Difference: test.difference}
		test.want.check(t, name, judgeAuditedCopy(installed(dist.FromDirectory), test.source, comparison, &test.audit))
	}
}

func TestJudgeAudit(t *testing.T) {
	one := []string{"acme/a.py"}
	for name, test := range map[string]struct {
		installer string
		audit     Audit
		want      outcome
	}{
		"intact":                      {"pip", Audit{Checked: 1}, pass},
		"missing":                     {"pip", Audit{Missing: one}, fail(catalogue.RecordMismatch)},
		"added":                       {"pip", Audit{Unowned: one}, fail(catalogue.RecordMismatch)},
		"added to a system's package": {"debian", Audit{Unowned: one}, warn(catalogue.RecordMismatch)},
		"unreadable":                  {"pip", Audit{Problems: []error{fs.ErrPermission}}, denied},
	} {
		d := installed(dist.Regular)
		d.Dist.Installer = test.installer
		test.want.check(t, name, JudgeAudit(d, &test.audit))
	}
}

func TestJudgeWithoutASource(t *testing.T) {
	gone := &Source{Gone: true}
	for _, kind := range []dist.Kind{dist.FromDirectory, dist.FromGit, dist.Editable} {
		d := installed(kind)
		pass.check(t, "there", judgeSourceUsable(d, &Source{}, ""))
		denied.check(t, "denied", judgeSourceUsable(d, &Source{Denied: fs.ErrPermission}, "HEAD"))
		fail(catalogue.SourceGone).check(t, "gone", judgeSourceUsable(d, gone, ""))
		d.Current = &project.Python{Dir: "/here"}
		fail(catalogue.SourceGone).check(t, "gone, from another checkout", judgeSourceUsable(d, gone, ""))
		nothingToCompare.check(t, "none", JudgeNoSource(d, nil))
		pass.check(t, "none, after a failed audit", JudgeNoSource(d, JudgeAudit(d, &Audit{Missing: []string{"acme/a.py"}})))
	}
	pass.check(t, "a commit stands in", judgeSourceUsable(installed(dist.FromGit), gone, "v1"))
	fail(catalogue.SourceGone).check(t, "not for a directory", judgeSourceUsable(installed(dist.FromDirectory), gone, "v1"))
}

func TestJudgeInstalledCommit(t *testing.T) {
	wanted := checkout.Revision{Given: "v1", Commit: "aaaaaaa1"}
	for commit, want := range map[string]outcome{"aaaaaaa1": pass, "bbbbbbb2": fail(catalogue.CommitMismatch)} {
		want.check(t, "recorded "+commit, JudgeInstalledCommit(&dist.Dist{Kind: dist.FromGit, Commit: commit}, nil, wanted))
		status := &git.Status{Checkout: &git.Checkout{Root: "/src"}, Head: commit}
		want.check(t, "source at "+commit, JudgeInstalledCommit(&dist.Dist{}, &Source{Git: status}, wanted))
		want.check(t, "editable at "+commit, judgeEditableCommit(&Editable{Install: installed(dist.Editable), Git: status}, wanted))
	}
}

func TestJudgeStamp(t *testing.T) {
	stamp := Stamp{Identities: []string{someIdentity}}
	for name, test := range map[string]struct {
		stamp  Stamp
		source *Source
		commit string
		want   outcome
	}{
		"current":                 {stamp, &Source{Identity: someIdentity}, "", pass},
		"stale":                   {stamp, &Source{Identity: "sha256:other"}, "", fail(catalogue.StampMismatch)},
		"constant":                {Stamp{}, nil, "", warn(catalogue.StampConstant)},
		"unreadable":              {Stamp{Err: fs.ErrPermission}, nil, "", denied},
		"no source, as was said":  {stamp, nil, "", pass},
		"a commit, but no source": {stamp, nil, "v1", nothingToCompare},
	} {
		test.want.check(t, name, JudgeStamp(&test.stamp, test.source, test.commit))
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
