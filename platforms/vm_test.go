//go:build platforms && linux

package platforms

import (
	"regexp"
	"strings"
	"testing"
)

// vmProject makes a project, a venv with an editable install of it, and one with a copy.
const vmProject = `
	mkdir -p src/acme skills/greet
	printf '[project]\nname = "acme"\nversion = "1.0"\n' >pyproject.toml
	printf 'def answer():\n    return 1\n' >src/acme/__init__.py
	printf 'open("written", "w")\n' >src/acme/writes.py
	printf -- '---\nname: greet\ndescription: Greets.\n---\n' >skills/greet/SKILL.md
	printf 'import acme\n' >server.py
	printf '#!/bin/sh\necho >"$HOME/written"\necho tool 1.2.3\n' >tool
	chmod +x tool
	python3 -m venv --without-pip .venv
	python3 /opt/test/install.py .venv acme 1.0 src --editable path --project .
`

const vmConfined = `"children": "confined"`

// vmAsHinted returns a selfcheck command with sudo, in the way that a hint spells it.
func vmAsHinted(t *testing.T, hint, command string) string {
	t.Helper()
	found := regexp.MustCompile(`(sudo .*?) \.\.\.`).FindStringSubmatch(hint)
	if found == nil {
		t.Fatalf("no sudo command in the hint %q", hint)
	}
	return found[1] + strings.TrimPrefix(command, "selfcheck")
}

// TestVMUbuntuDefaults runs as a user with selfcheck in ~/.local/bin, under ptrace_scope 1 and systemd.
func TestVMUbuntuDefaults(t *testing.T) {
	t.Parallel()
	g := vmBoot(t, "amd64")
	if got := g.run(t, "id -u; cat /proc/sys/kernel/yama/ptrace_scope; sudo id -u"); got != "1000\n1\n0\n" {
		t.Fatalf("the user, Yama's scope and sudo's user are %q", got)
	}
	if g.try(t, "sudo selfcheck --version").Code == 0 {
		t.Fatal("sudo finds selfcheck, so the hints would not be put to the test")
	}
	g.run(t, vmProject)

	t.Run("files", func(t *testing.T) {
		g.run(t, `
			git init -q . && git add src pyproject.toml && git -c user.name=Test -c user.email=test@example.invalid commit -qm first
			printf '{"mcpServers": {"acme": {"command": "%s/.venv/bin/python", "args": ["%s/server.py"]}}}' $PWD $PWD >.mcp.json
			python3 -m venv --without-pip copy
			python3 /opt/test/install.py copy acme 1.0 src`)
		g.want(t, "pass", "selfcheck import acme --load", vmConfined, `"loaded"`)
		g.want(t, "unknown:load-confined", "selfcheck import acme.writes --load")
		g.want(t, "pass", "selfcheck editable acme")
		g.want(t, "pass", "selfcheck fresh acme --source . --python copy/bin/python")
		g.want(t, "pass", "selfcheck binary ./tool --expect-version 1.2.3", vmConfined)
		g.want(t, "pass", "selfcheck mcp acme --config .mcp.json")
		g.want(t, "pass", "selfcheck skills skills")
		g.run(t, "test ! -e written; test ! -e ~/written")
	})

	t.Run("own process", func(t *testing.T) {
		g.run(t, "sleep 1; .venv/bin/python /opt/test/serve.py own.pid 8000 & await own.pid")
		const live = "selfcheck live --port 8000 --module acme"
		g.want(t, "pass", live, "memory was not read")
		g.want(t, "pass", "selfcheck env --pidfile own.pid --expect-unset PYTHONPATH")
		g.want(t, "fail:process-gone", "selfcheck live --port 8009")

		g.run(t, "sleep 1; sed -i s/1/22/ src/acme/__init__.py")
		hint := g.want(t, "fail:likely-stale-module", live)
		g.want(t, "fail:function-differs", vmAsHinted(t, hint, live), vmConfined)
	})

	t.Run("removed package", func(t *testing.T) {
		g.run(t, `
			mkdir first && cp -R src/acme first && sleep 1
			PYTHONPATH=$PWD/first .venv/bin/python /opt/test/serve.py removed.pid 8001 & await removed.pid
			sleep 1; rm -r first/acme`)
		const live = "selfcheck live --pidfile removed.pid --module acme"
		hint := g.want(t, "unknown:memory-unreadable", live)
		g.want(t, "fail:loaded-file-gone", vmAsHinted(t, hint, live))
	})

	t.Run("user unit", func(t *testing.T) {
		g.run(t, `
			mkdir -p old ~/.config/systemd/user && cp -R src/acme old
			printf '[Service]\nEnvironment=PYTHONPATH=%s/old\nExecStart=%s/.venv/bin/python /opt/test/serve.py %s/user.pid 8002\n' \
				$PWD $PWD $PWD >~/.config/systemd/user/acme.service
			systemctl --user start acme
			await user.pid`)
		g.want(t, "fail:polluted", "selfcheck pythonpath --port 8002", "systemd --user", "acme.service")
		g.want(t, "fail:shadowed", "selfcheck service acme")
	})

	t.Run("system unit", func(t *testing.T) {
		g.run(t, `
			sudo mkdir /srv/acme -p && sudo cp -R src/acme /opt/test/serve.py /srv/acme && sleep 1
			printf '[Service]\nUser=nobody\nPrivateTmp=yes\nRuntimeDirectory=acmed\nExecStart=/usr/bin/python3 /srv/acme/serve.py /run/acmed/pid 8003\n' |
				sudo tee /etc/systemd/system/acmed.service
			sudo systemctl start acmed
			await /run/acmed/pid`)
		for _, command := range []string{"selfcheck pythonpath --pidfile /run/acmed/pid", "selfcheck live --port 8003 --module acme"} {
			hint := g.want(t, "unknown:permission-denied", "cd /; "+command)
			g.want(t, "pass", "cd /; "+vmAsHinted(t, hint, command))
		}
		hint := g.want(t, "pass", "cd /; selfcheck service acmed")
		g.want(t, "pass", "cd /; "+regexp.MustCompile(`sudo .*`).FindString(hint))
	})
}

func TestVMArm64(t *testing.T) {
	t.Parallel()
	g := vmBoot(t, "arm64")
	g.run(t, vmProject)
	g.want(t, "pass", "selfcheck import acme --load", vmConfined, "linux/arm64")
	g.want(t, "pass", "selfcheck binary ./tool --expect-version 1.2.3", vmConfined)
	g.run(t, "test ! -e ~/written")

	g.run(t, "sleep 1; .venv/bin/python /opt/test/serve.py own.pid 8000 & await own.pid")
	const live = "selfcheck live --port 8000 --module acme"
	g.want(t, "pass", live, "read: CPython")
	g.run(t, "sleep 1; sed -i s/1/22/ src/acme/__init__.py")
	g.want(t, "fail:function-differs", live)
}
