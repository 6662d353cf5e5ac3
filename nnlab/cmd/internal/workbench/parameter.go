package workbench

import (
	"reflect"
	"slices"

	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/internal/params"
)

// A holder is a struct of parameters, with the action that sets one of them.
type holder struct {
	expression
	title  string
	action Action
}

// holders lists the parameters of the workspace, and of its layers and tracts if they have any.
func (b *bench) holders() []holder {
	ws := b.ws()
	holders := []holder{{expression{code: "ws.Params", value: b.ownParameters()}, "Workspace", Action{Do: "workspace parameter"}}}
	if at := slices.IndexFunc(layerParams, ws.has); at >= 0 {
		for i, l := range b.Layers() {
			holders = append(holders, holder{ws.call(layerParams[at], b.layer(i)), "Layer " + l.Name(), Action{Do: "layer parameter", Index: i}})
		}
	}
	if at := slices.IndexFunc(tractParams, ws.has); at >= 0 {
		for i, t := range b.Tracts() {
			holders = append(holders, holder{ws.call(tractParams[at], b.tract(i)), tractTitle(t), Action{Do: "tract parameter", Index: i}})
		}
	}
	return holders
}

func (b *bench) setParameter(a Action) {
	for _, h := range b.holders() {
		specs := params.Of(h.value)
		if i := slices.IndexFunc(specs, func(s params.Spec) bool { return s.Name == a.Name }); i >= 0 && h.action.Do == a.Do && h.action.Index == a.Index {
			b.assign(h, specs[i], typedFor(specs[i], a))
			return
		}
	}
	mistake.Panicf("there is no %s %q", a.Do, a.Name)
}

func typedFor(spec params.Spec, a Action) float64 {
	if spec.Kind == reflect.Float64 {
		return a.number(0, spec.Name)
	}
	return float64(a.whole(0, spec.Name))
}

func (b *bench) assign(h holder, spec params.Spec, value float64) {
	mistake.Check(spec.Check(value))
	spec.Set(h.value, value)
	field := h.code + "." + spec.Name
	assigned := reflect.ValueOf(h.value).Elem().FieldByName(spec.Name).Interface()
	b.write(statement{code: field + " = " + literal(assigned).code, uses: h.uses, sets: field})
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
