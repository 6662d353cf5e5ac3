package publish

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/nnlab-go/course/nnlab/cmd/internal/install"
	"github.com/nnlab-go/course/nnlab/internal/npm"
)

const licencesFile = "licences.txt"

func (s *site) addLicence(of string, texts ...string) {
	s.licences[of] = strings.TrimSpace(strings.Join(texts, "\n\n"))
}

var licenceName = regexp.MustCompile(`(?i)^(licen[cs]e|copying|notice|patents|sources\.md|gpl)`)

// addLicencesIn adds the terms that lie in some folders.
func (s *site) addLicencesIn(of string, folders ...string) error {
	var texts []string
	for _, folder := range folders {
		entries, _ := os.ReadDir(folder) // finding none is the error
		for _, entry := range entries {
			if text, err := os.ReadFile(filepath.Join(folder, entry.Name())); licenceName.MatchString(entry.Name()) && err == nil {
				texts = append(texts, string(text))
			}
		}
	}
	if texts == nil {
		return fmt.Errorf("the licence of %s was not found", of)
	}
	s.addLicence(of, texts...)
	return nil
}

func (s *site) addGoLicences(wasm install.Wasm) error {
	err := errors.Join(
		s.addLicencesIn("Go", wasm.GoRoot, filepath.Dir(wasm.GoRoot)), // Homebrew keeps it a folder up
		s.addLicencesIn("nnlab, its tables and its digits", wasm.Source, filepath.Join(wasm.Source, "data"), filepath.Join(wasm.Source, "images")),
	)
	for _, p := range slices.Concat(wasm.ForCells, wasm.InNnlab) {
		if m := p.Module; m != nil && m.Version != "" && s.licences[m.Path] == "" {
			err = errors.Join(err, s.addLicencesIn(m.Path, m.Dir))
		}
	}
	return err
}

func (s *site) addNpmLicence(p npm.Package, files ...string) error {
	var texts []string
	for _, name := range files {
		text, err := p.Read(name)
		if err != nil {
			return err
		}
		texts = append(texts, string(text))
	}
	s.addLicence(p.Version, texts...)
	return nil
}

func (s *site) addTypesetterLicences() error {
	s.addLicence("pandoc 3.10", "Under the GNU General Public License, version 2 or later, whose text is given with nnlab's tables.",
		"Its source: https://github.com/jgm/pandoc/tree/3.10")
	s.addLicence(typstWasm.Version+", which holds typst", "Under the Apache License 2.0, whose text is given with echarts.",
		"Its source: https://github.com/Myriad-Dreamin/typst.ts and https://github.com/typst/typst")
	return errors.Join(s.addNpmLicence(pandocWasm, "LICENSE"), s.addNpmLicence(wasiShim, "LICENSE-MIT"))
}

// addLicences writes all that the other steps have gathered.
func (s *site) addLicences() error {
	// The mark at its start tells browsers that it is UTF-8.
	text := []byte("\uFEFFThe licences of what this site holds. Those of JupyterLab and its libraries are in build/third-party-licenses.json.\n")
	for _, of := range slices.Sorted(maps.Keys(s.licences)) {
		text = fmt.Appendf(text, "\n\n======== %s ========\n\n%s\n", of, s.licences[of])
	}
	s.files[licencesFile] = text
	return nil
}
