package install

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// A tool is a program that the kernel needs on its PATH.
type tool struct {
	name, pkg, modfile string
	// The tool is built again only when what pin matches in the files pinnedIn changes.
	pinnedIn, pin string
	doing         string
}

var (
	gonb      = tool{"gonb", "github.com/janpfeifer/gonb", "go.mod", "go.mod", `janpfeifer/gonb v\S+`, "Building the Go kernel, GoNB"}
	goimports = tool{"goimports", "golang.org/x/tools/cmd/goimports", "go.mod", "go.mod", `x/tools v\S+`, "Building goimports"}
	gopls     = tool{"gopls", "golang.org/x/tools/gopls", ".tools/gopls.mod", ".tools/gopls.mod", `tools/gopls v\S+`, ""}
	goShim    = tool{"go", "./nnlab/cmd/internal/kernel/goshim", "go.mod", shimSource, `(?s).*`, ""}
)

const shimSource = "nnlab/cmd/internal/kernel/goshim/*.go nnlab/cmd/internal/kernel/builds/*.go"

// path is where the tool is, alone in a folder that can go on a PATH.
func (s *Setup) path(t tool) string {
	var text []byte
	for pattern := range strings.FieldsSeq(t.pinnedIn) {
		names, _ := fs.Glob(s.source, pattern)
		for _, name := range names {
			if slices.Contains(s.files, name) {
				part, _ := fs.ReadFile(s.source, name) // without it the build fails, and says so
				text = append(text, part...)
			}
		}
	}
	key := sha256.Sum256(regexp.MustCompile(t.pin).Find(text))
	return filepath.Join(s.Cache, "tools", fmt.Sprintf("%s-%x", t.name, key[:4]), t.name)
}

func (s *Setup) build(ctx context.Context, t tool) error {
	path := s.path(t)
	return s.once(ctx, path, t.doing, func() error {
		if _, err := output(s.goCommand(ctx, s.goPath, "build", "-modfile="+t.modfile, "-ldflags=-s -w", "-o", path+".new", t.pkg)); err != nil {
			return fmt.Errorf("%s could not be built (the first start needs the network): %w", t.name, err)
		}
		return os.Rename(path+".new", path)
	})
}

// goCommand runs Go in nnlab's source, for this machine, whatever the user is building elsewhere.
func (s *Setup) goCommand(ctx context.Context, argv ...string) *exec.Cmd {
	cmd := command(ctx, argv...)
	if exists(s.Program()) {
		cmd.Dir = s.sourceFolder()
	}
	cmd.Env = append(cmd.Environ(), "GOWORK=off", "GOOS=", "GOARCH=")
	return cmd
}

// findGo returns the go program that builds nnlab's source, which may be a
// newer toolchain than the one on the PATH. The first line of its settings is its version.
func (s *Setup) findGo(ctx context.Context) (path, settings string, err error) {
	places := locate(os.Getenv(GoEnv), "go")
	if len(places) == 0 {
		return "", "", errors.New("the go program was not found: install Go from https://go.dev/dl, or set " + GoEnv + " to its full path, then start nnlab again")
	}
	out, err := output(s.goCommand(ctx, places[0], "env", "GOROOT", "GOVERSION", "GOFLAGS", "GOEXPERIMENT", "GOAMD64", "GOARM64", "CGO_ENABLED"))
	root, settings, _ := strings.Cut(out, "\n")
	return filepath.Join(root, "bin", "go"), settings, err
}
