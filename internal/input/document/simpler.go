package document

import (
	"math/rand/v2"
	"slices"
	"strconv"
)

// Simplify offers ever simpler well-formed texts in place of one, and goes on from each that try takes. It reports false,
// and offers none, if the text has no structure to keep.
func (l *Language) Simplify(text string, try func(string) bool) (ok bool) {
	root := l.read(l, text)
	if root == nil {
		return false
	} else if l.isFlat {
		return l.simplifyFields(root, try)
	}
	// Repeated parts give the same text many times.
	refused := map[string]bool{}
	s := simplifier{l, l.nests && root.depth() > 8, func() bool {
		text := l.write(l, root)
		refused[text] = refused[text] || !try(text)
		return !refused[text]
	}}
	s.simplify(root)
	return true
}

// Tidy offers ordinary, well-formed texts in place of one that was made character by character.
func (g *Grammar) Tidy(text string, try func(string) bool) {
	const samples = 16
	random := rand.New(rand.NewPCG(0, 0))
	for _, l := range filter(g.Languages, func(l *Language) bool { return !l.isFlat || l.format == dateFormat }) {
		if l.Simplify(text, try) {
			return
		}
		for range samples {
			if other := l.New(random, nil); try(other) {
				l.Simplify(other, try)
				return
			}
		}
	}
}

// A simplifier edits a tree in place. keeps says whether the tree will still do.
type simplifier struct {
	*Language
	isDeep bool
	keeps  func() bool
}

// set changes a node, unless the tree then no longer does.
func (s simplifier) set(n *node, to node) bool {
	old := *n
	*n = to
	ok := s.keeps()
	if !ok {
		*n = old
	}
	return ok
}

func (s simplifier) simplify(n *node) {
	isLink := s.isDeep && len(n.children) == 1 && n.depth() > 2 // The depth is what matters, and each try is a run.
	for size := len(n.children); size > 0 && !isLink; size /= 2 {
		for end := len(n.children); end >= size; end -= size {
			s.set(n, node{n.kind, n.name, n.text, slices.Delete(slices.Clone(n.children), end-size, end)})
		}
	}
	// A child may stand for its parent, under either name.
	for _, child := range n.children {
		if s.nests && !child.isLeaf() && (s.set(n, *child) || s.set(n, node{child.kind, n.name, child.text, child.children})) {
			s.simplify(n)
			return
		}
	}
	for _, child := range n.children {
		// A test can write a deep nest of one name as a repetition.
		if s.isDeep && n.name != "" && child.name != n.name && !child.isLeaf() {
			s.set(child, node{child.kind, n.name, child.text, child.children})
		}
		s.simplify(child)
	}
	for _, text := range s.simplerValues(n) {
		if text == n.text || s.set(n, node{n.kind, n.name, text, n.children}) {
			return
		}
	}
}

// simplerValues lists the texts that a person would rather give a node, the best first.
func (s simplifier) simplerValues(n *node) []string {
	switch {
	case !n.isLeaf():
		return []string{""}
	case n.kind > literal:
		return urlParts[n.kind][:1]
	case numberSyntax.MatchString(n.text):
		numbers := []string{"1", "2", "0", "-1"}
		for _, word := range s.words {
			if limit, err := strconv.Atoi(word.Text); err == nil && len(word.Text) < len(n.text) {
				numbers = append(numbers, word.Text, strconv.Itoa(limit+1))
			}
		}
		return append(numbers, "1000")
	case n.kind == literal:
		return nil
	}
	return []string{Plausible(n.name), "1"}
}
