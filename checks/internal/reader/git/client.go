package git

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"runtime"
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
	hung     atomic.Bool
}

// NewClient returns a Client that starts git through runner.
func NewClient(h *host.Host, runner *sandbox.Runner) *Client {
	return &Client{host: h, runner: runner}
}

// Hung reports whether git was still running when the time was up.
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

// run treats exit code 1 as an answer: it is how git says "none".
func (g *Client) run(ctx context.Context, c *Checkout, stdin string, args ...string) (string, error) {
	program := g.program()
	if program == "" {
		return "", ErrNotInstalled
	}
	inTime := ctx.Err() == nil
	// The git on PATH may be a wrapper or a shim, which must not start in the checkout.
	safely := []string{"-C", c.Root, "--no-optional-locks", "-c", "core.fsmonitor=false", "-c", "core.hooksPath=" + os.DevNull, "-c", "protocol.allow=never"}
	out, err := g.runner.Run(ctx, sandbox.Command{Path: program, Args: append(safely, args...), Env: g.env(), Stdin: stdin})
	switch {
	case inTime && errors.Is(err, context.DeadlineExceeded):
		g.hung.Store(true)
		return "", errors.Join(ErrNoAnswer, err)
	case err != nil:
		return "", err
	case out.ExitCode == 0 || out.ExitCode == 1:
		return string(out.Stdout), nil
	case bytes.Contains(out.Stderr, []byte("safe.directory")):
		return "", ErrOwnership
	case runtime.GOOS != "windows" && !g.host.Files.Exists(os.DevNull):
		return "", ErrNoDevNull
	}
	return "", ErrFailed
}

func (g *Client) program() string {
	name := "git"
	if runtime.GOOS == "windows" {
		name += ".exe"
	}
	for _, dir := range g.host.Env.List("PATH") {
		if path := filepath.Join(dir, name); filepath.IsAbs(dir) && g.host.Files.Executable(path) {
			return path
		}
	}
	return ""
}

// systemConfig is named outright, so that mayDefineFilters reads the file that git does.
const systemConfig = "/etc/gitconfig"

// env leaves out GIT_DIR and its kin, which would point git at another repository.
func (g *Client) env() host.Env {
	// A relative entry would lead into the checkout.
	path := slices.DeleteFunc(g.host.Env.List("PATH"), func(dir string) bool { return !filepath.IsAbs(dir) })
	return g.host.Env.Only("XDG_CONFIG_HOME", "SYSTEMROOT", "DEVELOPER_DIR").With(host.Env{
		"PATH": strings.Join(path, string(filepath.ListSeparator)),
		"HOME": g.runner.Account().Home, "LC_ALL": "C", "GIT_CONFIG_SYSTEM": systemConfig,
		"GIT_NO_LAZY_FETCH": "1", "GIT_TERMINAL_PROMPT": "0",
		"GIT_TRACE2": "0", "GIT_TRACE2_EVENT": "0", "GIT_TRACE2_PERF": "0",
	})
}

// filtersOff returns the options that switch off every content filter, which
// status would otherwise run on each touched file.
func (g *Client) filtersOff(ctx context.Context, c *Checkout) ([]string, error) {
	if !g.mayDefineFilters(c) {
		return nil, nil
	}
	keys, err := g.run(ctx, c, "", "config", "-z", "--name-only", "--get-regexp", `^filter\..*\.(clean|process)$`)
	var options []string
	for key := range strings.FieldsFuncSeq(keys, func(c rune) bool { return c == 0 }) {
		if strings.Contains(key, "=") {
			return nil, ErrFailed // -c cannot spell this name
		}
		filter := strings.TrimSuffix(key, filepath.Ext(key))
		options = append(options, "-c", filter+".clean=", "-c", filter+".process=", "-c", filter+".required=false")
	}
	return options, err
}

func (g *Client) mayDefineFilters(c *Checkout) bool {
	home := g.runner.Account().Home
	configs := []string{
		systemConfig, filepath.Join(home, ".gitconfig"),
		filepath.Join(cmp.Or(g.host.Env["XDG_CONFIG_HOME"], filepath.Join(home, ".config")), "git", "config"),
		filepath.Join(c.commonDir, "config"), filepath.Join(c.gitDir, "config.worktree"),
	}
	return runtime.GOOS != "linux" || slices.ContainsFunc(configs, func(path string) bool {
		data, err := g.host.Files.Read(path)
		data = foldASCII(data)
		return err != nil && !files.Absent(err) || bytes.Contains(data, []byte("filter")) || bytes.Contains(data, []byte("include"))
	})
}
