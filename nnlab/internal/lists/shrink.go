package lists

// Blocks is how many blocks of some size it takes to cover a length.
func Blocks(length, size int) int { return (length + size - 1) / size }

// BlockMeans returns, row by row, the mean of each block of down × across cells. It asks for one row at a time.
func BlockMeans(rows, cols, down, across int, row func(i int) []float64) []float64 {
	width := Blocks(cols, across)
	means := make([]float64, Blocks(rows, down)*width)
	for i := range rows {
		values, height := row(i), min(down, rows-i/down*down)
		for j, own := 0, means[i/down*width:]; j < width; j++ {
			block := values[j*across : min((j+1)*across, cols)]
			share := 1 / float64(height*len(block)) // each value is scaled first, so that no sum overflows
			for _, v := range block {
				own[j] += v * share
			}
		}
	}
	return means
}

// Evenly keeps up to most items, evenly spaced from the first to the last.
func Evenly[T any](items []T, most int) []T {
	count := min(len(items), most)
	return Make(count, func(i int) T { return items[i*(len(items)-1)/max(count-1, 1)] })
}
