package install

import (
	"context"
	"errors"
	"sync"

	"github.com/nnlab-go/course/nnlab/internal/web"
)

// assets is the browser's scripts, as far as they have been made.
func (s *Setup) assets() web.Assets { return web.Assets{Made: s.in(web.MadeFolder)} }

// makeAssets fetches and builds the scripts that are not embedded. Call it after
// Kernel. Without them figures are still shown, as pictures.
func (s *Setup) makeAssets(ctx context.Context) error {
	return errors.Join(web.FetchECharts(ctx), s.buildWorkbench(ctx))
}

// Scripts returns a function that gives the script tags for a page's outputs, and names the
// scripts that are missing. The first time that one is, it tries to make them.
func (s *Setup) Scripts(ctx context.Context) func(html string) (tags string, missing []string) {
	tryToMake := sync.OnceFunc(func() {
		if s.Kernel(ctx) == nil {
			_ = s.makeAssets(ctx) // the caller learns what is still missing
		}
	})
	return func(html string) (string, []string) {
		if tags, missing := s.assets().Inline(html); missing == nil {
			return tags, nil
		}
		tryToMake()
		return s.assets().Inline(html)
	}
}

func diagnoseECharts() Finding {
	if web.HasECharts() {
		return Finding{"ECharts", Found, "charts are live"}
	}
	return Finding{"ECharts", Pending, `"nnlab lab" will fetch it, which needs the network once; until then charts are still pictures`}
}
