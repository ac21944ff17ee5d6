package checks

import (
	"cmp"

	"selfcheck/checks/internal/evidence"
	"selfcheck/checks/internal/rules"
	"selfcheck/report"
)

// freshOutput is fresh for a tree or a file that no installer made.
func (r *run) freshOutput(source string) error {
	copied, copyErr := r.directory("copy")
	built, builtErr := r.existing("built")
	unused := r.reject(say("with --copy or --built"), "expect-commit", "stamp", "python", "cwd", "via", "jupyter-kernel")
	switch err := cmp.Or(r.atMostOne("copy", "built"), copyErr, builtErr, unused); {
	case err != nil:
		return err
	case source == "":
		return usage(say("--copy and --built need --source"), say("for example: selfcheck fresh --copy dist/runtime --source runtime"))
	case r.read.Files.IsDir(built):
		return usage(say(`--built: "%s" is a directory`, report.Dir(built)), say("name a file that each build writes, or compare trees with --copy"))
	case built != "":
		output := r.read.Output(built, source)
		r.Subject, r.Expected = report.Path(built), say("built after the last change in %s", report.Dir(source))
		r.Observed = say("built at %s; source files that are newer: %s", report.Time(output.Built), report.Number(len(output.Newer)))
		r.Show(fact("built", report.Path(built)), fact("source", report.Dir(source)))
		r.Flag(rules.Output(output)...)
	default:
		comparison := r.read.Trees(source, copied)
		r.Subject, r.Expected = report.Dir(copied), say("the content of %s", report.Dir(source))
		r.Observed = evidence.Comparison(comparison)
		r.Show(fact("copy", report.Dir(copied)), fact("source", report.Dir(source)))
		r.Flag(rules.Trees(comparison)...)
	}
	return nil
}
