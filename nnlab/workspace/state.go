package workspace

// plainState is the state of a paradigm that has only variables and weights.
type plainState struct {
	Layers        []map[Variable][]float64 `json:"Layers"`
	Weights       [][][]float64            `json:"Weights"` // of each tract, a row for each receiver
	WeightsFollow bool                     `json:"WeightsFollow,omitempty"`
}

func (s plainState) plain() plainState { return s }

// weightsFollow reports whether a state leaves its weights to the bulk of the file.
func weightsFollow(state any) bool {
	s, ok := state.(interface{ plain() plainState })
	return ok && s.plain().WeightsFollow
}

func (w *Workspace) plainState() plainState {
	s := plainState{WeightsFollow: w.isLarge()}
	for _, l := range w.Layers() {
		values := map[Variable][]float64{}
		for _, v := range w.paradigm.variables() {
			values[Variable(v.Name)] = l.Values(Variable(v.Name))
		}
		s.Layers = append(s.Layers, values)
	}
	if s.WeightsFollow {
		return s
	}
	for _, t := range w.Tracts() {
		s.Weights = append(s.Weights, t.Weights())
	}
	return s
}

// decoded returns the state that a file holds.
func decoded[S any](decode func(any)) (state S) {
	decode(&state)
	return state
}

func (w *Workspace) restorePlain(s plainState) {
	sameCount("layers of nodes", len(s.Layers), len(w.layers))
	for i, l := range w.Layers() {
		for _, v := range w.paradigm.variables() {
			l.Set(Variable(v.Name), s.Layers[i][Variable(v.Name)]...)
		}
	}
	if s.WeightsFollow {
		return
	}
	sameCount("weight matrices", len(s.Weights), len(w.tracts))
	for i, t := range w.Tracts() {
		t.SetWeights(s.Weights[i])
	}
}
