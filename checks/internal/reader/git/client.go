package git

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"

	"selfcheck/checks/internal/reader/sandbox"
	"selfcheck/internal/files"
	"selfcheck/internal/host"
	"selfcheck/internal/memo"
)

// Why git gave no answer. Its own words are dropped, since they quote paths and config.
var (
	ErrNotInstalled = errors.New("git is not on PATH")
	ErrOwnership    = errors.New("git distrusts the repository's owner")
	ErrFailed       = errors.New("git failed")
	ErrNoRevision   = errors.New("no such revision")
	ErrNoDevNull    = errors.New("git cannot start, because /dev/null is missing")
	// ErrNoAnswer comes joined with context.DeadlineExceeded.
	ErrNoAnswer = errors.New("git did not answer within --timeout")
)

// A Client runs git for one check. It is safe for concurrent use.
type Client struct {
	host     *host.Host
	runner   *sandbox.Runner
	statuses memo.Map[*Status]
	hung     *atomic.Bool
}

// NewClient returns a Client that starts git through runner.
func NewClient(h *host.Host, runner *sandbox.Runner) *Client {
	return &Client{host: h, runner: runner, hung: new(atomic.Bool)}
}

// Through returns a Client that starts git through another runner. A hang counts for both.
func (g *Client) Through(runner *sandbox.Runner) *Client {
	return &Client{host: g.host, runner: runner, hung: g.hung}
}

// Hung reports whether git was still running when its time was up.
func (g *Client) Hung() bool { return g.hung.Load() }

// Resolve returns the commit that a revision names in c.
func (g *Client) Resolve(ctx context.Context, c *Checkout, revision string) (string, error) {
	if strings.HasPrefix(revision, "-") {
		return "", ErrNoRevision
	}
	out, err := g.run(ctx, c, "", "rev-parse", "--quiet", "--verify", revision+"^{commit}")
	if err == nil && out == "" {
		err = ErrNoRevision
	}
	return strings.TrimSpace(out), err
}

// Tag returns the commit of the tag that equals a version, a leading v aside.
func (g *Client) Tag(ctx context.Context, c *Checkout, version string) (string, error) {
	bare := strings.TrimPrefix(version, "v")
	out, err := g.run(ctx, c, "", "for-each-ref", "--count=1", "--format=%(*objectname) %(objectname)", "refs/tags/v"+bare, "refs/tags/"+bare)
	if names := strings.Fields(out); len(names) > 0 {
		return names[0], err
	}
	return "", err
}

// Tracks reports whether git tracks path or a link on its way to a file.
// When git cannot tell, it says yes, because callers ask before running path.
func (g *Client) Tracks(ctx context.Context, path string) bool {
	tracked, err := g.Tracked(ctx, path)
	return tracked || err != nil
}

// Tracked is Tracks with the reason why git cannot tell.
func (g *Client) Tracked(ctx context.Context, path string) (bool, error) {
	chain, _ := g.host.Files.Chain(path)
	// A linked bin directory would pair the system's Python with a repository's start-up hooks.
	for dir := range files.Upwards(filepath.Dir(path)) {
		if links, _ := g.host.Files.Chain(dir); len(links) > 1 {
			chain = append(chain, links[:len(links)-1]...)
		}
	}
	for _, hop := range chain {
		dir := g.host.Files.Real(filepath.Dir(hop))
		c := Find(g.host.Files, dir)
		if c == nil {
			continue
		}
		rel := files.Rel(c.Root, filepath.Join(dir, filepath.Base(hop)))
		if !c.mayTrack(g.host.Files, rel) {
			continue
		}
		if out, err := g.run(ctx, c, "", "ls-files", "-z", "--", ":(literal,icase)"+rel); err != nil || out != "" {
			return out != "", err
		}
	}
	return false, nil
}

// FilesNamed returns the tracked files of those names, at any depth, as slashed paths below c's root.
// If one of them is gone, it may have been moved without git, so untracked ones are then listed too.
func (g *Client) FilesNamed(ctx context.Context, c *Checkout, names ...string) ([]string, error) {
	list := func(options ...string) ([]string, error) {
		args := slices.Concat([]string{"ls-files", "-z"}, options, []string{"--"})
		for _, name := range names {
			args = append(args, ":(glob)**/"+name)
		}
		out, err := g.run(ctx, c, "", args...)
		return strings.FieldsFunc(out, func(c rune) bool { return c == 0 }), err
	}
	found, err := list("--cached")
	if slices.ContainsFunc(found, func(rel string) bool { return !g.host.Files.Exists(filepath.Join(c.Root, rel)) }) {
		return list("--cached", "--others", "--exclude-standard")
	}
	return found, err
}

// WouldIgnore returns those of the paths in c that its ignore rules match,
// whether or not they exist.
func (g *Client) WouldIgnore(ctx context.Context, c *Checkout, paths []string) (map[string]bool, error) {
	ignored := map[string]bool{}
	// In batches, so that the answer stays below the limit on a child's output.
	for batch := range slices.Chunk(paths, 2000) {
		out, err := g.run(ctx, c, strings.Join(batch, "\x00"), "check-ignore", "--stdin", "-z", "--no-index")
		if err != nil {
			return nil, err
		}
		for path := range strings.SplitSeq(out, "\x00") {
			ignored[path] = true
		}
	}
	return ignored, nil
}
