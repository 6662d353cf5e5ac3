package kernel

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"syscall"

	"github.com/nnlab-go/course/nnlab/internal/backend"
)

// A standby is the nnlab program, started ahead of the cell that will have it draw.
// It serves one cell, so nothing carries over to the next.
type standby struct {
	requests string
	held     *os.File // its input stays open with this, and so it ends with the relay at the latest
	stop     context.CancelFunc
	ended    chan struct{}
}

const standbyName = "standby"

// startStandby starts program on named pipes whose paths begin with pipes.
func startStandby(ctx context.Context, program, pipes string, env []string) (*standby, error) {
	requests, replies := pipes+backend.RequestsPipe, pipes+backend.RepliesPipe
	os.Remove(replies)
	made := errors.Join(syscall.Mkfifo(requests, 0o600), syscall.Mkfifo(replies, 0o600))
	held, heldErr := backend.OpenPipe(requests, os.O_WRONLY)
	input, inputErr := backend.OpenPipe(requests, os.O_RDONLY)
	output, outputErr := backend.OpenPipe(replies, os.O_WRONLY)
	defer input.Close()
	defer output.Close()

	ctx, stop := context.WithCancel(ctx)
	s := &standby{requests, held, stop, make(chan struct{})}
	process := exec.CommandContext(ctx, program, backend.Command)
	process.Stdin, process.Stdout, process.Env = input, output, env
	err := errors.Join(made, heldErr, inputErr, outputErr)
	if err == nil {
		err = process.Start()
	}
	if err != nil {
		s.dismiss()
		return nil, err
	}
	go func() {
		defer close(s.ended)
		_ = process.Wait() // a cell that was using it says so
	}()
	return s, nil
}

// isWaiting is false once a cell has taken it, or it has died.
func (s *standby) isWaiting() bool {
	select {
	case <-s.ended:
		return false
	default:
		_, err := os.Stat(s.requests)
		return err == nil
	}
}

func (s *standby) dismiss() {
	s.stop()
	s.held.Close()
	os.Remove(s.requests)
}

// renewStandby sees to it that one is waiting. If that fails, a cell starts the program itself.
func (g *gonb) renewStandby(ctx context.Context) {
	if g.standby != nil {
		if g.standby.isWaiting() {
			return
		}
		g.standby.dismiss()
	}
	g.standby, _ = startStandby(ctx, g.programs.Backend, filepath.Join(g.dir, standbyName), append(slices.Clip(g.env), "GONB_TMP_DIR="+g.dir))
}
