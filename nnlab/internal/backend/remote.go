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
	failure, err := call(string(j), &in, &out)
	if err != nil {
		return out, fmt.Errorf("the nnlab program did not answer (%w): stop JupyterLab and start it again", err)
	}
	if failure != "" {
		return out, errors.New(failure)
	}
	return out, nil
}

func call(job string, in, out any) (failure string, err error) {
	c, err := connect()
	if err != nil {
		return "", err
	}
	c.Lock()
	defer c.Unlock()
	if err := snapshot.Write(c.requests, &job, in); err != nil {
		return "", err
	}
	reply, err := snapshot.Read(c.replies)
	if err != nil {
		return "", err
	}
	err = errors.Join(reply.Root(0, &failure), reply.Root(1, out))
	return failure, err
}
