package report

import (
	"encoding/json"
	"io"
	"slices"
	"time"

	"selfcheck/redact"
)

// Schema is the version of the JSON form.
const Schema = 1

// Redacted is a pack that is safe to print. Only Pack.Redact makes one.
type Redacted struct {
	doc         document
	hasStandIns bool
}

type document struct {
	Schema    int            `json:"schema"`
	Time      string         `json:"time"`
	Trigger   string         `json:"trigger"`
	Assertion string         `json:"assertion"`
	Subject   string         `json:"subject"`
	Verdict   Verdict        `json:"verdict"`
	Expected  string         `json:"expected"`
	Observed  string         `json:"observed"`
	Evidence  []shownFact    `json:"evidence"`
	Anomalies []shownAnomaly `json:"anomalies"`
	Tool      shownTool      `json:"tool"`
}

type shownFact struct {
	Key   string `json:"key"`
	Value string `json:"value"`
}

type shownAnomaly struct {
	Code     string   `json:"code"`
	Severity Severity `json:"severity"`
	Message  string   `json:"message"`
	Hint     string   `json:"hint"`
}

type shownTool struct {
	Name string `json:"name"`
	Tool
	Paths  string `json:"paths"`
	Strict bool   `json:"strict"`
}

// Redact passes every value of the pack through one redactor. The zero Options
// hide all that the check itself met.
func (p *Pack) Redact(o redact.Options) *Redacted {
	o.Secrets, o.NoDisk = slices.Concat(o.Secrets, p.Secrets), o.NoDisk || p.DiskHung
	o.Homes, o.Users = slices.Concat(o.Homes, p.Homes), slices.Concat(o.Users, p.Users)
	values := []Value{p.Subject, p.Expected, p.Observed}
	for _, e := range p.Evidence {
		values = append(values, e.value)
	}
	for _, a := range p.Anomalies {
		values = append(values, a.Message, a.Hint)
	}
	r := redactorFor(o, values...)
	show := func(v Value) string { return Join("", v).show(r) }

	// Stand-ins are numbered in the order of these calls: the expected place first.
	doc := document{
		Schema: Schema, Time: p.Time.UTC().Format(time.RFC3339), Assertion: p.Assertion, Verdict: p.Verdict(),
		Expected: show(p.Expected), Observed: show(p.Observed), Subject: show(p.Subject),
		Evidence: []shownFact{}, Anomalies: []shownAnomaly{},
		Tool: shownTool{Name: "selfcheck", Tool: p.Tool, Paths: "redacted", Strict: p.Strict},
	}
	for _, e := range p.Evidence {
		if value := show(e.value); value != "" {
			doc.Evidence = appendNew(doc.Evidence, shownFact{string(e.key), value})
		}
	}
	for _, a := range slices.SortedStableFunc(slices.Values(p.Anomalies), p.byWeight) {
		doc.Anomalies = appendNew(doc.Anomalies, shownAnomaly{a.Code, a.Severity, show(a.Message), show(a.Hint)})
	}
	doc.Trigger = r.Text(p.Trigger)
	if o.ShowPaths {
		doc.Tool.Paths = "shown"
	}
	return &Redacted{doc: doc, hasStandIns: r.UsedStandIns()}
}

// appendNew drops repeats, which arise when one cause is met by several routes.
func appendNew[T comparable](list []T, item T) []T {
	if slices.Contains(list, item) {
		return list
	}
	return append(list, item)
}

// WriteJSON renders the pack as one JSON object.
func (r *Redacted) WriteJSON(w io.Writer) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(r.doc)
}
