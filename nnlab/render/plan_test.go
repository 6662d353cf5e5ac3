package render_test

import (
	"encoding/json"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
	"github.com/nnlab-go/course/nnlab/render"
)

// piece is what card.js reads.
type piece struct {
	Title  string
	Panels []piece
	Strips *struct{ Columns [][4]float64 }
	Frame  *struct {
		Data  [4]float64
		Least [2]float64
	}
}

func planOf(f figure.Figure) piece {
	_, data, _ := strings.Cut(mistake.Must(render.LiveHTML(f)), `<script type="application/json">`)
	var output struct{ Plan piece }
	mistake.Check(json.NewDecoder(strings.NewReader(data)).Decode(&output))
	return output.Plan
}

func TestNothingIsWrittenBelow11Pixels(t *testing.T) {
	sizes := regexp.MustCompile(`font-size:([\d.]+)px[^>]*>([^<]*)`)
	numbers := figure.HeatMap(matrixOf(12, 12, func(i, j float64) float64 { return (i - j) / 7 }))
	all := map[string]figure.Figure{"numbers": numbers, "diagram": samplePictures()["diagram"], "marks": samplePictures()["marks"]}
	for name, f := range all {
		texts := sizes.FindAllStringSubmatch(string(saved(t, f.Size(400, 260), "a.svg")), -1)
		for _, text := range texts {
			if mistake.Must(strconv.ParseFloat(text[1], 64)) < 11 {
				t.Errorf("%s: %q has the size %s", name, text[2], text[1])
			}
		}
		testkit.Equal(t, name+" has its words", len(texts) > 0 && (name != "numbers" || len(texts) > 144), true)
	}
}

func TestAChartShrinksOnlyWhileItsLabelsStayApart(t *testing.T) {
	points := figure.Scatter([]float64{0, 1, 2, 3, 4}, []float64{1, 1, 1, 1, 1})
	plain, labelled := planOf(points).Frame, planOf(points.PointLabels(numbered("a name of %d", 5)...)).Frame
	testkit.Equal(t, "a plain chart fits a phone", plain.Least[0] < 200, true)
	testkit.Equal(t, "five names need more", labelled.Least[0] > 300 && labelled.Least[0] <= labelled.Data[2], true)
}

func TestGridsWrapButMapsStayWhole(t *testing.T) {
	tiles := figure.New(rings(2, 8, func(_, _ int) float64 { return 0 }))
	testkit.Equal(t, "columns", len(planOf(tiles.RowNames("cue", "result")).Strips.Columns), 8)
	testkit.Equal(t, "a map is cut", planOf(tiles).Strips != nil, false)
}

func TestPanelsUnderOneTitleStayTogether(t *testing.T) {
	line := figure.Lines([]int{0, 1}, []int{0, 1})
	plan := planOf(figure.New(figure.Panels{Columns: 2, Figures: []figure.Figure{line.Title("a"), line.Title("b"), line, line}}))
	testkit.Equal(t, "columns", len(plan.Panels), 2)
	testkit.Equal(t, "the second", []string{plan.Panels[1].Panels[0].Title, plan.Panels[1].Panels[1].Title}, []string{"b", ""})
}
