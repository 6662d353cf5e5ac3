package workbench

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/internal/params"
	"github.com/nnlab-go/course/nnlab/workspace"
)

// Group is some fields under a title.
type Group struct {
	Title  string
	Fields []Field
}

// Field is a value that can be typed or ticked. Action sets it, once it is given what was typed.
type Field struct {
	Name, Value, Help string
	Tick              bool
	Action            Action
}

func (b *bench) groups(f Focus) []Group {
	switch {
	case f.Tab == "Parameters":
		return b.parameterGroups()
	case len(b.Layers()) == 0:
	case f.Tab == "Select":
		return []Group{b.variableGroup(f.Selection)}
	case f.Tab == "Weights":
		return b.weightGroups(f)
	}
	return nil
}

func fieldOf(spec params.Spec, value string, action Action) Field {
	action.Name = spec.Name
	row := spec.Row(spec.Default)
	return Field{
		Name: spec.Name, Value: value, Tick: spec.Kind == reflect.Bool, Action: action,
		Help: fmt.Sprintf("%s (%s; default %s)", spec.Meaning, spec.Range(), row[slices.Index(params.Header(), "default")]),
	}
}

func (b *bench) parameterGroups() []Group {
	var groups []Group
	for _, set := range b.parameterSets() {
		group := Group{Title: set.title}
		for _, spec := range params.Of(set.value) {
			// A setting is shown as it was typed, not rounded as a measured value is.
			group.Fields = append(group.Fields, fieldOf(spec, fmt.Sprintf("%.12g", spec.Get(set.value)), set.action))
		}
		groups = append(groups, group)
	}
	return groups
}

func (b *bench) variableGroup(area Area) Group {
	l := b.layerAt(area.Layer)
	nodes, group := l.Nodes, Group{Title: "All nodes of " + l.Name()}
	if area.Width > 0 {
		nodes = l.Rect(area.X, area.Y, area.Width, area.Height)
		group.Title = fmt.Sprintf("%d × %d nodes of %s", area.Width, area.Height, l.Name())
	}
	if nodes.Len() == 1 {
		group.Title = fmt.Sprintf("Node %d of %s", l.NodeAt(area.X, area.Y).Index(), l.Name())
	}
	for _, spec := range workspace.Inspect(b.Workspace).Variables {
		values := nodes.Values(workspace.Variable(spec.Name))
		field := Field{
			Name: spec.Name, Value: figure.Format(values[0]), Action: Action{Do: "variable", Area: area, Name: spec.Name},
			Help: fmt.Sprintf("%s (%s; default %v)", spec.Meaning, spec.Range, spec.Default),
		}
		if slices.Min(values) != slices.Max(values) {
			field.Value = ""
		}
		if spec.Binary {
			field.Help = fmt.Sprintf("%s (%v or %v)", spec.Meaning, spec.On, spec.Off)
		}
		group.Fields = append(group.Fields, field)
	}
	return group
}

func (b *bench) weightGroups(f Focus) []Group {
	var groups []Group
	to := b.receiver(f).Index()
	for i, t := range b.Tracts() {
		if t.To() != b.layerAt(f.Selection.Layer) {
			continue
		}
		from := 0
		if t.From() == b.layerAt(f.Sender.Layer) {
			from = f.Sender.Node
		}
		groups = append(groups, Group{tractTitle(t), []Field{
			{
				Name: "Weight", Value: figure.Format(t.Weight(to, from)), Help: fmt.Sprintf("to node %d from node %d", to, from),
				Action: Action{Do: "weight", Index: i, Nodes: []int{to, from}},
			},
			{
				Name: "Lesion, %", Value: figure.Format(100 * t.Lesioned()), Help: "of all its weights, cut at random since it last learned",
				Action: Action{Do: "lesion", Index: i},
			},
		}})
	}
	return groups
}
