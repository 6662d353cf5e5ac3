package tablefile_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/nnlab-go/course/nnlab/internal/mistake"
)

func typed(name string) string { return filepath.Join("testdata", "typed", name) }

func TestFilesAsTheyWereTyped(t *testing.T) {
	const ticks, notes = `id[1 2 3 4] apps["1,3" "2" "1,10" "4"] age[19 21 20 22]`, `id["a" "b" "c" "d"] group["x" "y" "x" "y"] age[19 22 20 25] score[4 6 5 7]`
	for _, c := range []struct {
		name       string
		given      options
		want, note string
	}{
		{"tick-all.csv", options{}, ticks, "ticked options"},
		{"tick-all.csv", options{Decimal: "."}, ticks, ""},
		{"tick-all.csv", options{Decimal: ","}, "id[1 2 3 4] apps[1.3 2 1.1 4] age[19 21 20 22]", ""},
		{"tick-all-text-column.csv", options{}, strings.Replace(ticks, `"4"`, `"2,3,5"`, 1), ""},
		{"sign-and-key.csv", options{}, `id[1 2 3 4 5] stimulus["+" "-" "+" "-" "+"] key["." "z" "/" "." "z"] rt[512 430 470 455 600]`, ""},
		{"single-quotes.csv", options{}, `'age'["'young'" "'old'" "'old'"] 'dose'["'2'" "'3'" "'1'"] 'score'[4 5 6]`, ""},
		{"forms-split-at-spaces.csv", options{}, `Timestamp["3/1/2024 9:15:02" "3/1/2024 9:17:40" "3/1/2024 9:19:40"] Score["3 / 5" "4 / 5" "2 / 5"] Your mood this morning["good" "bad" "bad"]`, ""},
		{"resaved-semicolons.csv", options{}, "hour[1 2 3 4] errors[0 1 0 2] delay[3.5 7.25 8 6.1]", ""},
		{"stopwatch.xlsx", options{}, "id[1 2 3] lap[1.25 0.73 1.4]", "read as seconds"},
		{"year-row.xlsx", options{}, `Rank[1 2 3 4] Region["North" "East" "South" "West"] Value 2021[7.4 7.1 6.8 6.1] (hours) 2021[7.9 7.5 7.2 6.9]`, "row 5 were joined"},
		{"merged-numbered.xlsx", options{}, "id[101 102 103] Session 1 1[510 620 450] Session 1 2[530 590 445] Session 1 3[480 570 440] " +
			"Session 2 1[470 560 430] Session 2 2[455 540 420] Session 2 3[460 555 415]", "row 2 were joined"},
		{"qualtrics-no-number.csv", options{}, `StartDate["2024-03-01 09:15:02" "2024-03-01 09:17:40"] Q1["Agree" "Neutral"] Q2["Disagree" "Agree"]`, "line 3 as a second heading"},
		{"qualtrics-one-number.csv", options{}, `Q1["F" "M" "F"] Q2["Disagree" "Agree" "Agree"] Q3[19 20 21]`, "line 3 as a second heading"},
		{"scattered-notes.xlsx", options{Until: 5}, notes, ""},
		{"psychopy-extrainfo.csv", options{Until: 4}, `word["red" "blue" "green"] ink["red" "red" "green"] corr[1 0 1] rt[0.51 0.7 0.44]`, ""},
	} {
		t.Run(c.name, func(t *testing.T) { loads(t, typed(c.name), c.given, c.want, c.note) })
	}
	if remarks, _ := messages(typed("scattered-notes.xlsx"), options{}); !strings.Contains(strings.Join(remarks, " "), "--until=5") {
		t.Errorf("the remarks do not say where the table ends: %q", remarks)
	}
	refuses(t, typed("psychopy-extrainfo.csv"), options{}, "--until=4")
	refuses(t, typed("eprime-log.txt"), options{}, "an E-Prime log", "Export")
	refuses(t, typed("study.omv"), options{}, "a jamovi file", "Export")
}

const twoCases = "101,510,530,480,470\n102,620,590,570,560\n"

