package input

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"unicode/utf16"

	"clew/internal/logic/term"
	"clew/internal/vm"
)

const (
	maxSeen = 32
	// maxSize keeps random and mutated inputs small enough to run fast and to read.
	maxSize = 700
)

// A Fuzzer makes random inputs and mutates others. It belongs to one goroutine.
type Fuzzer struct {
	space      *Space
	rand       *rand.Rand
	experience []experience // by action

	// What the input in hand has so far, for new parts to agree with.
	seen   [term.Double + 1][]uint64
	words  [][]uint64
	length int
	// room is how many more objects and array elements the input may get.
	room int
}

// NewFuzzer returns a fuzzer that draws from the given source.
func NewFuzzer(space *Space, source *rand.Rand) *Fuzzer { return &Fuzzer{space: space, rand: source} }

func (f *Fuzzer) begin() {
	for i := range f.seen {
		f.seen[i] = f.seen[i][:0]
	}
	f.words, f.length, f.room = f.words[:0], -1, pick(f, []int{30, 100, maxSize})
}

// Random returns a fresh input for a target.
func (f *Fuzzer) Random(t *Target) *Input {
	f.begin()
	return &Input{t, f.call(t.action, 0)}
}

func (f *Fuzzer) call(a *Action, depth int) *node {
	f.room -= 4
	n := &node{action: a, kids: make([]*node, len(a.params))}
	for i, t := range a.params {
		n.kids[i] = f.argument(n, i, t, depth)
	}
	return n
}

// argument returns a value for a parameter. It is sometimes an earlier argument, or an equal copy of one.
func (f *Fuzzer) argument(call *node, i int, t *Type, depth int) *node {
	if aliases := call.action.aliasesOf(i); len(aliases) > 0 && f.chance(20) {
		alias := f.rand.IntN(len(aliases))
		if twin := t.adopt(call.kids[aliases[alias]]); twin != nil && f.chance(70) {
			return twin
		}
		return &node{typ: t, alias: alias + 1}
	}
	return f.value(t, depth)
}

// adopt returns a value as one of type t, or nil if it cannot be.
func (t *Type) adopt(n *node) *node {
	switch {
	case n.null || n.alias != 0 || n.typ.isConfined() || n.typ.kind == replies:
		return nil
	case n.typ.base == t.base:
		same := n.clone()
		same.typ = t
		return same
	case n.action != nil && n.action.isSubtype() && len(n.kids) == 1 && len(n.calls) == 0 && n.kids[0].typ.base == t.base:
		return t.adopt(n.kids[0])
	}
	for _, a := range t.makers {
		if a.isSubtype() && len(a.params) == 1 && a.params[0].base == n.typ.base {
			return &node{typ: t, action: a, kids: []*node{a.params[0].adopt(n)}}
		}
	}
	return nil
}

func (f *Fuzzer) choose(among []*Action, depth int) *node {
	a := f.action(among)
	return f.call(a, a.below(depth))
}

func (f *Fuzzer) null(t *Type) *node {
	return &node{typ: t, null: true, bits: f.space.zero(t.primitive)}
}

func (f *Fuzzer) value(t *Type, depth int) *node {
	nulls := 2
	if depth == 0 {
		nulls = 4
	}
	if t.kind == object {
		nulls += 4 * depth * depth
		if f.room <= 0 {
			nulls = 100
		}
	}
	if t.kind != primitive && !t.required && f.chance(nulls) || f.space.mustBeNull(t, depth) {
		return f.null(t)
	}
	switch {
	case len(t.samples) > 0 && f.chance(40):
		return t.sample(f.rand.IntN(len(t.samples)))
	case t.words != nil:
		return &node{typ: t, values: pick(f, t.words)}
	case t.isConfined():
		return &node{typ: t, bits: uint64(f.confined(int(t.low), int(t.high)))}
	case t.kind <= box:
		return &node{typ: t, bits: f.number(t.primitive)}
	case t.kind <= numbers:
		values := f.values(t.primitive, f.size(t))
		return &node{typ: t, values: values[:min(len(values), f.space.maxLength(t))]}
	case t.kind == elements:
		return f.array(t, depth)
	case t.kind == replies:
		n := &node{typ: t}
		for range pick(f, []int{1, 1, 1, 2, 2, 3}) {
			n.kids = append(n.kids, f.value(t.element, depth))
		}
		return n
	}
	makers := f.space.makersAt(t, depth)
	if f.room <= 0 || f.chance(25+25*depth) {
		makers = makers[:t.grounded]
	}
	if makers[len(makers)-1].throws && f.chance(75) {
		makers = makers[:max(1, slices.IndexFunc(makers, func(a *Action) bool { return a.throws }))]
	}
	maker := f.action(makers)
	if n := f.specimen(t, maker, depth); n != nil {
		return n
	}
	n := f.call(maker, maker.below(depth))
	n.typ = t
	switch limit := f.space.maxCalls(t); {
	case t.container:
		for range f.size(t) {
			n.calls = append(n.calls, f.call(t.mutators[0], depth+1))
		}
	case limit > 0 && f.room > 0:
		// Repeats of one method fill a container.
		favourite := f.action(t.mutators)
		for range f.rand.IntN(1+min(limit, pick(f, []int{1, 3, 6, limit}))) >> depth {
			if f.chance(50) {
				n.calls = append(n.calls, f.call(favourite, depth+1))
			} else {
				n.calls = append(n.calls, f.choose(t.mutators, depth))
			}
		}
	}
	return n
}

