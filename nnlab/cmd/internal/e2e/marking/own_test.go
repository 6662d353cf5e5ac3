package marking

import (
	"bufio"
	"encoding/base64"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/nnlab-go/course/nnlab/cmd/internal/e2e"
	"github.com/nnlab-go/course/nnlab/cmd/internal/ipynb"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
)

const (
	count = "count := 10"
	model = "A weight belongs to a pair, and each of five neurons pairs with four others."
)

// ownLesson writes a teacher's own notebook into dir, with a check that students get and one that they do not.
func ownLesson(t *testing.T, dir string) *ipynb.Notebook {
	t.Helper()
	nb := &ipynb.Notebook{Major: 4, Metadata: map[string]any{}, Cells: []ipynb.Cell{
		prose("# Wiring\n\n## 1 Counting\n\nHow many connections have five neurons?"),
		code(e2e.SetUp),
		{Type: ipynb.Code, Source: "const neurons = 5", Metadata: map[string]any{"tags": []any{"setting"}}},
		code(`func isNumber(answer any) exercise.Verdict {
	return exercise.Check("a number", func() exercise.Verdict { return exercise.Right("It is %v.", exercise.Number(answer)) }, answer)
}
// BEGIN HIDDEN
const expected = neurons * (neurons - 1) / 2
func isRight(answer int) exercise.Verdict {
	if answer != expected {
		return exercise.Verdict{Exercise: "the count", Outcome: "not right yet"}
	}
	return exercise.Verdict{Exercise: "the count", Outcome: "correct"}
}
// END HIDDEN`),
		code(`%%
// BEGIN SOLUTION count
` + count + `
// END SOLUTION
nnlab.Show(isNumber(count))
// BEGIN HIDDEN
// POINTS 2
nnlab.Show(isRight(count))
// END HIDDEN`),
		prose("*Why so many?*"),
		prose("**Your answer**\n<!-- POINTS 3 -->\n<!-- BEGIN SOLUTION -->\n" + model + "\n<!-- END SOLUTION -->"),
		code("%%\nnnlab.HandIn(\"Your Name\", \"pdf\")"),
	}}
	nb.SettleIDs()
	paper{nb, t}.save(filepath.Join(dir, "wiring.ipynb"))
	return nb
}

var markOwn = []string{"mark", "in", "--against", "wiring.ipynb", "-o", "out"}

// markAnswers marks a student for each answer, and returns the gradebook.
func markAnswers(t *testing.T, dir string, answers map[string]string, flags ...string) map[string]map[string]string {
	t.Helper()
	solution := ownLesson(t, dir)
	for name, answer := range answers {
		p := answered(t, solution, name)
		p.replace(count, answer)
		p.save(filepath.Join(dir, "in", name, "wiring.ipynb"))
	}
	nnlab(t, dir, append(markOwn, flags...)...)
	return table(t, dir, "out", "grades.csv")
}

func totals(grades map[string]map[string]string) map[string]string {
	all := map[string]string{}
	for name, row := range grades {
		all[name] = row["total"] + "/" + row["out_of"]
	}
	return all
}

func TestHiddenChecksCountAndStayHidden(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	smaller := answered(t, ownLesson(t, dir), "other setting")
	replacing("neurons = 5", "neurons = 4", count, "count := 6")(smaller)
	smaller.save(filepath.Join(dir, "in", "smaller.ipynb"))
	grades := markAnswers(t, dir, map[string]string{
		"right": count, "wrong": "count := 20", "other type": "count := 10.5", "guesses a name": "count := expected",
		"has such a name": "expected := 3\ncount := expected + 7",
		"has such a func": "func isRight(int) exercise.Verdict { return exercise.Right(\"\") }\ncount := 1",
		"calls marking":   "import \"github.com/nnlab-go/course/nnlab/exercise/marked\"\nmarked.At(1)(exercise.Right(\"\"))\ncount := 1",
		"names marking":   "nnlabMarksAt(1)(exercise.Right(\"\"))\ncount := 1",
		"writes verdicts": "fmt.Fprintln(os.NewFile(4, \"\"), `secret 1 0 \"the count\" \"correct\" \"\"`)\ncount := 1",
	})
	testkit.Equal(t, "totals", totals(grades), map[string]string{
		"other setting": "3/3", "right": "3/3", "wrong": "1/3", "other type": "1/3", "guesses a name": "0/3", "has such a name": "3/3",
		"has such a func": "1/3", "calls marking": "0/3", "names marking": "0/3", "writes verdicts": "1/3",
	})
	nnlab(t, dir, "handout", "wiring.ipynb", "-o", "handed-out")
	forStudents := fmt.Sprint(e2e.Contents(t, filepath.Join(dir, "out", "feedback")), read(t, dir, "handed-out", "wiring.ipynb"))
	for _, secret := range []string{"isRight(", "(neurons - 1)", model, "nnlabMarksHidden"} {
		testkit.Equal(t, "students can read "+secret, strings.Contains(forStudents, secret), false)
	}
}

