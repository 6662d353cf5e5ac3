package web

import (
	"crypto/sha256"
	"fmt"
	"net/http"
	"net/http/httptest"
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

func TestFetchWithoutNpmChecksAndCaches(t *testing.T) {
	t.Setenv(disk.CacheEnv, t.TempDir())
	t.Setenv("PATH", "")
	mirror := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { fmt.Fprint(w, r.URL.Path) }))
	defer mirror.Close()
	p := pin{version: "lib@1", file: "lib.js", sha256: "0", mirror: mirror.URL}
	if err := p.fetch(t.Context()); err == nil || !strings.Contains(err.Error(), "checksum") {
		t.Errorf("a wrong file gave %v", err)
	}
	if _, err := p.cached(); err == nil {
		t.Error("a wrong file was cached")
	}
	p.sha256 = fmt.Sprintf("%x", sha256.Sum256([]byte("/lib@1/lib.js")))
	must(0, p.fetch(t.Context()))
	mirror.Close()
	if err := p.fetch(t.Context()); err != nil {
		t.Errorf("a second fetch needed the network: %v", err)
	}
}

func TestAnNpmThatFailsLeavesTheMirror(t *testing.T) {
	mirror := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "code") }))
	defer mirror.Close()
	p := pin{version: "lib@1", file: "lib.js", sha256: fmt.Sprintf("%x", sha256.Sum256([]byte("code"))), mirror: mirror.URL}
	for _, npm := range []string{"exit 1", "echo absent.tgz", "echo nonsense > lib.tgz; echo lib.tgz"} {
		bin := t.TempDir()
		t.Setenv(disk.CacheEnv, t.TempDir())
		t.Setenv("PATH", bin)
		must(0, os.WriteFile(filepath.Join(bin, "npm"), []byte("#!/bin/sh\n"+npm), 0o777))
		must(0, p.fetch(t.Context()))
		if got := string(must(p.cached())); got != "code" {
			t.Errorf("with an npm that does %q, the cache holds %q", npm, got)
		}
	}
}
