package procinfo

import (
	"errors"
	"strconv"
	"strings"
)

var errMalformed = errors.New("unexpected content in /proc")

// Bits of stat.flags.
const (
	flagExiting      = 0x4
	flagForkedNoExec = 0x40
	flagKernelThread = 0x200000
)

// stat holds the fields of /proc/PID/stat that matter here. The addresses are
// 0 or 1 for a reader without permission.
type stat struct {
	name, state                             string
	ppid, flags, threads, startTicks        uint64
	codeStart, stackStart, argStart, argEnd uint64
}

func (s stat) execMark() string {
	if s.stackStart == 0 {
		return ""
	}
	return strconv.FormatUint(s.stackStart, 16)
}

func parseStat(text string) (stat, error) {
	// The name may hold spaces and parentheses of its own.
	opening, closing := strings.IndexByte(text, '('), strings.LastIndexByte(text, ')')
	if opening < 0 || closing < opening {
		return stat{}, errMalformed
	}
	const first, last = 3, 49 // numbered as in proc_pid_stat(5)
	fields := strings.Fields(text[closing+1:])
	if len(fields) <= last-first {
		return stat{}, errMalformed
	}
	s := stat{name: text[opening+1 : closing], state: fields[0]}
	for number, field := range map[int]*uint64{
		4: &s.ppid, 9: &s.flags, 20: &s.threads, 22: &s.startTicks,
		26: &s.codeStart, 28: &s.stackStart, 48: &s.argStart, 49: &s.argEnd,
	} {
		var err error
		if *field, err = strconv.ParseUint(fields[number-first], 10, 64); err != nil {
			return stat{}, errMalformed
		}
	}
	return s, nil
}

// statusNumber returns the first number of a line of /proc/PID/status.
func statusNumber(status, key string) (int, error) {
	_, rest, _ := strings.Cut(status, "\n"+key+":\t")
	if end := strings.IndexAny(rest, "\t\n"); end >= 0 {
		if number, err := strconv.Atoi(rest[:end]); err == nil {
			return number, nil
		}
	}
	return 0, errMalformed
}
