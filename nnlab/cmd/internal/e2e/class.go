package e2e

import (
	"context"
	"crypto/rand"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

// Class is a running JupyterHub, set up as docs/class.md says, with Unix users of its own.
type Class struct {
	Dir, URL string
	address  string // where it listens, whatever name is asked for
	group    string
	homes    string
}

// StartClass starts a hub that lasts until the test ends. It needs root.
func StartClass(t testing.TB) *Class {
	t.Helper()
	program := Program(t)
	top, err := os.MkdirTemp("/tmp", "nnlab") //nolint:usetesting // students cannot enter a test's folder, and its name is too long for sockets
	Must(t, err)
	t.Cleanup(func() { Must(t, os.RemoveAll(top)) })
	Must(t, os.Chmod(top, 0o755))
	c := &Class{Dir: filepath.Join(top, "hub"), homes: top, group: filepath.Base(top)}

	edition := t.TempDir()
	Succeed(t, Root(t), program, "edition", edition)
	downloaded := "file://" + Go(t, "env", "GOMODCACHE") + "/cache/download,"
	t.Log(Succeed(t, edition, "env", "GOPROXY="+downloaded+Go(t, "env", "GOPROXY"), "go", "tool", "nnlab", "hub", c.Dir))

	Succeed(t, "", "groupadd", c.group)
	t.Cleanup(func() { Succeed(t, "", "groupdel", c.group) })
	c.address = freeAddress(t)
	c.URL = "http://" + strings.Replace(c.address, "127.0.0.1", "nnlab.localhost", 1)
	settings := fmt.Sprintf("c = get_config()\nc.PAMAuthenticator.allowed_groups = {%q}\nc.JupyterHub.bind_url = 'http://%s'\n"+
		"c.JupyterHub.hub_bind_url = 'http://%s'\nc.ConfigurableHTTPProxy.api_url = 'http://%s'\n", c.group, c.address, freeAddress(t), freeAddress(t))
	Must(t, os.WriteFile(filepath.Join(c.Dir, "settings.py"), []byte(settings), 0o600))
	c.serve(t)
	return c
}

// dial does what browsers do with *.localhost, which Go does not know.
func (c *Class) dial(ctx context.Context, _, _ string) (net.Conn, error) {
	return new(net.Dialer).DialContext(ctx, "tcp", c.address)
}

func freeAddress(t testing.TB) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	Must(t, err)
	defer listener.Close()
	return listener.Addr().String()
}

func (c *Class) serve(t testing.TB) {
	log, err := os.Create(filepath.Join(t.TempDir(), "hub.log"))
	Must(t, err)
	hub := exec.Command(filepath.Join(c.Dir, "start"))
	hub.Stdout, hub.Stderr = log, log
	Must(t, hub.Start())
	t.Cleanup(func() {
		_ = hub.Process.Signal(syscall.SIGTERM)
		_ = hub.Wait()
		log.Close()
		if text, _ := os.ReadFile(log.Name()); t.Failed() {
			t.Logf("the end of the hub's log:\n%s", text[max(0, len(text)-6000):])
		}
	})
	Must(t, Eventually("the hub", func() bool {
		response, err := http.Get("http://" + c.address + "/hub/login")
		return err == nil && response.Body.Close() == nil && response.StatusCode == http.StatusOK
	}))
}

// Enroll makes a Unix user, in the class's group or not, who lasts until the test ends.
func (c *Class) Enroll(t testing.TB, inGroup bool) *Student {
	t.Helper()
	name := c.group + strings.ToLower(rand.Text()[:6])
	s := &Student{Name: name, Password: rand.Text(), Home: filepath.Join(c.homes, name), class: c}
	s.client.Transport = &http.Transport{DialContext: c.dial}
	add := []string{"useradd", "--create-home", "--home-dir", s.Home, "--shell=/usr/sbin/nologin", name}
	if inGroup {
		add = append(add, "--groups", c.group)
	}
	Succeed(t, "", add...)
	t.Cleanup(func() {
		s.StopServer()
		// userdel refuses while the last of the student's processes is ending.
		Must(t, Eventually("userdel "+name, func() bool { return exec.Command("userdel", name).Run() == nil }))
	})
	Must(t, os.Chmod(s.Home, 0o755)) // as many systems leave it
	password := exec.Command("chpasswd")
	password.Stdin = strings.NewReader(name + ":" + s.Password + "\n")
	Must(t, password.Run())
	return s
}
