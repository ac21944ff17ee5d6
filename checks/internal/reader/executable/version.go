package executable

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"selfcheck/checks/internal/reader/sandbox"
	"selfcheck/internal/host"
	"selfcheck/internal/memo"
	"selfcheck/internal/secret"
)

// A Version is all that is kept of a program's answer.
type Version struct {
	Token string
	// Commit is the object name that the token or its neighbours hold, or "".
	Commit string
}

// Dirty reports whether the build says that it had uncommitted changes.
func (v Version) Dirty() bool { return strings.Contains(v.Token, "dirty") }

// IsNumbered reports whether the version can be ordered by its numbers.
func (v Version) IsNumbered() bool { return strings.Contains(v.Token, ".") }

// IsDev tells a development build from a release by its look.
func (v Version) IsDev() bool {
	holdsCommit := v.Commit != "" && strings.Contains(v.Token, v.Commit)
	return strings.Contains(v.Token, "dev") || v.Dirty() || holdsCommit
}

// Equals matches a version whole, a leading v aside.
func Equals(a, b string) bool { return strings.TrimPrefix(a, "v") == strings.TrimPrefix(b, "v") }

// ErrNoVersion says that the program answered, but with no version.
var ErrNoVersion = errors.New("no version in the output")

// ErrLauncher says that the program was not run, since it would call a package's main function.
var ErrLauncher = errors.New("it launches a Python script that no installed package lists")

// Unloadable reports whether the error of a version call says that the kernel
// refused the file: its format, or the loader that it names, is not this machine's.
func Unloadable(err error) bool {
	return errors.Is(err, syscall.ENOEXEC) || errors.Is(err, syscall.ENOENT)
}

const versionCallLimit = 2 * time.Second

// AskVersion runs a program with one argument. It does so in a neutral
// directory, since a tool such as yarn runs what the current one's config names.
func (f Finder) AskVersion(ctx context.Context, runner *sandbox.Runner, p *Program, arg string) (Version, error) {
	if p.Script != nil && p.Script.Source != "" {
		return Version{}, ErrLauncher
	}
	ctx, cancel := context.WithTimeout(ctx, versionCallLimit)
	defer cancel()
	p, env, err := f.Pinned(p)
	if err != nil {
		return Version{}, err
	}
	env = env.With(host.Env{"PYTHONDONTWRITEBYTECODE": "1", "NO_COLOR": "1"})
	maps.DeleteFunc(env, func(name, _ string) bool { return secret.PossibleName(name) })
	go func() { // every answer needs these two, so they are compiled while the program starts
		versionToken()
		commitInToken()
	}()
	out, err := runner.Run(ctx, f.call(p, arg, env))

	answers := []string{string(out.Stdout), string(out.Stderr)}
	if out.ExitCode != 0 {
		// What follows a failure is usage text or a traceback, with other versions in it.
		first, _, _ := strings.Cut(answers[0], "\n")
		answers = []string{first}
		if words := strings.Fields(string(out.Stderr)); len(words) > 1 && len(words) <= 3 && words[0] == filepath.Base(p.Path()) {
			answers = append(answers, string(out.Stderr))
		}
	}
	for _, answer := range answers {
		if version := ParseVersion(answer); version.Token != "" {
			return version, nil
		}
	}
	return Version{}, cmp.Or(err, ErrNoVersion)
}

// call keeps a script with the interpreter that it has here, which a relative
// shebang or PATH entry would lose in another directory.
func (f Finder) call(p *Program, arg string, env host.Env) sandbox.Command {
	direct := sandbox.Command{Path: p.Path(), Args: []string{arg}, Env: env}
	s := p.Script
	if s == nil || s.Runs == nil || filepath.IsAbs(s.Interpreter) {
		return direct
	}
	if IsPath(s.Interpreter) {
		return sandbox.Command{Path: s.Runs.Path(), Args: slices.Concat(s.Args, []string{p.Path(), arg}), Env: env}
	}
	entries := env.List("PATH")
	for i, entry := range entries {
		if dir := f.Files.Join(f.Cwd, entry); !filepath.IsAbs(entry) && f.Files.Same(dir, filepath.Dir(s.Runs.Path())) {
			entries[i] = dir
			env["PATH"] = strings.Join(entries, string(filepath.ListSeparator))
		}
	}
	return direct
}

