package hub

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/nnlab-go/course/nnlab/cmd/internal/e2e"
	"github.com/nnlab-go/course/nnlab/cmd/internal/ipynb"
)

// BenchmarkClass has new students log in to a hub at the same moment, and run the
// solved Hopfield lab without a pause. It adds Unix users, and removes them:
//
//	go test ./nnlab/cmd/internal/e2e/hub -run '^$' -bench Class -benchtime 1x -timeout 30m
func BenchmarkClass(b *testing.B) {
	if os.Geteuid() != 0 {
		b.Skip("adds and removes Unix users, so it needs root")
	}
	class := e2e.StartClass(b)
	lab, err := ipynb.Read(filepath.Join(e2e.Root(b), "notebooks", "solutions", "01-hopfield-lab.ipynb"))
	e2e.Must(b, err)
	cells := slices.DeleteFunc(lab.Cells, func(c ipynb.Cell) bool { return c.Type != ipynb.Code })
	for _, size := range []int{1, 4, 10} {
		b.Run(fmt.Sprint("students=", size), func(b *testing.B) {
			for b.Loop() {
				teach(b, class, size, cells)
			}
			b.ReportMetric(megabytesOnDisk(b, class.Dir), "shared-disk-MB")
		})
	}
}

// A sitting is one student's lesson.
type sitting struct {
	*e2e.Student
	firstFigure time.Duration // from sending the password
	cellTimes   []time.Duration
	err         error
}

func teach(b *testing.B, class *e2e.Class, size int, cells []ipynb.Cell) {
	sittings := make([]sitting, size)
	for i := range sittings {
		sittings[i].Student = class.Enroll(b, true)
	}
	load, _ := os.ReadFile("/proc/loadavg")
	var all sync.WaitGroup
	for i := range sittings {
		all.Go(func() { sittings[i].err = sittings[i].work(cells) })
	}
	all.Wait()

	var times, firsts []time.Duration
	var memory, disk float64
	for _, s := range sittings {
		e2e.Must(b, s.err)
		times, firsts = append(times, s.cellTimes...), append(firsts, s.firstFigure)
		memory += megabytesInMemory(b, s.Name)
		disk += megabytesOnDisk(b, s.Home)
	}
	slices.Sort(times)
	b.ReportMetric(number(b, string(load)), "load-before")
	b.ReportMetric(float64(len(times)), "cells")
	b.ReportMetric(slices.Max(firsts).Seconds(), "first-figure-s")
	b.ReportMetric(times[len(times)/2].Seconds(), "median-cell-s")
	b.ReportMetric(times[len(times)-1].Seconds(), "slowest-cell-s")
	b.ReportMetric(memory/float64(size), "memory-MB/student")
	b.ReportMetric(disk/float64(size), "disk-MB/student")
}

// work fails unless every cell shows as many things as it does in the solution.
func (s *sitting) work(cells []ipynb.Cell) error {
	arrival := time.Now()
	if err := s.LogIn(); err != nil {
		return err
	}
	if err := s.StartKernel(); err != nil {
		return err
	}
	for i, cell := range cells {
		start := time.Now()
		outputs, err := s.Run(string(cell.Source))
		if err != nil || displays(outputs) != displays(cell.Outputs) {
			return errors.Join(err, fmt.Errorf("cell %d showed %d things of %d", i+1, displays(outputs), displays(cell.Outputs)))
		}
		s.cellTimes = append(s.cellTimes, time.Since(start))
		if s.firstFigure == 0 && slices.ContainsFunc(outputs, e2e.IsFigure) {
			s.firstFigure = time.Since(arrival)
		}
	}
	// gopls takes most of its memory only once GoNB has called on it.
	time.Sleep(time.Until(arrival.Add(30 * time.Second)))
	return nil
}

func displays(outputs []ipynb.Output) int {
	return len(slices.DeleteFunc(slices.Clone(outputs), func(o ipynb.Output) bool { return o.Type != ipynb.Display || e2e.IsProgress(o) }))
}

func number(b *testing.B, text string) float64 {
	first, err := strconv.ParseFloat(strings.Fields(text)[0], 64)
	e2e.Must(b, err)
	return first
}

func megabytesOnDisk(b *testing.B, dir string) float64 {
	return number(b, e2e.Succeed(b, dir, "du", "-sm"))
}

// megabytesInMemory divides a shared page among the processes that share it.
func megabytesInMemory(b *testing.B, user string) (sum float64) {
	for pid := range strings.FieldsSeq(e2e.Succeed(b, "", "pgrep", "-u", user)) {
		summary, _ := os.ReadFile("/proc/" + pid + "/smaps_rollup") // it may have just ended
		if _, kilobytes, found := strings.Cut(string(summary), "\nPss:"); found {
			sum += number(b, kilobytes) / 1024
		}
	}
	return sum
}
