package cells

import (
	"fmt"
	"testing"

	"github.com/nnlab-go/course/nnlab/cmd/internal/e2e"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
)

func TestFilesOfACell(t *testing.T) {
	t.Parallel()
	k := e2e.StartKernel(t)
	start := fmt.Sprintf("%%%%\nos.Chdir(%q)\n", t.TempDir())
	t.Run("a path means the cell's present folder", func(t *testing.T) {
		got := k.Succeeds(t, start+`for _, folder := range []string{"1", "2"} {
	os.Mkdir(folder, 0o777)
	os.Chdir(folder)
	os.WriteFile("data.csv", []byte("x\n"+folder), 0o666)
	nnlab.Save(nnlab.Load("data.csv"), "copy.csv")
	nnlab.Save(nnlab.Digit(1), folder+".png")
	copied, _ := os.ReadFile("copy.csv")
	fmt.Println(strings.Fields(string(copied))[1], nnlab.Drawings(".", 4, 4)[0].Name())
	os.Chdir("..")
}`)
		testkit.Equal(t, "output", got, "1 1\n2 2")
	})
	t.Run("the student's file is moved aside, once", func(t *testing.T) {
		const save = `nnlab.Save([]int{os.Getpid()}, "mine.csv")`
		testkit.Contains(t, k.Succeeds(t, start+`os.WriteFile("mine.csv", []byte("x\n7"), 0o666)`+"\n"+save), `It is now called "mine-old.csv"`)
		testkit.Equal(t, "output", k.Succeeds(t, start+save+"\n"+`fmt.Println(nnlab.Load("mine-old.csv").Numbers("x"))`), "[7]")
	})
	t.Run("a folder that is gone is not mistaken for another", func(t *testing.T) {
		got := k.Fails(t, start+"os.Mkdir(\"gone\", 0o777)\nos.Chdir(\"gone\")\nos.Remove(\"../gone\")\nnnlab.Show(\"seen\")\nnnlab.Save([]int{1}, \"t.csv\")")
		testkit.Contains(t, got, "seen", "the folder that this cell works in is gone")
	})
}
