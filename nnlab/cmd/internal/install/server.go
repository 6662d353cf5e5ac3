package install

import (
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
}

// URL returns the address, with its token, that opens a file of the work folder.
func (v Server) URL(file string) string {
	address := url.URL{Scheme: "http", Host: v.host(), Path: "/lab/tree/" + file, RawQuery: "token=" + v.token}
	return address.String()
}

func (v Server) host() string { return net.JoinHostPort("127.0.0.1", strconv.Itoa(v.Port)) }

// Lab runs JupyterLab on the work folder, at the port or a free one near it, until ctx
// ends. It calls opened once the server listens. Call it after Kernel.
func (s *Setup) Lab(ctx context.Context, work string, port int, opened func(Server)) error {
	work, err := filepath.Abs(work)
	if err != nil {
		return err
	}
	if port == 0 { // jupyter_server 2.16 would not tell which port it had taken
		port, err = freePort()
		if err != nil {
			return err
		}
	}
	held, err := s.hold()
	if err != nil {
		return err
	}
	defer held.Close()
	// A first failure may be a port lost to another program, or a JupyterLab that has since broken.
	for attempt := 1; ; attempt++ {
		argv, err := s.jupyter(ctx)
		if err != nil {
			return err
		}
		listened, err := s.serve(ctx, argv, work, port, opened)
		if listened || attempt == 2 || ctx.Err() != nil {
			return err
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

func (s *Setup) serve(ctx context.Context, argv []string, work string, port int, opened func(Server)) (listened bool, err error) {
	private, err := os.MkdirTemp(s.inJupyter(""), "server-")
	if err != nil {
		return false, err
	}
	defer os.RemoveAll(private)
	// The kernels' sockets go here. Their paths may have only about 100 bytes, which rules out the cache and macOS's TMPDIR.
	sockets, err := os.MkdirTemp("/tmp", "nnlab")
	if err != nil {
		return false, err
	}
	defer os.RemoveAll(sockets)
	server := Server{token: rand.Text()}
	env, err := s.configure(private, sockets, work, server.token, port)
	if err != nil {
		return false, err
	}

	running, stop := context.WithCancel(ctx)
	defer stop()
	ended := make(chan error, 1)
	log := &serverLog{progress: s.progress}
	go func() {
		defer stop()
		ended <- runJupyter(running, argv, private, env, log)
	}()
	if problem := s.awaitListening(running, &server, sockets); problem != nil {
		stop()
		<-ended //nolint:errcheck // it was stopped just now, and problem says why
		return false, fmt.Errorf("JupyterLab %w:\n%s", problem, log.last)
	}
	opened(server)
	s.provideTheRest(running, private)
	if err := <-ended; err != nil && ctx.Err() == nil {
		return true, fmt.Errorf("JupyterLab stopped (%w):\n%s", err, log.last)
	}
	return true, nil
}

// startLimit is how long JupyterLab may take to listen.
var startLimit = 3 * time.Minute

func (s *Setup) awaitListening(running context.Context, server *Server, runtime string) error {
	defer s.announce("Starting JupyterLab")()
	tooLate := time.After(startLimit)
	for !server.listens(runtime) {
		select {
		case <-running.Done():
			return errors.New("stopped as soon as it had started")
		case <-tooLate:
			return errors.New("did not answer in time")
		case <-time.After(25 * time.Millisecond):
		}
	}
	return nil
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

func runJupyter(ctx context.Context, argv []string, dir string, env []string, log io.Writer) error {
	cmd := command(ctx, argv...)
	cmd.Dir, cmd.Env = dir, append(cmd.Environ(), env...)
	cmd.Stdout, cmd.Stderr = log, log
	// In a group of its own it does not see Ctrl-C, at which it would ask a question.
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	return cmd.Run()
}

// A serverLog keeps the last lines that the server writes. What nnlab's kernels
// have to say, such as that Go is missing, is passed on at once.
type serverLog struct {
	progress io.Writer
	last     string
}

func (l *serverLog) Write(text []byte) (int, error) {
	for line := range strings.Lines(string(text)) {
		if strings.HasPrefix(line, "nnlab: ") {
			fmt.Fprint(l.progress, line)
		}
	}
	l.last = lastLines(l.last + "\n" + string(text))
	return len(text), nil
}
