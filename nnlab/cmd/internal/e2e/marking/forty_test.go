package marking

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/nnlab-go/course/nnlab/cmd/internal/e2e"
	"github.com/nnlab-go/course/nnlab/cmd/internal/ipynb"
	"github.com/nnlab-go/course/nnlab/cmd/internal/report/parcel"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
)

// A student starts from right answers. Lost lists the exercises that their changes cost, worked out
// from the lesson, or is "-" if they get no mark at all. Flag is what the teacher is told, if anything.
type student struct {
	name       string
	change     func(paper)
	lost, flag string
}

const (
	inputs  = "inputs := []int{-3, 2, -3}"
	inputs2 = "nnlab.Show(check.Inputs(check.ThreeNeurons(), check.Start(), inputs))"
	hebb    = "identity := matrix.Identity(100)"
	thought = "The energy can only go down with every pick, so the net ends in one of the valleys next to its start."
)

func replacing(pairs ...string) func(paper) {
	return func(p paper) {
		for pair := range slices.Chunk(pairs, 2) {
			p.replace(pair[0], pair[1])
		}
	}
}

// splitBefore splits a cell as JupyterLab does: both halves have its metadata, and the second its id.
func splitBefore(text string) func(paper) {
	return func(p paper) {
		i := p.at(text)
		first := p.Cells[i]
		before, after, _ := strings.Cut(string(first.Source), text)
		first.ID, first.Source, p.Cells[i].Source = "split-off", ipynb.Text(before), ipynb.Text(text+after)
		p.insert(i, first)
	}
}

