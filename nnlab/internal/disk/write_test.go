package disk

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
)

// Two publications share a cache, and each takes a file that is there for finished.
func TestANewFileIsWholeAsSoonAsItIsThere(t *testing.T) {
	folder, content := t.TempDir(), bytes.Repeat([]byte("net "), 100_000)
	for i := range 20 {
		path := filepath.Join(folder, fmt.Sprint(i))
		var writer sync.WaitGroup
		writer.Go(func() { mistake.Check(Replace(path, content)) })
		first, err := os.ReadFile(path)
		for err != nil {
			first, err = os.ReadFile(path)
		}
		writer.Wait()
		testkit.Equal(t, "the bytes that were first seen", len(first), len(content))
	}
	testkit.Equal(t, "the files in the folder", len(mistake.Must(os.ReadDir(folder))), 20)
}

func TestANewFileGetsTheUsualModeAndAnOldOneKeepsItsOwn(t *testing.T) {
	t.Chdir(t.TempDir())
	modeOf := func(name string) os.FileMode { return mistake.Must(os.Stat(name)).Mode() }
	mistake.Check(os.WriteFile("usual", nil, 0o666))
	mistake.Check(os.WriteFile("private", nil, 0o600))
	mistake.Check(Replace("new", []byte("a")))
	mistake.Check(Replace("private", []byte("a")))
	testkit.Equal(t, "the new file's mode", modeOf("new"), modeOf("usual"))
	testkit.Equal(t, "the old file's mode", modeOf("private"), 0o600)
}

func TestALinkToAFileThatIsNotThereYetIsFollowed(t *testing.T) {
	t.Chdir(t.TempDir())
	mistake.Check(os.MkdirAll("a/b", 0o777))
	mistake.Check(os.Symlink("a/b", "short"))
	mistake.Check(os.Symlink("../target", "short/link"))
	mistake.Check(Replace("short/link", []byte("saved")))
	testkit.Equal(t, "the target", string(mistake.Must(os.ReadFile("a/target"))), "saved")
}
