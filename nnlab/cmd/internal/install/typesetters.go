package install

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"golang.org/x/mod/semver"
)

// A Typesetter is a program that reports need. Their makers publish neither on
// PyPI, so only conda-forge can provide one that is not there.
type Typesetter struct{ name, oldest, home string }

// The typesetters. Every report needs Pandoc, and a PDF also needs Typst.
var (
	Pandoc = Typesetter{"pandoc", "3.8", "https://pandoc.org/installing.html"}
	Typst  = Typesetter{"typst", "0.14", "https://github.com/typst/typst/releases"}
)

// spec is the typesetter as conda is asked for it.
func (t Typesetter) spec() string { return t.name + ">=" + t.oldest }

// Provide returns the path of the program, installing it if need be.
func (s *Setup) Provide(ctx context.Context, t Typesetter) (string, error) {
	return s.provide(ctx, t, "Setting up "+t.name)
}

// provideTypesetters provides both without a word, so that a later export needs no network.
func (s *Setup) provideTypesetters(ctx context.Context) error {
	if _, err := s.provide(ctx, Pandoc, ""); err != nil {
		return err
	}
	_, err := s.provide(ctx, Typst, "")
	return err
}

// ownTypesetter returns nnlab's copy, and the mark that its installation was completed.
func (s *Setup) ownTypesetter(t Typesetter) (path, mark string) {
	env := filepath.Join(s.Cache, "tools", t.name+"-from-"+t.oldest)
	return filepath.Join(env, "bin", t.name), filepath.Join(env, "nnlab-installed")
}

func (s *Setup) provide(ctx context.Context, t Typesetter, doing string) (string, error) {
	own, mark := s.ownTypesetter(t)
	if exists(mark) {
		return own, nil
	}
	if path, _, found := t.find(ctx, t.name); found {
		return path, nil
	}
	if len(condas()) == 0 {
		return "", t.missing()
	}
	return own, s.once(ctx, mark, doing, func() error {
		var failures error
		for _, conda := range condas() {
			env := filepath.Dir(mark)
			os.RemoveAll(env)
			_, err := output(s.installerCommand(ctx, condaCreate(conda, env, t.spec())))
			if err == nil {
				return os.WriteFile(mark, nil, 0o666)
			}
			failures = errors.Join(failures, err)
		}
		return fmt.Errorf("%s could not be installed. Check the network and try again, or get it from %s\n\n%w", t.name, t.home, failures)
	})
}

// find returns the first program of that name or path that runs and is recent enough.
func (t Typesetter) find(ctx context.Context, program string) (path, version string, found bool) {
	for _, path := range locate(program) {
		said, err := output(command(ctx, path, "--version"))
		var major, minor int
		_, _ = fmt.Sscanf(said, t.name+" %d.%d", &major, &minor) // anything else counts as 0.0
		version := fmt.Sprint(major, ".", minor)
		if err == nil && semver.Compare("v"+version, "v"+t.oldest) >= 0 {
			return path, version, true
		}
	}
	return "", "", false
}

func (t Typesetter) missing() error {
	return fmt.Errorf("reports need %s %s or later, which was not found, nor micromamba, which can install it. %s", t.name, t.oldest, getMicromamba)
}

func (s *Setup) diagnoseTypesetter(ctx context.Context, t Typesetter) Finding {
	program := t.name
	own, mark := s.ownTypesetter(t)
	if exists(mark) {
		program = own
	}
	path, version, found := t.find(ctx, program)
	switch {
	case found:
		return Finding{t.name, Found, version + " at " + path}
	case program == own:
		return Finding{t.name, Missing, "it does not run. " + removeAndStart(filepath.Dir(mark))}
	case len(condas()) > 0:
		return Finding{t.name, Pending, `"nnlab lab" will fetch it for reports, which needs the network once`}
	}
	return Finding{t.name, Missing, t.missing().Error()}
}
