package requirements

import (
	"cmp"
	"maps"
	"runtime"
	"slices"
	"strings"

	"selfcheck/checks/internal/core"
	"selfcheck/checks/internal/reader/dist"
	"selfcheck/checks/internal/reader/lockfile"
	"selfcheck/checks/internal/reader/project"
	"selfcheck/checks/internal/reader/pyname"
	"selfcheck/checks/internal/reader/python"
	"selfcheck/checks/internal/reader/version"
	"selfcheck/checks/internal/subject/interpreter"
)

// ReadClosure follows the requirements of a distribution.
func ReadClosure(r *core.Readers, in *interpreter.Interpreter, subject *dist.Release) *Closure {
	c := &Closure{Interpreter: in, Environment: environmentOf(in.Resolution, runtime.GOOS), Lock: readLock(r)}
	c.Releases = []*dist.Release{subject}
	withoutExtras := maps.Clone(c.Environment)
	withoutExtras["extra"] = ""
	dirs, seen := in.DirsBeyondStdlib(), map[string]bool{pyname.Identifier(subject.Name): true}
	for i := 0; i < len(c.Releases) && r.Ctx.Err() == nil; i++ {
		by := c.Releases[i]
		if by.Python != "" {
			c.add(by, dist.Requirement{Specifier: by.Python}, &dist.Release{Version: in.Version})
		}
		for _, requirement := range by.Requirements {
			applies, _ := withoutExtras.Evaluate(requirement.Marker) // a faulty marker is undecided
			if applies == version.False || !pyname.IsDistribution(requirement.Name) || pyname.Same(requirement.Name, by.Name) {
				continue
			}
			if applies == version.Undecided {
				c.Undecided = append(c.Undecided, requirement.Name)
				continue
			}
			installed := r.Dists.Release(dirs, requirement.Name)
			c.add(by, requirement, installed)
			if name := pyname.Identifier(requirement.Name); installed != nil && !seen[name] {
				c.Releases, seen[name] = append(c.Releases, installed), true
			}
		}
	}
	for i, need := range c.Needs {
		if !need.Met && !need.isPython() {
			c.Needs[i].Local = localSource(r, dirs, need)
		}
	}
	return c
}

// localSource returns the directory that a requirement was installed from, or its place in the workspace of what requires it.
func localSource(r *core.Readers, dirs []string, need Need) string {
	if installed := r.Dists.Release(dirs, need.Name); installed != nil {
		return installed.Load().Source
	}
	if p := project.At(r.Files, need.By.Load().Source); p != nil {
		for _, member := range p.WorkspaceRoot().Members() {
			if member.IsNamed(need.Name) {
				return member.Dir
			}
		}
	}
	return ""
}

// add holds what is installed, which may be nil, against a requirement.
func (c *Closure) add(by *dist.Release, requirement dist.Requirement, installed *dist.Release) {
	need := Need{Requirement: requirement, By: by}
	if _, err := version.Python.Satisfies("0", requirement.Specifier); err != nil && installed == nil {
		need.Specifier = "" // it may hold anything, and is not what is unmet
	}
	if installed != nil {
		allowed, err := version.Python.Satisfies(installed.Version, requirement.Specifier)
		if err != nil && requirement.Specifier != "" {
			c.Undecided = append(c.Undecided, cmp.Or(requirement.Name, "Python"))
			return
		}
		need.Installed, need.Met = installed.Version, allowed || requirement.Specifier == ""
	}
	if !need.Met && by.Load().BySystem() {
		// The manager's lists no longer vouch for what pip has put in the place of its package.
		need.BySystem = installed == nil || need.isPython() || installed.Load().BySystem()
	}
	c.Needs = append(c.Needs, need)
}

// releaseOf lets a project stand where its distribution would.
func releaseOf(p *project.Python) *dist.Release {
	d := &dist.Dist{Files: p.Files, Name: p.Label(), Version: p.Version, Source: p.Dir}
	d.Needs.Python = p.RequiresPython
	for _, line := range p.Requirements {
		if !slices.Contains(p.Conditional, line) {
			d.Needs.Requirements = append(d.Needs.Requirements, dist.ParseRequirement(line))
		}
	}
	return d.Release()
}

func readLock(r *core.Readers) *lockfile.Lock {
	return core.Remember(r, "lock file", func() *lockfile.Lock { return lockfile.Find(r.Files, r.Host.Cwd) })
}

// Anticipate reads, while the probe runs, the lock file and what the likely distribution of a name requires.
func Anticipate(r *core.Readers, l python.Launch, name string) {
	readLock(r)
	sites := r.Dists.SitesUnder(python.PrefixOf(l.Interpreter))
	seen := map[*dist.Release]bool{nil: true}
	for queue := []string{pyname.Top(name)}; len(queue) > 0 && r.Ctx.Err() == nil; queue = queue[1:] {
		release := r.Dists.Release(sites, queue[0])
		if seen[release] {
			continue
		}
		seen[release] = true
		for _, requirement := range release.Requirements {
			if requirement.Marker == "" {
				queue = append(queue, requirement.Name)
			}
		}
	}
}

// environmentOf returns the marker variables that follow from the probe's answer, on a system that Go calls goos.
func environmentOf(answer *python.Resolution, goos string) version.Environment {
	e := version.Environment{
		"implementation_name": answer.Implementation, "python_full_version": answer.Version, "python_version": pyname.Parent(answer.Version),
	}
	switch answer.Implementation {
	case "cpython":
		e["platform_python_implementation"], e["implementation_version"] = "CPython", answer.Version
	case "pypy":
		e["platform_python_implementation"] = "PyPy"
	}
	switch goos {
	case "linux":
		e["os_name"], e["sys_platform"], e["platform_system"] = "posix", "linux", "Linux"
	case "darwin":
		e["os_name"], e["sys_platform"], e["platform_system"] = "posix", "darwin", "Darwin"
	case "windows":
		e["os_name"], e["sys_platform"], e["platform_system"] = "nt", "win32", "Windows"
	}
	// An emulated Python has another machine than selfcheck. On macOS its suffixes do not say which.
	suffixes := strings.Join(answer.Suffixes, " ")
	for tag, machine := range map[string]string{"-x86_64-linux": "x86_64", "-aarch64-linux": "aarch64", "-win_amd64": "AMD64", "-win_arm64": "ARM64"} {
		if strings.Contains(suffixes, tag) {
			e["platform_machine"] = machine
		}
	}
	return e
}
