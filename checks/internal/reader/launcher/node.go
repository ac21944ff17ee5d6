package launcher

import (
	"encoding/json"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"selfcheck/checks/internal/reader/executable"
	"selfcheck/internal/files"
	"selfcheck/internal/words"
)

// A NodeStart is how a call comes to run Node.
type NodeStart struct {
	Program *executable.Program
	// ByShebang reports that the code's first line chose the program.
	ByShebang bool
	// Switches are the names of Node's own options, but for those that are known to take a value. One that was given a value ends in =.
	Switches []string
	// LoadOptions are those that bear on how modules are found and parsed, and Args what the code gets.
	LoadOptions, Args []string
}

func isNode(name string) bool { return baseName(name) == "node" || baseName(name) == "nodejs" }

// NodeStartOf returns how Node is run by the last call of a walk, which found program, or nil if it is not.
func NodeStartOf(fsys *files.FS, t *Target, last Call, program *executable.Program) *NodeStart {
	if program == nil {
		return nil
	}
	if isNode(last.Name) {
		start := nodeStart(program, last.Args)
		start.Args = start.Args[min(1, len(start.Args)):]
		return start
	}
	if t.Kind != Code {
		return nil
	}
	args := last.Args
	if name := baseName(last.Name); name == "npx" || name == "npm" {
		rest := options{}.cut(args, npxValued)
		if name == "npm" {
			rest = options{}.cut(rest[1:], npxValued)
		}
		args = rest[1:]
	}
	if len(t.Via) > 0 && scriptExtensions[t.Via[len(t.Via)-1]] != "" {
		return nil // another interpreter is handed the file, whatever its first line says
	}
	script := executable.Finder{Files: fsys, Env: last.Env, Cwd: t.Cwd}.Inspect(t.Path).Script
	if script == nil || script.Runs == nil || !isNode(script.Interpreter) {
		return nil
	}
	start := nodeStart(script.Runs.Final(), script.Args)
	start.ByShebang, start.Args = true, args
	return start
}

func nodeStart(program *executable.Program, args []string) *NodeStart {
	const loadsFirst = "-r --require --import --loader --experimental-loader -C --conditions"
	o := options{}
	start := &NodeStart{Program: program, Args: o.cut(args, executable.NodeValued)}
	for _, flag := range slices.Sorted(maps.Keys(o)) {
		switch {
		case words.In(flag, executable.NodeValued), words.In(flag, executable.NodeInline):
		case o.last(flag) != "":
			start.Switches = append(start.Switches, flag+"=")
		default:
			start.Switches = append(start.Switches, flag)
		}
	}
	own := args[:len(args)-len(start.Args)]
	for i, arg := range own {
		flag, _, joined := strings.Cut(arg, "=")
		changesLoader := strings.HasPrefix(flag, "--preserve-symlinks") || strings.Contains(flag, "-experimental-") || flag == "--no-addons"
		switch takesNext := !joined && words.In(flag, executable.NodeValued) && i+1 < len(own); {
		case !words.In(flag, loadsFirst) && !changesLoader:
		case takesNext:
			start.LoadOptions = append(start.LoadOptions, arg, own[i+1])
		default:
			start.LoadOptions = append(start.LoadOptions, arg)
		}
	}
	return start
}

// ManagedNodeVersion returns the version in the path that nvm, fnm, Volta, asdf, mise, nodenv or n gives a Node, or "".
func ManagedNodeVersion(file string) string {
	layout := regexp.MustCompile(`/(?:node|nodejs|node-versions|\.?nodenv/versions)/v?(\d+\.\d+\.\d+)/(?:installation/)?(?:bin/)?node(?:\.exe)?$`)
	if match := layout.FindStringSubmatch(filepath.ToSlash(file)); match != nil {
		return match[1]
	}
	return ""
}

// NPMPackageAround returns the nearest package with a name that holds a path, or nil.
func NPMPackageAround(fsys *files.FS, path string) *executable.NPMPackage {
	for dir := range files.Upwards(path) {
		if filepath.Base(dir) == "node_modules" {
			break
		}
		if p := executable.ReadNPMPackage(fsys, dir); p != nil && p.Name != "" {
			return p
		}
	}
	return nil
}

// NodeEngines returns the range of Node versions that a package asks for, or "".
func NodeEngines(fsys *files.FS, p *executable.NPMPackage) string {
	text, _ := fsys.ReadText(filepath.Join(p.Dir, "package.json")) // it has just been read
	var manifest struct{ Engines struct{ Node string } }
	if json.Unmarshal([]byte(text), &manifest) != nil {
		return "" // npm ignores the old list form too
	}
	return manifest.Engines.Node
}
