package cells

import (
	"go/parser"
	"go/token"
	"regexp"
	"strings"
	"testing"

	"github.com/nnlab-go/course/nnlab/internal/testkit"
)

// A recorder is a machine on which every program has the same outcome, at first success.
type recorder struct {
	commands []string
	programs []Program
	outcome  Outcome
}

func (r *recorder) Do(commands []Command) error {
	for _, command := range commands {
		r.commands = append(r.commands, command.String())
	}
	return nil
}
func (r *recorder) Print(string)                             {}
func (r *recorder) AddImports(source string) (string, error) { return source, nil }
func (r *recorder) HasOtherFiles() bool                      { return false }
func (r *recorder) Run(p Program) Outcome {
	r.programs = append(r.programs, p)
	return r.outcome
}

func run(cells ...string) (*Session, *recorder, Report) {
	session, machine := &Session{}, &recorder{}
	var last Report
	for i, code := range cells {
		last = session.Run(Read(string(rune('a'+i)), i+1, code), machine)
	}
	return session, machine, last
}

func TestSlipsOfSpellingGetASentenceAndTheirLine(t *testing.T) {
	for _, c := range []struct{ code, sentence, line string }{
		{code: `nnlab.Show("hi”)`, sentence: "curly quotation mark"},
		{code: `nnlab.Show(“Hello”)`, sentence: "curly quotation mark"},
		{code: `nnlab.Show('Hello')`, sentence: "single quotation marks"},
		{code: `nnlab.Show("hi)`, sentence: `a " has no partner`},
		{code: `nnlab.Show(−1)`, sentence: "typeset minus"},
		{code: `x := 2 × 3`, sentence: "to multiply"},
		{code: `nnlab.Load("C:\Users\a.csv")`, sentence: "with / in place"},
		{code: `x := [1,2,3]`, sentence: "as in []float64{1, 2, 3}"},
		{code: `f([1, 2], [3, 4])`, sentence: "as in []float64{1, 2, 3}"},
		{code: `x := {1, 2}`, sentence: "as in []float64{1, 2, 3}"},
		{code: `x := []int(1, 2`, sentence: "a ) is missing"},
		{code: `nnlab.Show([]int{0 2})`, sentence: "commas between the items"},
		{code: `x := []int{0 1 2 3 -4.5}`, sentence: "commas between the items"},
		{code: "for i in range(3):\n    f(i)", sentence: "for i := range 10"},
		{code: "net := net := f()", sentence: ":= twice"},
		{code: `from := p1 or p2 // Write your answer`, sentence: `double quotes: "p1 or p2"`},
		{code: `nnlab.HandIn(Zoë van Dijk-Smit, "pdf")`, sentence: `double quotes, as in "Zoë van Dijk-Smit"`},
		{code: "if a or b {\n}", sentence: "|| for or"},
		{code: "if x = 3 {\n}", sentence: "write =="},
		{code: "if x =< 3 {\n}", sentence: "<= or >="},
		{code: "if x > 3\n{\n}", sentence: "the { goes at the end"},
		{code: "while x < 3 {\n}", sentence: "no while"},
		{code: "for i in range(3) {\n}", sentence: "for i := range 10"},
		{code: "# a comment, isn't it", sentence: "a comment starts with //"},
		{code: "f(1) #note", sentence: "a comment starts with //"},
		{code: "rate := 100%\nf()", sentence: "no percentages"},
		{code: "noise(12.5 %)", sentence: "no percentages"},
		{code: "p := pattern.Draw('\n#.#\n.#.\n')", sentence: "backquotes"},
		{code: "p := pattern.Draw(\"\n  #.#\n  .#.\")", sentence: "backquotes"},
		{code: "p := pattern.Draw(`\n#.#\n)", sentence: "a ` has no partner"},
		{code: "for i := range 3 {\n\tf(i)", sentence: "a } is missing"},
		{code: "f(1\ng(2)", sentence: "a ) is missing"},
		{code: "f(1))", sentence: "a ) closes nothing"},
		{code: "% a comment", sentence: "a comment starts with //"},
		{code: "! ", sentence: "this one is empty", line: "line 2:  !"},
		{code: "if a {\n}\nelse {\n}", sentence: "same line as the }", line: "line 4:  else {"},
		{code: "for {\n\tif a {\n\t\tf()\n}", sentence: "a } is missing", line: "line 3:  if a {"},
		{code: "x := []int{1,\n2\n}", sentence: "the last one too", line: "line 3:  2"},
		{code: "f().\n\tG()\n\t.H()", sentence: "the dot goes at the end", line: "line 4:  .H()"},
		{code: "f(1\nx := 2\n)", sentence: "Go cannot read this line ("},
		{code: "x := 1 +* / 2", sentence: "Go cannot read this line ("},
	} {
		_, machine, report := run("%%\n" + c.code)
		if c.line == "" {
			c.line = "line 2:  " + strings.Split(c.code, "\n")[0]
		}
		if len(report.Error) != 2 || !strings.Contains(report.Error[0], c.sentence) || report.Error[1] != indent+c.line || machine.programs != nil {
			t.Errorf("%q gets %q, want %q and %q", c.code, report.Error, c.sentence, c.line)
		}
	}
}

