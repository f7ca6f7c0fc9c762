package testfile

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// A token is a word, a literal, a comment or one character of punctuation.
type token struct {
	text string
	// start is its offset in the file, and line counts from 1.
	start, line int
}

func (t token) end() int { return t.start + len(t.text) }

func (t token) isComment() bool {
	return strings.HasPrefix(t.text, "//") || strings.HasPrefix(t.text, "/*")
}

func (t token) isString() bool { return t.text[0] == '"' && !strings.HasPrefix(t.text, `"""`) }

func (t token) isWord() bool { return isWordByte(t.text[0]) }

// A backslash starts a Unicode escape, which outside a literal or a comment is a letter of a name.
func isWordByte(c byte) bool {
	return c == '_' || c == '$' || c == '\\' || c >= utf8.RuneSelf || '0' <= c && c <= '9' || 'a' <= c|0x20 && c|0x20 <= 'z'
}

// byteOrderMark is skipped, and not decoded away: offsets are into the file's own bytes, which an edit must keep.
const byteOrderMark = "\ufeff"

// scan splits Java source into tokens. It accepts any text: what is wrong with it is for javac to say.
func scan(text string) (tokens []token) {
	rest, line := strings.TrimPrefix(text, byteOrderMark), 1
	for rest != "" {
		n := tokenLength(rest)
		if rest[0] > ' ' {
			tokens = append(tokens, token{rest[:n], len(text) - len(rest), line})
		}
		line += strings.Count(rest[:n], "\n")
		rest = rest[n:]
	}
	return tokens
}

func tokenLength(text string) int {
	n := 1
	switch {
	case strings.HasPrefix(text, "//"):
		for n < len(text) && text[n] != '\n' && text[n] != '\r' {
			n++
		}
	case strings.HasPrefix(text, "/*"):
		body, _, _ := strings.Cut(text[2:], "*/")
		n = len(body) + 4
	case strings.HasPrefix(text, `"""`):
		n = quotedLength(text, `"""`)
	case text[0] == '"' || text[0] == '\'':
		n = quotedLength(text, text[:1])
	case isWordByte(text[0]):
		for n < len(text) && isWordByte(text[n]) {
			n++
		}
	}
	return min(n, len(text))
}

func quotedLength(text, quote string) int {
	n := len(quote)
	for n < len(text) && !strings.HasPrefix(text[n:], quote) {
		if text[n] == '\\' {
			n++
		}
		n++
	}
	return n + len(quote)
}

// nesting is 1 for an opening bracket, -1 for a closing one, and otherwise 0.
func (t token) nesting() int {
	switch t.text {
	case "(", "[", "{":
		return 1
	case ")", "]", "}":
		return -1
	}
	return 0
}

// closing returns the index of the bracket that closes the one at open, or else of the last token.
func closing(tokens []token, open int) int {
	for i, depth := open, 0; i < len(tokens); i++ {
		depth += tokens[i].nesting()
		if depth == 0 {
			return i
		}
	}
	return len(tokens) - 1
}

// split cuts tokens at each separator outside brackets. It drops the separators and the comments.
func split(tokens []token, separator string) (parts [][]token) {
	var part []token
	depth := 0
	for _, t := range tokens {
		depth += t.nesting()
		if t.text == separator && depth == 0 {
			parts, part = append(parts, part), nil
		} else if !t.isComment() {
			part = append(part, t)
		}
	}
	if part != nil {
		parts = append(parts, part)
	}
	return parts
}

// words returns what a comment says, with single spaces and without the marks that start its lines.
func words(comment string) string {
	var all []string
	for line := range strings.Lines(strings.TrimSuffix(comment, "*/")) {
		all = append(all, strings.Fields(strings.TrimLeft(line, "/* \t"))...)
	}
	return strings.Join(all, " ")
}

// canonical spells tokens so that white space, and where comments break their lines, make no difference.
func canonical(tokens []token) string {
	var text strings.Builder
	for _, t := range tokens {
		if t.isComment() {
			text.WriteString(strings.ReplaceAll(words(t.text), " ", ""))
		} else {
			text.WriteString(" " + t.text + " ")
		}
	}
	return text.String()
}

// joinStrings makes one literal of each sum of string literals. The result is for comparing: its offsets are not the file's.
func joinStrings(tokens []token) (joined []token) {
	for _, t := range tokens {
		n := len(joined)
		if n >= 2 && t.isString() && joined[n-1].text == "+" && joined[n-2].isString() {
			joined[n-2].text = strings.TrimSuffix(joined[n-2].text, `"`) + t.text[1:]
			joined = joined[:n-1]
		} else {
			joined = append(joined, t)
		}
	}
	return joined
}

// oneLine spells tokens as the file does, but with no line breaks.
func oneLine(tokens []token) string {
	var text strings.Builder
	for i, t := range tokens {
		if i > 0 && tokens[i-1].end() < t.start && t.text != "." && tokens[i-1].text != "(" {
			text.WriteByte(' ')
		}
		text.WriteString(t.text)
	}
	return text.String()
}

func has(tokens []token, text string) bool { return index(tokens, text) >= 0 }

func index(tokens []token, text string) int {
	return slices.IndexFunc(tokens, func(t token) bool { return t.text == text })
}
