package install

import (
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"sync"

	"github.com/nnlab-go/course/nnlab/cmd/internal/kernel"
	"github.com/nnlab-go/course/nnlab/internal/backend"
)

// ServeKernel runs GoNB for the client that wrote connectionFile, until either
// stops it or ctx ends. Call it after Kernel. Completion needs gopls, which
// costs time and memory that a notebook run without a browser can spare.
func (s *Setup) ServeKernel(ctx context.Context, connectionFile string, completion bool) error {
	held, err := s.hold()
	if err != nil {
		return err
	}
	defer held.Close()
	folder, err := s.newKernelFolder(connectionFile)
	if err != nil {
		return err
	}
	defer folder.Close()
	builder, err := s.newBuilder()
	if err != nil {
		return err
	}
	forShim, err := json.Marshal(builder)
	if err != nil {
		return err
	}
	var listing sync.WaitGroup
	defer listing.Wait()
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	listing.Go(func() { _ = s.listPackages(ctx, builder.PackageList()) }) // until then, cells are only built more slowly
	programs := kernel.Programs{
		GoNB:      []string{s.path(gonb), "--raw_error", "--go_work", s.sourceFolder()},
		Backend:   s.Program(),
		Goimports: s.path(goimports),
		Completes: s.goplsIsBuilt,
		Path:      []string{filepath.Dir(s.path(goShim)), filepath.Dir(s.goPath)},
		Env:       []string{GoEnv + "=" + s.goPath, backend.ProgramEnv + "=" + s.Program(), builderEnv + "=" + string(forShim), "GOWORK=", "GOOS=", "GOARCH="},
	}
	if completion {
		programs.Gopls = s.goplsScript()
	}
	return kernel.Serve(ctx, connectionFile, folder, programs)
}

// newKernelFolder falls back on the user's own cache, since on a hub nnlab's is read-only.
func (s *Setup) newKernelFolder(connectionFile string) (*kernel.Folder, error) {
	folder, err := kernel.NewFolder(filepath.Join(s.Cache, "kernels"), connectionFile)
	if err == nil {
		return folder, nil
	}
	own, ownErr := os.UserCacheDir()
	if ownErr != nil {
		return nil, err
	}
	return kernel.NewFolder(filepath.Join(own, "nnlab", "kernels"), connectionFile)
}

// KernelName is the name by which notebooks ask for the kernel.
const KernelName = "nnlab"

// writeKernelSpec registers the kernel in one of Jupyter's data folders. The
// environment that it records makes the kernel independent of Jupyter's PATH.
func (s *Setup) writeKernelSpec(jupyterData string) error {
	err := writeJSON(filepath.Join(kernelFolder(jupyterData), "kernel.json"), object{
		"argv":           []string{s.Program(), "kernel", "--completion", "{connection_file}"},
		"display_name":   "Go (nnlab)",
		"language":       "go",
		"interrupt_mode": "message",
		"env":            object{CacheEnv: s.Cache, GoEnv: s.goPath, CondaEnv: firstConda()},
	})
	if err != nil {
		return err
	}
	return s.assets().Place(kernelFolder(jupyterData))
}

func kernelFolder(jupyterData string) string {
	return filepath.Join(jupyterData, "kernels", KernelName)
}
