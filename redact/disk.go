package redact

import "selfcheck/internal/files"

// diskFor returns the view that tells what kind of place a path is, and so what stands in for it.
func diskFor(o Options) *files.FS {
	if o.NoDisk {
		return files.Empty()
	}
	return files.Host()
}

func isExistingPath(value string) bool { return isAbsolute(value) && files.Host().Exists(value) }
