package publish

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/nnlab-go/course/nnlab/cmd/internal/install"
	"github.com/nnlab-go/course/nnlab/cmd/internal/lite"
	"github.com/nnlab-go/course/nnlab/cmd/internal/lite/library"
	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/internal/web"
)

// everyday are the standard packages that are at hand offline too, as the lessons' are.
var everyday = strings.Fields(`cmp errors flag fmt maps math math/rand math/rand/v2 os slices sort strconv strings time`)

// others are what cells can import beside those and the toolkit.
var others = strings.Fields(`
	bufio bytes container/heap container/list context encoding/base64 encoding/csv encoding/hex encoding/json
	hash/fnv html image image/color image/draw image/gif image/jpeg image/png io io/fs io/ioutil iter log
	math/big math/bits math/cmplx path path/filepath reflect regexp runtime/debug sync sync/atomic
	testing text/tabwriter text/template unicode unicode/utf8
	gonum.org/v1/gonum/floats gonum.org/v1/gonum/mat gonum.org/v1/gonum/optimize gonum.org/v1/gonum/stat gonum.org/v1/gonum/stat/distuv
	gonum.org/v1/plot gonum.org/v1/plot/palette/moreland gonum.org/v1/plot/plotter gonum.org/v1/plot/plotutil
	github.com/go-echarts/go-echarts/v2/charts github.com/go-echarts/go-echarts/v2/components`)

// Lessons use the toolkit's packages, but for those that the nnlab program uses for them, which bring large libraries.
var (
	inLessons    = regexp.MustCompile(`/course/nnlab\b`)
	drawsOrReads = regexp.MustCompile(`gonum\.org/v1/plot|excelize|x/image`)
)

// addGo adds the compiler, the linker, the nnlab program and the packages.
func (s *site) addGo() error {
	wasm, err := s.setup.BuildWasm(s.ctx, slices.Concat(everyday, others)...)
	if err != nil {
		return err
	}
	programs := map[string][]byte{}
	read := func(path ...string) []byte {
		content, readErr := os.ReadFile(filepath.Join(path...))
		err = errors.Join(err, readErr)
		return content
	}
	programs["/site/compile"], programs["/site/link"] = read(wasm.Compile), read(wasm.Link)
	programs["/site/first"], programs["/site/nnlab"] = read(wasm.First), read(wasm.Full)
	programs["/site/process.js"] = append(read(wasm.GoRoot, "lib", "wasm", "wasm_exec.js"), lite.Script("process")...)
	if err != nil {
		return err
	}
	programs["/site/compile"], programs["/site/link"] = fitTool(programs["/site/compile"]), fitTool(programs["/site/link"])
	return errors.Join(s.parts.add(programs, true), s.addPackages(wasm.ForCells), s.addFigureScripts(wasm.Assets), s.addGoLicences(wasm))
}

func (s *site) addPackages(packages []install.WasmPackage) error {
	packages = slices.DeleteFunc(slices.Clone(packages), func(p install.WasmPackage) bool { return p.Export == "" }) // unsafe
	index := library.Index{}
	for _, p := range packages {
		index[p.ImportPath] = library.Package{Name: p.Name, Imports: p.Imports}
	}
	named := slices.Clone(everyday)
	for _, p := range packages {
		if inLessons.MatchString(p.ImportPath) && !drawsOrReads.MatchString(strings.Join(index.Linked(p.ImportPath), " ")) {
			named = append(named, p.ImportPath)
		}
	}
	ofLessons := index.Linked(named...)

	early, late := map[string][]byte{}, map[string][]byte{}
	early[library.IndexFile], _ = json.Marshal(index) // it holds only strings
	for _, p := range packages {
		files := late
		if slices.Contains(ofLessons, p.ImportPath) {
			files = early
		}
		if err := addPackage(files, p); err != nil {
			return fmt.Errorf("%s: %w", p.ImportPath, err)
		}
	}
	return errors.Join(s.parts.add(early, true), s.parts.add(late, false))
}

func addPackage(files map[string][]byte, p install.WasmPackage) error {
	archive, err := os.ReadFile(p.Export)
	if err != nil {
		return err
	}
	exports, object, err := library.Split(archive)
	files[library.FileOf(p.ImportPath, library.Object)] = object
	if err != nil || !library.IsPublic(p.ImportPath) {
		return err
	}
	files[library.FileOf(p.ImportPath, library.Exports)] = exports
	files[library.FileOf(p.ImportPath, library.Docs)], err = library.DocsOf(lists.Map(p.GoFiles, func(name string) string { return filepath.Join(p.Dir, name) })...)
	return err
}

// addFigureScripts adds them twice: for the page, and for the nnlab program to put into reports.
func (s *site) addFigureScripts(assets web.Assets) error {
	folder, err := os.MkdirTemp("", "nnlab-assets-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	if err := assets.Place(folder); err != nil {
		return err
	}
	placed, placedErr := readAll(folder)
	s.settings["live"], s.settings["liveScripts"] = s.parts.addScripts(placed), slices.Sorted(maps.Keys(placed))

	made, madeErr := readAll(assets.Made)
	echarts, echartsErr := web.EChartsPackage.Read(web.EChartsScript)
	forReports := map[string][]byte{"/site/cache/" + web.EChartsPackage.InCache(web.EChartsScript): echarts}
	for name, content := range made {
		forReports["/site/"+web.MadeFolder+"/"+name] = content
	}
	return errors.Join(placedErr, madeErr, echartsErr, s.parts.add(forReports, false), s.addNpmLicence(web.EChartsPackage, "LICENSE", "NOTICE"))
}
