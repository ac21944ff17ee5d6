package load

import (
	"path/filepath"
	"slices"
	"strings"

	"selfcheck/checks/internal/core"
	"selfcheck/internal/host"
	"selfcheck/internal/secret"
	"selfcheck/redact"
)

// standIn is as long as code tends to want a key to be.
const standIn = "selfcheck-stand-in-for-a-secret0"

// ReadEnvironment returns a launch's environment with a stand-in for each secret.
func ReadEnvironment(r *core.Readers, launch host.Env) host.Env {
	r.Hide(redact.SecretValues(launch)...)
	known, _ := r.Hidden()
	env := host.Env{}
	for name, value := range launch {
		if env[name] = value; holdsSecret(name, value, known) {
			env[name] = standInFor(value)
		}
	}
	return env
}

func holdsSecret(name, value string, known []string) bool {
	const shortestTelling = 8 // a shorter secret is part of other values by chance
	repeatsSecret := slices.ContainsFunc(known, func(s string) bool { return len(s) >= shortestTelling && strings.Contains(value, s) })
	named := len(redact.SecretValues(host.Env{name: value})) > 0
	isPaths := slices.ContainsFunc(filepath.SplitList(value), filepath.IsAbs) && !strings.Contains(value, "://")
	looksSecret := redact.HoldsSecret(value) || !isPaths && secret.LikelyKey(value)
	return named || repeatsSecret || looksSecret
}

// standInFor keeps the form of a URL or a number, which code may parse as it loads.
func standInFor(value string) string {
	if scheme, _, isURL := strings.Cut(value, "://"); isURL && strings.Trim(scheme, "abcdefghijklmnopqrstuvwxyz0123456789+") == "" {
		return scheme + "://selfcheck:" + standIn + "@localhost/0"
	}
	if strings.Trim(value, "0123456789") == "" {
		return "1"
	}
	return standIn
}

// ReadArguments returns a launch's arguments with a stand-in for each secret. The audit has hidden those that a flag names.
func ReadArguments(r *core.Readers, args []string) []string {
	known, _ := r.Hidden()
	var safe []string
	for _, arg := range args {
		flag, value := "", arg
		if name, rest, joined := strings.Cut(arg, "="); joined && strings.HasPrefix(arg, "-") {
			flag, value = name+"=", rest
		}
		if slices.Contains(known, value) || holdsSecret("ARGUMENT", value, known) {
			value = standInFor(value)
		}
		safe = append(safe, flag+value)
	}
	return safe
}
