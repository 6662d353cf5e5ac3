// Package site drives a published site in Chromium, for the benchmark.
package site

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/css"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"

	"github.com/nnlab-go/course/nnlab/cmd/internal/e2e"
	"github.com/nnlab-go/course/nnlab/cmd/internal/ipynb"
)

// Visit is a new browser at the course, with its solutions, on a server that compresses nothing.
type Visit struct {
	Close   func()
	tab     context.Context
	address string
	served  atomic.Int64
}

// Start has the nnlab program publish the course, and starts the browser.
func Start(ctx context.Context, program string) (*Visit, error) {
	folder, err := os.MkdirTemp("", "nnlab-bench-")
	if err != nil {
		return nil, err
	}
	if said, err := exec.CommandContext(ctx, program, "publish", folder, "--solutions").CombinedOutput(); err != nil {
		return nil, errors.Join(fmt.Errorf("%w\n%s", err, said), os.RemoveAll(folder))
	}
	v := new(Visit)
	files := http.FileServer(http.Dir(folder))
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { files.ServeHTTP(counter{w, &v.served}, r) }))
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(cmp.Or(os.Getenv(e2e.BrowserEnv), "chromium")),
		chromedp.WindowSize(1280, 800), chromedp.DisableGPU, chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	ctx, stopBrowser := chromedp.NewExecAllocator(ctx, options...)
	tab, closeTab := chromedp.NewContext(ctx)
	v.tab, v.address = tab, server.URL
	v.Close = func() { closeTab(); stopBrowser(); server.Close(); os.RemoveAll(folder) }
	if err := stopWatching(tab); err != nil {
		v.Close()
		return nil, err
	}
	return v, nil
}

// stopWatching turns off the developer's tools that chromedp has turned on, and that a student has not.
// They would keep a copy of each download in the tab's memory.
func stopWatching(tab context.Context) error {
	if err := chromedp.Do(tab, chromedp.Navigate("about:blank")); err != nil {
		return err
	}
	target := chromedp.FromContext(tab).Target
	_, networkErr := cdp.Call(tab, target, network.Disable, cdp.Empty{})
	_, cssErr := cdp.Call(tab, target, css.Disable, cdp.Empty{})
	return errors.Join(networkErr, cssErr)
}

type counter struct {
	http.ResponseWriter
	bytes *atomic.Int64
}

func (c counter) Write(data []byte) (int, error) {
	c.bytes.Add(int64(len(data)))
	return c.ResponseWriter.Write(data)
}

// Served returns the bytes that the server has sent since the last call.
func (v *Visit) Served() int { return int(v.served.Swap(0)) }

// Open opens a notebook, and waits for its kernel.
func (v *Visit) Open(notebook string) error {
	err := chromedp.Do(v.tab, chromedp.Navigate(v.address+"/lab/?path="+notebook))
	return errors.Join(err, v.Do(e2e.SiteScript), v.WaitFor(e2e.Script("lab.isReady(%s)", notebook)))
}

// WaitFor waits until a JavaScript expression is true.
func (v *Visit) WaitFor(condition string) error {
	return v.Do(`(async () => { while (!(` + condition + `)) await new Promise(go => setTimeout(go, 20)) })()`)
}

// Do evaluates a JavaScript expression, and waits for it.
func (v *Visit) Do(expression string) error {
	_, err := chromedp.Run(v.tab, chromedp.Evaluate[bool]("Promise.resolve("+expression+").then(() => true)", chromedp.EvalAwaitPromise))
	return err
}

// run evaluates an expression that gives a cell's outputs, of which none may be an error.
func (v *Visit) run(outputs string) error {
	return v.Do(outputs + `.then(all => all.forEach(o => { if (o.output_type == "error") throw new Error(o.evalue) }))`)
}

// Run runs code on the open notebook's kernel.
func (v *Visit) Run(code string) error { return v.run(e2e.Script("lab.execute(%s)", code)) }

// RunAll runs the open notebook.
func (v *Visit) RunAll() error {
	return v.run("lab.runAll().then(notebook => notebook.cells.flatMap(cell => cell.outputs ?? []))")
}

// RunNext moves on to a code cell of the open notebook, and after a pause times Shift+Enter.
func (v *Visit) RunNext(pause time.Duration) (time.Duration, error) {
	err := v.Do(`(notebook => { while (notebook.activeCell.model.type != "code") notebook.activeCellIndex++ })(lab.panel.content)`)
	time.Sleep(pause)
	start := time.Now()
	err = errors.Join(err, v.run(`(cell => lab.app.commands.execute("notebook:run-cell-and-select-next").then(() => cell.toJSON().outputs))`+
		`(lab.panel.content.activeCell.model)`))
	return time.Since(start), err
}

// Memory returns the resident bytes of the browser's largest process, which is the tab with its workers.
func (v *Visit) Memory() (bytes int, err error) {
	table, err := exec.Command("ps", "-e", "-o", "pid=,ppid=,rss=").Output()
	isOurs := map[int]bool{chromedp.FromContext(v.tab).Browser.Process().Pid: true}
	for range 3 { // as deep as its processes are nested
		for line := range strings.Lines(string(table)) {
			var id, parent, kilobytes int
			if _, err := fmt.Sscan(line, &id, &parent, &kilobytes); err == nil && isOurs[parent] {
				isOurs[id], bytes = true, max(bytes, 1024*kilobytes)
			}
		}
	}
	return bytes, err
}

// Solutions returns the code cells of each solution in a checkout, by its name.
func Solutions(checkout string) (map[string][]string, error) {
	folder, code := filepath.Join(checkout, "notebooks", "solutions"), map[string][]string{}
	for _, name := range ipynb.NamesIn(folder) {
		nb, err := ipynb.Read(filepath.Join(folder, name))
		if err != nil {
			return nil, err
		}
		for _, cell := range nb.Cells {
			if cell.Type == ipynb.Code {
				code[name] = append(code[name], string(cell.Source))
			}
		}
	}
	return code, nil
}
