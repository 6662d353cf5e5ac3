package ipynb

import (
	"crypto/sha256"
	"fmt"
	"regexp"
)

var positional = regexp.MustCompile(`^(c?\d{0,4}|cell-\d+)$`)

// HasLastingID is false for a cell with no id, or with one that only counts cells. Such
// an id names another cell in another notebook, or once the lesson has been edited.
func (c Cell) HasLastingID() bool { return !positional.MatchString(c.ID) }

// SettleIDs gives every cell a lasting id. One that has it keeps it, whatever is edited.
func (nb *Notebook) SettleIDs() {
	title, taken := nb.Title(), map[string]bool{}
	for _, c := range nb.Cells {
		taken[c.ID] = true
	}
	for i := range nb.Cells {
		c := &nb.Cells[i]
		for twin := 0; !c.HasLastingID(); twin++ {
			if id := fmt.Sprintf("%.4x", sha256.Sum256(fmt.Appendln(nil, title, c.Source, twin))); !taken[id] {
				c.ID, taken[id] = id, true
			}
		}
	}
	nb.Minor = max(nb.Minor, 5) // the first version with ids
}
