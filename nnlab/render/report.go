package render

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/internal/disk"
	frame "github.com/nnlab-go/course/nnlab/internal/web/page"
)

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
	report := frame.Page{Title: cmp.Or(title, "Report"), Author: author, Body: body.String(), Scripts: scriptsFor(body.String())}
	return disk.Write(path, report.Bytes())
}
