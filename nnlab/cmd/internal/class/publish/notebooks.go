package publish

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/nnlab-go/course/nnlab/cmd/internal/class"
	"github.com/nnlab-go/course/nnlab/cmd/internal/install"
	"github.com/nnlab-go/course/nnlab/cmd/internal/ipynb"
	"github.com/nnlab-go/course/nnlab/cmd/internal/report"
	"github.com/nnlab-go/course/nnlab/internal/disk"
	"github.com/nnlab-go/course/nnlab/internal/words"
)

// The most that a folder of one's own may hold.
const (
	mostFiles    = 2000
	mostWorkSize = 500_000_000
)

// addNotebooks adds the work folder with which each student starts, and the pages that lead into it.
func (s *site) addNotebooks(siteFolder string) error {
	folder, title := s.Notebooks, "Neural models"
	if folder == "" {
		course, err := os.MkdirTemp("", "nnlab-course-")
		if err != nil {
			return err
		}
		defer os.RemoveAll(course)
		if _, _, err := class.Fill(course, s.Solutions); err != nil {
			return err
		}
		folder = course
	} else if whole, err := filepath.Abs(folder); err == nil {
		title = filepath.Base(whole)
	}
	if info, err := os.Stat(folder); err != nil {
		return disk.Unreadable(folder, err)
	} else if !info.IsDir() || ipynb.NamesIn(folder) == nil {
		return fmt.Errorf("%s is no folder that has notebooks in it", folder)
	}
	names, err := s.namesIn(folder, siteFolder)
	if err != nil {
		return err
	}
	small, large := map[string][]byte{}, map[string][]byte{}
	var sources []report.Source
	for _, name := range names {
		content, nb, err := s.read(folder, name)
		if err != nil {
			return err
		}
		if nb != nil && path.Dir(name) == "." {
			sources = append(sources, report.Source{Notebook: nb, Path: filepath.Join(folder, name)})
		}
		if len(content) < 1_000_000 {
			small["/work/"+name] = content
		} else {
			large["/work/"+name] = content
		}
	}
	if s.Notebooks != "" {
		s.notes = append(s.notes, fmt.Sprintf("Anyone with the address can get all that is in %s: %s.", folder, words.Count(len(names), "file")))
	}
	return errors.Join(s.parts.add(small, true), s.parts.add(large, false), s.addPages(title, sources))
}

// namesIn lists a folder's files, but for hidden ones, links, and the site itself.
func (s *site) namesIn(folder, siteFolder string) (names []string, err error) {
	siteInfo, _ := os.Stat(siteFolder)
	var size int64
	err = fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == "." {
			return err
		}
		info, err := entry.Info()
		isHidden := strings.HasPrefix(entry.Name(), ".")
		switch {
		case err != nil:
			return err
		case entry.IsDir() && (isHidden || os.SameFile(info, siteInfo)):
			return fs.SkipDir
		case entry.IsDir() || isHidden:
		case !entry.Type().IsRegular():
			s.notes = append(s.notes, name+" is a link, and is left out.")
		default:
			names, size = append(names, name), size+info.Size()
		}
		if len(names) > mostFiles || size > mostWorkSize {
			return fmt.Errorf("%s holds too much for a site: the limit is %d files and %d MB", folder, mostFiles, mostWorkSize/1_000_000)
		}
		return nil
	})
	return names, err
}

// read returns a file as it is published, and its notebook if it is one.
func (s *site) read(folder, name string) ([]byte, *ipynb.Notebook, error) {
	file := filepath.Join(folder, name)
	if !strings.EqualFold(path.Ext(name), ".ipynb") {
		content, err := os.ReadFile(file)
		return content, nil, err
	}
	nb, err := ipynb.Read(file)
	if err != nil {
		return nil, nil, err
	}
	if !s.Solutions && slices.ContainsFunc(nb.Cells, hasMarkers) {
		s.notes = append(s.notes, name+" has solutions in it, so its student copy is published. To publish those too, add --solutions.")
		nb, err = nb.StudentCopy()
		if err != nil {
			return nil, nil, fmt.Errorf("%s: %w", file, err)
		}
	}
	content, err := nb.Bytes()
	return content, nb, err
}

// hasMarkers is also true of a marker that is misspelt, so that it stops the student copy.
func hasMarkers(c ipynb.Cell) bool {
	lines, err := c.Lines()
	return err != nil || slices.ContainsFunc(lines, func(l ipynb.Line) bool { return l.IsMarker })
}

// frontPageEnd holds the element in which JupyterLite looks for settings.
const frontPageEnd = `<p class="aside">Run needs nothing but this browser. The first time, it downloads about 35 MB.
Your work stays in the browser, so download it when you stop. <a href="./` + licencesFile + `">Licences</a></p>
<script id="jupyter-config-data" type="application/json">{}</script>
</main>`

func (s *site) addPages(title string, sources []report.Source) error {
	pandoc, err := s.setup.Provide(s.ctx, install.Pandoc)
	if err != nil {
		return err
	}
	exporter := report.Exporter{Options: report.Options{Title: title}, Pandoc: pandoc, Scripts: s.setup.Scripts(s.ctx)}
	exporter.RunAddress = func(notebook string) string {
		// JupyterLite decodes the name twice.
		return "./lab/index.html?path=" + url.QueryEscape(strings.ReplaceAll(notebook, "%", "%25"))
	}
	pages, err := exporter.Site(s.ctx, sources)
	if err != nil {
		return err
	}
	for name, page := range pages {
		if len(page.Content) > mostBytes {
			return fmt.Errorf("%s would be over %d MB: clear some of its notebook's outputs", name, mostBytes/1_000_000)
		}
		s.files[name] = page.Content
	}
	s.files["index.html"] = bytes.Replace(s.files["index.html"], []byte("</main>"), []byte(frontPageEnd), 1)
	return nil
}
