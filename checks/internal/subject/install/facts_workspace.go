package install

import "selfcheck/checks/internal/reader/project"

// A Workspace is the root of a uv workspace and its members.
type Workspace struct {
	Root *project.Python
	// Members begin with the root, if that has a name.
	Members []Member
}

// A Member is one project of a workspace.
type Member struct {
	*project.Python
	// Synced reports whether a plain uv sync installs it. That leaves out the members which the root does not require.
	Synced bool
	// NoPackage reports an application, which uv never installs.
	NoPackage bool
}
