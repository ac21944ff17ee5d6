package launch

import (
	"slices"
	"strings"

	"selfcheck/checks/internal/reader/foreign"
)

// foreignText returns all that references brought in: the starter's, and those of wrappers and runners.
func foreignText(resolutions []*Resolution) *foreign.Ledger {
	all := &foreign.Ledger{}
	for _, one := range resolutions {
		all.Merge(one.Asked.Foreign)
		all.Merge(one.Foreign)
	}
	return all
}

// namesNotFound returns the names that the launch asks for and that nothing on disk bears out.
func namesNotFound(resolutions []*Resolution) string {
	var names []string
	for _, one := range resolutions {
		names = append(names, one.Detail)
		for _, c := range one.Commands {
			if c.Program == nil {
				names = append(names, c.Name)
			}
		}
		for _, im := range append(slices.Clone(one.Needs), one.Main) {
			if im != nil && im.Found == nil {
				names = append(names, im.Module)
			}
		}
		if p := one.Package; p != nil {
			// Only its name and version are confirmed by a package that is at hand.
			names = append(names, p.URL, p.Ref)
			if p.Dist == nil && p.NPM == nil {
				names = append(names, p.Name, p.Version)
			}
		}
		// The audit names the flags of a command string that is not the launch's own.
		if one.Shell != nil && !slices.Contains(one.Asked.Args, one.Shell.Text) {
			names = append(names, one.Shell.Text)
		}
	}
	return strings.Join(names, " ")
}
