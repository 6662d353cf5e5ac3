// Package lists has what the standard package slices lacks, such as ways to shrink a
// list that is too long to show.
package lists

// Map returns a list of what convert makes of each item.
func Map[T, U any](items []T, convert func(T) U) []U {
	converted := make([]U, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}

// Below returns 0 to n-1.
func Below[T int | int32 | uint16](n int) []T {
	numbers := make([]T, n)
	for i := range numbers {
		numbers[i] = T(i)
	}
	return numbers
}
