package workbook

import (
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"
	"github.com/xuri/nfp"
)

// dates tells which numbers are dates or times, which only their style shows.
type dates struct {
	file     *excelize.File
	from1904 bool
	styles   map[int]showing
}

type showing int

const (
	amount showing = iota
	day
	clock
)

func newDates(f *excelize.File) dates {
	properties, err := f.GetWorkbookProps()
	return dates{f, err == nil && properties.Date1904 != nil && *properties.Date1904, map[int]showing{}}
}

// write returns a date as 2024-01-31, with the time if it has one, or a time as 13:05:00.
func (d dates) write(number float64, style int) (string, bool) {
	shown, known := d.styles[style]
	if !known {
		shown = d.showing(style)
		d.styles[style] = shown
	}
	if shown == amount {
		return "", false
	}
	moment, err := excelize.ExcelDateToTime(number, d.from1904)
	switch seconds := int(math.Round(number * 24 * 3600)); {
	case err != nil:
		return "", false
	case shown == clock:
		return fmt.Sprintf("%02d:%02d:%02d", seconds/3600, seconds/60%60, seconds%60), true
	}
	return strings.TrimSuffix(moment.Round(time.Second).Format(time.DateTime), " 00:00:00"), true
}

func (d dates) showing(id int) showing {
	style, err := d.file.GetStyle(id)
	if err != nil {
		return amount
	}
	if style.CustomNumFmt != nil {
		return showingOf(*style.CustomNumFmt)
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

func showingOf(format string) showing {
	parser, fields := nfp.NumberFormatParser(), ""
	for _, section := range parser.Parse(format) {
		for _, token := range section.Items {
			if token.TType == nfp.TokenTypeDateTimes || token.TType == nfp.TokenTypeElapsedDateTimes {
				fields += strings.ToLower(token.TValue)
			}
		}
	}
	switch {
	case fields == "":
		return amount
	case strings.ContainsAny(fields, "hs") && !strings.ContainsAny(fields, "dy"):
		return clock
	}
	return day
}
