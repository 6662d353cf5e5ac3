package e2e

import (
	"bufio"
	"context"
	"io"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"
	"time"
)

// Lab is a running "nnlab lab".
type Lab struct {
	URL     *url.URL // as printed
	Printed string   // all that came before the URL
	// Stop presses Ctrl-C and waits for the command to end.
	Stop func() error
}

// StartLab runs "nnlab lab" on the folder work until the test ends, at a port
// that the system chooses, unless flags name one.
func StartLab(t testing.TB, work string, flags ...string) *Lab {
	t.Helper()
	ctx, interrupt := context.WithCancel(t.Context())
	cmd := exec.CommandContext(ctx, Program(t), append([]string{"lab", work, "--no-browser", "--port=0"}, flags...)...)
	cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) }
	cmd.WaitDelay = time.Until(Deadline()) + time.Minute
	out, err := cmd.StdoutPipe()
	Must(t, err)
	cmd.Stderr = cmd.Stdout
	Must(t, cmd.Start())
	lab := &Lab{Stop: sync.OnceValue(func() error {
		interrupt()
		_, _ = io.Copy(io.Discard, out)
		if err := cmd.Wait(); !cmd.ProcessState.Success() {
			return err
		}
		return nil
	})}
	t.Cleanup(func() { Must(t, lab.Stop()) })
	for lines := bufio.NewScanner(out); lines.Scan(); {
		if line := strings.TrimSpace(lines.Text()); strings.HasPrefix(line, "http://") {
			lab.URL, err = url.Parse(line)
			Must(t, err)
			return lab
		}
		lab.Printed += lines.Text() + "\n"
	}
	t.Fatalf("nnlab lab printed no address:\n%s", lab.Printed)
	return nil
}

// Address returns the URL, with the token, of a path on the server.
func (l *Lab) Address(path string) string {
	address := *l.URL
	address.Path = path
	return address.String()
}

// Status returns the status of the first answer to a request, which may be a redirection.
func Status(t testing.TB, address string) int {
	t.Helper()
	client := http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	response, err := client.Get(address)
	Must(t, err)
	response.Body.Close()
	return response.StatusCode
}
