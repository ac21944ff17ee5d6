//go:build linux

// Bench measures selfcheck against what people do without it. Each figure is a
// ratio of medians whose runs are interleaved, so that both sides meet the same load.
package main

import (
	"cmp"
	"flag"
	"fmt"
	"log"
	"os"
	"regexp"
	"runtime"
	"slices"
	"text/tabwriter"
	"time"
)

func main() {
	binary := flag.String("selfcheck", "bin/selfcheck", "the binary to measure")
	python := flag.String("python", "/usr/bin/python3", "the interpreter; it needs ensurepip")
	only := flag.String("only", "", "measure only the rows whose name matches this pattern")
	keep := flag.Bool("keep", false, "keep the fixtures, for a profiler")
	flag.Parse()
	log.SetFlags(0)

	w := newWorld(*binary, *python)
	held := measureAll(w, regexp.MustCompile(*only))
	w.stop()
	if *keep {
		fmt.Println("fixtures:", w.root)
	} else {
		must(os.RemoveAll(w.root))
	}
	if !held {
		os.Exit(1)
	}
}

func measureAll(w *world, only *regexp.Regexp) (held bool) {
	fmt.Printf("%d cores, %s/%s, %s\n\n", runtime.NumCPU(), runtime.GOOS, runtime.GOARCH, w.output(w.python, "--version"))
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	defer table.Flush()
	fmt.Fprintln(table, "selfcheck\tms\tMiB\tbaseline\tms\tratio\tat most\tstolen\t")
	held = true
	for _, r := range rows {
		if !only.MatchString(r.name) {
			continue
		}
		subject, baseline := r.prepare(w)
		var own, other []time.Duration
		var peak int64
		stolen := watchSteal()
		for range r.runs + 1 {
			took, memory := w.time(subject)
			own, peak = append(own, took), max(peak, memory)
			took, _ = w.time(baseline)
			other = append(other, took)
		}
		// The first round fills the page cache.
		a, b := median(own[1:]), median(other[1:])
		verdict := "ok"
		if a/b > r.limit || peak>>20 >= cmp.Or(r.memory, usualMemory) {
			verdict, held = "MISSED", false
		}
		fmt.Fprintf(table, "%s\t%.1f\t%.0f\t%s\t%.1f\t%.2f\t%g\t%.0f%%\t%s\n",
			r.name, a, float64(peak)/(1<<20), r.against, b, a/b, r.limit, stolen(), verdict)
	}
	return held
}

func median(times []time.Duration) (milliseconds float64) {
	slices.Sort(times)
	return times[len(times)/2].Seconds() * 1000
}

func must(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