func TestCommandsAreFoundOnlyOutsideTextAndComments(t *testing.T) {
	_, machine, report := run("%env A b\n!echo `date` \\\n  it's\n//gonb:%cd x\n/*\n!no\n*/\n%%\nx := `\n!no\n%%\n` + \"%\"\n_ = 7 % 2")
	testkit.Equal(t, "error", report.Error, []string(nil))
	testkit.Equal(t, "commands", machine.commands, []string{"%env A b", "!echo `date`    it's", "%cd x"})
	testkit.Contains(t, machine.programs[0].Source, "`\n!no\n%%\n`")
}

func TestAProgramHoldsOnlyWhatItsCellNeeds(t *testing.T) {
	_, machine, _ := run(
		"import (\"go/ast\"; \"go/token\")\nvar slow, _ = ast.Print(nil, 1), 0\ntype T token.Pos\nfunc (T) M() { helper() }\nfunc helper() {}\nfunc init_a() { always() }\nfunc always() {}",
		"%%\nslow := T(1)\nfmt.Println(slow)")
	source := machine.programs[1].Source
	testkit.Contains(t, source, `"go/token"`, `"fmt"`, "func (T) M()", "func helper()", "func always()")
	if strings.Contains(source, "ast") {
		t.Errorf("the program has what it does not use:\n%s", source)
	}
}

func TestTheSameCodeGivesTheSameSource(t *testing.T) {
	const (
		setUp = "import \"github.com/nnlab-go/course/nnlab\""
		size  = "const size = 3\nvar first = []int{1}\nvar _ = nnlab.Keep(\"first\", &first)"
		twice = "func twice(x int) int { return 2 * x }\nvar second int\nvar _ = nnlab.Keep(\"second\", &second)"
		last  = "%%\nnnlab.Show(twice(size), first)"
	)
	_, plain, _ := run(setUp, size, twice, last)
	for _, history := range [][]string{
		{setUp, size, twice, last, last},
		{"println()", setUp, twice, "var other = f()", size, last},
		{setUp, "const size = 4", size, twice, size, last},
	} {
		_, machine, _ := run(history...)
		got := machine.programs[len(history)-1]
		testkit.Equal(t, "source", got.Source, plain.programs[3].Source)
		testkit.Equal(t, "cells", got.Cells, plain.programs[3].Cells)
	}
}

func TestVariablesAreInitialisedInTheOrderOfTheirCells(t *testing.T) {
	_, machine, _ := run("var z = next()", "var y = z", "var x = next()", "println(x, y)")
	source := machine.programs[3].Source
	if z, y, x := strings.Index(source, "z = "), strings.Index(source, "y = "), strings.Index(source, "x = "); z > y || y > x {
		t.Errorf("the order has changed:\n%s", source)
	}
}

func TestAMessageNamesAnEarlierCellByItsCount(t *testing.T) {
	session, machine, _ := run("println()", "println()", "\nfunc f() {}")
	session.Run(Read("d", 4, "f()"), machine)
	files := regexp.MustCompile(`cell-\d+`).FindAllString(machine.programs[3].Source, -1)
	earlier, this := files[0], files[1]
	machine.outcome.BuildErrors = earlier + ":2:6: odd\n\t" + this + ":1:1: here"
	report := session.Run(Read("d", 7, "f()"), machine)
	testkit.Equal(t, "error", report.Error, []string{"odd", "    cell [7], line 1: here", "    cell [3], line 2:  func f() {}"})
}

