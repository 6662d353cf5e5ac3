package install

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"

	"github.com/nnlab-go/course/nnlab/cmd/internal/kernel"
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

// AwaitGopls serves GoNB at the socket, and hands it over to gopls once that is built.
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
	backlog, err := kernel.StandIn(gonb, func() bool { return exists(s.path(gopls)) })
	if err != nil {
		return err
	}
	cmd := command(ctx, s.path(gopls), "serve")
	cmd.Stdin, cmd.Stdout = backlog, gonb
	return cmd.Run()
}
