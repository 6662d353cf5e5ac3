package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"

	"github.com/nnlab-go/course/nnlab/cmd/internal/ipynb"
	"github.com/nnlab-go/course/nnlab/internal/words"
)

type handoutCommand struct {
	Solutions string `arg:"" help:"A notebook with solutions, or a folder of them."`
	Out       string `short:"o" required:"" placeholder:"DIR" help:"The folder for the student copies."`
}

func (c handoutCommand) Run() error {
	folder, names := filepath.Dir(c.Solutions), []string{filepath.Base(c.Solutions)}
	if info, err := os.Stat(c.Solutions); err != nil {
		return err
	} else if info.IsDir() {
		folder, names = c.Solutions, ipynb.NamesIn(c.Solutions)
	}
	if names == nil {
		return fmt.Errorf("there are no notebooks in %s", folder)
	}
	if err := os.MkdirAll(c.Out, 0o777); err != nil {
		return err
	}
	var faults error
	for _, name := range names {
		faults = errors.Join(faults, handOut(filepath.Join(folder, name), filepath.Join(c.Out, name)))
	}
	return faults
}

// handOut replaces only an earlier student copy, so swapped arguments lose no solutions.
func handOut(from, to string) error {
	if old, err := ipynb.Read(to); err == nil {
		if blank, err := old.StudentCopy(); err != nil || !reflect.DeepEqual(blank.Cells, old.Cells) {
			return fmt.Errorf("%s has solutions or outputs, so it is left as it is: choose another folder, or remove it", to)
		}
	} else if !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	answers, err := ipynb.WriteStudentCopy(from, to)
	if err == nil {
		fmt.Printf("%s: solutions taken out of %s\n", to, words.Count(answers, "cell"))
	}
	return err
}
