package main

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/nnlab-go/course/nnlab/cmd/bench/session"
	"github.com/nnlab-go/course/nnlab/cmd/bench/site"
)

const hopfieldLab = "01-hopfield-lab.ipynb"

// browserWorkloads time the browser edition, if they are named. Stock GoNB runs outside the browser.
func browserWorkloads(o options) []workload {
	if !o.names("browser") {
		return nil
	}
	linePlot := cells[1]
	return []workload{
		{"browser-first-figure", "nnlab", inBrowser(firstFigure)},
		{"browser-later-visit", "nnlab", inBrowser(laterVisit)},
		{"browser-edited", "nnlab", inBrowser(func(v *site.Visit) (result, error) {
			if err := errors.Join(v.Open(hopfieldLab), v.Run(nnlabSetUp), v.Run(edited(linePlot.nnlab)), v.WaitFor(isStockedUp)); err != nil {
				return result{}, err
			}
			return timed(repeats{least: 9}, func() error { return v.Run(edited(linePlot.nnlab)) })
		})},
		{"browser-edited", "gonb", timeCell(stockKernel, linePlot.gonb)},
		{"browser-next", "nnlab", inBrowser(nextCell)},
		{"browser-next", "gonb", timeCell(stockKernel, linePlot.gonb)},
		{"browser-run-all", "nnlab", inBrowser(runAllInBrowser(2))},
		{"browser-run-all", "gonb", runAllOnStockGoNB},
		{"browser-six-runs", "nnlab", inBrowser(runAllInBrowser(6))},
		{"browser-slowest", "nnlab", func(ctx context.Context) (result, error) {
			return inBrowser(func(v *site.Visit) (result, error) { return slowestCell(ctx, v) })(ctx)
		}},
	}
}

const isStockedUp = `document.body.innerText.includes("Works offline")`

func inBrowser(measure func(*site.Visit) (result, error)) func(context.Context) (result, error) {
	return func(ctx context.Context) (result, error) {
		program, err := goSays("tool", "-n", "nnlab")
		if err != nil {
			return result{}, err
		}
		v, err := site.Start(ctx, program)
		if err != nil {
			return result{}, err
		}
		defer v.Close()
		return measure(v)
	}
}

func millisSince(start time.Time) float64 { return float64(time.Since(start).Milliseconds()) }

// firstFigure opens the Hopfield lab, and runs its set-up cell and the next.
func firstFigure(v *site.Visit) (result, error) {
	start := time.Now()
	err := v.Open(hopfieldLab)
	_, setUpErr := v.RunNext(0)
	_, figureErr := v.RunNext(0)
	return result{Millis: millisSince(start), Bytes: v.Served()}, errors.Join(err, setUpErr, figureErr)
}

func laterVisit(v *site.Visit) (result, error) {
	if _, err := firstFigure(v); err != nil {
		return result{}, err
	}
	if err := v.WaitFor(isStockedUp); err != nil {
		return result{}, err
	}
	v.Served()
	return firstFigure(v)
}

// nextCell reads its way through the first cells of the solved lab.
func nextCell(v *site.Visit) (result, error) {
	err := v.Open("solutions/" + hopfieldLab)
	var millis []float64
	for i := 0; i < 15 && err == nil; i++ {
		var took time.Duration
		took, err = v.RunNext(2 * time.Second)
		millis = append(millis, float64(took.Milliseconds()))
	}
	if err != nil {
		return result{}, err
	}
	return result{Millis: median(millis)}, nil
}

// runAllInBrowser runs the solved lab some times in a new browser, and then tells the tab's memory.
func runAllInBrowser(times int) func(*site.Visit) (result, error) {
	return func(v *site.Visit) (result, error) {
		if err := v.Open("solutions/" + hopfieldLab); err != nil {
			return result{}, err
		}
		r, err := timed(repeats{least: times - 1}, v.RunAll)
		if err != nil {
			return r, err
		}
		time.Sleep(15 * time.Second) // as the student reads, the browser collects its garbage
		r.Bytes, err = v.Memory()
		return r, err
	}
}