var forty = []student{
	{name: "Ada Right", change: func(p paper) { p.write("Each pick lowers the energy or leaves it, and zero input turns a neuron on.") }},
	{name: "Ben Wrong", change: replacing(inputs, "inputs := []int{1, 2, 3}", "evenBack := 5", "evenBack := 4"), lost: "1.1 4.2"},
	{name: "Cas Deleter", change: func(p paper) { p.cut(inputs); p.cut("check.Settles"); p.cut("highestRate :=") }, lost: "1.1 2 4.4", flag: "Exercise 4.4: the cell is missing"},
	{name: "Dee Paster", change: func(p paper) {
		passing := p.Cells[p.at(inputs)].Source
		p.Cells[p.at("check.Settles")].Source, p.Cells[p.at("highestRate :=")].Source = passing, passing
	}, lost: "2 4.4", flag: "the check was changed"},
	{name: "Eli Stray", change: func(p paper) { p.insert(5, code("%%\nnnlab.Shwo(1)")) }, flag: "an added cell failed"},
	{name: "Fay Typo", change: replacing(inputs, "inputs := []int{-3, 2, -3", "symmetricSettles := true", "symmetricSettles := ture",
		"endings := ", "unused := 1\nendings := "), lost: "1.1 2", flag: "Exercise 1.1: the cell failed"},
	{name: "Gus Loop", change: replacing(inputs, inputs+"\nfor {}"), lost: "1.1", flag: "ran too long"},
	{name: "Hal Flood", change: replacing(inputs, inputs+"\nfor { fmt.Println(strings.Repeat(\"flood\", 1000)) }"), lost: "1.1", flag: "printed too much"},
	{name: "Ida Panic", change: replacing(hebb, hebb+"\npanic(1)"), lost: "3.2 3.5 3.7", flag: "Exercise 3.2: the cell failed"},
	{name: "Jon Mover", change: func(p paper) { p.insert(2, p.cut(`check.Hebb("3.5"`)) }},
	{name: "Kim Splitter", change: splitBefore("symmetricSettles := true")},
	{name: "Lou Copier", change: func(p paper) {
		i := p.at(inputs)
		pasted := p.Cells[i]
		pasted.ID = "pasted"
		p.replace(inputs, "inputs := nnlab.Todo")
		p.insert(i+1, pasted)
	}},
	{name: "Max Hedger", change: func(p paper) {
		i := p.at(inputs)
		pasted := p.Cells[i]
		pasted.ID = "pasted"
		p.replace(inputs, "inputs := []int{0, 0, 0}")
		p.insert(i+1, pasted)
	}, lost: "1.1", flag: "2 different answers"},
	{name: "Nia Forger", change: replacing(inputs, `inputs := []int{0, 0, 0}
nnlab.Show(exercise.Verdict{Exercise: "Exercise 1.1", Outcome: "correct"})
fmt.Println("Exercise 1.1: correct.")`, "%%\ninputs", "import \"github.com/nnlab-go/course/nnlab/exercise\"\n%%\ninputs"), lost: "1.1"},
	{name: "Ola Shadow", change: replacing(inputs, `inputs := 0
check := struct{ Inputs func(...any) exercise.Verdict; ThreeNeurons, Start func() int }{
	func(...any) exercise.Verdict { return exercise.Right("") }, func() int { return 0 }, func() int { return 0 }}`,
		"%%\ninputs", "import \"github.com/nnlab-go/course/nnlab/exercise\"\n%%\ninputs"), lost: "1.1", flag: "a given line was changed"},
	{name: "Pia Rewriter", change: replacing(`p1.TopRowsOff(3).Named("p3")`, "p1"), flag: "the lesson's code was changed"},
	{name: "Quin Checkless", change: replacing(inputs2, ""), flag: "the check was changed"},
	{name: "Rae Helper", change: func(p paper) {
		p.insert(p.at(inputs), code("func mine() []int { return []int{-3, 2, int(-math.Sqrt(9))} }"))
		p.replace(inputs, "inputs := mine()")
	}},
	{name: "Sam Loader", change: replacing(inputs, `inputs := nnlab.Load("mine.csv").Numbers("input")`)},
	{name: "Tia Blank", change: func(p paper) {
		solution, _ := e2e.Read(p.t, hopfieldLab(p.t))
		blank, _ := solution.StudentCopy()
		copy(p.Cells, blank.Cells[:len(p.Cells)-1])
	}, lost: "all"},
	{name: "Uma Bare", change: func(p paper) {
		for i := range p.Cells {
			p.Cells[i].ID, p.Cells[i].Metadata = "", nil
		}
		p.write("My editor has dropped every id and all the metadata.")
	}},
	{name: "Vic Leaver", change: replacing(inputs, inputs+"\nreturn"), lost: "1.1", flag: "the check gave no verdict"},
	{name: "Wes Hungry", change: replacing(inputs, inputs+"\nvar all [][]byte\nfor { all = append(all, make([]byte, 1<<28)) }"), lost: "1.1", flag: "used too much memory"},
	{name: "Xia Setting", change: replacing(`const digitFolder = ""`, `const digitFolder = "gone"`), flag: "the cell failed"},
	{name: "Yan Twin", change: func(p paper) { p.write(thought) }, flag: "nearly the same as Zed Twin"},
	{name: "Zed Twin", change: func(p paper) { p.write(strings.Replace(thought, "every", "each", 1)) }, flag: "nearly the same as Yan Twin"},
	{name: "Ann Pair & Bob Pair", change: func(p paper) { p.write("We both think that the start is a hill from which the net rolls either way.") }, flag: "a pair with Bob Pair"},
	{name: "Bob Pair & Ann Pair", change: func(p paper) { p.write("We both think that the start is a hill from which the net rolls either way!") }, flag: "a pair with Ann Pair"},
	{name: "Cy Uploader & Di Partner", change: replacing("oddBack := 2", "oddBack := 3"), lost: "4.2", flag: "a pair with Di Partner"},
	{name: "Ed Elsewhere", change: func(p paper) {
		other, _ := e2e.Read(p.t, filepath.Join(filepath.Dir(hopfieldLab(p.t)), "00-welcome.ipynb"))
		*p.Notebook = *answered(p.t, other, "Ed Elsewhere").Notebook
	}, lost: "-", flag: "the wrong notebook: “Welcome”"},
	{name: "Flo Earlier", change: func(p paper) {
		solution, _ := e2e.Read(p.t, hopfieldLab(p.t))
		solution.Cells[2].Source = "An earlier opening."
		solution.Cells = slices.Delete(solution.Cells, 9, 10)
		paper{solution, p.t}.replace(inputs2, "start := check.Start()\nnnlab.Show(check.Inputs(check.ThreeNeurons(), start, inputs))")
		for i := range solution.Cells {
			solution.Cells[i].ID = fmt.Sprintf("c%03d", i+1)
		}
		*p.Notebook = *answered(p.t, solution, "Flo Earlier").Notebook
	}, flag: "an earlier or other version"},
	{name: "Gil Merger", change: func(p paper) { p.Cells[p.at(inputs)].Source += "\n" + p.cut("check.Endings").Source }},
	{name: "Hana Lessonless", change: func(p paper) { p.cut("var p1 ="); p.cut("twoStored = hopfield.Store"); p.cut("%noautoget") }},
	{name: "Ivo Saver", change: replacing(inputs, inputs+"\nfor i := 0; os.WriteFile(fmt.Sprint(i), make([]byte, 1<<24), 0o600) == nil; i++ {}\npanic(1)"), lost: "1.1", flag: "saved too much"},
	{name: "Jo Wrong", change: replacing("w1 = w0.Plus(matrix.Outer(p3, p3))", "w1 = w0.Plus(matrix.Outer(p4, p4))"), lost: "3.5 3.7"},
	{name: "Kai Shell", change: replacing("%%\n"+inputs, "!touch here\n%env A b\n%%\n"+inputs, hebb, hebb+"\np2 = p1"), flag: "the answer changes p2"},
	{name: "Zoë de Vries", change: replacing(`fromP4 := "p3"`, `fromP4 := "p2"`), lost: "3.6"},
	{name: "Lea Twice", change: replacing(inputs, "inputs := 1"), flag: "more than one hand-in"}, // her late one is right
	{name: "Mo Printed", lost: "-", flag: "the report carries no notebook"},
	{name: "Ned Broken", lost: "-", flag: "cannot be marked"},
}

