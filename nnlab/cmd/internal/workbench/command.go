package workbench

import (
	"slices"
	"strings"

	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/workspace"
)

// Command is a method of a workspace that takes no arguments, and its button.
type Command struct {
	Name, Label, Key, Hint string
	method                 method
}

func command(m method, label, key, hint string) Command {
	return Command{nameOf(m), label, key, hint, m}
}

func (b *bench) commands() []Command {
	ws := b.ws()
	var own []Command
	for _, c := range commands {
		if !ws.has(c.method) || c.Name == nameOf(insertBrain) && len(b.Layers()) > 0 {
			continue
		}
		if i := slices.IndexFunc(own, func(earlier Command) bool { return c.Key != "" && earlier.Key == c.Key }); i >= 0 {
			own[i] = c
		} else {
			own = append(own, c)
		}
	}
	return own
}

func (b *bench) command(a Action) {
	own := b.commands()
	i := slices.IndexFunc(own, func(c Command) bool { return c.Name == a.Name })
	if i < 0 {
		mistake.Panicf("this workspace has no command %q", a.Name)
	}
	switch a.Name {
	case "ActCycle", "Cycle":
		b.refuseIfSlow("CycleSteps")
	case "Learn":
		b.refuseIfSlow("Iterations")
	}
	b.inserted(b.ws().call(own[i].method))
	if own[i].Key == learnKey {
		b.shelveLearned()
	}
}

// refuseIfSlow stops a command that would keep the page from answering for many seconds.
func (b *bench) refuseIfSlow(parameter string) {
	const mostWork = 3e8
	nodes, weights := b.Size()
	if b.hopfield() != nil {
		weights = 0 // its step is only one node
	}
	most := mostWork / (weights + 10*nodes + 100)
	if b.steps(parameter) > most {
		mistake.Panicf("%d steps at once would freeze the page: lower %s to %d, or run them in a cell", b.steps(parameter), parameter, most)
	}
}

// play makes the steps of some frames of an animation.
func (b *bench) play(a Action) {
	steps, perFrame := b.playback().steps, 1
	if nodes, _ := b.Size(); b.hopfield() != nil { // its step is only one node
		perFrame = min(1+nodes/12, 32)
		if cycle := b.steps("CycleSteps"); perFrame < cycle && cycle < nodes/6 {
			steps, perFrame = []method{(*workspace.Workspace).ActCycle}, 1
		}
	}
	for i := range a.Times * perFrame {
		if i > 0 && i%perFrame == 0 {
			b.noteEnergy(true) // as after each frame when it was first played
		}
		calls := lists.Map(steps, func(step method) string { return b.ws().call(step).code })
		b.write(statement{code: strings.Join(calls, "\n")})
	}
}

// noteEnergy extends the curve of a Hopfield net's energy. A change that was
// not made by steps starts a new curve.
func (b *bench) noteEnergy(stepped bool) {
	h := b.hopfield()
	if h == nil {
		return
	}
	kept := 1
	if stepped {
		kept = 150
	}
	energy, stable := h.Gauge()
	b.stable = stable
	if len(b.energies) == 0 || energy != b.energies[len(b.energies)-1] {
		b.energies = append(b.energies[max(0, len(b.energies)-kept):], energy)
	}
}
