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
	"time"

	"selfcheck/checks/internal/reader/sandbox"
	"selfcheck/internal/files"
	"selfcheck/internal/host"
)

// run treats exit code 1 as an answer: it is how git says "none".
func (g *Client) run(ctx context.Context, c *Checkout, stdin string, args ...string) (string, error) {
	program := g.program()
	if program == "" {
		return "", ErrNotInstalled
	}
	if g.Hung() {
		return "", errors.Join(ErrNoAnswer, context.DeadlineExceeded)
	}
	inTime := ctx.Err() == nil
	ctx, cancel := shortOfDeadline(ctx)
	defer cancel()
	// The git on PATH may be a wrapper or a shim, which must not start in the checkout.
	safely := []string{
		"-C", c.Root, "--no-optional-locks",
		"-c", "core.fsmonitor=false", "-c", "core.hooksPath=" + os.DevNull, "-c", "protocol.allow=never",
	}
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

// shortOfDeadline ends a little before ctx does. If git used up all the time, the next step would be blamed for it.
func shortOfDeadline(ctx context.Context) (context.Context, context.CancelFunc) {
	deadline, limited := ctx.Deadline()
	if !limited {
		return context.WithCancel(ctx)
	}
	return context.WithDeadline(ctx, deadline.Add(-min(time.Until(deadline)/4, time.Second)))
}

func (g *Client) program() string {
	name := "git"
	if runtime.GOOS == "windows" {
		name += ".exe"
	}
	for _, dir := range g.host.Env.List("PATH") {
		path := filepath.Join(dir, name)
		if filepath.IsAbs(dir) && g.host.Files.Executable(path) && !sandbox.IsStub(g.host.Files, g.host.Env, path) {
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
		unreadable := err != nil && !files.Absent(err)
		return unreadable || bytes.Contains(data, []byte("filter")) || bytes.Contains(data, []byte("include"))
	})
}
