package dataset

// Options settles what a file leaves open. With none set, the loader works it
// out, and where it cannot its message names the option to add.
//
// Lines count from 1, as in an editor; in a workbook they are the sheet's rows.
type Options struct {
	Sheet     string   // by name, or by position from 1
	Encoding  string   // such as "windows-1252", if not UTF-8 or marked UTF-16
	Separator string   // one character, "tab" or "spaces"
	Decimal   string   // "." or ",", for numbers such as 1.234 that read both ways
	Header    int      // the line with the column names
	NoHeader  bool     // no line has column names
	Skip      []int    // lines that are not part of the table
	Until     int      // the table's last line
	Missing   []string // more words or numbers that stand for a missing value
	ShortRows bool     // a row with too few values lacks its last ones
	RowNames  bool     // each row starts with a name that has no heading
}
