// Package sandbox runs one cell's program in bubblewrap. The program sees an empty disk
// of limited size, with the files that it is given, and has no network.
//
// The nnlab program holds the model answers, so it stays outside. In its place the
// warden, in the folder below, starts the cell, does its jobs and reports.
package sandbox

import (
	"bytes"
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/nnlab-go/course/nnlab/figure"
)

// Limits are what one cell may use.
type Limits struct {
	Time         time.Duration // of a processor, so a busy machine changes no mark; a cell may wait as long again
	Memory, Disk int64         // in bytes
}

// Places in the sandbox. The work folder is deep, for files that a notebook names with "../".
const (
	Work    = "/home/student/course/week/work"
	Kernel  = "/kernel"
	Program = Kernel + "/cell"
)

// Job is what the warden is given.
type Job struct {
	Files  map[string][]byte // by their whole paths
	Turn   int               // which of the program's cells is to run
	Limits Limits
}

// Result is what the warden reports.
type Result struct {
	Exit      string // "" if the cell succeeded, or such as "exit status 1"
	Stopped   Excess
	Mistake   string // what nnlab.Run reported
	LeftEarly bool
	Stderr    string // its start
	Verdicts  []Verdict
	Files     map[string][]byte `json:"-"` // all that a cell which succeeded has left
}

// Verdict is one that the teacher's call showed, as the argument at some position.
type Verdict struct {
	Call, Position int
	figure.Verdict
}

// Excess is the limit that a cell went past.
type Excess string

// The excesses.
const (
	TooLong       Excess = "ran too long"
	TooMuchMemory Excess = "used too much memory"
	TooMuchText   Excess = "printed too much"
	TooMuchDisk   Excess = "saved too much"
	Broke         Excess = "ended its sandbox"
)

// Sandbox runs programs. Several goroutines may use it at once.
type Sandbox struct {
	Warden string // the path of that program
	Limits Limits
}

const howToGetOne = "Students' code is never run without one. On Linux or in WSL 2, install bubblewrap 0.8 or later (sudo apt install bubblewrap); " +
	"Ubuntu 24.04 also needs: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0. On a Mac, mark in a Linux virtual machine, such as Lima's"

// Try makes sure that bubblewrap works here, or says how to get it.
func Try(ctx context.Context) error {
	if runtime.GOOS != "linux" {
		return fmt.Errorf("there is no sandbox for this system. %s", howToGetOne)
	}
	said, err := bubblewrap(ctx, 1<<20, "--ro-bind", "/usr", "/usr", "--ro-bind", "/bin", "/bin", "/bin/true").CombinedOutput()
	if err != nil {
		return fmt.Errorf("no sandbox works here (%s). %s", strings.TrimSpace(fmt.Sprint(err, " ", string(said))), howToGetOne)
	}
	return nil
}

func bubblewrap(ctx context.Context, disk int64, more ...string) *exec.Cmd {
	args := []string{
		"--unshare-all", "--unshare-user", "--disable-userns", "--cap-drop", "ALL", "--die-with-parent", "--new-session", "--clearenv",
		"--uid", "1000", "--gid", "1000", "--hostname", "sandbox", "--size", strconv.FormatInt(disk, 10), "--tmpfs", "/", "--dev-bind", "/dev/null", "/dev/null",
		// A program that imports net is linked to the C library.
		"--ro-bind-try", "/lib", "/lib", "--ro-bind-try", "/lib64", "/lib64", "--ro-bind-try", "/usr/lib64", "/usr/lib64",
	}
	cmd := exec.CommandContext(ctx, "bwrap", append(args, more...)...)
	cmd.Env = []string{}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} // or Ctrl-C would count as the cell's failure
	return cmd
}

// Run runs one turn of a program among some files. The error is for what is not the program's fault.
func (s Sandbox) Run(ctx context.Context, program string, turn int, files map[string][]byte) (Result, error) {
	binary, err := os.Open(program)
	if err != nil {
		return Result{}, err
	}
	defer binary.Close()
	var job, complaints bytes.Buffer
	if err := gob.NewEncoder(&job).Encode(Job{files, turn, s.Limits}); err != nil {
		return Result{}, err
	}
	// The warden stops a cell in time. As process 1, it cannot be held up by a signal from the cell.
	waiting, stop := context.WithCancel(ctx)
	defer stop()
	// The program gets a copy of itself that it can run but not read, since it holds the hidden checks.
	cmd := bubblewrap(waiting, s.Limits.Disk, "--as-pid-1", "--ro-bind", s.Warden, "/warden", "--perms", "0111", "--ro-bind-data", "3", Program, "/warden")
	cmd.Stdin, cmd.Stderr, cmd.ExtraFiles = &job, &complaints, []*os.File{binary}
	replies, err := cmd.StdoutPipe()
	if err := errors.Join(err, cmd.Start()); err != nil {
		return Result{}, err
	}
	var started bool
	var result Result
	decoder := gob.NewDecoder(io.LimitReader(replies, 2*s.Limits.Disk))
	err = errors.Join(decoder.Decode(&started), decoder.Decode(&result))
	stop()
	_ = cmd.Wait() // the replies tell more
	switch {
	case ctx.Err() != nil:
		return Result{}, ctx.Err()
	case !started:
		return Result{}, fmt.Errorf("the sandbox did not start: %.500s", complaints.String())
	case err != nil:
		return Result{Exit: "signal: killed", Stopped: Broke}, nil
	}
	return result, nil
}
