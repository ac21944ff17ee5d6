package gather

import (
	"path/filepath"
	"slices"

	"selfcheck/checks/internal/reader/dist"
	"selfcheck/internal/files"
)

// A BuiltCopy is a runner's build and its source.
type BuiltCopy struct {
	*Distribution
	Source     *Source
	Comparison *Comparison
}

func (r *Reader) serverFile(s *Server) {
	s.File = r.Place(s.Path)
	if s.File.Installed {
		return
	}
	for dir := range files.Upwards(filepath.Dir(s.File.Real)) {
		root, name := filepath.Dir(dir), filepath.Base(dir)
		built := slices.Contains([]string{"dist", "build", "out", "target"}, name) || name == "lib" && r.Files.Exists(filepath.Join(root, "tsconfig.json"))
		if source := filepath.Join(root, "src"); built && r.Files.IsDir(source) && !r.Files.IsDir(s.File.Real) {
			s.Output = r.Output(s.File.Real, source)
			break
		}
	}
	s.Git = r.Status(s.File)
}

func (r *Reader) serverModules(s *Server) {
	// Without any module, the interpreter is still judged.
	modules := append([]string{"sys"}, s.Imports...)
	if s.Module != "" {
		modules = []string{s.Module, s.Module + ".__main__"}
	}
	in := r.Interpreter(s.Launch, modules...)
	if s.Module == "" {
		if s.Path != "" {
			r.serverFile(s)
		}
		for _, module := range modules {
			s.Needs = append(s.Needs, r.importIn(in, module))
		}
	} else {
		s.Main = r.importIn(in, s.Module)
	}
	if s.AsMain && s.Main.Found != nil && s.Main.Found.IsPackage {
		s.Needs = []*Import{r.importIn(in, modules[1])}
	}
	for _, im := range append(s.Needs, s.Main) {
		if im != nil && im.Err == nil && im.Found == nil {
			s.Unsynced = s.Unsynced || s.Sync.Supplies(im.Module)
		}
	}
	if p := s.Package; in.Err == nil && p != nil && p.Dist != nil && p.Dist.Kind == dist.FromDirectory && r.Files.IsDir(p.Dist.Source) {
		source := r.Source(p.Dist, p.Dist.Source)
		s.Copy = &BuiltCopy{&Distribution{Name: p.Dist.Name, Interpreter: in, Dist: p.Dist}, source, r.Installed(p.Dist, source)}
	}
	// A runner is meant to start its own copy, even from within that project.
	if s.Main != nil && s.Package != nil && s.Main.Found != nil && s.Main.Found.Owner == s.Package.Dist {
		s.Main.Here = nil
	}
}
