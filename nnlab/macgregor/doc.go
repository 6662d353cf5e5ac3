// Package macgregor is a spiking neuron after MacGregor: a leaky membrane that
// fires at a threshold, tires through a potassium current, and is driven through
// four kinds of receptor. Its synapses learn by LTP and two kinds of LTD.
//
// Start with one [NewNeuron], or build a [Net] from layers and tracts. A step is
// 1 ms. [Net.Run] counts spikes, and keeps only what else a [Probe] asks for.
//
// The membrane potential is 0 at rest and 1 at the threshold; figures show it in
// millivolts. The receiver always comes first, and neurons count from 0.
//
// The constants are those of Meeter's syllabus. The equations, in rule.go, are
// reconstructed from its prose, and could not be compared with its simulator.
package macgregor
