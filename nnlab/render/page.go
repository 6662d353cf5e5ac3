package render

import (
	"cmp"
	"context"
	"fmt"
	"html"
	"slices"
	"time"

	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/internal/web"
)

// fragment is f with the scripts that it needs. A page may hold several.
func fragment(f figure.Figure) ([]byte, error) {
	body, err := LiveHTML(f)
	return []byte(body + "\n" + scriptsFor(body)), err
}

func scriptsFor(body string) string {
	scripts, missing := web.Installed().Inline(body)
	if slices.Contains(missing, web.ECharts) { // the lab has not run here yet; offline, the pictures stay
		ctx, cancel := context.WithTimeout(context.Background(), 15*time.Second)
		defer cancel()
		if web.FetchECharts(ctx) == nil {
			scripts, _ = web.Installed().Inline(body)
		}
	}
	return scripts
}

func wholePage(f figure.Figure) ([]byte, error) {
	const form = `<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<link rel="icon" href="data:,">
<title>%s</title>
</head>
<body style="font:14px/1.4 system-ui,sans-serif;max-width:960px;margin:16px auto;padding:0 12px">
%s</body>
</html>
`
	body, err := fragment(f)
	return fmt.Appendf(nil, form, html.EscapeString(cmp.Or(f.Heading, "Figure")), body), err
}
