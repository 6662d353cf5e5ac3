package install

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"github.com/nnlab-go/course/nnlab/internal/web"
)

// provideTheRest does what no student should wait for. No part waits for another, so a slow network holds up little.
func (s *Setup) provideTheRest(ctx context.Context, jupyterData string) {
	var work sync.WaitGroup
	defer work.Wait()
	provide := func(without string, job func() error) {
		work.Go(func() {
			if err := job(); err != nil && ctx.Err() == nil {
				fmt.Fprintf(s.progress, "The lab works, but %s: %v\n", without, err)
			}
		})
	}
	var placing sync.Mutex
	for _, makeAsset := range []func(context.Context) error{web.FetchECharts, s.buildWorkbench} {
		provide("some figures will be still pictures until a later start", func() error {
			err := makeAsset(ctx)
			placing.Lock()
			defer placing.Unlock()
			return errors.Join(err, s.assets().Place(kernelFolder(jupyterData)))
		})
	}
	provide("Tab may not complete names", func() error {
		s.prune()
		_, err := s.Builder(ctx) // compiles again what Go has dropped from its cache
		return errors.Join(err, s.build(ctx, gopls))
	})
	provide("reports cannot be made yet", func() error { return s.provideTypesetters(ctx) })
}
