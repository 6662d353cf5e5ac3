package main

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/nnlab-go/course/nnlab/internal/disk"
)

// peers is the folder of Python scripts, and a folder in nnlab's cache for all that runs them.
type peers struct{ scripts, home, name string }

func providePeers(ctx context.Context) (peers, error) {
	return provideEnvironment(ctx, "environment.yml", "env")
}

// provideEnvironment installs what a file among the scripts lists, in a folder of this name.
func provideEnvironment(ctx context.Context, list, name string) (peers, error) {
	folder, err := goSays("list", "-f", "{{.Dir}}", "github.com/nnlab-go/course/nnlab/bench")
	if err != nil {
		return peers{}, err
	}
	cached, err := disk.Cache()
	if err != nil {
		return peers{}, err
	}
	p := peers{filepath.Join(folder, "peers"), filepath.Join(cached, "peers"), name}
	file := filepath.Join(p.scripts, list)
	wanted, err := os.ReadFile(file)
	if err != nil {
		return p, err
	}
	// The mark is missing from an environment that is unfinished or out of date.
	mark := filepath.Join(p.env(), fmt.Sprintf("installed-%x", sha256.Sum256(wanted)))
	if _, err := os.Stat(mark); err == nil {
		return p, nil
	}
	fmt.Fprintln(os.Stderr, "Installing the peers in", p.home)
	if err := os.RemoveAll(p.env()); err != nil {
		return p, err
	}
	if _, err := p.micromamba(ctx, "create", "--yes", "--quiet", "--file", file); err != nil {
		return p, fmt.Errorf("the peers could not be installed (they need micromamba, from https://mamba.readthedocs.io): %w", err)
	}
	return p, os.WriteFile(mark, nil, 0o666)
}

func (p peers) env() string { return filepath.Join(p.home, p.name) }

func (p peers) micromamba(ctx context.Context, verb string, args ...string) ([]byte, error) {
	cmd := exec.CommandContext(ctx, "micromamba", append([]string{verb, "--prefix", p.env()}, args...)...)
	cmd.Stderr = os.Stderr
	// These two would hold NumPy's BLAS to the code for an older processor.
	cmd.Env = slices.DeleteFunc(os.Environ(), func(setting string) bool {
		return strings.HasPrefix(setting, "OPENBLAS_CORETYPE=") || strings.HasPrefix(setting, "OPENBLAS_L2_SIZE=")
	})
	cmd.Env = append(cmd.Env, "MAMBA_ROOT_PREFIX="+p.home, "MAMBA_REGISTER_ENVS=false")
	return cmd.Output()
}

func (p peers) measure(ctx context.Context, workload string, j job) (results []result, err error) {
	args := []string{filepath.Join(p.scripts, "peers.py"), "--seed", fmt.Sprint(j.seed), "--scale", fmt.Sprint(j.scale)}
	switch {
	case workload == "cell-model":
		return p.firstRunOfNumba(ctx, workload, job{j.seed, 1})
	case strings.HasPrefix(workload, "export-"), strings.HasPrefix(workload, "mark-"), strings.HasPrefix(workload, "browser-"):
		return nil, nil
	case strings.HasPrefix(workload, "cell-"):
		args = []string{filepath.Join(p.scripts, "cells.py")}
	}
	out, err := p.micromamba(ctx, "run", slices.Concat([]string{"python"}, args, []string{"--only", workload})...)
	if err != nil {
		return nil, fmt.Errorf("its peers failed: %w", err)
	}
	for line := range bytes.Lines(out) {
		var r result
		if err := json.Unmarshal(line, &r); err != nil {
			return nil, fmt.Errorf("a peer printed %q: %w", line, err)
		}
		results = append(results, r)
	}
	return results, nil
}

// firstRunOfNumba is what a student of Python waits for after editing a model.
func (p peers) firstRunOfNumba(ctx context.Context, workload string, j job) ([]result, error) {
	all, err := p.measure(ctx, "hopfield-noise", j)
	for _, r := range all {
		if r.Peer == "numba" {
			return []result{{Workload: workload, Peer: r.Peer, Kind: r.Kind, Millis: r.First, First: r.First}}, nil
		}
	}
	return nil, err
}
