package imports

import (
	"io/fs"
	"strings"
	"testing"

	"selfcheck/checks/internal/catalogue"
	"selfcheck/checks/internal/finding"
	"selfcheck/checks/internal/reader/dist"
	"selfcheck/checks/internal/reader/git"
	"selfcheck/checks/internal/reader/project"
	"selfcheck/checks/internal/reader/python"
	"selfcheck/checks/internal/subject/checkout"
	"selfcheck/checks/internal/subject/interpreter"
)

const site = "/venv/lib/site-packages"

func release(version string) *dist.Dist {
	return &dist.Dist{Name: "acme", Version: version, Site: site}
}

func copyIn(dir string, source python.Source) *Copy {
	origin := dir + "/acme/__init__.py"
	return &Copy{
		Copy: &python.Copy{Origin: origin, IsPackage: true, Entry: &python.Entry{Dir: dir, Source: source}},
		At:   checkout.Place{Path: origin, Real: origin},
	}
}

func installed() *Copy {
	c := copyIn(site, python.FromSite)
	c.Owner, c.Copied, c.At.Installed = release("1.0"), true, true
	return c
}

func stray() *Copy    { return copyIn("/stray", python.FromPythonPath) }
func standard() *Copy { return copyIn("/usr/lib/python", python.FromStdlib) }

func sourceIn(root string) *Copy {
	c := copyIn(root, python.FromCwd)
	c.Project = &project.Python{Dir: root, Name: "acme"}
	return c
}

func editableIn(root string) *Copy {
	c := sourceIn(root)
	c.Entry.Source, c.Owner = python.FromPth, release("1.0")
	c.Owner.Kind, c.Owner.Source = dist.Editable, root
	return c
}

func bareDirectory() *Copy {
	c := stray()
	c.Kind, c.Origin, c.Dirs, c.Empty = python.Namespace, "", []string{"/stray/acme"}, true
	return c
}

func root(dir string) *checkout.Place { return &checkout.Place{Path: dir, Real: dir, IsRoot: true} }

// loading returns the facts of an import of acme in which c, which may be nil, wins.
func loading(c *Copy, losers ...*Copy) *Import {
	path := []python.Entry{{Dir: site, Source: python.FromSite}, {Dir: "/system", Source: python.FromSite}}
	return &Import{
		Module: "acme", Found: c,
		Interpreter: &interpreter.Interpreter{Resolution: &python.Resolution{Version: "3.12.1", Path: path, Suffixes: []string{".so"}}},
		Levels:      []*Level{{Level: &python.Level{Name: "acme"}, Loads: c, Losers: losers}},
	}
}

func absent(a Absence) *Import { return with(loading(nil), func(im *Import) { im.Absence = &a }) }

func with[T any](facts *T, change func(*T)) *T {
	change(facts)
	return facts
}

func standingIn(dir string, im *Import) *Import {
	im.Current = &CurrentProject{Root: *root(dir), Source: dir + "/acme"}
	return im
}

func summary(findings finding.List) string {
	var parts []string
	for _, f := range findings {
		parts = append(parts, string(f.Severity)+":"+f.Code)
	}
	return strings.Join(parts, " ")
}

func expect(t *testing.T, name string, got, want finding.List) {
	t.Helper()
	if summary(got) != summary(want) {
		t.Errorf("%s: got %q, want %q", name, summary(got), summary(want))
	}
}

func fails(c catalogue.Code) finding.List { return c.Fail(HintRunHookYourself, HintRunHookYourself) }
func warns(c catalogue.Code) finding.List { return c.Warn(HintRunHookYourself, HintRunHookYourself) }
func unknown(c catalogue.Code) finding.List {
	return c.Unknown(HintRunHookYourself, HintRunHookYourself)
}

type verdicts map[string]struct {
	facts *Import
	want  finding.List
}

func (v verdicts) hold(t *testing.T, expected *checkout.Place) {
	t.Helper()
	for name, c := range v {
		expect(t, name, Judge(c.facts, expected), c.want)
	}
}

