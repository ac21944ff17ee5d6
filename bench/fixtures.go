//go:build linux

package main

import (
	"bufio"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
)

// editable is a venv with pip and an editable install of the checkout.
func (w *world) editable() string {
	return w.once("venv", func(venv string) {
		w.output(w.python, "-m", "venv", venv)
		w.output(venv+"/bin/pip", "uninstall", "-qy", "setuptools") // its .pth line would slow the baseline
		site := siteOf(venv)
		install(site, "acme", map[string]string{"__editable__.acme-1.0.pth": w.checkout + "/src\n"})
		write(site+"/acme-1.0.dist-info/direct_url.json", fmt.Sprintf(`{"url": "file://%s", "dir_info": {"editable": true}}`, w.checkout))
	})
}

// crowded is a venv of n distributions with 100 files each. One of them is acme.
func (w *world) crowded(n int) string {
	return w.once("venv-"+strconv.Itoa(n), func(venv string) {
		w.output(w.python, "-m", "venv", "--without-pip", venv)
		for i := range n {
			name := "acme" + strings.TrimPrefix(strconv.Itoa(i), "0")
			modules := map[string]string{name + "/__init__.py": ""}
			for j := range 99 {
				modules[fmt.Sprintf("%s/module_%d.py", name, j)] = "X = 1\n"
			}
			install(siteOf(venv), name, modules)
		}
	})
}

func siteOf(venv string) string {
	sites, err := filepath.Glob(venv + "/lib/python*/site-packages")
	must(err)
	return sites[0]
}

func install(site, name string, content map[string]string) {
	metadata := name + "-1.0.dist-info/"
	content[metadata+"METADATA"] = "Metadata-Version: 2.1\nName: " + name + "\nVersion: 1.0\n"
	content[metadata+"INSTALLER"] = "pip\n"
	record := metadata + "RECORD,,\n"
	for file, text := range content {
		sum := sha256.Sum256([]byte(text))
		record += fmt.Sprintf("%s,sha256=%s,%d\n", file, base64.RawURLEncoding.EncodeToString(sum[:]), len(text))
		write(filepath.Join(site, file), text)
	}
	write(filepath.Join(site, metadata, "RECORD"), record)
}

// goTool is a checkout whose build is on PATH through a link.
func (w *world) goTool() string {
	return w.once("tool", func(dir string) {
		write(dir+"/go.mod", "module example.invalid/tool\n\ngo 1.22\n")
		write(dir+"/.gitignore", "/bin\n")
		write(dir+"/main.go", "package main\n\nimport \"fmt\"\n\nvar version string\n\nfunc main() { fmt.Println(\"tool\", version) }\n")
		w.commit(dir)
		build := exec.Command("go", "build", "-buildvcs=true", "-ldflags", "-X main.version=v1.0-1-g"+w.output("git", "-C", dir, "rev-parse", "--short", "HEAD"), "-o", "bin/tool")
		build.Dir, build.Stderr = dir, os.Stderr
		must(build.Run())
		must(os.MkdirAll(w.root+"/bin", 0o755))
		must(os.Symlink(dir+"/bin/tool", w.root+"/bin/tool"))
	})
}

// server is the id of a Python process that has imported the checkout.
func (w *world) server() string {
	if w.running == nil {
		w.running = w.command(w.editable()+"/bin/python", "-B", "-c", "import acme.core, time; print(flush=True); time.sleep(3600)")
		out, err := w.running.StdoutPipe()
		must(err)
		must(w.running.Start())
		_, err = out.Read(make([]byte, 1))
		must(err)
	}
	return strconv.Itoa(w.running.Process.Pid)
}

// trees holds two equal trees, a and b, of files from 0.5 to 8 KiB, 100 to a directory.
func (w *world) trees(n int) string {
	return w.once("trees-"+strconv.Itoa(n), func(dir string) {
		for i := range n {
			text := strings.Repeat(fmt.Sprintf("value = %07d\n", i), 32<<(i%5))
			for _, side := range []string{"a", "b"} {
				write(fmt.Sprintf("%s/%s/%d/%d.py", dir, side, i/100, i), text)
			}
		}
	})
}

// config is a client's state file, which is mostly the history of other projects.
func (w *world) config(size int) string {
	return w.once(strconv.Itoa(size)+"/.claude.json", func(file string) {
		head := fmt.Sprintf(`{"mcpServers": {"acme": {"command": %q, "args": ["-m", "acme.core"]}}, "projects": {"/": {}`, w.editable()+"/bin/python")
		fill(file, size, head, `, "/src/project-%d": {"allowedTools": [], "history": [{"display": "run the tests again and fix what fails", "pastedContents": {}}]}`, "}}")
	})
}

func (w *world) log(size int) string {
	return w.once(strconv.Itoa(size)+".log", func(file string) {
		fill(file, size, "", `2026-01-02T03:04:05Z INFO request %d served in 12 ms by worker 3, status=200 bytes=5120
2026-01-02T03:04:05Z DEBUG cache warmed; next refresh is due in 300 s
  File "`+w.checkout+`/src/acme/core.py", line 12, in handle
2026-01-02T03:04:06Z WARN retrying postgres://app:hunter2hunter2@db.example.invalid/app for ops@example.invalid
`, "")
	})
}

// lineOfURLs has no space, so the whole line is one word.
func (w *world) lineOfURLs(size int) string {
	return w.once(strconv.Itoa(size)+".urls", func(file string) {
		fill(file, size, "", "https://example.invalid/items/%d,", "\n")
	})
}

func fill(file string, size int, head, numbered, tail string) {
	write(file, head)
	f, err := os.OpenFile(file, os.O_WRONLY|os.O_APPEND, 0)
	must(err)
	out := bufio.NewWriter(f)
	for i, written := 0, 0; written < size; i++ {
		n, _ := fmt.Fprintf(out, numbered, i) // Flush reports the error
		written += n
	}
	fmt.Fprint(out, tail)
	must(out.Flush())
	must(f.Close())
}
