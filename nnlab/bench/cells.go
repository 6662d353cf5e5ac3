package main

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/nnlab-go/course/nnlab/cmd/bench/session"
)

// A cellPeer is a kernel, and the cell that sets it up.
type cellPeer func() (argv []string, setUp string, err error)

func cellWorkloads() (workloads []workload) {
	for _, c := range cells {
		workloads = append(workloads,
			workload{c.name, "nnlab", timeCell(nnlabKernel, c.nnlab)},
			workload{c.name, "gonb", timeCell(stockKernel, c.gonb)})
	}
	return append(workloads, workload{"cell-model", "nnlab", timeCell(nnlabKernel, modelCell)})
}

func goSays(args ...string) (string, error) {
	cmd := exec.Command("go", args...)
	cmd.Stderr = os.Stderr
	out, err := cmd.Output()
	return strings.TrimSpace(string(out)), err
}

func nnlabKernel() ([]string, string, error) {
	program, err := goSays("tool", "-n", "nnlab")
	return []string{program, "kernel"}, nnlabSetUp, err
}

// stockKernel is GoNB as it comes, with the versions of the libraries that nnlab uses.
func stockKernel() ([]string, string, error) {
	gonb, gonbErr := goSays("tool", "-n", "gonb")
	goimports, importsErr := goSays("tool", "-n", "goimports")
	modfile, modErr := goSays("env", "GOMOD")
	modules, listErr := goSays("list", "-m", "-f", "{{.Path}}@{{.Version}}", "gonum.org/v1/plot", "github.com/janpfeifer/gonb", "golang.org/x/image")
	argv := []string{"env", "PATH=" + filepath.Dir(goimports) + ":" + os.Getenv("PATH"), gonb, "--kernel"}
	setUp := fmt.Sprintf("!*cp '%s/go.sum' . && go get %s\n%s", filepath.Dir(modfile), strings.ReplaceAll(modules, "\n", " "), stockSetUp)
	return argv, setUp, errors.Join(gonbErr, importsErr, modErr, listErr)
}

func startSession(ctx context.Context, peer cellPeer) (session.Session, error) {
	argv, setUp, err := peer()
	if err != nil {
		return session.Session{}, err
	}
	return session.Start(ctx, argv, setUp)
}

// edited makes a cell of code, with a new constant k each time so that no build is reused.
func edited(code string) string { return fmt.Sprintf("%%%%\nconst k = %d\n%s", rand.IntN(1e9), code) }

// timeCell times code on a new kernel, edited each time and then unchanged.
func timeCell(peer cellPeer, code string) func(context.Context) (result, error) {
	return func(ctx context.Context) (result, error) {
		s, err := startSession(ctx, peer)
		if err != nil {
			return result{}, err
		}
		defer s.Close()
		var bytes int
		r, err := timed(repeats{least: 5}, func() (err error) {
			bytes, err = s.Run(ctx, edited(code))
			return err
		})
		if err != nil {
			return r, err
		}
		same := edited(code)
		again, err := timed(repeats{least: 5}, func() error {
			_, err := s.Run(ctx, same)
			return err
		})
		r.Bytes, r.Unchanged = bytes, again.Millis
		return r, err
	}
}
