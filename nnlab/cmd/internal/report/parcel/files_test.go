package parcel

import (
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/nnlab-go/course/nnlab/cmd/internal/ipynb"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
)

func TestOnlyWhatIsNamedIsCarried(t *testing.T) {
	home := t.TempDir()
	for name := range strings.FieldsSeq(`up.csv work/a.csv work/private.csv work/key.pem work/six.png work/me.png work/d1.png work/d22.png
		work/pics/0.png work/pics/notes.ipynb work/large.csv`) {
		path := filepath.Join(home, name)
		testkit.Equal(t, "error", errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(name), 0o666)), nil)
	}
	testkit.Equal(t, "error", os.Truncate(filepath.Join(home, "work/large.csv"), MostFiles+1), nil)
	for code, want := range map[string]string{
		`nnlab.Load("./a.csv") // not "private.csv"`:                                       "a.csv",
		`nnlab.Load("../up.csv"); os.ReadFile("key.pem")`:                                  "../up.csv",
		`nnlab.Load("` + home + `/up.csv")`:                                                home + "/up.csv",
		`nnlab.Save(table, "private.csv")`:                                                 "",
		"const folder = `pics`\nnnlab.Pictures(folder); pattern.Draw(\"..\", \".\")":       "pics/0.png",
		`nnlab.Picture(fmt.Sprintf("d%d.png", i))`:                                         "d1.png d22.png",
		`nnlab.Picture("d" + strconv.Itoa(i) + ".png")`:                                    "d1.png d22.png",
		`for _, name := range []string{"six"} { nnlab.Picture(name + ".png"); f("pics") }`: "six.png",
		`nnlab.Load("large.csv")`:                                                          "(large.csv)",
	} {
		files, leftOut := FilesNamedIn([]ipynb.Cell{{Type: ipynb.Code, Source: ipynb.Text(code)}}, filepath.Join(home, "work"))
		got := strings.Join(slices.Sorted(maps.Keys(files)), " ")
		for _, name := range leftOut {
			got += "(" + name + ")"
		}
		testkit.Equal(t, code, got, want)
	}
}
