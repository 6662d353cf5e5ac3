package install

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/nnlab-go/course/data"
	"github.com/nnlab-go/course/nnlab/internal/web"
)

// liteVersion is exact, since the browser's kernel is written against it.
const liteVersion = "0.7.4"

// JupyterLite returns a folder that holds JupyterLite's lab with no kernel, and its LICENSE.
func (s *Setup) JupyterLite(ctx context.Context) (string, error) {
	folder := filepath.Join(s.Cache, "tools", "jupyterlite-"+liteVersion)
	return folder, s.once(ctx, folder, "Setting up JupyterLite", func() error {
		conda := firstConda()
		if conda == "" {
			return errors.New("a site needs JupyterLite, and micromamba, which can install it, was not found. " + getMicromamba)
		}
		work := folder + ".new"
		env, app := filepath.Join(work, "env"), filepath.Join(work, "app")
		os.RemoveAll(work)
		defer os.RemoveAll(work)
		if _, err := output(s.installerCommand(ctx, condaCreate(conda, env, "jupyterlite-core="+liteVersion))); err != nil {
			return fmt.Errorf("JupyterLite could not be installed. Check the network and try again.\n\n%w", err)
		}
		build := command(ctx, python(env), "-I", "-m", "jupyterlite_core", "build", "--apps=lab", "--no-sourcemaps", "--no-unused-shared-packages", "--output-dir="+app)
		build.Dir = work
		if _, err := output(build); err != nil {
			return err
		}
		licences, _ := filepath.Glob(filepath.Join(env, "lib/*/site-packages/jupyterlite_core-*/licenses/LICENSE"))
		if len(licences) == 0 {
			return errors.New("JupyterLite came without its licence")
		}
		return errors.Join(os.Rename(licences[0], filepath.Join(app, "LICENSE")), os.Rename(app, folder))
	})
}

// Wasm is Go and nnlab, built for the browser.
type Wasm struct {
	Compile, Link, First, Full string // the programs' paths
	GoRoot, Source             string
	ForCells                   []WasmPackage // with all that they import
	InNnlab                    []WasmPackage
	Assets                     web.Assets
}

// WasmPackage is a package as "go list" describes it.
type WasmPackage struct {
	ImportPath, Name, Dir string
	Export                string // the path of its archive
	GoFiles, Imports      []string
	Module                *struct{ Path, Version, Dir string }
}

const wasmPrograms = "./nnlab/cmd/internal/lite/wasm/"

// BuildWasm builds those, with the toolkit and some more packages for cells. The table that has no licence is left out.
func (s *Setup) BuildWasm(ctx context.Context, more ...string) (w Wasm, err error) {
	if err := s.unpack(ctx); err != nil {
		return w, err
	}
	defer s.announce("Building Go and nnlab for the browser (the first time takes a few minutes)")()
	tools := filepath.Join(s.Cache, "tools", "go-for-browser")
	lock, err := s.lock(ctx, tools)
	if err != nil {
		return w, err
	}
	defer lock.Close()
	overlay := s.in("browser", "overlay.json")
	if err := writeJSON(overlay, object{"Replace": object{filepath.Join(s.sourceFolder(), "data", data.Unlicensed): ""}}); err != nil {
		return w, err
	}
	goWasm := func(verb string, args ...string) (string, error) {
		flags := []string{s.goPath, verb, "-trimpath", "-pgo=off", "-buildvcs=false", "-gcflags=all=-dwarf=false", "-overlay=" + overlay}
		cmd := s.goCommand(ctx, append(flags, args...)...)
		cmd.Env = append(cmd.Env, "GOOS=js", "GOARCH=wasm", "GOWASM=", "GOEXPERIMENT=")
		return output(cmd)
	}
	list := func(args ...string) (packages []WasmPackage, err error) {
		listing, err := goWasm("list", append([]string{"-deps", "-json=ImportPath,Name,Dir,Export,GoFiles,Imports,Module"}, args...)...)
		for decoder := json.NewDecoder(strings.NewReader(listing)); err == nil && decoder.More(); {
			packages = append(packages, WasmPackage{})
			err = decoder.Decode(&packages[len(packages)-1])
		}
		return packages, err
	}

	w = Wasm{
		Compile: filepath.Join(tools, "compile"), Link: filepath.Join(tools, "link"),
		First: s.in("browser", "first"), Full: s.in("browser", "full"),
		GoRoot: filepath.Join(s.goPath, "..", ".."), Source: s.sourceFolder(), Assets: s.assets(),
	}
	toolkit, toolkitErr := s.toolkit(ctx)
	_, toolsErr := goWasm("build", "-ldflags=-w", "-o", tools+"/", "cmd/compile", "cmd/link")
	_, firstErr := goWasm("build", "-ldflags=-s -w", "-tags=nnlab_drawing", "-o", w.First, wasmPrograms+"first")
	_, fullErr := goWasm("build", "-ldflags=-s -w", "-o", w.Full, wasmPrograms+"full")
	if err := errors.Join(toolkitErr, toolsErr, firstErr, fullErr); err != nil {
		return w, err
	}
	var cellsErr, nnlabErr error
	w.ForCells, cellsErr = list(slices.Concat([]string{"-export", "-tags=nnlab_kernel"}, toolkit, more)...)
	w.InNnlab, nnlabErr = list(wasmPrograms + "...")
	return w, errors.Join(cellsErr, nnlabErr, s.makeAssets(ctx))
}
