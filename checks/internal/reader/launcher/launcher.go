// Package launcher follows a command line through wrappers and package runners
// to the code that it would start. It reads their files and never runs them,
// since a runner downloads, builds and syncs as it goes.
package launcher

import (
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"selfcheck/checks/internal/reader/dist"
	"selfcheck/checks/internal/reader/executable"
	"selfcheck/checks/internal/reader/foreign"
	"selfcheck/checks/internal/reader/python"
	"selfcheck/internal/files"
	"selfcheck/internal/host"
)

// A Call is a command line and where it is given.
type Call struct {
	Name string
	Args []string
	Env  host.Env
	Cwd  string
}

// Kind is what a call comes to.
type Kind int

const (
	// Unstartable means that the last command searched for does not run.
	Unstartable Kind = iota
	// Pasted means that a command line, whose first word is Detail, stands in place of a file.
	Pasted
	// URLForCommand means that the command is the URL in Detail.
	URLForCommand
	// NoDirectory, NoScript and NoEnvFile mean that Path is absent.
	NoDirectory
	NoScript
	NoEnvFile
	// Code means that Path is the program, script or source tree.
	Code
	// Python means that Launch runs Module, or else Path.
	Python
	// NotFetched means that the runner has yet to make Package, or the venv at Path.
	NotFetched
	// NoSuchCommand means that Package is at hand, but lacks the command Detail.
	NoSuchCommand
	// Container has its image, if that is clear, in Detail.
	Container
	// Remote has its URL in Detail.
	Remote
	// WindowsOnly means that the last of Via is a launcher of Windows, which is not followed.
	WindowsOnly
	// Opaque means that the last of Via decides in a way that is not followed.
	Opaque
)

// A Target is where a call ends. Each field is zero unless it applies.
type Target struct {
	Kind Kind
	// Via names each wrapper and runner passed, in the program's own wording.
	Via    []string
	Path   string
	Detail string
	// Cwd is the directory in which the code starts.
	Cwd string

	Launch python.Launch
	Module string
	// AsMain reports whether Module is run with -m.
	AsMain bool
	// Imports are the modules that a script cannot start without.
	Imports []string

	Package *Package
	// Sync is what uv run installs before it starts.
	Sync *Sync
	// Shell is the first command string that a shell was given.
	Shell *ShellText
	// Wrapper is the last shell script that was followed.
	Wrapper string
	// IsShellScript marks a shell script that starts other code, and was not followed.
	IsShellScript bool
	// ReadsInput marks a Python that is given nothing to run, and so takes its program from standard input.
	ReadsInput bool
	// Expands reports whether the code fills in ${NAME} in its own arguments.
	Expands bool
	// HandsOver reports that the code is given another command, and so may only be a wrapper.
	HandsOver bool
	// HasOperand reports that the code gets an argument that is no option.
	HasOperand bool
	// Foreign is the text that shells and runners took from variables and other files.
	Foreign foreign.Ledger
}

// A Resolver follows calls.
type Resolver struct {
	Files *files.FS
	// Find returns the program that a call's name runs, or nil.
	Find  func(Call) *executable.Program
	Dists *dist.Index
	Now   time.Time
}

// maxCalls ends wrappers that call each other.
const maxCalls = 10

// walk is one way from a call to its target.
type walk struct {
	Resolver
	Target
	calls int
	// last is the call whose arguments the code gets.
	last Call
}

// Resolve follows one call to its end.
func (r Resolver) Resolve(c Call) *Target {
	w := &walk{Resolver: r}
	w.Kind = w.follow(c)
	if w.Kind == NoDirectory || w.Kind == NoScript || w.Kind == NoEnvFile {
		w.Path = asMeant(w.Path)
	}
	w.HandsOver = (w.Kind == Code || w.Kind == Python) && w.handsOver()
	return &w.Target
}

func (w *walk) via(name string) { w.Via = append(w.Via, name) }

func (w *walk) at(kind Kind, path string) Kind {
	w.Path = path
	return kind
}

