package executable

import (
	"archive/zip"
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"selfcheck/internal/files"
)

func launcherWith(before, source, after string) []byte {
	var archive bytes.Buffer
	w := zip.NewWriter(&archive)
	main, _ := w.Create("__main__.py")
	_, _ = main.Write([]byte(source))
	w.Close()
	return []byte("MZ#!decoy\x00\x00" + before + archive.String() + after)
}

func TestLauncherNamesItsPython(t *testing.T) {
	const source = "from acme import main\n"
	for _, c := range []struct {
		data   []byte
		python string
		args   []string
	}{
		{launcherWith("#!C:\\v\\python.exe\n", source, ""), `C:\v\python.exe`, nil},
		{launcherWith("PADDING#!\"C:\\a b\\python.exe\" -I\n\r\n", source, ""), `C:\a b\python.exe`, []string{"-I"}},
		{launcherWith("#!C:\\a - b\\python.exe\n", source, ""), `C:\a - b\python.exe`, nil},
		{launcherWith("#!<launcher_dir>\\python.exe -s\n", source, ""), "python.exe", []string{"-s"}},
		{launcherWith("", "#!C:\\v\\python.exe\n"+source, "C:\\v\\python.exe\x0f\x00\x00\x00UVSC"), `C:\v\python.exe`, nil},
	} {
		shebang, got := unpackLauncher(c.data)
		if python, args := splitLauncherShebang(shebang); python != c.python || !slices.Equal(args, c.args) || !bytes.HasSuffix([]byte(got), []byte(source)) {
			t.Errorf("got %q %q and %q, want %q %q", python, args, got, c.python, c.args)
		}
		for size := range bytes.LastIndex(c.data, []byte("PK\x05\x06")) + 22 {
			if shebang, _ := unpackLauncher(c.data[:size]); shebang != "" {
				t.Errorf("a launcher cut to %d bytes names %q", size, shebang)
			}
		}
	}
}

func TestCmdShimNamesItsTarget(t *testing.T) {
	const npm = "@ECHO off\r\n:find_dp0\r\n"
	for text, want := range map[string]struct {
		target string
		byNode bool
	}{
		npm + `SET "_prog=node"` + "\r\n" + `title %COMSPEC% & "%_prog%"  "%dp0%\..\a\cli.js" %*` + "\r\n": {`..\a\cli.js`, true},
		npm + `"%dp0%\a\a.exe"   %*` + "\r\n":                                               {`a\a.exe`, false},
		`@IF EXIST "%~dp0\node.exe" (` + "\n" + `"%~dp0\node.exe"  "%~dp0\a.js" %*` + "\n)": {"a.js", true},
		npm + `SET "_prog=sh"` + "\n" + `"%_prog%" "%dp0%\a.sh" %*`:                         {},
		`@python "%~dp0\server.py" %*`:                                                      {},
	} {
		if target, byNode := parseCmdShim(text); target != want.target || byNode != want.byNode {
			t.Errorf("%q: got %q, %v", text, target, byNode)
		}
	}
}

func TestWindowsSpellings(t *testing.T) {
	for name, want := range map[string][]string{
		"acme":       {"acme.exe", "acme.cmd"},
		"python3.12": {"python3.12.exe", "python3.12.cmd"},
		"acme.EXE":   {"acme.EXE", "acme.EXE.exe", "acme.EXE.cmd"},
	} {
		if got := windowsSpellings(name, ".EXE;.CMD;"); !slices.Equal(got, want) {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

func TestStoreStubIsToldFromTheStoresPython(t *testing.T) {
	aliases := filepath.Join(t.TempDir(), "Microsoft", "WindowsApps")
	python, installed := filepath.Join(aliases, "python3.exe"), filepath.Join(aliases, "PythonSoftwareFoundation.Python.3.12_x")
	if !isStoreStub(files.Host(), python) {
		t.Error("the stub is taken for Python")
	}
	_ = os.MkdirAll(installed, 0o755)
	_ = os.WriteFile(filepath.Join(installed, "python3.exe"), nil, 0o644)
	if isStoreStub(files.Host(), python) {
		t.Error("Python is taken for the stub")
	}
}
