package render_test

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"gonum.org/v1/plot/vg"

	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
	"github.com/nnlab-go/course/nnlab/render"
)

func saved(t *testing.T, f figure.Figure, name string) []byte {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := render.Save(f, path); err != nil {
		t.Fatal(err)
	}
	return mistake.Must(os.ReadFile(path))
}

func TestSavedPNGIsFitForPrint(t *testing.T) {
	file := saved(t, sines().Size(300, 200), "mijn figuur é.PNG")
	testkit.Equal(t, "size", decode(file).Bounds().Size().String(), "(1200,800)")
	testkit.Equal(t, "says 15,118 dots to the metre", bytes.Contains(file, []byte("pHYs\x00\x00\x3b\x0e")), true)
}

func TestFailedSaveSaysWhyAndLosesNothing(t *testing.T) {
	folder := t.TempDir()
	old := filepath.Join(folder, "old.png")
	mistake.Check(errors.Join(os.WriteFile(old, []byte("old"), 0o600), os.Mkdir(filepath.Join(folder, "taken.svg"), 0o700)))
	for want, err := range map[string]error{
		"there is no folder":                          render.Save(sines(), filepath.Join(folder, "missing", "a.png")),
		"must end in .png, .svg, .pdf, .html or .gif": render.Save(sines(), filepath.Join(folder, "a")),
		"a folder has that name":                      render.Save(sines(), filepath.Join(folder, "taken.svg")),
		"the figure is empty":                         render.Save(figure.Figure{}, old),
		"too large":                                   render.Save(figure.Say(strings.Repeat("a\n", 10000)+"a").Size(4000, 0), old),
	} {
		testkit.Contains(t, fmt.Sprint(err), want)
	}
	testkit.Equal(t, "the old file", string(mistake.Must(os.ReadFile(old))), "old")
	testkit.Equal(t, "files", len(mistake.Must(os.ReadDir(folder))), 2)
}

func TestTextStaysTextInSVG(t *testing.T) {
	const text = `</svg><script>"a" & $b$`
	file := saved(t, figure.Bars([]string{"a\x00\xff"}, []int{1}).Title(text).Alt(text+"\x01"), "a.svg")
	found := 0
	for decoder := xml.NewDecoder(bytes.NewReader(file)); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			t.Fatal(err)
		}
		if words, ok := token.(xml.CharData); ok && strings.HasPrefix(string(words), text) {
			found++
		}
	}
	testkit.Equal(t, "the title and the alt text", found, 2)
}

func TestPDFEmbedsLettersBeyondLatin(t *testing.T) {
	file := string(saved(t, figure.Say("η → 10⁻³ ✓ 😀"), "a.pdf"))
	testkit.Equal(t, "embedded fonts", strings.Count(file, "/FontFile2"), 2)
	testkit.Equal(t, "Unicode maps", strings.Count(file, "/ToUnicode"), 2)
}

func TestAMillionPointsMakeASmallFile(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	xs, ys := count(1_000_000), sequence(1_000_000, func(float64) float64 { return r.NormFloat64() })
	for _, f := range []figure.Figure{figure.Lines(xs, ys), figure.Scatter(xs, ys)} {
		for _, name := range []string{"a.svg", "a.pdf"} {
			if size := len(saved(t, f, name)); size > 300_000 {
				t.Errorf("%s of %s has %d bytes", name, f.Description(), size)
			}
		}
	}
}

func TestPlotCanBeChangedAndSavedByGonum(t *testing.T) {
	p := mistake.Must(render.Plot(sines()))
	p.X.Max, p.X.Label.Text = 20, "my label"
	var file strings.Builder
	mistake.Must(mistake.Must(p.WriterTo(8*vg.Inch, 5*vg.Inch, "svg")).WriteTo(&file))
	testkit.Contains(t, file.String(), ">my label<", ">sin 2x<", ">20<")
	_, err := render.Plot(figure.Say("a"))
	testkit.Contains(t, fmt.Sprint(err), "only one chart")
}
