package kernel

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"slices"

	"github.com/go-zeromq/zmq4"
)

// Relay puts a GoNB kernel's outputs in order, and shortens its errors, on their way
// to the client that wrote connectionFile. Requests go straight to GoNB. Relay calls
// serve with the file to give to GoNB, and lasts until serve returns.
func Relay(ctx context.Context, connectionFile string, serve func(connectionFile string) error) error {
	outer, err := readConnection(connectionFile)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	client := zmq4.NewPub(ctx, quiet)
	if err := client.Listen(outer.address(outer.Outputs)); err != nil {
		return err
	}
	defer client.Close()

	inner := outer
	if inner.Outputs, err = outer.sparePort(); err != nil {
		return err
	}
	folder, err := os.MkdirTemp("", "nnlab")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	innerFile := filepath.Join(folder, "kernel.json")
	if err := inner.write(innerFile); err != nil {
		return err
	}
	go func() {
		order, errors := orderFilter{}, errorFilter{cells: map[int]string{}}
		// These fail only once the kernel is stopping.
		_ = inner.subscribe(ctx, func(m message) {
			for _, m := range order.apply(m) {
				for _, m := range errors.apply(m) {
					_ = client.SendMulti(outer.pack(m))
				}
			}
			if status, ok := ownStatus(m); ok {
				_ = client.SendMulti(outer.pack(status))
			}
		})
	}()
	return serve(innerFile)
}

// ownStatus repeats, with no parent, the "idle" that follows a request for the kernel's
// details. JupyterLab ignores that one, and GoNB sends no other until a cell has run.
func ownStatus(m message) (status message, ok bool) {
	if headerOf(m.parent).Type != "kernel_info_request" || !bytes.Contains(m.content, []byte(`"idle"`)) {
		return m, false
	}
	status = another(m)
	status.parent = []byte("{}")
	return status, true
}

func readConnection(path string) (c connection, err error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return c, err
	}
	if err := json.Unmarshal(data, &c); err != nil {
		return c, fmt.Errorf("%s is not a connection file: %w", path, err)
	}
	return c, nil
}

// sparePort returns a port that is free, and is none of those that GoNB is about to take.
func (c connection) sparePort() (int, error) {
	taken := []int{c.Shell, c.Control, c.Outputs, c.Input, c.Heartbeat}
	if c.Transport == "ipc" {
		return slices.Max(taken) + 1, nil
	}
	for {
		listener, err := net.Listen("tcp", c.Host+":0")
		if err != nil {
			return 0, err
		}
		port := listener.Addr().(*net.TCPAddr).Port
		if err := listener.Close(); err != nil || !slices.Contains(taken, port) {
			return port, err
		}
	}
}
