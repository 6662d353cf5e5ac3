package render_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
	"github.com/nnlab-go/course/nnlab/internal/web"
	"github.com/nnlab-go/course/nnlab/render"
)

func TestAPictureIsOneSharpImage(t *testing.T) {
	f := figure.Row(sines(), sines()).Size(700, 300).Alt(`two "waves"`)
	page := mistake.Must(render.HTML(f))
	testkit.Equal(t, "tags", strings.Count(page, "<"), 1)
	testkit.Contains(t, page, `width="700"`, "max-width:100%", `alt="two &#34;waves&#34;"`)
	testkit.Equal(t, "dots", picture(f).Bounds().Size().String(), "(1400,600)")
}

func TestMixedPanelsKeepTheirTablesAndText(t *testing.T) {
	page := mistake.Must(render.HTML(samplePictures()["mixed"]))
	testkit.Equal(t, "the graph and two tiles", strings.Count(page, "<img"), 3)
	testkit.Contains(t, page, "<table", `text-align:right;padding:3px 10px">-2.50<`, "overflow:auto", "<pre", "✓</span> Exercise 1: correct.")
}

func TestTextStaysTextInHTML(t *testing.T) {
	const text = `"></svg><script>$a$ \(b\)`
	all := figure.Stack(figure.Say(text), figure.New(figure.Text{Body: text, Fixed: true}), sines().Title(text),
		figure.Verdict{Exercise: text, Outcome: text, Message: text},
		figure.New(figure.Table{Header: []string{text}, Rows: [][]any{{text}}})).Title(text).Caption(text).Alt(text)
	page := mistake.Must(render.HTML(all))
	testkit.Equal(t, "script tags", strings.Count(page, "<script"), 0)
	testkit.Equal(t, "escaped copies", strings.Count(page, "&#34;&gt;&lt;/svg&gt;&lt;script&gt;"), 11)
	for _, words := range regexp.MustCompile(`<[^>]*>`).Split(page, -1) {
		if len(words) > 1 && strings.ContainsAny(words, `$\`) {
			t.Errorf("MathJax could read a formula in %q", words)
		}
	}
}

func TestAChartCarriesItselfAsVectorArt(t *testing.T) {
	attribute := regexp.MustCompile(web.VectorKey + `="([^"]*)"`)
	for name, want := range map[string]bool{"lines": true, "overlaps": true, "diagram": true, "digits": false} {
		page := mistake.Must(render.LiveHTML(samples()[name]))
		found := attribute.FindStringSubmatch(page)
		testkit.Equal(t, name+" has vector art", found != nil, want)
		if found != nil {
			testkit.Contains(t, string(mistake.Must(web.Unpack(found[1]))), "<svg", "<path", "<text")
			testkit.Equal(t, name+": it is the lesser part", len(found[1]) < len(page)/3, true)
		}
	}
}
