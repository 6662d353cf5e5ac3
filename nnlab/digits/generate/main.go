// Command generate writes 0.png to 9.png into the folder that it is given.
package main

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"log"
	"os"
	"path/filepath"

	"github.com/nnlab-go/course/nnlab/digits"
)

// chosen is the example used for each digit, counted from 0. Among the clear
// ones, these make the lab's lesson work; the tests of package digits say how.
var chosen = [10]int{3, 28, 6, 4, 11, 2, 8, 8, 18, 10}

func main() {
	for digit := range chosen {
		if err := write(digit, filepath.Join(os.Args[1], fmt.Sprintf("%d.png", digit))); err != nil {
			log.Fatal(err)
		}
	}
}

func write(digit int, path string) error {
	variants, err := digits.Variants(digit)
	if err != nil {
		return err
	}
	picture := image.NewGray(image.Rect(0, 0, digits.Side, digits.Side))
	for unit := range variants[chosen[digit]].Active() {
		picture.Pix[unit] = 255
	}
	var file bytes.Buffer
	if err := png.Encode(&file, picture); err != nil {
		return err
	}
	return os.WriteFile(path, file.Bytes(), 0o644)
}
