package launcher

import (
	"cmp"
	"maps"
	"net/url"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"selfcheck/checks/internal/reader/dist"
	"selfcheck/checks/internal/reader/executable"
	"selfcheck/checks/internal/reader/project"
	"selfcheck/checks/internal/reader/pyname"
	"selfcheck/internal/files"
	"selfcheck/internal/secret"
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
	// Ref is the branch or tag of a repository, and Subdirectory the project in it.
	Ref, Subdirectory string
	// Range is any other limit on the version, as written.
	Range string
}

// Pinned reports whether the spec names the same code at every launch. A
// tag that is a version, and a wheel, are taken not to change.
func (s Spec) Pinned() bool {
	if s.Version != "" || s.Local != "" {
		return true
	}
	return strings.HasSuffix(s.URL, ".whl") || regexp.MustCompile(`^v?\d+(\.\d+)+$`).MatchString(s.Ref)
}

func (s Spec) isNamed(name string) bool { return s.Name != "" && pyname.Same(s.Name, name) }

// revised returns the spec of a repository at a commit, a branch or a tag.
func (s Spec) revised(revision string) Spec {
	if regexp.MustCompile(`^[0-9a-f]{7,64}$`).MatchString(revision) {
		s.Version = revision
	} else {
		s.Ref = revision
	}
	return s
}

// A Package is what a runner has at hand for a spec.
type Package struct {
	Spec
	// Dir is the environment or cache folder, and one of the next two what it holds.
	Dir  string
	Dist *dist.Dist
	NPM  *executable.NPMPackage
	// Cached is false for a package that the user installed.
	Cached bool
	// Others are the further versions in the cache that the spec allows.
	Others []string
	// Outdated reports that the runner will not reuse its copy, since the source changed.
	Outdated bool
	// Uncached reports that the runner was told to keep no copy.
	Uncached bool
	// OwnKeys reports that the project itself tells uv when to build it again.
	OwnKeys bool
	// OldArchive reports that the copy came from an earlier file at Local.
	OldArchive bool
}

// Commands returns the names of the package's commands.
func (p *Package) Commands() []string {
	if p.NPM != nil {
		return slices.Sorted(maps.Keys(p.NPM.Bins))
	}
	return slices.Sorted(maps.Keys(p.Dist.Scripts))
}

// pythonSpec reads a requirement as uvx and pipx take it.
func pythonSpec(fsys *files.FS, written, cwd string) Spec {
	written = strings.TrimSpace(written)
	match := regexp.MustCompile(`^([A-Za-z0-9][\w.-]*)\s*(?:\[[^\]]*\])?\s*(@|===?|[<>~!]=?|$)\s*(.*)$`).FindStringSubmatch(written)
	if match == nil || strings.HasSuffix(match[1], ".whl") || strings.HasSuffix(match[1], ".tar.gz") {
		return placeSpec(fsys, written, cwd)
	}
	s, operator, rest := Spec{Name: match[1]}, match[2], match[3]
	switch {
	case operator == "@" && strings.Contains(rest, "/"):
		s = placeSpec(fsys, rest, cwd)
		s.Name = match[1]
	case operator == "@" && rest == "latest":
		s.Latest = true
	case (operator == "@" || strings.HasPrefix(operator, "==")) && regexp.MustCompile(`^[\w.+!-]+$`).MatchString(rest):
		s.Version = strings.TrimPrefix(rest, "v")
	case operator == "@":
		s.Range = rest
	default:
		s.Range = operator + rest
	}
	return s
}

func placeSpec(fsys *files.FS, written, cwd string) Spec {
	if strings.Contains(written, "://") && !strings.HasPrefix(written, "file:") {
		return urlSpec(strings.TrimPrefix(strings.Fields(written)[0], "git+"))
	}
	_, several := pasted(fsys, cwd, written)
	isCommandLine := several && !fsys.Exists(fsys.Join(cwd, written)) && !filepath.IsAbs(written)
	if isCommandLine || written == "" {
		return Spec{}
	}
	written = regexp.MustCompile(`\[[^\]/]*\]$`).ReplaceAllString(written, "")
	s := Spec{Local: fsys.Join(cwd, cmp.Or(dist.LocalPath(written), written))}
	if fsys.IsDir(s.Local) {
		s.Name = project.Read(fsys, s.Local).Name
	} else if name, _, ok := strings.Cut(filepath.Base(s.Local), "-"); ok && pyname.IsDistribution(name) {
		s.Name = name
	}
	return s
}

// urlSpec reads SCHEME://USER@HOST/PATH@REVISION#FRAGMENT, and drops the user info.
func urlSpec(written string) Spec {
	scheme, rest, _ := strings.Cut(written, "://")
	likely, _ := secret.UserInfoEnd(rest)
	afterUser, fragment, _ := strings.Cut(rest[likely+1:], "#")
	rest = rest[:likely+1] + afterUser
	revision := ""
	if at := strings.LastIndex(rest, "@"); at > 0 && strings.Contains(rest[:at], "/") && !startsHost(rest, at) {
		rest, revision = rest[:at], rest[at+1:]
	}
	parameters, _ := url.ParseQuery(fragment) // what does parse is kept
	return Spec{URL: scheme + "://" + withoutUserInfo(rest), Subdirectory: parameters.Get("subdirectory")}.revised(revision)
}

// startsHost reports whether the @ at rest[at] follows a password with a slash
// in it, which makes the host look like a revision.
func startsHost(rest string, at int) bool {
	likely, possible := secret.UserInfoEnd(rest)
	host, _, hasPath := strings.Cut(rest[at+1:], "/")
	endsUserInfo := at == likely && at == strings.Index(rest, "@")
	precedesDomain := at == possible && hasPath && strings.Contains(host, ".")
	return endsUserInfo || precedesDomain
}

func withoutUserInfo(rest string) string {
	_, at := secret.UserInfoEnd(rest)
	return rest[at+1:]
}
