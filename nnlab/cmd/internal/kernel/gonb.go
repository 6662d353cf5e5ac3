package kernel

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"time"
)

// Programs is what a kernel is made of.
type Programs struct {
	GoNB      []string // the command, but for its connection file
	Backend   string   // the nnlab program
	Goimports string
	Gopls     string      // "" for a kernel without completion
	Completes func() bool // false until gopls has been built
	Path, Env []string    // what GoNB gets in front of its PATH, and in its environment
}

// gonb is a running GoNB.
type gonb struct {
	*link
	programs    Programs
	env         []string
	dir         string // in which it builds each cell
	passOn      func(channel, message)
	ended       chan struct{}
	interrupted atomic.Bool
	standby     *standby

	mutex   sync.Mutex
	awaited string // the id of the request that ask is waiting on
	take    func(channel, message)
}

// tether runs a program in such a way that it ends with the relay, however that ends. It
// must lead a process group. Reading the lifeline blocks for as long as the relay holds it open.
const tether = `#!/bin/sh
exec 9<"${0%/*}/lifeline"
(read -r _ <&9; kill -KILL 0) >/dev/null 2>&1 &
exec "$@" 9<&-
`

// startGoNB starts a GoNB that lasts as long as ctx. If it dies, died is told.
// PassOn gets each of its messages that is not for ask.
func startGoNB(ctx context.Context, died context.CancelCauseFunc, folder *Folder, programs Programs, passOn func(channel, message)) (*gonb, error) {
	bin := filepath.Join(folder.Path, "bin")
	lifeline, err := writeScripts(bin, programs)
	if err != nil {
		return nil, err
	}
	// The path of a socket must be short. Once connected, these are needed no more.
	private, err := os.MkdirTemp("", "nnlab")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(private)
	sockets, file := privateConnection(private), filepath.Join(private, "kernel.json")
	if err := sockets.write(file); err != nil {
		return nil, err
	}

	g := &gonb{programs: programs, passOn: passOn, ended: make(chan struct{})}
	path := strings.Join(append([]string{bin}, programs.Path...), ":") + ":" + os.Getenv("PATH")
	g.env = append(append(os.Environ(), programs.Env...), "PATH="+path, "TMPDIR="+folder.Path, "NNLAB_GOIMPORTS="+programs.Goimports, "NNLAB_GOPLS="+programs.Gopls)
	process := exec.Command(filepath.Join(bin, "tether"), append(programs.GoNB, "--kernel", file)...)
	process.Env, process.Stderr, process.SysProcAttr = g.env, os.Stderr, &syscall.SysProcAttr{Setpgid: true}
	if err := process.Start(); err != nil {
		return nil, err
	}
	context.AfterFunc(ctx, func() {
		_ = syscall.Kill(-process.Process.Pid, syscall.SIGKILL)
		lifeline.Close()
	})
	go func() {
		defer close(g.ended)
		died(fmt.Errorf("GoNB has stopped (%w)", cmp.Or(process.Wait(), errors.New("of its own accord"))))
	}()

	g.link, err = sockets.connect(ctx, g.deliver)
	if err != nil {
		return nil, cmp.Or(context.Cause(ctx), err)
	}
	g.dir, err = folder.only("gonb_")
	return g, err
}

// writeScripts writes what GoNB starts, and returns the lifeline that they hang on.
func writeScripts(bin string, programs Programs) (*os.File, error) {
	scripts := map[string]string{
		"tether": tether,
		// A program comes with its imports, so only completion has a use for this.
		"goimports": "#!/bin/sh\n[ -e " + programFile + " ] || [ -e " + testFile + " ] || exec \"$NNLAB_GOIMPORTS\" \"$@\"\n",
	}
	if programs.Gopls != "" {
		scripts["gopls"] = "#!/bin/sh\nexec \"${0%/*}/tether\" \"$NNLAB_GOPLS\" \"$@\"\n"
	}
	err := errors.Join(os.Mkdir(bin, 0o700), syscall.Mkfifo(filepath.Join(bin, "lifeline"), 0o600))
	for name, script := range scripts {
		err = errors.Join(err, writeRunnable(filepath.Join(bin, name), script))
	}
	if err != nil {
		return nil, err
	}
	return os.OpenFile(filepath.Join(bin, "lifeline"), os.O_RDWR, 0)
}

// writeRunnable writes a file that may be run. A process that was started meanwhile would
// share the open file for a moment, during which the system would refuse to run it.
func writeRunnable(path, text string) error {
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	return os.WriteFile(path, []byte(text), 0o700)
}

func (g *gonb) wait() { <-g.ended }

// deliver hands a message to ask, if that is waiting for it, or else passes it on.
func (g *gonb) deliver(ch channel, m message) {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	if g.take == nil || ch == input || headerOf(m.parent).ID != g.awaited {
		g.passOn(ch, m)
	} else {
		g.take(ch, m)
	}
}

func (g *gonb) await(id string, take func(channel, message)) {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	g.awaited, g.take = id, take
}

// ask sends a request, hands what GoNB publishes about it to published, and returns the reply.
func (g *gonb) ask(ctx context.Context, asked message, published func(message)) (reply message, err error) {
	ends := make(chan message, 2) // the reply and the "idle", in either order
	g.await(headerOf(asked.header).ID, func(ch channel, m message) {
		if ch == shell || m.isIdle() {
			ends <- m
		} else {
			published(m)
		}
	})
	defer g.await("", nil)
	err = g.send(shell, asked)
	ticker := time.NewTicker(100 * time.Millisecond)
	defer ticker.Stop()
	for left := 2; left > 0 && err == nil; {
		select {
		case m := <-ends:
			left--
			if !m.isIdle() {
				reply = m
			}
		case <-ticker.C:
			if g.interrupted.Load() { // GoNB ignores an interrupt while it is compiling
				err = g.interrupt()
			}
		case <-ctx.Done():
			err = context.Cause(ctx)
		}
	}
	return reply, err
}
