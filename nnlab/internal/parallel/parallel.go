// Package parallel spreads independent jobs over the cores.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/nnlab-go/course/nnlab/internal/mistake"
)

// For calls job(0) to job(n-1) on all cores. If jobs panic, the rest are dropped
// and the panic of the lowest one is raised again in the caller, as a mistake.
func For(n int, job func(i int)) {
	if n == 1 {
		mistake.Check(mistake.Catch(func() { job(0) }))
		return
	}
	var (
		next     atomic.Int64
		workers  sync.WaitGroup
		mu       sync.Mutex
		failure  error
		failedAt = n
	)
	work := func() {
		var i int
		err := mistake.Catch(func() {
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
	for range min(n, runtime.GOMAXPROCS(0)) - 1 {
		workers.Go(work)
	}
	work()
	workers.Wait()
	mistake.Check(failure)
}
