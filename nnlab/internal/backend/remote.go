//go:build nnlab_kernel

package backend

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"sync"

	"github.com/nnlab-go/course/nnlab/internal/snapshot"
)

type connection struct {
	sync.Mutex
	requests io.Writer
	replies  io.Reader
}

// connect starts the nnlab program, which ends when this cell does.
var connect = sync.OnceValues(func() (*connection, error) {
	program := exec.Command(os.Getenv(ProgramEnv), Command)
	requests, inErr := program.StdinPipe()
	replies, outErr := program.StdoutPipe()
	return &connection{requests: requests, replies: replies}, errors.Join(inErr, outErr, program.Start())
})

// Do has the nnlab program do the job, and waits for it.
func (j Job[In, Out]) Do(in In) (out Out, err error) {
	folder, _ := os.Getwd() // if it is gone, the jobs that need it will say so
	r, err := call(request{string(j), folder}, &in, &out)
	if r.notes != "" {
		fmt.Fprint(os.Stderr, r.notes)
	}
	switch {
	case err != nil:
		return out, fmt.Errorf("the nnlab program did not answer (%w): stop JupyterLab and start it again", err)
	case r.bug != nil:
		return out, r.bug
	case r.failure != "":
		return out, errors.New(r.failure)
	}
	return out, nil
}

func call(asked request, in, out any) (r reply, err error) {
	c, err := connect()
	if err != nil {
		return r, err
	}
	c.Lock()
	defer c.Unlock()
	if err := snapshot.Write(c.requests, &asked, in); err != nil {
		return r, err
	}
	message, err := snapshot.Read(c.replies)
	if err != nil {
		return r, err
	}
	err = errors.Join(message.Root(0, &r), message.Root(1, out))
	return r, err
}
