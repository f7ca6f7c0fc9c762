package fuzz

import (
	"slices"
	"unicode/utf16"

	"clew/internal/input"
	"clew/internal/logic/term"
	"clew/internal/vm"
)

// values returns the contents of a string or an array of about this length.
func (f *Fuzzer) values(primitive byte, length int) []uint64 {
	if primitive != 'C' {
		return f.numbers(primitive, length)
	}
	text := f.text(length)
	f.words = append(f.words, text)
	return text
}

// text returns a string that the input already has, a word, random characters, or a mixture.
func (f *Fuzzer) text(length int) []uint64 {
	if len(f.words) > 0 && f.chance(25) {
		return pick(f, f.words)
	}
	word := f.word()
	if word == nil || f.chance(50) {
		return f.numbers('C', length)
	} else if f.chance(40) {
		return slices.Concat(word, f.numbers('C', f.rand.IntN(4)), pick(f, [][]uint64{nil, f.word()}))
	}
	return word
}

// word returns a string from the dictionary or a common text. It may return nil if the dictionary has none.
func (f *Fuzzer) word() []uint64 {
	switch d := &f.space.Dictionary; {
	case f.chance(12):
		return f.commonText()
	case len(d.DistantWords) > 0 && f.chance(20):
		return pick(f, d.DistantWords)
	case len(d.Words) > 0:
		return pick(f, d.Words)
	}
	return nil
}

// commonTexts are in the forms that programs often parse, and that random characters rarely have.
var commonTexts = []string{
	"0", "-1", "42", "1.5", "-0.25", "1e3", "0x1F", "007", "9999999999", "true", "false", "null",
	"a b", "Hello World", "a,b", "a=b", "a:b", "a.b", "a/b", "a_b", "a-b", " a ", "a\nb", "a\r\nb", "\t", "\"a\"", "'a'", "${a}", "<a>", "&amp;", "\\n",
	"UTF-8", "en", "en_US", "UTC", "+01:00", "2020-02-29", "12:30:45", "2020-02-29T12:30:45Z", "yyyy-MM-dd", "PT1H", "P1D",
	"a@example.com", "https://example.com/a?b=c", "192.0.2.1", "::1", "QQ==", "%20", "é", "日本", "😀",
}

func (f *Fuzzer) commonText() []uint64 {
	return input.Chars(utf16.Encode([]rune(pick(f, commonTexts))))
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
			values[i] = f.admit(primitive, small)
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
	slices.SortFunc(values, func(a, b uint64) int { return input.Compare(sort, a, b) })
	if n < 40 {
		slices.Reverse(values)
	}
}
