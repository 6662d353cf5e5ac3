package install

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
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

// FetchTypesetters provides both without a word, so that a later export needs no network.
func (s *Setup) FetchTypesetters(ctx context.Context) error {
	_, pandocErr := s.provide(ctx, Pandoc, "")
	_, typstErr := s.provide(ctx, Typst, "")
	return errors.Join(pandocErr, typstErr)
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
	} else if path, _, err := t.try(ctx, t.name); err == nil {
		return path, nil
	} else if len(availableCondas()) == 0 {
		return "", t.advice()
	}
	return own, s.once(ctx, mark, doing, func() error {
		var failures error
		for _, conda := range availableCondas() {
			env := filepath.Dir(mark)
			os.RemoveAll(env)
			_, err := output(s.installerCommand(ctx, conda, condaCreate(conda, env, t.spec())))
			if err == nil {
				return os.WriteFile(mark, nil, 0o666)
			}
			failures = errors.Join(failures, err)
		}
		return fmt.Errorf("%s could not be installed. Check the network and try again, or get it from %s\n\n%w", t.name, t.home, failures)
	})
}

// try returns the path and version of a program, if it runs and is recent enough.
func (t Typesetter) try(ctx context.Context, program string) (path, version string, err error) {
	if path, err = exec.LookPath(program); err != nil {
		return "", "", err
	}
	said, err := output(command(ctx, path, "--version"))
	var major, minor int
	_, _ = fmt.Sscanf(said, t.name+" %d.%d", &major, &minor) // anything else counts as 0.0
	if version = fmt.Sprint(major, ".", minor); err == nil && semver.Compare("v"+version, "v"+t.oldest) < 0 {
		err = t.advice()
	}
	return path, version, err
}

func (t Typesetter) advice() error {
	return fmt.Errorf("%s %s or later was not found: install it from %s, or install micromamba (https://mamba.readthedocs.io) and nnlab will fetch it", t.name, t.oldest, t.home)
}

// diagnoseTypesetter never says Missing, since the lab starts without one.
func (s *Setup) diagnoseTypesetter(ctx context.Context, t Typesetter) Finding {
	program := t.name
	own, mark := s.ownTypesetter(t)
	if exists(mark) {
		program = own
	}
	switch path, version, err := t.try(ctx, program); {
	case err == nil:
		return Finding{t.name, Found, version + " at " + path}
	case program == own:
		return Finding{t.name, Pending, fmt.Sprintf(`%s does not run: delete %s, and "nnlab lab" will fetch it again`, own, filepath.Dir(mark))}
	case len(availableCondas()) > 0:
		return Finding{t.name, Pending, `"nnlab lab" will fetch it for reports, which needs the network once`}
	}
	return Finding{t.name, Pending, "only reports need it; " + t.advice().Error()}
}
