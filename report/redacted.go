package report

import (
	"encoding/json"
	"io"
	"slices"
	"strings"
	"time"

	"selfcheck/redact"
)

// Schema is the version of the JSON form.
const Schema = 1

// Redacted is a pack that is safe to print. Only Pack.Redact makes one.
type Redacted struct {
	doc document
}

type document struct {
	Schema    int              `json:"schema"`
	Time      string           `json:"time"`
	Trigger   string           `json:"trigger"`
	Assertion string           `json:"assertion"`
	Subject   string           `json:"subject"`
	Verdict   Verdict          `json:"verdict"`
	Expected  string           `json:"expected"`
	Observed  string           `json:"observed"`
	Evidence  []shownFact      `json:"evidence"`
	Anomalies []shownAnomaly   `json:"anomalies"`
	Unchecked []shownUnchecked `json:"unchecked"`
	Tool      shownTool        `json:"tool"`
}

type shownFact struct {
	Key   string `json:"key"`
	Value string `json:"value"`
}

type shownAnomaly struct {
	Code     string       `json:"code"`
	Severity Severity     `json:"severity"`
	Message  string       `json:"message"`
	Hint     string       `json:"hint"`
	Values   []typedValue `json:"values"`
	Command  []string     `json:"command,omitempty"`
}

func (r *renderer) anomaly(a Anomaly) shownAnomaly {
	shown := shownAnomaly{Code: a.Code, Severity: a.Severity, Message: a.Message.show(r), Hint: a.Hint.show(r)}
	shown.Values = r.typedValues([]typedValue{}, a.Message)
	if command, found := a.Hint.soleCommand(); found {
		shown.Command = command.words(r)
	}
	return shown
}

func (a shownAnomaly) repeats(other shownAnomaly) bool {
	return a.Code == other.Code && a.Severity == other.Severity && a.Message+a.Hint == other.Message+other.Hint
}

type shownUnchecked struct {
	What string `json:"what"`
	Hint string `json:"hint"`
}

type shownTool struct {
	Name string `json:"name"`
	Tool
	Paths  string `json:"paths"`
	Strict bool   `json:"strict"`
	// Hint is set when the pack has a stand-in.
	Hint string `json:"hint,omitempty"`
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
	for _, u := range p.Unchecked {
		values = append(values, u.What, u.Hint)
	}
	r := rendererFor(o, values...)
	r.cwd, r.powerShell = p.Cwd, strings.HasPrefix(p.Tool.Platform, "windows/")
	show := func(v Value) string { return Join("", v).show(r) }

	// Stand-ins are numbered in the order of these calls: the expected place first.
	doc := document{
		Schema: Schema, Time: p.Time.UTC().Format(time.RFC3339), Assertion: p.Assertion, Verdict: p.Verdict(),
		Expected: show(p.Expected), Observed: show(p.Observed), Subject: show(p.Subject),
		Evidence: []shownFact{}, Anomalies: []shownAnomaly{}, Unchecked: []shownUnchecked{},
		Tool: shownTool{Name: "selfcheck", Tool: p.Tool, Paths: "redacted", Strict: p.Strict},
	}
	for _, e := range p.Evidence {
		if value := show(e.value); value != "" {
			doc.Evidence = appendNew(doc.Evidence, shownFact{string(e.key), value})
		}
	}
	for _, a := range slices.SortedStableFunc(slices.Values(p.Anomalies), p.byWeight) {
		if shown := r.anomaly(a); !slices.ContainsFunc(doc.Anomalies, shown.repeats) {
			doc.Anomalies = append(doc.Anomalies, shown)
		}
	}
	for _, u := range p.Unchecked {
		doc.Unchecked = appendNew(doc.Unchecked, shownUnchecked{show(u.What), show(u.Hint)})
	}
	doc.Trigger = r.Text(p.Trigger)
	if o.ShowPaths {
		doc.Tool.Paths = "shown"
	}
	if r.UsedStandIns() {
		doc.Tool.Hint = "Private paths are hidden; --show-paths shows them, for your own eyes."
	}
	return &Redacted{doc: doc}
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
