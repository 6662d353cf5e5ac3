package kernel

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"syscall"
	"time"

	"github.com/nnlab-go/course/nnlab/internal/cell"
)

// Kernel is a running kernel. It runs one cell at a time.
type Kernel struct {
	*link
	folder    string
	start     func() error
	published chan message
	count     int

	stop  context.CancelFunc
	alive context.Context // its cause says why the kernel ended
	ended chan struct{}
}

// Start starts a kernel in the folder dir and waits until it answers. The name
// of the connection file is added to argv. The kernel ends with ctx or Close.
func Start(ctx context.Context, dir string, argv ...string) (*Kernel, error) {
	folder, err := os.MkdirTemp("", "nnlab")
	if err != nil {
		return nil, err
	}
	k := &Kernel{folder: folder, published: make(chan message, 64)}
	k.start = func() error { return k.launch(ctx, dir, argv) }
	if err := k.start(); err != nil {
		k.Close()
		return nil, err
	}
	return k, nil
}

func (k *Kernel) launch(ctx context.Context, dir string, argv []string) (err error) {
	sockets, file := privateConnection(k.folder), filepath.Join(k.folder, "kernel.json")
	ctx, stop := context.WithCancel(ctx)
	alive, died := context.WithCancelCause(ctx)
	ended := make(chan struct{})
	k.stop, k.alive, k.ended, k.count = stop, alive, ended, 0

	process := exec.CommandContext(ctx, argv[0], slices.Concat(argv[1:], []string{file})...)
	var stderr bytes.Buffer
	process.Dir, process.Stderr, process.WaitDelay = dir, &stderr, 10*time.Second
	process.Env = append(process.Environ(), cell.UnattendedEnv+"=1")
	process.Cancel = func() error { return process.Process.Signal(syscall.SIGTERM) }
	written := sockets.write(file)
	go func() {
		defer close(ended)
		err := errors.Join(written, process.Run())
		died(fmt.Errorf("the kernel stopped (%w)\n%s", err, stderr.Bytes()[max(0, stderr.Len()-2000):]))
	}()

	k.link, err = sockets.connect(alive, func(ch channel, m message) {
		// All that a reply says is also among a cell's outputs.
		if ch == outputs && headerOf(m.parent).Type == "execute_request" {
			select {
			case k.published <- m:
			case <-alive.Done():
			}
		}
	})
	if err != nil {
		return cmp.Or(context.Cause(alive), err)
	}
	return nil
}

// Restart starts the kernel anew with the same connection file, as Jupyter does.
func (k *Kernel) Restart() error {
	k.stop()
	<-k.ended
	return k.start()
}

// Close ends the kernel and any cell that is running.
func (k *Kernel) Close() {
	k.stop()
	<-k.ended
	os.RemoveAll(k.folder)
}
