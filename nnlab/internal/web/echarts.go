package web

import (
	"context"

	"github.com/nnlab-go/course/nnlab/internal/npm"
)

// ECharts is the name of the asset that draws live charts.
const ECharts = "echarts"

// EChartsScript is the file of [EChartsPackage] that holds it.
const EChartsScript = "dist/echarts.min.js"

// EChartsPackage is where ECharts comes from.
var EChartsPackage = npm.Package{
	Version: "echarts@6.1.0", Files: []string{EChartsScript, "LICENSE", "NOTICE"},
	SHA256: "65176e1e421f6e2cfef6d5dec1982d2b58713d511dfbb6a8d1ab668f952fd1e7",
}

// FetchECharts puts ECharts in the cache, unless it is there.
func FetchECharts(ctx context.Context) error { return EChartsPackage.Fetch(ctx) }

// HasECharts reports whether ECharts is in the cache.
func HasECharts() bool {
	_, err := EChartsPackage.Read(EChartsScript)
	return err == nil
}
