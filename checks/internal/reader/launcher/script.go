package launcher

import (
	"path/filepath"
	"slices"
	"strings"

	"selfcheck/checks/internal/reader/executable"
	"selfcheck/internal/files"
	"selfcheck/internal/words"
)

func (w *walk) node(name string, c Call, _ *executable.Program) Kind {
	w.via(name)
	o := options{}
	rest := o.cut(c.Args, executable.NodeValued)
	if len(rest) == 0 || o.has(strings.Fields(executable.NodeInline)...) {
		return Opaque
	}
	if file := absentEnvFile(w.Files, o, c.Cwd); file != "" {
		return w.at(NoEnvFile, file)
	}
	path := files.JoinAsText(c.Cwd, rest[0])
	if file := executable.NodeEntry(w.Files, path); file != "" {
		if npm := executable.NPMPackageOf(w.Files, w.Files.Real(file)); npm != nil {
			w.Package = &Package{NPM: npm}
		}
		return w.npmBin(w.Files.Real(file), rest[1:])
	}
	// After a flag that is not known here, the word may be its value, and a secret.
	if len(o) > 0 && filepath.Ext(path) == "" {
		return Opaque
	}
	return w.noScript(c.Cwd, rest[0])
}

// absentEnvFile returns a file of --env-file that is absent, or "". Neither node nor uv starts without it.
func absentEnvFile(fsys *files.FS, o options, cwd string) string {
	for _, file := range o.all("--env-file") {
		if path := fsys.Join(cwd, file); !fsys.Exists(path) {
			return path
		}
	}
	return ""
}

// npmBin sees through the packages that only start other code, or forward to a URL.
func (w *walk) npmBin(file string, args []string) Kind {
	switch p := w.Package; {
	case p == nil || p.NPM == nil:
	case p.NPM.Name == "mcp-remote":
		return w.proxy(args)
	case runnerNamed(p.NPM.Name) != nil:
		w.Package = nil
		return w.otherRunner(p.NPM.Name, Call{Args: args, Cwd: w.Cwd}, nil)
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
func (w *walk) otherRunner(name string, c Call, _ *executable.Program) Kind {
	w.via(name)
	for _, arg := range c.Args {
		takesNoValue := strings.Contains(arg, "=") || arg == "-jar" || name == "deno"
		switch {
		case strings.HasPrefix(arg, "-") && takesNoValue, arg == "run", arg == "watch":
		case words.In(filepath.Ext(arg), scriptExtensions[name]):
			return w.script(c.Cwd, arg)
		default:
			return Opaque
		}
	}
	return Opaque
}
