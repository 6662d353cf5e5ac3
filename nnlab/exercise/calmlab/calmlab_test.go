package calmlab_test

import (
	"testing"

	"github.com/nnlab-go/course/nnlab"
	"github.com/nnlab-go/course/nnlab/calm"
	check "github.com/nnlab-go/course/nnlab/exercise/calmlab"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
	"github.com/nnlab-go/course/nnlab/pattern"
)

const todo = nnlab.Todo

func draw(drawings ...string) (patterns []pattern.Pattern) {
	for _, drawing := range drawings {
		patterns = append(patterns, pattern.Draw(drawing))
	}
	return patterns
}

func TestByHand(t *testing.T) {
	testkit.Right(t, check.Activations(0.69, 0.19), check.Plateau(0.62), check.Plateau(0.61))
	testkit.Blank(t, check.Activations(0.69, todo), check.Plateau(todo))
	testkit.Wrong(t, "after decay", check.Activations(0.7, 0.2))
	testkit.Wrong(t, "negative e", check.Activations(0.69, 0.57))
	testkit.Wrong(t, "holds it back", check.Plateau(1))
	testkit.Wrong(t, "cancel", check.Plateau(0.5), check.Plateau(0.6))
}

func TestDeadlock(t *testing.T) {
	a := pattern.Draw("##....")
	quiet, unaroused, trained := calm.Module(6, 4, 1), calm.Module(6, 4, 1), calm.Module(6, 4, 1)
	trained.Train(5, a)
	quiet.Strange, unaroused.AE, trained.Strange = 0, 0, 0
	testkit.Right(t, check.Deadlock(a, quiet), check.Deadlock(a, unaroused))
	testkit.Blank(t, check.Deadlock(a, todo))
	testkit.Wrong(t, "still get noise", check.Deadlock(a, calm.Module(6, 4, 1)))
	testkit.Wrong(t, "differ already", check.Deadlock(a, trained))
	testkit.Wrong(t, "two pairs", check.Deadlock(a, calm.Module(6, 1, 1)))
}

func TestNovel(t *testing.T) {
	known := draw("##...")
	testkit.Right(t, check.Novel(known, pattern.Draw("..#.#")))
	testkit.Blank(t, check.Novel(known, todo))
	testkit.Wrong(t, "shares an input", check.Novel(known, pattern.Draw(".##..")))
	testkit.Wrong(t, "fair comparison", check.Novel(known, pattern.Draw("..###")))
	testkit.Wrong(t, "has 5 inputs", check.Novel(known, pattern.Draw("##")))
}

func TestFamilies(t *testing.T) {
	left, right := draw("###.....", "##.#...."), draw(".....###", "....#.##")
	trained := func(pairs int) *calm.Net {
		net := calm.Module(8, pairs, 1)
		net.Train(20, left[0], right[0], left[1], right[1])
		return net
	}
	testkit.Right(t, check.Families(left, right, trained(2)))
	testkit.Blank(t, check.Families(left, right, todo))
	testkit.Wrong(t, "several nodes", check.Families(left, right, trained(4)))
	testkit.Wrong(t, "one category", check.Families(left[:1], left[1:], trained(2)))
	testkit.Wrong(t, "no winner", check.Families(left, draw("........"), trained(2)))
}

func TestHierarchy(t *testing.T) {
	things := draw("##..##..", "##....##", "..####..", "..##..##")
	trained := func(topPairs int) *calm.Net {
		net := calm.New(1)
		a, b := net.AddLayer("a", 4), net.AddLayer("b", 4)
		left, right, top := net.AddLayer("left", 2), net.AddLayer("right", 2), net.AddLayer("top", topPairs)
		for _, tract := range [][2]*calm.Layer{{left, a}, {right, b}, {top, left}, {top, right}} {
			net.Connect(tract[0], tract[1])
		}
		net.Train(20, things...)
		return net
	}
	testkit.Right(t, check.Hierarchy(things, trained(4)))
	testkit.Blank(t, check.Hierarchy(things, todo))
	testkit.Wrong(t, `"top" should find 4`, check.Hierarchy(things, trained(2)))
	testkit.Wrong(t, "needs three", check.Hierarchy(things, calm.Module(8, 4, 1)))
}
