package rules

import (
	"slices"

	"selfcheck/checks/internal/evidence"
	"selfcheck/checks/internal/gather"
	"selfcheck/checks/internal/reader/dist"
	"selfcheck/report"
)

// Trees judges two directories that should be equal.
func Trees(c *gather.Comparison) Findings {
	findings := differences(c, say("replace it with a new copy of %s", dir(c.Source)))
	if len(findings) == 0 && c.Equal == 0 {
		return nothingToCompare.unknown(say("Neither %s nor %s has a file to compare.", dir(c.Copy), dir(c.Source)), say("check --copy and --source"))
	}
	return findings
}

// InstalledCopy judges an install against its source.
func InstalledCopy(d *gather.Distribution, s *gather.Source, c *gather.Comparison) Findings {
	if s.Denied != nil {
		return SourceDenied(d, s)
	}
	if len(d.Dist.Modules()) == 0 {
		return nothingToCompare.unknown(say("%s lists no module of %s.", path(d.Dist.Dir), name(d.Dist.Name)), say("compare its files with --copy DIR --source DIR"))
	}
	if len(s.Packages)+len(c.OnlySource)+len(c.Changed) == 0 {
		return nothingToCompare.unknown(
			say("%s has none of the packages that %s installed: %s.", dir(s.Path), name(d.Dist.Name), report.List[module](d.Dist.Modules())),
			say("point --source at the directory that holds them"))
	}
	next := installCopy(d.Interpreter, d.Dist, s.Path)
	if len(c.OnlyCopy) > 0 {
		next = say("delete any build/ in the source, which brings old files back; then %s", next)
	}
	findings := causeOr(differences(c, next), Unreadable(say("The source's identity cannot be computed"), s.IdentityErr))
	if len(findings) == 0 && c.Equal == 0 {
		return nothingToCompare.unknown(
			say("%s has only compiled files, which cannot be compared with source.", name(d.Dist.Name)),
			say("date the build instead: selfcheck fresh --built FILE --source %s", quoted(dir(s.Path))))
	}
	return findings
}

func differences(c *gather.Comparison, next message) Findings {
	unread := say("%s cannot be compared in full", dir(c.Copy))
	findings := append(Unreadable(unread, c.Err), eachUnreadable(unread, c.Problems)...)
	listed := labelled(say("Different"), c.Changed, labelled(say("Only in the source"), c.OnlySource, labelled(say("Only in the copy"), c.OnlyCopy, message{})))
	if listed.Empty() {
		return findings
	}
	return append(staleCopy.fail(say("The copy in %s differs from %s. %s", dir(c.Copy), dir(c.Source), listed), next), findings...)
}

// labelled puts a list of files, if it has any, in front of the rest.
func labelled(label message, files []string, rest message) message {
	if len(files) == 0 {
		return rest
	}
	return join(" ", say("%s: %s.", label, report.List[name](files)), rest)
}

// Audit judges a package's files against RECORD.
func Audit(d *gather.Distribution, a *gather.Audit) Findings {
	findings := eachUnreadable(say("%s cannot be held against its RECORD", name(d.Dist.Name)), a.Problems)
	listed := labelled(say("Altered"), a.Altered, labelled(say("Missing"), a.Missing, labelled(say("In no distribution"), a.Unowned, message{})))
	if listed.Empty() {
		return findings
	}
	next := reinstall(d.Interpreter, d.Dist)
	if len(a.Unowned) > 0 {
		next = say("delete the files that are in no distribution; then %s", next)
	}
	// The scripts of a system's package may add files as it is installed.
	onlyAdded := d.Dist.BySystem() && len(a.Altered)+len(a.Missing) == 0
	return append(recordMismatch.failUnless(d.Dist.Patched() || onlyAdded,
		say("The files in %s are not those that %s installed. %s", dir(d.Dist.Site), evidence.Release(d.Dist), listed), next), findings...)
}

// SourceDenied reports a source that may not be read.
func SourceDenied(d *gather.Distribution, s *gather.Source) Findings {
	return Unreadable(say("%s cannot be compared with its source", name(d.Dist.Name)), s.Denied)
}

// SourceGone reports a recorded source that no longer exists.
func SourceGone(d *gather.Distribution, s *gather.Source) Findings {
	next := say("compare it with the checkout you use now (--source DIR), and install it from there")
	switch editable := d.Dist.Kind == dist.Editable; {
	case editable && d.Current != nil:
		next = installEditable(d.Interpreter, d.Dist, d.Current.Dir)
	case editable:
		next = fromWhereItIs(d.Interpreter, d.Dist)
	case d.Current != nil:
		next = installCopy(d.Interpreter, d.Dist, d.Current.Dir)
	}
	return sourceGone.fail(say("%s was installed from %s, which is gone.", evidence.Release(d.Dist), dir(s.Path)), next)
}

// NoSource reports an install with nothing to be held against, unless its audit has failed already.
func NoSource(d *gather.Distribution, audit Findings) Findings {
	if Decisive(audit) {
		return nil
	}
	if d.Dist.Kind == dist.FromGit {
		return nothingToCompare.unknown(
			say("%s was built from commit %s, and there is nothing to compare that with.", evidence.Release(d.Dist), commit(d.Dist.Commit)),
			say("pass --expect-commit REV, or --source DIR"))
	}
	return nothingToCompare.unknown(
		say("%s records no local source, and the current directory is not its project.", evidence.Release(d.Dist)),
		say("name its checkout with --source DIR"))
}

// Stamp holds an installer's note of what it installed against the source's identity.
func Stamp(stamp *gather.Stamp, source *gather.Source) Findings {
	switch {
	case stamp.Err != nil:
		return Unreadable(say("The stamp cannot be checked"), stamp.Err)
	case len(stamp.Identities) == 0:
		return stampConstant.warn(
			say("%s holds a constant name and no sha256: identity, so it can never go stale.", path(stamp.File)),
			say("have the installer record the source's identity, or delete the stamp to force an install"))
	case source == nil || source.Identity == "":
		return nothingToCompare.unknown(say("There is no source identity to hold %s against.", path(stamp.File)), say("name the source with --source DIR"))
	case slices.Contains(stamp.Identities, source.Identity):
		return nil
	}
	return stampMismatch.fail(
		say("%s records %s, but the source is now %s.", path(stamp.File), name(stamp.Identities[0]), name(source.Identity)),
		say("run the installer that wrote the stamp again"))
}
