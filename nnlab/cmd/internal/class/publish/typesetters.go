package publish

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/image/font/sfnt"

	"github.com/nnlab-go/course/nnlab/cmd/internal/install"
	"github.com/nnlab-go/course/nnlab/cmd/internal/lite"
	"github.com/nnlab-go/course/nnlab/internal/npm"
)

// Pandoc and typst as WebAssembly, and the system calls that pandoc needs.
var (
	pandocWasm = npm.Package{
		Version: "pandoc-wasm@1.1.0", Files: []string{"LICENSE", "src/core.js", "src/pandoc.wasm"},
		SHA256: "244dfd1573330f1124e1949c68b0258fed5dbfdb3221f30f4c1081aef64a9afe",
	}
	typstWasm = npm.Package{
		Version: "@myriaddreamin/typst-ts-web-compiler@0.7.0", Files: []string{"pkg/typst_ts_web_compiler.mjs", "pkg/typst_ts_web_compiler_bg.wasm"},
		SHA256: "49ab707540c503a9d527638547a5ed76dcf9da3cd3a654fa4a2586e4cbb6aeb3",
	}
	wasiShim = npm.Package{
		Version: "@bjorn3/browser_wasi_shim@0.4.2",
		Files: strings.Fields(`LICENSE-MIT dist/debug.js dist/fd.js dist/fs_mem.js dist/fs_opfs.js
			dist/index.js dist/strace.js dist/wasi.js dist/wasi_defs.js`),
		SHA256: "9be3db14e123f7079b2f08883a01aa5f933de3f174f961daea69787d03fd64f2",
	}
)

// addTypesetters adds what a hand-in needs.
func (s *site) addTypesetters() error {
	scripts, programs := map[string][]byte{"typeset.js": lite.Script("typeset")}, map[string][]byte{}
	for program, p := range map[string]npm.Package{"/site/pandoc": pandocWasm, "/site/typst": typstWasm, "": wasiShim} {
		if err := p.Fetch(s.ctx); err != nil {
			return err
		}
		for _, name := range p.Files {
			content, err := p.Read(name)
			if err != nil {
				return err
			}
			switch stem, ending, _ := strings.Cut(path.Base(name), "."); ending {
			case "wasm":
				programs[program] = content
			case "js", "mjs": // not every server knows .mjs for a script
				scripts[stem+".js"] = bytes.ReplaceAll(content, []byte(`"@bjorn3/browser_wasi_shim"`), []byte(`"./index.js"`))
			}
		}
	}
	s.settings["typeset"] = s.parts.addScripts(scripts)
	return errors.Join(s.parts.add(programs, false), s.addFonts(), s.addTypesetterLicences())
}

// reportFonts matches the full names of those that report/layout/style.typ asks for.
var reportFonts = regexp.MustCompile(`^(Libertinus Serif|New ?C(omputer)? ?M(odern)? ?Math|DejaVu Sans Mono)`)

// addFonts adds the fonts of a PDF. They are inside the typst program, but not its WebAssembly, and come in no package of their own.
func (s *site) addFonts() error {
	typst, err := s.setup.Provide(s.ctx, install.Typst)
	if err != nil {
		return err
	}
	program, err := os.ReadFile(typst)
	if err != nil {
		return err
	}
	fonts := map[string][]byte{}
	for _, file := range fontsIn(program) {
		font, _ := sfnt.Parse(file) // fontsIn has parsed it
		say := func(id sfnt.NameID) string {
			text, _ := font.Name(nil, id) // a font need not have each
			return text
		}
		if name := say(sfnt.NameIDFull); reportFonts.MatchString(name) {
			fonts["/site/typst-fonts/"+name+".otf"] = file
			s.addLicence("The font "+name, say(sfnt.NameIDCopyright), say(sfnt.NameIDLicense), say(sfnt.NameIDLicenseURL))
		}
	}
	if len(fonts) == 0 {
		return fmt.Errorf("%s has no fonts inside it, which a site needs: take that typst off the PATH, and nnlab will install its own", typst)
	}
	return s.parts.add(fonts, false)
}

// fontsIn finds the OpenType files inside another file.
func fontsIn(file []byte) (fonts [][]byte) {
	for _, signature := range []string{"OTTO\x00", "\x00\x01\x00\x00\x00"} {
		for rest := file; ; rest = rest[1:] {
			at := bytes.Index(rest, []byte(signature))
			if at < 0 {
				break
			}
			rest = rest[at:]
			if font := fontAt(rest); font != nil {
				fonts = append(fonts, font)
			}
		}
	}
	return fonts
}

// fontAt returns the font with which data starts, or nil. A font's list of tables tells where it ends.
func fontAt(data []byte) []byte {
	const header, entry, mostTables = 12, 16, 255
	if len(data) < header+entry*mostTables || !bytes.Contains(data[:header+entry*int(data[5])], []byte("cmap")) {
		return nil
	}
	end := 0
	for table := range slices.Chunk(data[header:][:entry*int(data[5])], entry) {
		end = max(end, int(binary.BigEndian.Uint32(table[8:]))+int(binary.BigEndian.Uint32(table[12:])))
	}
	font := data[:min(end, len(data))]
	if _, err := sfnt.Parse(font); err != nil {
		return nil
	}
	return font
}