func TestAGuessNeedsEvidence(t *testing.T) {
	const sessions = "id[101 102] Pre 1[510 620] Pre 2[530 590] Post 1[480 570] Post 2[470 560]"
	for name, c := range map[string]struct{ content, want, note string }{
		"ticks between tabs":       {"a\tb\n1,3\t1\n2\t2\n", `a["1,3" "2"] b[1 2]`, `nnlab.Decimal(",")`},
		"ticks between semicolons": {"a;b\n1,3;1\n1,10;2\n", `a["1,3" "1,10"] b[1 2]`, `nnlab.Decimal(",")`},
		"ticks beside points":      {"a;b\n1,3;0.5\n2;2\n", `a["1,3" "2"] b[0.5 2]`, `nnlab.Decimal(",")`},
		"halves between tabs":      {"a\tb\n1,5\t1\n2\t2\n", "a[1.5 2] b[1 2]", ""},
		"heights":                  {"a,b\n\"1,75\",1\n\"1,8\",2\n", "a[1.75 1.8] b[1 2]", ""},
		"shown by another column":  {"a,b\n\"1,3\",\"0,5\"\n2,2\n", "a[1.3 2] b[0.5 2]", ""},
		"only signs":               {"a,b,c\n-,None,1\n?,None,2\n", `a["-" "?"] b["None" "None"] c[1 2]`, ""},
		"rows of signs":            {"a,b\n+++,---\n<<<,>>>\n", `a["+++" "<<<"] b["---" ">>>"]`, ""},
		"one column of signs":      {"rating\n------\n++\n---\n+++\n", `rating["++" "---" "+++"]`, ""},
		"school marks":             {"id,mark\n1,7.5-\n2,10-\n3,8\n4,6.5\n", `id[1 2 3 4] mark["7.5-" "10-" "8" "6.5"]`, "read as text"},
		"a bank's minus":           {"id;sum\n1;12,50-\n2;8,25\n", "id[1 2] sum[-12.5 8.25]", ""},
		"numbers among text":       {"a,b\n1.50,1\n50%,2\n2*,3\n-,4\nx,5\n1e3,6\n", `a["1.50" "50%" "2*" "-" "x" "1e3"] b[1 2 3 4 5 6]`, ""},
		"resaved under a title":    {"Sleep,,\nid;x,,\n1;3,5,\n2;8,,\n", "id[1 2] x[3.5 8]", ""},
		"resaved in Dutch":         {"id,x;;\n1,3.5;;\n2,8;;\n", "id[1 2] x[3.5 8]", ""},
		"resaved as one column":    {"\"id,x,y\"\n\"a,3.5,b\"\n", `id,x,y["a,3.5,b"]`, "load the original"},
		"dashes as a first case":   {"sign,rt\n-,-\n+,400\n-,500\n", `sign["-" "+" "-"] rt[NaN 400 500]`, ""},
		"a long name at the end":   {"name,x\nAnn,2\nBob,3\nMaria de los Angeles,\n", `name["Ann" "Bob" "Maria de los Angeles"] x[2 3 NaN]`, "nnlab.Until(3)"},
		"a word over dates":        {"day,mood\nWhen,How\n2024-03-01,good\n2024-03-02,bad\n", `day["When" "2024-03-01" "2024-03-02"] mood["How" "good" "bad"]`, "nnlab.Skip(2)"},
		"numbers in brackets":      {"a,b\n0.45,1\n(0.12),2\n", "a[0.45 -0.12] b[1 2]", "Brackets were read as a minus"},
		"lists with semicolons":    {"id,apps,\n1,a;b,\n2,a;c,\n", `id[1 2] apps["a;b" "a;c"]`, ""},
		"spaces in every value":    {"My form of today\nwhen,score,your mood this morning\n3/1 9:15,3 / 5,good\n3/1 9:17,4 / 5,bad\n", `when["3/1 9:15" "3/1 9:17"] score["3 / 5" "4 / 5"] your mood this morning["good" "bad"]`, ""},
		"numbers under groups":     {"id,Pre,,Post,\n,1,2,1,2\n" + twoCases, sessions, "were joined"},
		"a name in the second row": {",Pre,,Post,\nid,1,2,1,2\n" + twoCases, sessions, "were joined"},
		"repeated groups":          {"id,Pre,Pre,Post,Post\n,1,2,1,2\n" + twoCases, sessions, "were joined"},
		"words under groups":       {"id,Pre,,Post,\n,a,b,c,d\n" + twoCases, "id[101 102] Pre a[510 620] Pre b[530 590] Post c[480 570] Post d[470 560]", ""},
		"a first case without id":  {"id,a,b\n,5,6\n2,4,7\n3,6,5\n", "id[NaN 2 3] a[5 4 6] b[6 7 5]", "nnlab.Skip(2)"},
		"a word under the table":   {"a,b\n1,2\n3,4\n,absent\n", `a[1 3 NaN] b["2" "4" "absent"]`, "nnlab.Until(3)"},
		"two ways to be absent":    {"a,b\n1,2\n2,ill\n3,away\n4,5\n5,6\n", `a[1 2 3 4 5] b["2" "ill" "away" "5" "6"]`, `nnlab.Missing("ill", "away") or --missing="ill" --missing="away"`},
	} {
		t.Run(name, func(t *testing.T) { loads(t, file(t, "t.csv", c.content), options{}, c.want, c.note) })
	}
}

