package live

import (
	"slices"

	"selfcheck/checks/internal/finding"
	"selfcheck/checks/internal/reader/pymem"
	"selfcheck/checks/internal/subject/process"
)

// A server decides which of its processes answer for the application, as they are examined in turn.
type server struct {
	// named is the process that --pid or --pidfile stands for. It stays 0 under --port and --name, which name none.
	named int
	// namedAnswers reports that it holds the application itself.
	namedAnswers bool
	// helpers are the workers of a process that holds the application itself. They need not hold it too.
	helpers map[int]bool
	// onlyForCode are workers that are examined for what they have loaded, and not for a refresh.
	onlyForCode map[int]bool
}

// meet notes a process. The one that was named comes first.
func (s *server) meet(pid int, oneOfSeveral bool) {
	if s.named == 0 && !oneOfSeveral {
		s.named = pid
	}
}

// answersForRefresh leaves the workers out when the named process holds the application itself.
func (s *server) answersForRefresh(pid int) bool {
	return pid == s.named || !s.namedAnswers && !s.onlyForCode[pid]
}

// mark returns the set with the processes in it.
func mark(set map[int]bool, pids []int) map[int]bool {
	if set == nil {
		set = map[int]bool{}
	}
	for _, pid := range pids {
		set[pid] = true
	}
	return set
}

// answered notes that a process has been judged.
func (s *server) answered(pid int, workers process.FollowUp) {
	if pid == s.named && !workers.Instead {
		s.namedAnswers = true
	}
}

// isRival reports whether the process of a baseline should have made way for this one.
// A baseline describes one process of a server, whose others are no rivals to it.
func (s *server) isRival(old Predecessor, pid int) bool {
	return old.Alive && (!old.SameMaster || pid == s.named)
}

// lacksApplication reports whether memory, which may be nil, shows that something asked for is not loaded.
func lacksApplication(memory *pymem.Snapshot, asked pymem.Query) bool {
	if memory == nil {
		return false
	}
	return slices.ContainsFunc(asked.Modules, func(module string) bool { return memory.Modules[module].Type == "" }) ||
		slices.ContainsFunc(asked.Objects, func(object string) bool { return !memory.Objects[object].Found })
}

// refreshConcernsWorkers allows that a master leaves the application to its workers, or
// preloads a part of it, while they load more.
func refreshConcernsWorkers(memory *pymem.Snapshot, asked pymem.Query) bool {
	return len(asked.Modules) > 0 || lacksApplication(memory, asked)
}

// followUp says whether the workers are judged beside their master, or in its place.
func followUp(memory *pymem.Snapshot, asked pymem.Query, workers []int) process.FollowUp {
	return process.FollowUp{PIDs: workers, Instead: len(workers) > 0 && lacksApplication(memory, asked)}
}

// leavesRefreshToWorkers reports whether a master has nothing to say of the refresh that was asked about.
func leavesRefreshToWorkers(workers process.FollowUp, asked pymem.Query, hasBaseline bool) bool {
	return workers.Instead && (len(asked.Objects) > 0 || hasBaseline)
}

// judgeIdleMaster keeps such a master from passing by itself, in case none of its workers can be examined.
func judgeIdleMaster(p *process.Process, flagged bool) finding.List {
	if flagged {
		return nil
	}
	return process.JudgeWorkersGone(p)
}
