package launch

import (
	"path/filepath"
	"slices"

	"selfcheck/checks/internal/core"
	"selfcheck/checks/internal/reader/dist"
	"selfcheck/checks/internal/reader/launcher"
	"selfcheck/checks/internal/subject/artifact"
	"selfcheck/checks/internal/subject/checkout"
	"selfcheck/checks/internal/subject/imports"
	"selfcheck/checks/internal/subject/install"
	"selfcheck/checks/internal/subject/interpreter"
	"selfcheck/internal/files"
)

func readFile(r *core.Readers, s *Resolution) {
	s.File = checkout.ReadPlace(r, s.Path)
	if s.File.Installed {
		return
	}
	for dir := range files.Upwards(filepath.Dir(s.File.Real)) {
		root, name := filepath.Dir(dir), filepath.Base(dir)
		built := slices.Contains([]string{"dist", "build", "out", "target"}, name) || name == "lib" && r.Files.Exists(filepath.Join(root,
			"tsconfig.json"))
		if source := filepath.Join(root, "src"); built && r.Files.IsDir(source) && !r.Files.IsDir(s.File.Real) {
			s.Output = artifact.ReadOutput(r, s.File.Real, source)
			break
		}
	}
	s.Git = checkout.ReadStatus(r, s.File)
}

func builtFromDirectory(p *launcher.Package) bool {
	return p != nil && p.Dist != nil && p.Dist.Kind == dist.FromDirectory
}

func readModules(r *core.Readers, s *Resolution) {
	// Without any module, the interpreter is still judged.
	modules := append([]string{"sys"}, s.Imports...)
	if s.Module != "" {
		modules = []string{s.Module, s.Module + ".__main__"}
	}
	in := interpreter.Read(r, s.Launch, modules...)
	if s.Module == "" {
		if s.Path != "" {
			readFile(r, s)
		}
		for _, module := range modules {
			s.Needs = append(s.Needs, imports.ReadIn(r, in, module))
		}
	} else {
		s.Main = imports.ReadIn(r, in, s.Module)
	}
	if s.AsMain && s.Main.Found != nil && s.Main.Found.IsPackage {
		s.Needs = []*imports.Import{imports.ReadIn(r, in, modules[1])}
	}
	if s.Main != nil && s.HasOperand {
		s.HandsOver = s.HandsOver || slices.ContainsFunc(s.imports(), func(im *imports.Import) bool {
			return im.Found != nil && launcher.ModuleRunsItsArguments(r.Files, im.Found.At.Real)
		})
	}
	for _, im := range append(s.Needs, s.Main) {
		if im != nil && im.Err == nil && im.Found == nil {
			s.Unsynced = s.Unsynced || s.Sync.Supplies(im.Module)
		}
	}
	if p := s.Package; in.Err == nil && builtFromDirectory(p) && r.Files.IsDir(p.Dist.Source) {
		source := install.ReadSource(r, p.Dist, p.Dist.Source)
		s.Copy = &BuiltCopy{
			Distribution: &install.Distribution{Name: p.Dist.Name, Interpreter: in, Dist: p.Dist},
			Source:       source,
			Comparison:   install.ReadComparison(r, p.Dist, source),
		}
	}
}
