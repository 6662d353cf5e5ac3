package lists

import (
	"slices"
	"testing"
)

func TestSetMemberKeepsAListSortedAndEachNumberOnce(t *testing.T) {
	var members []int
	for _, number := range []int{5, 1, 9, 5, 3} {
		members = SetMember(members, number, true)
	}
	for _, number := range []int{9, 4} {
		members = SetMember(members, number, false)
	}
	if want := []int{1, 3, 5}; !slices.Equal(members, want) {
		t.Errorf("got %v, want %v", members, want)
	}
}
