package rules

import (
	"cmp"
	"errors"
	"io/fs"
	"slices"
	"strings"

	"selfcheck/checks/internal/evidence"
	"selfcheck/checks/internal/gather"
	"selfcheck/report"
)

// Held judges whether a process holds the module that is on disk. noLaunch
// says why no new interpreter could be asked, if none could.
func Held(h *gather.Held, noLaunch Findings) Findings {
	if h.New != nil {
		noLaunch = Interpreter(h.New.Interpreter)
	}
	if h.Elsewhere {
		return otherFilesystem(h.Process)
	}
	if proven := heldCode(h); proven != nil {
		return proven
	}
	findings := slices.Concat(heldFiles(h), noLaunch)
	switch missing := h.New != nil && h.New.Err == nil && h.New.Found == nil; {
	case missing && h.Memory == nil:
		return noMemory(h.Process, say("A new interpreter does not find %s, and it cannot be told whether the application does", module(h.Module)))
	case missing && !h.Loaded && !h.Findable:
		return causeOr(findings, Import(h.New, nil))
	}
	return findings
}

// Besides drops those findings about a module that only repeat what Running has found.
func Besides(u *gather.Running, findings Findings) Findings {
	return slices.DeleteFunc(findings, func(finding report.Anomaly) bool {
		return len(u.Moves) > 0 && strings.HasPrefix(finding.Code, "likely-") || code(finding.Code) == otherMounts && u.Interprets()
	})
}

// heldCode reports what memory proves.
func heldCode(h *gather.Held) Findings {
	pid, subject, next := number(h.PID), module(h.Module), restart(h.Running, h.Master())
	switch {
	case h.Placeholder != "":
		return placeholderModule.fail(
			say("In process %s, %s is not the module but a placeholder of type %s.", pid, module(h.Stub), name(h.Placeholder)),
			say("see whether it imports at all with selfcheck import %s; then %s", subject, next))
	case h.Differs != "":
		return liveOriginDiffers.fail(
			say("Process %s has %s from %s, but a new interpreter loads %s.", pid, subject,
				join(" ", path(h.File), parenthesised(join("", name(h.Version)))), join(" ", path(h.Differs), parenthesised(join("", name(h.NewVersion))))), next)
	case h.NewVersion != "":
		return liveVersionDiffers.fail(say("Process %s holds %s %s, but %s is now %s.", pid, subject, name(h.Version), path(h.File), name(h.NewVersion)),
			restart(h.Running, cmp.Or(h.Loader, h.Master())))
	case h.Unreachable:
		c := h.New.Deciding().Loads
		return notOnLivePath.fail(
			say("Process %s cannot import %s. A new interpreter finds %s through %s, which was not in effect when %s.",
				pid, subject, evidence.Where(c), evidence.Route(c), startOf(h)), next)
	}
	return nil
}

func startOf(h *gather.Held) message {
	if master := h.Master(); master.PID != h.PID {
		return say("its master, process %s, started", number(master.PID))
	}
	return say("it started")
}

func heldFiles(h *gather.Held) Findings {
	pid, subject := number(h.PID), module(h.Module)
	var proof message
	if h.Memory == nil && errors.Is(h.MemoryErr, fs.ErrPermission) {
		proof = say("or, to see what it really has loaded, %s", evidence.MemoryAccess(h.Process))
	}
	switch {
	case len(h.Vanished) > 0:
		return loadedFileGone.fail(say("Process %s has loaded files of %s that are gone: %s.", pid, subject, report.List[report.File](h.Vanished)), restart(h.Running, cmp.Or(h.Loader, h.Master())))
	case len(h.Rerouted) > 0:
		return moved(h.Running, h.Rerouted[0], h.Since)
	case len(h.Newer) > 0:
		return likelyStaleModule.fail(
			say("%s changed after %s.", report.List[path](h.Newer), since(h.Running, h.Since)), join("; ", restart(h.Running, h.Since), proof))
	case h.NewHook != "":
		return likelyStalePath.fail(
			say("%s, which leads to %s, was written after %s.", path(h.NewHook), subject, since(h.Running, h.Master())), join("; ", restart(h.Running, h.Master()), proof))
	case h.ChangedSite != "":
		return likelyStalePath.fail(
			say("Process %s has %s from %s, which a new interpreter does not find. %s changed after %s, as by an uninstall.",
				pid, subject, path(h.File), path(h.ChangedSite), since(h.Running, h.Master())),
			say("install it again, unless the application adds it to the path itself; then %s", restart(h.Running, h.Master())))
	case len(h.Doubtful) > 0 && h.Whole:
		return forkAgeUnknown.unknown(
			say("%s changed after %s, but before the workers were forked. If the master had loaded it, they hold the old code.", report.List[path](h.Doubtful), since(h.Running, h.Master())),
			join("; ", restart(h.Running, h.Master()), proof))
	case len(h.Doubtful) > 0:
		return forkAgeUnknown.unknown(
			say("Process %s was forked from one that is gone, so it cannot be told whether %s was loaded before the last change to %s.", pid, subject, report.List[path](h.Doubtful)),
			join("; ", say("start it without daemonizing, and check again"), proof))
	}
	if len(h.Shrunk) > 0 {
		return noMemory(h.Process, say("%s is searched before the %s on disk, and may have lost a copy after %s. It cannot be told which one is loaded",
			dir(h.Shrunk[0]), subject, since(h.Running, h.Master())))
	}
	return eachUnreadable(say("A file of %s cannot be dated", subject), h.Errs)
}
