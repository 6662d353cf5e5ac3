// Package builds makes a program of a cell's source, and never the same one twice.
// It needs no kernel. Every cell waits for it to start, so it imports little.
package builds

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
)

// GoFlags are those with which go build makes a cell. With -e, Go reports all errors and not only ten.
// With -l it inlines nothing into the cell's own code, which would take half the compiler's time.
var GoFlags = []string{"-tags=nnlab_kernel", "-gcflags=-e -l", "-ldflags=-s -w", "-buildvcs=false"}

// Builder builds programs against one version of the toolkit. Several goroutines and
// processes may use it at once.
type Builder struct {
	Go      string // the go program
	Toolkit string // the folder of nnlab's source
	Version string // tells this toolkit, this Go and its settings from all others
	Cache   Cache
	Under   []string // if set, a command that starts each tool, to limit what it may use
}

// PackageList is the path of the file that says where the compiled packages are, in the
// form of the compiler's -importcfg. Without that file, building is only slower.
func (b Builder) PackageList() string { return filepath.Join(b.Cache.Folder, key(b.Version)) }

// Files is the source of a package main, by the names of its files.
type Files map[string]string

// CompileError is what the compiler has against a program's own code.
type CompileError string

func (e CompileError) Error() string { return string(e) }

// Build returns the path of the program, which is in the cache: run it soon, and do not change it.
// It may import the standard library, the toolkit, and the modules that the toolkit uses.
// Building runs none of its code, and embeds no file but these.
func (b Builder) Build(ctx context.Context, files Files) (program string, err error) {
	names := slices.Sorted(maps.Keys(files))
	inputs := append([]string{b.Version, os.Getenv("GOFLAGS")}, GoFlags...)
	for _, name := range names {
		inputs = append(inputs, name, files[name])
	}
	return b.Cache.provide(inputs, func(program string) error {
		work := filepath.Join(filepath.Dir(program), "work")
		if err := os.MkdirAll(work, 0o700); err != nil {
			return err
		}
		defer os.RemoveAll(work)
		for name, source := range files {
			if err := os.WriteFile(filepath.Join(work, name), []byte(source), 0o600); err != nil {
				return err
			}
		}
		if canBuildDirectly(files) {
			err := b.buildDirectly(ctx, work, names, program)
			if err == nil || errors.As(err, new(CompileError)) {
				return err
			}
		}
		return b.goBuild(ctx, work, names, program)
	})
}

// canBuildDirectly is false if go build would add flags, or would act on or refuse something in the source.
func canBuildDirectly(files Files) bool {
	for _, source := range files {
		if strings.Contains(source, "internal/") || strings.Contains(source, "//go:") {
			return false
		}
	}
	return runtime.GOOS == "linux"
}

// buildDirectly compiles and links against the list of packages. That takes half the
// time of go build, which would first read and hash the source of all those again.
func (b Builder) buildDirectly(ctx context.Context, work string, names []string, program string) error {
	tool := func(name string, args ...string) *exec.Cmd {
		path := filepath.Join(filepath.Dir(b.Go), "..", "pkg", "tool", runtime.GOOS+"_"+runtime.GOARCH, name)
		cmd := b.command(ctx, path, append([]string{"-importcfg", b.PackageList()}, args...)...)
		cmd.Dir = work
		return cmd
	}
	said, err := tool("compile", append([]string{"-p", "main", "-e", "-l", "-complete", "-dwarf=false", "-pack", "-o", "main.a"}, names...)...).CombinedOutput()
	if err == nil {
		link := tool("link", "-s", "-w", "-o", program, "main.a")
		link.Env = append(link.Environ(), "GOGC=off") // it needs nearly all that it allocates
		return link.Run()
	}
	if isAboutTheCode(string(said)) && !strings.Contains(string(said), "import") { // which the list may only lack
		return CompileError(said)
	}
	return err
}

func (b Builder) command(ctx context.Context, program string, args ...string) *exec.Cmd {
	argv := slices.Concat(b.Under, []string{program}, args)
	return exec.CommandContext(ctx, argv[0], argv[1:]...)
}

func (b Builder) goBuild(ctx context.Context, work string, names []string, program string) error {
	cmd := b.command(ctx, b.Go, slices.Concat([]string{"build", "-mod=readonly", "-o", program}, GoFlags)...)
	for _, name := range names {
		cmd.Args = append(cmd.Args, filepath.Join(work, name))
	}
	cmd.Dir = b.Toolkit
	cmd.Env = append(cmd.Environ(), "GOWORK=off", "GOOS=", "GOARCH=", "CGO_ENABLED=0")
	said, err := cmd.CombinedOutput()
	if err == nil {
		return nil
	}
	relative, _ := filepath.Rel(b.Toolkit, work) // Go names a file by the shorter of its paths
	messages := strings.NewReplacer(relative+"/", "", work+"/", "").Replace(string(said))
	if rest, compiled := strings.CutPrefix(messages, "# command-line-arguments\n"); compiled && isAboutTheCode(rest) {
		return CompileError(rest)
	}
	return fmt.Errorf("%sgo build: %w", messages, err)
}

// isAboutTheCode is false for what may go better next time, such as a full disk.
func isAboutTheCode(messages string) bool {
	return regexp.MustCompile(`^.+:\d+:\d+: `).MatchString(messages)
}
