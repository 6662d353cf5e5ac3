package cells

import (
	"testing"

	"github.com/nnlab-go/course/nnlab/cmd/internal/e2e"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
)

const keptValues = `import (
	"math/rand"

	"github.com/nnlab-go/course/nnlab/macgregor"
	"github.com/nnlab-go/course/nnlab/workspace"
)

var lp *macgregor.NeuronParams
var _ = nnlab.Keep("lp", &lp)
var ws *workspace.MacGregor
var _ = nnlab.Keep("ws", &ws)
var start time.Time
var _ = nnlab.Keep("start", &start)
var dice = rand.New(rand.NewSource(1))
var _ = nnlab.Keep("dice", &dice)
var report []any
var _ = nnlab.Keep("report", &report)

%%
ws = workspace.NewMacGregor(1)
lp = ws.LayerParams(ws.InsertLayer("cells", 2, 2))
start = time.Now()
dice.Int()
report = append(report, "What I found", nnlab.Lines([]int{1, 2}, []int{3, 4}), nnlab.Dataset("wages").Head(2))`

func TestAKeptValueIsTheSameInTheNextCell(t *testing.T) {
	t.Parallel()
	k := e2e.StartKernel(t)
	k.Succeeds(t, keptValues)
	k.Succeeds(t, "%%\nlp.Adaptation = 0.125")
	got := k.Succeeds(t, `%%
fresh := rand.New(rand.NewSource(1))
fresh.Int()
fmt.Println(ws.LayerParams(ws.Layer("cells")).Adaptation, dice.Int() == fresh.Int())
fmt.Println(start == start.Round(0), time.Since(start) > 0, start.Location() == time.Local)
nnlab.Show(report[0], report[2])`)
	testkit.Contains(t, got, "0.125 true\ntrue true true\nWhat I found", "wages")
}
