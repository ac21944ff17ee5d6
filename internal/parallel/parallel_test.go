package parallel

import (
	"errors"
	"strings"
	"testing"
)

func faulty() error { panic("password=hunter2") }

func TestPanicReachesTheWaiterWithoutItsText(t *testing.T) {
	waiters := map[string]func(){
		"Start": func() { _ = Start(faulty)() },
		"Group": func() {
			var g Group
			g.Go(func() error { return nil })
			g.Go(faulty)
			_ = g.Wait()
		},
		"nested": func() { _ = Start(func() error { return Start(faulty)() })() },
	}
	for name, wait := range waiters {
		t.Run(name, func(t *testing.T) {
			defer func() {
				recovered := recover()
				if _, ok := recovered.(*crash); !ok {
					t.Fatalf("recovered %v, want a crash", recovered)
				}
				if site := Site(recovered); !strings.HasSuffix(site, ".faulty") {
					t.Errorf("the site is %s, want faulty", site)
				}
			}()
			wait()
		})
	}
}

func TestResultsAndErrorsArrive(t *testing.T) {
	if got := Start(func() int { return 7 })(); got != 7 {
		t.Errorf("Start gave %d, want 7", got)
	}
	var g Group
	g.Go(func() error { return errors.ErrUnsupported })
	if err := g.Wait(); !errors.Is(err, errors.ErrUnsupported) {
		t.Errorf("Wait gave %v, want the worker's error", err)
	}
}
