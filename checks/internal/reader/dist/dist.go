// Package dist reads what installers record about Python distributions.
package dist

import (
	"cmp"
	"encoding/json"
	"net/url"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"selfcheck/checks/internal/reader/pyname"
	"selfcheck/internal/files"
)

// A Dist is one installed distribution.
type Dist struct {
	// Files is the view that it was read through.
	Files *files.FS
	// Dir is the metadata directory, and Site the directory it was installed into.
	Dir, Site string
	// Name and Version are those of the metadata, else those in the name of Dir.
	Name, Version string
	// Installer is in lower case, and empty when nothing says.
	Installer string
	Kind      Kind
	// Source is the local directory that it was installed from, if recorded.
	Source string
	// URL is where it came from, and Subdirectory the project there. A release from an index has neither.
	URL, Subdirectory string
	// Ref is the revision that a git install asked for, and Commit the one that it got.
	Ref, Commit string
	// ArchiveSHA256 is the digest of the wheel or sdist at URL, if recorded.
	ArchiveSHA256 string
	// Requires holds the names of the distributions that it needs, and Extras those that only an extra does.
	Requires, Extras []string
	// Needs has the same in full, with versions and markers.
	Needs Needs
	// Scripts maps each command to the module of its entry point, and EntryPoints to its module:function.
	Scripts, EntryPoints map[string]string
	// Entries are the entry points of every group, in the order of their file.
	Entries []Entry
	// Record is the list of files that conda or dpkg keeps, else RECORD, and nil when there is neither.
	Record Record
	// Hooks are read only for an editable install, or a damaged one that may be editable.
	Hooks []Hook
	// Damage holds an error for each metadata file that could not be understood.
	Damage []error

	// declared are the import names that the metadata states.
	declared []string
	// incomplete reports that RECORD is damaged or gone, so that any unlisted file in Site may be its own.
	incomplete bool
	pkg        *systemPackage
}

// An Entry is an entry point: a command, or a plug-in that another program loads.
type Entry struct{ Group, Name, Module string }

// Kind says how a distribution was installed.
type Kind int

const (
	// Regular is a copy from an index or an archive.
	Regular Kind = iota
	// FromDirectory is a copy built from Source.
	FromDirectory
	// FromGit is a copy built from a commit.
	FromGit
	// Editable leads to Source through its Hooks.
	Editable
	// Leftover is the egg-info that a build leaves in a checkout. Nobody
	// installed it, but importlib.metadata reads it all the same.
	Leftover
)

func load(fsys *files.FS, site, name string) *Dist {
	d := &Dist{Files: fsys, Dir: filepath.Join(site, name), Site: site, Scripts: map[string]string{}, EntryPoints: map[string]string{}}
	d.Name, d.Version = splitName(name)
	var pkg *systemPackage
	switch filepath.Ext(name) {
	case ".dist-info":
		d.readMetadata(filepath.Join(d.Dir, "METADATA"))
		d.Installer = parseInstaller(d.optional("INSTALLER"))
		pkg = d.findPackage(filepath.Join(d.Dir, "METADATA"))
		d.readRecord()
		d.readDirectURL()
		d.readHooks()
	case ".egg-link":
		d.readEggLink()
	case ".egg":
		d.Site, d.Dir = d.Dir, filepath.Join(d.Dir, "EGG-INFO")
	default:
		d.readEggInfo()
		pkg = d.findPackage(d.eggMetadata())
	}
	if d.Installer == "" && filepath.Base(site) == "dist-packages" && !strings.Contains(site, "/local/") {
		d.Installer = "debian"
	}
	d.declared = append(d.declared, strings.Fields(strings.ReplaceAll(d.optional("top_level.txt"), "/", "."))...)
	d.parseEntryPoints(d.optional("entry_points.txt"))
	if pkg != nil {
		d.adopt(pkg)
	}
	return d
}

func parseInstaller(text string) string {
	return strings.ToLower(strings.TrimSpace(files.Lines(text)[0]))
}

// splitName reads name-version.dist-info and name-version-py3.11.egg-info.
func splitName(entry string) (name, version string) {
	stem := strings.TrimSuffix(entry, filepath.Ext(entry))
	for i := 1; i+1 < len(stem) && !strings.HasSuffix(entry, ".egg-link"); i++ {
		if stem[i] == '-' && stem[i+1] >= '0' && stem[i+1] <= '9' {
			version, _, _ = strings.Cut(stem[i+1:], "-")
			return stem[:i], version
		}
	}
	return stem, ""
}

