package kernel

import (
	"context"
	"crypto/rand"
	"io"
	"log"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/go-zeromq/zmq4"
)

// A link is one end of the sockets between a client and a kernel.
type link struct {
	connection
	sockets [channels]zmq4.Socket
}

var quiet = zmq4.WithLogger(log.New(io.Discard, "", 0))

// connect waits until the kernel answers. Until ctx ends, handle gets each of its messages.
func (c connection) connect(ctx context.Context, handle func(channel, message)) (*link, error) {
	// The kernel finds the input socket of a request's sender by the name that the two share.
	name := zmq4.WithID(zmq4.SocketIdentity(rand.Text()))
	l := &link{connection: c}
	for ch := range outputs + 1 {
		open := zmq4.NewDealer
		if ch == outputs {
			open = zmq4.NewSub
		}
		socket := open(ctx, name, zmq4.WithDialerRetry(10*time.Millisecond), zmq4.WithDialerMaxRetries(-1), quiet)
		if err := socket.Dial(c.address(ch)); err != nil {
			return nil, err
		}
		context.AfterFunc(ctx, func() { socket.Close() })
		l.sockets[ch] = socket
	}
	for ch := range outputs {
		go l.receive(ctx, ch, func(m message) { handle(ch, m) })
	}
	heard := make(chan struct{})
	hear := sync.OnceFunc(func() { close(heard) })
	go l.receive(ctx, outputs, func(m message) { hear(); handle(outputs, m) })

	// What is published before a subscription takes hold is lost, so ask until something arrives.
	err := l.sockets[outputs].SetOption(zmq4.OptionSubscribe, "")
	for err == nil {
		err = l.send(shell, request("kernel_info_request", struct{}{}))
		select {
		case <-heard:
			return l, err
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(20 * time.Millisecond):
		}
	}
	return nil, err
}

// listen opens a kernel's end. It lasts until close.
func (c connection) listen() (*link, error) {
	l := &link{connection: c}
	for ch := range channels {
		open := zmq4.NewRouter
		switch ch {
		case outputs:
			open = zmq4.NewPub
		case heartbeat:
			open = zmq4.NewRep
		}
		if path, isFile := strings.CutPrefix(c.address(ch), "ipc://"); isFile {
			os.Remove(path) // a kernel that was killed has left it behind
		}
		l.sockets[ch] = open(context.Background(), quiet)
		if err := l.sockets[ch].Listen(c.address(ch)); err != nil {
			return nil, err
		}
	}
	go func() {
		for ping, err := l.sockets[heartbeat].Recv(); err == nil; ping, err = l.sockets[heartbeat].Recv() {
			_ = l.sockets[heartbeat].Send(ping) // the client asks again
		}
	}()
	return l, nil
}

func (l *link) close() {
	for _, socket := range l.sockets {
		socket.Close()
	}
}

// receive hands on each rightly signed message of a socket, until it is closed.
func (l *link) receive(ctx context.Context, ch channel, handle func(message)) {
	for {
		frames, err := l.sockets[ch].Recv()
		if err != nil || ctx.Err() != nil {
			return
		}
		if m, err := l.unpack(frames); err == nil {
			handle(m)
		}
	}
}

func (l *link) send(ch channel, m message) error { return l.sockets[ch].SendMulti(l.pack(m)) }

// interrupt asks the kernel to stop the cell that is running, if one is.
func (l *link) interrupt() error { return l.send(control, request("interrupt_request", struct{}{})) }
