package render

import (
	"slices"

	"github.com/nnlab-go/course/nnlab/figure"
)

func panelsBlock(panels figure.Panels, r room) block {
	const gapX, gapY = 24, 16
	columns := min(panels.Columns, len(panels.Figures))
	rows := (len(panels.Figures) + columns - 1) / columns
	own := room{width: r.width, nested: true, stacked: r.stacked || rows > 1 && columns == 1}
	if r.height > 0 {
		own.height = (r.height - gapY*length(rows-1)) / length(rows)
	}
	// A first layout finds what each would like; the second shares out what there is.
	blocks, widths, shared, tops := make([]block, len(panels.Figures)), make([]length, columns), make([]gutters, columns), make([]length, rows)
	for i, f := range panels.Figures {
		blocks[i] = layOut(f, own)
		widths[i%columns] = max(widths[i%columns], blocks[i].width)
	}
	widths = shareOut(widths, r.width-gapX*length(columns-1), r.fill)
	for i, f := range panels.Figures {
		own.width = widths[i%columns]
		if own.width < blocks[i].width {
			blocks[i] = layOut(f, own)
		}
		g, s := blocks[i].gutters, &shared[i%columns]
		s.left, s.right, tops[i/columns] = max(s.left, g.left), max(s.right, g.right), max(tops[i/columns], g.top)
	}
	used := make([]length, columns)
	for i, f := range panels.Figures {
		own.width, own.fill, own.gutters = widths[i%columns], r.fill, shared[i%columns]
		own.gutters.top = tops[i/columns]
		blocks[i] = layOut(f, own)
		used[i%columns] = max(used[i%columns], ceil(blocks[i].width))
	}
	var lines []block
	for line := range slices.Chunk(blocks, columns) {
		for j := range line {
			line[j].width = used[j]
		}
		lines = append(lines, row(gapX, 0, line...))
	}
	return column(gapY, 0, lines...)
}

// shareOut cuts the widest of wanted down until together they fit in total. With
// fill, it also hands out what is left over.
func shareOut(wanted []length, total length, fill bool) []length {
	const narrowest = 120
	limit, left := total, total
	for i, width := range slices.Sorted(slices.Values(wanted)) {
		if fair := left / length(len(wanted)-i); width > fair {
			limit, left = max(fair, narrowest), 0
			break
		}
		left -= width
	}
	shares := make([]length, len(wanted))
	for i, width := range wanted {
		shares[i] = min(width, max(limit, narrowest))
		if fill {
			shares[i] += left / length(len(wanted))
		}
	}
	return shares
}
