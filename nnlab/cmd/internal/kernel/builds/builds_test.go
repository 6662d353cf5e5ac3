package builds

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
)

// A countingCache holds made-up programs of a megabyte each.
type countingCache struct {
	Cache
	built atomic.Int32
}

func newCache(t *testing.T, limit int64) *countingCache {
	return &countingCache{Cache: mistake.Must(OpenCache(filepath.Join(t.TempDir(), "builds"), limit))}
}

func (c *countingCache) get(inputs ...string) string {
	return mistake.Must(c.provide(inputs, func(program string) error {
		c.built.Add(1)
		return os.WriteFile(program, make([]byte, 1e6), 0o700)
	}))
}

func TestAProgramIsBuiltOnceHoweverManyAsk(t *testing.T) {
	c := newCache(t, 1e9)
	var all sync.WaitGroup
	for range 8 {
		all.Go(func() { c.get("a", "bc") })
	}
	all.Wait()
	testkit.Equal(t, "builds", c.built.Load(), 1)
	c.get("ab", "c")
	testkit.Equal(t, "builds with other inputs", c.built.Load(), 2)
}

func TestAProgramThatWasCutShortIsBuiltAgain(t *testing.T) {
	c := newCache(t, 1e9)
	for i, size := range []int64{0, 4096} {
		mistake.Check(os.Truncate(c.get("a"), size))
		testkit.Equal(t, "size", mistake.Must(os.Stat(c.get("a"))).Size(), 1e6)
		testkit.Equal(t, "builds", int(c.built.Load()), i+2)
	}
}

func TestOnlyTheCompilersOwnRefusalIsRemembered(t *testing.T) {
	c := newCache(t, 1e9)
	for refusal, remembered := range map[error]bool{CompileError("a.go:1:1: no"): true, errors.New("the disk is full"): false} {
		inputs := []string{refusal.Error()}
		_, err := c.provide(inputs, func(string) error { return refusal })
		testkit.Equal(t, "error", err, refusal)
		_, err = c.provide(inputs, func(string) error { return os.ErrInvalid })
		testkit.Equal(t, refusal.Error(), errors.Is(err, refusal), remembered)
	}
}

func TestTheLongestUnusedGoFirst(t *testing.T) {
	c := newCache(t, 3e6)
	for i := range 10 {
		c.get("in use")
		longAgo := time.Now().Add(time.Duration(i-100) * time.Hour)
		mistake.Check(os.Chtimes(filepath.Dir(c.get(fmt.Sprint(i))), time.Time{}, longAgo))
	}
	c.get("8")
	c.get("9")
	testkit.Equal(t, "builds", c.built.Load(), 11)
	testkit.Equal(t, "at most one over the limit", len(mistake.Must(os.ReadDir(c.Folder))) <= 4, true)
}

func TestAFolderThatOthersCanChangeIsRefused(t *testing.T) {
	folder := newCache(t, 1e9).Folder
	testkit.Equal(t, "mode", mistake.Must(os.Stat(folder)).Mode().Perm(), 0o700)
	mistake.Check(os.Chmod(folder, 0o770))
	_, err := OpenCache(folder, 1e9)
	testkit.Contains(t, fmt.Sprint(err), "other users can change")

	anothers := "/"
	if os.Geteuid() == 0 {
		anothers = newCache(t, 1e9).Folder
		mistake.Check(os.Chown(anothers, 12345, -1))
	}
	_, err = OpenCache(anothers, 1e9)
	testkit.Contains(t, fmt.Sprint(err), "other users can change")
}

func TestBuildingWithAndWithoutTheListOfPackages(t *testing.T) {
	goSays := func(args ...string) string {
		return strings.TrimSpace(string(mistake.Must(exec.Command("go", args...).Output())))
	}
	for _, listed := range []bool{false, true} {
		b := Builder{Go: filepath.Join(goSays("env", "GOROOT"), "bin", "go"), Toolkit: filepath.Dir(goSays("env", "GOMOD")), Cache: newCache(t, 1e9).Cache}
		if listed {
			list := goSays("list", "-deps", "-export", "-f", "{{if .Export}}packagefile {{.ImportPath}}={{.Export}}{{end}}", "runtime")
			mistake.Check(os.WriteFile(b.PackageList(), []byte(list), 0o600))
		}
		build := func(code string) (string, error) {
			return b.Build(t.Context(), Files{"main.go": "package main\n" + code})
		}
		program := mistake.Must(build("func main() { print(42) }"))
		testkit.Equal(t, "output", string(mistake.Must(exec.Command(program).CombinedOutput())), "42")
		b.Version = "another"
		testkit.Equal(t, "another version has the same program", mistake.Must(build("func main() { print(42) }")) == program, false)
		b.Version = ""

		_, err := build("func main() { /*line cell-1:7:1*/gone() }")
		testkit.Equal(t, "error", err, error(CompileError("cell-1:7:1: undefined: gone\n")))
		_, err = build("import _ \"internal/abi\"\nfunc main() {}")
		testkit.Contains(t, fmt.Sprint(err), "use of internal package")
	}
}
