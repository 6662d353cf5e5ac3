package welcome_test

import (
	"testing"

	"github.com/nnlab-go/course/nnlab"
	check "github.com/nnlab-go/course/nnlab/exercise/welcome"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
	"github.com/nnlab-go/course/nnlab/pattern"
)

func TestChecks(t *testing.T) {
	testkit.Right(t, check.TotalInput(-0.5), check.Letter(nnlab.Digit(1)))
	testkit.Blank(t, check.TotalInput(nnlab.Todo), check.Letter(pattern.Pattern{}))
	testkit.Wrong(t, "Mind the minus sign", check.TotalInput(1.5), check.TotalInput(0))
	testkit.Wrong(t, "1 high and 2 wide", check.Letter(pattern.Draw("#.")))
	testkit.Wrong(t, "both signs", check.Letter(pattern.AllOn(5, 5)))
	testkit.Wrong(t, "pattern.Draw", check.Letter("#."))
}

func ExampleLetter() {
	nnlab.Show(check.Letter(pattern.Draw("#.", "##")))
	// Output:
	// #.
	// ##
	// Your letter: not right yet. Your drawing is 2 high and 2 wide. Make both at least 5.
}
