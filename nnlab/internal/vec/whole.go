package vec

// AddWhole adds factor times row to sums, which must be as long.
func AddWhole(sums []int32, row []int16, factor int32) {
	sums = sums[:len(row)]
	for i, v := range row {
		sums[i] += factor * int32(v)
	}
}
