package e2e

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"syscall"
	"testing"
	"time"

	"golang.org/x/net/websocket"
)

// FirefoxEnv names a variable that may hold the path of Firefox.
const FirefoxEnv = "NNLAB_FIREFOX"

// Firefox is a [Tab] of headless Firefox that looks up no host names. It is driven
// over WebDriver BiDi, which Firefox speaks itself.
type Firefox struct {
	t       testing.TB
	socket  *websocket.Conn
	context string // names the tab
	calls   int
	errors  []string
}

type object = map[string]any

// StartFirefox starts a Firefox that lasts until the test ends. Where there is none
// it skips the test, except in CI.
func StartFirefox(t testing.TB) *Firefox {
	t.Helper()
	const origin = "http://127.0.0.1" // the websocket package always names one
	program := findBrowser(t, "install Firefox, or set "+FirefoxEnv,
		os.Getenv(FirefoxEnv), "firefox-esr", "firefox", "/Applications/Firefox.app/Contents/MacOS/firefox")
	profile := t.TempDir()
	Must(t, os.WriteFile(filepath.Join(profile, "user.js"), []byte(`user_pref("network.dns.disabled", true);`), 0o666))
	cmd := exec.Command(program, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port=0", "--remote-allow-origins="+origin)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	Must(t, cmd.Start())
	t.Cleanup(func() {
		_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) // with its children, which write to the profile too
		_ = cmd.Wait()
	})

	var server struct {
		Host string `json:"ws_host"`
		Port int    `json:"ws_port"`
	}
	Must(t, Eventually("Firefox to start", func() bool {
		file, _ := os.ReadFile(filepath.Join(profile, "WebDriverBiDiServer.json"))
		return json.Unmarshal(file, &server) == nil
	}))
	socket, err := websocket.Dial(fmt.Sprintf("ws://%s:%d/session", server.Host, server.Port), "", origin)
	Must(t, err)
	t.Cleanup(func() { _ = socket.Close() })
	Must(t, socket.SetDeadline(Deadline().Add(10*time.Second))) // it outlasts the waiting, to tell what the page said

	f := &Firefox{t: t, socket: socket}
	var tab struct{ Context string }
	Must(t, f.call("session.new", object{"capabilities": object{}}, new(any)))
	Must(t, f.call("browsingContext.create", object{"type": "tab"}, &tab))
	f.context = tab.Context
	Must(t, f.call("session.subscribe", object{"events": []string{"log.entryAdded"}, "contexts": []string{f.context}}, new(any)))
	f.Resize(1280, 1000)
	return f
}

// call sends a command and waits for its result. Meanwhile it notes the console's errors.
func (f *Firefox) call(method string, params object, result any) error {
	f.calls++
	if err := websocket.JSON.Send(f.socket, object{"id": f.calls, "method": method, "params": params}); err != nil {
		return err
	}
	for {
		var answer struct {
			Type, Message string
			Result        json.RawMessage
			Params        struct{ Level, Text string }
		}
		if err := websocket.JSON.Receive(f.socket, &answer); err != nil {
			return fmt.Errorf("%s: %w", method, err)
		}
		switch {
		case answer.Type == "success":
			return json.Unmarshal(answer.Result, result)
		case answer.Type == "error":
			return fmt.Errorf("%s: %s", method, answer.Message)
		case answer.Params.Level == "error":
			f.errors = append(f.errors, answer.Params.Text)
		}
	}
}

// Visit opens an address, and waits for the page to load.
func (f *Firefox) Visit(address string) {
	f.t.Helper()
	Must(f.t, f.call("browsingContext.navigate", object{"context": f.context, "url": address, "wait": "complete"}, new(any)))
}

// Resize sets the size of the page's part of the window.
func (f *Firefox) Resize(width, height int) {
	f.t.Helper()
	Must(f.t, f.call("browsingContext.setViewport", object{"context": f.context, "viewport": object{"width": width, "height": height}}, new(any)))
}

// WaitFor waits until a JavaScript expression is true.
func (f *Firefox) WaitFor(condition string) {
	f.t.Helper()
	waitFor(f, condition)
}

// Screenshot saves what the window shows, as a PNG file.
func (f *Firefox) Screenshot(path string) {
	f.t.Helper()
	var picture struct{ Data []byte }
	Must(f.t, f.call("browsingContext.captureScreenshot", object{"context": f.context}, &picture))
	Must(f.t, os.WriteFile(path, picture.Data, 0o666))
}

// Errors returns the errors in the page's console, up to the last command.
func (f *Firefox) Errors() []string { return slices.Clone(f.errors) }

func (f *Firefox) test() testing.TB { return f.t }

func (f *Firefox) evaluate(expression string) (json.RawMessage, error) {
	var outcome struct {
		Result           struct{ Value string }
		ExceptionDetails *struct{ Text string }
	}
	err := f.call("script.evaluate", object{
		"expression": "Promise.resolve((" + expression + "\n)).then(JSON.stringify)",
		"target":     object{"context": f.context}, "awaitPromise": true,
	}, &outcome)
	if outcome.ExceptionDetails != nil {
		return nil, fmt.Errorf("%s\nin %s", outcome.ExceptionDetails.Text, expression)
	}
	return json.RawMessage(outcome.Result.Value), err
}
