package mcpconfig

import "selfcheck/internal/tomlfile"

const maxTOMLKeys = tomlfile.MaxKeys
