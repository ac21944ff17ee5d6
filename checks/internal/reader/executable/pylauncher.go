package executable

import (
	"archive/zip"
	"bytes"
	"io"
	"path/filepath"
	"strings"

	"selfcheck/internal/files"
)

// maxLauncher is several times the size of any installer's launcher. A larger file is a program of its own.
const maxLauncher = 1 << 20

// pythonLauncher reads the .exe that an installer makes for a console script, and returns nil for any other file.
func (f Finder) pythonLauncher(p *Program) *Script {
	shebang, source, found := f.scriptBeside(p.File())
	if !found {
		if info, err := f.Files.Stat(p.File()); err != nil || info.Size() > maxLauncher {
			return nil
		}
		data, _ := f.Files.Read(p.File()) // what cannot be read may still run
		shebang, source = unpackLauncher(data)
	}
	interpreter, args := splitLauncherShebang(shebang)
	if !IsPython(interpreter) {
		return nil
	}
	s := &Script{Interpreter: files.JoinAsText(filepath.Dir(p.File()), interpreter), Args: args, Source: source}
	if hit := f.Find(s.Interpreter).First(); hit != nil {
		s.Runs = hit.Final()
	}
	return s
}

// scriptBeside reads the NAME-script.py that the launchers of setuptools and conda run.
func (f Finder) scriptBeside(launcher string) (shebang, source string, found bool) {
	source, err := f.Files.ReadText(strings.TrimSuffix(launcher, filepath.Ext(launcher)) + "-script.py")
	if err != nil {
		return "", "", false
	}
	if shebang = firstLineShebang(source); shebang == "" || strings.HasPrefix(shebang, "/") {
		shebang = "../python.exe" // conda's launcher knows its environment
	}
	return shebang, source, true
}

// unpackLauncher finds the archive that holds a launcher's script. pip writes
// the shebang just before that archive, and uv as the script's first line.
func unpackLauncher(data []byte) (shebang, source string) {
	const endRecord, endRecordSize = "PK\x05\x06", 22
	end := bytes.LastIndex(data, []byte(endRecord)) + endRecordSize
	if end < endRecordSize || end > len(data) {
		return "", ""
	}
	archive, err := zip.NewReader(bytes.NewReader(data[:end]), int64(end))
	if err != nil || len(archive.File) != 1 || archive.File[0].Name != "__main__.py" {
		return "", ""
	}
	main, err := archive.File[0].Open()
	if err != nil {
		return "", ""
	}
	defer main.Close()
	text, _ := io.ReadAll(io.LimitReader(main, maxLauncher)) // a damaged script still names its Python
	source = string(text)

	stub := data[:max(bytes.LastIndex(data[:end], []byte("PK\x03\x04")), 0)]
	line := stub[bytes.LastIndexByte(stub, 0)+1:]
	if at := bytes.LastIndex(line, []byte("#!")); at >= 0 {
		return firstLineShebang(string(line[at:])), source
	}
	return firstLineShebang(source), source
}

func firstLineShebang(text string) string {
	line, _, _ := strings.Cut(text, "\n")
	if shebang, ok := strings.CutPrefix(line, "#!"); ok {
		return strings.TrimSpace(shebang)
	}
	return ""
}

// splitLauncherShebang allows for spaces in the interpreter's path, with or without quotes.
func splitLauncherShebang(shebang string) (interpreter string, args []string) {
	var rest string
	if quoted, ok := strings.CutPrefix(shebang, `"`); ok {
		interpreter, rest, _ = strings.Cut(quoted, `"`)
	} else if at := strings.Index(shebang, " -"); at >= 0 && !strings.Contains(shebang[at:], `\`) {
		interpreter, rest = shebang[:at], shebang[at:]
	} else {
		interpreter = shebang
	}
	return strings.TrimPrefix(interpreter, `<launcher_dir>\`), strings.Fields(rest)
}
