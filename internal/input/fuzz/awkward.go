package fuzz

import (
	"slices"
	"unicode/utf16"

	"clew/internal/input"
)

// awkwardTexts are those that code for plain text often gets wrong: letters whose case changes their length or has no
// inverse, digits and spaces beyond ASCII, a pair of surrogates, a combining mark, and control characters.
var awkwardTexts = []string{"ß", "İ", "ı", "ſ", "ǅ", "Σ", "٣", "\u00a0", "\u2003", "😀", "𐐀", "e\u0301", "\x00", "\x7f", "\r", "\n", "\uffff"}

// WithAwkwardText returns the input with such a text in one of its strings, or else a mutation of it.
func (f *Fuzzer) WithAwkwardText(in *input.Input) *input.Input {
	texts := slices.DeleteFunc(in.Parts(nil), func(p input.Part) bool {
		return p.Type == nil || p.Type.Shape != input.String || p.Null || p.IsAlias() || p.Type.IsConfined() || len(p.Values)+2 > f.space.MaxStringLength
	})
	if len(texts) == 0 {
		return f.Mutate(in)
	}
	part := pick(f, texts)
	n, at := part.Clone(), f.rand.IntN(len(part.Values)+1)
	n.Values = input.Spliced(n.Values, at, min(at+f.rand.IntN(2), len(n.Values)), input.Chars(utf16.Encode([]rune(pick(f, awkwardTexts))))...)
	return in.With(map[int]*input.Node{part.Index: n})
}
