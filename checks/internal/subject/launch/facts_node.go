package launch

import (
	"selfcheck/checks/internal/reader/executable"
	"selfcheck/checks/internal/reader/launcher"
	"selfcheck/checks/internal/reader/nodeload"
	"selfcheck/internal/host"
)

// A Node is the Node that a launch would run.
type Node struct {
	*launcher.NodeStart
	// Env is what it gets, after the wrappers.
	Env host.Env
	// Distrust is why it must not be run, or nil.
	Distrust error
	// Version is "" when it is not known.
	Version string
	// Rejected reports an option that it does not have. RejectedName is "" unless that is plainly a name.
	Rejected     bool
	RejectedName string
	// Owner is the package of the code, or nil, and Engines the versions of Node that it asks for.
	Owner   *executable.NPMPackage
	Engines string
}

// A NodeLoad is all that is known of one load of Node code.
type NodeLoad struct {
	// Result is nil when nothing was loaded. After a time-out, both it and Err are set.
	*nodeload.Result
	Err error
	// Owners has the package around each path that was loaded or has a part in the failure, where there is one.
	Owners map[string]*executable.NPMPackage
}

func (s *Resolution) runsNodeCode() bool { return s.Kind == launcher.Code && s.Node != nil }
