package workspace

// Inspection is for tools that work with any paradigm, as the workbench does.
type Inspection struct {
	Typed     any // the workspace as its paradigm's own type, such as *Hopfield
	Variables []VariableSpec
}

// VariableSpec describes a [Variable].
type VariableSpec struct {
	Name, Meaning string
	Default       float64
	Range         string  // in words
	Off, On       float64 // drawn dark and light; equal if the variable has no such ends
	Binary        bool    // it has no other values
}

// Inspect tells what a workspace's paradigm has.
func Inspect(w *Workspace) Inspection {
	found := Inspection{Typed: w.paradigm}
	for _, v := range w.paradigm.variables() {
		found.Variables = append(found.Variables, VariableSpec{v.Name, v.Meaning, v.Default, v.Range(), v.off, v.on, v.binary})
	}
	return found
}

// Size counts the nodes of all layers and the weights of all tracts.
func (w *Workspace) Size() (nodes, weights int) {
	for _, l := range w.Layers() {
		nodes += l.Len()
	}
	for _, t := range w.Tracts() {
		weights += t.To().Len() * t.From().Len()
	}
	return nodes, weights
}
