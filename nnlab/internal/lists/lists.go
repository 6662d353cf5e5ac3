// Package lists has what the standard package slices lacks, such as ways to shrink a
// list that is too long to show.
package lists

import "slices"

// Make returns the list of item(0) to item(n-1).
func Make[T any](n int, item func(i int) T) []T {
	items := make([]T, n)
	for i := range items {
		items[i] = item(i)
	}
	return items
}

// Map returns a list of what convert makes of each item.
func Map[T, U any](items []T, convert func(T) U) []U {
	return Make(len(items), func(i int) U { return convert(items[i]) })
}

// Filter returns a list of the items for which keep is true, or nil if there are none.
func Filter[T any](items []T, keep func(T) bool) []T {
	var kept []T
	for _, item := range items {
		if keep(item) {
			kept = append(kept, item)
		}
	}
	return kept
}

// Below returns 0 to n-1.
func Below[T int | int32 | uint16](n int) []T { return Make(n, func(i int) T { return T(i) }) }

// SetMember puts a number into a sorted list, once, or takes it out. It returns the list.
func SetMember(sorted []int, number int, isMember bool) []int {
	switch at, wasMember := slices.BinarySearch(sorted, number); {
	case isMember && !wasMember:
		return slices.Insert(sorted, at, number)
	case wasMember && !isMember:
		return slices.Delete(sorted, at, at+1)
	}
	return sorted
}
