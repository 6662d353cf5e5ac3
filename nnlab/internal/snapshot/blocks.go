package snapshot

import (
	"cmp"
	"reflect"
	"slices"
	"unsafe"
)

// A region is memory that is covered by runs which overlap. It becomes a block.
type region struct {
	start  unsafe.Pointer
	size   int
	outer  reflect.Type // the largest type in it, of which the others are parts
	number int          // from 1
}

func (r *region) offsetOf(address unsafe.Pointer) int {
	return int(uintptr(address) - uintptr(r.start))
}

// findRegions gives each run its region.
func findRegions(sources []*source) {
	runs := slices.DeleteFunc(slices.Clone(sources), func(s *source) bool { return s.entries.IsValid() })
	slices.SortFunc(runs, func(a, b *source) int { return cmp.Compare(uintptr(a.start), uintptr(b.start)) })
	var r *region
	for _, s := range runs {
		item := s.item
		for item.Kind() == reflect.Array {
			item = item.Elem()
		}
		if r == nil || r.offsetOf(s.start) >= r.size {
			r = &region{start: s.start, outer: item}
		}
		if item.Size() > r.outer.Size() {
			r.outer = item
		}
		r.size = max(r.size, r.offsetOf(s.start)+s.size())
		s.block = r
	}
}

// chunks returns the table, then the content of each record, then of each block.
//
// After the roots, the table has each record's count, block and offset, and each block's size.
// A block without pointers holds its bytes, and its records are empty. Any other
// holds the pointer words of its outer type.
func (e *encoder) chunks(table []byte) [][]byte {
	findRegions(e.sources)
	chunks := make([][]byte, 1, 1+2*len(e.sources))
	var regions []*region // in an order that does not depend on addresses
	table = appendNumbers(table, len(e.sources))
	for _, s := range e.sources {
		r := s.block
		if r == nil {
			table = appendNumbers(table, s.count, 0, 0)
			chunks = append(chunks, s.content)
			continue
		}
		if r.number == 0 {
			regions = append(regions, r)
			r.number = len(regions)
		}
		if e.types.of(s.item).plain && !e.types.of(r.outer).plain {
			s.content = bytesAt(s.start, s.size())
		}
		table = appendNumbers(table, s.count, r.number, r.offsetOf(s.start))
		chunks = append(chunks, s.content)
	}
	pointerWords := map[reflect.Type][]byte{}
	for _, r := range regions {
		table = appendNumbers(table, r.size)
		if e.types.of(r.outer).plain {
			chunks = append(chunks, bytesAt(r.start, r.size))
			continue
		}
		if pointerWords[r.outer] == nil {
			pointerWords[r.outer] = e.types.pointerWords(r.outer)
		}
		chunks = append(chunks, pointerWords[r.outer])
	}
	chunks[0] = table
	return chunks
}

// A block is a region as the reader has it.
type block struct {
	size    int
	content []byte
	start   unsafe.Pointer // nil until something needs it
}

// isPlain goes by the content, since pointer words are fewer than the bytes that they describe.
func (b *block) isPlain() bool { return len(b.content) == b.size }

// allocate gives a block its memory. A list of numbers stays where it was read.
func (s *Snapshot) allocate(b *block) {
	if b.isPlain() {
		b.start = unsafe.Pointer(&b.content[0])
		return
	}
	list := s.standIns[string(b.content)]
	if list == nil {
		list = reflect.SliceOf(standIn(b.content))
		s.standIns[string(b.content)] = list
	}
	count := b.size / int(list.Elem().Size())
	b.start = reflect.MakeSlice(list, count, count).UnsafePointer()
}
