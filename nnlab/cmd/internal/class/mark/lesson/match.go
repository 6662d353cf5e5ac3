package lesson

import (
	"slices"
	"strings"

	"github.com/nnlab-go/course/nnlab/cmd/internal/ipynb"
)

// Match is a student's notebook, laid beside the lesson.
type Match struct {
	// Parts has an entry for each step.
	Parts []Part
	// IsOtherVersion says that the notebook was handed out with other cells than the lesson has now.
	IsOtherVersion bool

	lesson  *Lesson
	cells   []ipynb.Cell
	words   []string // of each cell
	origins []int    // for each cell the step that it comes from, or none
	isCopy  []bool   // the cell does not have its step's id
	owners  []int    // the step for which the cell has been taken, or none

	evidence map[int]bool // the steps that the notebook surely has
	checks   int          // how many steps' checks it has
}

const none = -1

// Part is what a student has for one step.
type Part struct {
	Cells    []ipynb.Cell // none if it was deleted
	Text     string       // the code, or the written answer
	Versions int          // how many different answers the notebook has for it
	// Added holds the student's own cells that stand just before it.
	Added []ipynb.Cell
}

// Match finds the lesson's cells in a notebook.
func (l *Lesson) Match(nb *ipynb.Notebook) *Match {
	m := &Match{lesson: l, Parts: make([]Part, len(l.Steps)), cells: slices.Clone(nb.Cells), owners: slices.Repeat([]int{none}, len(nb.Cells))}
	m.IsOtherVersion = nb.ChecksHandedOut() > 0 && nb.ChecksHandedOut() != l.shownChecks
	for i, c := range m.cells {
		source, _ := c.WithoutMarkers()
		m.cells[i].Source = ipynb.Text(source)
		m.words = append(m.words, wordsOfCell(m.cells[i]))
	}
	m.findOrigins()
	m.fillGaps()
	for at, s := range l.Steps {
		if s.isCodeAnswer() {
			m.takeCode(at)
		}
	}
	for at, s := range l.Steps {
		if i := m.original(at); i != none && m.owners[i] == none && !s.isCodeAnswer() {
			m.take(at, i)
		}
	}
	m.placeTheRest()
	for at, s := range l.Steps {
		if s.IsWritten() {
			m.Parts[at].Text = m.written(at)
		}
	}
	return m
}

// Fits reports whether the notebook is this lesson's, in any version.
func (m *Match) Fits(title string) bool {
	withChecks := 0
	for _, s := range m.lesson.Steps {
		if s.checkWords() != nil {
			withChecks++
		}
	}
	return title != "" && title == m.lesson.Title || 2*len(m.evidence) > len(m.lesson.Steps) || 2*m.checks > withChecks
}

// IsAnswered reports whether the student has changed any answer.
func (m *Match) IsAnswered() bool {
	for at, s := range m.lesson.Steps {
		if text := m.Parts[at].Text; text != "" && (s.IsWritten() || s.IsAnswer() && wordsOf(text) != wordsOfCell(s.Blank)) {
			return true
		}
	}
	return false
}

func wordsOfCell(c ipynb.Cell) string {
	if c.Type == ipynb.Code {
		return wordsOf(string(c.Source))
	}
	return strings.Join(strings.Fields(string(c.Source)), " ")
}

