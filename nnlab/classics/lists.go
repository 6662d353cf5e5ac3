package classics

import (
	"fmt"
	"slices"

	"github.com/nnlab-go/course/nnlab/dataset"
	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/internal/random"
	"github.com/nnlab-go/course/nnlab/pattern"
)

// Lists is lists of 8 pairs to learn, after McCloskey and Cohen (1989). An input is 10 units
// for the cue and 10 for the list's context, and an output is 10 units for the response.
type Lists struct {
	AB, AC dataset.Task // the same cues, with other responses
	DC     dataset.Task // new cues, with the responses and the context of AC
	Both   dataset.Task // the 16 pairs of AB and AC
}

// PairedLists draws the lists. Every item and context is a different random pattern with
// 5 of its 10 units on. The seed is optional.
func PairedLists(seed ...int) Lists {
	const pairs, units = 8, 10
	stream := random.New(random.Optional(seed))
	var drawn []pattern.Pattern
	for len(drawn) < 4*pairs+2 {
		order := stream.Perm(units)
		if p := pattern.From(1, units, func(unit int) bool { return order[unit] < units/2 }); !slices.ContainsFunc(drawn, p.Equal) {
			drawn = append(drawn, p)
		}
	}
	items := slices.Collect(slices.Chunk(drawn, pairs))
	a, b, c, d, contexts := items[0], items[1], items[2], items[3], items[4]
	inList := func(list int, letter string, cues []pattern.Pattern) []pattern.Pattern {
		return lists.Make(pairs, func(i int) pattern.Pattern {
			bits := slices.Concat(cues[i].Bits(), contexts[list-1].Bits())
			return pattern.Of(bits...).Named(fmt.Sprintf("%s%d in list %d", letter, i+1, list))
		})
	}
	first, second := inList(1, "A", a), inList(2, "A", a)
	return Lists{
		AB: dataset.FromPatterns(first, b), AC: dataset.FromPatterns(second, c), DC: dataset.FromPatterns(inList(2, "D", d), c),
		Both: dataset.FromPatterns(slices.Concat(first, second), slices.Concat(b, c)),
	}
}

// BarnesUnderwood is the share of each list that people recalled after so many trials of A–C
// (Barnes and Underwood, 1959). It was read from a redrawn figure, to within about 0.03.
func BarnesUnderwood() dataset.Table {
	return recall("People", [][]float64{{0, 1, 0}, {1, 0.85, 0.41}, {5, 0.68, 0.78}, {10, 0.63, 0.91}, {20, 0.52, 0.93}})
}

// McCloskeyCohen is [BarnesUnderwood] for the net of McCloskey and Cohen (1989), from the same figure.
func McCloskeyCohen() dataset.Table {
	return recall("The published net", [][]float64{{0, 1, 0}, {5, 0, 0.01}, {10, 0, 0.18}, {20, 0, 0.53}, {50, 0, 0.97}})
}

func recall(name string, rows [][]float64) dataset.Table {
	return dataset.FromRows([]string{"trials", "AB", "AC"}, rows).Named(name)
}
