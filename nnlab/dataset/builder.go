package dataset

import "math"

// Builder makes a column a row at a time, for a reader of files that has no room
// for a list of all values first.
type Builder struct{ c Column }

// NumberBuilder starts a column of numbers, with room for so many rows and values.
func NumberBuilder(rows, values int) *Builder {
	return &Builder{Column{index: make([]uint64, 0, rows/32+1), numbers: make([]float64, 0, values)}}
}

// TextBuilder starts a column of text, with room for so many rows, values and bytes.
func TextBuilder(rows, values, bytes int) *Builder {
	return &Builder{Column{index: make([]uint64, 0, rows/32+1), text: make([]byte, 0, bytes), ends: make([]uint32, 1, values+1)}}
}

// AddNumber adds a row to a column of numbers. NaN is missing.
func (b *Builder) AddNumber(v float64) {
	if b.addRow(len(b.c.numbers), !math.IsNaN(v)) {
		b.c.numbers = append(b.c.numbers, v)
	}
}

// AddText adds a row to a column of text. An empty string is missing.
func (b *Builder) AddText(text string) {
	if b.addRow(len(b.c.ends)-1, text != "") {
		b.c.text = append(b.c.text, text...)
		b.c.ends = append(b.c.ends, uint32(len(b.c.text)))
	}
}

func (b *Builder) addRow(before int, present bool) bool {
	row := b.c.rows
	if b.c.rows++; row&31 == 0 {
		b.c.index = append(b.c.index, uint64(before)<<32)
	}
	if present {
		b.c.index[row>>5] |= 1 << (row & 31)
	}
	return present
}

// Column returns the finished column. Nothing may be added after that.
func (b *Builder) Column(name string) Column {
	b.c.Name = name
	return b.c
}
