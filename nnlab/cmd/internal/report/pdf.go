package report

import (
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"codeberg.org/go-fonts/dejavu/dejavusans"
	"codeberg.org/go-fonts/liberation/liberationmonoregular"
	"codeberg.org/go-fonts/liberation/liberationsansbold"
	"codeberg.org/go-fonts/liberation/liberationsansregular"
	"codeberg.org/go-fonts/liberation/liberationserifregular"
)

// fonts are those of the words in figures.
var fonts = map[string][]byte{
	"sans": liberationsansregular.TTF, "bold": liberationsansbold.TTF, "mono": liberationmonoregular.TTF,
	"serif": liberationserifregular.TTF, "symbols": dejavusans.TTF,
}

// pdf typesets the document. If typst refuses formulas or pictures, it does so again without those.
func (j *job) pdf() ([]byte, error) {
	attachment, err := j.parcelAttachment()
	err = errors.Join(err, j.fitToPaper(), os.Mkdir(filepath.Join(j.scratch, "fonts"), 0o700))
	for name, font := range fonts {
		err = errors.Join(err, j.put("fonts/"+name+".ttf", font))
	}
	if err != nil {
		return nil, err
	}
	style, _ := layout.ReadFile("layout/style.typ")
	for {
		body, err := j.pandoc("--to=typst-smart")
		source := slices.Concat(style, body, attachment)
		if err := errors.Join(err, j.put("report.typ", source)); err != nil {
			return nil, err
		}
		file, diagnostics, err := j.run(j.Typst, "compile", "--format=pdf", "--diagnostic-format=short", "--font-path=fonts", "report.typ", "-")
		if err == nil || !j.refuse(string(source), diagnostics) {
			return file, err
		}
	}
}

var (
	errorLine = regexp.MustCompile(`([\w.-]+):(\d+):\d+: error`)
	pieceMark = regexp.MustCompile(`^\s*/\*piece (\S+)\*/`) // see layout/dress.lua
)

// refuse marks the pieces that typst's errors point at, and reports whether any is new.
func (j *job) refuse(source, diagnostics string) bool {
	lines, before := strings.Split(source, "\n"), len(j.Refused)
	for _, match := range errorLine.FindAllStringSubmatch(diagnostics, -1) {
		file := match[1]
		number, _ := strconv.Atoi(match[2]) // the pattern admits only numbers
		if strings.HasSuffix(file, ".svg") {
			j.Refused[file] = true
		} else if file == "report.typ" && number >= 1 && number <= len(lines) {
			if piece := pieceMark.FindStringSubmatch(lines[number-1]); piece != nil {
				j.Refused[piece[1]] = true
			}
		}
	}
	return len(j.Refused) > before
}
