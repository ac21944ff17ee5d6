package process

import (
	"os"

	"selfcheck/checks/internal/core"
	"selfcheck/checks/internal/reader/procinfo"
)

// A processTable is all processes at one moment. No environment is read for it.
type processTable struct {
	all      []*procinfo.Process
	children map[int][]*procinfo.Process
	// self is selfcheck, and above holds its ancestors.
	self  *procinfo.Process
	above map[int]bool
	err   error
}

func readProcessTable(r *core.Readers) *processTable {
	return core.Remember(r, "process table", func() *processTable {
		t := &processTable{children: map[int][]*procinfo.Process{}, above: map[int]bool{}}
		if t.self, t.err = procinfo.Identify(os.Getpid(), r.Host.Now); t.err != nil {
			return t
		}
		t.all, t.err = procinfo.List(r.Host.Now)
		for _, p := range t.all {
			t.children[p.PPID] = append(t.children[p.PPID], p)
		}
		for parent, err := t.self.Parent(); err == nil && !t.above[parent.PID]; parent, err = parent.Parent() {
			t.above[parent.PID] = true
		}
		return t
	})
}

// addFamily adds a process and all its descendants to a set.
func (t *processTable) addFamily(set map[int]bool, pid int) {
	set[pid] = true
	for _, child := range t.children[pid] {
		if !set[child.PID] {
			t.addFamily(set, child.PID)
		}
	}
}

// applicationsBelow returns the nearest descendants that do work of their own.
func (t *processTable) applicationsBelow(pid, depth int) []Ancestor {
	var found []Ancestor
	for _, child := range t.children[pid] {
		if child.PID == t.self.PID || depth == MaxParents {
			continue
		}
		command := Command{child.PID, child.CommandLine()}
		_, kind := command.tool()
		var below []Ancestor
		if kind != application && kind != utility {
			below = t.applicationsBelow(child.PID, depth+1)
		}
		subshellOrCaller := child.Forked || t.above[child.PID]
		runsOwnScript := kind == shell && command.script() != "" && !subshellOrCaller
		if len(below) == 0 && (kind == application || runsOwnScript) {
			below = []Ancestor{{child.PID, child.Program()}}
		}
		found = append(found, below...)
	}
	return found
}

// readSupervision returns nil for a process that does its own work.
func readSupervision(r *core.Readers, p *Process) *Supervision {
	name, kind := p.command().tool()
	if kind == application || kind == utility {
		return nil
	}
	s := &Supervision{PID: p.PID, Program: name, HasOwnCode: kind == shell}
	if t := readProcessTable(r); t.err == nil {
		s.Children = t.applicationsBelow(p.PID, 0)
	}
	if len(s.Children) == 0 && kind != supervisor {
		return nil
	}
	return s
}

// readNamed searches the command lines of the user's processes. Under sudo, those are root's and the typist's.
func readNamed(r *core.Readers, text string) Named {
	t := readProcessTable(r)
	found := Named{Text: text, Err: t.err}
	if t.err != nil {
		return found
	}
	own := map[int]bool{}
	t.addFamily(own, t.self.PID)
	for _, p := range t.all {
		isUsers := p.SameUser(t.self) || r.Host.Root && p.UID == r.Host.User.UID
		if own[p.PID] || !isUsers {
			continue
		}
		switch command := (Command{p.PID, p.CommandLine()}); {
		case !command.contains(text):
		case t.above[p.PID]:
			if _, kind := command.tool(); kind == application && !command.contains("--name") {
				found.Callers = append(found.Callers, p.PID)
			}
		case t.onlyMentions(command, text):
			found.PassedOver = append(found.PassedOver, Ancestor{p.PID, p.Program()})
		default:
			found.PIDs = append(found.PIDs, p.PID)
		}
	}
	return found
}

// onlyMentions reports whether a process has text in its command line without running what that names.
func (t *processTable) onlyMentions(c Command, text string) bool {
	switch name, kind := c.tool(); {
	case kind == application:
		return c.onlyNamesFile(text)
	case kind == supervisor:
		return false
	case kind == utility:
		return programName(text) != name || name == "selfcheck" // unless the utility itself was asked for
	case kind == shell && c.script() != "" && !c.contains("--name"):
		return false
	}
	return len(t.applicationsBelow(c.PID, 0)) == 0
}
