package launcher

import (
	"regexp"
	"slices"
	"strings"

	"selfcheck/checks/internal/reader/executable"
)

// sameVersion takes 1.0 for 1.0.0, but not for 1.0rc1.
func sameVersion(a, b string) bool {
	bare := func(version string) string {
		for strings.HasSuffix(version, ".0") {
			version = strings.TrimSuffix(version, ".0")
		}
		return strings.ToLower(version)
	}
	return bare(a) == bare(b)
}

// inRange knows the usual bounds of both Python and npm. Any other clause
// allows every version, which leaves the answer a prediction.
func inRange(version, clauses string) bool {
	clause := regexp.MustCompile(`([<>=!~^]*)\s*v?(\d+(?:\.\d+)*)(\.[x*])?\S*`)
	return slices.ContainsFunc(strings.Split(clauses, "||"), func(all string) bool {
		all = strings.ReplaceAll(strings.ReplaceAll(all, " - ", "+ <="), ",", " ")
		for _, match := range clause.FindAllStringSubmatch(all, -1) {
			operator := match[1]
			if strings.HasSuffix(match[0], "+") {
				operator = ">="
			}
			if !satisfies(version, operator, match[2], match[3] != "") {
				return false
			}
		}
		return true
	})
}

func satisfies(version, operator, bound string, wildcard bool) bool {
	order, parts := executable.CompareVersions(version, bound), strings.Split(bound, ".")
	shares := func(n int) bool {
		return strings.HasPrefix(version+".0.0.", strings.Join(parts[:max(1, min(n, len(parts)))], ".")+".")
	}
	switch operator {
	case "<":
		return order < 0
	case "<=":
		return order <= 0
	case ">":
		return order > 0
	case ">=":
		return order >= 0
	case "!=":
		return order != 0 && (!wildcard || !shares(len(parts)))
	case "~=":
		return order >= 0 && shares(len(parts)-1)
	case "~":
		return order >= 0 && shares(2)
	case "^":
		return order >= 0 && shares(slices.IndexFunc(append(parts, "1"), func(part string) bool { return part != "0" })+1)
	}
	return shares(len(parts))
}
