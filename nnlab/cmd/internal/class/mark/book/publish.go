package book

import (
	"bytes"
	_ "embed"
	"errors"
	"fmt"
	"html/template"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/nnlab-go/course/nnlab/cmd/internal/report/parcel"
	"github.com/nnlab-go/course/nnlab/dataset"
	"github.com/nnlab-go/course/nnlab/dataset/tablefile"
	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/internal/disk"
	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/render"
)

// The results.
const (
	GradesFile     = "grades.csv"
	WorkbookFile   = "grades.xlsx"
	ChartFile      = "questions.png"
	FilesFile      = "files.csv"
	FeedbackFolder = "feedback"
	MoodleFeedback = "feedback-for-moodle.zip"
)

// Publish writes all that follows from the marks, and returns notes on the site's sheet. A
// gradebook that the teacher has edited is moved aside, not replaced.
func (b *Book) Publish() (notes []string, err error) {
	rows := b.Rows()
	grades := b.table(rows)
	files := dataset.New(
		dataset.Texts("file", lists.Map(b.Files, func(f File) string { return f.Path })),
		dataset.Texts("what became of it", lists.Map(b.Files, func(f File) string { return f.Fate })))
	err = errors.Join(b.writeCSV(GradesFile, grades), tablefile.Save(b.in(WorkbookFile), grades), b.writeCSV(FilesFile, files), b.writeChart(rows), b.writeFeedback(rows))
	if b.Sheet == nil {
		return nil, err
	}
	filled, notes := b.Sheet.filled(rows)
	return notes, errors.Join(err, disk.Write(b.in(b.Sheet.FileName()), filled))
}

func (b *Book) in(names ...string) string { return filepath.Join(b.Out, filepath.Join(names...)) }

func (b *Book) writeCSV(name string, t dataset.Table) error {
	var file bytes.Buffer
	if err := tablefile.WriteCSV(&file, t); err != nil {
		return err
	}
	return disk.Write(b.in(name), file.Bytes())
}

func (b *Book) writeChart(rows []Row) error {
	names, lost := b.lost(rows)
	if names == nil {
		return nil
	}
	chart := figure.Bars(names, lost).YRange(0, 100).YLabel("points lost (%)").Title("Which questions the class got wrong")
	return render.Save(chart.Size(max(640, 36*float64(len(names))), 440), b.in(ChartFile))
}

//go:embed feedback.html
var feedbackFile string

var feedbackPage = template.Must(template.New("").Parse(feedbackFile))

// A remark is what a student is told about one question.
type remark struct {
	Name, Asks, Points, Kind string
	Answer, Verdict, Comment string
}

// feedback holds nothing of the solution: no model answer, no hidden code, and no flag, which may name others.
func (b *Book) feedback(row Row) ([]byte, error) {
	var remarks []remark
	for q, question := range b.Questions {
		if row.Work == NoWork {
			break
		}
		answer, points := b.Works[row.Work].Answers[q], row.Points[q]
		r := remark{Name: question.Name, Points: fmt.Sprint(points, " of ", question.Points), Kind: "some", Comment: b.MarkOf(row.Student, q).Comment}
		switch {
		case math.IsNaN(points):
			r.Points, r.Kind = "not marked", "open"
		case points == question.Points:
			r.Kind = "all"
		}
		switch {
		case !question.Written:
			r.Verdict = strings.TrimSpace(strings.ToUpper(string(answer.Outcome[:1])) + strings.TrimSuffix(string(answer.Outcome[1:]), " yet") + ". " + answer.Message)
		case answer.Text == "":
			r.Asks, r.Verdict = Plain(question.Asks), "Not answered."
		case answer.LikeModel || strings.Contains(Fold(answer.Text), Fold(question.Model)) && question.Model != "":
			r.Asks = Plain(question.Asks)
		default:
			r.Asks, r.Answer = Plain(question.Asks), answer.Text
		}
		remarks = append(remarks, r)
	}
	var page bytes.Buffer
	err := feedbackPage.Execute(&page, map[string]any{"Title": Plain(b.Title), "Row": row, "Remarks": remarks})
	return page.Bytes(), err
}

var (
	emphasis  = regexp.MustCompile(`(^|[\s(])\*{1,2}([^*\s][^*]*)\*{1,2}`)
	softBreak = regexp.MustCompile(`([^\n])\n([\pL(])`)
)

// Plain returns the lesson's Markdown as it reads best without being typeset.
func Plain(markdown string) string {
	if strings.Contains(markdown, "```") {
		return markdown
	}
	return softBreak.ReplaceAllString(strings.ReplaceAll(emphasis.ReplaceAllString(markdown, "$1$2"), "`", ""), "$1 $2")
}

var unfitForNames = regexp.MustCompile(`[\pC/\\:*?"<>|]|^[.\s-]+`)

// writeFeedback removes the files of students who are no longer in the class, so that none is sent out of date.
func (b *Book) writeFeedback(rows []Row) error {
	if err := os.MkdirAll(b.in(FeedbackFolder), 0o777); err != nil {
		return err
	}
	written, forMoodle := map[string]bool{}, parcel.Files{}
	for _, row := range rows {
		page, err := b.feedback(row)
		if err != nil {
			return err
		}
		stem := unfitForNames.ReplaceAllString(fmt.Sprintf("%.55s", b.label(row)), "_")
		name := stem + ".html"
		for n := 2; written[strings.ToLower(name)]; n++ {
			name = fmt.Sprintf("%s (%d).html", stem, n)
		}
		written[strings.ToLower(name)] = true
		if err := replaceIfChanged(b.in(FeedbackFolder, name), page); err != nil {
			return err
		}
		if row.Account.Site == Moodle {
			forMoodle[row.Account.Prefix+"_assignsubmission_file_/feedback.html"] = page
		}
	}
	old, _ := os.ReadDir(b.in(FeedbackFolder)) // it has just been written to
	for _, entry := range old {
		if path := b.in(FeedbackFolder, entry.Name()); !written[strings.ToLower(entry.Name())] && isFeedback(path) {
			os.Remove(path)
		}
	}
	if len(forMoodle) == 0 {
		return nil
	}
	packed, err := forMoodle.Zip()
	return errors.Join(err, replaceIfChanged(b.in(MoodleFeedback), packed))
}

func isFeedback(path string) bool {
	content, _ := os.ReadFile(path)
	return bytes.Contains(content, []byte(`<meta name="generator" content="nnlab mark">`))
}

func replaceIfChanged(path string, content []byte) error {
	if old, err := os.ReadFile(path); err == nil && bytes.Equal(old, content) {
		return nil
	}
	return disk.Replace(path, content)
}
