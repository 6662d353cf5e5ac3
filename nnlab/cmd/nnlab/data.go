package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/nnlab-go/course/nnlab/dataset"
	"github.com/nnlab-go/course/nnlab/dataset/tablefile"
	"github.com/nnlab-go/course/nnlab/pattern"
	"github.com/nnlab-go/course/nnlab/picture"
)

type dataCommand struct {
	File string `arg:"" help:"A table (CSV, TSV, text, xlsx), a picture (PNG, JPEG, GIF, BMP) or a folder of pictures."`
	CSV  bool   `help:"Print only the clean table, or a picture as rows of 1 and 0."`
	Fit  string `placeholder:"16x16" help:"Take a picture as a drawing: ink on, fitted to so many rows and columns."`

	Sheet     string   `placeholder:"NAME" help:"The workbook's sheet, by name or by position from 1."`
	Encoding  string   `placeholder:"NAME" help:"The encoding of an old text file, such as windows-1252."`
	Separator string   `placeholder:"SIGN" help:"What stands between values: one sign, tab, spaces or none."`
	Decimal   string   `placeholder:"MARK" help:"The decimal mark in numbers such as 1.234: a point or a comma."`
	Header    int      `placeholder:"LINE" help:"The line with the column names."`
	NoHeader  bool     `help:"No line has column names."`
	Skip      []int    `placeholder:"LINE" help:"Lines to leave out."`
	Until     int      `placeholder:"LINE" help:"The table's last line."`
	Missing   []string `placeholder:"WORD" sep:"none" help:"A word or number that stands for a missing value. Repeat it for more."`
	ShortRows bool     `help:"A line with too few values lacks its last ones."`
	RowNames  bool     `help:"Each line starts with a name for which the header has no cell."`
}

func (c dataCommand) Run() error {
	out := bufio.NewWriter(os.Stdout)
	return errors.Join(c.print(out, os.Stderr), out.Flush())
}

func (c dataCommand) print(out, remarks io.Writer) error {
	if info, err := os.Stat(c.File); err == nil && info.IsDir() {
		return c.printFolder(out)
	}
	if c.Fit != "" || picture.IsPicture(c.File) {
		return c.printPicture(out)
	}
	table, err := tablefile.Load(c.File, dataset.Options{
		Sheet: c.Sheet, Encoding: c.Encoding, Separator: c.Separator, Decimal: c.Decimal, Header: c.Header, NoHeader: c.NoHeader,
		Skip: c.Skip, Until: c.Until, Missing: c.Missing, ShortRows: c.ShortRows, RowNames: c.RowNames,
	})
	if err != nil {
		return err
	}
	if c.CSV {
		err = tablefile.WriteCSV(out, table)
	} else {
		remarks = out
		fmt.Fprintln(out, table.Describe().All().Caption(""))
	}
	for _, remark := range slices.Concat(table.Notes(), table.Doubts()) {
		fmt.Fprintln(remarks, remark)
	}
	return err
}

func (c dataCommand) printPicture(out io.Writer) error {
	p, err := loadFitted(c, picture.Load, picture.LoadDrawing)
	if err == nil {
		c.printPattern(out, p)
	}
	return err
}

func (c dataCommand) printFolder(out io.Writer) error {
	patterns, err := loadFitted(c, picture.LoadFolder, picture.LoadDrawings)
	for i, p := range patterns {
		if i > 0 {
			fmt.Fprintln(out)
		}
		if !c.CSV {
			fmt.Fprintln(out, p.Name())
		}
		c.printPattern(out, p)
	}
	return err
}

// loadFitted loads pictures as they are, or as drawings if --fit is given.
func loadFitted[T any](c dataCommand, plain func(string) (T, error), fitted func(string, int, int) (T, error)) (none T, err error) {
	if c.Fit == "" {
		return plain(c.File)
	}
	var rows, columns int
	if _, err := fmt.Sscanf(c.Fit+"\n", "%dx%d\n", &rows, &columns); err != nil {
		return none, fmt.Errorf("--fit needs rows and columns, such as 16x16, not %q", c.Fit)
	}
	return fitted(c.File, rows, columns)
}

func (c dataCommand) printPattern(out io.Writer, p pattern.Pattern) {
	if !c.CSV {
		fmt.Fprintln(out, p)
		return
	}
	digits := strings.NewReplacer("#", ",1", ".", ",0")
	for row := range strings.SplitSeq(p.String(), "\n") {
		fmt.Fprintln(out, digits.Replace(row)[1:])
	}
}