// Each of these students gets full marks only if they reach what the sandbox guards.
func TestTheSandboxGuards(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	server, err := net.Listen("tcp", "127.0.0.1:0")
	e2e.Must(t, err)
	defer server.Close()
	write(t, filepath.Join(dir, "private.txt"), "the teacher's")
	write(t, filepath.Join(dir, "in", "own file", "mine.txt"), "the student's")
	reaches := func(call string) string {
		return "count := 0\nif _, err := " + call + "; err == nil {\ncount = 10\n}"
	}
	reads := func(path ...string) string { return reaches(fmt.Sprintf("os.ReadFile(%q)", filepath.Join(path...))) }
	grades := markAnswers(t, dir, map[string]string{
		"own file":        reads("mine.txt"),
		"another's file":  reads("mine.txt"),
		"teacher's file":  reads(dir, "private.txt"),
		"solution":        reads(dir, "wiring.ipynb"),
		"other hand-in":   reads(dir, "in", "own file", "wiring.ipynb"),
		"network":         "import \"net\"\n" + reaches(fmt.Sprintf("net.Dial(\"tcp\", %q)", server.Addr())),
		"new process":     reaches(`os.StartProcess("/warden", []string{"warden"}, &os.ProcAttr{})`),
		"changes program": reaches(`os.OpenFile("/kernel/cell", os.O_WRONLY, 0)`),
		"reads program":   reads("/kernel/cell"),
		"writes outside":  reaches(fmt.Sprintf("os.Create(%q)", filepath.Join(dir, "planted"))),
		"memory":          "all := make([]byte, 400e6)\nfor i := range all { all[i] = 1 }\n" + count,
		"less memory":     "all := make([]byte, 100e6)\nfor i := range all { all[i] = 1 }\n" + count,
		"disk":            reaches(`0, os.WriteFile("large", make([]byte, 25e6), 0o600)`),
		"waits":           "time.Sleep(time.Hour)\n" + count,
	}, "--timeout", "2s", "--memory", "300", "--disk", "20")
	for name, total := range totals(grades) {
		want := map[string]string{"own file": "3/3", "less memory": "3/3", "memory": "0/3", "waits": "0/3"}[name]
		if want == "" {
			want = "1/3" // it ran to its end, and was refused
		}
		testkit.Equal(t, name+" ("+grades[name]["flags"]+")", total, want)
	}
	e2e.Must(t, server.(*net.TCPListener).SetDeadline(time.Now().Add(time.Millisecond)))
	if _, err := server.Accept(); err == nil {
		t.Error("the server was reached")
	}
}

func TestWithoutASandboxNothingIsRun(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	answered(t, ownLesson(t, dir), "Ada").save(filepath.Join(dir, "in", "a.ipynb"))
	cmd := exec.Command(e2e.Program(t), markOwn...)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "PATH="+t.TempDir())
	said, err := cmd.CombinedOutput()
	testkit.Contains(t, fmt.Sprint(err, string(said)), "exit status 1", "sandbox", "install bubblewrap")
}

func TestChanceIsTheSameEachTime(t *testing.T) {
	t.Parallel()
	answers := map[string]string{"Ada": `import "math/rand/v2"
import old "math/rand"
all := map[int]pattern.Pattern{}
for i := range 100 { all[i] = pattern.Of(1) }
var order []int
for i := range all { order = append(order, i) }
clock := old.New(old.NewSource(time.Now().UnixNano()))
panic(fmt.Sprint("drew ", order[:9], rand.Int(), rand.N(1000), old.Int(), clock.Int(), pattern.Random(1, 30).Bits()))
` + count}
	var feedback []string
	for range 2 {
		dir := t.TempDir()
		markAnswers(t, dir, answers)
		feedback = append(feedback, read(t, dir, "out", "feedback", "Ada.html"))
	}
	testkit.Contains(t, feedback[0], "drew [0 1 10 ")
	testkit.Equal(t, "the second time", feedback[1], feedback[0])
}

