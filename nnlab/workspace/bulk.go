package workspace

import (
	"bufio"
	"encoding/binary"
	"errors"
	"io"
	"math"
	"reflect"
	"slices"

	"github.com/nnlab-go/course/nnlab/internal/mistake"
)

// As JSON, the weights of a large workspace would take ten times their own memory.
// So in version 2 of the file the JSON ends with a zero byte, and lists of numbers follow:
//
//   - first those of the state, in which each is left as its place in that order, such as [0];
//   - then, if the state says WeightsFollow, a list for each sender of each tract.
//
// A list is its length (4 bytes) and the width of its numbers (1 byte), then the
// numbers: 2 bytes for an int16, or 8 for a float64. All are little-endian.

const (
	endOfText = 0
	maxListed = 1 << 27 // numbers in all the lists of a state, which is more than any model allows
)

type listHead struct {
	Length uint32
	Width  uint8
}

func (w *Workspace) isLarge() bool {
	nodes, weights := w.Size()
	return nodes+weights > 1_000_000
}

// takeLists returns a copy of a state with places for its lists, and those lists.
func takeLists(state any) (without any, lists [][]float64) {
	copied := reflect.New(reflect.TypeOf(state))
	copied.Elem().Set(reflect.ValueOf(state))
	eachList(copied.Elem(), func(list *[]float64) {
		lists = append(lists, *list)
		*list = []float64{float64(len(lists) - 1)}
	})
	return copied.Interface(), lists
}

// eachList visits the lists that are not empty. It copies the slices that lead to
// them, since a state may share those with its net.
func eachList(v reflect.Value, visit func(*[]float64)) {
	if !v.CanSet() { // it is not in the file
		return
	}
	if list, ok := reflect.TypeAssert[*[]float64](v.Addr()); ok {
		if len(*list) > 0 {
			visit(list)
		}
		return
	}
	switch kind := v.Kind(); {
	case kind == reflect.Struct:
		for _, field := range v.Fields() {
			eachList(field, visit)
		}
	case kind == reflect.Slice && v.Len() > 0 && v.Type().Elem().Kind() == reflect.Struct:
		v.Set(reflect.AppendSlice(reflect.Zero(v.Type()), v))
		fallthrough
	case kind == reflect.Array:
		for i := range v.Len() {
			eachList(v.Index(i), visit)
		}
	}
}

func (w *Workspace) writeBulk(out io.Writer, lists [][]float64, withWeights bool) error {
	buffered := bufio.NewWriter(out)
	_ = buffered.WriteByte(endOfText) // Flush returns the first error of any write
	err := mistake.Catch(func() {
		for _, list := range lists {
			writeList(buffered, list)
		}
		if withWeights {
			w.writeWeights(buffered)
		}
	})
	return errors.Join(err, buffered.Flush())
}

func (w *Workspace) writeWeights(out *bufio.Writer) {
	for _, t := range w.Tracts() {
		weights := make([]float64, t.To().Len())
		for from := range t.From().Len() {
			for to := range weights {
				weights[to] = w.paradigm.weight(t.index, to, from)
			}
			writeList(out, weights)
		}
	}
}

func writeList(out *bufio.Writer, list []float64) {
	head := listHead{Length: uint32(len(list)), Width: 2}
	if slices.ContainsFunc(list, func(v float64) bool { return math.Float64bits(float64(int16(v))) != math.Float64bits(v) }) {
		head.Width = 8
		mistake.Check(mistake.NotFinite("a list of its numbers", list))
	}
	_ = binary.Write(out, binary.LittleEndian, head)
	for _, v := range list {
		if head.Width == 2 {
			_, _ = out.Write(binary.LittleEndian.AppendUint16(out.AvailableBuffer(), uint16(int16(v))))
		} else {
			_, _ = out.Write(binary.LittleEndian.AppendUint64(out.AvailableBuffer(), math.Float64bits(v)))
		}
	}
}

// readList reads a list of at most so many numbers, into room if that is large enough.
func readList(in io.Reader, most int, room []float64) []float64 {
	const atATime = 4096
	var head listHead
	if binary.Read(in, binary.LittleEndian, &head) != nil || head.Length > uint32(most) || head.Width != 2 && head.Width != 8 {
		mistake.Check(errCutShort)
	}
	list := slices.Grow(room[:0], int(head.Length))[:head.Length]
	packed := make([]byte, min(len(list), atATime)*int(head.Width))
	for part := range slices.Chunk(list, atATime) {
		if _, err := io.ReadFull(in, packed[:len(part)*int(head.Width)]); err != nil {
			mistake.Check(errCutShort)
		}
		for i := range part {
			if head.Width == 2 {
				part[i] = float64(int16(binary.LittleEndian.Uint16(packed[2*i:])))
			} else {
				part[i] = math.Float64frombits(binary.LittleEndian.Uint64(packed[8*i:]))
			}
		}
	}
	mistake.Check(mistake.NotFinite("a list of its numbers", list))
	return list
}

// readLists puts the lists back into the state that state points to.
func readLists(in io.Reader, state any) {
	var places []*[]float64
	eachList(reflect.ValueOf(state).Elem(), func(list *[]float64) { places = append(places, list) })
	slices.SortFunc(places, func(a, b *[]float64) int { return slices.Compare(*a, *b) })
	left := maxListed
	for i, place := range places {
		if !slices.Equal(*place, []float64{float64(i)}) {
			mistake.Check(errCutShort)
		}
		*place = readList(in, left, nil)
		left -= len(*place)
	}
}

func (w *Workspace) readWeights(in io.Reader) {
	var weights []float64
	for _, t := range w.Tracts() {
		for from := range t.From().Len() {
			weights = readList(in, maxNodes, weights)
			sameCount("weights from a node", len(weights), t.To().Len())
			t.checkLimits(weights...)
			for to, weight := range weights {
				w.paradigm.setWeight(t.index, to, from, weight)
			}
		}
	}
}
