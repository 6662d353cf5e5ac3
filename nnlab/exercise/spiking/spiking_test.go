package spiking_test

import (
	"testing"

	"github.com/nnlab-go/course/nnlab"
	check "github.com/nnlab-go/course/nnlab/exercise/spiking"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
	"github.com/nnlab-go/course/nnlab/macgregor"
	"github.com/nnlab-go/course/nnlab/pattern"
)

func TestOneNeuron(t *testing.T) {
	testkit.Right(t, check.WeakestInput(1.0/42), check.WeakestInput(0.024), check.Gaps(24, 5), check.Gaps(25.0, 5),
		check.InputFor100Hz(0.14), check.InputFor100Hz(0.135), check.WeakestWeight(0.035), check.LongestGap(17))
	testkit.Blank(t, check.WeakestInput(nnlab.Todo), check.Gaps(25, nnlab.Todo), check.InputFor100Hz(nnlab.Todo),
		check.WeakestWeight(nnlab.Todo), check.LongestGap(nnlab.Todo))
	testkit.Wrong(t, "below the threshold", check.WeakestInput(0.02), check.WeakestWeight(0.03))
	testkit.Wrong(t, "too", check.WeakestInput(0.03), check.WeakestWeight(0.05))
	testkit.Wrong(t, "usual neuron", check.Gaps(5, 25), check.InputFor100Hz(0.03))
	testkit.Wrong(t, "first gap is right", check.Gaps(25, 25))
	testkit.Wrong(t, "the input is -1", check.InputFor100Hz(-1))
	testkit.Wrong(t, "does not fire", check.LongestGap(18), check.LongestGap(-1))
	testkit.Wrong(t, "a longer one", check.LongestGap(16))
}

func TestLearning(t *testing.T) {
	testkit.Right(t, check.BestDelay(30), check.Depressions("Heterosynaptic", "homo"), check.Normalized([]float64{0.36, 0.24, 0.4}))
	testkit.Blank(t, check.BestDelay(nnlab.Todo), check.Depressions(nnlab.Todo, nnlab.Todo), check.Normalized(nnlab.Todo))
	testkit.Wrong(t, "nothing is learned", check.BestDelay(-32))
	testkit.Wrong(t, "top of the curve", check.BestDelay(10))
	testkit.Wrong(t, "whose spike", check.Depressions("homo", "homo"), check.Depressions("hetero", "hetero"))
	testkit.Wrong(t, "all three weights", check.Normalized([]float64{1}), check.Normalized([]float64{0.45, 0.21, 0.34}))
	testkit.Wrong(t, "add up", check.Normalized([]float64{0.45, 0.3, 0.5}))
}

func TestTheNet(t *testing.T) {
	build := func(inhibition float64) *macgregor.Net {
		net := macgregor.New(1)
		cells, brakes := net.AddLayer("cells", 10, 10), net.AddLayer("inhibitory", 20)
		net.Connect(cells, cells, macgregor.RandomWeights(0, 0.001), macgregor.Rate(0.0001), macgregor.MaxWeight(0.002))
		net.Connect(brakes, cells, macgregor.RandomWeights(0, 0.003))
		net.Connect(cells, brakes, macgregor.Weight(inhibition), macgregor.Inhibitory())
		return net
	}
	teach := func(net *macgregor.Net, p pattern.Pattern) {
		net.Layer("cells").Present(p, 0.1)
		net.Run(500)
	}
	example, mine := pattern.Sparse(10, 10, 28, 1), pattern.Sparse(10, 10, 30, 2)
	taught, unbraked := build(0.02), build(0)
	teach(taught, mine)
	teach(unbraked, mine)
	testkit.Right(t, check.OwnPattern(example, taught, mine), check.Inhibition(build, teach, example, 0.007))
	testkit.Blank(t, check.OwnPattern(example, nnlab.Todo, nnlab.Todo), check.Inhibition(build, teach, example, nnlab.Todo))
	testkit.Wrong(t, "of your own", check.OwnPattern(example, taught, example))
	testkit.Wrong(t, "Did you teach it", check.OwnPattern(example, build(0.02), mine))
	testkit.Wrong(t, "outside the pattern", check.OwnPattern(example, unbraked, mine))
	testkit.Wrong(t, "the pattern has 9 units", check.OwnPattern(example, taught, pattern.AllOn(3, 3)))
	testkit.Wrong(t, "does not give back", check.Inhibition(build, teach, example, 0))
	testkit.Wrong(t, "a quarter", check.Inhibition(build, teach, example, 0.1))
}