func TestAnOldValueIsPointedOutUntilItsCellIsMendedOrDeleted(t *testing.T) {
	const kept = "var w []int\nvar _ = nnlab.Keep(`w`, &w)\n%%\n"
	session, machine, _ := run("var size = 3", kept+"w = []int{1}")
	failing := &recorder{outcome: Outcome{Exit: "exit status 1"}}
	session.Run(Read("a", 3, "var size = 10"), failing)
	session.Run(Read("b", 4, kept+"w = []int{2}"), failing)
	notes := func() []string { return session.Run(Read("c", 5, "println(size, w)"), machine).Notes }
	for range 2 {
		testkit.Contains(t, strings.Join(notes(), " "), "Cell [3] failed, so size is still as cell [1]", "Cell [4] failed, so w is still as cell [2]")
	}
	session.Deleted("a")
	session.Run(Read("b", 6, kept+"w = []int{2}"), machine)
	testkit.Equal(t, "notes", notes(), nil)
}

func TestANewKernelSaysThatItKnowsNoCell(t *testing.T) {
	for before, isNew := range map[string]bool{"": true, "var other = 1": false} {
		session, machine, _ := run(before, "println(w)")
		file := regexp.MustCompile(`cell-\d+`).FindString(machine.programs[len(machine.programs)-1].Source)
		machine.outcome.BuildErrors = file + ":1:9: undefined: w"
		said := strings.Join(session.Run(Read("b", 3, "println(w)"), machine).Error, "\n")
		testkit.Equal(t, said, strings.Contains(said, "After a restart"), isNew)
	}
}

func TestADeletedCellGivesWay(t *testing.T) {
	session, machine, _ := run("var start = 1", "var start = 2\nvar own = 3")
	session.Deleted("b")
	session.Run(Read("c", 3, "println(start, own)"), machine)
	testkit.Contains(t, machine.programs[2].Source, "start = 1", "own = 3")
}

func TestCompletionSeesEarlierDeclarationsAndKeepsTheCursor(t *testing.T) {
	session, _, _ := run("// Twice doubles.\nfunc twice(x int) int { return 2 * x }")
	for _, cell := range []string{"%%\n%%\nx := `\n% \n`\ntw‸", "é := tw‸(1)", "var x = tw‸\n %% f()", " %% tw‸"} {
		code, cursor := session.ForCompletion(strings.Replace(cell, "‸", "", 1), strings.Index(cell, "‸"))
		testkit.Contains(t, code, "// Twice doubles.\nfunc twice")
		testkit.Equal(t, "before the cursor", code[cursor-2:cursor], "tw")
		testkit.Equal(t, "lines for GoNB", strings.Count(code, "\n%"), 1)
	}
}

// Whatever is typed, reading it does not crash, and a program that comes of it is Go.
func FuzzRead(f *testing.F) {
	for _, seed := range []string{
		"import \"fmt\"\nvar (\n\ta, b = 1, 2\n\t_ = nnlab.Keep(\"a\", &a)\n)\nconst (c = iota; d)\n%%\nx := nnlab.Todo\nfunc f(i int) { x = i }\nL: for { break L }",
		"package main\ntype T[E any] struct{}\nfunc (*T[E]) M() {}\nfunc main() { if x := 1; x > 2^3 {} } // end",
		"%test\n!ls \\\n-l\nfunc TestA(t *testing.T) {}\n%exec f a\n%% -x",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, code string) {
		session, machine, _ := run(code, code)
		session.ForCompletion(code, len(code))
		for _, program := range machine.programs {
			if _, err := parser.ParseFile(token.NewFileSet(), "", program.Source, 0); err != nil {
				t.Errorf("%v:\n%s", err, program.Source)
			}
		}
	})
}

func TestAKeptPointerIntoAVariableThatIsNotKeptIsRefused(t *testing.T) {
	const declared = "var people = []int{1, 2}\nvar best *int\nvar _ = nnlab.Keep(\"best\", &best)"
	for code, refused := range map[string]bool{
		"%%\nbest = &people[1]":                                      true,
		"for i := range people { best = &people[i] }":                true,
		"var best = &people[1]":                                      true,
		"var _ = nnlab.Keep(\"people\", &people)\nbest = &people[1]": false,
		"people := []int{3, 4}\nbest = &people[1]":                   false,
		"other := &people[1]":                                        false,
	} {
		_, _, report := run(declared, code)
		testkit.Equal(t, code, strings.Contains(strings.Join(report.Error, ""), "keep people too"), refused)
	}
}
