//go:build !linux

package vec

// Zeros makes a slice that may be very large.
func Zeros[T int16 | float64](length int) []T { return make([]T, length) }
