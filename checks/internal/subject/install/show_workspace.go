package install

import (
	"slices"

	"selfcheck/checks/internal/phrase"
	"selfcheck/report"
)

// A memberRow is what the check of one member came to.
type memberRow struct {
	name              string
	observed          report.Value
	installed, faulty bool
}

func showMember(row memberRow) report.Evidence {
	return report.Fact("member", report.Join(": ", report.Name(row.name), row.observed))
}

func rowsWhere(rows []memberRow, wanted func(memberRow) bool) []memberRow {
	return slices.DeleteFunc(slices.Clone(rows), func(row memberRow) bool { return !wanted(row) })
}

func isFaulty(row memberRow) bool { return row.faulty }

// faultyFirst keeps the rows that matter when a long list is cut.
func faultyFirst(rows []memberRow) []memberRow {
	return append(rowsWhere(rows, isFaulty), slices.DeleteFunc(slices.Clone(rows), isFaulty)...)
}

func describeMembers(rows []memberRow) report.Message {
	installed, faulty := rowsWhere(rows, func(row memberRow) bool { return row.installed }), rowsWhere(rows, isFaulty)
	return report.Join(", ", report.Say("%s of %s members installed", report.Number(len(installed)), report.Number(len(rows))),
		phrase.When(len(faulty) > 0, report.Say("%s with findings", report.Number(len(faulty)))))
}
