package tracelink

// LayerParams are the parameters of a layer.
type LayerParams struct {
	Active      int     `default:"10" min:"1" max:"4096" meaning:"k: how many units inhibition tries to keep active; a small layer starts with a sixth of its units"`
	Temperature float64 `default:"0.2" min:"0.001" max:"100" meaning:"how much chance there is in a unit's firing"`
}

// TractParams are the parameters of a tract.
type TractParams struct {
	Acquisition   float64 `default:"0.4" min:"0" max:"1" meaning:"the learning rate for a pattern that is imposed"`
	Consolidation float64 `default:"0" min:"0" max:"1" meaning:"the learning rate for a pattern that the net replays"`
	Unlearning    float64 `default:"0.75" min:"0" max:"10" meaning:"what an active unit's weight from a silent one loses, as a share of the rate"`
}

// MaxUnits is the most units in one net.
const MaxUnits = 4096

// The usual layout, which [New] builds.
const (
	TraceRows    = 10
	TraceColumns = 20
	LinkRows     = 6
	LinkColumns  = 7
)

// MakeSlow gives a tract the rates of the neocortex, from trace to trace.
func (p *TractParams) MakeSlow() { p.Acquisition, p.Consolidation = 0.06, 0.0025 }
