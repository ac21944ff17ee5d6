package version

import "strings"

// The library parses and orders Python's versions, but its specifiers allow no local version or epoch, and
// take 2.0a1 for "<2". The one that gets these right compiles its patterns at start-up. So the operators are here.

func satisfiesClauses(version, specifier string) (bool, error) {
	all := true
	for clause := range strings.SplitSeq(specifier, ",") {
		if clause = strings.TrimSpace(clause); clause == "" {
			continue
		}
		bound := strings.TrimLeft(clause, "<>=!~")
		holds, err := satisfiesClause(version, strings.TrimSuffix(clause, bound), strings.TrimSpace(bound))
		if err != nil {
			return false, err
		}
		all = all && holds
	}
	return all, nil
}

func satisfiesClause(version, operator, bound string) (bool, error) {
	if operator == "===" {
		return strings.EqualFold(version, bound), nil
	}
	bound, wildcard := strings.CutSuffix(bound, ".*")
	parsed, isEquality := Python.parse(bound), operator == "==" || operator == "!="
	if parsed == nil || wildcard && !isEquality {
		return false, ErrSpecifier
	}
	if public, _, _ := strings.Cut(version, "+"); !strings.Contains(bound, "+") && Python.parse(public) != nil {
		version = public
	}
	order := Python.Compare(version, bound)
	switch operator {
	case "==", "!=":
		equal := order == 0 || wildcard && inSeries(version, release(bound))
		return equal == (operator == "=="), nil
	case "<=":
		return order <= 0, nil
	case ">=":
		return order >= 0, nil
	case "<": // leaves out the bound's own pre-releases
		if earliest := bound + ".dev0"; !parsed.IsPrerelease() && Python.parse(earliest) != nil {
			order = Python.Compare(version, earliest)
		}
		return order < 0, nil
	case ">": // leaves out the bound's own post-releases
		beforePost, _, _ := strings.Cut(Python.parse(version).Canon(true), ".post")
		return order > 0 && !Python.Same(beforePost, bound), nil
	case "~=":
		if numbers := release(bound); len(numbers) > 1 {
			return order >= 0 && inSeries(version, numbers[:len(numbers)-1]), nil
		}
	}
	return false, ErrSpecifier
}

// release returns the numbers that a version starts with. The first carries the epoch.
func release(version string) []string {
	version = strings.TrimLeft(version, "vV")
	suffix := strings.TrimLeft(version, "0123456789.!")
	return strings.Split(strings.TrimRight(strings.TrimSuffix(version, suffix), "."), ".")
}

func inSeries(version string, series []string) bool {
	numbers := release(version)
	return Python.Same(strings.Join(numbers[:min(len(numbers), len(series))], "."), strings.Join(series, "."))
}
