package book

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// MarksFile holds the teacher's marks, a line of JSON for each as it was given. The last on an answer counts.
const MarksFile = "marks.jsonl"

// Mark is what the teacher gave an answer.
type Mark struct {
	Student  string   `json:"student"`
	Name     string   `json:"name"`
	Question string   `json:"question"`
	Points   *float64 `json:"points"` // nil for none yet, or to let the check decide
	Comment  string   `json:"comment"`
	Answer   string   `json:"answer"` // a hash of what was marked

	turn int // its line in the file
}

// Book is a class with the teacher's marks.
type Book struct {
	*Class
	Out string

	marks  map[[2]string]Mark // by student and question
	opened map[string]bool    // the questions of which some answer has points
}

// Open reads the results in a folder.
func Open(out string) (*Book, error) {
	class, err := loadClass(out)
	if err != nil {
		return nil, err
	}
	saved, err := os.ReadFile(filepath.Join(out, MarksFile))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	b := &Book{Class: class, Out: out, marks: map[[2]string]Mark{}, opened: map[string]bool{}}
	for turn, line := range bytes.Split(saved, []byte("\n")) {
		if mark := (Mark{turn: turn}); json.Unmarshal(line, &mark) == nil { // a crash may have cut one line short
			b.marks[[2]string{mark.Student, mark.Question}] = mark
			b.marks[[2]string{"answer " + mark.Answer + " by " + Fold(mark.Name), mark.Question}] = mark
		}
	}
	for _, s := range b.Students {
		for q, question := range b.Questions {
			b.opened[question.ID] = b.opened[question.ID] || b.MarkOf(s, q).Points != nil
		}
	}
	return b, nil
}

func (a Answer) hash() string {
	return fmt.Sprintf("%.8x", sha256.Sum256([]byte(strings.Join(strings.Fields(a.Text), " "))))
}

// MarkOf returns the teacher's mark on a student's answer. It is found again if the same answer
// now comes with an account, or without one. A partner who is new to the book shares it.
func (b *Book) MarkOf(s Student, q int) Mark {
	if s.Work == NoWork {
		return Mark{}
	}
	id, answer := b.Questions[q].ID, b.Works[s.Work].Answers[q].hash()
	keys := []string{s.key()}
	for _, name := range append([]string{s.Name}, s.Partners...) {
		keys = append(keys, "answer "+answer+" by "+Fold(name))
	}
	for _, key := range keys {
		if mark, found := b.marks[[2]string{key, id}]; found {
			// Points in place of a check's are for the code that the teacher saw.
			if mark.Answer != answer && !b.Questions[q].Written {
				return Mark{}
			}
			return mark
		}
	}
	return Mark{}
}

// IsOutdated reports whether a student's answer has changed since it was marked.
func (b *Book) IsOutdated(s Student, q int) bool {
	mark := b.MarkOf(s, q)
	return (mark.Points != nil || mark.Comment != "") && mark.Answer != b.Works[s.Work].Answers[q].hash()
}

// Give saves a mark for all who share a work. It is on the disk when Give returns.
func (b *Book) Give(work, q int, points *float64, comment string) error {
	question := b.Questions[q]
	if points != nil && (*points < 0 || *points > question.Points) {
		return fmt.Errorf("give from 0 to %v points", question.Points)
	}
	var lines []byte
	for _, s := range b.StudentsOf(work) {
		line, err := json.Marshal(Mark{Student: s.key(), Name: s.Name, Question: question.ID, Points: points, Comment: comment, Answer: b.Works[work].Answers[q].hash()})
		if err != nil {
			return err
		}
		lines = slices.Concat(lines, []byte("\n"), line)
	}
	file, err := os.OpenFile(filepath.Join(b.Out, MarksFile), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666)
	if err != nil {
		return err
	}
	_, err = file.Write(lines)
	return errors.Join(err, file.Sync(), file.Close())
}

// Comments returns the different comments on a question, in the order in which they were given.
func (b *Book) Comments(q int) (comments []string) {
	var marks []Mark
	for _, s := range b.Students {
		marks = append(marks, b.MarkOf(s, q))
	}
	slices.SortFunc(marks, func(a, b Mark) int { return a.turn - b.turn })
	for _, mark := range marks {
		if mark.Comment != "" && !slices.Contains(comments, mark.Comment) {
			comments = append(comments, mark.Comment)
		}
	}
	return comments
}
