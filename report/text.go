package report

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/charmbracelet/lipgloss"
	"github.com/muesli/termenv"
)

// Display describes where text is going.
type Display struct {
	Color bool
	// Columns is the width of the terminal, or 0 for a pipe or a file.
	Columns int
}

// WriteText renders the pack for a person.
func (r *Redacted) WriteText(w io.Writer, d Display) error {
	p := &page{Display: d}
	r.layOut(p)
	_, err := io.WriteString(w, p.String())
	return err
}

// WriteMarkdown renders the pack for an issue. All inspected text stands in
// the fence, where it can neither format nor mention anything.
func (r *Redacted) WriteMarkdown(w io.Writer) error {
	p := &page{Display: Display{Columns: 100}}
	r.layOut(p)
	fence := "```"
	for strings.Contains(p.String(), fence) {
		fence += fence
	}
	_, err := fmt.Fprintf(w, "**selfcheck %s: %s**\n\n%stext\n%s%s\n",
		r.doc.Assertion, strings.ToUpper(string(r.doc.Verdict)), fence, p, fence)
	return err
}

func (r *Redacted) layOut(p *page) {
	doc := r.doc
	p.line(p.paint(faint, "runtime self-check @ "+doc.Time))
	p.field("trigger", doc.Trigger, plain)
	p.field("selected assertion", strings.TrimSpace(doc.Assertion+" "+doc.Subject), strong)
	p.field("result", r.result(), map[Verdict]tone{Pass: good, Fail: bad, Unknown: unsure}[doc.Verdict])
	p.rows([]row{{label: "expected", tone: faint, text: doc.Expected}, {label: "observed", tone: faint, text: doc.Observed}})

	var evidence, anomalies []row
	for _, e := range doc.Evidence {
		evidence = append(evidence, row{label: e.Key, tone: faint, text: e.Value})
	}
	for _, a := range doc.Anomalies {
		entry := row{label: a.Code, tone: bad, text: a.Message, next: a.Hint}
		if a.Severity != SeverityError {
			entry.tone, entry.text = unsure, "("+string(a.Severity)+") "+a.Message
		}
		anomalies = append(anomalies, entry)
	}
	p.section("source evidence", evidence)
	p.section("anomalies", anomalies)
	if len(doc.Unchecked) > 0 {
		p.line("- not checked:")
	}
	for _, u := range doc.Unchecked {
		const indent = 4
		p.hang(strings.Repeat(" ", indent), indent, u.What, plain)
		if u.Hint != "" {
			p.next(indent, u.Hint)
		}
	}
	p.line(p.paint(faint, r.footer()))
	if doc.Tool.Hint != "" {
		p.line(p.paint(faint, doc.Tool.Hint))
	}
}

func (r *Redacted) result() string {
	result := strings.ToUpper(string(r.doc.Verdict))
	switch anomalies := r.doc.Anomalies; {
	case len(anomalies) == 0 || anomalies[0].Severity != SeverityWarning:
		return result
	case r.doc.Verdict == Fail:
		return result + " (--strict: warnings fail)"
	}
	return result + ", with warnings"
}

func (r *Redacted) footer() string {
	tool := r.doc.Tool
	footer := tool.Name + " " + tool.Version + ", " + tool.Platform
	if tool.Children != "none" {
		footer += ", children " + tool.Children
	}
	if tool.Paths == "shown" {
		footer += ", paths NOT redacted"
	}
	return footer
}

type tone int

const (
	plain tone = iota
	faint
	strong
	good
	bad
	unsure
	action
)

type page struct {
	strings.Builder
	Display
}

// A row is a label with text that wraps beside it, and perhaps a next step.
type row struct {
	label      string
	tone       tone
	text, next string
}

func (p *page) paint(t tone, text string) string {
	if !p.Color || t == plain {
		return text
	}
	// Naming the profile keeps lipgloss from querying the terminal.
	renderer := lipgloss.NewRenderer(io.Discard)
	renderer.SetColorProfile(termenv.ANSI)
	style := renderer.NewStyle().Bold(t != faint).Faint(t == faint)
	if color, ok := map[tone]lipgloss.Color{good: "2", bad: "1", unsure: "3", action: "6"}[t]; ok {
		style = style.Foreground(color)
	}
	return style.Render(text)
}

func (p *page) line(text string) { p.WriteString(text + "\n") }

func (p *page) field(label, text string, t tone) {
	const column = len("- selected assertion: ")
	if text != "" {
		p.hang(fmt.Sprintf("%-*s", column, "- "+label+":"), column, text, t)
	}
}

func (p *page) section(title string, rows []row) {
	if len(rows) == 0 {
		p.field(title, "none", plain)
		return
	}
	p.line("- " + title + ":")
	p.rows(rows)
}

func (p *page) rows(rows []row) {
	const indent, gap = 4, 2
	width := 0
	for _, r := range rows {
		width = max(width, len(r.label))
	}
	column := indent + width + gap
	// Beside a long label, a narrow terminal would have room for only a few words a line.
	stacked := p.Columns > 0 && column > p.Columns/3
	if stacked {
		column = indent + gap
	}
	for _, r := range rows {
		if r.text == "" {
			continue
		}
		lead := strings.Repeat(" ", indent) + p.paint(r.tone, r.label)
		if stacked {
			p.line(lead)
			lead = strings.Repeat(" ", column)
		} else {
			lead += strings.Repeat(" ", width-len(r.label)+gap)
		}
		p.hang(lead, column, r.text, plain)
		if r.next != "" {
			p.next(column, r.next)
		}
	}
}

// next gives each step of a long hint a line. One with a command in it is left
// for the terminal to wrap, since a command that is broken up cannot be pasted.
func (p *page) next(indent int, hint string) {
	lead, column := strings.Repeat(" ", indent)+p.paint(action, "next:")+" ", indent+len("next: ")
	steps := []string{hint}
	if p.Columns > 0 && column+lipgloss.Width(hint) > p.Columns {
		steps = strings.SplitAfter(hint, "; ")
	}
	for _, step := range steps {
		step = strings.TrimSuffix(step, " ")
		if holdsCommand(step) {
			p.line(lead + step)
		} else {
			p.hang(lead, column, step, plain)
		}
		lead = strings.Repeat(" ", column)
	}
}

// holdsCommand tells a command's flag from one that a sentence mentions, as in "name it with --config".
func holdsCommand(step string) bool {
	inSentence := []string{"with", "pass", "correct", "or", "and"}
	words := strings.Fields(step)
	for i := 1; i < len(words); i++ {
		if strings.HasPrefix(words[i], "-") && !slices.Contains(inSentence, words[i-1]) {
			return true
		}
	}
	return false
}

// hang writes text after a lead that is column cells wide. It breaks lines at
// spaces only, so that a path can still be copied whole.
func (p *page) hang(lead string, column int, text string, t tone) {
	for p.Columns > 0 && column+lipgloss.Width(text) > p.Columns {
		cut := strings.LastIndexByte(text[:min(len(text), max(p.Columns-column, 0)+1)], ' ')
		if cut <= 0 {
			cut = strings.IndexByte(text, ' ')
		}
		if cut < 0 {
			break
		}
		p.line(lead + p.paint(t, text[:cut]))
		lead, text = strings.Repeat(" ", column), text[cut+1:]
	}
	p.line(lead + p.paint(t, text))
}
