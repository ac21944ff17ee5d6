package redact

import (
	"fmt"
	"net/url"
	"path"
	"slices"
	"strings"

	"selfcheck/internal/files"
	"selfcheck/internal/words"
)

// paths replaces the private start of a path with a numbered stand-in.
type paths struct {
	disk     *files.FS
	homes    []home
	dirs     map[string]bool
	files    map[string]bool
	modules  map[string]bool
	standIns map[string]string // by the directory that they replace
	counts   map[string]int    // of stand-ins, by kind
	kinds    map[string]string // what the disk said of a directory
	recent   map[string]string // how the latest paths in free text were shown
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
		disk: diskFor(o),
		dirs: map[string]bool{}, files: map[string]bool{}, modules: map[string]bool{},
		standIns: map[string]string{}, counts: map[string]int{}, kinds: map[string]string{}, recent: map[string]string{},
	}
	for i, given := range o.Homes {
		shown := "~"
		if i > 0 {
			shown = fmt.Sprintf("<home-%d>", i+1)
		}
		for _, dir := range []string{normal(given), normal(p.disk.Real(given))} {
			_, known := p.homeOf(dir)
			if isRepeat := known && i > 0; isRepeat || !isAbsolute(dir) || dir == "/" {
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
	return len(name) > 2 && name[1] == ':' && isLetter(name[0]) && (name[2] == '\\' || name[2] == '/')
}

func isAbsolute(name string) bool {
	return strings.HasPrefix(name, "/") || strings.HasPrefix(name, "~/") || strings.HasPrefix(name, `\\`) || hasDrive(name)
}

// isWithin reports whether name is dir or lies below it. On a drive, letter case is ignored.
func isWithin(name, dir string) bool {
	if hasDrive(dir) {
		return hasFoldedPrefix(name+"/", dir+"/")
	}
	return name == dir || strings.HasPrefix(name, dir+"/")
}

func (p *paths) homeOf(name string) (home, bool) {
	for _, h := range p.homes {
		if isWithin(name, h.dir) {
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

// mostEmbedded bounds the work on a name that is one path after another.
const mostEmbedded = 8

// hide also hides a path that is embedded in the part of name that is shown.
func (p *paths) hide(name string) string {
	var shown string
	for count := 0; name != ""; count++ {
		if count > mostEmbedded {
			return shown + Mask
		}
		head, tail := p.hideHead(p.expanded(name))
		at, embedded := p.embeddedIn(tail)
		shown, name = shown+head+p.maskEncodedHomes(tail[:at]), embedded
	}
	return shown
}

// embeddedIn finds another path in the tail of one: a home, as in a mirrored tree, or
// the next of a list or a command line. With none, at is the end of tail.
func (p *paths) embeddedIn(tail string) (at int, name string) {
	for i := range len(tail) {
		start, found := p.homeStart(tail[i:])
		if !found && i > 0 && strings.IndexByte(" \t=:;,\"'", tail[i-1]) >= 0 {
			start, found = p.startAt(tail, i)
		}
		if found {
			return i, start.meaning + tail[i+start.length:]
		}
	}
	return len(tail), ""
}

// hideHead returns what is shown for the private start of name, and the rest of name.
func (p *paths) hideHead(name string) (head, tail string) {
	public := p.publicPrefix(name)
	if root, kind := p.root(name, public); root != "" {
		return p.standIn(root, kind), name[len(root):]
	}
	private := name
	if public == "" {
		private = p.privateDir(name)
	}
	h, inHome := p.homeOf(name)
	switch {
	case inHome && (public != "" || len(private) <= len(h.dir)):
		return h.shown, name[len(h.dir):]
	case public != "" || private == "/" || private == ".":
		return public, name[len(public):]
	}
	return p.standIn(private, kindDir), name[len(private):]
}

// standIn gives every spelling of a directory the same name. Links other than
// a home are not followed, since a pack must be able to say where one leads.
func (p *paths) standIn(dir, kind string) string {
	onDrive := hasDrive(dir)
	if h, inHome := p.homeOf(dir); inHome {
		dir = h.shown + dir[len(h.dir):]
	}
	if onDrive {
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
		privateVenv := kind == kindVenv && (public == "" || !p.isToolsOwn(dir))
		if kind == kindCheckout || privateVenv {
			return dir, kind
		}
	}
	return "", ""
}

func (p *paths) holdsHome(dir string) bool {
	return slices.ContainsFunc(p.homes, func(h home) bool { return isWithin(h.dir, dir) })
}

// maxRemembered keeps a long log from filling memory with directories.
const maxRemembered = 1 << 14

func (p *paths) kindOf(dir string) string {
	kind, known := p.kinds[dir]
	if known || !isAbsolute(dir) {
		return kind
	}
	switch {
	case !p.disk.IsDir(dir):
	case p.disk.Exists(dir+"/pyvenv.cfg") || p.disk.Exists(dir+"/conda-meta"):
		kind = kindVenv
	case p.disk.Exists(dir + "/.git"):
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
	if len(parts) < 4 {
		return false
	}
	return words.In(parts[1], "lib lib64") && strings.HasPrefix(parts[2], "py") && parts[3] == "site-packages"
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
	if words.In(base, conventionalDirs) || p.modules[base] {
		return true
	}
	return len(p.modules) > 0 && p.isSubpackage(dir)
}

func (p *paths) isSubpackage(dir string) bool {
	return p.disk.Exists(dir+"/__init__.py") && p.disk.Exists(path.Dir(dir)+"/__init__.py")
}

// isFile errs towards directories, whose names are hidden.
func (p *paths) isFile(name string) bool {
	if p.dirs[name] {
		return false
	}
	if isAbsolute(name) {
		if info, err := p.disk.Stat(name); err == nil {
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
