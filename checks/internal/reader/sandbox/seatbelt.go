package sandbox

// This file confines loaded code on macOS. It has no build constraint, so that it is tested on every system.

import (
	"cmp"
	"context"
	"runtime"
	"slices"
	"strings"
)

// seatbeltProfile lets a child read, start programs, and look up users.
const seatbeltProfile = `(version 1)
(deny default)
(allow file-read* process-exec process-fork sysctl-read)
(allow process-info* signal (target same-sandbox))
(allow file-write-data (literal "/dev/null"))
(allow mach-lookup (global-name "com.apple.system.opendirectoryd.libinfo"))`

// refusalScript tries a write that any user may make, and that changes nothing if it succeeds.
const refusalScript = `test -c /dev/zero && : >/dev/null && ! (: >/dev/zero) && echo refused`

func systemSeatbelt() string {
	if runtime.GOOS == "darwin" {
		return "/usr/bin/sandbox-exec"
	}
	return ""
}

// runUnderSeatbelt runs an untrusted command, but only once a child with the same profile was refused a write.
func (r *Runner) runUnderSeatbelt(ctx context.Context, c Command) (Output, error) {
	profile := []string{"-p", seatbeltProfile}
	trial, err := r.Run(ctx, Command{Path: r.seatbelt, Args: slices.Concat(profile, []string{"/bin/sh", "-c", refusalScript})})
	if err != nil || string(trial.Stdout) != "refused\n" {
		return Output{}, cmp.Or(ctx.Err(), ErrUnconfined)
	}
	// macOS drops the loader's variables when it starts a program of its own, so env sets them again.
	loader := slices.DeleteFunc(c.Env.Pairs(), func(pair string) bool { return !strings.HasPrefix(pair, "DYLD_") })
	c.Args = slices.Concat(profile, []string{"/usr/bin/env"}, loader, []string{c.Path}, c.Args)
	c.Path, c.Untrusted = r.seatbelt, false
	return r.Run(ctx, c)
}
