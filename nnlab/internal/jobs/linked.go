//go:build !nnlab_kernel && !nnlab_drawing

package jobs

import (
	"runtime/debug"

	"github.com/nnlab-go/course/nnlab/dataset"
	"github.com/nnlab-go/course/nnlab/dataset/builtin"
	"github.com/nnlab-go/course/nnlab/dataset/pca"
	"github.com/nnlab-go/course/nnlab/dataset/tablefile"
	"github.com/nnlab-go/course/nnlab/pattern"
	"github.com/nnlab-go/course/nnlab/picture"
	"github.com/nnlab-go/course/nnlab/render"
)

func init() {
	Save.Link(func(f File) (Done, error) { return Done{}, render.Save(f.Figure, f.Path) })
	SaveReport.Link(func(r Report) (Done, error) { return Done{}, render.SaveReport(r.Title, r.Author, r.Sections, r.Path) })
	Dataset.Link(builtin.Table)
	Load.Link(func(s Source) (dataset.Table, error) {
		defer debug.FreeOSMemory() // what reading took, before the cell needs room for its copy
		return tablefile.Load(s.From, s.Options)
	})
	Paste.Link(func(s Source) (dataset.Table, error) { return tablefile.Parse(s.From, s.Options) })
	SaveTables.Link(func(t Tables) (Done, error) { return Done{}, tablefile.Save(t.Path, t.Sheets...) })
	Components.Link(pca.Of)

	Picture.Link(picture.Load)
	Pictures.Link(picture.LoadFolder)
	Drawing.Link(func(f Fitted) (pattern.Pattern, error) { return picture.LoadDrawing(f.Path, f.Rows, f.Columns) })
	Drawings.Link(func(f Fitted) ([]pattern.Pattern, error) { return picture.LoadDrawings(f.Path, f.Rows, f.Columns) })
}
