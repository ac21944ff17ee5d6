//go:build platforms && windows

package windows

import (
	"os"
	"strings"
	"testing"
)

const pyproject = `[build-system]
requires = ["setuptools"]
build-backend = "setuptools.build_meta"
[project]
name = "acme"
version = "1.2.3"
[project.scripts]
acme = "acme.cli:main"
"acme3.1" = "acme.cli:main"
`

const cli = `import socket, sys
def main():
    open(__file__ + ".ran", "w").close()
    server = socket.create_server(("127.0.0.1", 0))
    print(server.getsockname()[1], flush=True)
    sys.stdin.read()
`

func TestPython(t *testing.T) {
	w := newWorld(t)
	base, python, launcher := tool("windows-python", "python.exe"), w.path(`.venv\Scripts\python.exe`), w.path(`.venv\Scripts\acme.exe`)
	w.write("pyproject.toml", pyproject)
	w.write("src/acme/__init__.py", "")
	w.write("src/acme/cli.py", cli)
	w.run(base, "-m", "venv", "--without-pip", "--system-site-packages", ".venv")
	w.run(python, "-m", "pip", "install", "--no-build-isolation", "-e", ".")
	w = w.onPath(w.path(`.venv\Scripts`))

	w.step("imports", func(w world) {
		w.check(pass, "import", "acme", "--expect", strings.ToUpper(w.dir), "--strict")
		w.check(pass, "import", "acme", "--via", "acme", "--strict")
		w.check(pass, "import", "json", "--python", base, "--strict")
		w.check(pass, "import", "acme", "--python", `.venv\Scripts\python`, "--strict").has("Scripts/python.exe")
		w.check(pass, "editable", "acme", "--strict")
		w.check(pass, "fresh", "acme", "--strict")
		w.check(fail, "import", "absent")
		w.check(unknown, "import", "acme", "--load")
	})
	w.step("pythonpath", func(w world) {
		w.write("old/acme/__init__.py", "")
		w.check(pass, "pythonpath")
		polluted := w.with("PythonPath=" + w.path("old"))
		polluted.check(fail, "pythonpath").has("Remove-Item Env:PYTHONPATH")
		polluted.check(fail, "import", "acme", "--expect", "src").lacks("unset ")
	})
	w.step("launcher", func(w world) {
		for _, name := range []string{"acme", "ACME.EXE", "acme3.1", `.venv\Scripts\acme`} {
			w.check(pass, "binary", name, "--expect-version", "1.2.3")
		}
		w.mcp(pass, launcher).has("cli.py")
		w.mcp(pass, "acme").lacks("shell-path-only", "/usr/bin")
		w.mcp(pass, python, "-m", "acme.cli")
		if _, err := os.Stat(w.path("src/acme/cli.py.ran")); err == nil {
			w.Error("the package's main was run")
		}
	})
	w.step("cmd", func(w world) {
		w.write("tools/server.py", "import acme\n")
		w.mcp(pass, "cmd", "/c", "acme").has("cli.py")
		w.mcp(pass, "cmd.exe", "/d", "/C", `cd /d "%USERPROFILE%\hushed\tools" && python server.py`).has("server.py")
		w.mcp(fail, "cmd", "/c", "python", "server.py")
		w.mcp(fail, "cmd", "/c", "cd absent && acme")
		w.mcp(unknown, "cmd", "/c", "acme | more")
		w.mcp(pass, "cmd", "/c", "set API_TOKEN=Zq81kfh27Hsk29dj && acme").lacks("Zq81kfh27Hsk29dj")
	})
	w.step("live", func(w world) {
		redirector, port := w.serve(python, "-c", "import acme.cli; acme.cli.main()")
		byLauncher, _ := w.serve(launcher)
		selections := [][]string{{"--pid", redirector}, {"--port", port}, {"--pid", byLauncher}, {"--name", "acme.cli"}}
		for _, selection := range selections {
			w.check(pass, append([]string{"live", "--module", "acme"}, selection...)...).has("Scripts/python.exe")
		}
		w.check(pass, "pythonpath", "--pid", redirector)
		w.check(pass, "env", "--pid", redirector, "--expect-set", "comspec")
		w.edit("src/acme/cli.py", cli+"# changed\n")
		for _, selection := range selections {
			w.check(fail, append([]string{"live", "--module", "acme"}, selection...)...).has("cli.py")
		}
	})
	w.step("broken", func(w world) {
		w.copy(launcher, `.venv\Scripts\orphan.exe`)
		w.check(unknown, "binary", "orphan", "--expect-version", "1.2.3").has("no installed package")
		w.must(os.Remove(w.path("src/acme/cli.py")))
		w.mcp(fail, launcher).has("acme.cli")
		w.must(os.Rename(w.path(".venv"), w.path("venv")))
		w.mcp(fail, w.path(`venv\Scripts\acme.exe`)).has("dead-shebang")
		w.check(fail, "binary", `venv\Scripts\acme`).has("dead-shebang")
	})
}

func TestCondasLauncher(t *testing.T) {
	newWorld(t).mcp(pass, tool("windows-python", "Scripts/pydoc.exe")).has("python.exe", "pydoc")
}

func TestStoreStub(t *testing.T) {
	w := newWorld(t)
	const aliases = `..\AppData\Local\Microsoft\WindowsApps`
	w.write(aliases+`\python.exe`, "")
	w.write(aliases+`\python3.exe`, "")
	w.onPath(w.path(aliases)).check(fail, "binary", "python3").has("Microsoft Store")
	w.onPath(tool("windows-python"), w.path(aliases)).check(pass, "import", "json", "--strict")
}
