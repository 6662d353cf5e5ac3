package backend

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"sync"

	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/internal/page"
	"github.com/nnlab-go/course/nnlab/internal/snapshot"
)

// A request comes before a job's argument.
type request struct {
	job         string
	folder      string   // the cell's present one, to which paths are relative
	environment []string // the cell's, if the program does not have that yet
}

// A reply comes before a job's result.
type reply struct {
	failure string
	bug     *mistake.Bug
	notes   string // for the student to read
}

type connection struct {
	sync.Mutex
	requests    io.Writer
	replies     io.Reader
	environment []string // to go with the next request
}

// connect takes or starts the nnlab program, which ends when this cell does.
var connect = sync.OnceValues(func() (*connection, error) {
	if page.IsThere {
		relay := new(throughPage)
		return &connection{requests: &relay.request, replies: relay}, nil
	}
	if c := takeStandby(); c != nil {
		return c, nil
	}
	program := exec.Command(os.Getenv(ProgramEnv), Command)
	requests, inErr := program.StdinPipe()
	replies, outErr := program.StdoutPipe()
	return &connection{requests: requests, replies: replies}, errors.Join(inErr, outErr, program.Start())
})

// ask has the nnlab program do a job, and waits for it.
func ask(job string, in, out any) error {
	folder, _ := os.Getwd() // if it is gone, the jobs that need it will say so
	r, err := call(request{job: job, folder: folder}, in, out)
	if r.notes != "" {
		fmt.Fprint(os.Stderr, r.notes)
	}
	switch {
	case err != nil && page.IsThere:
		return err
	case err != nil:
		return fmt.Errorf("the nnlab program did not answer (%w): stop JupyterLab and start it again", err)
	case r.bug != nil:
		return r.bug
	case r.failure != "":
		return errors.New(r.failure)
	}
	return nil
}

func call(asked request, in, out any) (r reply, err error) {
	c, err := connect()
	if err != nil {
		return r, err
	}
	c.Lock()
	defer c.Unlock()
	asked.environment, c.environment = c.environment, nil
	if page.IsThere { // the program may have served other cells since, or be a new one
		asked.environment = os.Environ()
	}
	if err := snapshot.Send(c.requests, &asked, in); err != nil {
		return r, err
	}
	message, err := snapshot.Read(c.replies)
	if err != nil {
		return r, err
	}
	err = errors.Join(message.Root(0, &r), message.Root(1, out))
	return r, err
}
