package edition

import (
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/nnlab-go/course/nnlab/cmd/internal/e2e"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
)

func TestOnlyWhatIsNamedIsHandedOut(t *testing.T) {
	checkout := t.TempDir()
	for name := range strings.FieldsSeq(`go.mod nnlab/a.go docs/install.md .binder/postBuild marks.xlsx .git/HEAD docs/exam.md nnlab/a_test.go
		nnlab/a/testdata/x nnlab/.a_test.go.swp nnlab/a_test.go~ nnlab/try.ipynb notebooks/worked.ipynb notebooks/solutions.go notebooks/solutions/out.csv`) {
		path := filepath.Join(checkout, name)
		e2e.Must(t, errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, nil, 0o666)))
	}
	e2e.WriteNotebook(t, filepath.Join(checkout, solutions, "a.ipynb"))
	e2e.WriteNotebook(t, filepath.Join(checkout, solutions, ".ipynb_checkpoints", "a-checkpoint.ipynb"))
	files, err := gather(checkout)
	e2e.Must(t, err)
	testkit.Equal(t, "files", slices.Sorted(maps.Keys(files)), strings.Fields(".binder/postBuild .github/workflows/pages.yml README.md docs/install.md go.mod nnlab/a.go notebooks/a.ipynb"))
	testkit.Contains(t, Write(checkout, checkout, false).Error(), "holds other files")

	e2e.WriteNotebook(t, filepath.Join(checkout, solutions, "b.ipynb"), "// BEGIN SOLUTON")
	dir := filepath.Join(t.TempDir(), "edition")
	testkit.Contains(t, Write(checkout, dir, false).Error(), "b.ipynb", "is not a marker")
	_, err = os.Stat(dir)
	testkit.Equal(t, "nothing is written", errors.Is(err, os.ErrNotExist), true)
}

func TestModelsComeWithoutResultsAndTwinsOnlyOnRequest(t *testing.T) {
	for _, withTwins := range []bool{false, true} {
		dir := t.TempDir()
		e2e.Must(t, Write(e2e.Root(t), dir, withTwins))
		_, err := os.Stat(filepath.Join(dir, "data", "twins_iq_brain.csv"))
		testkit.Equal(t, "the twins are there", err == nil, withTwins)
		for model, result := range map[string]string{
			"hopfield": "cycle of two states", "willshaw": "XOR", "calm": "novelty", "tracelink": "0.96",
			"backprop": "## What to expect", "kohonen": "## What to expect", "macgregor": "## What to expect",
		} {
			page, err := os.ReadFile(filepath.Join(dir, "docs", "models", model+".md"))
			e2e.Must(t, err)
			testkit.Contains(t, string(page), "nnlab/"+model, "\n## ")
			testkit.Equal(t, model+" gives away "+result, strings.Contains(string(page), result), false)
		}
	}
	testkit.Equal(t, "page", string(withoutResults([]byte("## A\na\n## What to expect\nb\n### C\nc\n## D\nd\n## What to expect\ne"))), "## A\na\n## D\nd\n")
}

func TestLinksAreMended(t *testing.T) {
	files := map[string]file{"docs/b.md": {}, "notebooks/a.ipynb": {}}
	page := "[a](../notebooks/solutions/a.ipynb), [b](b.md#top), [c](models/c.md), [d](https://go.dev), e[i](x)"
	testkit.Equal(t, "page", string(mendLinks("docs/a.md", []byte(page), files)), "[a](../notebooks/a.ipynb), [b](b.md#top), c, [d](https://go.dev), e[i](x)")
}

func TestOnlyPicturesOfTheKeptPagesStay(t *testing.T) {
	files := map[string]file{"docs/a.md": {data: []byte("![](images/a.png)")}, "docs/images/a.png": {}, "docs/images/solved.png": {}, "images/0.png": {}}
	dropUnusedPictures(files)
	testkit.Equal(t, "files", slices.Sorted(maps.Keys(files)), []string{"docs/a.md", "docs/images/a.png", "images/0.png"})
}