func TestADoubtfulHeadingIsAskedAbout(t *testing.T) {
	for _, c := range []struct{ content, without string }{
		{"id,low,high\n,10,20\n1,510,530\n2,620,590\n", "id[1 2] low[510 620] high[530 590]"},
		{"land,a,b\nYear,2020,2021\nNL,7.4,7.9\nBE,7.1,7.5\n", `land["NL" "BE"] a[7.4 7.1] b[7.9 7.5]`},
		{"Q1,Q2\nWhat is your gender?,I worry a lot\nF,Agree\nM,Agree\n", `Q1["F" "M"] Q2["Agree" "Agree"]`},
	} {
		path := file(t, "t.csv", c.content)
		refuses(t, path, options{}, "line 2", "nnlab.Skip(2)", "nnlab.Header(1)")
		loads(t, path, options{Skip: []int{2}}, c.without)
	}
}

func TestMergedCellsShowAHeading(t *testing.T) {
	merged := func(from, to string, rows ...[]any) string {
		return file(t, "t.xlsx", workbook("A1", rows, func(f *excelize.File) { mistake.Check(f.MergeCell("Sheet1", from, to)) }))
	}
	loads(t, merged("A1", "A2", []any{"id", "a", "b"}, []any{nil, 3, 2}, []any{1, 2, 4}, []any{2, 4, 1}), options{}, "id[1 2] a 3[2 4] b 2[4 1]")
	refuses(t, merged("B1", "C1", []any{"id", "dose"}, []any{"mg", 3, 2}, []any{"x", 2, 4}, []any{"y", 4, 1}), options{}, "row 2", "nnlab.Skip(2)")
}

func TestAWorkbookLosesNoDigit(t *testing.T) {
	const second = 1.0 / 24 / 3600
	content := workbook("A1", [][]any{{"clock", "moment", "lap", "id", "class"}, {0.5 + 1.25*second, 45322.5 + 0.125*second, 61.5 * second, int64(123456789012345679), "'90"}}, func(f *excelize.File) {
		for cell, format := range map[string]string{"A2": "h:mm", "B2": "yyyy-mm-dd h:mm", "C2": "[ss].00"} {
			mistake.Check(f.SetCellStyle("Sheet1", cell, cell, mistake.Must(f.NewStyle(&excelize.Style{CustomNumFmt: &format}))))
		}
	})
	loads(t, file(t, "t.xlsx", content), options{}, `clock["12:00:01.25"] moment["2024-01-31 12:00:00.125"] lap[61.5] id["123456789012345679"] class["'90"]`)
}

func TestTextInRunsIsOneValue(t *testing.T) {
	const row = `<row><c t="inlineStr"><is><r><t>two_x000A_</t></r><r><t>runs</t></r><rPh><t>reading</t></rPh></is></c><c><v>4</v></c></row>`
	loads(t, file(t, "t.xlsx", withSheet(topRows+row+sheetEnd)), options{}, `a["1" "two\nruns"] b[2 4]`)
	refuses(t, file(t, "t.xlsx", withSheet(topRows+`<row><c t="s"><v>7</v></c></row>`+sheetEnd)), options{}, "damaged")
}
