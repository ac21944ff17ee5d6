package executable

import (
	"path/filepath"

	"selfcheck/internal/files"
)

// Node's options, as lists for words.In.
const (
	// NodeInline are those that leave it no script.
	NodeInline = "-e --eval -p --print -pe --run --test"
	// NodeValued are those whose value may be the next argument.
	NodeValued = `-r --require --import --loader --experimental-loader -C --conditions --env-file --env-file-if-exists
		--input-type --experimental-default-type --title --watch-path --inspect-port --debug-port --disable-warning --disable-proto
		--redirect-warnings --unhandled-rejections --dns-result-order --max-http-header-size --icu-data-dir --openssl-config --diagnostic-dir`
)

// NodeEntry returns the file that Node runs when it is given path, or "".
func NodeEntry(fsys *files.FS, path string) string {
	candidates := []string{path, path + ".js"}
	if npm := ReadNPMPackage(fsys, path); npm != nil && npm.Main != "" {
		main := filepath.Join(path, npm.Main)
		candidates = append(candidates, main, main+".js", filepath.Join(main, "index.js"))
	}
	for _, file := range append(candidates, filepath.Join(path, "index.js")) {
		if fsys.IsFile(file) {
			return file
		}
	}
	return ""
}
