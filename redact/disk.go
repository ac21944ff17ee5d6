package redact

import "selfcheck/internal/files"

// disk tells what kind of place a path is, and so what stands in for it.
var disk = files.Host()
