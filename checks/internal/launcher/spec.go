package launcher

import (
	"cmp"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"selfcheck/checks/internal/command"
	"selfcheck/checks/internal/dist"
	"selfcheck/checks/internal/project"
	"selfcheck/checks/internal/pyname"
	"selfcheck/internal/files"
)

// A Spec is what a runner was asked to fetch. At most one of Local and URL is set.
type Spec struct {
	// Name is empty when the spec does not reveal it.
	Name string
	// Version is an exact version, or a commit for a URL.
	Version string
	// Latest reports that the newest release is asked for at every launch.
	Latest bool
	// Local is a directory or an archive, and URL a repository or a download.
	Local, URL string
	// Range is any other limit on the version, as written.
	Range string
}

// Pinned reports whether the spec names the same code at every launch.
func (s Spec) Pinned() bool { return s.Version != "" || s.Local != "" }

// A Package is what a runner has at hand for a spec.
type Package struct {
	Spec
	// Dir is the environment or cache folder, and one of the next two what it holds.
	Dir  string
	Dist *dist.Dist
	NPM  *command.NPMPackage
	// Cached is false for a package that the user installed.
	Cached bool
	// Others are the further versions in the cache that the spec allows.
	Others []string
}

// pythonSpec reads a requirement as uvx and pipx take it.
func pythonSpec(written, cwd string) Spec {
	written = strings.TrimSpace(written)
	match := regexp.MustCompile(`^([A-Za-z0-9][\w.-]*)\s*(?:\[[^\]]*\])?\s*(@|===?|[<>~!]=?|$)\s*(.*)$`).FindStringSubmatch(written)
	if match == nil || strings.HasSuffix(match[1], ".whl") || strings.HasSuffix(match[1], ".tar.gz") {
		return placeSpec(written, cwd)
	}
	s, operator, rest := Spec{Name: match[1]}, match[2], match[3]
	switch {
	case operator == "@" && strings.Contains(rest, "/"):
		s = placeSpec(rest, cwd)
		s.Name = match[1]
	case operator == "@" && rest == "latest":
		s.Latest = true
	case (operator == "@" || strings.HasPrefix(operator, "==")) && regexp.MustCompile(`^[\w.+!-]+$`).MatchString(rest):
		s.Version = strings.TrimPrefix(rest, "v")
	default:
		s.Range = operator + rest
	}
	return s
}

func placeSpec(written, cwd string) Spec {
	if strings.Contains(written, "://") && !strings.HasPrefix(written, "file:") {
		url, _, _ := strings.Cut(strings.TrimPrefix(written, "git+"), "#")
		var revision string
		if at := strings.LastIndex(url, "@"); at > strings.Index(url, "://")+3 && strings.Contains(url[strings.Index(url, "://")+3:at], "/") {
			url, revision = url[:at], url[at+1:]
		}
		s := Spec{URL: url}
		if regexp.MustCompile(`^[0-9a-f]{7,64}$`).MatchString(revision) {
			s.Version = revision
		}
		return s
	}
	written = regexp.MustCompile(`\[[^\]/]*\]$`).ReplaceAllString(written, "")
	s := Spec{Local: files.Join(cwd, cmp.Or(dist.LocalPath(written), written))}
	if files.IsDir(s.Local) {
		s.Name = project.Read(s.Local).Name
	} else if name, _, ok := strings.Cut(filepath.Base(s.Local), "-"); ok && pyname.IsDistribution(name) {
		s.Name = name
	}
	return s
}

// allows reports whether an install is one that the spec could have made.
func (s Spec) allows(d *dist.Dist) bool {
	switch {
	case s.Name != "" && !pyname.Same(s.Name, d.Name):
		return false
	case s.URL != "":
		return sameRepository(s.URL, d.URL) && strings.HasPrefix(d.Commit, s.Version)
	case files.IsDir(s.Local):
		return d.Kind != dist.FromGit && d.Source != "" && files.Same(d.Source, s.Local)
	case s.Local != "":
		return d.Kind == dist.Regular && regexp.MustCompile(`-`+regexp.QuoteMeta(d.Version)+`(-|\.tar|\.zip)`).MatchString(filepath.Base(s.Local))
	case s.Version != "":
		return d.Kind == dist.Regular && command.CompareVersions(d.Version, s.Version) == 0
	}
	return d.Kind == dist.Regular && inRange(d.Version, s.Range)
}

func sameRepository(a, b string) bool {
	bare := func(url string) string {
		return strings.TrimSuffix(path.Clean(url[strings.LastIndex(strings.Replace(url, "://", "@", 1), "@")+1:]), ".git")
	}
	return b != "" && strings.TrimLeft(bare(a), "/") == strings.TrimLeft(bare(b), "/")
}

// inRange knows plain bounds. Any other clause allows every version, which leaves the answer a prediction.
func inRange(version, clauses string) bool {
	for clause := range strings.SplitSeq(clauses, ",") {
		clause = strings.TrimSpace(clause)
		bound := strings.TrimLeft(clause, "<>=!~^ ")
		order := command.CompareVersions(version, bound)
		holds, known := map[string]bool{"<": order < 0, "<=": order <= 0, ">": order > 0, ">=": order >= 0, "~=": order >= 0, "^": order >= 0, "~": order >= 0, "!=": order != 0}[strings.TrimSpace(strings.TrimSuffix(clause, bound))]
		if known && !holds {
			return false
		}
	}
	return true
}
