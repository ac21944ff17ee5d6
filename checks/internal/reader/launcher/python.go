package launcher

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"selfcheck/checks/internal/reader/executable"
	"selfcheck/checks/internal/reader/pyname"
	"selfcheck/checks/internal/reader/python"
	"selfcheck/internal/files"
)

func (w *walk) python(interpreter string, c Call) Kind {
	line := python.ParseArgs(c.Args)
	w.Launch = python.Launch{Interpreter: interpreter, Cwd: c.Cwd, Options: line.Options, Env: c.Env, Foreign: true}
	switch {
	case line.Script != "":
		return w.pythonScript(c.Cwd, line.Script)
	case line.Module != "":
		w.via("python -m")
		module := slices.IndexFunc(c.Args, func(arg string) bool { return strings.HasSuffix(arg, line.Module) })
		next := Call{line.Module, c.Args[module+1:], c.Env, c.Cwd}
		switch {
		case strings.Contains(line.Module, " "):
			w.Detail = line.Module
			return Pasted
		case line.Module == "uv", line.Module == "pipx", slices.Contains(opaqueRunners, line.Module):
			return runnerNamed(line.Module)(w, line.Module, next, nil)
		case hostedFile(next) != "":
			return w.pythonScript(c.Cwd, hostedFile(next))
		case !pyname.IsModule(line.Module):
			return Opaque
		}
		w.Module, w.AsMain = line.Module, true
		return Python
	case line.Code == "":
		w.ReadsInput = true
		return Opaque
	}
	w.via("python -c")
	w.Imports = importsOf(strings.ReplaceAll(line.Code, "; ", "\n"))
	if len(w.Imports) == 0 {
		return Opaque
	}
	return Python
}

func (w *walk) pythonScript(cwd, word string) Kind {
	path := w.Files.Join(cwd, word)
	if main := filepath.Join(path, "__main__.py"); w.Files.IsDir(path) && !w.Files.IsFile(main) {
		return w.at(NoScript, main)
	} else if !w.Files.IsDir(path) && !w.Files.IsFile(path) {
		return w.noScript(cwd, word)
	}
	w.Launch.Script = path
	text, _ := w.Files.ReadText(path) // a directory or a zip file runs too, with no imports to see
	w.Imports = importsOf(text)
	return w.at(Python, path)
}

// consoleScript resolves a program whose shebang names Python.
func (w *walk) consoleScript(p *executable.Program, c Call) Kind {
	w.Launch = python.Launch{
		Interpreter: p.Script.Runs.Path(), Cwd: c.Cwd, Options: python.ParseArgs(p.Script.Args).Options, Env: c.Env, Foreign: true,
	}
	if file := hostedFile(c); file != "" {
		w.via(baseName(c.Name) + " run")
		return w.pythonScript(c.Cwd, file)
	}
	w.pythonScript(c.Cwd, p.File())
	if p.Script.Source != "" {
		w.Imports = importsOf(p.Script.Source)
	}
	// The script's own import is the truth, when the metadata has since changed.
	if d := executable.Identify(w.Dists, p).Dist; d != nil {
		module := d.Scripts[executable.CommandName(p.File())]
		if pyname.IsModule(module) && (len(w.Imports) == 0 || slices.Contains(w.Imports, module)) {
			w.via("a console script")
			w.Module, w.Imports = module, nil
		}
	}
	return Python
}

// hostedFile returns the server in "mcp run FILE" or "fastmcp run FILE:OBJECT", or "".
func hostedFile(c Call) string {
	isHost := slices.Contains([]string{"mcp", "fastmcp"}, baseName(c.Name))
	if !isHost || len(c.Args) < 2 || c.Args[0] != "run" {
		return ""
	}
	for _, arg := range c.Args[1:] {
		if stem, _, ok := strings.Cut(arg+":", ".py:"); ok && !strings.HasPrefix(arg, "-") {
			return stem + ".py"
		}
	}
	return ""
}

const maxImports = 20

// importsOf returns what a source imports without indentation, and so without
// condition. It returns nothing for one that changes its own path first.
func importsOf(source string) []string {
	source = regexp.MustCompile(`(?s)""".*?"""|'''.*?'''`).ReplaceAllString(source, `""`)
	statement := regexp.MustCompile(`^(?:from\s+([\w.]+)\s+import\b|import\s+([\w., ]+))`)
	var modules []string
	for line := range strings.Lines(source) {
		line, _, _ = strings.Cut(line, "#")
		if strings.Contains(line, "sys.path") || strings.Contains(line, "addsitedir") || strings.Contains(line, "os.exec") {
			break
		}
		match := statement.FindStringSubmatch(line)
		if match == nil {
			continue
		}
		for item := range strings.SplitSeq(match[1]+match[2], ",") {
			module, _, _ := strings.Cut(strings.TrimSpace(item), " ")
			if pyname.IsModule(module) && !slices.Contains(modules, module) && len(modules) < maxImports {
				modules = append(modules, module)
			}
		}
	}
	return modules
}

func binOf(fsys *files.FS, venv string) string { return filepath.Dir(python.InterpreterIn(fsys, venv)) }
