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
// line, where other users could read it. The browser gets an address that
// redirects once. (Jupyter uses a file for this, which Windows and snaps cannot open.)
func openInBrowser(ctx context.Context, address string) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err == nil {
		context.AfterFunc(ctx, func() { listener.Close() })
		path := "/" + rand.Text()
		var used atomic.Bool
		go http.Serve(listener, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { //nolint:errcheck // it ends when the listener closes
			if r.URL.Path != path || used.Swap(true) {
				http.Error(w, "Copy the lab's address from the window in which you started nnlab.", http.StatusGone)
				return
			}
			http.Redirect(w, r, address, http.StatusFound)
		}))
		browser.Stdout, browser.Stderr = nil, nil
		err = browser.OpenURL("http://" + listener.Addr().String() + path)
	}
	if err != nil {
		fmt.Println("No browser could be opened, so copy that address into one.")
	}
}
