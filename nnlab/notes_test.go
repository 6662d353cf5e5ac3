package nnlab_test

import (
	"math"
	"strings"
	"testing"

	"github.com/nnlab-go/course/nnlab"
	"github.com/nnlab-go/course/nnlab/backprop"
	"github.com/nnlab-go/course/nnlab/calm"
	"github.com/nnlab-go/course/nnlab/dataset"
	"github.com/nnlab-go/course/nnlab/experiment"
	"github.com/nnlab-go/course/nnlab/hopfield"
	"github.com/nnlab-go/course/nnlab/internal/params"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
	"github.com/nnlab-go/course/nnlab/kohonen"
	"github.com/nnlab-go/course/nnlab/macgregor"
	"github.com/nnlab-go/course/nnlab/pattern"
	"github.com/nnlab-go/course/nnlab/rescorla"
	"github.com/nnlab-go/course/nnlab/td"
	"github.com/nnlab-go/course/nnlab/tracelink"
)

func TestAWorkbookSaysHowItsRunWasMade(t *testing.T) {
	inEmptyFolder(t)
	says := func(run any, want ...string) {
		t.Helper()
		nnlab.Save(run, "run.xlsx")
		testkit.Contains(t, strings.Join(nnlab.Load("run.xlsx", nnlab.Sheet("notes")).Texts("note"), " "), want...)
	}
	table := dataset.New(dataset.Numbers("x", []float64{1, 2, math.NaN(), 4, 8}), dataset.Numbers("y", []float64{10, 20, 30, 40, 50}))
	says(backprop.Train(table.Inputs("x").Outputs("y"), backprop.Config{Hidden: 3, Eta: 0.37, Momentum: 0.6, Epochs: 2, Seed: 4711}),
		"1–3–1", "Eta 0.37", "Momentum 0.6", "Epochs 2", "Seed 4711", "1 of 5")
	testkit.Equal(t, "scale", nnlab.Load("run.xlsx", nnlab.Sheet("scale")).Numbers("factor"), []float64{8, 50})
	testkit.Equal(t, "the first sheet", nnlab.Load("run.xlsx").Names()[0], "epoch")

	says(kohonen.Train(kohonen.Cases(table.Inputs("x", "y")), kohonen.Config{Width: 2, Steps: 5, Eta: 0.37, Seed: 4711}), "η from 0.37", "Seed 4711", "1 of 5")
	says(experiment.Vary("n", 1, 2).Repeats(3).Seed(4711).Run(func(t experiment.Trial) { t.Record("one", 1) }), "3 times", "Seed 4711")
	cue := pattern.Random(4, 4, 1)
	says(hopfield.Store(hopfield.Lab, cue).Run(cue, hopfield.Seed(4711)), "4711")
	net := calm.New(4711)
	net.Decay = 0.37
	input := net.AddLayer("input", 2)
	net.Connect(net.AddLayer("module", 2), input)
	says(net.Train(1, pattern.Draw("#.")), "Decay 0.37", "Seed 4711")

	neuron := macgregor.NewNeuron(0.05)
	says(neuron.Run(10), params.Sentence(neuron.Params))
	spiking := macgregor.New()
	layer := spiking.AddLayer("cells", 2)
	tract := spiking.Connect(layer, layer, macgregor.Weight(0.05))
	recording, asItRan := spiking.Run(10, macgregor.Membrane(layer)), params.Sentence(tract.Params)
	tract.Params = macgregor.TractParams{}
	says(recording, "Layer cells: ", "To cells from cells: "+asItRan)
	brain := tracelink.New(4711)
	brain.Learn()
	says(brain.Recall(0), params.Sentence(brain.Link.Params), "Seed 4711")

	rat, monkey := rescorla.New(), td.New()
	rat.Beta, monkey.Eta = 0.37, 0.37
	rat.Train(2, "A+")
	monkey.Train(2, td.Trial{Cue: 2, Reward: 4})
	says(rat, "Beta 0.37")
	says(monkey, "Eta 0.37")
}

func TestNoSheetIsNamedHistory(t *testing.T) {
	inEmptyFolder(t)
	nnlab.Save(nnlab.Table([]string{"a"}, [][]int{{1}}).Named("History"), "t.xlsx")
	testkit.Equal(t, "values", nnlab.Load("t.xlsx", nnlab.Sheet("History (2)")).Numbers("a"), []float64{1})
}
