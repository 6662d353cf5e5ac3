package picture

import (
	"fmt"
	"image"
	"image/png"
	"math"
	"strings"
	"testing"

	"github.com/nnlab-go/course/nnlab/digits"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/internal/random"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
	"github.com/nnlab-go/course/nnlab/pattern"
)

func TestTheCourseDigitsComeOutAsTheyAre(t *testing.T) {
	folder := t.TempDir()
	for digit := range 10 {
		for i, scan := range mistake.Must(digits.Scans(digit)) {
			drawn, zoom := scan, 1+i%2*4
			if i%4 < 2 {
				drawn = scan.Inverse()
			}
			got := mistake.Must(LoadDrawing(fileIn(folder, "d.png", encoded(png.Encode, grayPicture(drawn, zoom))), 16, 16))
			if want := scan.Fit(16, 16); pattern.Hamming(got, want) > 0 {
				t.Errorf("example %d of %d:\n%v\nwant\n%v", i, digit, got, want)
			}
		}
		got := mistake.Must(LoadDrawing(fmt.Sprintf("../../images/%d.png", digit), 16, 16))
		testkit.Near(t, "overlap with the course's file", pattern.Overlap(got, mistake.Must(digits.Course([]int{digit}))[0]), 1, 0.1)
	}
}

func TestAFigureCroppedToItsEdges(t *testing.T) {
	two := pattern.Draw("#######", ".....##", "....##.", "...##..", "..##...", ".##....", "#######", "#######")
	for _, drawn := range []pattern.Pattern{two, two.Inverse()} {
		picture := grayPicture(drawn, 20)
		for x := range picture.Rect.Dx() {
			picture.Pix[x] = 100 // a soft edge
		}
		got := mistake.Must(LoadDrawing(fileIn(t.TempDir(), "d.png", encoded(png.Encode, picture)), 16, 16))
		testkit.Near(t, "overlap", pattern.Overlap(got, two.Fit(16, 16)), 1, 0.2)
	}
}

// scene gives the lightness, from 0 to 255, at a place (from 0 to 1) with or without ink.
type scene func(x, y float64, inked bool) float64

// strokes traces digits in a box from 0 to 1.
var strokes = map[int]func(t float64) (x, y float64){
	0: func(t float64) (x, y float64) {
		return 0.5 + 0.33*math.Cos(2*math.Pi*t), 0.5 + 0.5*math.Sin(2*math.Pi*t)
	},
	3: func(t float64) (x, y float64) { return 0.2 + 0.6*math.Pow(math.Abs(math.Sin(2*math.Pi*t)), 0.3), t },
}

// photo draws a digit off centre, with a pen as wide as a two-hundredth of the picture.
func photo(digit, width int, s scene, grain float64) *image.Gray {
	picture := image.NewGray(image.Rect(0, 0, width, width*3/4))
	pen, size := max(1, width/200), float64(width)/4
	for t := 0.0; t <= 1; t += 0.02 / float64(width) {
		x, y := strokes[digit](t)
		for i := range pen * pen {
			picture.Pix[picture.PixOffset(int(size*(x+2))+i%pen, int(size*(y+0.6))+i/pen)] = 1
		}
	}
	stream := random.New(1)
	for i, inked := range picture.Pix {
		level := s(float64(i%width)/float64(width), float64(i/width)/float64(width*3/4), inked == 1)
		picture.Pix[i] = uint8(min(255, max(0, level+grain*(stream.Float64()-0.5))))
	}
	return picture
}

func lit(light func(x, y float64) float64, ink float64) scene {
	return func(x, y float64, inked bool) float64 {
		if inked {
			return ink * light(x, y)
		}
		return light(x, y)
	}
}

// where gives one level inside an area and another outside it.
func where(area func(x, y float64) bool, inside, outside float64) func(x, y float64) float64 {
	return func(x, y float64) float64 {
		if area(x, y) {
			return inside
		}
		return outside
	}
}

// ruled is lit with slanting lines, so far apart across and down, that let through a share of the light.
func ruled(light func(x, y float64) float64, across, down, lines, ink float64) scene {
	const width = 0.003
	return lit(func(x, y float64) float64 {
		if math.Mod(x+y/20+0.3, across) < width || math.Mod(0.75*y-x/15+0.3, down) < width {
			return lines * light(x, y)
		}
		return light(x, y)
	}, ink)
}

func uneven(x, y float64) float64 { return 230 - 120*x - 40*y }

