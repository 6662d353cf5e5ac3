package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/alecthomas/kong"

	"github.com/nnlab-go/course/nnlab/digits"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
)

func printedByData(args ...string) (out, remarks string, err error) {
	var c dataCommand
	mistake.Must(mistake.Must(kong.New(&c)).Parse(args))
	var stdout, stderr strings.Builder
	err = c.print(&stdout, &stderr)
	return stdout.String(), stderr.String(), err
}

func TestDataOnATable(t *testing.T) {
	path := filepath.Join(t.TempDir(), "t.csv")
	mistake.Check(os.WriteFile(path, []byte("Title\r\nname;a;b\r\n;i;o\r\nJos\xe9;1,5;-99\r\n=Bob;2;3\r\n"), 0o666))
	_, _, err := printedByData(path)
	testkit.Contains(t, fmt.Sprint(err), `--encoding="windows-1252"`)

	out, remarks, _ := printedByData(path, "--encoding=windows-1252", "--missing=-99", "--csv")
	testkit.Equal(t, "clean table", out, "name,a,b\nJosé,1.5,\n'=Bob,2,3\n")
	testkit.Contains(t, remarks, "line 1 as a title")

	out, _, _ = printedByData(path, "--encoding=windows-1252", "--missing=-99")
	testkit.Contains(t, out, "2 rows × 3 columns", "b       number        1  o", "line 1 as a title")
}

func TestDataOnPictures(t *testing.T) {
	const folder = "../../../images"
	seven := mistake.Must(digits.Course([]int{7}))[0].String()
	out, _, _ := printedByData(folder + "/7.png")
	testkit.Equal(t, "pattern", out, seven+"\n")
	out, _, _ = printedByData(folder+"/7.png", "--csv")
	testkit.Equal(t, "as numbers", strings.NewReplacer("1", "#", "0", ".", ",", "").Replace(out), seven+"\n")
	out, _, _ = printedByData(folder)
	testkit.Contains(t, out, "\n7\n"+seven)
	out, _, _ = printedByData(folder+"/7.png", "--fit=4x6")
	testkit.Equal(t, "fitted size", len(out), 4*7)
	_, _, err := printedByData(folder, "--fit=16")
	testkit.Contains(t, fmt.Sprint(err), "such as 16x16")
}