// optional reads a metadata file that need not exist.
func (d *Dist) optional(name string) string {
	text, err := d.Files.ReadText(filepath.Join(d.Dir, name))
	if err != nil && !files.Absent(err) {
		d.Damage = append(d.Damage, err)
	}
	return text
}

func (d *Dist) readMetadata(path string) {
	text, err := d.Files.ReadText(path)
	if !d.parseMetadata(text) {
		d.Damage = append(d.Damage, cmp.Or(err, error(&files.SyntaxError{Path: path, Want: "metadata with a Name and a Version"})))
	}
}

func (d *Dist) parseMetadata(text string) bool {
	headers := map[string][]string{}
	for line := range strings.Lines(text) {
		if strings.TrimRight(line, "\r\n") == "" {
			break
		}
		key, value, _ := strings.Cut(line, ":")
		key = strings.ToLower(key)
		headers[key] = append(headers[key], strings.TrimSpace(value))
	}
	name, version := cmp.Or(headers["name"]...), cmp.Or(headers["version"]...)
	if name == "" || version == "" {
		return false
	}
	d.Name, d.Version = name, version
	d.Needs.Python = strings.Join(strings.Fields(cmp.Or(headers["requires-python"]...)), "")
	for _, requirement := range headers["requires-dist"] {
		d.Needs.Requirements = append(d.Needs.Requirements, ParseRequirement(requirement))
		_, marker, _ := strings.Cut(requirement, ";")
		d.require(requirement, strings.Contains(marker, "extra"))
	}
	for _, name := range headers["import-name"] {
		d.declared = append(d.declared, pyname.OfRequirement(name))
	}
	return true
}

func (d *Dist) require(requirement string, inExtra bool) {
	switch name := pyname.OfRequirement(requirement); {
	case name == "":
	case inExtra:
		d.Extras = append(d.Extras, name)
	default:
		d.Requires = append(d.Requires, name)
	}
}

func (d *Dist) readDirectURL() {
	path := filepath.Join(d.Dir, "direct_url.json")
	// Conda's file names the machine that built the package.
	text, err := d.Files.ReadText(path)
	if d.Installer == "conda" || files.Absent(err) {
		return
	}
	var direct struct {
		URL          string
		Subdirectory string
		DirInfo      *struct{ Editable bool } `json:"dir_info"`
		VCSInfo      *struct {
			Ref    string `json:"requested_revision"`
			Commit string `json:"commit_id"`
		} `json:"vcs_info"`
		Archive struct{ Hashes struct{ SHA256 string } } `json:"archive_info"`
	}
	if json.Unmarshal([]byte(text), &direct) != nil || direct.URL == "" {
		d.Damage = append(d.Damage, cmp.Or(err, error(&files.SyntaxError{Path: path, Want: "valid JSON with a url"})))
		return
	}
	d.URL, d.Subdirectory, d.ArchiveSHA256 = direct.URL, direct.Subdirectory, direct.Archive.Hashes.SHA256
	switch {
	case direct.VCSInfo != nil && direct.VCSInfo.Commit == "":
		d.Damage = append(d.Damage, &files.SyntaxError{Path: path, Want: "a record with a commit_id"})
		return
	case direct.VCSInfo != nil:
		d.Kind, d.Ref, d.Commit = FromGit, direct.VCSInfo.Ref, direct.VCSInfo.Commit
	case direct.DirInfo != nil && direct.DirInfo.Editable:
		d.Kind = Editable
	case direct.DirInfo != nil:
		d.Kind = FromDirectory
	default:
		return
	}
	if dir := LocalPath(direct.URL); dir != "" {
		d.Source = filepath.Join(dir, direct.Subdirectory)
	} else if d.Kind != FromGit {
		d.Damage = append(d.Damage, &files.SyntaxError{Path: path, Want: "a record of a local directory"})
	}
}

// LocalPath returns the path of a file: URL, or "".
func LocalPath(address string) string {
	parsed, err := url.Parse(address)
	if err != nil || parsed.Scheme != "file" || parsed.Path == "" {
		return ""
	}
	if runtime.GOOS == "windows" {
		return filepath.FromSlash(strings.TrimPrefix(parsed.Path, "/"))
	}
	return filepath.Clean(parsed.Path)
}