// findOrigins knows a cell by its id, by its fingerprint, or by its text. An id that only
// counts cells is trusted if nothing speaks against it.
func (m *Match) findOrigins() {
	steps := m.lesson.Steps
	blanks, byID := make([]string, len(steps)), map[string]int{}
	for at, s := range steps {
		blanks[at], byID[s.ID] = wordsOfCell(s.Blank), at
	}
	last := none
	m.evidence = map[int]bool{}
	for i, c := range m.cells {
		origin, sharesID := byID[c.ID]
		hasID := sharesID && c.ID != "" && (c.HasLastingID() || c.ComesFrom(steps[origin].Blank) || !c.HandedOut() && c.Type == steps[origin].Type)
		handedOutAs := m.nearest(last, func(at int) bool { return c.HandedOut() && c.ComesFrom(steps[at].Blank) })
		if !hasID {
			origin = handedOutAs
		}
		if origin == none {
			origin = m.nearest(last, func(at int) bool { return blanks[at] != "" && m.words[i] == blanks[at] })
		}
		if c.HandedOut() && handedOutAs == none && (sharesID || c.Untouched()) { // or else it was pasted from another notebook
			m.IsOtherVersion = true
		}
		if origin != none {
			last = origin
			if handedOutAs != none || m.words[i] == blanks[origin] {
				m.evidence[origin] = true
			}
		}
		m.origins, m.isCopy = append(m.origins, origin), append(m.isCopy, !hasID)
	}
}

// fillGaps is for answers that are known by nothing else: those of an earlier version, and those
// from an editor that drops metadata. Each goes to a step that is missing just where it stands.
func (m *Match) fillGaps() {
	next := 0
	for i, c := range m.cells {
		for at := next; m.origins[i] == none && at < len(m.lesson.Steps) && !slices.Contains(m.origins, at); at++ {
			s := m.lesson.Steps[at]
			switch {
			case !s.IsAnswer() || s.Type != c.Type:
			case c.AsksForAnswer() && m.isLikeAnswer(i, s), !c.HandedOut() && at == next && (s.checkWords() == nil || m.hasCheck(i, at)):
				m.origins[i] = at
			}
		}
		if m.origins[i] != none {
			next = m.origins[i] + 1
		}
	}
}

// isLikeAnswer reports whether a cell makes the names that a step asks for.
func (m *Match) isLikeAnswer(i int, s *Step) bool {
	for line := range strings.Lines(string(s.Blank.Source)) {
		if name, _, isAsked := strings.Cut(line, ":= nnlab.Todo"); isAsked && !strings.Contains(m.words[i], wordsOf(name)) {
			return false
		}
	}
	return true
}

// nearest returns the first step after last that fits, or else the closest one before.
func (m *Match) nearest(last int, fits func(at int) bool) int {
	for at := last + 1; at < len(m.lesson.Steps); at++ {
		if fits(at) {
			return at
		}
	}
	for at := last; at >= 0; at-- {
		if fits(at) {
			return at
		}
	}
	return none
}

// original returns the cell that a step was handed out as, or else the first copy of it.
func (m *Match) original(at int) int {
	first := slices.Index(m.origins, at)
	for i := first; first != none && i < len(m.cells); i++ {
		if m.origins[i] == at && !m.isCopy[i] {
			return i
		}
	}
	return first
}

func (m *Match) take(at int, cells ...int) {
	part := &m.Parts[at]
	for _, i := range cells {
		part.Cells, m.owners[i] = append(part.Cells, m.cells[i]), at
		part.Text += string(m.cells[i].Source) + "\n"
	}
}

func (s *Step) isCodeAnswer() bool { return s.IsCode() && s.IsAnswer() }

func (s *Step) checkWords() (checks []string) {
	for _, g := range s.given {
		if g.isCheck {
			checks = append(checks, g.words)
		}
	}
	return checks
}

// hasCheck reports whether a cell holds the last thing that a step shows.
func (m *Match) hasCheck(i, at int) bool {
	checks := m.lesson.Steps[at].checkWords()
	return checks != nil && m.cells[i].Type == ipynb.Code && strings.Contains(m.words[i], checks[len(checks)-1])
}

