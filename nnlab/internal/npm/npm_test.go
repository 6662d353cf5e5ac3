package npm

import (
	"crypto/sha256"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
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

func TestFetchWithoutNpmChecksAndCaches(t *testing.T) {
	t.Setenv(disk.CacheEnv, t.TempDir())
	t.Setenv("PATH", "")
	mirror := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { fmt.Fprint(w, r.URL.Path) }))
	defer mirror.Close()
	p := Package{Version: "lib@1", Files: []string{"lib.js"}, SHA256: "0", mirror: mirror.URL}
	if err := p.Fetch(t.Context()); err == nil || !strings.Contains(err.Error(), "checksum") {
		t.Errorf("a wrong file gave %v", err)
	}
	if _, err := p.Read("lib.js"); err == nil {
		t.Error("a wrong file was cached")
	}
	p.SHA256 = fmt.Sprintf("%x", sha256.Sum256([]byte("/lib@1/lib.js")))
	must(0, p.Fetch(t.Context()))
	mirror.Close()
	if err := p.Fetch(t.Context()); err != nil {
		t.Errorf("a second fetch needed the network: %v", err)
	}
}

func TestAnNpmThatFailsLeavesTheMirror(t *testing.T) {
	mirror := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "code") }))
	defer mirror.Close()
	p := Package{Version: "lib@1", Files: []string{"lib.js"}, SHA256: fmt.Sprintf("%x", sha256.Sum256([]byte("code"))), mirror: mirror.URL}
	for _, npm := range []string{"exit 1", "echo absent.tgz", "echo nonsense > lib.tgz; echo lib.tgz"} {
		bin := t.TempDir()
		t.Setenv(disk.CacheEnv, t.TempDir())
		t.Setenv("PATH", bin)
		must(0, os.WriteFile(filepath.Join(bin, "npm"), []byte("#!/bin/sh\n"+npm), 0o777))
		must(0, p.Fetch(t.Context()))
		if got := string(must(p.Read("lib.js"))); got != "code" {
			t.Errorf("with an npm that does %q, the cache holds %q", npm, got)
		}
	}
}
