package main

import (
	"context"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// markingWorkloads mark a class on the Hopfield lab. They take minutes, so they run only when named.
func markingWorkloads(j job, o options) []workload {
	if !o.names("mark") {
		return nil
	}
	size := max(1, int(math.Round(40*j.scale)))
	all := []workload{{"mark-class", "nnlab", timeMarking(j, size, byNnlab)}}
	if o.Peers {
		all = append(all, workload{"mark-class", "nbgrader", timeMarking(j, size, byNbgrader)})
	}
	return append(all, workload{"mark-tenfold", "nnlab", timeMarking(j, 10*size, byNnlab)})
}

// A class is a folder with the solution, and the hand-ins as nbgrader wants them: submitted/STUDENT/lab/lab.ipynb.
type class struct{ folder, program string }

func (c class) in(names ...string) string { return filepath.Join(c.folder, filepath.Join(names...)) }

// A marker readies a class, and returns the command to time and a way to count the checks that it passed.
type marker func(context.Context, class) (cmd *exec.Cmd, passed func() (float64, error), err error)

// timeMarking first marks one student, so that the toolkit and the lesson's own cells are built.
func timeMarking(j job, size int, by marker) func(context.Context) (result, error) {
	return func(ctx context.Context) (result, error) {
		first, err := markOnce(ctx, j, 1, by)
		if err != nil {
			return first, err
		}
		r, err := markOnce(ctx, j, size, by)
		r.First = first.Millis
		return r, err
	}
}

func markOnce(ctx context.Context, j job, size int, by marker) (r result, err error) {
	var c class
	c.folder, err = os.MkdirTemp("", "nnlab-bench-")
	if err != nil {
		return r, err
	}
	defer os.RemoveAll(c.folder)
	c.program, err = goSays("tool", "-n", "nnlab")
	if err := errors.Join(err, c.write(j, size)); err != nil {
		return r, err
	}
	cmd, passed, err := by(ctx, c)
	if err != nil {
		return r, err
	}
	var said strings.Builder
	cmd.Dir, cmd.Stdout, cmd.Stderr = c.folder, &said, &said
	start := time.Now()
	r.Bytes, err = runForPeakMemory(cmd)
	r.Millis = float64(time.Since(start).Milliseconds())
	if err != nil {
		return r, fmt.Errorf("%w\n%s", err, said.String())
	}
	checks, err := passed()
	r.Checks = checks / float64(size)
	return r, err
}

var peakMemory = regexp.MustCompile(`VmHWM:\s*(\d+) kB`)

// runForPeakMemory leaves out the command's children, whose memory does not depend on the size of the class.
func runForPeakMemory(cmd *exec.Cmd) (bytes int, err error) {
	if err := cmd.Start(); err != nil {
		return 0, err
	}
	ended := make(chan error)
	go func() { ended <- cmd.Wait() }()
	for {
		select {
		case err := <-ended:
			return bytes, err
		case <-time.After(20 * time.Millisecond):
			status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", cmd.Process.Pid))
			if peak := peakMemory.FindSubmatch(status); peak != nil {
				kilobytes, _ := strconv.Atoi(string(peak[1]))
				bytes = 1024 * kilobytes
			}
		}
	}
}

type object = map[string]any

var (
	markerLine = regexp.MustCompile(`(?m)^.*(BEGIN|END) SOLUTION.*\n?`)
	modelProse = regexp.MustCompile(`(?s)<!-- BEGIN SOLUTION -->.*`)
	// slips make a wrong answer of a right one.
	slips = strings.NewReplacer("{-3, 2, -3}", "{-3, 2, 3}", "asymmetricSettles := false", "asymmetricSettles := true", `"p1 or p2"`, `"p2"`,
		"standsOut := 4", "standsOut := 1", "oddBack := 2", "oddBack := 3", "highestRate := 0.2", "highestRate := 0.5", "w0.Plus", "w0.Minus")
)

// write makes up the hand-ins. Every code answer gets a number of its own, so no two students, and
// no two runs, share a built answer. That is the worst case: real students often type the same.
func (c class) write(j job, size int) error {
	modfile, err := goSays("env", "GOMOD")
	solution, readErr := os.ReadFile(filepath.Join(filepath.Dir(modfile), "notebooks", "solutions", "01-hopfield-lab.ipynb"))
	err = errors.Join(err, readErr, writeFile(c.in("solution.ipynb"), solution))
	err = errors.Join(err, writeNotebook(c.in("source", "lab", "lab.ipynb"), solution, func(source string, _ bool) string { return source }))
	chance := rand.New(rand.NewPCG(uint64(j.seed), 0))
	for student := range size {
		name := fmt.Sprint("student", student)
		err = errors.Join(err, writeNotebook(c.in("submitted", name, "lab", "lab.ipynb"), solution, func(source string, isAnswer bool) string {
			switch {
			case !isAnswer:
				return strings.Replace(source, "Your Name", name, 1)
			case modelProse.MatchString(source):
				return modelProse.ReplaceAllString(source, fmt.Sprint(chance.Perm(60)))
			case chance.IntN(4) == 0:
				source = slips.Replace(source)
			}
			return strings.Replace(source, "%%\n", fmt.Sprintf("%%%%\n_ = %d\n", rand.Int32()), 1)
		}))
	}
	return err
}

// writeNotebook gives nbgrader each answer as one that a person marks, so that it runs no more cells than the lesson has.
func writeNotebook(path string, solution []byte, change func(source string, isAnswer bool) string) error {
	var nb object
	if err := json.Unmarshal(solution, &nb); err != nil {
		return err
	}
	for _, each := range nb["cells"].([]any) {
		cell, source := each.(object), ""
		for _, line := range cell["source"].([]any) {
			source += line.(string)
		}
		isAnswer := markerLine.MatchString(source)
		about := object{"schema_version": 3, "grade_id": cell["id"], "grade": isAnswer, "solution": isAnswer, "locked": !isAnswer, "task": false}
		if isAnswer {
			about["points"] = 1
		}
		cell["source"], cell["metadata"] = markerLine.ReplaceAllString(change(source, isAnswer), ""), object{"nbgrader": about}
	}
	content, err := json.Marshal(nb)
	return errors.Join(err, writeFile(path, content))
}

func writeFile(path string, content []byte) error {
	return errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, content, 0o666))
}

