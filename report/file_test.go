package report

import (
	"testing"

	"selfcheck/redact"
)

func TestFileThatIsGoneKeepsItsNameEverywhere(t *testing.T) {
	const gone = "/srv/bank/serve"
	pack := Pack{Observed: Path(gone), Anomalies: []Anomaly{{Message: Say("%s left %s", List[File]([]string{gone}), Dir("/srv/bank"))}}}
	doc := pack.Redact(redact.Options{}).doc
	if doc.Observed != "<dir>/serve" || doc.Anomalies[0].Message != "<dir>/serve left <dir>" {
		t.Errorf("got %q and %q", doc.Observed, doc.Anomalies[0].Message)
	}
}
