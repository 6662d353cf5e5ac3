package mark

import (
	"context"
	"time"

	"github.com/nnlab-go/course/nnlab/cmd/internal/kernel/cells"
)

// build returns a binary that has the program, and its turn there.
func (m *machine) build(program cells.Program) (binary string, turn int, err error) {
	for {
		batch := m.plan.BatchOf(program)
		binary, err = m.buildBatch(batch)
		if err == nil || len(batch) == 1 {
			return binary, batch.TurnOf(program), err
		}
		m.plan.Halve(batch)
	}
}

// buildBatch works outside the sandbox, where no student can touch the result. The compiler
// runs none of the code, and is given no file but the source.
func (m *machine) buildBatch(batch cells.Batch) (string, error) {
	const patience = 5 * time.Minute
	files, err := filesOf(batch.Source(turnVariable))
	if err != nil {
		return "", err
	}
	ctx, cancel := context.WithTimeout(m.ctx, patience)
	defer cancel()
	builder := m.Builder
	builder.Under = []string{"/bin/sh", "-c", `ulimit -v 6000000; ulimit -f 1000000; ulimit -t 120; exec "$@"`, "sh"}
	return builder.Build(ctx, files)
}