func byNnlab(ctx context.Context, c class) (*exec.Cmd, func() (float64, error), error) {
	return exec.CommandContext(ctx, c.program, "mark", "submitted", "--against", "solution.ipynb", "-o", "out"), func() (passed float64, err error) {
		grades, err := os.ReadFile(c.in("out", "grades.csv"))
		records, csvErr := csv.NewReader(strings.NewReader(string(grades))).ReadAll()
		for _, record := range records {
			total, _ := strconv.ParseFloat(record[slices.Index(records[0], "total")], 64) // the header counts for 0
			passed += total
		}
		return passed, errors.Join(err, csvErr)
	}, nil
}

func byNbgrader(ctx context.Context, c class) (*exec.Cmd, func() (float64, error), error) {
	p, err := provideEnvironment(ctx, "nbgrader.yml", "nbgrader")
	if err != nil {
		return nil, nil, err
	}
	nbgrader := func(verb string) *exec.Cmd {
		cmd := exec.CommandContext(ctx, filepath.Join(p.env(), "bin", "nbgrader"), verb, "lab")
		cmd.Dir, cmd.Env = c.folder, append(os.Environ(), "JUPYTER_PATH="+c.in("jupyter"), "NNLAB_UNATTENDED=1",
			"PATH="+filepath.Join(p.env(), "bin")+":"+os.Getenv("PATH")) // it starts alembic
		return cmd
	}
	kernel, _ := json.Marshal(object{"argv": []string{c.program, "kernel", "{connection_file}"}, "display_name": "Go", "language": "go", "interrupt_mode": "message"})
	config := "c = get_config()\nc.ClearSolutions.code_stub = {'go': '%%'}\nc.Execute.timeout = 300\n"
	if err := errors.Join(writeFile(c.in("jupyter", "kernels", "nnlab", "kernel.json"), kernel), writeFile(c.in("nbgrader_config.py"), []byte(config))); err != nil {
		return nil, nil, err
	}
	if said, err := nbgrader("generate_assignment").CombinedOutput(); err != nil {
		return nil, nil, fmt.Errorf("%w\n%s", err, said)
	}
	return nbgrader("autograde"), func() (passed float64, err error) {
		marked, err := filepath.Glob(c.in("autograded", "*", "lab", "lab.ipynb"))
		for _, path := range marked {
			content, readErr := os.ReadFile(path)
			passed, err = passed+float64(strings.Count(string(content), `"nnlab_check": "correct"`)), errors.Join(err, readErr)
		}
		return passed, err
	}, nil
}
