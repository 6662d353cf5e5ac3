// Package web is nnlab's side of the browser.
//
// A live output is a static picture, its data as inert JSON, and a loader. Where
// the scripts can be had, a widget takes the picture's place; elsewhere it stays.
//
// The scripts are assets, each with a name. They are served from the folder of
// kernel.json, or inlined in a page, and never saved in a notebook:
//
//	scripts/NAME/  its .js and .css files, joined in one scope; "nnlab" is always loaded
//	echarts        fetched once, see [FetchECharts]
//	NAME.js        a file that set-up has made, see [Assets]
//
// nnlab.d.ts describes what scripts can call.
package web

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"regexp"
	"strings"
	"sync"
)

//go:embed loader.js
var loaderFile string

// loader is loader.js on one line, since every output repeats it.
var loader = sync.OnceValue(func() string {
	return regexp.MustCompile(`(?m)^\s*(//.*)?\n?|\n`).ReplaceAllString(loaderFile, "")
})

// largestPlain is the most bytes of data that an output holds as they are.
const largestPlain = 8000

// Output returns HTML that shows the fragment static until the named widget can be
// made from data. The widget is made once the assets that it needs have loaded.
func Output(widget, static string, data any, needs ...string) (string, error) {
	inert, err := json.Marshal(data) // it escapes <, so no text can end the script
	if len(inert) > largestPlain {
		inert = []byte(`{"deflated":"` + Pack(inert) + `"}`)
	}
	return fmt.Sprintf(`<div data-nnlab-widget="%s" data-nnlab-needs="%s"><div>%s</div><script type="application/json">%s</script><script>%s</script></div>`,
		widget, strings.Join(needs, " "), static, inert, loader()), err
}
