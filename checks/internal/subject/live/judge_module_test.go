package live

import (
	"io/fs"
	"strings"
	"testing"
	"time"

	"selfcheck/checks/internal/catalogue"
	"selfcheck/checks/internal/finding"
	"selfcheck/checks/internal/reader/dist"
	"selfcheck/checks/internal/reader/procinfo"
	"selfcheck/checks/internal/reader/pymem"
	"selfcheck/checks/internal/reader/python"
	"selfcheck/checks/internal/subject/imports"
	"selfcheck/checks/internal/subject/interpreter"
)

// The process of runningAs starts between these two.
var beforeStart, afterStart = time.Unix(900, 0), time.Unix(1100, 0)

func wantCodes(t *testing.T, title string, findings finding.List, want catalogue.Code) {
	t.Helper()
	var got []string
	for _, anomaly := range findings {
		got = append(got, anomaly.Code)
	}
	if strings.Join(got, ",") != string(want) {
		t.Errorf("%s: got %v, want %q", title, got, want)
	}
}

// healthyModule is loaded from the file that a new interpreter loads, which has not changed.
func healthyModule() *LoadedModule {
	const file = "/site/acme/__init__.py"
	run := runningAs("/bin/python3", func(run *Running) { run.Process.Memory = &pymem.Snapshot{} })
	fresh := &imports.Copy{Copy: &python.Copy{Origin: file, Entry: &python.Entry{Dir: "/site", Source: python.FromSite}}}
	return &LoadedModule{
		Name: "acme", Running: run,
		Fresh: &imports.Import{
			Module: "acme", Interpreter: &interpreter.Interpreter{Resolution: &python.Resolution{}},
			Found: fresh, Levels: []*imports.Level{{Level: &python.Level{Name: "acme"}, Loads: fresh}},
		},
		InMemory: ImportState{Levels: []Level{{
			Name: "acme", Entry: pymem.Module{Type: "module", IsModule: true, File: file, Version: "1.0"},
			File: file, Fresh: fresh, IsFresh: true,
		}}},
		Dates: FileDates{Files: []DatedFile{{
			Path: file, Changed: beforeStart, Window: StartWindow{By: run.Master(), Likely: run.Master().Start, Earliest: run.Master().Start},
		}}},
	}
}