// eggMetadata returns the file with the name and version. distutils writes no directory around it.
func (d *Dist) eggMetadata() string {
	if d.Files.IsDir(d.Dir) {
		return filepath.Join(d.Dir, "PKG-INFO")
	}
	return d.Dir
}

func (d *Dist) readEggInfo() {
	d.readMetadata(d.eggMetadata())
	inExtra, requires := false, d.optional("requires.txt")
	if len(d.Needs.Requirements) == 0 {
		d.Needs.Requirements = parseRequiresTxt(requires)
	}
	for _, line := range files.Lines(requires) {
		if strings.HasPrefix(line, "[") {
			inExtra = !strings.HasPrefix(line, "[:") // a marker alone
		}
		d.require(line, inExtra)
	}
	if d.Kind != Editable && !IsSite(d.Site) {
		d.Kind = Leftover
	}
}

// readEggLink reads a legacy editable install, whose metadata stays in the checkout.
func (d *Dist) readEggLink() {
	text, err := d.Files.ReadText(d.Dir)
	lines := append(files.Lines(text), "")
	lines[0] = strings.TrimSpace(lines[0])
	if lines[0] == "" {
		d.Damage = append(d.Damage, cmp.Or(err, error(&files.SyntaxError{Path: d.Dir, Line: 1, Want: "a path"})))
		return
	}
	code := d.Files.Join(d.Site, lines[0])
	d.Kind, d.Source = Editable, filepath.Join(code, strings.TrimSpace(lines[1]))
	for _, line := range ReadPth(d.Files, filepath.Join(d.Site, "easy-install.pth")) {
		if d.Files.Same(line.Dir, code) {
			d.Hooks = append(d.Hooks, Hook{Line: line})
		}
	}
	for _, info := range d.Files.Glob(code, "*.egg-info") {
		if name, _ := splitName(filepath.Base(info)); pyname.Same(name, d.Name) {
			d.Dir = info
			d.readEggInfo()
		}
	}
}

func (d *Dist) parseEntryPoints(text string) {
	group := ""
	for _, line := range files.Lines(text) {
		line = strings.TrimSpace(line)
		if strings.HasPrefix(line, "[") {
			group = strings.Trim(line, "[] ")
			continue
		}
		name, target, isEntry := strings.Cut(line, "=")
		if !isEntry || line[0] == '#' || line[0] == ';' {
			continue
		}
		name, target = strings.TrimSpace(name), pyname.EntryPoint(target)
		module, _, _ := strings.Cut(target, ":")
		d.Entries = append(d.Entries, Entry{group, name, module})
		if group == "console_scripts" || group == "gui_scripts" {
			d.Scripts[name], d.EntryPoints[name] = module, target
		}
	}
}

// IsSite reports whether dir is one that installers copy packages into.
func IsSite(dir string) bool {
	name := filepath.Base(dir)
	return name == "site-packages" || name == "dist-packages"
}

// InSite reports whether path lies below such a directory.
func InSite(path string) bool {
	return slices.ContainsFunc(slices.Collect(files.Upwards(path)), IsSite)
}

// Modules returns the top-level import names that the metadata gives away. A
// shared namespace is replaced by this distribution's packages in it. For an
// editable install with a plain path hook, there may be none.
func (d *Dist) Modules() []string {
	var modules []string
	for rel := range d.Record {
		if d.Record.inPackage(rel) {
			continue // its __init__.py stands for it
		}
		if module := pyname.OfFile(rel); module != "" && !d.isHookFile(rel) {
			modules = append(modules, module)
		}
	}
	for _, hook := range d.Hooks {
		for module := range hook.Map {
			modules = append(modules, module)
		}
	}
	if len(modules) == 0 {
		modules = slices.DeleteFunc(slices.Clone(d.declared), func(name string) bool { return !pyname.IsModule(name) })
	}
	return pyname.Outermost(modules)
}

// Claims reports whether the distribution is, or says that it has, a module.
func (d *Dist) Claims(module string) bool {
	return pyname.Same(d.Name, module) || slices.ContainsFunc(d.Modules(), func(own string) bool {
		return pyname.Within(module, own) || pyname.Within(own, module)
	})
}
