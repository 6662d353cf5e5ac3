package workspace

// plainState is the state of a paradigm that has only variables and weights.
type plainState struct {
	Layers  []map[Variable][]float64
	Weights [][][]float64 // of each tract, a row for each receiver
}

func (w *Workspace) plainState() plainState {
	var s plainState
	for _, l := range w.Layers() {
		values := map[Variable][]float64{}
		for _, v := range w.paradigm.variables() {
			values[Variable(v.Name)] = l.Values(Variable(v.Name))
		}
		s.Layers = append(s.Layers, values)
	}
	for _, t := range w.Tracts() {
		s.Weights = append(s.Weights, t.Weights())
	}
	return s
}

func (w *Workspace) restorePlainState(decode func(any)) {
	var s plainState
	decode(&s)
	w.restorePlain(s)
}

func (w *Workspace) restorePlain(s plainState) {
	sameCount("layers of nodes", len(s.Layers), len(w.layers))
	sameCount("weight matrices", len(s.Weights), len(w.tracts))
	for i, l := range w.Layers() {
		for _, v := range w.paradigm.variables() {
			l.Set(Variable(v.Name), s.Layers[i][Variable(v.Name)]...)
		}
	}
	for i, t := range w.Tracts() {
		t.SetWeights(s.Weights[i])
	}
}
