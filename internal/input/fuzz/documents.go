package fuzz

import (
	"slices"

	"clew/internal/input"
	"clew/internal/input/document"
)

// A textPart is a text in an input, with what [input.GrammarOf] says of it.
type textPart struct {
	input.Part
	grammar   *document.Grammar
	parameter string
}

// parsedTexts lists the texts of an input that some step may parse.
func (f *Fuzzer) parsedTexts(in *input.Input) (texts []textPart) {
	if !f.space.HasGrammars {
		return nil
	}
	f.positions = in.Parts(f.positions)
	for _, p := range f.positions {
		if grammar, parameter := input.GrammarOf(f.positions, p); grammar != nil {
			texts = append(texts, textPart{p, grammar, parameter})
		}
	}
	return texts
}

// withDocuments puts well-formed texts in a fresh input. Hardly any other gets past a library's parser.
func (f *Fuzzer) withDocuments(in *input.Input) *input.Input {
	texts := f.parsedTexts(in)
	if len(texts) == 0 {
		return in
	}
	nodes := map[int]*input.Node{}
	for i, p := range texts {
		if language := p.grammar.Pick(f.rand, p.parameter); f.chance(30) || language.IsOpaque && f.chance(80) {
			texts[i].Node = f.document(p.Node, language, language.New(f.rand, otherTexts(texts, i)))
			nodes[p.Index] = texts[i].Node
		}
	}
	return in.With(nodes)
}

// restructure sometimes changes one text of an input by its structure, or replaces it with a well-formed one. Otherwise it returns nil.
func (f *Fuzzer) restructure(in *input.Input) *input.Input {
	texts := f.parsedTexts(in)
	if len(texts) == 0 {
		return nil
	}
	i := f.rand.IntN(len(texts))
	p, language, percent := texts[i], texts[i].Language, 45
	if language == nil {
		language, percent = p.grammar.Pick(f.rand, p.parameter), 12
	}
	if !f.chance(percent) && !(language.IsOpaque && f.chance(70)) {
		return nil
	}
	text, ok := language.Change(f.rand, p.AsText())
	if !ok || f.chance(15) || p.Language == nil && f.chance(50) {
		text = language.New(f.rand, otherTexts(texts, i))
	}
	return in.With(map[int]*input.Node{p.Index: f.document(p.Node, language, text)})
}

func otherTexts(texts []textPart, but int) (others []string) {
	for _, p := range slices.Concat(texts[:but], texts[but+1:]) {
		others = append(others, p.AsText())
	}
	return others
}

// document returns a node with a text in place of an old one, or the old one if the text is too long.
func (f *Fuzzer) document(old *input.Node, language *document.Language, text string) *input.Node {
	const room = 100 // for a long document to grow in
	n := old.WithText(text)
	n.Language = language
	if n.Length() > min(f.space.Longest(n.Type), max(document.MaxSample, old.Length()+room)) {
		return old
	}
	return n
}
