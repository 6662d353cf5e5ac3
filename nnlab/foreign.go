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
func foreignChart(thing any, format string) (chart figure.Foreign, ok bool) {
	v := reflect.ValueOf(thing)
	if v.Kind() != reflect.Pointer || v.IsNil() {
		return chart, false
	}
	switch from := v.Type().Elem(); {
	case from.PkgPath() == "gonum.org/v1/plot" && from.Name() == "Plot":
		return gonumPlot(v, format), true
	case strings.HasSuffix(from.PkgPath(), "go-echarts/v2/charts") && v.MethodByName("JSONNotEscaped").IsValid():
		return goECharts(v), true
	}
	return chart, false
}

// gonumPlot has a PNG for the screen and the format that is wanted, or else only a PNG for print.
func gonumPlot(plot reflect.Value, format string) figure.Foreign {
	chart := figure.Foreign{Files: map[string][]byte{}, Width: 768, Height: 528}
	canvases := map[string]reflect.Value{}
	if format == "png" {
		canvases["png"] = drawnForPrint(plot, chart.Width, chart.Height)
	} else {
		canvases["png"] = drawn(plot, chart.Width, chart.Height, "png")
		canvases[format] = drawn(plot, chart.Width, chart.Height, format)
	}
	for format, canvas := range canvases {
		var file bytes.Buffer
		mistake.Must(canvas.Interface().(io.WriterTo).WriteTo(&file))
		chart.Files[format] = file.Bytes()
	}
	return chart
}

const pointsPerPixel = 72.0 / 96

// drawn returns the canvas of plot.WriterTo, for a size in screen pixels.
func drawn(plot reflect.Value, width, height float64, format string) reflect.Value {
	writerTo := plot.MethodByName("WriterTo")
	length := func(pixels float64) reflect.Value {
		return reflect.ValueOf(pixels * pointsPerPixel).Convert(writerTo.Type().In(0))
	}
	results := writerTo.Call([]reflect.Value{length(width), length(height), reflect.ValueOf(format)})
	err, _ := reflect.TypeAssert[error](results[1])
	mistake.Check(err)
	return results[0].Elem()
}

// drawnForPrint draws with 384 dots to the inch. No method of a plot gives a canvas with
// more than 96, so one of four times the size is wiped and told its new resolution.
// A test guards this use of the canvas's private fields.
func drawnForPrint(plot reflect.Value, width, height float64) reflect.Value {
	const zoom = 4
	canvas := drawn(plot, zoom*width, zoom*height, "png")
	dots := canvas.MethodByName("Image").Call(nil)[0].Elem().Elem().FieldByName("Pix").Bytes()
	copy(dots, bytes.Repeat([]byte{0xff}, len(dots)))
	private := canvas.Field(0).Elem()
	*(*int)(private.FieldByName("dpi").Addr().UnsafePointer()) = 96 * zoom
	*(*float64)(private.FieldByName("h").Addr().UnsafePointer()) = height * pointsPerPixel // from which text is placed

	draw := plot.MethodByName("Draw")
	area := reflect.New(draw.Type().In(0)).Elem()
	area.FieldByName("Canvas").Set(canvas)
	area.FieldByName("Max").FieldByName("X").SetFloat(width * pointsPerPixel)
	area.FieldByName("Max").FieldByName("Y").SetFloat(height * pointsPerPixel)
	draw.Call([]reflect.Value{area})
	return canvas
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
