package main

import (
	"context"
	"crypto/rand"
	"fmt"
	"net"
	"net/http"
	"sync/atomic"

	"github.com/cli/browser"
)

// openInBrowser opens address without putting its token on the browser's command
// line, where other users could read it. Jupyter does that with a file, which
// Windows and browsers installed as snaps cannot open.
func openInBrowser(ctx context.Context, address string) {
	browser.Stdout, browser.Stderr = nil, nil
	if once, err := redirectOnce(ctx, address); err != nil || browser.OpenURL(once) != nil {
		fmt.Println("No browser could be opened, so copy that address into one.")
	}
}

// redirectOnce returns an address that leads to target the first time it is used.
func redirectOnce(ctx context.Context, target string) (string, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return "", err
	}
	context.AfterFunc(ctx, func() { listener.Close() })
	path := "/" + rand.Text()
	var used atomic.Bool
	go func() {
		_ = http.Serve(listener, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if r.URL.Path != path || used.Swap(true) {
				http.Error(w, "Copy the lab's address from the window in which you started nnlab.", http.StatusGone)
				return
			}
			http.Redirect(w, r, target, http.StatusFound)
		}))
	}()
	return "http://" + listener.Addr().String() + path, nil
}
