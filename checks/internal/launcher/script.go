package launcher

import (
	"path/filepath"
	"slices"
	"strings"

	"selfcheck/checks/internal/command"
	"selfcheck/internal/files"
)

const nodeValued = `-r --require --import --loader --experimental-loader --env-file --env-file-if-exists -C --conditions
	--title --input-type --inspect-port --watch-path --disable-warning -e --eval -p --print --run`

func (w *walk) node(name string, c Call, _ *command.Program) Kind {
	w.via(name)
	o := options{}
	rest := o.cut(c.Args, nodeValued)
	if len(rest) == 0 || o.has("-e", "--eval", "-p", "--print", "--run") {
		return Opaque
	}
	path := files.Join(c.Cwd, rest[0])
	candidates := []string{path, path + ".js"}
	if npm := command.ReadNPMPackage(path); npm != nil && npm.Main != "" {
		main := filepath.Join(path, npm.Main)
		candidates = append(candidates, main, main+".js", filepath.Join(main, "index.js"))
	}
	for _, file := range append(candidates, filepath.Join(path, "index.js")) {
		if files.IsFile(file) {
			if npm := command.NPMPackageOf(files.Real(file)); npm != nil {
				w.Package = &Package{NPM: npm}
			}
			return w.npmBin(files.Real(file), rest[1:])
		}
	}
	// After a flag that is not known here, the word may be its value, and a secret.
	if len(o) > 0 && filepath.Ext(path) == "" {
		return Opaque
	}
	return w.at(NoScript, path)
}

// npmBin sees through mcp-remote, which only forwards to a URL.
func (w *walk) npmBin(file string, args []string) Kind {
	if w.Package != nil && w.Package.NPM.Name == "mcp-remote" {
		return w.proxy(args)
	}
	return w.at(Code, file)
}

func (w *walk) proxy(args []string) Kind {
	w.via("mcp-remote")
	w.Expands = true
	if i := slices.IndexFunc(args, func(arg string) bool { return strings.HasPrefix(arg, "http") }); i >= 0 {
		w.Detail = args[i]
	}
	return Remote
}

// scriptExtensions has the endings of the files that other interpreters run.
var scriptExtensions = map[string]string{
	"bun": typeScript, "deno": typeScript, "tsx": typeScript, "ts-node": typeScript,
	"dotnet": ".dll", "java": ".jar", "perl": ".pl", "php": ".php", "ruby": ".rb",
}

const typeScript = ".ts .mts .tsx .js .mjs .cjs"

// otherRunner takes the first argument that is such a file for the code.
func (w *walk) otherRunner(name string, c Call, _ *command.Program) Kind {
	w.via(name)
	for _, arg := range c.Args {
		switch path := files.Join(c.Cwd, arg); {
		case strings.HasPrefix(arg, "-") && (strings.Contains(arg, "=") || arg == "-jar" || name == "deno"), arg == "run":
		case slices.Contains(strings.Fields(scriptExtensions[name]), filepath.Ext(arg)) && !strings.Contains(arg, "://"):
			if !files.IsFile(path) {
				return w.at(NoScript, path)
			}
			return w.at(Code, files.Real(path))
		default:
			return Opaque
		}
	}
	return Opaque
}
