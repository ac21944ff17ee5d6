//go:build unix && realtools

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"text/template"
)

// A layout is one way in which a build backend lays out and installs a project.
type layout struct {
	Name              string
	Requires, Backend string
	// Package is the directory of the module Module in the checkout.
	Package, Module string
	// Settings is appended to pyproject.toml, and Files to the script's archive.
	Settings, Files string
	// Mode is the editable mode that is passed to the backend.
	Mode string
	// Frozen reports whether the editable install has a fixed list of files.
	Frozen bool
	// Compiled is a module built from fast.c.
	Compiled string
	// OnlyUV is set for the backend that is built into uv.
	OnlyUV bool
	// BuiltOnce reports that an import does not rebuild the extension.
	BuiltOnce bool
}

const (
	extension = `-- repo/fast.c --
#include <Python.h>
static struct PyModuleDef fast = {PyModuleDef_HEAD_INIT, "fast"};
PyMODINIT_FUNC PyInit_fast(void) { return PyModule_Create(&fast); }
`
	mesonFiles = extension + `-- repo/meson.build --
project('acme-kit', 'c')
py = import('python').find_installation(pure: false)
py.install_sources('src/acme/__init__.py', 'src/acme/core.py', subdir: 'acme')
py.extension_module('fast', 'fast.c', install: true, subdir: 'acme')
`
	cmakeFiles = extension + `-- repo/CMakeLists.txt --
cmake_minimum_required(VERSION 3.26)
project(acme C)
find_package(Python COMPONENTS Interpreter Development.Module REQUIRED)
python_add_library(fast MODULE fast.c WITH_SOABI)
install(TARGETS fast DESTINATION acme)
`
	cargoFiles = `-- repo/Cargo.toml --
[package]
name = "acme-helper"
version = "1.0.0"
edition = "2021"
-- repo/src/main.rs --
fn main() {}
`
)

func layouts() []layout {
	in := func(requires, backend string) func(name, dir, settings string, l layout) layout {
		return func(name, dir, settings string, l layout) layout {
			l.Name, l.Requires, l.Backend, l.Package, l.Settings = name, requires, backend, dir, settings
			l.Module = strings.ReplaceAll(dir[strings.Index(dir, "acme"):], "/", ".")
			return l
		}
	}
	setuptools, hatchling := in("setuptools", "setuptools.build_meta"), in("hatchling", "hatchling.build")
	pdm, scikit := in("pdm-backend", "pdm.backend"), in("scikit-build-core", "scikit_build_core.build")
	const hatchWheel, scikitWheel = "[tool.hatch.build.targets.wheel]\npackages = ['src/acme']\n", "[tool.scikit-build]\nwheel.packages = ['src/acme']\n"
	return []layout{
		setuptools("setuptools_src", "src/acme", "", layout{}),
		setuptools("setuptools_flat", "acme", "", layout{}),
		setuptools("setuptools_strict", "src/acme", "", layout{Mode: "strict", Frozen: true}),
		setuptools("setuptools_strict_flat", "acme", "", layout{Mode: "strict", Frozen: true}),
		setuptools("setuptools_compat", "acme", "", layout{Mode: "compat"}),
		setuptools("setuptools_namespace", "src/acme/kit", "", layout{}),
		setuptools("setuptools_namespace_flat", "acme/kit", "[tool.setuptools.packages.find]\ninclude = ['acme*']", layout{}),
		hatchling("hatchling", "src/acme", hatchWheel, layout{}),
		hatchling("hatchling_exact", "src/acme", hatchWheel+"dev-mode-exact = true", layout{}),
		in("flit_core", "flit_core.buildapi")("flit", "src/acme", "[tool.flit.module]\nname = 'acme'", layout{}),
		in("poetry-core", "poetry.core.masonry.api")("poetry", "src/acme", "[tool.poetry]\npackages = [{include = 'acme', from = 'src'}]", layout{}),
		pdm("pdm", "src/acme", "", layout{}),
		pdm("pdm_editables", "src/acme", "[tool.pdm.build]\neditable-backend = 'editables'", layout{}),
		in("uv_build", "uv_build")("uv_build", "src/acme", "[tool.uv.build-backend]\nmodule-name = 'acme'", layout{OnlyUV: true}),
		in("maturin", "maturin")("maturin", "python/acme", "[tool.maturin]\nbindings = 'bin'\npython-source = 'python'\nmodule-name = 'acme'", layout{Files: cargoFiles}),
		in("meson-python", "mesonpy")("meson", "src/acme", "", layout{Files: mesonFiles, Compiled: "acme.fast", Frozen: true}),
		scikit("scikit_build", "src/acme", scikitWheel, layout{Files: cmakeFiles, Compiled: "acme.fast", BuiltOnce: true}),
		scikit("scikit_build_rebuild", "src/acme", scikitWheel+"build-dir = 'build'\neditable.rebuild = true", layout{Files: cmakeFiles, Compiled: "acme.fast"}),
	}
}

// TestRealInstallers runs testdata/installer.txtar.tmpl for each layout, with pip and with uv.
func TestRealInstallers(t *testing.T) {
	script, dir := template.Must(template.ParseFiles("testdata/installer.txtar.tmpl")), t.TempDir()
	for _, l := range layouts() {
		for installer, command := range map[string]string{"pip": ".venv/bin/python -m pip install", "uv": "uv pip install --python .venv"} {
			if l.OnlyUV && installer != "uv" {
				continue
			}
			if !l.OnlyUV {
				command += " --no-build-isolation"
			}
			var text strings.Builder
			if err := script.Execute(&text, struct {
				layout
				Installer, Install string
			}{l, installer, command + " --no-deps"}); err != nil {
				t.Fatal(err)
			}
			if err := os.WriteFile(filepath.Join(dir, l.Name+"_"+installer+".txtar"), []byte(text.String()), 0o644); err != nil {
				t.Fatal(err)
			}
		}
	}
	// rustup's cargo finds no toolchain from a script's own home.
	rust, err := exec.Command("rustc", "--print", "sysroot").Output()
	if err != nil {
		t.Fatalf("maturin needs rustc: %v", err)
	}
	runScripts(t, dir, append(offlineEnv(t), "RUST="+strings.TrimSpace(string(rust)))...)
}
