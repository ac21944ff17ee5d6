package gather

import (
	"path/filepath"
	"slices"
	"strings"

	"selfcheck/checks/internal/command"
	"selfcheck/checks/internal/dist"
	"selfcheck/checks/internal/git"
	"selfcheck/checks/internal/launcher"
	"selfcheck/checks/internal/mcpconfig"
	"selfcheck/checks/internal/project"
	"selfcheck/checks/internal/pyname"
	"selfcheck/checks/internal/python"
	"selfcheck/internal/files"
)

// A Server is one client's entry, and the code that it would start.
type Server struct {
	Entry mcpconfig.Server
	*launcher.Target
	// Commands are the names that were resolved on the way, in order.
	Commands []*Command
	// ShellOnly is a program that was found by a bare name, outside the directories that a GUI has on its PATH.
	ShellOnly *command.Program

	// Main is the module that Python runs, or nil for a script. Needs are the
	// modules without which it does not start.
	Main  *Import
	Needs []*Import
	// Unsynced reports that what is missing is something that uv run would first install.
	Unsynced bool
	// File is the program, script or source tree, when no module is run.
	File Place
	Git  *git.Status
	// Output is set when the code is a build output beside its src.
	Output *Output
	// Copy is set for a package that a runner built from a local directory.
	Copy *BuiltCopy

	// InEntryCwd, InOwnCwd and Uninherited are the same entry under other rules
	// than those assumed. Each is nil unless the rule is unverified and has a say.
	InEntryCwd, InOwnCwd, Uninherited *Server
	// Secrets are those that only a shell's command string shows.
	Secrets []string
}

// A BuiltCopy is a runner's build and its source.
type BuiltCopy struct {
	*Distribution
	Source     *Source
	Comparison *Comparison
}

// Configs finds the definitions of a name. A running editor's own directory is
// seldom the project that it has open, so the current one stands in for that.
func (r *Reader) Configs(q mcpconfig.Query) mcpconfig.Result {
	found := mcpconfig.Find(q)
	if q.Cwd == r.host.Cwd || slices.ContainsFunc(found.Servers, func(e mcpconfig.Server) bool { return e.Winner.Project || !e.GUI }) {
		return found
	}
	q.Cwd, q.Running = r.host.Cwd, false
	if here := mcpconfig.Find(q); slices.ContainsFunc(here.Servers, func(e mcpconfig.Server) bool { return e.Winner.Project }) {
		return here
	}
	return found
}

// Server resolves an entry. With unasked set, selfcheck found its config by itself.
func (r *Reader) Server(entry mcpconfig.Server, unasked bool) *Server {
	variant := func(applies bool, change func(*mcpconfig.Server)) func() *Server {
		return start(func() *Server {
			if other := entry; applies {
				change(&other)
				return r.server(other, unasked)
			}
			return nil
		})
	}
	inherits := func(name string) bool { return entry.Env[name] != "" && !slices.Contains(entry.EntryEnv, name) }
	inEntryCwd := variant(entry.IgnoredCwd != "" && !files.Same(entry.IgnoredCwd, entry.Cwd), func(e *mcpconfig.Server) { e.Cwd = entry.IgnoredCwd })
	inOwnCwd := variant(!entry.CwdVerified && !files.Same(entry.Cwd, r.host.Cwd) && (entry.GUI || entry.CwdFromEntry), func(e *mcpconfig.Server) { e.Cwd = r.host.Cwd })
	uninherited := variant(!entry.EnvVerified && inherits("PYTHONPATH"), func(e *mcpconfig.Server) { e.Env = e.Env.Without("PYTHONPATH") })
	s := r.server(entry, unasked)
	s.InEntryCwd, s.InOwnCwd, s.Uninherited = inEntryCwd(), inOwnCwd(), uninherited()
	return s
}

func (r *Reader) server(entry mcpconfig.Server, unasked bool) *Server {
	s := &Server{Entry: entry, Target: &launcher.Target{Kind: launcher.Remote, Detail: entry.URL}}
	if entry.Command == "" {
		return s
	}
	resolver := launcher.Resolver{Dists: r.dists, Now: r.host.Now(), Find: func(call launcher.Call) *command.Program {
		c := r.Command(command.Finder{Env: call.Env, Cwd: call.Cwd}, call.Name)
		s.Commands = append(s.Commands, c)
		return c.Program
	}}
	s.Target = resolver.Resolve(launcher.Call{Name: entry.Command, Args: entry.Args, Env: entry.Env, Cwd: entry.Cwd})
	s.ShellOnly = r.shellOnly(s)
	s.auditShell()
	switch s.Kind {
	case launcher.Code:
		r.serverFile(s)
	case launcher.Python:
		s.Launch.Choice = python.Choice{By: "the entry in", File: entry.Winner.File, Unasked: unasked}
		r.serverModules(s)
	case launcher.Unstartable:
		s.Unsynced = r.wouldInstall(s, s.Commands[len(s.Commands)-1].Name)
	}
	return s
}

// guiPath is what launchd and desktop sessions give to a program.
var guiPath = []string{"/usr/bin", "/bin", "/usr/sbin", "/sbin", "/usr/local/bin"}

