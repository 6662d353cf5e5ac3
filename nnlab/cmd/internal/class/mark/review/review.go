// Package review serves the page on which a teacher marks written answers.
//
// The page gets all that students wrote as JSON and shows it as text. Its policy allows no
// script but its own, and of a hand-in's outputs only pictures reach it.
package review

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/nnlab-go/course/nnlab/cmd/internal/class/mark/book"
)

//go:embed page
var page embed.FS

// A server reads the book again for each request, so the class may be marked again while the page is open.
type server struct {
	out     string
	changed chan struct{}
}

// Serve serves the page for a folder of results until ctx ends. It listens only on this
// machine, at an address with a secret in it, which it gives to started. The gradebooks follow
// each mark, and report is told if that fails.
func Serve(ctx context.Context, out string, port int, started func(address string), report func(error)) error {
	if _, err := book.Open(out); err != nil {
		return err
	}
	listener, err := net.Listen("tcp", fmt.Sprint("127.0.0.1:", port))
	if err != nil {
		return err
	}
	s, secret := server{out, make(chan struct{}, 1)}, "/"+rand.Text()
	web := http.Server{Handler: guarded(http.StripPrefix(secret, s.routes())), ReadHeaderTimeout: time.Minute}
	go func() { _ = web.Serve(listener) }() // it ends with Close
	started("http://" + listener.Addr().String() + secret + "/")
	for {
		select {
		case <-s.changed:
			if err := s.publish(); err != nil {
				report(err)
			}
		case <-ctx.Done():
			_ = web.Close() // a mark that has not been confirmed stays on the page, as not saved
			return s.publish()
		}
	}
}

func (s server) publish() error {
	b, err := book.Open(s.out)
	if err == nil {
		_, err = b.Publish()
	}
	return err
}

func guarded(next http.Handler) http.Handler {
	return http.NewCrossOriginProtection().Handler(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; frame-ancestors 'none'")
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Referrer-Policy", "no-referrer")
		w.Header().Set("Cache-Control", "no-cache")
		next.ServeHTTP(w, r)
	}))
}

func (s server) routes() http.Handler {
	files, _ := fs.Sub(page, "page") // fails only on a bad name
	routes := http.NewServeMux()
	routes.Handle("GET /", http.FileServerFS(files))
	routes.Handle("GET /pictures/", http.StripPrefix("/pictures", http.FileServerFS(os.DirFS(book.PictureFolder(s.out)))))
	routes.HandleFunc("GET /"+book.ChartFile, func(w http.ResponseWriter, r *http.Request) {
		http.ServeFile(w, r, filepath.Join(s.out, book.ChartFile))
	})
	routes.HandleFunc("GET /questions", s.answering(questions))
	routes.HandleFunc("GET /questions/{question}", s.answering(answers))
	routes.HandleFunc("POST /questions/{question}", s.answering(s.give))
	return routes
}

func (s server) answering(answer func(*book.Book, *http.Request) (any, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		b, err := book.Open(s.out)
		var value any
		if err == nil {
			value, err = answer(b, r)
		}
		if err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
			return
		}
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(value) // the page notices
	}
}

var errMarkedAgain = errors.New("the class has been marked again: reload this page")

func questionOf(b *book.Book, r *http.Request) (int, error) {
	q := slices.IndexFunc(b.Questions, func(q book.Question) bool { return q.ID == r.PathValue("question") })
	if q < 0 {
		return 0, errMarkedAgain
	}
	return q, nil
}

func questions(b *book.Book, _ *http.Request) (any, error) {
	type summary struct {
		ID, Name string
		Written  bool
		Waiting  int
	}
	var list []summary
	for q, question := range b.Questions {
		waiting := map[int]bool{}
		for _, s := range b.Students {
			if isWaiting(b, s, q) {
				waiting[s.Work] = true
			}
		}
		list = append(list, summary{question.ID, question.Name, question.Written, len(waiting)})
	}
	return map[string]any{"Title": book.Plain(b.Title), "Questions": list}, nil
}

func isWaiting(b *book.Book, s book.Student, q int) bool {
	return s.Work != book.NoWork && (b.Works[s.Work].Answers[q].Text != "" && math.IsNaN(b.Points(s, q)) || b.IsOutdated(s, q))
}

// A card is one answer on the page.
type card struct {
	Key, Label    string
	Text, Verdict string
	Pictures      []book.Picture
	Warnings      []string
	Points        *float64
	Comment       string
	Waiting       bool
}

// keyOf names an answer without naming its student. It changes with the answer, so that a mark
// never goes to words that the teacher has not seen. In its order, each question has another student first.
func keyOf(b *book.Book, work, q int) string {
	first := b.StudentsOf(work)[0]
	return fmt.Sprintf("%.8x", sha256.Sum256(fmt.Appendln(nil, first.Name, first.Account, b.Questions[q].ID, b.Works[work].Answers[q].Text)))
}

func answers(b *book.Book, r *http.Request) (any, error) {
	q, err := questionOf(b, r)
	if err != nil {
		return nil, err
	}
	keys, order := make([]string, len(b.Works)), make([]int, len(b.Works))
	for work := range b.Works {
		keys[work], order[work] = keyOf(b, work, q), work
	}
	isBlank := func(work int) int { return 1 - min(1, len(b.Works[work].Answers[q].Text)) }
	slices.SortFunc(order, func(i, j int) int { return cmp.Or(isBlank(i)-isBlank(j), cmp.Compare(keys[i], keys[j])) }) // blanks last
	label := func(work int) string { return fmt.Sprint("answer ", slices.Index(order, work)+1) }
	if r.URL.Query().Has("names") {
		label = b.NamesOf
	}
	cards := []card{}
	for _, work := range order {
		c := cardOf(b, work, q, label)
		c.Key = keys[work]
		cards = append(cards, c)
	}
	question := b.Questions[q]
	question.Asks = book.Plain(question.Asks)
	if question.Written {
		question.Model = book.Plain(question.Model)
	}
	return map[string]any{"Question": question, "Cards": cards, "Comments": b.Comments(q)}, nil
}

func cardOf(b *book.Book, work, q int, label func(work int) string) card {
	s, answer := b.StudentsOf(work)[0], b.Works[work].Answers[q]
	mark := b.MarkOf(s, q)
	c := card{Label: label(work), Text: answer.Text, Pictures: answer.Pictures, Points: mark.Points, Comment: mark.Comment, Waiting: isWaiting(b, s, q)}
	if answer.Outcome != "" {
		c.Verdict = fmt.Sprintf("The check says: %s. %s", answer.Outcome, answer.Message)
	}
	if answer.Alike != nil {
		c.Warnings = append(c.Warnings, "Nearly the same as "+b.AlikeIn(answer, label))
	}
	if answer.LikeModel {
		c.Warnings = append(c.Warnings, "Nearly the model answer")
	}
	if b.IsOutdated(s, q) {
		c.Warnings = append(c.Warnings, "Changed since it was marked")
	}
	return c
}

func (s server) give(b *book.Book, r *http.Request) (any, error) {
	const longest = 100_000
	var given struct {
		Key, Comment string
		Points       *float64
	}
	q, err := questionOf(b, r)
	if err := cmp.Or(err, json.NewDecoder(http.MaxBytesReader(nil, r.Body, longest)).Decode(&given)); err != nil {
		return nil, err
	}
	for work := range b.Works {
		if keyOf(b, work, q) != given.Key {
			continue
		}
		err := b.Give(work, q, given.Points, given.Comment)
		select {
		case s.changed <- struct{}{}:
		default: // one is waiting already
		}
		return nil, err
	}
	return nil, errMarkedAgain
}