func (w *walk) follow(c Call) Kind {
	w.calls++
	if w.calls > maxCalls {
		return Opaque
	}
	if !w.Files.IsDir(c.Cwd) {
		return w.at(NoDirectory, c.Cwd)
	}
	c.Cwd = w.Files.Real(c.Cwd)
	w.Cwd, w.last = c.Cwd, c
	name := baseName(c.Name)
	if name == "cmd" && runtime.GOOS == "windows" {
		return w.cmd(c) // Windows finds it whatever PATH holds
	}
	if slices.Contains(windowsLaunchers, name) {
		w.via(name)
		return WindowsOnly
	}
	program := w.Find(c)
	switch runner := runnerNamed(name); {
	case program == nil:
		return w.noCommand(c)
	case executable.IsPython(name), executable.IsPython(program.File()):
		return w.python(program.Path(), c)
	case runner != nil:
		return w.unlessPasted(runner(w, name, c, program), name, c)
	}
	return w.program(program, c)
}

func baseName(path string) string {
	name := strings.ToLower(path[strings.LastIndexAny(path, `/\`)+1:])
	if ext := filepath.Ext(name); ext == ".exe" || ext == ".cmd" {
		return strings.TrimSuffix(name, ext)
	}
	return name
}

var windowsLaunchers = []string{"cmd", "powershell", "wsl", "py"}

// A runner is a program that starts other code, and knows where to find it.
type runner func(w *walk, name string, c Call, program *executable.Program) Kind

func runnerNamed(name string) runner {
	if isShell(name) {
		return (*walk).shell
	}
	switch name {
	case "env":
		return (*walk).env
	case "uv":
		return (*walk).uv
	case "uvx":
		return (*walk).uvx
	case "pipx":
		return (*walk).pipx
	case "npx", "npm":
		return (*walk).npx
	case "docker", "podman", "nerdctl":
		return (*walk).container
	case "node", "nodejs":
		return (*walk).node
	}
	if scriptExtensions[name] != "" || slices.Contains(opaqueRunners, name) {
		return (*walk).otherRunner
	}
	return nil
}

// opaqueRunners start code that is not their own file, so that to pass one
// as the server would be a false pass.
var opaqueRunners = strings.Fields(`arch asdf aws-vault bundle bunx bwrap caffeinate cargo chamber conda cross-env devbox direnv doppler dotenv
	dotenv-cli dotenvx env-cmd envchain firejail fish flatpak fnm go gradle gunicorn hatch infisical jbang ksh kubectl mamba mcp-proxy mcpo
	micromamba mise mix mvn nc nice nix nix-shell nodemon nohup nu op pdm pipenv pixi pnpm pnpx poetry pwsh pyenv rye setsid snap socat sops
	ssh stdbuf sudo supergateway swift time timeout uvicorn volta watchexec xcrun yarn @dotenvx/dotenvx @smithery/cli
	busybox chroot chrt doas flock ionice ltrace nsenter numactl prlimit runuser setpriv strace su systemd-run taskset unshare valgrind xargs`)

func isShell(name string) bool { return slices.Contains([]string{"sh", "bash", "dash", "zsh"}, name) }

// program takes a command that is no runner for the server itself.
func (w *walk) program(p *executable.Program, c Call) Kind {
	switch script := p.Script; {
	case executable.IsBatch(p.File()):
		w.via("a batch file")
		return Opaque
	case script == nil:
	case executable.IsPython(script.Interpreter):
		return w.consoleScript(p, c)
	case isShell(baseName(script.Interpreter)):
		letters, _ := shellOptions(script.Args)
		return w.shellScript(p.Path(), letters, Call{script.Interpreter, c.Args, c.Env, c.Cwd})
	}
	if npm := executable.NPMPackageOf(w.Files, p.File()); npm != nil {
		w.Package = &Package{NPM: npm}
		return w.npmBin(p.File(), c.Args)
	}
	return w.at(Code, p.File())
}
