package kernel

import (
	"context"
	"fmt"
	"sync/atomic"

	"github.com/nnlab-go/course/nnlab/cmd/internal/kernel/output"
	"github.com/nnlab-go/course/nnlab/internal/page"
)

// A command is a Go program for the page to run in a worker. Its fields are those of Command in types.d.ts.
type command struct {
	Program string            `json:"program"`
	Args    []string          `json:"args"`
	Env     map[string]string `json:"env"`
	Folder  string            `json:"folder"`
	IsTool  bool              `json:"isTool"`
}

var started atomic.Int64

// run hands all that the program writes to take, and says how it ended: "" if all went well.
func (c command) run(ctx context.Context, take func(stream string, data []byte)) (exit string) {
	name := fmt.Sprint(started.Add(1))
	if _, err := page.Ask("start", name, string(output.JSON(c))); err != nil {
		return err.Error()
	}
	defer context.AfterFunc(ctx, func() { _, _ = page.Ask("stop", name) })() // this call cannot fail
	for {
		stream, data, err := page.AskHeaded("read", name)
		switch {
		case err != nil:
			return err.Error()
		case stream == "exit":
			return string(data)
		}
		take(stream, data)
	}
}
