// Package document makes the texts that parsers accept, and changes them by their structure.
//
// [NewGrammar] chooses formats by what some code does with its text (clues.go), and gives a [Language] for each. Every
// format reads its texts into the same kind of tree, so one set of edits (change.go) and of simplifications (simpler.go)
// serves them all. A format only says how to read and write a tree, and how to grow one: see xml.go, json.go, url.go,
// lines.go and, for texts that are a row of fields such as dates and numbers, flat.go.
//
// Names and values come from the code's constants (words.go). Their order tells much at no cost, since code reads a
// document from the outside in, and compares a value right where it has asked for it.
package document

import (
	"math/rand/v2"
	"slices"
)

// A Grammar holds the languages that the text arguments of one method may be in. It does not change.
type Grammar struct {
	Languages []*Language
	words     []Word
	// samples are whole documents, by their format.
	samples map[*format][]*node
}

// A Language is a format, with the names and values that some code knows.
type Language struct {
	*format
	*Grammar
	// pattern is the regular expression, the date pattern or the delimiter of a format that has one.
	pattern string
	// sampler gives the matches of a regular expression.
	sampler sampler
	// IsOpaque says that a library parses the text, with so many decisions that a solver would be lost among them.
	IsOpaque bool
}

// A format is a syntax.
type format struct {
	// names are the words by which a class, a method or a parameter says that it is for the format.
	names string
	// read returns nil for a text that is not well-formed.
	read  func(l *Language, text string) *node
	write func(l *Language, root *node) string
	// create returns a new document, and child a new child for a node that may have children.
	create func(w *writer) *node
	child  func(w *writer, parent *node) *node
	// nests says that a node may hold another like it. isFlat says that the tree is only a row of fields.
	nests, isFlat bool
}

// A node is a part of a document.
type node struct {
	kind       kind
	name, text string
	children   []*node
}

type kind uint8

const (
	// A group has named children, and a list has children with no names. The other kinds have none.
	group kind = iota
	list
	// A value is a string, which the writer escapes. A literal is written as it is.
	value
	literal
	// The other parts of a URL.
	scheme
	user
	host
	port
	fragment
)

func (n *node) isLeaf() bool { return n.kind != group && n.kind != list }

func (n *node) clone() *node {
	c := *n
	c.children = make([]*node, len(n.children))
	for i, child := range n.children {
		c.children[i] = child.clone()
	}
	return &c
}

func (n *node) depth() (depth int) {
	for _, child := range n.children {
		depth = max(depth, 1+child.depth())
	}
	return depth
}

// A place is a node with its position. The parent of a root is nil.
type place struct {
	*node
	parent *node
	index  int
}

// places lists a tree's nodes, each before its children.
func (n *node) places() []place {
	all := []place{{node: n}}
	for i := 0; i < len(all); i++ { // The list grows.
		for j, child := range all[i].children {
			all = append(all, place{child, all[i].node, j})
		}
	}
	return all
}

// A writer makes one text.
type writer struct {
	*Language
	rand *rand.Rand
	// others are the other strings of the same input, one of which may be the pattern for this one.
	others []string
	// room is how many more nodes the document may get.
	room int
}

func pick[T any](w *writer, among ...T) T { return among[w.rand.IntN(len(among))] }

// chance is true in percent of cases.
func (w *writer) chance(percent int) bool { return w.rand.IntN(100) < percent }

// Pick returns one of the languages for a parameter, whose name may be "".
func (g *Grammar) Pick(random *rand.Rand, parameter string) *Language {
	w := writer{rand: random}
	// A date or a number in code that also reads JSON is most likely a value in that.
	for _, isLikely := range []func(*Language) bool{
		func(l *Language) bool { return l.isNamedBy(parameter) },
		func(l *Language) bool { return !l.isFlat },
	} {
		if likely := filter(g.Languages, isLikely); len(likely) > 0 && w.chance(85) {
			return pick(&w, likely...)
		}
	}
	return pick(&w, g.Languages...)
}

// New returns a well-formed text. The others are the other strings of the same input.
func (l *Language) New(random *rand.Rand, others []string) string {
	w := &writer{l, random, others, 0}
	w.room = pick(w, 2, 5, 10, 20)
	if samples := l.samples[l.format]; len(samples) > 0 && w.chance(60) {
		return l.write(l, pick(w, samples...))
	}
	return l.write(l, l.create(w))
}

// filled gives a node a few children.
func (w *writer) filled(n *node) *node {
	for range pick(w, 1, 1, 2, 3, 5) {
		if w.room > 0 {
			w.room--
			n.children = append(n.children, w.child(w, n))
		}
	}
	return n
}

func filter[T any](all []T, keeps func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(all), func(v T) bool { return !keeps(v) })
}
