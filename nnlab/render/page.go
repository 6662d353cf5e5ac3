package render

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/internal/disk"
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
	const rest = `<meta name="color-scheme" content="light dark">
</head>
<body style="font:14px/1.4 system-ui,sans-serif;max-width:960px;margin:16px auto;padding:0 12px">
`
	body, err := fragment(f)
	return []byte(web.Head(cmp.Or(f.Heading, "Figure")) + rest + string(body) + "</body>\n</html>\n"), err
}

// SaveReport writes sections as one HTML page that works offline.
func SaveReport(title, author string, sections []figure.Section, path string) error {
	if !strings.EqualFold(filepath.Ext(path), ".html") {
		return fmt.Errorf("cannot save %q: the name of a report must end in .html", path)
	}
	var body strings.Builder
	for _, section := range sections {
		if section.Heading != "" {
			fmt.Fprintf(&body, "<h2>%s</h2>\n", escape(section.Heading))
		}
		for _, f := range section.Figures {
			output, err := LiveHTML(f)
			if err != nil {
				return err
			}
			fmt.Fprintf(&body, "<div class=\"shown\">%s</div>\n", output)
		}
	}
	report := web.Page{Title: cmp.Or(title, "Report"), Author: author, Body: body.String(), Scripts: scriptsFor(body.String())}
	return disk.Write(path, report.Bytes())
}
