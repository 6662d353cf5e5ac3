// Package tutorial checks the exercises of the workspace notebook.
package tutorial

import (
	"github.com/nnlab-go/course/nnlab/exercise"
	"github.com/nnlab-go/course/nnlab/hopfield"
	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/pattern"
	"github.com/nnlab-go/course/nnlab/workspace"
)

// Weight checks the weight to node 14 from node 90 of the picture.
func Weight(ws *workspace.Hopfield, answer any) exercise.Verdict {
	return exercise.Check("Exercise W1", func() exercise.Verdict {
		exercise.Needs(ws, "ws", "section 1")
		picture := ws.Layer("picture")
		if exercise.Number(answer) != ws.Tract(picture, picture).Weight(14, 90) {
			return exercise.Hint("Use the figure of the weights onto node 14. Counting from 0, node 90 starts the last row.")
		}
		return exercise.Right("Its sign tells whether the two nodes agreed in the drawing.")
	}, answer)
}

// Clamped checks that the clamped part of the picture brings a drawing back.
func Clamped(ws *workspace.Hopfield, drawing pattern.Pattern) exercise.Verdict {
	trial := workspace.Copy(ws)
	picture := trial.Layer("picture")
	nodes := lists.Below[int](picture.Len())
	clamped := lists.Filter(nodes, func(i int) bool { return picture.Node(i).IsClamped() })
	deactivated := lists.Filter(nodes, func(i int) bool { return picture.Node(i).IsDeactivated() })
	return exercise.Check("Exercise W2", func() exercise.Verdict {
		if len(clamped) == 0 {
			return exercise.Hint("A deactivated node sends nothing, so it is no cue. Clamp nodes instead.")
		} else if 2*len(clamped) > picture.Len() {
			return exercise.Hint("You have clamped %d nodes. Leave at least half for the net to fill in.", len(clamped))
		}
		const runs = 100
		returned := 0
		for range runs {
			trial.Reset()
			trial.Settle()
			if picture.Pattern().Equal(drawing) {
				returned++
			}
		}
		if returned < 0.9*runs {
			return exercise.Hint("The drawing returned in only %d of %d runs. A small cue can be outvoted by chance.", returned, runs)
		}
		return exercise.Right("With those %d nodes clamped, the drawing returned in %d of %d runs.", len(clamped), returned, runs)
	}, append(deactivated, clamped...))
}

// Namer checks a workspace in which a drawing calls up its name.
func Namer(answer any, drawing pattern.Pattern) exercise.Verdict {
	return exercise.Check("Exercise W3", func() exercise.Verdict {
		ws := workspace.Copy(exercise.As[*workspace.Hopfield](answer, "a workspace, made with workspace.NewHopfield"))
		picture, name, wanted := ws.Layer("picture"), ws.Layer("name"), pattern.Draw("#.#.#")
		ws.Tract(name, picture) // stops with a hint if it is missing, or runs the other way
		picture.SetPattern(drawing)
		picture.Clamp()
		name.Unclamp()
		name.SetPattern(wanted.Inverse())
		ws.Settle()
		if !name.Pattern().Equal(wanted) {
			return exercise.Hint("The picture does not call up the name. Were both patterns on their layers, and the tract in place, when you learned?")
		}
		return exercise.Right("Linking one pattern to another is called hetero-association.")
	}, answer)
}

// EnoughRows checks the fewest clamped rows with which a drawing returns 19 times out of 20.
func EnoughRows(drawing pattern.Pattern, answer any) exercise.Verdict {
	return exercise.Check("Exercise W4", func() exercise.Verdict {
		rows, net := exercise.Whole(answer), hopfield.Store(hopfield.Syllabus, drawing)
		mistake.UnlessWithin("the number of rows", rows, 0, drawing.Rows())
		share := func(rows int) float64 {
			const runs = 500
			held, returned := drawing.Block(0, 0, rows, drawing.Columns()), 0.0
			for seed := range runs {
				noise := pattern.Random(drawing.Rows(), drawing.Columns(), seed)
				cue := pattern.From(drawing.Rows(), drawing.Columns(), func(i int) bool {
					return i < len(held) && drawing.IsOn(i) || i >= len(held) && noise.IsOn(i)
				})
				if net.Recall(cue, hopfield.Clamp(held...), hopfield.Seed(runs+seed)).Final.Equal(drawing) {
					returned++
				}
			}
			return returned / runs
		}
		// A student's own hundred runs can fall on either side of a share near 0.95.
		if share(rows) < 0.92 {
			return exercise.Hint("With that many rows the negative still wins too often.")
		} else if rows > 0 && share(rows-1) > 0.99 {
			return exercise.Hint("That is enough, but so is a smaller number.")
		}
		return exercise.Right("A small cue tips the balance, and the net does the rest.")
	}, answer)
}
