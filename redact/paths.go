package redact

import (
	"fmt"
	"net/url"
	"os"
	"path"
	"slices"
	"strings"

	"selfcheck/internal/files"
	"selfcheck/internal/words"
)

// paths replaces the private start of a path with a numbered stand-in.
type paths struct {
	homes    []home
	dirs     map[string]bool
	files    map[string]bool
	modules  map[string]bool
	standIns map[string]string // by the directory that they replace
	counts   map[string]int    // of stand-ins, by kind
	kinds    map[string]string // what the disk said of a directory
}

type home struct {
	dir, shown string
	// encodings are the spellings of dir in cache names and URLs.
	encodings []string
}

const (
	kindCheckout = "checkout"
	kindVenv     = "venv"
	kindDir      = "dir"
)

func newPaths(o Options) *paths {
	p := &paths{
		dirs: map[string]bool{}, files: map[string]bool{}, modules: map[string]bool{},
		standIns: map[string]string{}, counts: map[string]int{}, kinds: map[string]string{},
	}
	for i, given := range o.Homes {
		shown := "~"
		if i > 0 {
			shown = fmt.Sprintf("<home-%d>", i+1)
		}
		for _, dir := range []string{normal(given), normal(files.Real(given))} {
			if _, known := p.homeOf(dir); known && i > 0 || !isAbsolute(dir) || dir == "/" {
				continue
			}
			p.homes = append(p.homes, home{dir: dir, shown: shown, encodings: encodings(dir)})
		}
	}
	for _, dir := range o.Dirs {
		p.dirs[p.expanded(dir)] = true
	}
	for _, module := range o.Modules {
		for part := range strings.SplitSeq(module, ".") {
			p.modules[part] = true
		}
	}
	return p
}

// NoteFiles says that these paths name files, whether or not they still exist,
// so that their own names are shown. Call it before anything is redacted.
func (r *Redactor) NoteFiles(names ...string) {
	if r.paths == nil {
		return
	}
	for _, name := range names {
		r.paths.files[r.paths.expanded(name)] = true
	}
}

func encodings(dir string) []string {
	if strings.Count(dir, "/") < 2 {
		return nil // "-root" is as likely the end of a word
	}
	return []string{
		strings.NewReplacer("/", "-", ".", "-", "_", "-", " ", "-", ":", "-").Replace(dir),
		url.PathEscape(dir), url.QueryEscape(dir),
		strings.ReplaceAll(dir, "/", "%2F"), strings.ReplaceAll(dir, "/", "%2f"),
	}
}

