package cells

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/nnlab-go/course/nnlab/cmd/internal/e2e"
	"github.com/nnlab-go/course/nnlab/cmd/internal/kernel"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
)

func TestAKernelThatIsKilledStartsAgainAndSaysWhatItForgot(t *testing.T) {
	t.Parallel()
	// A shell line's parent is GoNB, and GoNB's is the relay.
	for victim, pid := range map[string]string{"GoNB": "$PPID", "the relay": "$(ps -o ppid= -p $PPID)"} {
		t.Run(victim, func(t *testing.T) {
			started, err := kernel.Start(t.Context(), t.TempDir(), e2e.Program(t), "kernel", "--completion")
			e2e.Must(t, err)
			defer started.Close()
			k := e2e.Kernel{Kernel: started}
			k.Succeeds(t, e2e.SetUp+"\nvar net, cue = 1, 2")
			children := strings.Fields(k.Succeeds(t, "!echo $PPID; pgrep -P $PPID gopls || pgrep -P $PPID -f gopls"))
			if len(children) < 2 {
				t.Fatalf("found only the processes %v, and not GoNB and gopls", children)
			}
			if _, err := k.Execute(t.Context(), "!kill -KILL "+pid+"; sleep 300"); err == nil {
				t.Fatal("the kernel went on")
			}
			e2e.Must(t, e2e.Eventually("its processes to end", func() bool { return !isRunning(children[0]) && !isRunning(children[1]) }))

			e2e.Must(t, k.Restart())
			testkit.Contains(t, k.Fails(t, "%%\nprintln(net)"), "has forgotten all that the cells had made (cue, net)", "Run All Above", "undefined: net")
			testkit.Equal(t, "output", k.Succeeds(t, e2e.SetUp+"\n%%\nnnlab.Show(1)"), "1")
		})
	}
}

// isRunning is false for a process that has ended and only waits to be collected.
func isRunning(pid string) bool {
	number, _ := strconv.Atoi(pid)
	status, _ := os.ReadFile(filepath.Join("/proc", pid, "stat"))
	return syscall.Kill(number, 0) == nil && !strings.Contains(string(status), ") Z ")
}

func TestTheSystemMayCleanItsTemporaryFolder(t *testing.T) {
	t.Parallel()
	temporary, err := os.MkdirTemp("", "clean") //nolint:usetesting // the path of t.TempDir may be too long for a socket
	e2e.Must(t, err)
	defer os.RemoveAll(temporary)
	started, err := kernel.Start(t.Context(), t.TempDir(), "env", "TMPDIR="+temporary, e2e.Program(t), "kernel")
	e2e.Must(t, err)
	k := e2e.Kernel{Kernel: started}
	defer k.Close()
	k.Succeeds(t, e2e.SetUp+"\n"+declare("n", "= 3")+"\n%%\nn++")
	e2e.Must(t, os.RemoveAll(temporary))
	testkit.Equal(t, "output", k.Succeeds(t, "%%\nnnlab.Show(n, mail.Address{}.Name == \"\")"), "4 true")

	folder := k.Succeeds(t, "!echo $TMPDIR")
	k.Close()
	if _, err := os.Stat(folder); err == nil {
		t.Errorf("the kernel has left %s behind", folder)
	}
}
