package trend

import (
	"go/ast"
	"go/parser"
	"go/token"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
)

var powerOfX = regexp.MustCompile(`(x|\(x [+-] [^)]*\))\^(-?[\d.]+(?:e[+-]\d+)?)`)

// calculate reads a formula as a student with a calculator would.
func calculate(formula string, x float64) float64 {
	text := strings.NewReplacer("y = ", "", "−", "-", "·", "*", "e^", "exp", "ln x", "ln(x)", "²", "^2", "³", "^3", "⁴", "^4", "⁵", "^5", "⁶", "^6").Replace(formula)
	return valueOf(mistake.Must(parser.ParseExpr(powerOfX.ReplaceAllString(text, "pow($1, $2)"))), x)
}

func valueOf(expression ast.Expr, x float64) float64 {
	switch e := expression.(type) {
	case *ast.BasicLit:
		return mistake.Must(strconv.ParseFloat(e.Value, 64))
	case *ast.ParenExpr:
		return valueOf(e.X, x)
	case *ast.UnaryExpr:
		return -valueOf(e.X, x)
	case *ast.BinaryExpr:
		a, b := valueOf(e.X, x), valueOf(e.Y, x)
		return map[token.Token]float64{token.ADD: a + b, token.SUB: a - b, token.MUL: a * b, token.QUO: a / b}[e.Op]
	case *ast.CallExpr:
		first, last := valueOf(e.Args[0], x), valueOf(e.Args[len(e.Args)-1], x)
		return map[string]float64{"exp": math.Exp(first), "ln": math.Log(first), "pow": math.Pow(first, last)}[e.Fun.(*ast.Ident).Name]
	}
	return x
}

func TestAFormulaGivesItsFit(t *testing.T) {
	testkit.Property(t, func(r *rapid.T) {
		first := rapid.SampledFrom([]float64{0, 0.001, 1, -50, 2000, 1e6, 1.7e9}).Draw(r, "first x")
		step := rapid.SampledFrom([]float64{0.001, 0.1, 2, 3600}).Draw(r, "step")
		base := rapid.SampledFrom([]float64{0, -20, 1000, 1e7}).Draw(r, "lowest y")
		unit := rapid.SampledFrom([]float64{1e-6, 1, 1e5}).Draw(r, "unit of y")
		var xs, ys []float64
		for i, y := range rapid.SliceOfN(rapid.IntRange(1, 100), 3, 12).Draw(r, "ys") {
			xs, ys = append(xs, first+step*float64(i)), append(ys, unit*(base+float64(y)))
		}
		fits := append(All(xs, ys), OfDegree(rapid.IntRange(1, 6).Draw(r, "degree"), xs, ys))
		for _, f := range fits.possible() {
			for _, x := range xs {
				if got := calculate(f.Formula(), x); !(math.Abs(got-f.At(x)) <= 0.00101*(slices.Max(ys)-slices.Min(ys))) {
					r.Fatalf("%v gives %v at %v, but the fit gives %v", f, got, x, f.At(x))
				}
			}
		}
	})
}

func TestFormulasOfYears(t *testing.T) {
	years, ys := []int{2000, 2002, 2004, 2006, 2008, 2010, 2012}, []float64{1, 2, 5, 11, 19, 33, 30}
	testkit.Near(t, "a parabola", calculate(All(years[:6], ys[:6]).Get(Polynomial).Formula(), 2006), 10.9, 0.05)
	through := OfDegree(6, years, ys)
	testkit.Contains(t, through.Formula(), "y = 11 + ", "·(x − 2006)⁶")
	for i, year := range years {
		testkit.Near(t, "degree 6 through 7 points", through.At(float64(year)), ys[i], 1e-9)
	}
}

func TestANearlyPerfectFitDoesNotLookPerfect(t *testing.T) {
	testkit.Contains(t, OfDegree(1, []int{0, 1, 2}, []float64{0, 1.03, 2}).String(), "R² = 0.9997")
}

func TestATrendThatIsNotMadeYet(t *testing.T) {
	testkit.Stops(t, "no trend yet", func() { Fit{}.Formula() })
	testkit.Stops(t, "no trend yet", func() { Fits{}.Figure() })
}
