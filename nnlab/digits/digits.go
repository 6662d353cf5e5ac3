// Package digits reads the course's handwritten digits as patterns, with the ink
// on. In a cell, call nnlab.Digits.
package digits

//go:generate go run ./generate ../../images

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"image/color"
	"image/png"
	"strconv"

	"github.com/nnlab-go/course/images"
	"github.com/nnlab-go/course/nnlab/pattern"
)

// Side is the width and height of a digit.
const Side = 16

// Course returns the course's pictures of some digits, each named after its digit.
func Course(digits []int) ([]pattern.Pattern, error) {
	patterns := make([]pattern.Pattern, len(digits))
	for i, digit := range digits {
		p, err := decode(digit)
		if err != nil {
			return nil, err
		}
		patterns[i] = p
	}
	return patterns, nil
}

func decode(digit int) (pattern.Pattern, error) {
	file, err := read(digit, fmt.Sprintf("%d.png", digit))
	if err != nil {
		return pattern.Pattern{}, err
	}
	picture, err := png.Decode(file)
	if err != nil {
		return pattern.Pattern{}, err
	}
	return pattern.From(Side, Side, func(unit int) bool {
		return color.GrayModel.Convert(picture.At(unit%Side, unit/Side)).(color.Gray).Y >= 128
	}).Named(strconv.Itoa(digit)), nil
}

// Scans returns the 30 examples of a digit as they were scanned, at 32 × 32.
func Scans(digit int) ([]pattern.Pattern, error) {
	const scanSide, digitColumn, pixelColumn = 32, 1, 2
	file, err := read(digit, "digits_32x32.csv")
	if err != nil {
		return nil, err
	}
	records, err := csv.NewReader(file).ReadAll()
	var scans []pattern.Pattern
	for _, record := range records {
		if record[digitColumn] == strconv.Itoa(digit) {
			scans = append(scans, pattern.Draw(record[pixelColumn]).Reshape(scanSide, scanSide).Named(record[digitColumn]))
		}
	}
	return scans, err
}

// Variants returns the 30 examples of a digit, cropped and scaled as the
// course's picture is, which is one of them.
func Variants(digit int) ([]pattern.Pattern, error) {
	variants, err := Scans(digit)
	for i, scan := range variants {
		variants[i] = scan.Fit(Side, Side)
	}
	return variants, err
}

func read(digit int, name string) (*bytes.Reader, error) {
	if digit < 0 || digit > 9 {
		return nil, fmt.Errorf("there is no digit %d: the digits are 0 to 9", digit)
	}
	content, err := images.Files.ReadFile(name)
	return bytes.NewReader(content), err
}
