package book

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/nnlab-go/course/nnlab/dataset"
	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/internal/lists"
)

// FixedColumns are the gradebook's columns beside the questions.
var FixedColumns = []string{"student", "total", "out_of", "flags"}

// Row is a student's marks. NaN stands for none.
type Row struct {
	Student
	Points       []float64
	Total, OutOf float64
	Unmarked     int  // the written answers that wait for points
	Incomplete   bool // one of those is to a question that counts for others
}

// Points returns what a student has for a question, or NaN. A written answer counts once it
// is marked. One that is missing gets 0 as soon as anyone's answer to that question has points.
func (b *Book) Points(s Student, q int) float64 {
	if s.Work == NoWork {
		return math.NaN()
	}
	question, answer := b.Questions[q], b.Works[s.Work].Answers[q]
	switch given := b.MarkOf(s, q).Points; {
	case given != nil:
		return min(*given, question.Points)
	case answer.Outcome == figure.Passed:
		return question.Points
	case !question.Written, answer.Text == "" && b.opened[question.ID]:
		return 0
	}
	return math.NaN()
}

// Rows returns the gradebook.
func (b *Book) Rows() []Row { return lists.Map(b.Students, b.rowOf) }

func (b *Book) rowOf(s Student) Row {
	row := Row{Student: s}
	for q, question := range b.Questions {
		points := b.Points(s, q)
		row.Points = append(row.Points, points)
		switch {
		case !math.IsNaN(points):
			row.Total, row.OutOf = rounded(row.Total+points), rounded(row.OutOf+question.Points)
		case s.Work == NoWork:
			row.Total, row.OutOf = math.NaN(), math.NaN()
		case b.Works[s.Work].Answers[q].Text != "":
			row.Unmarked++
			row.Incomplete = row.Incomplete || b.opened[question.ID]
		}
	}
	if s.Work != NoWork {
		row.Flags = slices.Concat(s.Flags, b.Works[s.Work].Flags, b.writtenFlags(s))
	}
	return row
}

func rounded(points float64) float64 { return math.Round(points*1e6) / 1e6 }

func (b *Book) writtenFlags(s Student) (flags []string) {
	var order []string
	questions := map[string][]string{} // for each remark, where it holds
	for q, answer := range b.Works[s.Work].Answers {
		var remarks []string
		if answer.Alike != nil {
			remarks = append(remarks, "nearly the same as "+b.AlikeIn(answer, b.NamesOf))
		}
		if answer.LikeModel {
			remarks = append(remarks, "nearly the model answer")
		}
		if b.IsOutdated(s, q) {
			remarks = append(remarks, "changed since it was marked")
		}
		for _, remark := range remarks {
			if questions[remark] == nil {
				order = append(order, remark)
			}
			questions[remark] = append(questions[remark], b.Questions[q].Name)
		}
	}
	return lists.Map(order, func(remark string) string { return strings.Join(questions[remark], ", ") + ": " + remark })
}

// NamesOf returns the names of those who share a work.
func (c *Class) NamesOf(work int) string {
	return strings.Join(lists.Map(c.StudentsOf(work), func(s Student) string { return s.Name }), " & ")
}

// AlikeIn lists the works that an answer is nearly the same as.
func (c *Class) AlikeIn(a Answer, name func(work int) string) string {
	list := strings.Join(lists.Map(a.Alike, name), ", ")
	if a.MoreAlike > 0 {
		list += fmt.Sprintf(" and %d more", a.MoreAlike)
	}
	return list
}

func (b *Book) table(rows []Row) dataset.Table {
	numbers := func(name string, of func(Row) float64) dataset.Column {
		return dataset.Numbers(name, lists.Map(rows, of))
	}
	columns := []dataset.Column{dataset.Texts("student", lists.Map(rows, b.label))}
	for q, question := range b.Questions {
		columns = append(columns, numbers(question.Name, func(r Row) float64 { return r.Points[q] }))
	}
	return dataset.New(append(columns,
		numbers("total", func(r Row) float64 { return r.Total }), numbers("out_of", func(r Row) float64 { return r.OutOf }),
		dataset.Texts("flags", lists.Map(rows, func(r Row) string { return strings.Join(r.Flags, "; ") })))...)
}

// label tells namesakes apart by their accounts.
func (b *Book) label(r Row) string {
	if slices.ContainsFunc(b.Students, func(other Student) bool { return other.Name == r.Name && other.Account != r.Account }) {
		return r.Name + " (" + r.Account.ID + ")"
	}
	return r.Name
}

// lost returns, for each question that has been marked, the percentage of its points that the class did not get.
func (b *Book) lost(rows []Row) (names []string, percentages []float64) {
	for q, question := range b.Questions {
		var got, possible float64
		for _, row := range rows {
			if !math.IsNaN(row.Points[q]) {
				got, possible = got+row.Points[q], possible+question.Points
			}
		}
		if possible > 0 {
			names, percentages = append(names, question.Name), append(percentages, 100*(1-got/possible))
		}
	}
	return names, percentages
}