// normal gives a Windows path forward slashes, and cleans any path.
func normal(name string) string {
	if hasDrive(name) || strings.HasPrefix(name, `\\`) {
		name = strings.ToUpper(name[:1]) + name[1:]
		name = strings.ReplaceAll(name, `\`, "/")
	}
	return path.Clean(name)
}

func hasDrive(name string) bool {
	return len(name) > 2 && isLetter(name[0]) && name[1] == ':' && (name[2] == '\\' || name[2] == '/')
}

func isAbsolute(name string) bool {
	return strings.HasPrefix(name, "/") || strings.HasPrefix(name, "~/") || strings.HasPrefix(name, `\\`) || hasDrive(name)
}

func (p *paths) homeOf(name string) (home, bool) {
	for _, h := range p.homes {
		if name == h.dir || strings.HasPrefix(name, h.dir+"/") {
			return h, true
		}
	}
	return home{}, false
}

func (p *paths) expanded(name string) string {
	if strings.HasPrefix(name, "~/") && len(p.homes) > 0 {
		name = p.homes[0].dir + name[1:]
	}
	return normal(name)
}

func (p *paths) hide(name string) string {
	if name == "" {
		return ""
	}
	name = p.expanded(name)
	public := p.publicPrefix(name)
	if root, kind := p.root(name, public); root != "" {
		return p.standIn(root, kind) + p.maskEncodedHomes(name[len(root):])
	}
	private := name
	if public == "" {
		private = p.privateDir(name)
	}
	h, inHome := p.homeOf(name)
	switch {
	case inHome && (public != "" || len(private) <= len(h.dir)):
		return h.shown + p.maskEncodedHomes(name[len(h.dir):])
	case public != "" || private == "/" || private == ".":
		return p.maskEncodedHomes(name)
	}
	return p.standIn(private, kindDir) + name[len(private):]
}

// standIn gives every spelling of a directory the same name. Links other than
// a home are not followed, since a pack must be able to say where one leads.
func (p *paths) standIn(dir, kind string) string {
	if h, inHome := p.homeOf(dir); inHome {
		dir = h.shown + dir[len(h.dir):]
	} else if hasDrive(dir) {
		dir = lower(dir)
	}
	if p.standIns[dir] == "" {
		p.counts[kind]++
		p.standIns[dir] = "<" + kind + ">"
		if n := p.counts[kind]; n > 1 {
			p.standIns[dir] = fmt.Sprintf("<%s-%d>", kind, n)
		}
	}
	return p.standIns[dir]
}

// root finds the nearest private checkout or venv around name. What lies at or
// above a public prefix or a home is none: Homebrew, pyenv and dotfiles are
// repositories too, and their inner names are not a project's.
func (p *paths) root(name, public string) (root, kind string) {
	inSystem := slices.Contains(systemDirs, public) // where /usr/local and the like have the layout of a venv
	for dir := name; len(dir) > len(public) && dir != path.Dir(dir) && !p.holdsHome(dir); dir = path.Dir(dir) {
		kind := p.kindOf(dir)
		if kind == "" && !inSystem && looksLikeVenv(dir, name[len(dir):]) {
			kind = kindVenv
		}
		privateVenv := kind == kindVenv && (public == "" || !isToolsOwn(dir))
		if kind == kindCheckout || privateVenv {
			return dir, kind
		}
	}
	return "", ""
}

func (p *paths) holdsHome(dir string) bool {
	return slices.ContainsFunc(p.homes, func(h home) bool { return h.dir == dir || strings.HasPrefix(h.dir, dir+"/") })
}

// maxRemembered keeps a long log from filling memory with directories.
const maxRemembered = 1 << 14

func (p *paths) kindOf(dir string) string {
	kind, known := p.kinds[dir]
	if known || !isAbsolute(dir) {
		return kind
	}
	switch {
	case !files.IsDir(dir):
	case files.Exists(dir+"/pyvenv.cfg") || files.Exists(dir+"/conda-meta"):
		kind = kindVenv
	case files.Exists(dir + "/.git"):
		kind = kindCheckout
	}
	if len(p.kinds) == maxRemembered {
		clear(p.kinds)
	}
	p.kinds[dir] = kind
	return kind
}

// looksLikeVenv recognises a venv that is gone, or on another machine.
func looksLikeVenv(dir, tail string) bool {
	if words.In(path.Base(dir), ".venv venv") || strings.HasPrefix(tail, "/Lib/site-packages") {
		return true
	}
	parts := strings.SplitN(tail, "/", 5)
	return len(parts) > 3 && words.In(parts[1], "lib lib64") && strings.HasPrefix(parts[2], "py") && parts[3] == "site-packages"
}

// privateDir returns the start of name that must go: all but a file's own
// name and the conventional or importable directories just above it.
func (p *paths) privateDir(name string) string {
	for _, anchor := range []string{"/site-packages/", "/dist-packages/", "/node_modules/"} {
		if i := strings.Index(name+"/", anchor); i > 0 {
			return name[:i]
		}
	}
	dir := name
	if p.isFile(name) {
		dir = path.Dir(dir)
	}
	for dir != path.Dir(dir) && p.isTelling(dir) {
		dir = path.Dir(dir)
	}
	return dir
}

func (p *paths) isTelling(dir string) bool {
	base := path.Base(dir)
	return words.In(base, conventionalDirs) || p.modules[base] ||
		len(p.modules) > 0 && files.Exists(dir+"/__init__.py") && files.Exists(path.Dir(dir)+"/__init__.py")
}

// isFile errs towards directories, whose names are hidden.
func (p *paths) isFile(name string) bool {
	if p.dirs[name] {
		return false
	}
	if isAbsolute(name) {
		if info, err := os.Stat(name); err == nil {
			return !info.IsDir()
		}
	}
	return p.files[name] || namedLikeFile(name) || words.In(path.Base(path.Dir(name)), "bin sbin shims Scripts")
}

// maskEncodedHomes hides a path that a tool has flattened into one name.
func (p *paths) maskEncodedHomes(text string) string {
	for _, h := range p.homes {
		for _, encoded := range h.encodings {
			if !strings.Contains(text, encoded) {
				continue
			}
			pieces := strings.Split(text, encoded)
			for i, piece := range pieces[1:] {
				rest := strings.TrimLeftFunc(piece, func(c rune) bool { return c < 0x80 && isAlnum(byte(c)) || strings.ContainsRune("%._-", c) })
				pieces[i+1] = p.standIn(encoded+piece[:len(piece)-len(rest)], kindDir) + rest
			}
			text = strings.Join(pieces, "")
		}
	}
	return text
}
