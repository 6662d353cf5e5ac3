// Package kernel is the Go kernel of the browser edition. It reads cells, explains errors and bounds
// output as the local one does, but has the page run Go's compiler, its linker and each program.
package kernel

import (
	"context"
	"encoding/json"
	"os"
	"sync"
	"unicode/utf8"

	"github.com/nnlab-go/course/nnlab/cmd/internal/ipynb"
	"github.com/nnlab-go/course/nnlab/cmd/internal/kernel/cells"
	"github.com/nnlab-go/course/nnlab/cmd/internal/kernel/output"
	"github.com/nnlab-go/course/nnlab/cmd/internal/kernel/requests"
	"github.com/nnlab-go/course/nnlab/cmd/internal/lite/library"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/internal/page"
)

// A request is from the page's kernel.js. Those of Jupyter's own kinds come one at a time for each notebook.
type request struct {
	Kernel, Kind, ID  string
	Folder            string // the notebook's
	Content, Metadata json.RawMessage
	Died              bool                        // an earlier run of this program knew the notebook
	Cells             []struct{ ID, Code string } // to prepare
}

// A kernel serves all notebooks of a page.
type kernel struct {
	library *library.Library
	builder *builder

	mutex     sync.Mutex
	notebooks map[string]*notebook
}

type notebook struct {
	requests.Notebook
	*kernel
	turn                       sync.Mutex // for Notebook
	ownFolder                  string     // holds the kept values
	notebookFolder, workFolder string
	environment                map[string]string

	// All that is under way belongs to ctx, which ■ ends and replaces.
	ctx  context.Context
	stop context.CancelFunc
}

// Serve answers the page for as long as that lasts.
func Serve() error {
	list, err := os.ReadFile(library.IndexFile)
	if err != nil {
		return err
	}
	var index library.Index
	if err := json.Unmarshal(list, &index); err != nil {
		return err
	}
	k := &kernel{library: library.New(index), builder: newBuilder(index), notebooks: map[string]*notebook{}}
	return page.Serve(func(message []byte) []byte {
		var r request
		_ = json.Unmarshal(message, &r) // the page wrote it
		reply := requests.Reply{"status": "error"}
		// A crash, which go/types may have on code that is half typed, must not cost all notebooks their declarations.
		if err := mistake.CatchAll(func() { reply = k.answer(r) }); err != nil {
			_, _ = page.Ask("publish", r.ID, ipynb.Error, string(output.JSON(requests.Reply{"traceback": []string{err.Error()}})))
		}
		return output.JSON(reply)
	})
}

func (k *kernel) answer(r request) requests.Reply {
	n, ctx := k.notebookOf(r)
	if r.Kind == "stop" {
		return nil
	}
	n.turn.Lock()
	defer n.turn.Unlock()
	publish := func(kind string, content []byte) { _, _ = page.Ask("publish", r.ID, kind, string(content)) } // this call cannot fail
	asked := requests.Request{Content: r.Content, Metadata: r.Metadata, Publish: publish}
	switch r.Kind {
	case "execute_request":
		return n.Execute(asked, func(area *output.Area) requests.Machine {
			if r.Died {
				area.Note(requests.NewsOfCrash(""))
			}
			return &machine{ctx, n, area}
		})
	case "complete_request":
		return n.Assist(asked, k.complete)
	case "inspect_request":
		return n.Assist(asked, k.explain)
	case "prepare":
		var next []*cells.Cell
		for _, c := range r.Cells {
			next = append(next, cells.Read(c.ID, 0, c.Code))
		}
		k.builder.buildAhead(ctx, n.Foresee(&machine{ctx, n, nil}, next...))
	case "shut down":
		os.RemoveAll(n.ownFolder)
	}
	return nil
}

// notebookOf returns the notebook that a request is about, and stops its work if it asks that.
func (k *kernel) notebookOf(r request) (*notebook, context.Context) {
	k.mutex.Lock()
	defer k.mutex.Unlock()
	n := k.notebooks[r.Kernel]
	if n == nil {
		n = &notebook{kernel: k, ownFolder: "/tmp/kernel-" + r.Kernel, notebookFolder: r.Folder, workFolder: r.Folder, environment: map[string]string{}}
		n.ctx, n.stop = context.WithCancel(context.Background())
		k.notebooks[r.Kernel] = n
	}
	switch r.Kind {
	case "stop":
		n.stop()
		n.ctx, n.stop = context.WithCancel(context.Background())
	case "shut down":
		n.stop()
		delete(k.notebooks, r.Kernel)
	}
	return n, n.ctx
}

func (k *kernel) complete(code string, cursor int, reply requests.Reply) (replaced int) {
	names, typed := k.library.Complete(code, cursor)
	reply["matches"] = append([]string{}, names...)
	return utf8.RuneCountInString(typed)
}

func (k *kernel) explain(code string, cursor int, reply requests.Reply) (replaced int) {
	if text := k.library.Explain(code, cursor); text != "" {
		reply["found"], reply["data"] = true, map[string]string{"text/markdown": text}
	}
	return 0
}
