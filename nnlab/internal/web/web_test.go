package web

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/nnlab-go/course/nnlab/internal/disk"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// madeAssets has no ECharts, and one made asset called extra.
func madeAssets(t *testing.T, script string) Assets {
	t.Setenv(disk.CacheEnv, t.TempDir())
	a := Assets{Made: t.TempDir()}
	must(0, os.WriteFile(filepath.Join(a.Made, "extra.js"), []byte(script), 0o666))
	return a
}

func TestTextInDataCannotEndTheScript(t *testing.T) {
	html := must(Output("w", "<img>", "</script><b><!--"))
	if strings.Count(html, "</script>") != 2 || strings.Contains(html, "<b>") || strings.Contains(html, "\n") {
		t.Errorf("the output is %s", html)
	}
}

func TestInlineHasEachScriptOnce(t *testing.T) {
	a := madeAssets(t, `exports.text = "</script>"`)
	output := must(Output("w", "", 1, "extra", ECharts))
	tags, missing := a.Inline(output + output)
	if strings.Count(tags, "</script>") != 2 || strings.Count(tags, "exports.text") != 1 || !slices.Equal(missing, []string{ECharts}) {
		t.Errorf("%d scripts, missing %v", strings.Count(tags, "</script>"), missing)
	}
	if tags, _ := a.Inline("<p>data-nnlab-needs</p>"); tags != "" {
		t.Error("a page with no live output got scripts")
	}
}

func TestPlaceListsOnlyWhatIsThereAndByContent(t *testing.T) {
	list := func(script string) string {
		folder := t.TempDir()
		must(0, madeAssets(t, script).Place(folder))
		if placed := must(os.ReadFile(filepath.Join(folder, "extra.js"))); !strings.Contains(string(placed), script) {
			t.Errorf("extra.js is %s", placed)
		}
		_, list, _ := strings.Cut(string(must(os.ReadFile(filepath.Join(folder, "nnlab.js")))), "nnlabLive.serve(")
		return list
	}
	if one, two := list("one()"), list("two()"); one == two || strings.Contains(one, ECharts) {
		t.Errorf("the lists are %s and %s", one, two)
	}
}