func TestJudgingWhatMemoryHolds(t *testing.T) {
	type change func(*LoadedModule, *Level)
	from := func(route Route, changedSite string) change {
		return func(m *LoadedModule, l *Level) {
			l.File, l.IsFresh, l.Route, m.InMemory.ChangedSite = "/other/acme.py", false, route, changedSite
		}
	}
	onlyFrom := func(route Route, changedSite string) change {
		return func(m *LoadedModule, l *Level) {
			from(route, changedSite)(m, l)
			l.Fresh, m.Fresh.Found = nil, nil
		}
	}
	reinstalled := func(owner dist.Dist) change {
		return func(_ *LoadedModule, l *Level) { l.Reinstalled, l.Fresh.Owner = true, &owner }
	}
	notLoaded := func(reaches bool) change {
		return func(m *LoadedModule, l *Level) {
			*l, m.InMemory.ReachesFresh = Level{Name: l.Name, Fresh: l.Fresh}, reaches
		}
	}
	strayMember := func(changedSite string) change {
		return func(m *LoadedModule, l *Level) {
			l.File, m.InMemory.ChangedSite = "", changedSite
			m.InMemory.StrayMembers = []Member{{File: "/src/acme/part.py", Route: Route{OnLivePath: true}}}
		}
	}
	for title, c := range map[string]struct {
		change change
		want   catalogue.Code
	}{
		"healthy":                     {func(*LoadedModule, *Level) {}, ""},
		"None in its place":           {func(_ *LoadedModule, l *Level) { l.Entry.Type = "NoneType" }, catalogue.PlaceholderModule},
		"a mock in its place":         {func(_ *LoadedModule, l *Level) { l.Source = SourceKeepsEntry }, catalogue.PlaceholderModule},
		"it replaces itself":          {func(_ *LoadedModule, l *Level) { l.Source = SourceReplacesEntry }, ""},
		"another version stated":      {func(_ *LoadedModule, l *Level) { l.FileVersion = "2.0" }, catalogue.LiveVersionDiffers},
		"the same version stated":     {func(_ *LoadedModule, l *Level) { l.FileVersion = "1.0" }, ""},
		"upgraded":                    {reinstalled(dist.Dist{Version: "2.0"}), catalogue.LiveVersionDiffers},
		"installed again":             {reinstalled(dist.Dist{Version: "1.0"}), ""},
		"an editable's metadata":      {reinstalled(dist.Dist{Version: "2.0", Kind: dist.Editable}), ""},
		"an entry of a lost hook":     {from(Route{OnLivePath: true}, ""), catalogue.LiveOriginDiffers},
		"a vendored copy":             {from(Route{OnLivePath: true, AheadOfSites: true}, ""), ""},
		"a site added in front":       {from(Route{OnLivePath: true, IsSite: true, AheadOfFreshSite: true}, ""), ""},
		"a site added behind":         {from(Route{OnLivePath: true, IsSite: true}, ""), catalogue.LiveOriginDiffers},
		"an entry moved to the front": {from(Route{OnLivePath: true, OnFreshPath: true}, "/site"), ""},
		"a newer copy in front":       {from(Route{OnLivePath: true, OnFreshPath: true, FreshChanged: true}, ""), catalogue.LiveOriginDiffers},
		"loaded by its path":          {from(Route{}, ""), ""},
		"through a removed finder":    {from(Route{}, "/site"), catalogue.LiveOriginDiffers},
		"uninstalled":                 {onlyFrom(Route{InProject: true}, "/site"), catalogue.LikelyStalePath},
		"a plug-in":                   {onlyFrom(Route{OnLivePath: true}, ""), ""},
		"a plug-in in front":          {onlyFrom(Route{OnLivePath: true, AheadOfSites: true}, "/site"), ""},
		"installed out of reach":      {notLoaded(false), catalogue.NotOnLivePath},
		"not loaded yet":              {notLoaded(true), ""},
		"a portion uninstalled":       {strayMember("/site"), catalogue.LikelyStalePath},
		"a portion of its own":        {strayMember(""), ""},
	} {
		m := healthyModule()
		c.change(m, &m.InMemory.Levels[0])
		wantCodes(t, title, JudgeModule(m, nil), c.want)
	}
}

func TestASearchThatFailsIsNoPass(t *testing.T) {
	m := healthyModule()
	m.InMemory.FailedSearch = &interpreter.Interpreter{Err: python.ErrNoAnswer}
	if len(JudgeModule(m, nil)) == 0 {
		t.Error("there is no finding")
	}
}

