package hub

import (
	"fmt"
	"os"
	"os/exec"
	"os/user"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/nnlab-go/course/nnlab/cmd/internal/e2e"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
)

// Each load is a little over the default limit, and ends by itself if the hub does not end it.
const (
	fillMegabytes = `%%%%
memory := make([]byte, %d<<20)
for i := 0; i < len(memory); i += 4096 {
	memory[i] = 1
}
time.Sleep(%s)
fmt.Println(len(memory) >> 20)`

	shareMemoryOut = `%%
ended := make(chan error)
for range 3 {
	child := exec.Command("python", "-c", "import time; memory = b'x' * 750_000_000; time.sleep(120)")
	child.Start()
	defer child.Process.Kill()
	go func() { ended <- child.Wait() }()
}
fmt.Println(<-ended)`

	startProcesses = `%%
for range 1100 {
	exec.Command("sleep", "120").Start()
}
time.Sleep(2 * time.Minute)`
)

func isHeldToLimits(t *testing.T, hungry, other *e2e.Student) {
	const keep = "var mine = 0\nvar _ = nnlab.Keep(\"mine\", &mine)\n%%\nmine = 7"
	for _, s := range []*e2e.Student{hungry, other} {
		run(t, s, e2e.SetUp)
		run(t, s, keep)
	}
	desktop := startOutsideTheHub(t, hungry)

	testkit.Equal(t, "a large cell within the limit", run(t, hungry, fmt.Sprintf(fillMegabytes, 1000, "time.Second")), "1000")
	testkit.Equal(t, "programs that are too large together", run(t, hungry, shareMemoryOut), "signal: killed")
	for _, cell := range []string{fmt.Sprintf(fillMegabytes, 2500, "2 * time.Minute"), startProcesses} {
		_, err := hungry.Run(cell)
		testkit.Contains(t, fmt.Sprint(err), "at most 2 GB of memory and 1000 processes")
	}
	limits := strings.Join(strings.Fields(run(t, hungry, "!cat /proc/self/limits")), " ")
	testkit.Contains(t, limits, "Max data size 4294967296 4294967296", "Max processes 2000 2000")

	for _, s := range []*e2e.Student{hungry, other} {
		testkit.Equal(t, "the kept value", run(t, s, "%%\nfmt.Println(mine)"), "7")
	}
	e2e.Must(t, desktop.Process.Signal(os.Interrupt))
	testkit.Equal(t, "the end of the account's other program", fmt.Sprint(desktop.Wait()), "signal: interrupt")
}

func startOutsideTheHub(t *testing.T, s *e2e.Student) *exec.Cmd {
	account, err := user.Lookup(s.Name)
	e2e.Must(t, err)
	uid, err := strconv.Atoi(account.Uid)
	e2e.Must(t, err)
	cmd := exec.CommandContext(t.Context(), "sleep", "3600")
	cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: uint32(uid), Gid: uint32(uid)}}
	e2e.Must(t, cmd.Start())
	return cmd
}
