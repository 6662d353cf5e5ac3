//go:build !nnlab_kernel

package backend

import (
	"bytes"
	"errors"
	"io"
	"os"
	"runtime"
	"runtime/debug"
	"strings"

	"github.com/nnlab-go/course/nnlab/internal/disk"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/internal/page"
	"github.com/nnlab-go/course/nnlab/internal/snapshot"
)

// Serve does the jobs that a cell asks for. It returns as soon as the cell has
// ended, even in the middle of a job, since an interrupt must stop that too.
func Serve(requests io.Reader, replies io.Writer) error {
	delayFirstCollection()
	ended := make(chan error, 2)
	go func() {
		for {
			message, err := snapshot.Read(requests)
			if err != nil {
				ended <- err
				return
			}
			// A cell waits for each reply, so jobs never overlap.
			go func() {
				if err := answer(message, replies); err != nil {
					ended <- err
				}
			}()
		}
	}()
	if err := <-ended; !errors.Is(err, io.EOF) {
		return err
	}
	return nil
}

// ServePage is [Serve] in the browser, where one program serves all cells in turn.
// To a job that it has not linked it gives an empty reply.
func ServePage() error {
	debug.SetGCPercent(300)
	return page.Serve(func(job []byte) []byte {
		var asked request
		var reply bytes.Buffer
		if message, err := snapshot.Read(bytes.NewReader(job)); err == nil && message.Root(0, &asked) == nil && linked[asked.job].call != nil {
			_ = answer(message, &reply) // the cell then finds no reply, and says so
		}
		return reply.Bytes()
	})
}

// delayFirstCollection lets the heap reach 32 MB before garbage is first collected. Most
// figures need less, and collecting would take a third of their time.
func delayFirstCollection() {
	usual := debug.SetGCPercent(800)
	runtime.AddCleanup(new([64]byte), func(percent int) { debug.SetGCPercent(percent) }, usual)
}

func setEnvironment(variables []string) {
	os.Clearenv()
	for _, variable := range variables {
		name, value, _ := strings.Cut(variable, "=")
		_ = os.Setenv(name, value) // it fails only without a name
	}
}

func answer(message *snapshot.Snapshot, replies io.Writer) error {
	var asked request
	if err := message.Root(0, &asked); err != nil {
		return err
	}
	if asked.environment != nil {
		setEnvironment(asked.environment)
	}
	var notes strings.Builder
	disk.Notes = &notes
	job := linked[asked.job]
	out, err := job.call(func(in any) {
		if os.Chdir(asked.folder) != nil && !job.anyFolder {
			mistake.Panicf("the folder that this cell works in is gone: choose another with os.Chdir")
		}
		mistake.Check(message.Root(1, in))
	})
	r := reply{notes: notes.String()}
	if err != nil {
		r.failure = err.Error()
		r.bug, _ = errors.AsType[*mistake.Bug](err)
	}
	return snapshot.Send(replies, &r, out)
}
