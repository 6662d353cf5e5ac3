package publish

import (
	"encoding/binary"
	"regexp"
	"slices"
)

// forOtherProcessors matches the functions with which Go's compiler and linker make code for anything but WebAssembly.
var forOtherProcessors = regexp.MustCompile(`^cmd_compile_internal_ssa\.rewrite(Value|Block)(386|AMD64|ARM|LOONG64|MIPS|PPC64|RISCV64|S390X)`)

// The ids of a module's sections.
const (
	customSection = 0
	importSection = 2
	memorySection = 5
	codeSection   = 10
)

type section struct {
	id      byte
	content []byte
}

// fitTool adapts the compiler's or the linker's module to the page. Those functions are emptied and all
// names dropped, which spares each student 2 MB. The memory becomes an import, so that one serves every
// run: the first use of new memory would take a fifth of the time.
func fitTool(module []byte) []byte {
	const header = 8
	var sections []section
	var names []string
	for r := (reader{module[header:]}); len(r.rest) > 0; {
		s := section{byte(r.number()), r.sized()}
		if s.id != customSection {
			sections = append(sections, s)
		} else if custom := (reader{s.content}); string(custom.sized()) == "name" {
			names = functionNames(custom)
		}
	}
	fitted := slices.Clone(module[:header])
	for _, s := range sections {
		switch s.id {
		case memorySection:
			continue
		case importSection:
			s.content = withMemory(reader{s.content})
		case codeSection:
			s.content = emptied(reader{s.content}, names)
		}
		fitted = appendSized(append(fitted, s.id), s.content)
	}
	return fitted
}

func withMemory(imports reader) []byte {
	const memoryOfAnySize = "\x02\x00\x00"
	all := binary.AppendUvarint(nil, uint64(imports.number()+1))
	all = append(all, imports.rest...)
	all = appendSized(all, []byte("gojs"))
	all = appendSized(all, []byte("memory"))
	return append(all, memoryOfAnySize...)
}

// functionNames reads them as Go's linker writes them: one list, in the order of the code.
func functionNames(r reader) (names []string) {
	r.number() // the id of the list
	list := reader{r.sized()}
	for range list.number() {
		list.number() // the function's index
		names = append(names, string(list.sized()))
	}
	return names
}

func emptied(code reader, names []string) []byte {
	trap := []byte{0, 0, 0x0b} // no locals, unreachable, end
	count := code.number()
	bodies := binary.AppendUvarint(nil, uint64(count))
	for i := range count {
		body := code.sized()
		if len(names) == count && forOtherProcessors.MatchString(names[i]) {
			body = trap
		}
		bodies = appendSized(bodies, body)
	}
	return bodies
}

type reader struct{ rest []byte }

func (r *reader) number() int {
	n, length := binary.Uvarint(r.rest)
	r.rest = r.rest[length:]
	return int(n)
}

// sized reads a length, and then so many bytes.
func (r *reader) sized() []byte {
	length := r.number()
	content := r.rest[:length]
	r.rest = r.rest[length:]
	return content
}

func appendSized(to, content []byte) []byte {
	return append(binary.AppendUvarint(to, uint64(len(content))), content...)
}