var (
	// The parts of a suffix are bounded, so that no secret can ride on a version.
	versionToken      = memo.Pattern(`(?:^|[\s(\["',:=@]|\dm|^[\w.-]+[/_-]|\bgo)(v?\d+\.\d+[a-z0-9]*(?:[.+~-][0-9A-Za-z]+)*)`)
	bareVersion       = memo.Pattern(`^(?:\S+ )?(?:version:? )?(v?\d+|\(?devel\)?|dev|[0-9a-f]{7,40}(?:-dirty)?)(?: \([^()]*\))?\s*$`)
	commitInToken     = memo.Pattern(`(?:^|[-+.]g|\+|\d{14}-|-(?:dev|next|snapshot)[-.])([0-9a-f]{7,})(?:$|[-+.])`)
	commitBesideToken = memo.Pattern(`(?i)(?:\(|\b(?:commit|rev|revision|build|git|sha)[:= ]+"?)([0-9a-f]{7,})\b`)
)

// ParseVersion picks the version out of a program's answer.
func ParseVersion(answer string) Version {
	lines := strings.SplitN(answer[:min(len(answer), 4096)], "\n", 12)
	for i, line := range lines {
		match := versionToken().FindStringSubmatch(line)
		if match == nil {
			match = bareVersion().FindStringSubmatch(line)
		}
		if lower := strings.ToLower(line); match == nil || strings.Contains(lower, "warn") || strings.Contains(lower, "error") {
			continue
		}
		v := Version{Token: trimToken(match[1])}
		v.Commit = commitIn(commitInToken(), v.Token)
		if v.Commit == "" {
			v.Commit = commitIn(commitBesideToken(), strings.Join(lines[i:min(i+3, len(lines))], "\n"))
		}
		return v
	}
	return Version{}
}

// trimToken cuts a version at the first part that no version has.
func trimToken(token string) string {
	for start := 0; start < len(token); {
		length := strings.IndexAny(token[start:]+".", ".+~-")
		part := token[start : start+length]
		hash := strings.Trim(strings.TrimPrefix(part, "g"), "0123456789abcdef") == ""
		isFullHash := hash && length >= 40 && length <= 41
		if start+length > 80 || length > 14 && !isFullHash {
			return token[:max(start-1, 0)]
		}
		start += length + 1
	}
	return token
}

func commitIn(pattern *regexp.Regexp, text string) string {
	for _, match := range pattern.FindAllStringSubmatch(text, -1) {
		// All digits is a date or a build number, unless git describe marked it.
		name := match[1]
		marked := strings.Contains(match[0], "g"+name) || len(name) == 7 && !strings.Contains(strings.ToLower(match[0]), "build")
		hasCommitLength := len(name) <= 12 || len(name) == 40
		if hasCommitLength && (marked || strings.ContainsAny(name, "abcdef")) {
			return name
		}
	}
	return ""
}

// CompareVersions orders versions by their leading numbers. It is for programs, whose versions follow no one scheme.
func CompareVersions(a, b string) int {
	for a, b = strings.TrimPrefix(a, "v"), strings.TrimPrefix(b, "v"); a != "" || b != ""; {
		var x, y int
		x, a = leadingNumber(a)
		y, b = leadingNumber(b)
		if x != y {
			return cmp.Compare(x, y)
		}
	}
	return 0
}

func leadingNumber(version string) (number int, rest string) {
	rest = strings.TrimLeft(version, "0123456789")
	number, _ = strconv.Atoi(version[:len(version)-len(rest)])
	if rest, more := strings.CutPrefix(rest, "."); more {
		return number, rest
	}
	return number, ""
}
