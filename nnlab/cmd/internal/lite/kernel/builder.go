package kernel

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"go/parser"
	"go/token"
	"os"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/nnlab-go/course/nnlab/cmd/internal/kernel/cells"
	"github.com/nnlab-go/course/nnlab/cmd/internal/lite/library"
	"github.com/nnlab-go/course/nnlab/internal/page"
)

const (
	keptBuilds = 8 // of about 6 MB each
	ahead      = 3 // how many of the coming builds are made
)

// A builder compiles and links programs, and keeps the latest. It does one at a time:
// a second build would need 200 MB more, and on two cores it would slow the running cell.
type builder struct {
	index     library.Index
	forecasts chan forecast // holds the latest, until it is followed
	turn      chan struct{} // is full during a build

	mutex  sync.Mutex
	plan   cells.Plan
	builds []*build // the one that was last asked for comes last
}

// A forecast is the programs that a notebook is expected to run next.
type forecast struct {
	ctx      context.Context
	programs []cells.Program
}

type build struct {
	folder string
	done   chan struct{}
	err    error
}

// program is where the linker writes. The worker's files.js knows a program by this path.
func (b *build) program() string { return b.folder + "/program" }

// A compileError is the compiler's output. Unlike other failures, it would be the same the next time.
type compileError string

func (e compileError) Error() string { return string(e) }

func newBuilder(index library.Index) *builder {
	b := &builder{index: index, forecasts: make(chan forecast, 1), turn: make(chan struct{}, 1)}
	go b.followForecasts()
	return b
}

// buildAhead starts on programs that are likely to be wanted, in their order. They replace those of the last call.
func (b *builder) buildAhead(ctx context.Context, programs []cells.Program) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	b.plan.Add(programs...)
	select {
	case <-b.forecasts: // drops one that has not been followed yet
	default:
	}
	b.forecasts <- forecast{ctx, programs}
}

// followForecasts asks for one build at a time, so a cell that was not foreseen waits for one at most.
func (b *builder) followForecasts() {
	for latest := range b.forecasts {
		built := map[string]bool{}
		for _, program := range latest.programs {
			isOutdated := len(b.forecasts) > 0 || latest.ctx.Err() != nil
			if isOutdated || len(built) == ahead {
				break
			}
			binary, _, _ := b.build(latest.ctx, program) // running the cell tells what is wrong
			built[binary] = true
		}
	}
}

// build returns the path of a binary that has the program, and its turn there.
func (b *builder) build(ctx context.Context, program cells.Program) (binary string, turn int, err error) {
	for {
		batch, started := b.start(ctx, program)
		select {
		case <-ctx.Done():
			return "", 0, ctx.Err()
		case <-started.done:
		}
		switch {
		case errors.Is(started.err, context.Canceled): // another notebook had started it, and was stopped
		case started.err != nil && len(batch) > 1:
			b.mutex.Lock()
			b.plan.Halve(batch)
			b.mutex.Unlock()
		default:
			return started.program(), batch.TurnOf(program), started.err
		}
	}
}

func (b *builder) start(ctx context.Context, program cells.Program) (cells.Batch, *build) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	batch := b.plan.BatchOf(program)
	source := sourceOf(batch)
	wanted := &build{folder: fmt.Sprintf("/tmp/build-%.12x", sha256.Sum256([]byte(source))), done: make(chan struct{})}
	if at := slices.IndexFunc(b.builds, func(other *build) bool { return other.folder == wanted.folder }); at >= 0 {
		wanted = b.builds[at]
		b.builds = slices.Delete(b.builds, at, at+1)
	} else {
		go b.finish(ctx, wanted, source)
	}
	b.builds = append(b.builds, wanted)
	if len(b.builds) > keptBuilds {
		os.RemoveAll(b.builds[0].folder)
		b.builds = b.builds[1:]
	}
	return batch, wanted
}

// finish does a build when its turn comes.
func (b *builder) finish(ctx context.Context, started *build, source string) {
	defer close(started.done)
	b.turn <- struct{}{}
	started.err = b.compileAndLink(ctx, started, source)
	<-b.turn
	if _, isLasting := errors.AsType[compileError](started.err); started.err != nil && !isLasting {
		b.mutex.Lock()
		defer b.mutex.Unlock()
		b.builds = slices.DeleteFunc(b.builds, func(other *build) bool { return other == started })
	}
}

var notShipped = regexp.MustCompile(`could not import (\S+) \(open : .*\)`)

func (b *builder) compileAndLink(ctx context.Context, started *build, source string) error {
	file, _ := parser.ParseFile(token.NewFileSet(), "", source, parser.ImportsOnly)
	imports := slices.DeleteFunc(library.ImportsIn(file), func(pkg string) bool { return b.index[pkg].Name == "" || !library.IsPublic(pkg) })
	needed := []any{"/site/compile", "/site/link"}
	configOf := func(packages []string, ending string) []byte {
		var lines []byte
		for _, pkg := range packages {
			needed = append(needed, library.FileOf(pkg, ending))
			lines = fmt.Appendf(lines, "packagefile %s=%s\n", pkg, library.FileOf(pkg, ending))
		}
		return lines
	}
	files := map[string][]byte{"cells.go": []byte(source), "exports": configOf(imports, library.Exports), "objects": configOf(b.index.Linked(imports...), library.Object)}
	if _, err := page.Ask("download", needed...); err != nil {
		return err
	}
	if err := writeFiles(started.folder, files); err != nil {
		return err
	}
	err := runTool(ctx, started.folder, "/site/compile", "-importcfg", "exports", "-p", "main", "-e", "-l", "-complete", "-dwarf=false", "-pack", "-o", "main.a", "cells.go")
	if said, isOfCode := errors.AsType[compileError](err); isOfCode {
		return compileError(notShipped.ReplaceAllString(string(said), "this site has no package $1: check its spelling, since none can be downloaded here"))
	} else if err != nil {
		return err
	}
	return runTool(ctx, started.folder, "/site/link", "-importcfg", "objects", "-s", "-w", "-o", started.program(), "main.a")
}

func runTool(ctx context.Context, folder string, args ...string) error {
	var said strings.Builder
	env := map[string]string{"GOOS": "js", "GOARCH": "wasm", "GOGC": "off"}
	tool := command{Program: args[0], Args: args, Env: env, Folder: folder, IsTool: true}
	exit := tool.run(ctx, func(_ string, data []byte) { said.Write(data) })
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case exit == "":
		return nil
	case !strings.HasPrefix(exit, "exit status"):
		return fmt.Errorf("the cell could not be built: %s", exit)
	case strings.Contains(said.String(), "/site/"):
		return errors.New("a part of the course could not be read: run the cell again")
	}
	return compileError(said.String())
}

// writeFiles makes a folder that has these files.
func writeFiles[Text string | []byte](folder string, files map[string]Text) error {
	err := os.MkdirAll(folder, 0o777)
	for name, content := range files {
		_, writeErr := page.Ask("write", folder+"/"+name, []byte(content)) // in one call, where package os makes three
		err = errors.Join(err, writeErr)
	}
	return err
}
