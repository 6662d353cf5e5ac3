package install

import (
	"context"
	"crypto/rand"
	"net"
	"net/http"
	"sync/atomic"

	"github.com/cli/browser"
)

// OpenInBrowser opens address without putting its token on the browser's command
// line, where other users could read it. Jupyter does that with a file, which
// Windows and browsers installed as snaps cannot open.
func OpenInBrowser(ctx context.Context, address string) error {
	once, err := redirectOnce(ctx, address)
	if err != nil {
		return err
	}
	browser.Stdout, browser.Stderr = nil, nil
	return browser.OpenURL(once)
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
