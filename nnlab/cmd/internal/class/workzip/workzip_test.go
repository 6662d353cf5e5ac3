package workzip

import (
	"archive/zip"
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"github.com/nnlab-go/course/nnlab/cmd/internal/e2e"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
	"github.com/nnlab-go/course/notebooks"
)

func folderOf(t *testing.T, files map[string]string) string {
	t.Helper()
	folder := t.TempDir()
	for name, text := range files {
		mistake.Check(os.MkdirAll(filepath.Dir(filepath.Join(folder, name)), 0o777))
		mistake.Check(os.WriteFile(filepath.Join(folder, name), []byte(text), 0o666))
	}
	return folder
}

func TestRestoringLosesNothing(t *testing.T) {
	blank := string(mistake.Must(notebooks.Student.ReadFile("00-welcome.ipynb")))
	archive := filepath.Join(t.TempDir(), "work.zip")
	mistake.Must(Pack(folderOf(t, map[string]string{
		"done.ipynb": "done", "blank.ipynb": blank, "both.ipynb": "there", "same.csv": "1", "data/new.csv": "2", "__MACOSX/._x": "",
	}), archive))
	here := folderOf(t, map[string]string{"done.ipynb": blank, "blank.ipynb": "begun", "both.ipynb": "here", "same.csv": "1"})

	said := mistake.Must(Restore(archive, here))
	testkit.Equal(t, "it says", said, "Restored: 3 files.\nThere was another both.ipynb here, which is now called both-old.ipynb.\n")
	want := map[string]string{"done.ipynb": "done", "blank.ipynb": "begun", "both.ipynb": "there", "both-old.ipynb": "here", "same.csv": "1", "data/new.csv": "2"}
	testkit.Equal(t, "the folder", e2e.Contents(t, here), want)
	testkit.Equal(t, "again", mistake.Must(Restore(archive, here)), "Restored: 0 files.\n")
}

func TestBadArchivesChangeNothing(t *testing.T) {
	zipOf := func(header zip.FileHeader) string {
		var packed bytes.Buffer
		w := zip.NewWriter(&packed)
		mistake.Must(w.Create("fine.txt"))
		mistake.Must(w.CreateRaw(&header))
		mistake.Check(w.Close())
		return packed.String()
	}
	for want, content := range map[string]string{
		"no whole zip file":       zipOf(zip.FileHeader{Name: "a"})[:40],
		"outside the work folder": zipOf(zip.FileHeader{Name: "../a"}),
		"more than 500 MB":        zipOf(zip.FileHeader{Name: "a", UncompressedSize64: 1e9}),
	} {
		here := t.TempDir()
		_, err := Restore(filepath.Join(folderOf(t, map[string]string{"work.zip": content}), "work.zip"), here)
		testkit.Stops(t, want, func() { mistake.Check(err) })
		testkit.Equal(t, "the folder", e2e.Contents(t, here), map[string]string{})
	}
}