var scenes = map[string]scene{
	"uneven light":                 lit(uneven, 0.3),
	"pencil":                       lit(uneven, 0.7),
	"hard shadow":                  lit(where(func(x, y float64) bool { return x+y/4 > 0.7 }, 90, 210), 0.3),
	"on a desk":                    lit(where(func(x, y float64) bool { return x+y/9 > 0.15 && x < 0.95 && y-x/9 < 0.8 && y > 0.04 }, 200, 50), 0.3),
	"a speck":                      lit(where(func(x, y float64) bool { return math.Hypot(x-0.1, y-0.9) < 0.006 }, 20, 220), 0.2),
	"squared":                      ruled(uneven, 0.03, 0.03, 0.5, 0.2),
	"squared, in a shadow":         ruled(where(func(x, y float64) bool { return x+y/4 > 0.7 && y > x/2 }, 120, 210), 0.02, 0.02, 0.5, 0.15),
	"pencil as faint as the lines": ruled(uneven, 0.6, 0.09, 0.65, 0.65),
	"corner of a shadow":           lit(where(func(x, y float64) bool { return x+y/4 > 0.7 && y > 0.6-x/3 }, 110, 210), 0.7),
	"a small sheet":                lit(where(func(x, y float64) bool { return x > 0.47 && x < 0.8 && y > 0.15 && y < 0.6 }, 200, 50), 0.3),
	"blackboard":                   lit(func(x, _ float64) float64 { return 40 + 30*x }, 3),
}

func TestAThinDigitOnAPhotoIsLikeTheCourses(t *testing.T) {
	folder := t.TempDir()
	drawing := func(picture image.Image) pattern.Pattern {
		return mistake.Must(LoadDrawing(fileIn(folder, "d.jpg", encoded(asJPEG, picture)), 16, 16))
	}
	for digit := range strokes {
		clean := drawing(photo(digit, 300, lit(func(_, _ float64) float64 { return 255 }, 0), 0))
		best, bestOverlap := 0, 0.0
		for other := range 10 {
			for _, variant := range mistake.Must(digits.Variants(other)) {
				if overlap := pattern.Overlap(clean, variant); overlap > bestOverlap {
					best, bestOverlap = other, overlap
				}
			}
		}
		testkit.Near(t, "units on, against the course's digit", float64(clean.Count()), float64(mistake.Must(digits.Course([]int{digit}))[0].Count()), 15)
		if best != digit {
			t.Errorf("a %d is most like a %d, at %.2f:\n%v", digit, best, bestOverlap, clean)
		}
		for name, s := range scenes {
			if got := drawing(photo(digit, 600, s, 20)); pattern.Overlap(got, clean) < 0.85 {
				t.Errorf("%d, %s:\n%v\nwant about\n%v", digit, name, got, clean)
			}
		}
	}
}

func TestASmallSheetOnAPlainDeskIsNotTheInk(t *testing.T) {
	drawing := func(s scene) pattern.Pattern {
		return mistake.Must(LoadDrawing(fileIn(t.TempDir(), "d.png", encoded(png.Encode, photo(0, 600, s, 4))), 16, 16))
	}
	testkit.Near(t, "overlap", pattern.Overlap(drawing(scenes["a small sheet"]), drawing(lit(uneven, 0.3))), 1, 0.15)
}

func TestStrokesThatDoNotTouchAreOneFigure(t *testing.T) {
	bars := func(x, y float64, _ bool) float64 {
		return lit(uneven, 0.3)(x, y, x > 0.3 && x < 0.6 && y > 0.2 && y < 0.21 || x > 0.445 && x < 0.455 && y > 0.28 && y < 0.7)
	}
	got := mistake.Must(LoadDrawing(fileIn(t.TempDir(), "d.jpg", encoded(asJPEG, photo(0, 600, bars, 10))), 16, 16))
	rows := strings.Split(got.String(), "\n")
	testkit.Contains(t, rows[1], "##########")
	testkit.Contains(t, rows[12], ".......##.......")
}

func TestALoneStrokeStaysAStroke(t *testing.T) {
	line := pattern.From(200, 200, func(unit int) bool { return unit%200 == 150 && unit/200 > 90 })
	got := mistake.Must(LoadDrawing(fileIn(t.TempDir(), "d.png", encoded(png.Encode, grayPicture(line, 1))), 16, 16))
	testkit.Equal(t, "middle row", strings.Split(got.String(), "\n")[8], "......####......")
}

func TestABlankPictureIsRefused(t *testing.T) {
	blanks := map[string]image.Image{"white": grayPicture(pattern.AllOn(2, 2), 1), "clear": image.NewNRGBA(image.Rect(0, 0, 99, 99))}
	for name, s := range scenes {
		blanks[name] = photo(0, 600, func(x, y float64, _ bool) float64 { return s(x, y, false) }, 20)
	}
	for name, picture := range blanks {
		_, err := LoadDrawing(fileIn(t.TempDir(), "d.png", encoded(png.Encode, picture)), 16, 16)
		testkit.Contains(t, fmt.Sprint(name, ": ", err), "d.png is blank")
	}
}

func BenchmarkDrawing(b *testing.B) {
	for _, width := range []int{2600, 8200} {
		b.Run(fmt.Sprint(width*width*3/4/1_000_000, "MP"), func(b *testing.B) {
			path := fileIn(b.TempDir(), "d.jpg", encoded(asJPEG, photo(0, width, scenes["uneven light"], 10)))
			for b.Loop() {
				mistake.Must(LoadDrawing(path, 16, 16))
			}
		})
	}
}
