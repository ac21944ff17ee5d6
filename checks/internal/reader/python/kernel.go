package python

import (
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"selfcheck/internal/files"
	"selfcheck/internal/host"
)

// A Kernel is a Jupyter kernel spec.
type Kernel struct {
	File string   `json:"-"`
	Argv []string `json:"argv"`
	Env  host.Env `json:"env"`
	// Prefix is the environment that the spec was installed into, if any.
	Prefix string `json:"-"`
}

// FindKernel searches Jupyter's data directories. jupyterPrefix is the
// environment that Jupyter itself runs in, or "".
func FindKernel(h *host.Host, name, jupyterPrefix string) (*Kernel, error) {
	dirs := append(h.Env.List("JUPYTER_PATH"), h.Env["JUPYTER_DATA_DIR"])
	for _, prefix := range []string{h.Env["VIRTUAL_ENV"], h.Env["CONDA_PREFIX"]} {
		dirs = append(dirs, under(prefix, "share/jupyter"))
	}
	dirs = append(dirs, under(h.Env["XDG_DATA_HOME"], "jupyter"), under(h.User.Home, ".local/share/jupyter"),
		under(h.User.Home, "Library/Jupyter"), under(h.Env["APPDATA"], "jupyter"))
	for _, prefix := range []string{jupyterPrefix, "/usr/local", "/usr"} {
		dirs = append(dirs, under(prefix, "share/jupyter"))
	}
	for _, dir := range dirs {
		for _, found := range h.Files.Names(under(dir, "kernels")) {
			if file := filepath.Join(h.Abs(dir), "kernels", found, "kernel.json"); strings.EqualFold(found, name) && h.Files.Exists(file) {
				return readKernel(h.Files, file, filepath.Dir(filepath.Dir(dir)))
			}
		}
	}
	return nil, fs.ErrNotExist
}

func under(dir, rel string) string {
	if dir == "" {
		return ""
	}
	return filepath.Join(dir, rel)
}

func readKernel(fsys *files.FS, file, prefix string) (*Kernel, error) {
	text, err := fsys.ReadText(file)
	if err != nil {
		return nil, err
	}
	kernel := &Kernel{File: file}
	if json.Unmarshal([]byte(text), kernel) != nil || len(kernel.Argv) == 0 {
		return nil, &files.SyntaxError{Path: file, Want: "valid JSON with an argv"}
	}
	if IsEnvironment(fsys, prefix) {
		kernel.Prefix = prefix
	}
	return kernel, nil
}

// Environment returns the kernel's variables, with references filled in as Jupyter does.
func (k *Kernel) Environment(server host.Env) host.Env {
	env := host.Env{}
	for name, value := range k.Env {
		env[name] = os.Expand(value, func(reference string) string {
			if filled, ok := server[reference]; ok {
				return filled
			}
			return "${" + reference + "}"
		})
	}
	return env
}
