// Package parallel spreads independent jobs over the cores.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/nnlab-go/course/nnlab/internal/mistake"
)

// helpers counts the cores that are at work beside the first.
var helpers atomic.Int64

// For calls job(0) to job(n-1) on all cores that are free. If jobs panic, the rest are
// dropped and the panic of the lowest one is raised again in the caller.
func For(n int, job func(i int)) {
	more := 0
	if n > 1 {
		more = min(n-1, runtime.GOMAXPROCS(0)-1-int(helpers.Load()))
	}
	if more > 0 {
		spread(n, more, job)
		return
	}
	for i := range n {
		job(i)
	}
}

func spread(n, more int, job func(i int)) {
	var (
		next     atomic.Int64
		workers  sync.WaitGroup
		mu       sync.Mutex
		failure  error
		failedAt = n
	)
	work := func() {
		defer helpers.Add(-1) // even for the caller, whose core is then free
		var i int
		err := mistake.CatchAll(func() {
			for i = int(next.Add(1)) - 1; i < n; i = int(next.Add(1)) - 1 {
				job(i)
			}
		})
		if err == nil {
			return
		}
		next.Store(int64(n))
		mu.Lock()
		defer mu.Unlock()
		if i < failedAt {
			failure, failedAt = err, i
		}
	}
	helpers.Add(int64(more))
	for range more {
		workers.Go(work)
	}
	runtime.Gosched() // an idle core takes up a goroutine that has yielded at once, but a new one only after a nap
	work()
	workers.Wait()
	helpers.Add(1)
	mistake.Check(failure)
}