// takeCode finds the answer to a step. What a cell checks says more than where it comes
// from, and the cell that was handed out goes before its copies.
func (m *Match) takeCode(at int) {
	blank := wordsOfCell(m.lesson.Steps[at].Blank)
	best, bestRank, versions := none, 0, map[string]bool{}
	for i, c := range m.cells {
		isHome, hasCheck := m.origins[i] == at, m.hasCheck(i, at)
		if c.Type != ipynb.Code || !isHome && (!hasCheck || m.isSameCheck(at, m.origins[i])) {
			continue
		}
		if rank := rankOf(m.words[i] != blank, hasCheck, isHome && !m.isCopy[i]); rank > bestRank {
			best, bestRank = i, rank
		}
		if hasCheck && m.words[i] != blank {
			versions[m.words[i]] = true
		}
		if hasCheck && (isHome || m.isCopy[i]) {
			m.owners[i] = at // so that no other version runs as an added cell
		}
	}
	if best == none {
		return
	}
	if m.hasCheck(best, at) {
		m.checks++
	}
	m.take(at, m.withSplitOff(best, at)...)
	m.Parts[at].Versions = len(versions)
}

// rankOf takes the weightiest merit first.
func rankOf(merits ...bool) int {
	rank := 1
	for _, merit := range merits {
		rank *= 2
		if merit {
			rank++
		}
	}
	return rank
}

func (m *Match) isSameCheck(a, b int) bool {
	return b != none && slices.Equal(m.lesson.Steps[a].checkWords(), m.lesson.Steps[b].checkWords())
}

// withSplitOff returns a cell with those beside it that were split off it.
func (m *Match) withSplitOff(i, at int) []int {
	s := m.lesson.Steps[at]
	cells, words := []int{i}, m.words[i]
	belongs := func(i int) bool {
		if i < 0 || i == len(m.cells) || m.cells[i].Type != ipynb.Code || m.owners[i] != none || m.hasCheck(i, at) {
			return false
		}
		if m.origins[i] != none {
			return m.origins[i] == at && (s.checkWords() != nil || !strings.Contains(m.words[i], words))
		}
		for name := range s.answerNames {
			if made := " " + name + " := "; strings.Contains(m.words[i], made) && !strings.Contains(words, made) {
				return true
			}
		}
		return false
	}
	for before := i - 1; belongs(before); before-- {
		cells, words = slices.Insert(cells, 0, before), words+m.words[before]
	}
	for after := i + 1; belongs(after); after++ {
		cells = append(cells, after)
	}
	return cells
}

// placeTheRest gives each cell that is in no part to a step. Prose belongs to the written
// answer that it follows, or in whose place it stands. Code runs before the step below it.
func (m *Match) placeTheRest() {
	steps := m.lesson.Steps
	above := none
	var waiting []ipynb.Cell
	for i, c := range m.cells {
		origin := m.origins[i]
		switch {
		case m.owners[i] != none:
			above = m.owners[i]
			m.Parts[above].Added, waiting = append(m.Parts[above].Added, waiting...), nil
		case c.Type == ipynb.Code:
			waiting = append(waiting, c)
		case origin != none && !steps[origin].IsWritten() && m.words[i] == wordsOfCell(steps[origin].Blank):
		case above != none && steps[above].IsWritten():
			m.take(above, i)
		case above+1 < len(steps) && steps[above+1].IsWritten():
			m.take(above+1, i)
		}
	}
}

// written returns what the student wrote for a step. An answer that is not in its place
// may have been typed under the question.
func (m *Match) written(at int) string {
	text := without(m.Parts[at].Text, m.lesson.Steps[at].Blank)
	if at > 0 && text == "" && !m.IsOtherVersion {
		if question := m.lesson.Steps[at-1]; question.Type == ipynb.Markdown && !question.IsWritten() {
			return without(m.Parts[at-1].Text, question.Blank)
		}
	}
	return text
}

// without returns a text less the lines that were handed out.
func without(text string, blank ipynb.Cell) string {
	handedOut := map[string]bool{}
	for line := range strings.Lines(string(blank.Source)) {
		handedOut[strings.TrimSpace(line)] = true
	}
	var kept strings.Builder
	for line := range strings.Lines(strings.NewReplacer(ipynb.Prompt(), "", ipynb.AnswerLabel, "").Replace(text)) {
		if trimmed := strings.TrimSpace(line); trimmed == "" || !handedOut[trimmed] {
			kept.WriteString(line)
		}
	}
	return strings.TrimSpace(kept.String())
}
