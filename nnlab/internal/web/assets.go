package web

import (
	"crypto/sha256"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/nnlab-go/course/nnlab/internal/disk"
	"github.com/nnlab-go/course/nnlab/internal/page"
)

//go:embed scripts
var scripts embed.FS

//go:embed runtime.js
var runtime string

// core is the asset that holds the runtime and the widgets of figures.
const core = "nnlab"

// Assets is the embedded assets, ECharts if it has been fetched, and each NAME.js
// in the folder Made. A script hands things to widgets by setting fields of exports.
type Assets struct{ Made string }

// MadeFolder is the name of that folder, which is beside the installed program.
const MadeFolder = "assets"

// Installed returns the assets of the running program.
func Installed() Assets {
	program, _ := os.Executable() // without it there are only fewer assets
	if page.IsThere {
		program = "/site/nnlab"
	}
	return Assets{Made: filepath.Join(filepath.Dir(program), MadeFolder)}
}

func (a Assets) names() []string {
	names := []string{ECharts}
	embedded, _ := scripts.ReadDir("scripts")
	made, _ := os.ReadDir(a.Made)
	for _, entry := range slices.Concat(embedded, made) {
		if name, isScript := strings.CutSuffix(entry.Name(), ".js"); isScript || entry.IsDir() {
			names = append(names, name)
		}
	}
	return names
}

// script returns an asset as the browser gets it.
func (a Assets) script(name string) (string, error) {
	js, css, err := a.source(name)
	style, _ := json.Marshal(css)
	// With exports and module in scope, a library leaves RequireJS and the page's globals alone.
	script := fmt.Sprintf("nnlabLive.define(%q, %s, function (exports, module) {\n%s\n});\n", name, style, js)
	if name == core {
		script = runtime + script
	}
	return script, err
}

func (a Assets) source(name string) (js, css string, err error) {
	if name == ECharts {
		file, err := EChartsPackage.Read(EChartsScript)
		return string(file), "", err
	}
	folder := path.Join("scripts", name)
	entries, err := scripts.ReadDir(folder)
	if err != nil {
		file, err := os.ReadFile(filepath.Join(a.Made, name+".js"))
		return string(file), "", err
	}
	joined := map[string]string{".js": "\"use strict\";\n"}
	for _, entry := range entries {
		file, _ := scripts.ReadFile(path.Join(folder, entry.Name()))
		joined[path.Ext(entry.Name())] += string(file)
	}
	return joined[".js"], joined[".css"], nil
}

// Place writes the assets that can be had into the folder of kernel.json. The core
// lists the others with their hashes, so a browser never asks for one that is
// missing and never uses a stale one.
func (a Assets) Place(folder string) error {
	write := func(name, script string) error {
		return disk.Replace(filepath.Join(folder, name+".js"), []byte(script))
	}
	addresses := map[string]string{}
	for _, name := range a.names() {
		script, err := a.script(name)
		if name == core || errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if err := errors.Join(err, write(name, script)); err != nil {
			return err
		}
		addresses[name] = fmt.Sprintf("%s.js?v=%.6x", name, sha256.Sum256([]byte(script)))
	}
	script, _ := a.script(core)
	list, _ := json.Marshal(addresses)
	return write(core, fmt.Sprintf("%snnlabLive.serve(%s);\n", script, list))
}

// Inline returns the script tags that bring the outputs in html to life with no
// kernel and no network, each script once. They may go anywhere in the page. Outputs
// that need one of the assets in missing keep their pictures.
func (a Assets) Inline(html string) (tags string, missing []string) {
	var names []string
	for _, match := range regexp.MustCompile(`<div\s[^<>]*\bdata-nnlab-needs(?:="([\w\s-]*)")?`).FindAllStringSubmatch(html, -1) {
		for _, name := range append([]string{core}, strings.Fields(match[1])...) {
			if !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	for _, name := range names {
		if script, err := a.script(name); err != nil {
			missing = append(missing, name)
		} else {
			tags += "<script>" + strings.NewReplacer("</script", `<\/script`, "<!--", `\x3C!--`).Replace(script) + "</script>\n"
		}
	}
	return tags, missing
}
