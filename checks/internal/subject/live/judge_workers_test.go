package live

import (
	"testing"

	"selfcheck/checks/internal/reader/pymem"
	"selfcheck/checks/internal/subject/process"
)

func TestWhenWorkersAnswer(t *testing.T) {
	loaded := &pymem.Snapshot{Modules: map[string]pymem.Module{"a": {Type: "module"}}, Objects: map[string]pymem.Object{"a:b": {Found: true}}}
	module, object := pymem.Query{Modules: []string{"a"}}, pymem.Query{Objects: []string{"a:b"}}
	type decision struct{ concerned, instead, refreshLeft bool }
	for title, c := range map[string]struct {
		memory  *pymem.Snapshot
		asked   pymem.Query
		workers []int
		want    decision
	}{
		"nothing asked":        {loaded, pymem.Query{}, []int{8}, decision{}},
		"a preloaded module":   {loaded, module, []int{8}, decision{concerned: true}},
		"no memory":            {nil, module, []int{8}, decision{concerned: true}},
		"a module left":        {&pymem.Snapshot{}, module, []int{8}, decision{concerned: true, instead: true}},
		"no workers":           {&pymem.Snapshot{}, module, nil, decision{concerned: true}},
		"an object of its own": {loaded, object, []int{8}, decision{}},
		"an object left":       {&pymem.Snapshot{}, object, []int{8}, decision{true, true, true}},
	} {
		workers := followUp(c.memory, c.asked, c.workers)
		got := decision{refreshConcernsWorkers(c.memory, c.asked), workers.Instead, leavesRefreshToWorkers(workers, c.asked, false)}
		if got != c.want {
			t.Errorf("%s: got %+v, want %+v", title, got, c.want)
		}
	}
}

func TestWhoAnswersForARefresh(t *testing.T) {
	const first, worker = 7, 8
	sibling := Predecessor{Alive: true, SameMaster: true}
	for title, c := range map[string]struct{ byPort, delegates, workerAnswers, siblingRivalsFirst bool }{
		"named, with the application": {siblingRivalsFirst: true},
		"named, without it":           {delegates: true, workerAnswers: true, siblingRivalsFirst: true},
		"found by its port":           {byPort: true, workerAnswers: true},
	} {
		var s server
		s.meet(first, c.byPort)
		s.answered(first, process.FollowUp{Instead: c.delegates})
		s.meet(worker, c.byPort)
		if !s.answersForRefresh(first) || s.answersForRefresh(worker) != c.workerAnswers {
			t.Errorf("%s: the wrong processes answer", title)
		}
		if s.isRival(sibling, first) != c.siblingRivalsFirst || s.isRival(sibling, worker) {
			t.Errorf("%s: a sibling is misjudged", title)
		}
		if !s.isRival(Predecessor{Alive: true}, worker) || s.isRival(Predecessor{}, first) {
			t.Errorf("%s: another server is misjudged", title)
		}
	}
}
