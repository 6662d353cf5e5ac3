package workbook

import (
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"
	"github.com/xuri/nfp"

	"github.com/nnlab-go/course/nnlab/dataset"
)

// styles tells which numbers are dates, times or codes, which only their style shows.
type styles struct {
	file     *excelize.File
	from1904 bool
	known    map[int]display
	timed    bool // a stopwatch's time has been read
}

// display is one of the constants below, or else the number of digits to which a code is
// padded with zeros.
type display int

const (
	amount display = -iota
	day
	clock
	stopwatch // minutes, seconds and parts of a second
)

func newStyles(f *excelize.File) styles {
	properties, err := f.GetWorkbookProps()
	return styles{file: f, from1904: err == nil && properties.Date1904 != nil && *properties.Date1904, known: map[int]display{}}
}

// write returns a date as 2024-01-31, with the time if it has one, a time as 13:05:00.25,
// a code as 0738, a stopwatch's time in seconds, or else the number as it is.
func (s *styles) write(number float64, style int) (cell string, isNumber bool) {
	shown, known := s.known[style]
	if !known {
		shown = s.display(style)
		s.known[style] = shown
	}
	const secondsPerDay = 24 * 3600
	const firstDate = 10_000 // days, which no duration comes to
	span := time.Duration(math.Round(number*secondsPerDay*1e6)) * time.Microsecond
	switch {
	case shown == stopwatch && math.Abs(number) < firstDate:
		s.timed = true
		return dataset.FormatNumber(float64(span) / float64(time.Second)), true
	case shown == amount, !(number >= 0), shown > 0 && number != math.Trunc(number):
	case shown > 0:
		return fmt.Sprintf("%0*.0f", int(shown), number), false
	case shown == clock && number < firstDate:
		return fmt.Sprintf("%02d", span/time.Hour) + time.Time{}.Add(span).Format(":04:05.999999"), false
	default:
		days, part := math.Modf(number)
		if date, err := excelize.ExcelDateToTime(days, s.from1904); err == nil {
			moment := date.Add(time.Duration(part * secondsPerDay * 1e9)).Round(time.Millisecond) // about all that a date's number holds
			return strings.TrimSuffix(moment.Format(time.DateTime+".999"), " 00:00:00"), false
		}
	}
	return dataset.FormatNumber(number), true
}

func (s styles) display(id int) display {
	style, err := s.file.GetStyle(id)
	if err != nil {
		return amount
	}
	if style.CustomNumFmt != nil {
		return displayOf(*style.CustomNumFmt)
	}
	// The built-in formats have fixed numbers; those from 27 and from 50 are East Asian dates.
	switch n := style.NumFmt; {
	case n == 47:
		return stopwatch
	case n >= 18 && n <= 21, n == 45, n == 46:
		return clock
	case n >= 14 && n <= 22, n >= 27 && n <= 36, n >= 50 && n <= 58:
		return day
	}
	return amount
}

func displayOf(format string) display {
	parser, fields := nfp.NumberFormatParser(), ""
	for _, section := range parser.Parse(format) {
		for _, token := range section.Items {
			if token.TType == nfp.TokenTypeDateTimes || token.TType == nfp.TokenTypeElapsedDateTimes {
				fields += strings.ToLower(token.TValue)
			}
		}
	}
	switch {
	case len(format) > 1 && len(format) < 20 && strings.Trim(format, "0") == "":
		return display(len(format))
	case fields == "":
		return amount
	case strings.Contains(fields, "s") && !strings.ContainsAny(fields, "hdy") && strings.Contains(format, ".0"):
		return stopwatch
	case strings.ContainsAny(fields, "hs") && !strings.ContainsAny(fields, "dy"):
		return clock
	}
	return day
}