func solutionCells() (map[string][]string, string, error) {
	modfile, err := goSays("env", "GOMOD")
	if err != nil {
		return nil, "", err
	}
	code, err := site.Solutions(filepath.Dir(modfile))
	return code, filepath.Dir(modfile), err
}

// unseen is a declaration that makes the program of every later cell one that has never been built.
func unseen() string { return fmt.Sprintf("\nvar _ = %d", rand.IntN(1e9)) }

func runAllOnStockGoNB(ctx context.Context) (result, error) {
	code, checkout, err := solutionCells()
	argv, _, kernelErr := stockKernel()
	if err := errors.Join(err, kernelErr); err != nil {
		return result{}, err
	}
	lab := code[hopfieldLab]
	s, err := session.Start(ctx, argv, fmt.Sprintf("!*go work init . '%s'\n%s%s", checkout, lab[0], unseen()))
	if err != nil {
		return result{}, err
	}
	defer s.Close()
	start := time.Now()
	for _, cell := range lab {
		if _, err := s.Run(ctx, cell); err != nil {
			return result{}, err
		}
	}
	return result{Millis: millisSince(start)}, nil
}

// slowestCell lists the solutions' cells that take over a second in the browser.
func slowestCell(ctx context.Context, v *site.Visit) (r result, err error) {
	code, _, err := solutionCells()
	if err != nil {
		return r, err
	}
	for _, name := range slices.Sorted(maps.Keys(code)) {
		there, here, err := timesOfCells(ctx, v, name, code[name])
		if err != nil {
			return r, err
		}
		for i := range there {
			took := median(there[i])
			if took > 1000 {
				fmt.Fprintf(os.Stderr, "%s, code cell %d: %.0f ms in the browser %v, %.1f times as long as here\n", name, i+2, took, there[i], took/median(here[i]))
			}
			r.Millis = max(r.Millis, took)
		}
	}
	return r, nil
}

// timesOfCells steps through a solution with no pause for reading, and then runs it on one core here.
// It does so three times, and returns the milliseconds of each cell after the set-up cell.
func timesOfCells(ctx context.Context, v *site.Visit, name string, cells []string) (there, here [][]float64, err error) {
	there, here = make([][]float64, len(cells)-1), make([][]float64, len(cells)-1)
	for range 3 {
		stepped, browserErr := timesInBrowser(v, name, len(cells)-1)
		native, localErr := timesOnOneCore(ctx, cells)
		if err := errors.Join(browserErr, localErr); err != nil {
			return nil, nil, err
		}
		for i := range there {
			there[i] = append(there[i], float64(stepped[i].Milliseconds()))
			here[i] = append(here[i], float64(native[i].Milliseconds()))
		}
	}
	return there, here, nil
}

// timesInBrowser times the cells after a solution's set-up cell, once the page has finished starting.
func timesInBrowser(v *site.Visit, name string, cells int) ([]time.Duration, error) {
	err := v.Open("solutions/" + name)
	_, setUpErr := v.RunNext(0)
	err = errors.Join(err, setUpErr, v.Run("nnlab.Show(1)"), v.WaitFor(isStockedUp))
	time.Sleep(3 * time.Second) // the full backend starts as the downloads end
	times := make([]time.Duration, cells)
	for i := 0; i < cells && err == nil; i++ {
		times[i], err = v.RunNext(0)
	}
	return times, err
}

// timesOnOneCore times the cells after the first, on the local kernel.
func timesOnOneCore(ctx context.Context, cells []string) ([]time.Duration, error) {
	argv, _, err := nnlabKernel()
	if err != nil {
		return nil, err
	}
	local, err := session.Start(ctx, append([]string{"env", "GOMAXPROCS=1"}, argv...), cells[0]+unseen())
	if err != nil {
		return nil, err
	}
	defer local.Close()
	var times []time.Duration
	for _, cell := range cells[1:] {
		start := time.Now()
		if _, err := local.Run(ctx, cell); err != nil {
			return nil, err
		}
		times = append(times, time.Since(start))
	}
	return times, nil
}
