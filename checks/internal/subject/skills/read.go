package skills

import (
	"io/fs"
	"path/filepath"
	"strings"

	"selfcheck/checks/internal/core"
	"selfcheck/checks/internal/reader/project"
	"selfcheck/checks/internal/subject/checkout"
	"selfcheck/internal/files"
)

// Read lists the skills in a directory.
func Read(r *core.Readers, dir string) *Bundle {
	entries, err := r.Files.List(dir)
	b := &Bundle{Dir: dir, Err: err}
	for _, entry := range entries {
		path := filepath.Join(dir, entry.Name())
		s := &Skill{}
		inside, err := r.Files.List(path)
		meantAsDir := entry.IsDir() || entry.Type()&fs.ModeSymlink != 0 && !r.Files.IsFile(path)
		if err != nil && meantAsDir {
			s.File, s.Err = path, err
		}
		for _, file := range inside {
			if file.Name() == "SKILL.md" || s.File == "" && strings.EqualFold(file.Name(), "SKILL.md") {
				s.File = filepath.Join(path, file.Name())
				var head []byte
				head, s.Err = r.Files.Head(s.File, 4096)
				s.Blank = strings.TrimSpace(files.Text(head)) == ""
			}
		}
		isProject := r.Files.Exists(filepath.Join(path, "pyproject.toml"))
		if s.File == "" && isProject {
			b.Unlisted = append(b.Unlisted, entry.Name())
		}
		if s.File == "" || strings.HasPrefix(entry.Name(), ".") {
			continue
		}
		// A skill that is shipped in node_modules or site-packages is no checkout, and all below it is its own.
		s.Place = checkout.ReadPlace(r, path)
		s.IsRoot = s.IsRoot && !s.Installed
		if isProject {
			s.Project = project.Read(r.Files, path)
			s.Modules = s.Project.Main()
		}
		b.Skills = append(b.Skills, s)
	}
	return b
}
