package install

import (
	"bufio"
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net"
	"net/url"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"time"
)

// Server is a running JupyterLab.
type Server struct {
	Port  int
	token string
	ended chan struct{}
	err   error
}

// URL returns the address, with its token, that opens a file of the work folder.
func (v *Server) URL(file string) string {
	address := url.URL{Scheme: "http", Host: v.host(), Path: "/lab/tree/" + file, RawQuery: "token=" + v.token}
	return address.String()
}

func (v *Server) host() string { return net.JoinHostPort("127.0.0.1", strconv.Itoa(v.Port)) }

// Wait returns when the server and its kernels have stopped.
func (v *Server) Wait() error {
	<-v.ended
	return v.err
}

// Lab starts JupyterLab on the work folder, at the port or a free one near it, and
// returns once it listens. It stops when ctx ends. Call it after Kernel.
func (s *Setup) Lab(ctx context.Context, work string, port int) (*Server, error) {
	work, err := filepath.Abs(work)
	if err != nil {
		return nil, err
	}
	if port == 0 { // jupyter_server 2.16 would not tell which port it had taken
		port, err = freePort()
		if err != nil {
			return nil, err
		}
	}
	// A first failure may be a port lost to another program, or a JupyterLab that has since broken.
	for attempt := 1; ; attempt++ {
		argv, err := s.jupyter(ctx)
		if err != nil {
			return nil, err
		}
		server, err := s.startServer(ctx, argv, work, port)
		if err == nil || attempt == 2 || ctx.Err() != nil {
			return server, err
		}
		os.Remove(s.choiceFile())
	}
}

func freePort() (int, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return 0, err
	}
	defer listener.Close()
	return listener.Addr().(*net.TCPAddr).Port, nil
}

var errNoAnswer = errors.New("it did not answer in time")

// startLimit is how long JupyterLab may take to listen.
var startLimit = 3 * time.Minute

func (s *Setup) startServer(ctx context.Context, argv []string, work string, port int) (*Server, error) {
	defer s.announce("Starting JupyterLab")()
	private, err := os.MkdirTemp(s.inJupyter(""), "server-")
	if err != nil {
		return nil, err
	}
	// The kernels' sockets go here. Their paths may have only about 100 bytes, which rules out the cache and macOS's TMPDIR.
	sockets, err := os.MkdirTemp("/tmp", "nnlab")
	if err != nil {
		return nil, errors.Join(err, os.Remove(private))
	}
	server := &Server{token: rand.Text(), ended: make(chan struct{})}
	ctx, stop := context.WithCancelCause(ctx)
	tooLate := time.AfterFunc(startLimit, func() { stop(errNoAnswer) })
	defer tooLate.Stop()
	go func() {
		defer close(server.ended)
		defer stop(nil)
		defer os.RemoveAll(private)
		defer os.RemoveAll(sockets)
		server.err = s.runServer(ctx, argv, private, sockets, work, server.token, port)
	}()
	for !server.listens(sockets) {
		select {
		case <-server.ended:
			return nil, cmp.Or(server.err, errors.New("JupyterLab stopped as soon as it had started"))
		case <-time.After(25 * time.Millisecond):
		}
	}
	return server, nil
}

// listens learns the port from the file that the server writes, and tries it.
func (v *Server) listens(runtime string) bool {
	names, _ := fs.Glob(os.DirFS(runtime), "jpserver-*.json")
	var info struct{ Port int }
	if len(names) == 0 || readJSON(filepath.Join(runtime, names[0]), &info) != nil {
		return false
	}
	v.Port = info.Port
	connection, err := net.Dial("tcp", v.host())
	return err == nil && connection.Close() == nil
}

func (s *Setup) runServer(ctx context.Context, argv []string, private, sockets, work, token string, port int) error {
	held, err := s.hold()
	if err != nil {
		return err
	}
	defer held.Close()
	env, err := s.configure(private, sockets, work, token, port)
	if err != nil {
		return err
	}
	defer s.completeAssets(ctx, private)()
	cmd := command(ctx, argv...)
	cmd.Dir, cmd.Env = private, append(cmd.Environ(), env...)
	// In a group of its own it does not see Ctrl-C, at which it would ask a question.
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	logs, writer := io.Pipe()
	cmd.Stdout, cmd.Stderr = writer, writer
	tail := make(chan string)
	go func() { tail <- s.follow(logs) }()
	err = cmd.Run()
	writer.Close()
	last := <-tail
	if errors.Is(context.Cause(ctx), errNoAnswer) {
		err = errNoAnswer
	} else if err == nil || ctx.Err() != nil {
		return nil
	}
	return fmt.Errorf("JupyterLab stopped (%w):\n%s", err, last)
}

// follow reads the server's log to its end and returns the last of it. What
// nnlab's kernels have to say, such as that Go is missing, is passed on at once.
func (s *Setup) follow(logs io.Reader) (last string) {
	for reader := bufio.NewReader(logs); ; {
		line, err := reader.ReadString('\n')
		if strings.HasPrefix(line, "nnlab: ") {
			fmt.Fprint(s.progress, line)
		}
		if last = lastLines(last + "\n" + line); err != nil {
			return last
		}
	}
}
