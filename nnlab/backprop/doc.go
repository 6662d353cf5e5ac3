// Package backprop holds feed-forward nets that learn from their errors: the
// perceptron, the delta rule and backpropagation.
//
// A [Net] is built from layers and tracts, receiver first. A layer that no tract
// leads to is an input layer, and one that no tract leaves is an output layer.
// [Net.Upsweep] carries activation from the inputs to the outputs, and
// [Net.Downsweep] carries the error back and changes the weights. The rules are
// in rule.go.
//
// [Net.AddContext] gives a net a memory of the case before, for sequences.
//
// [Net.Train] teaches a net the cases of a task by the syllabus's procedure, and
// [Train] builds the net as well. Both return a [Run], which shows how it went.
package backprop
