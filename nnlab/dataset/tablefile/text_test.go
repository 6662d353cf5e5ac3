package tablefile_test

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/nnlab-go/course/nnlab/dataset"
	"github.com/nnlab-go/course/nnlab/dataset/builtin"
	"github.com/nnlab-go/course/nnlab/dataset/tablefile"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
	"github.com/nnlab-go/course/nnlab/internal/testkit"
)

type options = dataset.Options

func file(t testing.TB, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

// columnsOf writes a table column by column, with text in quotes and marks after a colon.
func columnsOf(table dataset.Table) string {
	var parts []string
	for _, c := range table.Columns() {
		values := fmt.Sprintf("%q", table.Texts(c.Name))
		if !c.IsText() {
			values = fmt.Sprint(c.Numbers())
		}
		parts = append(parts, strings.TrimSuffix(c.Name+":"+string(c.Mark), ":")+values)
	}
	return strings.Join(parts, " ")
}

func loads(t *testing.T, path string, o options, want string, notes ...string) {
	t.Helper()
	table, err := tablefile.Load(path, o)
	if err != nil {
		t.Fatal(err)
	}
	testkit.Equal(t, "table", columnsOf(table), want)
	testkit.Contains(t, table.Describe().Figure().Footnote, notes...)
}

func refuses(t *testing.T, path string, o options, wants ...string) {
	t.Helper()
	table, err := tablefile.Load(path, o)
	if err == nil {
		t.Fatalf("read as %s, want an error with %q", columnsOf(table), wants)
	}
	testkit.Contains(t, err.Error(), wants...)
}

const (
	clean     = "name,age,score\nAnn,23,7.5\nJosé,31,-0.25\n"
	three     = "name,a,b\nAnn,4,5\nBob,5,7\nCas,7,9\n"
	threeRead = `name["Ann" "Bob" "Cas"] a[4 5 7] b[5 7 9]`
	people    = `name["Ann" "José"] age[23 31] score[7.5 -0.25]`
)

func utf16(order unicode.Endianness, bom unicode.BOMPolicy, text string) string {
	return mistake.Must(unicode.UTF16(order, bom).NewEncoder().String(text))
}

var sameAsClean = map[string]string{
	"clean":                 clean,
	"crlf":                  strings.ReplaceAll(clean, "\n", "\r\n"),
	"cr":                    strings.ReplaceAll(clean, "\n", "\r"),
	"no last line end":      strings.TrimSpace(clean),
	"bom":                   "\ufeff" + clean,
	"utf-16":                utf16(unicode.LittleEndian, unicode.UseBOM, strings.ReplaceAll(clean, ",", "\t")),
	"utf-16 big":            utf16(unicode.BigEndian, unicode.UseBOM, clean),
	"accent apart":          strings.ReplaceAll(clean, "é", "e\u0301"),
	"dutch":                 "name;age;score\nAnn;23;7,5\nJosé;31;-0,25\n",
	"dutch tabs":            "name\tage\tscore\nAnn\t23\t7,5\nJosé\t31\t−0,25\n",
	"quoted commas":         "name,age,score\nAnn,23,\"7,5\"\nJosé,31,\"-0,25\"\n",
	"sep line":              "sep=;\r\nname;age;score\r\nAnn;23;7.5\r\nJosé;31;-.25\r\n",
	"spaces":                "name age score\nAnn 23 7,5\nJosé 31 -0,25\n",
	"columns":               " name  age  score\n  Ann   23   7.50\n José   31  -0.25 \n",
	"tabs for looks":        "name\tage\tscore\nAnn\t\t23\t7.5\nJosé\t31\t\t-0.25\n",
	"markdown":              "| name | age | score |\n|---|---|---|\n| Ann | 23 | 7.5 |\n| José | 31 | -0.25 |\n",
	"fence":                 "```csv\n" + clean + "```\n",
	"padded":                " name , age ,score \n\"Ann\" , 23, 7.5\n \"José\", 31 , -0.25\n",
	"title":                 "Memory study\n\n" + clean,
	"title with commas":     "Memory, age, and more\n" + clean,
	"padded title":          "Memory study,,\n,,\n" + clean,
	"title over spaces":     "My own memory study\nname age score\nAnn 23 7.5\nJosé 31 -0.25\n\nMeasured in the spring of 2024\n",
	"details":               "Exported:,2024-01-31\nCases,2\n\n" + clean,
	"details without gap":   "Study,Memory\nDate:,2024-01-31\n" + clean,
	"comments":              "# made by me\n# on a Monday, 3 May\nname,age,score\nAnn,23,7.5\n# after lunch\nJosé,31,-0.25\n",
	"date as title":         "Table 1,,\n2024-01-31,,\nCases,2,\n" + clean,
	"groups":                "Who,,What\n" + clean,
	"units":                 "name,age,score\n,years,-\nAnn,23,7.5\nJosé,31,-0.25\n",
	"no units":              "name,age,score\n,-,-\nAnn,23,7.5\nJosé,31,-0.25\n",
	"questions":             "name,age,score\nWho are you?,How old?,How well?\nAnn,23,7.5\nJosé,31,-0.25\n",
	"notes":                 clean + "\nProvisional\nSource: CBS, 2024\n",
	"padded notes":          clean + "Source: CBS,,\n* provisional,,\n",
	"total":                 clean + "Total,54,7.25\n",
	"total and spread":      clean + "Total,54,7.25\nSD,9.1,0.5\nN,3,3\n",
	"statistics set apart":  clean + "\nN,3,3\nGemiddeld,1,1\nMax,9,9\n",
	"APA statistics":        clean + "M,27,3.63\nSD,5.66,5.48\nN,2,2\n",
	"rounded mean":          clean + "gem.,27,3.6\n",
	"total without a label": clean + "\n,54,7.25\n",
	"empty rows":            "\n,,\nname,age,score\n\nAnn,23,7.5\n ,,\nJosé,31,-0.25\n,,\n",
	"empty columns":         ",name,,age,score,\n,Ann,,23,7.5,\n,José,,31,-0.25,\n",
	"trailing separator":    "name,age,score\nAnn,23,7.5,\nJosé,31,-0.25,\n",
	"names again":           "name,age,score\nAnn,23,7.5\nname,age,score\nJosé,31,-0.25\n",
	"write.csv":             "\"\",\"name\",\"age\",\"score\"\n\"1\",\"Ann\",23,7.5\n\"2\",\"José\",31,-0.25\n",
	"write.table":           "\"name\" \"age\" \"score\"\n\"1\" \"Ann\" 23 7.5\n\"2\" \"José\" 31 -0.25\n",
	"write.table, commas":   "\"name\",\"age\",\"score\"\n\"1\",\"Ann\",23,7.5\n\"2\",\"José\",31,-0.25\n",
	"printed by R":          "  name age score\n1  Ann  23  7.50\n2 José  31 -0.25\n",
	"pandas":                ",name,age,score\n0,Ann,23.0,7.5e0\n1,José,31.0,-2.5E-01\n",
	"numpy":                 "# name age score\nAnn 23 7.5\nJosé 31 -0.25\n",
}

func TestAnOrdinaryFileReadsAsACleanOne(t *testing.T) {
	for name, content := range sameAsClean {
		t.Run(name, func(t *testing.T) { loads(t, file(t, "t.csv", content), options{}, people) })
	}
}

var readings = map[string]struct{ content, want, note string }{
	"thousands":              {"a,b\n\"1,234.5\",\"1,234,567\"\n\"2,000\",1'000\n", "a[1234.5 2000] b[1.234567e+06 1000]", "2,000 was read as 2000"},
	"dutch thousands":        {"a;b\n1.234,5;1 234\n2.000;1\u00a0000,5\n", "a[1234.5 2000] b[1234 1000.5]", ""},
	"told by the table":      {"a;b\n1.234;0,5\n2.000;1\n", "a[1234 2000] b[0.5 1]", "1.234 was read as 1234"},
	"customary point":        {"a,b\n1.234,1\n", "a[1.234] b[1]", ""},
	"customary comma":        {"a;b\n1,234;1\n", "a[1.234] b[1]", ""},
	"commas in prose":        {"Study, wave 2\na;b\nx;0,5\ny;1,5\nSource: us, 2024\n", `a["x" "y"] b[0.5 1.5]`, ""},
	"one column of moments":  {"when\n2024-01-31 10:00\n2024-02-01 11:30\n", `when["2024-01-31 10:00" "2024-02-01 11:30"]`, ""},
	"one column of rooms":    {"room\nHall 1\nHall 2\n", `room["Hall 1" "Hall 2"]`, ""},
	"typed both ways":        {"a;b\n1,5;1\n2.5;1\n", "a[1.5 2.5] b[1 1]", ""},
	"percent":                {"a;b\n12,3%;1\n50 %;2\n0;3\n", "a[0.123 0.5 0] b[1 2 3]", "50% as 0.5"},
	"money":                  {"a;b\n€ 1.234,50;$5\n-€3;($2.50)\n€ 5,-;7.25-\n", "a[1234.5 -3 5] b[5 -2.5 -7.25]", ""},
	"two currencies":         {"a,b\n$5,1\n€5,2\n", `a["$5" "€5"] b[1 2]`, "one unit"},
	"percent or not":         {"a,b\n50,1\n50%,2\n", `a["50" "50%"] b[1 2]`, "line 3"},
	"missing":                {"a,b\n1,x\n,NA\nNA,Nan\nNaN,-\n.,y\n?,y\n-,y\n#DIV/0!,#N/A\n#WAARDE!,y\nnull,None\n", `a[1 NaN NaN NaN NaN NaN NaN NaN NaN NaN] b["x" "" "Nan" "-" "y" "y" "y" "" "y" "None"]`, ""},
	"codes":                  {"zip,id\n0123,12345678901234567\n4567,2\n", `zip["0123" "4567"] id["12345678901234567" "2"]`, ""},
	"dates":                  {"a;b;c;d\n2024-01-31;1.2.2024;20240131;12:30\n2023-12-01;31.12.2023;20231201;9:05\n", `a["2024-01-31" "2023-12-01"] b["1.2.2024" "31.12.2023"] c["20240131" "20231201"] d["12:30" "9:05"]`, ""},
	"units in cells":         {"a,b\n5 kg,1\n6 kg,2\n", `a["5 kg" "6 kg"] b[1 2]`, "move their unit"},
	"stray word":             {"a;b\n1,5;1\nabsent;2\n3;3\n", `a["1,5" "absent" "3"] b[1 2 3]`, `line 3 has "absent"`},
	"stray word first":       {"name,b\nAnn,absent\nBob,2\nCas,3\n", `name["Ann" "Bob" "Cas"] b["absent" "2" "3"]`, `line 2 has "absent"`},
	"stray word last":        {"a,b\n1,1\n2,2\n3,absent\n", `a[1 2 3] b["1" "2" "absent"]`, `line 4 has "absent"`},
	"no header":              {"1,2,3\n4,5,6\n", "column_1[1 4] column_2[2 5] column_3[3 6]", "No column names"},
	"no header, labels":      {"Title\nAnn,2.5\nBob,\n", `column_1["Ann" "Bob"] column_2[2.5 NaN]`, `line 1 as a title ("Title")`},
	"no header, dutch":       {"1,5;2,5\n3,5;4,5\n", "column_1[1.5 3.5] column_2[2.5 4.5]", ""},
	"no header, spaces":      {"1,5 2,5\n3,5 4,5\n", "column_1[1.5 3.5] column_2[2.5 4.5]", ""},
	"no header, labelled":    {"Ann;1,5\nBob;2,5\n", `column_1["Ann" "Bob"] column_2[1.5 2.5]`, ""},
	"years as names":         {"People\n\nland,2019,2020\nNL,17.3,17.4\nBE,11.5,11.5\n", `land["NL" "BE"] 2019[17.3 11.5] 2020[17.4 11.5]`, ""},
	"items as names":         {"id,1,2\n7,5,5\n8,4,3\n", "id[7 8] 1[5 4] 2[5 3]", ""},
	"repeated names":         {"a,a,,A\n1,2,3,4\n", "a[1] a_2[2] column_3[3] A[4]", "a_2, column_3"},
	"row names":              {"\"mpg\" \"cyl\"\n\"Mazda RX4\" 21 6\n\"Fiat 128\" 32.4 4\n", `row["Mazda RX4" "Fiat 128"] mpg[21 32.4] cyl[6 4]`, ""},
	"one row name":           {",x\na,1\nb,2\n", `row["a" "b"] x[1 2]`, ""},
	"one column":             {"score\n1,5\n2,5\n", "score[1.5 2.5]", ""},
	"one titled column":      {"My scores\nscore\n1\n2\n", "score[1 2]", ""},
	"one column of text":     {"name\nAnn Lee\nDijk, van\nBob Ray\n", `name["Ann Lee" "Dijk, van" "Bob Ray"]`, ""},
	"only text":              {"Pets\nname,pet\nAnn,cat\n\nBob,dog\n", `name["Ann" "Bob"] pet["cat" "dog"]`, ""},
	"two whole numbers":      {"x,y\n1,5\n2,5\n", "x[1 2] y[5 5]", ""},
	"lined up":               {"Cities\ncity        area   people\nNew York    784    8.3\nRome               2.8\nThe Hague   98     0.5\n", `city["New York" "Rome" "The Hague"] area[784 NaN 98] people[8.3 2.8 0.5]`, ""},
	"quotation marks":        {"a,b\n\"two\nlines\",1\n5\" disk,2\n\"Big\" Joe,3\n't Zandt,4\n", `a["two\nlines" "5\" disk" "\"Big\" Joe" "'t Zandt"] b[1 2 3 4]`, ""},
	"statistics office":      {"\"People; key figures\"\n;;Topic;Topic\nRegion;Year;People;Density\n;;number;per km2\nUrk;2020;21031;1826,5\nEde;2020;117165;.\nBron: CBS\n", `Region["Urk" "Ede"] Year[2020 2020] People[21031 117165] Density[1826.5 NaN]`, ""},
	"topics over units":      {"\"People\"\n;;Topic;Topic\n;;People;Homes\nRegion;Year;aantal;1 000 euro\nUrk;2020;21031;6\nEde;2020;117165;48\n", `Region["Urk" "Ede"] Year[2020 2020] People aantal[21031 117165] Homes 1 000 euro[6 48]`, ""},
	"groups over repeats":    {"name,before,,after,\n,rt,acc,rt,acc\nAnn,1,2,3,4\nBob,5,6,7,8\n", `name["Ann" "Bob"] before rt[1 5] before acc[2 6] after rt[3 7] after acc[4 8]`, ""},
	"years under a heading":  {";;Period;Period;Period\nTopic;;2020;2021;2022*\nMen;%;86;87;88\nWomen;%;87;88;89\n", `Topic["Men" "Women"] column_2["%" "%"] 2020[86 87] 2021[87 88] 2022*[88 89]`, ""},
	"years as a first case":  {"born,died\n1901,1980\n1875,1950\n", "born[1901 1875] died[1980 1950]", ""},
	"negative affect":        {"PA,NA\n30,12\n25,NA\n", "PA[30 25] NA[12 NaN]", ""},
	"provisional":            {"year;r\n2022;0,45**\n2023*;0,1\n", "year[2022 2023] r[0.45 0.1]", "Marks of footnotes"},
	"eurostat":               {"unit,geo\\TIME_PERIOD\t2019 \t2020 \nPC,AT\t4.8 \t6.0 b\nPC,BE\t: \t5.8 \nPC,CH\t4.4 e\t: c\n", `unit,geo\TIME_PERIOD["PC,AT" "PC,BE" "PC,CH"] 2019[4.8 NaN 4.4] 2020[6 5.8 NaN]`, "Marks of footnotes"},
	"accounts":               {"a;b\n € -   ; $(12.50)\n € 5,50 ; $-   \n", "a[0 5.5] b[-12.5 0]", ""},
	"R's counts":             {"\"\",\"3\",\"4\"\n\"4\",1,8\n\"6\",2,4\n", `row["4" "6"] 3[1 2] 4[8 4]`, ""},
	"R's quotation marks":    {"\"name\" \"a\"\n\"1\" \"Al \\\"Jr\\\"\" 2\n\"2\" \"Bo\" 3\n", `name["Al \"Jr\"" "Bo"] a[2 3]`, ""},
	"questions as names":     {"Q1: how,Q2: why\n1,2\n", "Q1: how[1] Q2: why[2]", ""},
	"books":                  {"title,n\nA tale of two cities,2\nThe name of the rose,\n", `title["A tale of two cities" "The name of the rose"] n[2 NaN]`, ""},
	"two tables":             {"a,b\n1,2\n3,4\n\nc,d\n5,6\n", `a["1" "3" "c" "5"] b["2" "4" "d" "6"]`, "nnlab.Until(3)"},
	"last case is empty":     {"name,a,b\nAnn,1,2\nBob,3,4\nCas,,\n", `name["Ann" "Bob" "Cas"] a[1 3 NaN] b[2 4 NaN]`, ""},
	"Max is a case":          {"name,a\nAnn,1\nBob,3\nMax,8\nMean,4\nSD,3.6\n", `name["Ann" "Bob" "Max"] a[1 3 8]`, "as a total"},
	"doubtful sum":           {"name,a\nAnn,1\nBob,3\n,4\n", `name["Ann" "Bob" ""] a[1 3 4]`, "nnlab.Skip(4)"},
	"a test under the means": {three + "Mean,5.33,7\nSt. Dev.,1.53,2\nt-test,0.038,\n", threeRead, "line 7 as a total"},
	"a sum by another name":  {three + "Summe,16,21\n", threeRead, "line 5 as a total"},
	"means by another name":  {three + "Class,5.33,7\nSpread,1.53,2\n", threeRead, "line 6 as a total"},
	"means without a name":   {three + ",5.33,7.00\n,1.53,2.00\n", threeRead, "line 6 as a total"},
	"average by chance":      {"name,a,b\nAnn,2,4\nBob,3,3\nCas,4,2\nDan,3,3\n", `name["Ann" "Bob" "Cas" "Dan"] a[2 3 4 3] b[4 3 2 3]`, "nnlab.Skip(5)"},
	"Max is average":         {"name,a,b\nAnn,2,4\nBob,3,3\nCas,4,2\nMax,3,3\n", `name["Ann" "Bob" "Cas" "Max"] a[2 3 4 3] b[4 3 2 3]`, "nnlab.Skip(5)"},
	"average is a level":     {"sleep,mood\nGood,4\nAverage,3\nPoor,2\nAverage,3\n", `sleep["Good" "Average" "Poor" "Average"] mood[4 3 2 3]`, ""},
	"absent at the end":      {"name,a\nAnn Lee,4\nBob Ray,5\nDaan van der Berg,\n", `name["Ann Lee" "Bob Ray" "Daan van der Berg"] a[4 5 NaN]`, ""},
	"only a comment":         {"a,b,why\n1,5,fine\n2,6,long\n,,I would rather not say\n", `a[1 2 NaN] b[5 6 NaN] why["fine" "long" "I would rather not say"]`, ""},
	"first case with units":  {"age,height\n21 years,180 cm\n22,175\n20,168\n", `age["21 years" "22" "20"] height["180 cm" "175" "168"]`, "line 2"},
	"question as the name":   {"How long do you sleep?\nabout 7\n8\n6\n", `How long do you sleep?["about 7" "8" "6"]`, "line 2"},
	"details in words":       {"Tester,Anna\nDate,2024-03-01\n\nid,x\n1,5\n2,6\n3,9\n", "id[1 2 3] x[5 6 9]", "line 2 as a title"},
	"points among hundreds":  {"a,b\n987,1\n1.204,2\n", "a[987 1.204] b[1 2]", `nnlab.Decimal(",")`},
	"dollars":                {"a,b\n\"$1,200\",1\n\"$3,950\",2\n", "a[1200 3950] b[1 2]", ""},
	"commas beside points":   {"a,b\n\"3,1\",3.5\n2,2.75\n", "a[3.1 2] b[3.5 2.75]", "though other columns have points"},
	"M is a sex":             {"sex,age\nF,20\nF,30\nM,25\n", `sex["F" "F" "M"] age[20 30 25]`, ""},
	"means without a number": {"pp,a,b\n1,500,600\n2,520,640\n3,480,620\n,500,620\n", "pp[1 2 3] a[500 520 480] b[600 640 620]", "line 5 as a total"},
	"a bare sum":             {"a,b\n1,5\n2,6\n4,7\n7,18\n", "a[1 2 4] b[5 6 7]", "line 5 as a total"},
	"means of groups":        {"group,x\nA,7\nA,5\nMean A,6\nB,4\nB,8\nMean B,6\n", `group["A" "A" "B" "B"] x[7 5 4 8]`, "line 4 as a total"},
	"typed with colons":      {"Anna: 7\nBram: 6\nCees: 8\n", `column_1["Anna:" "Bram:" "Cees:"] column_2[7 6 8]`, ""},
	"first case was ill":     {"name,a,b\nAnn,ill,absent\nBob,6,5\nCas,8,9\n", `name["Ann" "Bob" "Cas"] a["ill" "6" "8"] b["absent" "5" "9"]`, `line 2 has "ill"`},
	"title over one column":  {"Reaction times, session 1\nrt\n510\n480\n600\n", "rt[510 480 600]", "as a title"},
	"hundreds and thousands": {"a,b\n\"1,250\",1\n980,2\n", "a[1250 980] b[1 2]", "1,250 was read as 1250"},
	"assumed decimals":       {"town;pop\nUrk;21,031\nEde;950\n", `town["Urk" "Ede"] pop[21.031 950]`, `nnlab.Decimal(".")`},
	"doubtful total":         {"name,a\nAnn,1\nBob,3\nTotal,9\n", `name["Ann" "Bob" "Total"] a[1 3 9]`, "nnlab.Skip(4)"},
	"marks":                  {"a,b,c\ni,,O\n1,2,3\n", "a:i[1] b[2] c:o[3]", ""},
	"marks above":            {"I,o\na,b\n1,2\n", "a:i[1] b:o[2]", ""},
	"course":                 {";;;\n;name;a;b\n;;I;o\n;;;\n;Ann;1;2\n;Bob;3;4\n", `name["Ann" "Bob"] a:i[1 3] b:o[2 4]`, ""},
	"course, prepared":       {",,,2,2,1,1\n,a,b,,,,\n,i,o,,,,\n,3,4,,,,\n,1,2,,,,\n,3,4,,,,\n", "a:i[1 3] b:o[2 4]", "line 4 as the scaling factors"},
	"course, no names":       {",,,2,2,1,1\n,,,,,,\n,i,o,,,,\n,3,4,,,,\n,1,2,,,,\n,3,4,,,,\n", "column_1:i[1 3] column_2:o[2 4]", ""},
	"marks on line 3":        {"Title\na,b\ni,o\n3,4\n1,2\n", "a:i[3 1] b:o[4 2]", ""},
}

func TestReadings(t *testing.T) {
	for name, c := range readings {
		t.Run(name, func(t *testing.T) { loads(t, file(t, "t.txt", c.content), options{}, c.want, c.note) })
	}
}

func TestAMessageNamesTheOptionThatSettlesIt(t *testing.T) {
	for name, c := range map[string]struct {
		content, message string
		settled          options
		want             string
	}{
		"code page":          {"name,a\nAnn,1\nJos\xe9,2\n", `line 3 is not UTF-8 text: if it was saved on Windows, add nnlab.Encoding("windows-1252") or --encoding="windows-1252"`, options{Encoding: "windows-1252"}, `name["Ann" "José"] a[1 2]`},
		"unmarked":           {utf16(unicode.LittleEndian, unicode.IgnoreBOM, clean), `--encoding="utf-16le"`, options{Encoding: "utf-16le"}, people},
		"point":              {"a;b\n1.234;1\n", `line 2 has "1.234" under "a"`, options{Decimal: ","}, "a[1234] b[1]"},
		"comma":              {"a,b\n\"1,234\",1\n", `nnlab.Decimal(",") or --decimal="," if that is 1.234`, options{Decimal: ","}, "a[1.234] b[1]"},
		"tabs":               {"a\tb\n1,234\t1\n", `--decimal="." if it is 1234`, options{Decimal: "."}, "a[1234] b[1]"},
		"one or two":         {"1,5\n2,5\n", `--separator="none"`, options{Separator: "none"}, "column_1[1.5 2.5]"},
		"one name or two":    {"age, test score\n19,7\n21,6\n", `--separator=","`, options{Separator: ","}, "age[19 21] test score[7 6]"},
		"mistyped last line": {"name,a\nAnn,1\nBob,2\nEva;7\n", "line 4", options{Skip: []int{4}}, `name["Ann" "Bob"] a[1 2]`},
		"comma among spaces": {"name, a\nAnn, 7,5\nBob, 6,5\nCas, 8,5\n", `decimal number that holds ","`, options{RowNames: true}, `row["Ann" "Bob" "Cas"] name[7 6 8] a[5 5 5]`},
		"names with spaces":  {"name x\nAnn Lee 7\nBob Ray 6\n", "put quotation marks round", options{Skip: []int{1}}, `column_1["Ann" "Bob"] column_2["Lee" "Ray"] column_3[7 6]`},
		"times with a limit": {"a\tb\n512.345\t1\n500\t2\n", `--decimal="."`, options{Decimal: "."}, "a[512.345 500] b[1 2]"},
		"names or case":      {"dose,10,20\n1,2,3\n4,5,6\n", "nnlab.Header(1) or --header=1", options{Header: 1}, "dose[1 4] 10[2 5] 20[3 6]"},
		"case or names":      {"x,2.5\n1,2\n4,5\n", "nnlab.NoHeader() or --no-header", options{NoHeader: true, Missing: []string{"X", "5.0"}}, "column_1[NaN 1 4] column_2[2.5 2 NaN]"},
		"empty corner":       {",10,20,40\n1,5,3,2\n2,6,1,2\n", "--header=1", options{Header: 1}, "10[5 6] 20[3 1] 40[2 2]"},
		"two headers":        {"My study\nx y\n1 2\n", "--header=2", options{Header: 2}, "x[1] y[2]"},
		"short":              {"a,b,c\n1,2\n3,4,5\n6,7,8\n", "nnlab.ShortRows() or --short-rows", options{ShortRows: true}, "a[1 3 6] b[2 4 7] c[NaN 5 8]"},
		"short at the end":   {"id,group,x\ns1,a,1\ns2,b,2\ns3,a\n", "line 4", options{ShortRows: true}, `id["s1" "s2" "s3"] group["a" "b" "a"] x[1 2 NaN]`},
		"long":               {"a,b\n1,2\n3,4,5\n6,7\n", "--skip=3", options{Skip: []int{3}}, "a[1 6] b[2 7]"},
		"unquoted comma":     {"id,a\nx,2,5\ny,3,5\n", "nnlab.RowNames() or --row-names", options{RowNames: true}, `row["x" "y"] id[2 3] a[5 5]`},
		"cut short":          {"a,b,c\n1,2,3\n4,5,6\n7,8", "seems cut short", options{Until: 3}, "a[1 4] b[2 5] c[3 6]"},
		"cut in a time":      {"set,last update,geo,x\nA,14/03/24 23:00,AT,1\nA,14/03/24 23:00,BE,2\nA,14/03/24 2", "seems cut short", options{Skip: []int{4}}, `set["A" "A"] last update["14/03/24 23:00" "14/03/24 23:00"] geo["AT" "BE"] x[1 2]`},
		"cut in a name":      {"name,b,c\nAnn,2,3\nBob,5,6\nCa", "seems cut short", options{Skip: []int{4}}, `name["Ann" "Bob"] b[2 5] c[3 6]`},
	} {
		t.Run(name, func(t *testing.T) {
			path := file(t, "t.csv", c.content)
			refuses(t, path, options{}, "t.csv: ", c.message)
			loads(t, path, c.settled, c.want)
		})
	}
}

func TestWhatIsNoTableIsRefused(t *testing.T) {
	for _, c := range []struct{ name, content, want string }{
		{"t.csv", "", "is empty"},
		{"t.csv", "\n,,\n", "no table in it"},
		{"t.csv", "a,b\n", "no cases follow line 1"},
		{"t.csv", "a,b\n1,2\n\"open,3\n4,5\n", "line 3 opens a quotation"},
		{"t.csv", utf16(unicode.LittleEndian, unicode.UseBOM, clean)[:41], "line 2"},
		{"t.csv", "<!DOCTYPE html><p>Not found", "web page"},
		{"t.csv", "\x89PNG\r\n", "nnlab.Picture"},
		{"t.csv", "\x01\x02\x03\x00\x04\n\x05\x06\n", "not plain text"},
		{"t.xls", "\xd0\xcf\x11\xe0\xa1\xb1", "choose .xlsx"},
		{"t.sav", "$FL2@(#) SPSS", "in SPSS use"},
		{"t.xlsx", clean, "not what its name says"},
		{"t.csv", strings.Repeat("\n", 10_000_001), "the limit is 10 million"},
		{"t.csv", strings.Repeat("1,", 70_000) + "1\n", "the limit is 70000 columns"},
		{"t.csv", "a\n" + strings.Repeat("1,", 1_100_000), "line 2 is too long"},
	} {
		refuses(t, file(t, c.name, c.content), options{}, c.want)
	}
	path := file(t, "scores.csv", clean)
	refuses(t, filepath.Join(filepath.Dir(path), "score.csv"), options{}, `there is no "score.csv" in the folder `+filepath.Dir(path), `did you mean "scores.csv"?`)
	refuses(t, filepath.Dir(path), options{}, "is a folder")
	refuses(t, path, options{Encoding: "dutch"}, `no encoding "dutch"`)
	refuses(t, path, options{Sheet: "a"}, "only a workbook")
	mistake.Check(os.Truncate(path, 250_000_001))
	refuses(t, path, options{}, "the limit is 250 MB")
}

func TestALargeFileKeepsItsQuotedLinesAndTheirNumbers(t *testing.T) {
	const rows = 50_000
	var text strings.Builder
	text.WriteString("id,note,x\n")
	for i := range rows {
		fmt.Fprintf(&text, "%d,\"a first line, and then\n%d,a second\",0.5\n-1,plain,1\n", i, i)
	}
	for _, content := range []string{text.String(), strings.Replace(text.String(), "0.5", "0.5\n-1,5\" disk,0.5", 1)} {
		table := mistake.Must(tablefile.Load(file(t, "t.csv", content+"\n1,end,oops\n"), options{})).Between("id", 0, rows)
		testkit.Equal(t, "rows", table.Len(), rows+1)
		testkit.Equal(t, "last note", table.Texts("note")[rows-1], "a first line, and then\n49999,a second")
		testkit.Contains(t, table.Doubts()[0], fmt.Sprintf("line %d has", strings.Count(content, "\n")+2))
	}
}

func TestALargeFileHasAnyLineEndingAndEncoding(t *testing.T) {
	const rows = 120_000
	text := "name,x\n" + strings.Repeat("é,1\n\nab,2\n", rows/2)
	for _, content := range []string{strings.ReplaceAll(text, "\n", "\r"), strings.ReplaceAll(text, "\n", "\r\n"), utf16(unicode.BigEndian, unicode.UseBOM, text)} {
		table := mistake.Must(tablefile.Load(file(t, "t.csv", content), options{}))
		testkit.Equal(t, "rows", table.Equal("name", "é").Equal("x", 1).Len()+table.Equal("name", "ab").Equal("x", 2).Len(), rows)
		testkit.Equal(t, "notes", table.Notes(), []string{"Passed over: 60000 empty lines."})
	}
	for _, start := range []string{"", "\ufeff"} {
		refuses(t, file(t, "t.csv", start+text+"Jos\xe9,3\n"+text), options{}, "line 180002 is not UTF-8")
	}
}

func TestNoShapeOfFileTakesTenTimesItsSize(t *testing.T) {
	for _, line := range []string{"a,b,c,d,e,f", "1,2,3,4,5,6", "1" + strings.Repeat(",", 40), `"a","b"`} {
		content := "x" + strings.Repeat(",x", strings.Count(line, ",")) + "\n" + strings.Repeat(line+"\n", 8e6/len(line))
		path := file(t, "t.csv", content)
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		mistake.Must(tablefile.Load(path, options{}))
		runtime.ReadMemStats(&after)
		if times := float64(after.TotalAlloc-before.TotalAlloc) / float64(len(content)); times > 10 {
			t.Errorf("lines such as %s took %.1f times the file's size", line, times)
		}
	}
}

func TestPastedTextMayBeIndented(t *testing.T) {
	table := mistake.Must(tablefile.Parse("\n\t\tname\tage\tscore\n\t\tAnn\t23\t7,5\n\t\tJosé\t31\t-0,25\n\t", options{}))
	testkit.Equal(t, "table", columnsOf(table), people)
}

func TestTheCourseTablesAreWholeAndDescribed(t *testing.T) {
	glossary := mistake.Must(tablefile.Load("../../../data/columns.csv", options{}))
	for name, rows := range map[string]int{"dementia": 500, "wages": 534, "twins": 20, "votes": 548} {
		table := mistake.Must(builtin.Table(name))
		testkit.Equal(t, name, table.Len(), rows)
		testkit.Equal(t, "described columns", glossary.Equal("set", name).Texts("column"), table.Names())
	}
	votes, total := mistake.Must(builtin.Table("votes")), 0.0
	for _, count := range votes.Numbers("valid_votes") {
		total += count
	}
	testkit.Equal(t, "national result", total, 8_607_787)
	testkit.Equal(t, "code", votes.Texts("cbs_code")[1], "0738")
	_, err := builtin.Table("wage")
	testkit.Contains(t, fmt.Sprint(err), `did you mean "wages"?`)
}
