package macgregor_test

import (
	"testing"

	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
	"github.com/nnlab-go/course/nnlab/macgregor"
)

func TestFigures(t *testing.T) {
	net := balanced(50, 7, macgregor.Rate(0.001))
	cells := net.Layer("excitatory")
	loop, neuron := net.Tract(cells, cells), macgregor.NewNeuron(0.05)
	all := net.Run(100, macgregor.Spikes(cells), macgregor.Membrane(cells, 2, 3), macgregor.Conductances(cells, 2), macgregor.Weights(loop, 2))
	for _, c := range []struct {
		thing figure.Showable
		wants []string
	}{
		{neuron.Run(100), []string{"(mV)", "to -40", "potassium", "Spikes: 4, the first at 5 ms"}},
		{neuron.Run(0), []string{"No spikes"}},
		{neuron, []string{"Adaptation", "0.35"}},
		{neuron.Rates(0.02, 0.1), []string{"firing rate (Hz)", "from 0 to 74"}},
		{macgregor.GABAb, []string{"GABA-b", "from 0 to 1"}},
		{macgregor.Timing(macgregor.LTP(0.1)), []string{"change of the weight"}},
		{all, []string{"neuron against time", "excitatory 3", "NMDA of excitatory 2", "weight against time", "Seed 7"}},
		{net.Run(10), []string{"mean rate (Hz)", "inhibitory"}},
		{net, []string{"tract to inhibitory from excitatory", "GABA-a, GABA-b"}},
		{loop, []string{"heat map of 40 × 40"}},
		{cells, []string{"40 neurons", "Threshold"}},
	} {
		testkit.Contains(t, c.thing.Figure().String(), c.wants...)
	}
	testkit.Equal(t, "the recorded weight", net.Run(5, macgregor.Weights(loop, 2, 9)).Weight(loop, 2, 9)[5], loop.Weight(2, 9))
}
