// Package words helps to word messages, and to find a name as a person types it.
package words

import "fmt"

// Count writes a number with a noun: "1 row", "2 rows".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
