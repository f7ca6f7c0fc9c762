package document

import (
	"path"
	"slices"
	"strings"
)

// AddWords adds constants to a grammar that is being made.
func (g *Grammar) AddWords(words ...Word) { g.words = append(g.words, words...) }

// WantsFiles reports whether a language is one that projects keep files of.
func (g *Grammar) WantsFiles() bool {
	return slices.ContainsFunc(g.Languages, func(l *Language) bool { return !l.isFlat && l.format != urlFormat })
}

// MaxSample is the length of the longest document that is worth reading in a test.
const MaxSample = 1500

// AddSample offers a file to a grammar that is being made. It is taken if it is in one of the languages, and the code
// knows its name or some of the names in it. Its hosts become ones that are reserved for examples.
func (g *Grammar) AddSample(file, text string) {
	const most = 8
	knows := func(name string) bool {
		return name != "" && slices.ContainsFunc(g.words, func(word Word) bool { return word.Text == name || path.Base(word.Text) == name })
	}
	for _, l := range g.Languages {
		if !l.isNamedBy(path.Ext(file)) || len(g.samples[l.format]) == most {
			continue
		}
		root := l.read(l, text)
		if root == nil {
			continue
		}
		names, known := map[string]bool{}, 0
		for _, p := range root.places() {
			if !names[p.name] && knows(p.name) {
				known++
			}
			names[p.name] = true
			if !strings.HasPrefix(p.name, "xmlns") { // A namespace is only a name.
				p.name, p.text = g.withExampleHosts(p.name), g.withExampleHosts(p.text)
			}
		}
		// A table has no names to go by, and a parser of any XML or JSON knows none.
		takesAny := l.format == csvFormat || l.nests && !l.IsOpaque
		if takesAny || known > 0 && known >= min(2, len(filter(g.words, Word.isName))-1, len(names)-1) || knows(path.Base(file)) {
			g.samples[l.format] = append(g.samples[l.format], root)
		}
	}
}