// size returns a length for an array, often that of the last one.
func (f *Fuzzer) size(t *Type) int {
	limit := f.space.maxLength(t)
	if f.length < 0 || f.length > limit || f.chance(50) {
		f.length = f.rand.IntN(1 + min(limit, pick(f, []int{3, 5, 5, 8, limit}), max(f.room, 2)))
	}
	f.room -= f.length
	return f.length
}

func (f *Fuzzer) array(t *Type, depth int) *node {
	n := &node{typ: t, kids: make([]*node, f.size(t))}
	if t.element.kind != numbers || f.chance(15) {
		for i := range n.kids {
			n.kids[i] = f.value(t.element, depth)
		}
		return n
	}

	// Most two-dimensional arrays are matrices: square, and often symmetric or sparse.
	primitive, rows := t.element.primitive, len(n.kids)
	columns := rows
	if f.chance(25) || rows*rows > maxSize {
		columns = f.rand.IntN(1 + min(f.space.options.MaxArraySize, 6))
	}
	f.room -= rows * columns
	cells := f.numbers(primitive, rows*columns)
	symmetric, hollow := rows == columns && f.chance(40), f.chance(40)
	for i := range n.kids {
		row := cells[i*columns : (i+1)*columns : (i+1)*columns]
		for j := range row {
			if symmetric && j < i {
				row[j] = cells[j*columns+i]
			} else if hollow && j == i {
				row[j] = f.space.zero(primitive)
			}
		}
		n.kids[i] = &node{typ: t.element, values: row}
	}
	return n
}

// values returns the contents of a string or an array of about this length.
func (f *Fuzzer) values(primitive byte, length int) []uint64 {
	if primitive != 'C' {
		return f.numbers(primitive, length)
	}
	var word []uint64
	if len(f.words) > 0 && f.chance(25) {
		word = pick(f, f.words)
	} else if word = f.word(); word == nil || f.chance(50) {
		word = f.numbers('C', length)
	} else if f.chance(40) {
		word = slices.Concat(word, f.numbers('C', f.rand.IntN(4)), pick(f, [][]uint64{nil, f.word()}))
	}
	f.words = append(f.words, word)
	return word
}

// word returns one of the subject's strings, or nil if it has none.
func (f *Fuzzer) word() []uint64 {
	switch d := &f.space.dictionary; {
	case f.chance(12):
		return f.sample()
	case len(d.distantWords) > 0 && f.chance(20):
		return pick(f, d.distantWords)
	case len(d.words) > 0:
		return pick(f, d.words)
	}
	return nil
}

// samples are texts in the forms that programs often parse, and that random characters rarely have.
var samples = []string{
	"0", "-1", "42", "1.5", "-0.25", "1e3", "0x1F", "007", "9999999999", "true", "false", "null",
	"a b", "Hello World", "a,b", "a=b", "a:b", "a.b", "a/b", "a_b", "a-b", " a ", "a\nb", "a\r\nb", "\t", "\"a\"", "'a'", "${a}", "<a>", "&amp;", "\\n",
	"UTF-8", "en", "en_US", "UTC", "+01:00", "2020-02-29", "12:30:45", "2020-02-29T12:30:45Z", "yyyy-MM-dd", "PT1H", "P1D",
	"a@example.com", "https://example.com/a?b=c", "192.0.2.1", "::1", "QQ==", "%20", "é", "日本", "😀",
}

func (f *Fuzzer) sample() []uint64 {
	var word []uint64
	for _, c := range utf16.Encode([]rune(pick(f, samples))) {
		word = append(word, uint64(c))
	}
	return word
}

// numbers fills a slice in one of a few styles that programs tell apart.
func (f *Fuzzer) numbers(primitive byte, length int) []uint64 {
	values, sort := make([]uint64, length), vm.SortOf(primitive)
	style, top := f.rand.IntN(100), pick(f, []int{1, 1, 3, 9, max(f.length, 1)})
	for i := range values {
		if style < 45 && sort != term.Char {
			small := term.Apply(term.Convert, sort, term.Long, uint64(f.between(0, top)), 0)
			if style < 15 && f.chance(60) {
				small = 0
			}
			values[i] = f.keep(primitive, small)
		} else {
			values[i] = f.number(primitive)
		}
	}
	if f.chance(20) {
		f.arrange(sort, values)
	}
	return values
}

// arrange sorts values, one way or the other, or makes them a palindrome.
func (f *Fuzzer) arrange(sort term.Sort, values []uint64) {
	n := f.rand.IntN(100)
	if n < 20 {
		for i := range len(values) / 2 {
			values[len(values)-1-i] = values[i]
		}
		return
	}
	slices.SortFunc(values, func(a, b uint64) int { return compare(sort, a, b) })
	if n < 40 {
		slices.Reverse(values)
	}
}

func compare(sort term.Sort, a, b uint64) int {
	if sort.IsFloat() {
		return cmp.Compare(sort.Decode(a), sort.Decode(b))
	}
	return cmp.Compare(int64(a), int64(b))
}