func TestWhichCopyShouldWin(t *testing.T) {
	system := func() *Copy { return copyIn("/system", python.FromSite) }
	verdicts{
		"the only install":          {loading(installed()), nil},
		"the only stray":            {loading(stray()), nil},
		"stray over install":        {loading(stray(), installed()), fails(catalogue.Shadowed)},
		"install over stray":        {loading(installed(), stray()), nil},
		"stray over stray":          {loading(stray(), stray()), warns(catalogue.SeveralCopies)},
		"venv over system":          {loading(installed(), system()), nil},
		"system over venv":          {loading(system(), installed()), fails(catalogue.Shadowed)},
		"stray over standard":       {loading(stray(), standard()), fails(catalogue.StandardModuleHidden)},
		"standard over backport":    {loading(standard(), installed()), nil},
		"standard over editable":    {loading(standard(), editableIn("/a")), fails(catalogue.Shadowed)},
		"bare directory":            {loading(bareDirectory()), fails(catalogue.BareDirectory)},
		"bare directory over it":    {loading(bareDirectory(), installed()), fails(catalogue.BareDirectory)},
		"namespace with modules":    {loading(with(bareDirectory(), func(c *Copy) { c.Empty = false })), nil},
		"source over its install":   {loading(sourceIn("/a"), installed()), warns(catalogue.CheckoutHidesInstall)},
		"source over editable":      {loading(sourceIn("/a"), editableIn("/b")), fails(catalogue.Shadowed)},
		"own source over editable":  {standingIn("/a", loading(sourceIn("/a"), editableIn("/b"))), warns(catalogue.CheckoutHidesInstall)},
		"editable, in its checkout": {standingIn("/a", loading(editableIn("/a"))), nil},
		"editable, in another":      {standingIn("/b", loading(editableIn("/a"))), fails(catalogue.AnotherCheckout)},
		"stray, in a checkout":      {standingIn("/b", loading(stray())), fails(catalogue.AnotherCheckout)},
		"install, in a checkout":    {standingIn("/a", loading(installed())), warns(catalogue.InstalledCopy)},
		"source lacks a module": {
			with(loading(sourceIn("/a"), installed()), func(im *Import) { im.Levels[0].Lacks = []string{"acme._ext"} }),
			fails(catalogue.CheckoutIncomplete),
		},
	}.hold(t, nil)
}

func TestAnExpectedPlaceDecides(t *testing.T) {
	verdicts{
		"there, whatever it hides": {loading(sourceIn("/a"), installed()), nil},
		"an install":               {loading(installed()), fails(catalogue.UnexpectedOrigin)},
		"a stray hides another":    {loading(stray(), installed()), fails(catalogue.UnexpectedOrigin)},
		"a stray hides it":         {loading(stray(), editableIn("/a")), fails(catalogue.Shadowed)},
	}.hold(t, root("/a"))
}

func TestApartFromProjectIgnoresWhereTheUserStands(t *testing.T) {
	im := standingIn("/b", loading(editableIn("/a")))
	expect(t, "apart", JudgeApartFromProject(im, nil), nil)
	expect(t, "afterwards", Judge(im, nil), fails(catalogue.AnotherCheckout))
}

func TestWhyAModuleIsMissing(t *testing.T) {
	changed := func(change func(*Import)) *Import { return with(absent(Absence{}), change) }
	madeFor := func(version string) *Import {
		return changed(func(im *Import) { im.Venv = &python.Venv{Version: version} })
	}
	verdicts{
		"hidden .pth":       {absent(Absence{HiddenPth: site + "/acme.pth", Unmapped: release("1.0")}), fails(catalogue.PthHidden)},
		"no trace":          {absent(Absence{}), fails(catalogue.ModuleMissing)},
		"not in its parent": {absent(Absence{Parent: installed()}), fails(catalogue.ModuleMissing)},
		"source only":       {standingIn("/a", absent(Absence{DeadLine: &dist.Line{}})), fails(catalogue.ModuleMissing)},
		"hidden parent":     {absent(Absence{Parent: stray(), Sibling: installed()}), fails(catalogue.ParentElsewhere)},
		"foreign build":     {absent(Absence{ForeignBuild: "/a.so"}), fails(catalogue.ExtensionForOtherPython)},
		"new minor version": {madeFor("3.11.9"), fails(catalogue.VenvBaseChanged)},
		"new patch version": {madeFor("3.12.0"), fails(catalogue.ModuleMissing)},
		"stashed":           {absent(Absence{Stashed: "/~cme"}), fails(catalogue.InterruptedUpgrade)},
		"deleted":           {absent(Absence{Recorded: &Recorded{Dist: release("1.0")}}), fails(catalogue.RecordedFilesGone)},
		"checkout gone":     {absent(Absence{Stranded: release("1.0")}), fails(catalogue.EditableTargetGone)},
		"made at run time":  {absent(Absence{Creator: "/a.py"}), unknown(catalogue.DynamicPackage)},
		"unmapped":          {absent(Absence{Unmapped: release("1.0")}), fails(catalogue.EditableUnreached)},
		"in another Python": {absent(Absence{Elsewhere: []Sighting{{}}}), fails(catalogue.WrongInterpreter)},
		"finder raised":     {changed(func(im *Import) { im.Levels[0].Raised = "OSError" }), unknown(catalogue.FinderFailed)},
		"hook left out":     {changed(func(im *Import) { im.Customizer = "/s.py" }), unknown(catalogue.HookNotRun)},
		"program refused":   {changed(func(im *Import) { im.Refused = []string{"os.system"} }), unknown(catalogue.HookNotRun)},
		"write refused":     {changed(func(im *Import) { im.Refused = []string{"open"} }), fails(catalogue.ModuleMissing)},
		"denied":            {changed(func(im *Import) { im.Denied = fs.ErrPermission }), unknown(catalogue.PermissionDenied)},
		"no interpreter":    {changed(func(im *Import) { im.Err = python.ErrMissing }), fails(catalogue.InterpreterMissing)},
	}.hold(t, nil)
}

