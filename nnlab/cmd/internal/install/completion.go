package install

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"time"

	"github.com/nnlab-go/course/nnlab/internal/backend"
)

// goplsScript is what GoNB starts as gopls. GoNB looks for it only once, so on the
// first day, while gopls is still being built, the nnlab program takes the call.
func (s *Setup) goplsScript() string { return s.in("completion", gopls.name) }

func (s *Setup) writeGoplsScript() error {
	// With the tag, gopls reads what a cell is built from, which is far less. Without
	// the limit it takes a gigabyte for each kernel.
	script := fmt.Sprintf(`#!/bin/sh
export GOFLAGS="$GOFLAGS -tags=nnlab_kernel" GOMEMLIMIT=350MiB
gopls="${0%%/versions/*}/tools/%s/gopls"
[ -x "$gopls" ] && exec "$gopls" "$@"
exec "$%s" gopls "$2"
`, filepath.Base(filepath.Dir(s.path(gopls))), backend.ProgramEnv)
	return errors.Join(os.MkdirAll(filepath.Dir(s.goplsScript()), 0o777), os.WriteFile(s.goplsScript(), []byte(script), 0o777))
}

func (s *Setup) goplsIsBuilt() bool { return exists(s.path(gopls)) }

// greeting answers GoNB's first call, "initialize", without which it would give up on gopls for good.
const greeting = `{"jsonrpc": "2.0", "id": 1, "result": {"capabilities": {}}}`

// AwaitGopls greets GoNB at the socket, and hands it over to gopls once that is built.
// Meanwhile the kernel asks for no completions. GoNB ignores gopls's own greeting.
func (s *Setup) AwaitGopls(ctx context.Context, socket string) error {
	listener, err := net.Listen("unix", socket)
	if err != nil {
		return err
	}
	defer listener.Close()
	context.AfterFunc(ctx, func() { listener.Close() })
	gonb, err := listener.Accept()
	if err != nil {
		return err
	}
	context.AfterFunc(ctx, func() { _ = gonb.Close() })
	calls := bufio.NewReader(gonb)
	if _, err := calls.Peek(1); err != nil {
		return err
	}
	fmt.Fprintf(gonb, "Content-Length: %d\r\n\r\n%s", len(greeting), greeting)
	for !s.goplsIsBuilt() && ctx.Err() == nil {
		time.Sleep(200 * time.Millisecond)
	}
	cmd := command(ctx, s.path(gopls), "serve")
	cmd.Stdin, cmd.Stdout = calls, gonb
	return cmd.Run()
}