func (r *Reader) shellOnly(s *Server) *command.Program {
	if slices.Contains(s.Entry.EntryEnv, "PATH") {
		return nil
	}
	for _, c := range s.Commands {
		var searched []*command.Program
		if c.Searched && c.Program != nil {
			searched = append(searched, c.First().Program)
		}
		if c.Program != nil && c.Program.Script != nil && !command.IsPath(c.Program.Script.Interpreter) {
			searched = append(searched, c.Program.Script.Runs)
		}
		for _, program := range searched {
			if dir := filepath.Dir(program.Path()); !slices.Contains(guiPath, dir) && slices.Contains(r.host.Env.List("PATH"), dir) {
				return program
			}
		}
	}
	return nil
}

// auditShell replaces the one item for a shell's command string by those of its
// words. The shell expands what the client leaves alone.
func (s *Server) auditShell() {
	if s.Shell == nil {
		return
	}
	var items []mcpconfig.Item
	items, s.Secrets = mcpconfig.AuditArguments(s.Shell.Words)
	position := slices.Index(s.Entry.Args, s.Shell.Text) + 1
	isText := func(item mcpconfig.Item) bool { return position > 0 && item.Position == position }
	s.Entry.Audit = slices.Clone(s.Entry.Audit)
	if i := slices.IndexFunc(s.Entry.Audit, isText); i >= 0 {
		whole := &s.Entry.Audit[i]
		// What the client fills in looks hardcoded to the shell, so the client's view stands.
		if filled := slices.DeleteFunc(slices.Clone(whole.References), func(ref mcpconfig.Reference) bool { return ref.Literal }); len(filled) > 0 {
			whole.References = filled
			return
		}
	}
	for _, item := range items {
		for i, ref := range item.References {
			item.References[i].Unset = slices.Contains(s.Shell.Unset, ref.Variable) && !strings.Contains(s.Shell.Text, ref.Variable+":-")
		}
	}
	s.Entry.Audit = append(slices.DeleteFunc(s.Entry.Audit, isText), items...)
}

func (r *Reader) serverFile(s *Server) {
	s.File = r.Place(s.Path)
	if s.File.Installed {
		return
	}
	for dir := range files.Upwards(filepath.Dir(s.File.Real)) {
		root, name := filepath.Dir(dir), filepath.Base(dir)
		built := slices.Contains([]string{"dist", "build", "out", "target"}, name) || name == "lib" && files.Exists(filepath.Join(root, "tsconfig.json"))
		if source := filepath.Join(root, "src"); built && files.IsDir(source) && !files.IsDir(s.File.Real) {
			s.Output = r.Output(s.File.Real, source)
			break
		}
	}
	s.Git = r.Status(s.File)
}

func (r *Reader) serverModules(s *Server) {
	// Without any module, the interpreter is still judged.
	modules := append([]string{"sys"}, s.Imports...)
	if s.Module != "" {
		modules = []string{s.Module, s.Module + ".__main__"}
	}
	in := r.Interpreter(s.Launch, modules...)
	if s.Module == "" {
		if s.Path != "" {
			r.serverFile(s)
		}
		for _, module := range modules {
			s.Needs = append(s.Needs, r.importIn(in, module))
		}
	} else if s.Main = r.importIn(in, s.Module); s.AsMain && s.Main.Found != nil && s.Main.Found.IsPackage {
		s.Needs = []*Import{r.importIn(in, modules[1])}
	}
	for _, im := range append(s.Needs, s.Main) {
		if im != nil && im.Err == nil && im.Found == nil {
			s.Unsynced = s.Unsynced || r.wouldInstall(s, im.Module)
		}
	}
	if p := s.Package; in.Err == nil && p != nil && p.Dist != nil && p.Dist.Kind == dist.FromDirectory && files.IsDir(p.Dist.Source) {
		source := r.Source(p.Dist, p.Dist.Source)
		s.Copy = &BuiltCopy{&Distribution{Name: p.Dist.Name, Interpreter: in, Dist: p.Dist}, source, r.Installed(p.Dist, source)}
	}
	// A runner is meant to start its own copy, even from within that project.
	if s.Main != nil && s.Package != nil && s.Main.Found != nil && s.Main.Found.Owner == s.Package.Dist {
		s.Main.Here = nil
	}
}

// wouldInstall reports whether uv run would add a command or a module before it starts.
func (r *Reader) wouldInstall(s *Server, name string) bool {
	if len(s.Added) > 0 {
		return true
	}
	p := s.Syncs
	return p != nil && (slices.Contains(p.Scripts, name) || p.Locate(name) != "" || r.lacksRequirement(s, p))
}

func (r *Reader) lacksRequirement(s *Server, p *project.Python) bool {
	sites := dist.SitesUnder(s.Venv)
	return slices.ContainsFunc(p.Requirements, func(requirement string) bool {
		return len(r.dists.Named(sites, pyname.OfRequirement(requirement))) == 0
	})
}

// Code returns the file that runs in the end, or "".
func (s *Server) Code() string {
	if s.Main != nil && s.Main.Found != nil {
		return s.Main.Found.At.Real
	}
	return s.File.Real
}
