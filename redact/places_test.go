package redact

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestNamesBelowDotDirectoriesArePrivate(t *testing.T) {
	for _, name := range []string{
		".bank/a.json", ".venv-bank/bin/python", ".config/bank/a.toml", ".cache/bank", ".local/bank/bin/acme", ".local/share/bank/a.db",
		".local/share/venvs/bank/bin/python", ".claude/servers/bank/a.js", ".cursor/bank", "Library/Application Support/bank/a.json",
		"AppData/Roaming/bank/a.json", ".cache/uv/bank/lib/python3.12/site-packages/acme", ".pyenv/versions/3bank/bin/python",
	} {
		if got := newTestRedactor().Path(testHome + "/" + name); strings.Contains(got, "bank") {
			t.Errorf("%s became %s", name, got)
		}
	}
}

func TestToolsFixedNamesSurvive(t *testing.T) {
	for _, name := range []string{
		".zshrc", ".claude.json", ".local/bin", ".local/bin/acme", ".cargo/bin/acme", ".config/Code/User/mcp.json", ".codeium/windsurf/mcp_config.json",
		".local/lib/python3.12/site-packages/acme/a.py", ".pyenv/versions/3.12.1/lib/python3.12/site-packages/acme", ".nvm/versions/node/v22.1.0/bin/node",
		".local/share/uv/tools/acme/lib/python3.12/site-packages/acme", ".local/share/pipx/venvs/acme/bin/python", ".npm/_npx/0a1b/node_modules/acme",
		".local/share/uv/python/cpython-3.12.1-linux-x86_64-gnu/lib/python3.12/site-packages", ".lingtai-tui/runtime/venv/lib/python3.12/site-packages/lingtai",
		".prime/agent/kernel-venv/bin/python", "Library/Application Support/Claude/claude_desktop_config.json", "miniconda3/lib/python3.12/site-packages/acme",
	} {
		if got := newTestRedactor().Path(testHome + "/" + name); got != "~/"+name {
			t.Errorf("%s became %s", name, got)
		}
	}
}

func TestVenvOnDiskLosesItsNameAnywhere(t *testing.T) {
	home := t.TempDir()
	for _, name := range []string{".bank", ".local/share/uv/bank", ".pyenv/versions/3.12-2bank"} {
		venv := filepath.Join(home, name)
		if err := os.MkdirAll(venv, 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(filepath.Join(venv, "pyvenv.cfg"), nil, 0o644); err != nil {
			t.Fatal(err)
		}
		if got := New(Options{Homes: []string{home}}).Path(venv + "/bin/python"); got != "<venv>/bin/python" {
			t.Errorf("%s became %s", name, got)
		}
	}
}