func TestWhetherWhatLoadsIsSound(t *testing.T) {
	changed := func(change func(*Import)) *Import { return with(loading(installed()), change) }
	level := func(change func(*Level)) *Import { return changed(func(im *Import) { change(im.Levels[0]) }) }
	claimedBy := func(d *dist.Dist) *Import { return changed(func(im *Import) { im.Claimants = []*dist.Dist{d} }) }
	damaged := func(kind dist.Kind) *Import { return claimedBy(&dist.Dist{Kind: kind, Damage: []error{fs.ErrInvalid}}) }
	bytecode := func(c *Copy) { c.Kind = python.Bytecode }
	verdicts{
		"altered":            {changed(func(im *Import) { im.Altered = true }), fails(catalogue.RecordMismatch)},
		"patched by conda":   {changed(func(im *Import) { im.Altered, im.Found.Owner.Installer = true, "conda" }), warns(catalogue.RecordMismatch)},
		"clash":              {changed(func(im *Import) { im.Clashes = []Clash{{With: release("2")}} }), fails(catalogue.DistributionConflict)},
		"redirected":         {changed(func(im *Import) { im.Rewriter = "/a.py" }), unknown(catalogue.DynamicPackage)},
		"hook left out":      {changed(func(im *Import) { im.Customizer = "/s.py" }), warns(catalogue.HookNotRun)},
		"two versions":       {claimedBy(release("2.0")), fails(catalogue.VersionConflict)},
		"one version twice":  {claimedBy(release("1.0")), nil},
		"no second version":  {claimedBy(release("")), nil},
		"damaged":            {damaged(dist.Regular), unknown(catalogue.MetadataDamaged)},
		"damaged leftover":   {damaged(dist.Leftover), nil},
		"newer source":       {level(func(l *Level) { l.NewerSource = "/a.pyx" }), fails(catalogue.LikelyStaleExtension)},
		"second build":       {level(func(l *Level) { l.OtherBuilds = []string{"/a.so"} }), fails(catalogue.ExtensionHidesBuild)},
		"build for another":  {level(func(l *Level) { l.OtherBuilds = []string{"/a.cpython-39.so"} }), nil},
		"stale cache":        {level(func(l *Level) { l.Cache = "/a.pyc" }), fails(catalogue.StaleBytecode)},
		"subtle, in install": {level(func(l *Level) { l.Cache, l.CacheSubtle = "/a.pyc", true }), nil},
		"orphan bytecode":    {loading(with(stray(), bytecode)), fails(catalogue.SourcelessBytecode)},
		"shipped bytecode":   {loading(with(installed(), bytecode)), nil},
	}.hold(t, nil)
}

func TestOtherStandardModulesThatAreHidden(t *testing.T) {
	looking := func(name string, first, second *Copy) *Import {
		levels := []*python.Level{{Name: name, Copies: []*python.Copy{first.Copy, second.Copy}}}
		return with(loading(installed()), func(im *Import) {
			im.Rivals, im.Lookups = []string{name}, map[string]*python.Lookup{name: {Levels: levels}}
		})
	}
	verdicts{
		"a common one":    {looking("json", stray(), standard()), fails(catalogue.StandardModuleHidden)},
		"a rare one":      {looking("wave", stray(), standard()), warns(catalogue.StandardModuleHidden)},
		"the stray loses": {looking("json", standard(), stray()), nil},
	}.hold(t, nil)
}

func TestCommitComesFromTheCheckoutOrElseTheInstaller(t *testing.T) {
	wanted := checkout.Revision{Given: "abcdef1", Commit: "abcdef1"}
	im := loading(installed())
	expect(t, "none recorded", JudgeCommit(im, wanted), unknown(catalogue.CommitUnknown))
	im.Found.Owner.Commit = "abcdef12"
	expect(t, "recorded", JudgeCommit(im, wanted), nil)
	im.Git = &git.Status{Checkout: &git.Checkout{Root: "/a"}, Head: "1234567"}
	expect(t, "checked out", JudgeCommit(im, wanted), fails(catalogue.CommitMismatch))
}
