//go:build platforms && windows

package windows

import (
	"fmt"
	"io"
	"os"
	"testing"
)

// TestMain lets a copy of the tests stand in for a compiled server.
func TestMain(m *testing.M) {
	if os.Getenv("ACME_WAITS") == "" {
		os.Exit(m.Run())
	}
	fmt.Println("ready")
	_, _ = io.Copy(io.Discard, os.Stdin)
}

func TestVariablesIgnoreCase(t *testing.T) {
	w := newWorld(t).with("Http_Proxy=x")
	w.check(fail, "env", "--expect-unset", "http_proxy")
	w.check(pass, "env", "--expect-set", "http_proxy")
	w.write(".env", "debug=1\r\n")
	w.check(fail, "env", "--env-file", ".env", "--expect-unset", "DEBUG")
}

func TestCurrentDirectory(t *testing.T) {
	w := newWorld(t)
	w.write("acme.cmd", "@echo acme 1.0.0\r\n")
	w.write("bin/acme.cmd", "@echo acme 2.0.0\r\n")
	w = w.onPath(w.path("bin"))
	w.check(pass, "binary", "acme", "--no-exec", "--expect", `bin\acme.cmd`)
	w.with("PROMPT=$P$G").check(pass, "binary", "acme", "--no-exec", "--expect", "acme.cmd")
	w.with("PROMPT=$P$G", "NoDefaultCurrentDirectoryInExePath=1").check(fail, "binary", "acme", "--no-exec", "--expect", "acme.cmd")
	w.mcp(unknown, "acme").has("batch file")
}

func TestNode(t *testing.T) {
	const server = "#!/usr/bin/env node\nconsole.log('ready'); require('fs').readFileSync(0)\n"
	w := newWorld(t)
	node, global := tool("windows-node", "node.exe"), w.path(`..\AppData\Roaming\npm`)
	w = w.onPath(tool("windows-node"), global).with("npm_config_prefix=" + global)
	w.write("acme/package.json", `{"name": "acme", "version": "2.0.1", "bin": {"acme": "server.js"}}`)
	w.write("acme/server.js", server)
	w.run(node, tool("windows-node", "node_modules/npm/bin/npm-cli.js"), "install", "--global", "--install-links", "./acme")

	w.step("shim", func(w world) {
		w.check(pass, "binary", "acme", "--expect-version", "2.0.1").has("server.js")
		w.mcp(pass, "cmd", "/c", "acme").has("server.js")
		w.mcp(pass, "cmd", "/c", "npx", "-y", "acme").has("server.js")
		w.onPath(global).check(fail, "binary", "acme").has("node")
		w.must(os.Remove(global + `\node_modules\acme\server.js`))
		w.check(fail, "binary", "acme").has("dead-link")
	})
	w.step("live", func(w world) {
		pid, _ := w.serve(node, `acme\server.js`)
		w.check(pass, "live", "--pid", pid).has("server.js")
		w.edit("acme/server.js", server+"// changed\n")
		w.check(fail, "live", "--pid", pid).has("server.js")
	})
}

func TestReplacedProgram(t *testing.T) {
	w := newWorld(t)
	self, err := os.Executable()
	w.must(err)
	w.copy(self, "acme.exe")
	pid, _ := w.with("ACME_WAITS=1").serve(w.path("acme.exe"))
	w.check(pass, "live", "--pid", pid)
	w.must(os.Rename(w.path("acme.exe"), w.path("acme.old")))
	w.edit("acme.exe", "another build")
	w.check(fail, "live", "--pid", pid).has("acme.exe")
}
