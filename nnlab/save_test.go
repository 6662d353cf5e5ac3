package nnlab_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/nnlab-go/course/nnlab"
	"github.com/nnlab-go/course/nnlab/hopfield"
	"github.com/nnlab-go/course/nnlab/internal/disk"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
	"github.com/nnlab-go/course/nnlab/pattern"
	"github.com/nnlab-go/course/nnlab/workspace"
)

// inEmptyFolder moves the test to a new folder, and returns what saving will say.
func inEmptyFolder(t *testing.T) *strings.Builder {
	t.Helper()
	t.Chdir(t.TempDir())
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	notes := new(strings.Builder)
	disk.Notes = notes
	t.Cleanup(func() { disk.Notes = os.Stderr })
	return notes
}

func contentOf(path string) string { return string(mistake.Must(os.ReadFile(path))) }

func filesHere() []string { return mistake.Must(filepath.Glob("*")) }

func TestSavingNeverDestroysTheStudentsFile(t *testing.T) {
	picture := func(path string, seed int) { nnlab.Save(pattern.Random(4, 4, seed), path) }
	for name, save := range map[string]func(path string, seed int){
		"mine.xlsx": picture, "mine.csv": picture, "mine.png": picture, "mine.svg": picture, "mine.pdf": picture, "mine.html": picture,
		"mine.gif": func(path string, seed int) {
			nnlab.Save(nnlab.Play([]pattern.Pattern{pattern.Random(4, 4, seed), pattern.AllOn(4, 4)}), path)
		},
		"mine.nnlab": func(path string, seed int) { workspace.NewHopfield(hopfield.Lab, seed).Save(path) },
		"mine.HTML": func(path string, seed int) {
			var report nnlab.Report
			report.Show(seed)
			report.Save(path)
		},
	} {
		t.Run(name, func(t *testing.T) {
			notes := inEmptyFolder(t)
			first, second := strings.Replace(name, ".", "-old.", 1), strings.Replace(name, ".", "-old-2.", 1)
			mistake.Check(os.WriteFile(name, []byte("brought"), 0o600))
			save(name, 1)
			testkit.Equal(t, "the student's file", contentOf(first), "brought")
			testkit.Contains(t, notes.String(), name, first)

			notes.Reset()
			earlier := contentOf(name)
			save(name, 2)
			if contentOf(name) == earlier || notes.Len() > 0 || len(filesHere()) != 2 {
				t.Errorf("saving again gave %v and the note %q", filesHere(), notes)
			}

			edited := contentOf(name) + " and edited"
			mistake.Check(os.WriteFile(name, []byte(edited), 0o600))
			save(name, 3)
			testkit.Equal(t, "the student's files", []string{contentOf(first), contentOf(second)}, []string{"brought", edited})
		})
	}
}

func TestSavingToALinkWritesItsTarget(t *testing.T) {
	notes := inEmptyFolder(t)
	mistake.Check(os.Mkdir("data", 0o700))
	mistake.Check(os.Symlink("data/target.csv", "link.csv"))
	for i, path := range []string{"link.csv", "link.csv", "data/target.csv", "link.csv"} { // at first the link leads nowhere
		nnlab.Save([]int{i}, path)
		testkit.Equal(t, "the target", nnlab.Load("data/target.csv").Numbers("value"), []float64{float64(i)})
	}
	testkit.Equal(t, "the link", mistake.Must(os.Readlink("link.csv")), "data/target.csv")
	testkit.Equal(t, "notes", notes.String(), "")
}

func TestASavedFileHasTheUsualMode(t *testing.T) {
	inEmptyFolder(t)
	mistake.Check(os.WriteFile("usual", nil, 0o666))
	nnlab.Save([]int{1}, "saved.csv")
	testkit.Equal(t, "mode", mistake.Must(os.Stat("saved.csv")).Mode(), mistake.Must(os.Stat("usual")).Mode())
}

func TestARefusedSaveLeavesNothingBehind(t *testing.T) {
	inEmptyFolder(t)
	mistake.Check(os.Mkdir("folder.csv", 0o700))
	testkit.Stops(t, "a folder has that name", func() { nnlab.Save([]int{1}, "folder.csv") })
	testkit.Stops(t, `there is no folder "nowhere"`, func() { nnlab.Save([]int{1}, "nowhere/t.csv") })
	testkit.Stops(t, "file name too long", func() { nnlab.Save([]int{1}, strings.Repeat("n", 300)+".csv") })
	testkit.Equal(t, "files", filesHere(), []string{"folder.csv"})
}
