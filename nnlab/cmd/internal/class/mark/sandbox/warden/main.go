// Warden runs one cell inside the sandbox. It reads a job, says that it has started, and
// then gives the result. Meanwhile it does the cell's jobs, such as loading a table.
package main

import (
	"bufio"
	"bytes"
	"context"
	"crypto/rand"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"github.com/nnlab-go/course/nnlab/cmd/internal/class/mark/sandbox"
	"github.com/nnlab-go/course/nnlab/exercise/marked"
	"github.com/nnlab-go/course/nnlab/internal/backend"
	"github.com/nnlab-go/course/nnlab/internal/cell"
	"github.com/nnlab-go/course/nnlab/internal/disk"
)

func main() {
	var job sandbox.Job
	replies := gob.NewEncoder(os.Stdout)
	must(gob.NewDecoder(os.Stdin).Decode(&job))
	must(errors.Join(os.MkdirAll(sandbox.Work, 0o700), os.Mkdir("/tmp", 0o700), os.Setenv(disk.CacheEnv, "/cache")))
	must(errors.Join(serveJobs(), setLimits(job.Limits), replies.Encode(true)))
	placeFiles(job.Files)
	must(replies.Encode(run(job.Turn, job.Limits)))
}

func must(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

const standby = sandbox.Kernel + "/standby"

func serveJobs() error {
	var pipes []*os.File
	for _, path := range []string{standby + backend.RequestsPipe, standby + backend.RepliesPipe} {
		made := syscall.Mkfifo(path, 0o600)
		pipe, err := os.OpenFile(path, os.O_RDWR, 0)
		if err := errors.Join(made, err); err != nil {
			return err
		}
		pipes = append(pipes, pipe)
	}
	go func() { must(backend.Serve(pipes[0], pipes[1])) }()
	return nil
}

// setLimits sets them on the warden, from whom the cell inherits its own.
func setLimits(l sandbox.Limits) (err error) {
	const reservedByGo = 1500 << 20 // addresses that a Go program takes and does not use
	for resource, most := range map[int]int64{
		syscall.RLIMIT_CPU: int64(l.Time.Seconds() + 0.999), syscall.RLIMIT_DATA: l.Memory, syscall.RLIMIT_AS: l.Memory + reservedByGo,
		syscall.RLIMIT_FSIZE: l.Disk, syscall.RLIMIT_NOFILE: 256, syscall.RLIMIT_CORE: 0,
	} {
		err = errors.Join(err, syscall.Setrlimit(resource, &syscall.Rlimit{Cur: uint64(most), Max: uint64(most)}))
	}
	return err
}

const mostPrinted = 20e6 // bytes

func run(turn int, limits sandbox.Limits) sandbox.Result {
	ctx, stop := context.WithCancelCause(context.Background())
	defer stop(nil)
	flooded := errors.New("flooded")
	stdout := &printed{onFlood: func() { stop(flooded) }}
	stderr := &printed{onFlood: stdout.onFlood}

	secret := rand.Text()
	secretOut, secretIn, secretErr := os.Pipe()
	verdictsOut, verdictsIn, verdictsErr := os.Pipe()
	_, writeErr := secretIn.WriteString(secret)
	must(errors.Join(secretErr, verdictsErr, writeErr, secretIn.Close()))
	verdicts := make(chan []sandbox.Verdict)
	go func() { verdicts <- readVerdicts(verdictsOut, secret) }()

	cmd := exec.CommandContext(ctx, sandbox.Program)
	cmd.Dir, cmd.Stdout, cmd.Stderr, cmd.ExtraFiles = sandbox.Work, stdout, stderr, []*os.File{secretOut, verdictsIn}
	cmd.Env = []string{
		fmt.Sprint(marked.Env, "=", turn), cell.RelayEnv + "=1", cell.UnattendedEnv + "=1", backend.StandbyEnv + "=" + standby, disk.CacheEnv + "=/cache",
		"GONB_TMP_DIR=" + sandbox.Kernel, "GONB_PIPE=/dev/null", "HOME=/home/student",
		"GOMAXPROCS=1", "GODEBUG=randautoseed=0", fmt.Sprint("GOMEMLIMIT=", limits.Memory*3/4),
	}
	must(cmd.Start())
	go stopIfIdle(cmd.Process.Pid, limits.Time, stop)
	err := cmd.Wait()
	verdictsIn.Close()
	report, reportErr := os.ReadFile(filepath.Join(sandbox.Kernel, cell.ReportFile))
	result := sandbox.Result{Mistake: fmt.Sprintf("%.2000s", report), LeftEarly: reportErr != nil, Stderr: stderr.start.String(), Verdicts: <-verdicts}
	if err == nil {
		result.Files, err = gatherFiles(limits.Disk)
	}
	if err == nil {
		return result
	}
	result.Exit = err.Error()
	switch {
	case errors.Is(context.Cause(ctx), flooded):
		result.Stopped = sandbox.TooMuchText
	case ctx.Err() != nil, usedItsTime(cmd.ProcessState, limits):
		result.Stopped = sandbox.TooLong
	case noMemory.MatchString(result.Stderr):
		result.Stopped = sandbox.TooMuchMemory
	case errors.Is(err, errTooMuch), isDiskFull():
		result.Stopped = sandbox.TooMuchDisk
	}
	return result
}

// stopIfIdle stops a cell that waits for longer than its limit. It counts only the seconds in which
// neither the cell nor its jobs did any work to speak of, so a busy machine stops no one.
func stopIfIdle(pid int, limit time.Duration, stop context.CancelCauseFunc) {
	const leastWork = 10 * time.Millisecond
	var idle, before time.Duration
	for idle <= limit {
		time.Sleep(time.Second)
		used := processorTime(pid) + processorTime(os.Getpid())
		if used-before < leastWork {
			idle += time.Second
		}
		before = used
	}
	stop(nil)
}

func processorTime(pid int) time.Duration {
	var used unix.Timespec
	_ = unix.ClockGettime(int32(^pid<<3|2), &used) // Linux's number for a process's clock; one that has ended gives 0
	return time.Duration(used.Nano())
}

// usedItsTime allows for the system, which enforces the limit by a coarser count than it reports.
func usedItsTime(ended *os.ProcessState, limits sandbox.Limits) bool {
	return !ended.Exited() && ended.UserTime()+ended.SystemTime() >= limits.Time/2
}

var noMemory = regexp.MustCompile(`fatal error: .*(out of memory|cannot allocate memory)`)

// printed counts what a cell prints, and keeps the start.
type printed struct {
	start   bytes.Buffer
	size    int
	onFlood func()
}

func (p *printed) Write(text []byte) (int, error) {
	const kept = 8000
	p.start.Write(text[:min(len(text), kept-p.start.Len())])
	p.size += len(text)
	if p.size > mostPrinted {
		p.onFlood()
	}
	return len(text), nil
}

func readVerdicts(pipe io.Reader, secret string) (verdicts []sandbox.Verdict) {
	lines := bufio.NewScanner(io.LimitReader(pipe, 1e6))
	for lines.Scan() {
		var v sandbox.Verdict
		var given string
		_, err := fmt.Fscanf(strings.NewReader(lines.Text()+"\n"), marked.Verdict, &given, &v.Call, &v.Position, &v.Exercise, &v.Outcome, &v.Message)
		if err == nil && given == secret {
			verdicts = append(verdicts, v)
		}
	}
	_, _ = io.Copy(io.Discard, pipe) // or the cell would wait
	return verdicts
}
