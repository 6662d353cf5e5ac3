package kernel

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"time"

	"github.com/go-zeromq/zmq4"

	"github.com/nnlab-go/course/nnlab/internal/cell"
)

// Kernel is a running kernel. It runs one cell at a time.
type Kernel struct {
	connection
	folder         string
	shell, control zmq4.Socket
	outputs        chan message
	count          int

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
	// Sockets in a private folder need no free ports, and other users cannot reach them.
	k := &Kernel{
		connection: connection{"ipc", filepath.Join(folder, "k"), 1, 2, 3, 4, 5, "hmac-sha256", rand.Text()},
		folder:     folder, outputs: make(chan message, 64), ended: make(chan struct{}),
	}
	file := filepath.Join(folder, "kernel.json")
	ctx, k.stop = context.WithCancel(ctx)
	var died context.CancelCauseFunc
	k.alive, died = context.WithCancelCause(ctx)
	process := exec.CommandContext(ctx, argv[0], append(argv[1:len(argv):len(argv)], file)...)
	var stderr bytes.Buffer
	process.Dir, process.Stderr, process.WaitDelay = dir, &stderr, 10*time.Second
	process.Env = append(process.Environ(), cell.UnattendedEnv+"=1")
	process.Cancel = func() error { return process.Process.Signal(syscall.SIGTERM) }
	written := k.write(file)
	go func() {
		defer close(k.ended)
		err := errors.Join(written, process.Run())
		died(fmt.Errorf("the kernel stopped (%w)\n%s", err, stderr.Bytes()[max(0, stderr.Len()-2000):]))
	}()
	if err := k.connect(); err != nil {
		err = cmp.Or(context.Cause(k.alive), err)
		k.Close()
		return nil, err
	}
	return k, nil
}

// Close ends the kernel and any cell that is running.
func (k *Kernel) Close() {
	k.stop()
	<-k.ended
	os.RemoveAll(k.folder)
}

var quiet = zmq4.WithLogger(log.New(io.Discard, "", 0))

// dial connects a new socket, waiting for the kernel to listen. It is closed with ctx.
func dial(ctx context.Context, open func(context.Context, ...zmq4.Option) zmq4.Socket, address string) (zmq4.Socket, error) {
	socket := open(ctx, zmq4.WithDialerRetry(10*time.Millisecond), zmq4.WithDialerMaxRetries(-1), quiet)
	if err := socket.Dial(address); err != nil {
		return nil, err
	}
	context.AfterFunc(ctx, func() { socket.Close() })
	return socket, nil
}

// subscribe hands each message that the kernel publishes to receive, until ctx ends.
func (c connection) subscribe(ctx context.Context, receive func(message)) error {
	socket, err := dial(ctx, zmq4.NewSub, c.address(c.Outputs))
	if err != nil {
		return err
	}
	go func() {
		for msg, err := socket.Recv(); err == nil && ctx.Err() == nil; msg, err = socket.Recv() {
			if m, err := c.unpack(msg); err == nil {
				receive(m)
			}
		}
	}()
	return socket.SetOption(zmq4.OptionSubscribe, "")
}

func (k *Kernel) connect() (err error) {
	if k.shell, err = dial(k.alive, zmq4.NewDealer, k.address(k.Shell)); err != nil {
		return err
	}
	if k.control, err = dial(k.alive, zmq4.NewDealer, k.address(k.Control)); err != nil {
		return err
	}
	go k.discardReplies(k.shell)
	go k.discardReplies(k.control)
	err = k.subscribe(k.alive, func(m message) {
		select {
		case k.outputs <- m:
		case <-k.alive.Done():
		}
	})
	// What is published before a subscription takes hold is lost, so ask until something arrives.
	for err == nil {
		_, err = k.request(k.shell, "kernel_info_request", struct{}{})
		select {
		case <-k.outputs:
			return err
		case <-k.alive.Done():
			return k.alive.Err()
		case <-time.After(20 * time.Millisecond):
		}
	}
	return err
}

// discardReplies drops the replies: all that they say is also published.
func (k *Kernel) discardReplies(socket zmq4.Socket) {
	for k.alive.Err() == nil {
		if _, err := socket.Recv(); err != nil {
			return
		}
	}
}

func (k *Kernel) request(socket zmq4.Socket, kind string, content any) (id string, err error) {
	id = rand.Text()
	head := header{ID: id, Type: kind, Session: "nnlab", Username: "nnlab", Version: "5.3"}
	return id, socket.SendMulti(k.pack(message{nil, marshal(head), []byte("{}"), []byte("{}"), marshal(content)}))
}
