package procinfo

import (
	"slices"
	"strings"

	"selfcheck/internal/host"
)

// splitBlock splits strings that each end in a NUL, as exec lays them out.
func splitBlock(block []byte) []string {
	if len(block) == 0 {
		return nil
	}
	return strings.Split(strings.TrimSuffix(string(block), "\x00"), "\x00")
}

// parseEnviron reads an environment block. Setting a title reuses that block
// from its start and pads the rest, with NULs or (in Perl) with spaces.
func parseEnviron(block []byte) (host.Env, error) {
	entries := splitBlock(block)
	isPadding := func(entry string) bool { return strings.Trim(entry, " ") == "" }
	if len(entries) > 0 && (!strings.Contains(entries[0], "=") || slices.ContainsFunc(entries, isPadding)) {
		return nil, ErrWiped
	}
	return host.ParseEnv(entries), nil
}