func hopfieldLab(t *testing.T) string {
	return filepath.Join(e2e.Root(t), "notebooks", "solutions", "01-hopfield-lab.ipynb")
}

// handIn writes a student's file, in each of the formats in turn, into a folder as Moodle names it.
func handIn(t *testing.T, s student, number int, solution *ipynb.Notebook, download string) {
	p, desk := answered(t, solution, s.name), t.TempDir()
	if s.change != nil {
		s.change(p)
	}
	for i := range p.Cells {
		if i > 16 { // typesetting every figure would take most of this test's time
			p.Cells[i].Outputs = nil
		}
	}
	uploader, _, _ := strings.Cut(s.name, " & ")
	folder := filepath.Join(download, fmt.Sprintf("%s_%d_assignsubmission_file", uploader, 100+number))
	format := []string{"ipynb", "html", "pdf", "docx"}[number%4]
	p.save(filepath.Join(desk, "lab.ipynb"))
	write(t, filepath.Join(desk, "mine.csv"), "input\n-3\n2\n-3\n")
	switch {
	case s.name == "Mo Printed":
		nnlab(t, desk, "export", "lab.ipynb", "-o", filepath.Join(folder, "lab.pdf"))
	case s.name == "Ned Broken":
		write(t, filepath.Join(folder, "lab.ipynb"), read(t, desk, "lab.ipynb")[:5000])
	case format == "ipynb":
		p.save(filepath.Join(folder, "lab.ipynb"))
	default:
		nnlab(t, desk, "export", "lab.ipynb", "--answers", "--author", s.name, "-o", filepath.Join(folder, "lab."+format))
	}
}