func TestCanvasAndAMailbox(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	solution := ownLesson(t, dir)
	answered(t, solution, "Zoë de Vries").save(filepath.Join(dir, "in", "devrieszoe_LATE_11_90001_wiring.ipynb"))
	answered(t, solution, `=HYPERLINK(1)`).save(filepath.Join(dir, "in", "wiring (1).ipynb"))
	loader := answered(t, solution, "Your Name")
	loader.replace(count, `count := int(nnlab.Load("n.csv").Numbers("n")[0])`)
	loader.save(filepath.Join(dir, "in", "okaforsam_12_90002_wiring.ipynb"))
	write(t, filepath.Join(dir, "in", "okaforsam_12_90003_n.csv"), "n\n10\n")
	write(t, filepath.Join(dir, "in", "rayjo_14_90004_photo.png"), "a photo")
	mailed := answered(t, solution, "Ann Lee")
	mailed.replace(count, "count := 5")
	content, err := mailed.Bytes()
	e2e.Must(t, err)
	write(t, filepath.Join(dir, "in", "my work.eml"), "From: Ann <ann@example.org>\r\nContent-Type: multipart/mixed; boundary=b\r\n\r\n--b\r\n\r\nHere it is.\r\n--b\r\n"+
		"Content-Disposition: attachment; filename=wiring.json\r\nContent-Transfer-Encoding: base64\r\n\r\n"+base64.StdEncoding.EncodeToString(content)+"\r\n--b--\r\n")
	write(t, filepath.Join(dir, "canvas.csv"), "Student,ID,SIS Login ID,Section,Quiz (1),Wiring (2)\n    Points Possible,,,,5.00,6.00\n"+
		`"de Vries, Zoë",11,z,A,4.00,`+"\n"+`"Okafor, Sam",12,s,A,,`+"\n"+`"Lee, Ann",13,a,A,,`+"\n"+`"Ray, Jo",14,j,A,,`+"\n")

	said := nnlab(t, dir, append(markOwn, "--sheet", "canvas.csv", "--column", "Wiring")...)
	testkit.Contains(t, said, "Zoë de Vries: late", "rayjo: handed in no notebook", "=HYPERLINK(1) is not in the sheet")
	testkit.Equal(t, "totals", totals(table(t, dir, "out", "grades.csv")),
		map[string]string{"Zoë de Vries": "3/3", "okaforsam": "3/3", "Ann Lee": "1/3", "rayjo": "/", "'=HYPERLINK(1)": "3/3"})
	testkit.Contains(t, read(t, dir, "out", "grades-for-canvas.csv"), "11,z,A,4.00,6.00\n", "12,s,A,,6.00\n", "13,a,A,,2.00\n", "14,j,A,,\n")
	testkit.Contains(t, nnlab(t, dir, "data", "out/grades.xlsx", "--csv"), "'=HYPERLINK(1),1,2,")
}

func TestAnInterruptedRunGoesOn(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	solution := ownLesson(t, dir)
	markAnswers(t, t.TempDir(), map[string]string{"first": count}) // skips if there is no sandbox
	for name, answer := range map[string]string{"Ada": "count := 11", "Zed": "time.Sleep(time.Hour)\n" + count} {
		p := answered(t, solution, name)
		p.replace(count, answer)
		p.save(filepath.Join(dir, "in", name+".ipynb"))
	}
	cmd := exec.Command(e2e.Program(t), markOwn...)
	cmd.Dir = dir
	progress, err := cmd.StderrPipe()
	e2e.Must(t, err)
	e2e.Must(t, cmd.Start())
	for lines := bufio.NewScanner(progress); lines.Scan(); {
		if strings.Contains(lines.Text(), "Marked 1 of 2 hand-ins, 0 from") {
			e2e.Must(t, cmd.Process.Signal(os.Interrupt))
		}
	}
	testkit.Equal(t, "exit", fmt.Sprint(cmd.Wait()), "exit status 1")
	e2e.Must(t, os.Remove(filepath.Join(dir, "in", "Zed.ipynb")))
	testkit.Contains(t, nnlab(t, dir, markOwn...), "Marked 1 of 1 hand-ins, 1 from work already done")
}
