package words

import (
	"fmt"
	"slices"
	"strings"

	"github.com/nnlab-go/course/nnlab/internal/lists"
)

// Find returns the position of name among names. Letter case and padding count
// only where they tell two names apart. Kind is a singular noun, such as "column".
func Find(kind, name string, names []string) (int, error) {
	if i := slices.Index(names, name); i >= 0 {
		return i, nil
	}
	alike := lists.Filter(names, func(other string) bool { return plain(other) == plain(name) })
	switch len(alike) {
	case 0:
		return 0, fmt.Errorf("there is no %s %q%s", kind, name, advice(name, names))
	case 1:
		return slices.Index(names, alike[0]), nil
	}
	return 0, fmt.Errorf("the %s %q could be %q or %q: type it exactly", kind, name, alike[0], alike[1])
}

func plain(name string) string { return strings.ToLower(strings.Join(strings.Fields(name), " ")) }

func advice(name string, names []string) string {
	if other, ok := Nearest(name, names); ok {
		return fmt.Sprintf(": did you mean %q?", other)
	}
	if len(names) == 0 {
		return ""
	}
	return ": choose from " + List(names)
}

// Nearest returns the one of names that name most likely stands for: one that differs
// by a slip or two, or else the shortest that holds it.
func Nearest(name string, names []string) (best string, ok bool) {
	typed := []rune(plain(name))
	lowest := 0.0
	for _, other := range names {
		meant := []rune(plain(other))
		slips := distance(typed, meant)
		score := float64(slips)
		switch {
		case len(typed) >= 2 && strings.HasPrefix(string(meant), string(typed)):
			score = 1 - 1/float64(len(meant))
		case len(typed) >= 2 && strings.Contains(string(meant), string(typed)):
			score = 2 - 1/float64(len(meant))
		case slips > (len(typed)+2)/3:
			continue
		}
		if !ok || score < lowest {
			best, lowest, ok = other, score, true
		}
	}
	return best, ok
}

// distance counts the letters to add, drop or change to turn a into b.
func distance(a, b []rune) int {
	row := lists.Below[int](len(b) + 1)
	for i := range a {
		diagonal := row[0]
		row[0] = i + 1
		for j := range b {
			changed, above := diagonal, row[j+1]
			if a[i] != b[j] {
				changed++
			}
			row[j+1] = min(changed, row[j]+1, above+1)
			diagonal = above
		}
	}
	return row[len(b)]
}

// List writes names in a sentence, and cuts a long list short.
func List(names []string) string {
	const most = 30
	if len(names) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
	}
	return strings.Join(names, ", ")
}