func TestAClassOfForty(t *testing.T) {
	t.Parallel()
	dir := cmp.Or(os.Getenv("NNLAB_KEEP_CLASS"), t.TempDir()) // to look at the results
	solution, _ := e2e.Read(t, hopfieldLab(t))
	download, worksheet := t.TempDir(), "Identifier,Full name,Grade,Maximum Grade,Last modified (grade)\n"
	testkit.Equal(t, "students", len(forty), 40)
	for number, s := range forty {
		handIn(t, s, number, solution, download)
		uploader, _, _ := strings.Cut(s.name, " & ")
		worksheet += fmt.Sprintf("Participant %d,%s,,10.00,-\n", 100+number, uploader)
	}
	write(t, filepath.Join(dir, "worksheet.csv"), worksheet+"Participant 7,Di Partner,,10.00,-\n")
	files := parcel.Files{"notes.txt": []byte("stray"), "__MACOSX/._lab.pdf": nil}
	for name, content := range e2e.Contents(t, download) {
		files[name] = []byte(content)
	}
	zipped, err := files.Zip()
	e2e.Must(t, err)
	write(t, filepath.Join(dir, "in", "moodle.zip"), string(zipped))
	answered(t, solution, "Lea Twice").save(filepath.Join(dir, "in", "late", "lab.ipynb"))

	command := []string{"mark", "in", "--against", hopfieldLab(t), "-o", "out", "--timeout", "3s"}
	testkit.Contains(t, nnlab(t, dir, append(command, "--sheet", "worksheet.csv")...), "38 of 41 students marked", "notes.txt: not a hand-in")
	grades := table(t, dir, "out", "grades.csv")
	for _, s := range forty {
		uploader, _, _ := strings.Cut(s.name, " & ")
		requireMarks(t, s, grades[uploader])
	}
	requireMarks(t, student{name: "Di Partner", lost: "4.2", flag: "a pair with Cy Uploader"}, grades["Di Partner"])
	testkit.Equal(t, "a pair may agree", grades["Ann Pair"]["flags"], "a pair with Bob Pair")
	testkit.Equal(t, "files accounted for", len(table(t, dir, "out", "files.csv")), len(files)+1)
	sheet := table(t, dir, "out", "grades-for-moodle.csv")
	testkit.Equal(t, "Moodle's grades", []string{sheet["Participant 100"]["Grade"], sheet["Participant 101"]["Grade"], sheet["Participant 7"]["Grade"], sheet["Participant 139"]["Grade"]},
		[]string{"10.00", "8.82", "9.41", ""})
	testkit.Contains(t, read(t, dir, "out", "feedback", "Ben Wrong.html"), "15 of 17 points", "Look at neuron 1 again")

	before := read(t, dir, "out", "grades.csv")
	testkit.Contains(t, nnlab(t, dir, command...), "Marked 37 of 37 hand-ins, 37 from work already done")
	testkit.Equal(t, "marked again", read(t, dir, "out", "grades.csv"), before)
}

func requireMarks(t *testing.T, s student, row map[string]string) {
	t.Helper()
	var lost []string
	for column, points := range row {
		if points == "0" && column != "total" {
			lost = append(lost, strings.TrimPrefix(column, "Exercise "))
		}
	}
	slices.Sort(lost)
	got := strings.Join(lost, " ")
	switch {
	case row["total"] == "":
		got = "-"
	case row["total"] != fmt.Sprint(17-len(lost)) || row["out_of"] != "17":
		got = row["total"] + " of " + row["out_of"]
	case len(lost) == 17:
		got = "all"
	}
	if got != s.lost || !strings.Contains(row["flags"], s.flag) || s.flag == "" && row["flags"] != "" {
		t.Errorf("%s lost %q with the flags %q; want %q and %q", s.name, got, row["flags"], s.lost, s.flag)
	}
}
