package document

import (
	"regexp/syntax"
	"strings"
	"unicode/utf8"

	"clew/internal/input/plausible"
)

// A sampler returns a random match of a regular expression.
type sampler func(w *writer) string

// samplersOf leaves out the patterns that it cannot read.
func samplersOf(patterns ...string) (samplers []sampler) {
	for _, pattern := range patterns {
		if tree, err := plausible.ParsePattern(pattern); err == nil {
			samplers = append(samplers, func(w *writer) string { return string(w.match(nil, tree)) })
		}
	}
	return samplers
}

// maxMatch stops nested repetitions.
const maxMatch = 300

// match appends a match of a part of a pattern.
func (w *writer) match(text []rune, re *syntax.Regexp) []rune {
	switch op := re.Op; {
	case len(text) > maxMatch:
	case op == syntax.OpLiteral:
		text = append(text, re.Rune...)
	case isClass(re):
		text = append(text, pick(w, alphabet(re)...))
	case op == syntax.OpAlternate:
		text = w.match(text, pick(w, re.Sub...))
	case op == syntax.OpConcat || op == syntax.OpCapture:
		for _, sub := range re.Sub {
			text = w.match(text, sub)
		}
	case op == syntax.OpQuest && w.chance(40):
		text = w.match(text, re.Sub[0])
	case op == syntax.OpStar:
		text = w.repeated(text, re.Sub[0], 0, -1)
	case op == syntax.OpPlus:
		text = w.repeated(text, re.Sub[0], 1, -1)
	case op == syntax.OpRepeat:
		text = w.repeated(text, re.Sub[0], re.Min, re.Max)
	}
	return text
}

// repeated appends from least to most matches, where -1 is no bound. A run of one class is often a word or a number of the code.
func (w *writer) repeated(text []rune, re *syntax.Regexp, least, most int) []rune {
	for try := 0; isClass(re) && try < 3 && w.chance(70); try++ {
		word := w.text("")
		length := utf8.RuneCountInString(word)
		if length >= least && (most < 0 || length <= most) && (re.Op != syntax.OpCharClass || len(plausible.Within(re.Rune, word)) == length) {
			return append(text, []rune(word)...)
		}
	}
	if most < 0 {
		most = least + pick(w, 1, 3, 3, 12)
	}
	for range pick(w, least, most, least+w.rand.IntN(most-least+1)) {
		text = w.match(text, re)
	}
	return text
}

func isClass(re *syntax.Regexp) bool {
	return re.Op == syntax.OpCharClass && len(re.Rune) > 0 || re.Op == syntax.OpAnyChar || re.Op == syntax.OpAnyCharNotNL
}

// alphabet returns the most readable characters of a class.
func alphabet(re *syntax.Regexp) []rune {
	const letters = "abcdefghijklmnopqrstuvwxyz"
	if re.Op != syntax.OpCharClass {
		return []rune(letters)
	}
	for _, chars := range []string{letters + strings.ToUpper(letters) + "0123456789+-#", ` !"$%&'()*,./:;<=>?@[\]^_{|}~`} {
		if within := plausible.Within(re.Rune, chars); len(within) > 0 {
			return within
		}
	}
	return re.Rune[:1]
}
