package mark

import (
	"context"
	"slices"
	"time"

	"github.com/nnlab-go/course/nnlab/cmd/internal/kernel/cells"
)

// A batch is some programs of one notebook that are built as one, since building is most of marking.
// Each still runs by itself.
type batch []cells.Program

func (b batch) turnOf(program cells.Program) int {
	return slices.IndexFunc(b, func(p cells.Program) bool { return p.Source == program.Source })
}

func (b batch) source() string {
	if len(b) == 1 {
		return b[0].Source
	}
	return cells.Together(b, turnVariable)
}

// expect puts a program in a batch with those that it resembles.
func (m *machine) expect(program cells.Program) {
	at := slices.IndexFunc(m.batches, func(b batch) bool { return b[0].Resembles(program) })
	switch {
	case at < 0:
		m.batches = append(m.batches, batch{program})
	case m.batches[at].turnOf(program) < 0:
		m.batches[at] = append(m.batches[at], program)
	}
}

// build returns a binary that has the program, and its turn there. A batch that cannot be
// built is halved, so that an error is always the program's own.
func (m *machine) build(program cells.Program) (binary string, turn int, err error) {
	for {
		at := slices.IndexFunc(m.batches, func(b batch) bool { return len(b) > 1 && b.turnOf(program) >= 0 })
		if at < 0 {
			binary, err = m.buildBatch(batch{program})
			return binary, 0, err
		}
		b := m.batches[at]
		binary, err = m.buildBatch(b)
		if err == nil {
			return binary, b.turnOf(program), nil
		}
		m.batches = slices.Replace(m.batches, at, at+1, b[:len(b)/2], b[len(b)/2:])
	}
}

// buildBatch works outside the sandbox, where no student can touch the result. The compiler
// runs none of the code, and is given no file but the source.
func (m *machine) buildBatch(b batch) (string, error) {
	const patience = 5 * time.Minute
	files, err := filesOf(b.source())
	if err != nil {
		return "", err
	}
	ctx, cancel := context.WithTimeout(m.ctx, patience)
	defer cancel()
	builder := m.Builder
	builder.Under = []string{"/bin/sh", "-c", `ulimit -v 6000000; ulimit -f 1000000; ulimit -t 120; exec "$@"`, "sh"}
	return builder.Build(ctx, files)
}
