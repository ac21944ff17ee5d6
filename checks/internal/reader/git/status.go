package git

import (
	"context"
	"path/filepath"
	"strings"

	"selfcheck/internal/files"
)

// Status is the state of a checkout. With Err set, only Checkout is.
type Status struct {
	*Checkout
	// Head is empty before the first commit, and Branch when HEAD is detached.
	Head, Branch string
	// Modified holds the tracked files that differ from HEAD, deleted ones too.
	Modified []string
	// Untracked holds files, and directories with no tracked file in them.
	Untracked []string
	Err       error

	outside map[string]standing
}

type standing int

const (
	tracked standing = iota
	untracked
	ignored
)

// Status runs git status, at most once for each checkout.
func (g *Client) Status(ctx context.Context, c *Checkout) *Status {
	return g.statuses.Get(c.Root, func() *Status {
		args, err := g.filtersOff(ctx, c)
		var out string
		if err == nil {
			out, err = g.run(ctx, c, "", append(args, "status", "--porcelain=v2", "-z", "--branch", "--no-ahead-behind",
				"--no-renames", "--untracked-files=normal", "--ignored=matching", "--ignore-submodules=dirty")...)
		}
		if err == nil && out == "" {
			err = ErrFailed
		}
		status := parseStatus(c, out)
		status.Err = err
		return status
	})
}

func parseStatus(c *Checkout, out string) *Status {
	s := &Status{Checkout: c, outside: map[string]standing{}}
	for entry := range strings.SplitSeq(out, "\x00") {
		kind, rest, _ := strings.Cut(entry, " ")
		switch kind {
		case "#":
			switch key, value, _ := strings.Cut(rest, " "); {
			case key == "branch.oid" && value != "(initial)":
				s.Head = value
			case key == "branch.head" && value != "(detached)":
				s.Branch = value
			}
		case "1", "u":
			fields := strings.SplitN(rest, " ", map[string]int{"1": 8, "u": 10}[kind])
			s.Modified = append(s.Modified, filepath.Join(c.Root, fields[len(fields)-1]))
		case "?":
			s.Untracked = append(s.Untracked, filepath.Join(c.Root, rest))
			s.outside[filepath.Join(c.Root, rest)] = untracked
		case "!":
			s.outside[filepath.Join(c.Root, rest)] = ignored
		}
	}
	return s
}

// Tracks reports whether an existing path, with no links in it, is tracked.
func (s *Status) Tracks(path string) bool {
	return s.Err == nil && files.Within(path, s.Root) && s.standing(path) == tracked
}

// Ignores reports whether an existing path, with no links in it, is ignored.
func (s *Status) Ignores(path string) bool { return s.standing(path) == ignored }

func (s *Status) standing(path string) standing {
	for dir := range files.Upwards(path) {
		if standing, listed := s.outside[dir]; listed || len(dir) <= len(s.Root) {
			return standing
		}
	}
	return tracked
}

// IsHash reports whether a revision is written as an object name.
func IsHash(revision string) bool {
	return len(revision) >= 4 && len(revision) <= 64 && strings.Trim(revision, "0123456789abcdefABCDEF") == ""
}

// SameCommit compares two object names, of which either may be short.
func SameCommit(a, b string) bool {
	n := min(len(a), len(b))
	return IsHash(a) && IsHash(b) && strings.EqualFold(a[:n], b[:n])
}
