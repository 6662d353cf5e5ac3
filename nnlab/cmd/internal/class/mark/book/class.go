// Package book holds a marked class and the teacher's own marks, and writes what follows
// from the two: gradebooks, feedback and a chart. It runs nothing.
package book

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/internal/disk"
)

// OwnFolder is the folder, among the results, for what only nnlab reads. All of it can be made again.
const OwnFolder = ".nnlab"

// PictureFolder returns the folder that a [Picture] is in.
func PictureFolder(out string) string { return filepath.Join(out, OwnFolder, "pictures") }

// ClassFile returns the path at which a class is saved.
func ClassFile(out string) string { return filepath.Join(out, OwnFolder, "class.json") }

// Class is what running the hand-ins has given.
type Class struct {
	Title     string
	Questions []Question
	Students  []Student
	Works     []Work
	Files     []File
	Sheet     *Sheet `json:",omitempty"`
}

// Question is a check, or a request for a written answer.
type Question struct {
	ID, Name        string
	Points          float64
	Written         bool
	Asks            string
	Model, Guidance string
	Pictures        []Picture
}

// Student is a row of the gradebook.
type Student struct {
	Name     string
	Signs    string // the name that they type, if it is near that of their account
	Account  Account
	Work     int      // a position among the works, which a pair shares, or NoWork
	Partners []string // as the hand-in names them
	Flags    []string
}

// NoWork stands for the work of a student who has handed in nothing that can be marked.
const NoWork = -1

// Account is who a student is on a site, if the files' names say so.
type Account struct {
	Site, ID string
	Prefix   string // what the site puts before the names of their files
}

// The sites.
const (
	Moodle = "Moodle"
	Canvas = "Canvas"
)

// Work is one hand-in, marked.
type Work struct {
	Answers []Answer // one for each question
	Flags   []string
}

// Answer is a student's words or code, and what a check said of the code.
type Answer struct {
	Text      string         `json:",omitempty"`
	Outcome   figure.Outcome `json:",omitempty"`
	Message   string         `json:",omitempty"`
	Pictures  []Picture      `json:",omitempty"`
	Alike     []int          `json:",omitempty"` // the first few works with nearly the same words
	MoreAlike int            `json:",omitempty"`
	LikeModel bool           `json:",omitempty"`
}

// Picture is a figure from the saved outputs.
type Picture struct {
	File string
	Own  bool // the student's code made it, and not the lesson's
}

// File is one that was in the download, and what became of it.
type File struct {
	Path, Fate string
	IsStray    bool // it belongs to no student
}

// Save writes the class into the folder of results.
func (c *Class) Save(out string) error {
	saved, err := json.Marshal(c)
	if err != nil {
		return err
	}
	return disk.Replace(ClassFile(out), saved)
}

// ErrNotMarked says that a folder holds no class.
var ErrNotMarked = errors.New("nothing has been marked into it: give the folder that followed -o in nnlab mark")

func loadClass(out string) (*Class, error) {
	saved, err := os.ReadFile(ClassFile(out))
	if errors.Is(err, fs.ErrNotExist) {
		err = ErrNotMarked
	}
	var c Class
	if err == nil {
		err = json.Unmarshal(saved, &c)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", out, err)
	}
	return &c, nil
}

// StudentsOf returns the students for whom a work counts.
func (c *Class) StudentsOf(work int) (students []Student) {
	for _, s := range c.Students {
		if s.Work == work {
			students = append(students, s)
		}
	}
	return students
}
