package render

import (
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/render/internal/look"
	"github.com/nnlab-go/course/nnlab/render/internal/surface"
)

// animation draws the steps of the first player in f as an animated GIF.
func animation(f figure.Figure) ([]byte, error) {
	const mostFrames = 100
	f, found := firstPlayer(f)
	if !found {
		return nil, errors.New("only something that plays, such as a run or nnlab.Play(frames), makes a .gif: save this as .png")
	}
	player := look.Steady(f.Content.(figure.Player))
	var blocks []block
	var size point
	for step, views := range player.Frames(player.Moments(mostFrames)) {
		var pictures []block
		for v, view := range views {
			if player.IsTimeLine(v) {
				view = view.LineAtX(player.Steps[step].At, "")
			}
			pictures = append(pictures, blockOf(view))
		}
		scene := flow(look.Widest, pictures)
		width := max(scene.width, 240)
		b := column(8, 0, titleType.block(f.Heading, width), scene, bodyType.block(stepInWords(player, step), width))
		blocks = append(blocks, b)
		size = pt(max(size.X, b.width), max(size.Y, b.height))
	}
	frames := lists.Map(blocks, func(b block) surface.Drawing {
		return block{width: size.X, height: size.Y, draw: b.draw}.drawing(margin, "")
	})
	return surface.GIF(frames, min(8*time.Second/time.Duration(len(frames)), 600*time.Millisecond))
}

func firstPlayer(f figure.Figure) (figure.Figure, bool) {
	panels, _ := f.Content.(figure.Panels)
	for _, part := range panels.Figures {
		if player, found := firstPlayer(part); found {
			return player, true
		}
	}
	_, found := f.Content.(figure.Player)
	return f, found
}

func stepInWords(p figure.Player, step int) string {
	words := []string{p.Counter(step), p.Steps[step].Note}
	for i, fact := range p.Steps[step].Facts {
		if fact != "" {
			words = append(words, p.Facts[i]+" "+fact)
		}
	}
	return strings.Join(slices.DeleteFunc(words, func(w string) bool { return w == "" }), "  ·  ")
}
