package nnlab

import (
	"bytes"
	"io"
	"reflect"
	"strconv"
	"strings"

	"github.com/nnlab-go/course/nnlab/figure"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
)

// foreignChart takes what gonum/plot or go-echarts writes for a chart of its own. It
// finds their methods by name, because importing either would slow every cell down.
func foreignChart(thing any, vectorFormat string) (chart figure.Foreign, ok bool) {
	v := reflect.ValueOf(thing)
	if v.Kind() != reflect.Pointer || v.IsNil() {
		return chart, false
	}
	switch from := v.Type().Elem(); {
	case from.PkgPath() == "gonum.org/v1/plot" && from.Name() == "Plot":
		return gonumPlot(v, "png", vectorFormat), true
	case strings.HasSuffix(from.PkgPath(), "go-echarts/v2/charts") && v.MethodByName("JSONNotEscaped").IsValid():
		return goECharts(v), true
	}
	return chart, false
}

func gonumPlot(plot reflect.Value, formats ...string) figure.Foreign {
	const pointsPerPixel = 72.0 / 96
	chart := figure.Foreign{Files: map[string][]byte{}, Width: 768, Height: 528}
	draw := plot.MethodByName("WriterTo")
	length := func(pixels float64) reflect.Value {
		return reflect.ValueOf(pixels * pointsPerPixel).Convert(draw.Type().In(0))
	}
	for _, format := range formats {
		results := draw.Call([]reflect.Value{length(chart.Width), length(chart.Height), reflect.ValueOf(format)})
		err, _ := reflect.TypeAssert[error](results[1])
		mistake.Check(err)
		var file bytes.Buffer
		mistake.Must(results[0].Interface().(io.WriterTo).WriteTo(&file))
		chart.Files[format] = file.Bytes()
	}
	return chart
}

func goECharts(chart reflect.Value) figure.Foreign {
	if c, ok := reflect.TypeAssert[interface{ Validate() }](chart); ok {
		c.Validate() // which also puts the data on the axes
	}
	pixels := func(side string, otherwise float64) float64 {
		size := chart.Elem().FieldByName("Initialization").FieldByName(side).String()
		if n, err := strconv.ParseFloat(strings.TrimSuffix(size, "px"), 64); err == nil && n >= 1 && n <= figure.MaxSize {
			return n
		}
		return otherwise
	}
	options := chart.MethodByName("JSONNotEscaped").Call(nil)[0].String()
	return figure.Foreign{Options: []byte(options), Width: pixels("Width", 900), Height: pixels("Height", 500)}
}
