package launch

import (
	"selfcheck/checks/internal/catalogue"
	"selfcheck/checks/internal/finding"
	"selfcheck/report"
)

func judgeNotLoadable(s *Resolution) finding.List {
	return catalogue.LoadUnsupported.Unknown(
		report.Say("Nothing was loaded, because %s does not hand %s straight to Python or Node.", s.Asked.Source.Definition, DescribeStarted(s)),
		report.Say("run the same command without --load"))
}
