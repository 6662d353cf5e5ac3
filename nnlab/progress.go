package nnlab

import (
	"fmt"
	"strings"
	"time"

	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/internal/cell"
	"github.com/nnlab-go/course/nnlab/internal/progress"
)

func init() {
	if cell.InNotebook() {
		progress.NewBar = func() func(progress.Report) {
			screen := NewScreen()
			return func(r progress.Report) { screen.Show(figure.Text{Body: progressBar(r), Fixed: true}) }
		}
	}
}

func progressBar(r progress.Report) string {
	const width = 30
	filled := min(width, int(width*r.Share))
	bar := fmt.Sprintf("%s %s%s %3d%%", r.Name, strings.Repeat("█", filled), strings.Repeat("░", width-filled), int(100*r.Share))
	switch {
	case r.Interrupted:
		return bar + "  interrupted"
	case r.Ended:
		return fmt.Sprintf("%s  took %v", bar, r.Elapsed.Round(100*time.Millisecond))
	case r.Share > 0:
		left := time.Duration(float64(r.Elapsed) * (1 - r.Share) / r.Share)
		return fmt.Sprintf("%s  about %v left; ■ stops it", bar, left.Truncate(time.Second)+time.Second)
	}
	return bar
}
