package workbook

import (
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"
	"github.com/xuri/nfp"
)

// styles tells which numbers are dates, times or codes, which only their style shows.
type styles struct {
	file     *excelize.File
	from1904 bool
	known    map[int]display
}

// display is amount, day or clock, or else the number of digits to which a code is
// padded with zeros.
type display int

const (
	amount display = -iota
	day
	clock
)

func newStyles(f *excelize.File) styles {
	properties, err := f.GetWorkbookProps()
	return styles{f, err == nil && properties.Date1904 != nil && *properties.Date1904, map[int]display{}}
}

// write returns a date as 2024-01-31, with the time if it has one, a time as
// 13:05:00, or a code as 0738. For an amount it returns false.
func (s styles) write(number float64, style int) (string, bool) {
	shown, known := s.known[style]
	if !known {
		shown = s.display(style)
		s.known[style] = shown
	}
	switch seconds := int(math.Round(number * 24 * 3600)); {
	case shown == amount || !(number >= 0):
		return "", false
	case shown == clock:
		return fmt.Sprintf("%02d:%02d:%02d", seconds/3600, seconds/60%60, seconds%60), true
	case shown == day:
		moment, err := excelize.ExcelDateToTime(number, s.from1904)
		return strings.TrimSuffix(moment.Round(time.Second).Format(time.DateTime), " 00:00:00"), err == nil
	}
	return fmt.Sprintf("%0*.0f", int(shown), number), number == math.Trunc(number)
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
	case n >= 18 && n <= 21, n >= 45 && n <= 47:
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
	case strings.ContainsAny(fields, "hs") && !strings.ContainsAny(fields, "dy"):
		return clock
	}
	return day
}
