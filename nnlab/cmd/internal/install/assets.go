package install

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"github.com/nnlab-go/course/nnlab/internal/web"
)

// Assets is the browser's scripts, as far as they have been made.
func (s *Setup) Assets() web.Assets { return web.Assets{Made: s.in(web.MadeFolder)} }

// MakeAssets fetches and builds the scripts that are not embedded. Call it after
// Kernel. Without them figures are still shown, as pictures.
func (s *Setup) MakeAssets(ctx context.Context) error {
	return errors.Join(web.FetchECharts(ctx), s.buildWorkbench(ctx))
}

// completeAssets adds what is missing to a kernel's folder, in the background so
// that a slow network holds up no lesson, until the function that it returns is called.
func (s *Setup) completeAssets(ctx context.Context, jupyterData string) (stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	var work sync.WaitGroup
	var placing sync.Mutex
	for _, provide := range []func(context.Context) error{web.FetchECharts, s.buildWorkbench} { // neither waits for the other
		work.Go(func() {
			err := provide(ctx)
			placing.Lock()
			defer placing.Unlock()
			if err = errors.Join(err, s.Assets().Place(kernelFolder(jupyterData))); err != nil && ctx.Err() == nil {
				fmt.Fprintln(s.progress, "The lab works, but some figures will be still pictures until a later start:", err)
			}
		})
	}
	return func() { cancel(); work.Wait() }
}

func diagnoseECharts() Finding {
	if web.HasECharts() {
		return Finding{"ECharts", Found, "charts are live"}
	}
	return Finding{"ECharts", Pending, `"nnlab lab" will fetch it, which needs the network once; until then charts are still pictures`}
}
