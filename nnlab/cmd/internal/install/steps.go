package install

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/gofrs/flock"
	"github.com/google/renameio/v2"
)

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// once calls create unless path exists. Another nnlab that wants the same path
// waits its turn. Path must be the last thing that create makes.
func (s *Setup) once(ctx context.Context, path, doing string, create func() error) error {
	if exists(path) {
		return nil
	}
	defer s.announce(doing)()
	lock, err := s.lock(ctx, path)
	if err != nil {
		return err
	}
	defer lock.Close()
	if exists(path) {
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return create()
}

// lock waits until no other nnlab is at work on a path.
func (s *Setup) lock(ctx context.Context, path string) (io.Closer, error) {
	locks := filepath.Join(s.Cache, "locks")
	if err := os.MkdirAll(locks, 0o777); err != nil {
		return nil, fmt.Errorf("%w: set %s to a folder that nnlab may fill", err, CacheEnv)
	}
	lock := flock.New(filepath.Join(locks, strings.ReplaceAll(strings.TrimPrefix(path, s.Cache+"/"), "/", "-")))
	_, err := lock.TryLockContext(ctx, 100*time.Millisecond)
	return lock, err
}

// announce shows that a step is under way, with a dot for every two seconds, until
// the function that it returns is called. A step with no description is not shown.
func (s *Setup) announce(doing string) (finish func()) {
	if doing == "" {
		return func() {}
	}
	start, finished := time.Now(), make(chan struct{})
	fmt.Fprint(s.progress, doing, " .")
	var dots sync.WaitGroup
	dots.Go(func() {
		for {
			select {
			case <-time.After(2 * time.Second):
				fmt.Fprint(s.progress, ".")
			case <-finished:
				fmt.Fprintf(s.progress, " %.0f s\n", time.Since(start).Seconds())
				return
			}
		}
	})
	return func() {
		close(finished)
		dots.Wait()
	}
}

// command returns a command that is asked to stop when ctx ends, and gets time to tidy up.
func command(ctx context.Context, argv ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, argv[0], argv[1:]...)
	cmd.Cancel = func() error { return cmd.Process.Signal(syscall.SIGTERM) }
	cmd.WaitDelay = 15 * time.Second
	return cmd
}

// output runs cmd. If it fails, the error ends with its last words.
func output(cmd *exec.Cmd) (string, error) {
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w\n%s", cmd, err, lastLines(string(out)+stderr.String()))
	}
	return strings.TrimSpace(string(out)), nil
}

func lastLines(text string) string {
	lines := strings.Split(strings.TrimSpace(text), "\n")
	return strings.Join(lines[max(0, len(lines)-12):], "\n")
}

type object = map[string]any

func writeJSON(path string, value any) error {
	data, err := json.MarshalIndent(value, "", " ")
	if err := errors.Join(err, os.MkdirAll(filepath.Dir(path), 0o777)); err != nil {
		return err
	}
	return renameio.WriteFile(path, data, 0o666)
}

func readJSON(path string, value any) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	return json.Unmarshal(data, value)
}
