package kernel

import (
	"bufio"
	"encoding/gob"
	"errors"
	"io"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"

	"github.com/janpfeifer/gonb/gonbui/protocol"
	"golang.org/x/sys/unix"

	"github.com/nnlab-go/course/nnlab/cmd/internal/kernel/output"
	"github.com/nnlab-go/course/nnlab/internal/display"
)

const (
	gonbuiPipe   = "gonbui"    // in place of GoNB's own pipe, for cells that use its library
	gonbPipeFile = "gonb-pipe" // holds the path of GoNB's own
)

// pipes carry all output of one program to its cell. A program that writes faster than they are read must wait.
type pipes struct {
	dir                                 string
	area                                *output.Area
	stdout, stderr, gonbui, shown, seen *pipe
	all                                 []*pipe
	ended                               atomic.Bool
	reading                             sync.WaitGroup

	errors output.Stderr
	gonb   *os.File
	toGoNB *gob.Encoder
}

func openPipes(dir string, area *output.Area) (p *pipes, err error) {
	p = &pipes{dir: dir, area: area, errors: output.Stderr{Area: area}}
	open := func(name string) *pipe {
		opened, openErr := openPipe(filepath.Join(dir, name), &p.ended)
		if openErr == nil {
			p.all = append(p.all, opened)
		}
		err = errors.Join(err, openErr)
		return opened
	}
	p.stdout, p.stderr, p.gonbui, p.shown, p.seen = open("stdout"), open("stderr"), open(gonbuiPipe), open(display.ShownPipe), open(display.SeenPipe)
	if err == nil {
		p.reading.Go(p.read)
	}
	return p, err
}

// close reads what is left.
func (p *pipes) close() {
	p.ended.Store(true)
	if p.shown != nil {
		p.shown.signal()
	}
	p.reading.Wait()
	for _, opened := range p.all {
		opened.close()
	}
	p.gonb.Close()
}

func (p *pipes) read() {
	decoder, buffer := gob.NewDecoder(p.gonbui), make([]byte, 1<<16)
	for last := false; !last; {
		wait(p.stdout, p.stderr, p.gonbui, p.shown)
		last = p.ended.Load()
		// Show waits until it is seen, so all that came before it is in the other pipes now.
		showing := p.shown.hasData()
		p.area.Print("stdout", p.stdout.take(buffer))
		p.errors.Print(p.stderr.take(buffer))
		for more := true; more && p.gonbui.hasData(); more = showing || last {
			p.readGonbui(decoder)
		}
		if showing {
			p.readShown()
		}
	}
}

func (p *pipes) readShown() {
	line, _ := p.shown.ReadBytes('\n')
	p.area.ShowLine(line)
	p.seen.signal()
}

func init() {
	// These are what GoNB itself accepts inside a display.
	gob.Register(map[string]any{})
	gob.Register([]any{})
}

// readGonbui shows a display of GoNB's library. Its other messages, which serve widgets and input, go on to GoNB.
func (p *pipes) readGonbui(decoder *gob.Decoder) {
	var data protocol.DisplayData
	if decoder.Decode(&data) != nil {
		return
	}
	if data.Data[protocol.MIMECommValue] == nil && data.Data[protocol.MIMECommSubscribe] == nil && data.Data[protocol.MIMEJupyterInput] == nil {
		if content, err := display.Content(&data); err == nil {
			p.area.Show(output.Display{ID: data.DisplayID, Content: content})
		}
		return
	}
	if p.ended.Load() {
		return
	}
	if p.toGoNB == nil {
		path, _ := os.ReadFile(filepath.Join(p.dir, gonbPipeFile))
		p.gonb, _ = os.OpenFile(string(path), os.O_RDWR, 0)
		p.toGoNB = gob.NewEncoder(p.gonb)
	}
	_ = p.toGoNB.Encode(&data) // fails only if the program has ended
}

// A pipe is a named pipe, which is open for writing too, so that it never ends of itself.
type pipe struct {
	*bufio.Reader
	fd   int
	path string
}

func openPipe(path string, ended *atomic.Bool) (*pipe, error) {
	if err := unix.Mkfifo(path, 0o600); err != nil {
		return nil, err
	}
	fd, err := unix.Open(path, unix.O_RDWR|unix.O_NONBLOCK|unix.O_CLOEXEC, 0)
	if err != nil {
		return nil, errors.Join(err, os.Remove(path))
	}
	p := &pipe{fd: fd, path: path}
	p.Reader = bufio.NewReaderSize(patientReader{p, ended}, 1<<16)
	return p, nil
}

func (p *pipe) close() {
	_ = unix.Close(p.fd)
	os.Remove(p.path)
}

// signal writes an empty line, to wake the pipe's reader.
func (p *pipe) signal() { _, _ = unix.Write(p.fd, []byte("\n")) }

// take returns what is in the pipe now, which always fits in a buffer of 64 kB.
func (p *pipe) take(buffer []byte) []byte {
	n, _ := unix.Read(p.fd, buffer)
	return buffer[:max(n, 0)]
}

func (p *pipe) hasData() bool { return poll(0, p) }

// wait returns when one of the pipes has data, or after a moment.
func wait(pipes ...*pipe) { poll(25, pipes...) }

func poll(milliseconds int, pipes ...*pipe) bool {
	var fds []unix.PollFd
	for _, p := range pipes {
		if p.Buffered() > 0 {
			return true
		}
		fds = append(fds, unix.PollFd{Fd: int32(p.fd), Events: unix.POLLIN})
	}
	for {
		if ready, err := unix.Poll(fds, milliseconds); !errors.Is(err, unix.EINTR) {
			return ready > 0
		}
	}
}

// A patientReader waits for the rest of a message, for as long as the program runs.
type patientReader struct {
	pipe  *pipe
	ended *atomic.Bool
}

func (r patientReader) Read(buffer []byte) (int, error) {
	for {
		last := r.ended.Load()
		if data := r.pipe.take(buffer); len(data) > 0 {
			return len(data), nil
		}
		if last {
			return 0, io.EOF
		}
		_, _ = unix.Poll([]unix.PollFd{{Fd: int32(r.pipe.fd), Events: unix.POLLIN}}, 25)
	}
}
