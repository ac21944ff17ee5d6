package launch

import (
	"maps"
	"slices"

	"selfcheck/checks/internal/phrase"
	"selfcheck/checks/internal/reader/executable"
	"selfcheck/report"
)

// longestChain is how many importing files are shown. The last ones tell most.
const longestChain = 8

func showNode(n *Node) []report.Evidence {
	if n == nil || n.Version == "" && !n.ByShebang {
		return nil
	}
	return []report.Evidence{report.Fact("node", report.Join(" ", describeNode(n), phrase.When(n.ByShebang, report.Say("(by the shebang)"))))}
}

func describeNode(n *Node) report.Message {
	return report.Join(" ", report.Path(n.Program.Path()), phrase.When(n.Version != "", report.Say("%s", report.Version(n.Version))))
}

func describeRelease(p *executable.NPMPackage) report.Message {
	if p == nil {
		return report.Message{}
	}
	return report.Join(" ", report.Name(p.Name), phrase.When(p.Version != "", report.Say("%s", report.Version(p.Version))))
}

// showNodeLoad lists only the code's own dependencies, since a server commonly loads a hundred packages.
func showNodeLoad(n *Node, l *NodeLoad) []report.Evidence {
	if l.Result == nil {
		return nil
	}
	outcome := report.Say("complete")
	if l.Failure != nil {
		outcome = report.Say("raised %s", report.Name(l.Failure.Type))
	} else if !l.Finished {
		outcome = report.Say("did not finish")
	}
	direct := map[string]*executable.NPMPackage{}
	for _, file := range l.Files {
		if p := l.Owners[file]; p != nil && (n.Owner == nil || slices.Contains(n.Owner.Dependencies, p.Name)) {
			direct[p.Name+" "+p.Version] = p
		}
	}
	var releases []report.Value
	for _, key := range slices.Sorted(maps.Keys(direct)) {
		releases = append(releases, describeRelease(direct[key]))
	}
	shown := []report.Evidence{
		report.Fact("load", report.Say("%s (modules: %s)", outcome, report.Number(len(l.Files)))),
		report.Fact("loaded", report.Join(", ", releases...)),
	}
	if f := l.Failure; f != nil {
		for _, at := range f.Chain[max(0, len(f.Chain)-longestChain):] {
			shown = append(shown, report.Fact("chain", phrase.Line(at.File, at.Line)))
		}
	}
	return shown
}

func showAwaiting(l *NodeLoad) []report.Unchecked {
	if l.Result == nil || !l.Awaiting {
		return nil
	}
	return []report.Unchecked{{
		What: report.Say("what runs after a top-level await that did not end"), Hint: report.Say("start it once, and read its log"),
	}}
}

func (l *NodeLoad) describeFile(file string, line int) report.Message {
	return report.Join(" ", phrase.Line(file, line), phrase.Parenthesised(describeRelease(l.Owners[file])))
}

// describePlace is the line that raised.
func (l *NodeLoad) describePlace() report.Message {
	chain := l.Failure.Chain
	if len(chain) == 0 {
		return report.Say("The code")
	}
	return l.describeFile(chain[len(chain)-1].File, chain[len(chain)-1].Line)
}

// describeMissing falls back on the sort of thing for a name that could not be checked.
func (l *NodeLoad) describeMissing(sort report.Message) report.Message {
	name := sort
	if l.Failure.Name != "" {
		name = report.Say("%s", report.Name(l.Failure.Name))
	}
	return report.Join(" of ", name, describeRelease(l.Owners[l.Failure.Near]))
}

// hintReinstall suits the place that the code is installed in.
func hintReinstall(s *Resolution) report.Message {
	if p := s.Package; p != nil && p.Cached {
		return report.Say("delete %s, which the next launch makes again", report.Quoted(report.Dir(p.Dir)))
	}
	return report.Say("install its dependencies and build it again, with %s first on PATH", report.Path(s.Node.Program.Path()))
}

// hintRunByHand shows the exception's text, which a pack never has.
func hintRunByHand(s *Resolution) report.Message {
	return report.Say("if you trust it, see for yourself: %s %s </dev/null 2>&1 | selfcheck redact",
		report.Quoted(report.Path(s.Node.Program.Path())), report.Quoted(report.File(s.File.Path)))
}
