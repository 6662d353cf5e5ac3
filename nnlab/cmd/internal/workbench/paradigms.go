package workbench

import "github.com/nnlab-go/course/nnlab/workspace"

// The methods that the workbench offers. A workspace gets those that it has, and
// reports all else itself: its variables, its parameters and its diagram.

const learnKey = "l"

// commands are the buttons. One takes the place of an earlier one with the same key.
var commands = []Command{
	command((*workspace.Workspace).Learn, "Learn", learnKey, "Change the weights, from the present activations"),
	command((*workspace.Workspace).ActStep, "Step", "s", "Update the activations once; in Hopfield, of one node"),
	command((*workspace.Workspace).ActCycle, "Act cycle", "c", "Make as many steps as the parameter CycleSteps says"),
	command((*workspace.Backprop).Upsweep, "Upsweep", "s", "Compute all activations from those of the inputs"),
	command((*workspace.Backprop).Downsweep, "Downsweep", learnKey, "Compare the outputs with their targets, and change every weight once"),
	command((*workspace.Hopfield).Settle, "Settle", "", "Step until no node would change"),
	command((*workspace.MacGregor).Cycle, "Cycle", "y", "Update the activations and the weights together"),
	command((*workspace.TraceLink).Consolidate, "Consolidate", "", "Run freely from a random state, and learn where that ends"),
	command((*workspace.Workspace).Reset, "Reset", "r", "Give all free nodes a fresh start: random in Hopfield, and otherwise rest"),
	command(insertBrain, "Insert trace and link", "", "Insert the usual two layers and their four tracts"),
}

var (
	nodeCommands = []method{
		workspace.Nodes.TurnOn, workspace.Nodes.TurnOff, workspace.Nodes.Clamp, workspace.Nodes.Unclamp,
		workspace.Nodes.Deactivate, workspace.Nodes.Reactivate, workspace.Layer.Reset,
	}
	layerParams   = []method{(*workspace.MacGregor).LayerParams, (*workspace.TraceLink).LayerParams}
	tractParams   = []method{(*workspace.MacGregor).TractParams, (*workspace.TraceLink).TractParams}
	learningTract = (*workspace.MacGregor).InsertLearningTract
	insertBrain   = (*workspace.TraceLink).InsertBrain
)

// A playback is what Play repeats in a paradigm, and how a beginner best starts.
type playback struct {
	play   string
	steps  []method
	advice string
}

func (b *bench) playback() playback {
	step := []method{(*workspace.Workspace).ActStep}
	switch b.ws().value.(type) {
	case *workspace.Hopfield:
		return playback{"Recall", step, ""}
	case *workspace.Backprop:
		sweeps := []method{(*workspace.Backprop).Upsweep, (*workspace.Backprop).Downsweep}
		return playback{"Train", sweeps, ""} // Train is now the action "train", but saved work may hold this
	case *workspace.Kohonen:
		return playback{"Train", []method{(*workspace.Workspace).Learn}, "Draw an input. Step shows the winner, and Learn moves it closer."}
	case *workspace.MacGregor:
		return playback{"Play", step, "Let the layers show ExternalInput and draw. Then show Membrane, and play."}
	case *workspace.TraceLink:
		return playback{"Play", step, "Draw on the layers and learn. Then clamp a part, reset, and play."}
	}
	return playback{"Play", step, "Draw an input. Play shows the nodes compete for it, and Learn stores it."}
}
