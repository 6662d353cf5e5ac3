package workbench

import (
	"reflect"
	"slices"

	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/internal/params"
)

// A parameterSet is a struct of parameters, with the action that sets one of them.
type parameterSet struct {
	expression
	title  string
	action Action
}

// parameterSets lists the parameters of the workspace, and of its layers and tracts if they have any.
func (b *bench) parameterSets() []parameterSet {
	ws := b.ws()
	sets := []parameterSet{{expression{code: b.name + ".Params", value: b.ownParameters()}, "Workspace", Action{Do: "workspace parameter"}}}
	if at := slices.IndexFunc(layerParams, ws.has); at >= 0 {
		for i, l := range b.Layers() {
			sets = append(sets, parameterSet{ws.call(layerParams[at], b.layer(i)), "Layer " + l.Name(), Action{Do: "layer parameter", Index: i}})
		}
	}
	if at := slices.IndexFunc(tractParams, ws.has); at >= 0 {
		for i, t := range b.Tracts() {
			sets = append(sets, parameterSet{ws.call(tractParams[at], b.tract(i)), tractTitle(t), Action{Do: "tract parameter", Index: i}})
		}
	}
	return sets
}

func (b *bench) setParameter(a Action) {
	for _, set := range b.parameterSets() {
		for _, spec := range params.Of(set.value) {
			if set.action.Do == a.Do && set.action.Index == a.Index && spec.Name == a.Name {
				b.assign(set, spec, a.parameter(spec))
				return
			}
		}
	}
	mistake.Panicf("there is no %s %q", a.Do, a.Name)
}

// parameter reads the number that was typed for one.
func (a Action) parameter(spec params.Spec) float64 {
	if spec.Kind == reflect.Float64 {
		return a.number(0, spec.Name)
	}
	return float64(a.whole(0, spec.Name))
}

func (b *bench) assign(set parameterSet, spec params.Spec, value float64) {
	mistake.Check(spec.Check(value))
	spec.Set(set.value, value)
	field := set.code + "." + spec.Name
	assigned := reflect.ValueOf(set.value).Elem().FieldByName(spec.Name).Interface()
	b.write(statement{code: field + " = " + literal(assigned).code, uses: set.uses, sets: field})
}

// steps reads a whole parameter of the workspace, or gives 0 if it has none of that name.
func (b *bench) steps(parameter string) int {
	if field := reflect.ValueOf(b.ownParameters()).Elem().FieldByName(parameter); field.IsValid() {
		return int(field.Int())
	}
	return 0
}

func (b *bench) ownParameters() any {
	return reflect.ValueOf(b.ws().value).Elem().FieldByName("Params").Addr().Interface()
}