func TestJudgingDates(t *testing.T) {
	type change func(*LoadedModule, *DatedFile)
	beforeFork := func(masterKnown bool) change {
		return func(m *LoadedModule, f *DatedFile) {
			f.Window.Earliest, m.Running.MasterKnown = time.Unix(800, 0), masterKnown
		}
	}
	searchedFirst := func(dir ChangedDir) change {
		return func(m *LoadedModule, _ *DatedFile) {
			m.Running.Process.Memory, m.Running.Process.MemoryErr = nil, fs.ErrPermission
			m.InMemory, m.Dates.SearchedFirst = ImportState{}, []ChangedDir{dir}
		}
	}
	inMaster := func(m *LoadedModule, f *DatedFile) {
		f.Window.By, f.Changed = &procinfo.Process{PID: 5}, afterStart
		m.Running.Lineage = append(m.Running.Lineage, f.Window.By)
	}
	for title, c := range map[string]struct {
		change change
		want   catalogue.Code
	}{
		"edited":                     {func(_ *LoadedModule, f *DatedFile) { f.Changed = afterStart }, catalogue.LikelyStaleModule},
		"edited after a preload":     {inMaster, catalogue.LikelyStaleModule},
		"written as it started":      {func(_ *LoadedModule, f *DatedFile) { f.Changed = f.Window.Likely.Add(10 * time.Millisecond) }, ""},
		"deleted":                    {func(_ *LoadedModule, f *DatedFile) { f.Err = fs.ErrNotExist }, catalogue.LoadedFileGone},
		"behind a new link":          {func(_ *LoadedModule, f *DatedFile) { f.Moves = []Move{{Link: "/cur"}} }, catalogue.LikelyLinkMoved},
		"a new hook":                 {func(m *LoadedModule, _ *DatedFile) { m.Dates.NewHook = "/site/a.pth" }, catalogue.LikelyStalePath},
		"edited before the fork":     {beforeFork(true), catalogue.ForkAgeUnknown},
		"edited before a daemon":     {beforeFork(false), catalogue.ForkAgeUnknown},
		"a removal in front":         {searchedFirst(ChangedDir{Path: "/app"}), catalogue.MemoryUnreadable},
		"a log in front":             {searchedFirst(ChangedDir{Path: "/app", Gained: true}), ""},
		"an install in another site": {searchedFirst(ChangedDir{Path: "/user", Gained: true, OtherSite: true}), catalogue.MemoryUnreadable},
	} {
		m := healthyModule()
		c.change(m, &m.Dates.Files[0])
		wantCodes(t, title, JudgeModule(m, nil), c.want)
	}
}

func TestJudgingWhatAProcessWasStartedFrom(t *testing.T) {
	script := func(s Script) func(*Running) { return func(run *Running) { run.Script = s } }
	move := func(m Move) func(*Running) { return func(run *Running) { run.Moves = []Move{m} } }
	image := func(i procinfo.Image) func(*Running) { return func(run *Running) { run.Images = []procinfo.Image{i} } }
	for title, c := range map[string]struct {
		change func(*Running)
		want   catalogue.Code
	}{
		"an old script":       {script(Script{Path: "/a.py", Changed: beforeStart}), ""},
		"an edited script":    {script(Script{Path: "/a.py", Changed: afterStart}), catalogue.LikelyStaleScript},
		"a deleted script":    {script(Script{Path: "/a.py", Err: fs.ErrNotExist}), catalogue.LoadedFileGone},
		"a lost script":       {script(Script{Lost: true}), catalogue.NothingToCompare},
		"a title":             {script(Script{Hidden: true}), catalogue.NothingToCompare},
		"a renamed directory": {move(Move{Dir: "/app"}), catalogue.LikelyStalePath},
		"a lost name":         {move(Move{Was: "/a"}), catalogue.LoadedFileGone},
		"a library moved":     {move(Move{Was: "/a", Now: "/b", Library: true}), catalogue.LibraryReplaced},
		"a program moved":     {move(Move{Was: "/a", Now: "/b"}), catalogue.ProgramReplaced},
		"a link moved":        {move(Move{Link: "/l", Was: "/a", Now: "/b"}), catalogue.LinkMoved},
		"a current program":   {image(procinfo.Image{Exe: true, State: procinfo.Current}), ""},
		"a replaced program":  {image(procinfo.Image{Exe: true, State: procinfo.Replaced}), catalogue.ProgramReplaced},
		"a deleted library":   {image(procinfo.Image{State: procinfo.Gone}), catalogue.LoadedFileGone},
		"written in place":    {image(procinfo.Image{State: procinfo.Overwritten}), catalogue.LikelyOverwritten},
	} {
		wantCodes(t, title, JudgeRunning(runningAs("/bin/python3", c.change)), c.want)
	}
}

func TestAMoveHidesTheGuessesThatFollowFromIt(t *testing.T) {
	m := healthyModule()
	m.Dates.Files[0].Changed = afterStart
	wantCodes(t, "no move", WithoutRepeats(m.Running, JudgeModule(m, nil)), catalogue.LikelyStaleModule)
	m.Running.Moves = []Move{{Dir: "/app"}}
	wantCodes(t, "a move", WithoutRepeats(m.Running, JudgeModule(m, nil)), "")
}
