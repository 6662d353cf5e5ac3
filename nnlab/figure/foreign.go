package figure

import "errors"

// Foreign is a chart that was made with gonum/plot or go-echarts directly, as that
// library wrote it.
type Foreign struct {
	Files         map[string][]byte // gonum/plot's, by format: "png", and "svg" or "pdf"
	Options       []byte            // go-echarts' JSON
	Width, Height float64           // in screen pixels
}

func (f Foreign) check() error {
	if len(f.Files["png"]) == 0 && len(f.Options) == 0 {
		return errors.New("the chart could not be written: look for NaN or an infinity in its data")
	}
	return nil
}

func (f Foreign) describe() string {
	if len(f.Options) > 0 {
		return "A go-echarts chart"
	}
	return "A gonum plot"
}

func (f Foreign) plainText() string { return "[" + f.describe() + "]" }
