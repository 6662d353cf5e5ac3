package nnlab_test

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/nnlab-go/course/nnlab"
	"github.com/nnlab-go/course/nnlab/pattern"
)

func ExampleShow() {
	corner := pattern.Draw("##", "#.")
	nnlab.Show("The overlap is", 1.0/3, corner, corner.Inverse(), [][]int{{0, 1}, {-2, 0}})
	// Output:
	// The overlap is 0.3333
	// ##  ..
	// #.  .#
	//     0  1
	// 0   0  1
	// 1  -2  0
}

func ExampleShow_structs() {
	type score struct {
		noise  float64
		stable bool
	}
	nnlab.Show([]score{{0.1, true}, {0.45, false}})
	// Output:
	// noise  stable
	//  0.10  yes
	//  0.45  no
}

func ExampleScreen() {
	screen := nnlab.NewScreen()
	for step := range 2 {
		screen.Show("step", step) // in a notebook, each replaces the one before
	}
	// Output:
	// step 0
	// step 1
}

var (
	count = 3
	_     = nnlab.Keep("count", &count)
)

func ExampleKeep() {
	count++ // in a notebook, the next cell starts from 4
	nnlab.Show(count)
	count--
	// Output: 4
}

func ExampleLines() {
	nnlab.Show(nnlab.Lines([]int{0, 1, 2}, []float64{1, 0.5, 0.25}).Title("Decay").XLabel("day").YLabel("recall"))
	// Output:
	// Decay
	// [Chart of recall against day: a line of 3 values from 0.25 to 1]
}

func ExampleSave() {
	folder, _ := os.MkdirTemp("", "example")
	defer os.RemoveAll(folder)
	path := filepath.Join(folder, "digits.pdf")

	nnlab.Save(nnlab.Digits(0, 2, 4), path)
	content, _ := os.ReadFile(path)
	fmt.Printf("%s\n", content[:4])
	// Output: %PDF
}

func ExampleDigits() {
	for _, digit := range nnlab.Digits(3, 8) {
		fmt.Println(digit.Name(), digit.Rows(), digit.Columns(), len(nnlab.DigitVariants(3)))
	}
	// Output:
	// 3 16 16 30
	// 8 16 16 30
}

func ExamplePlay() {
	frames := []pattern.Pattern{pattern.Draw("#..", "..."), pattern.Draw(".#.", "..."), pattern.Draw("...", "..#")}
	nnlab.Show(nnlab.Play(frames))
	// Output:
	// #..     .#.     ...
	// ...     ...     ..#
	// step 0  step 1  step 2
}
