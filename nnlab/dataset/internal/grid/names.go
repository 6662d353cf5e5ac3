package grid

import (
	"regexp"
	"slices"
	"strings"

	"github.com/nnlab-go/course/nnlab/dataset/internal/notation"
)

// unit fits what a statistics office writes under a topic.
var unit = regexp.MustCompile(`^(aantal|number|%|(x )?1 000.*|(mln |mld )?euros?|per .*)$`)

// qualified returns the names with the headings of their groups, as in "before rt"
// and "after rt", or nil if they do without: none is repeated or only a unit,
// and the first is not written a row higher.
func (s *survey) qualified(groups, names row) []string {
	p, plain := s.profile(groups), s.cells(names)
	if groups.line+1 != names.line || groups.spaced || s.misfits(groups) || p.distinct < 2 || p.values > 0 || s.isRemark(p.first) {
		return nil
	}
	if start := s.start(groups); start < s.start(names) && s.spans(s.cells(groups), names, start) {
		return joined(s.cells(groups), plain)
	}
	return s.withGroupsWhereUnclear(groups, plain)
}

func (s *survey) withGroupsWhereUnclear(groups row, plain []string) []string {
	counts := map[string]int{}
	for _, name := range plain {
		counts[name]++
	}
	full, group, taken := slices.Clone(plain), "", map[string]bool{}
	needed := false
	for j, name := range plain {
		if own := s.cell(groups, j); own != "" || name == "" { // a merged cell has its text at the left
			group = own
		}
		if unclear := name != "" && (counts[name] > 1 || unit.MatchString(name)); unclear || name == "" {
			full[j], needed = strings.TrimSpace(notation.Text(group)+" "+name), needed || unclear && group != ""
		}
		if taken[full[j]] && full[j] != "" {
			return nil
		}
		taken[full[j]] = true
	}
	if !needed {
		return nil
	}
	return full
}
