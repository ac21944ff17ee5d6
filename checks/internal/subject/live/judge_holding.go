package live

import (
	"selfcheck/checks/internal/reader/dist"
	"selfcheck/checks/internal/reader/version"
)

// A Holding is what follows from memory about a module. It is zero where memory was not read.
type Holding struct {
	// Loaded reports that the module itself is in sys.modules. Findable reports, of one that is not, that it is on the live path.
	Loaded, Findable bool
	// File is what the process has loaded, or would load from its own path. It may be a parent's.
	File string
	// PlaceholderType is the type of the object that stands in for PlaceholderFor, which is the module or a parent.
	PlaceholderType, PlaceholderFor string
	// OtherFile is what a new interpreter loads in File's place, or "".
	OtherFile string
	// ByApplication reports that the application itself put File within reach.
	ByApplication bool
	// ChangedSite is a changed site directory or hook that may have led to File before, or "".
	ChangedSite string
	// Version is the live one, and NewVersion the one on disk if that is another.
	Version, NewVersion string
	// Unreachable reports that the process cannot find what a new interpreter does.
	Unreachable bool
}

// Holding weighs each level of the name against a new interpreter's, from the outside in.
func (m *LoadedModule) Holding() Holding {
	var h Holding
	var last Level
	for _, last = range m.InMemory.Levels {
		if h.Loaded = last.loaded(); isPlaceholder(last) {
			h.PlaceholderType, h.PlaceholderFor = last.Entry.Type, last.Name
			return h
		}
		if last.File != "" && h.OtherFile == "" {
			h.weigh(m, last)
		}
	}
	h.Findable = last.File != "" || last.HasPortions
	fresh := m.freshCopy()
	nothingToLoad := len(m.InMemory.Levels) > 0 && !h.Loaded && last.File == ""
	if nothingToLoad && fresh != nil && !fresh.Standard() {
		hiddenByOwnParent := h.ByApplication && !h.Findable
		h.Unreachable = hiddenByOwnParent || !m.InMemory.ReachesFresh
	}
	for _, member := range m.InMemory.StrayMembers {
		if m.InMemory.ChangedSite != "" && hookMayHaveLed(member.Route) {
			h.File, h.ChangedSite = member.File, m.InMemory.ChangedSite
			break
		}
	}
	return h
}

// isPlaceholder tells a stand-in from a module that replaces itself as it loads.
func isPlaceholder(l Level) bool {
	return l.Entry.Type == "NoneType" || l.Source == SourceKeepsEntry
}

// weigh takes in a level that has a file.
func (h *Holding) weigh(m *LoadedModule, l Level) {
	outermost := h.File == ""
	h.File = l.File
	stated, standsForFresh := l.FileVersion, false
	switch {
	case l.Fresh == nil:
		if outermost && m.freshAnswered() {
			h.ByApplication = true
			if hookMayHaveLed(l.Route) {
				h.ChangedSite = m.InMemory.ChangedSite
			}
		}
	case l.Fresh.Origin == "":
	case l.IsFresh:
		standsForFresh = true
	case h.ByApplication || applicationChose(l, m.InMemory.ChangedSite != ""):
		h.ByApplication = true
	default:
		h.OtherFile, stated, standsForFresh = l.Fresh.Origin, l.FreshVersion, true
	}
	if l.Entry.Version == "" || h.Version != "" {
		return
	}
	h.Version = l.Entry.Version
	switch {
	case stated == h.Version:
	case stated != "":
		h.NewVersion = stated
	case standsForFresh && l.Reinstalled:
		// The metadata of an editable install says nothing of its source.
		if owner := l.Fresh.Owner; owner.Kind != dist.Editable && !version.Python.Same(owner.Version, h.Version) {
			h.NewVersion = owner.Version
		}
	}
}

// hookMayHaveLed reports whether an editable install can have led to a directory.
// Hooks add their entries behind site-packages, and finders lead into projects.
func hookMayHaveLed(route Route) bool {
	if route.AheadOfSites || route.IsSite {
		return false
	}
	return route.OnLivePath || route.InProject
}

// applicationChose reports whether the application, and not an earlier state of its
// environment, made a file win over the fresh one. Then a restart would load the same.
func applicationChose(l Level, siteChanged bool) bool {
	route := l.Route
	if route.OnLivePath && !route.OnFreshPath {
		// No hook adds an entry in front of the site directories, or puts one of those in front of another.
		return route.AheadOfSites || route.IsSite && route.AheadOfFreshSite
	}
	// It may also have moved an entry to the front, or loaded the file by its path. If the
	// way to the other copy is as it was at the start, only that explains the difference.
	if route.FreshChanged || l.Reinstalled {
		return false
	}
	return route.OnLivePath || !siteChanged
}
