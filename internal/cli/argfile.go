package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"clew/internal/platform/usertext"
)

const maxArgFileMebibytes = 16

// readsOwnFile lists the flags whose value may be an "@file" of another kind: a list of entries, or the options of java.
var readsOwnFile = []string{"-c", "--classpath", "--jvm-arg"}

// expandArgFiles replaces each "@file" with the arguments in that file, by picocli's rules: a file may name other files,
// "@@x" stands for "@x", and a name that no file has stays as it is.
func expandArgFiles(args []string) ([]string, error) {
	var x expansion
	for _, arg := range args {
		x.visited = map[string]bool{}
		if err := x.add(arg); err != nil {
			return nil, err
		}
	}
	return x.args, nil
}

type expansion struct {
	args []string
	// visited holds the files that one typed argument has led to. Each is read once, which ends any cycle.
	visited map[string]bool
}

func (x *expansion) add(arg string) error {
	name, marked := strings.CutPrefix(arg, "@")
	switch {
	case !marked || len(x.args) > 0 && slices.Contains(readsOwnFile, x.args[len(x.args)-1]):
		x.args = append(x.args, arg)
	case strings.HasPrefix(name, "@"):
		x.args = append(x.args, name)
	default:
		if _, err := os.Stat(name); err == nil {
			return x.addFile(name)
		}
		x.args = append(x.args, arg)
	}
	return nil
}

func (x *expansion) addFile(name string) error {
	absolute, err := filepath.Abs(name)
	if err != nil || x.visited[absolute] {
		return err
	}
	x.visited[absolute] = true
	saved, err := usertext.ReadFile(name, maxArgFileMebibytes)
	if err != nil {
		return fmt.Errorf("argument file %q cannot be read: %w\n  name a text file of arguments, or write @@%s for the word itself", name, err, name)
	}
	for _, word := range splitArgFile(usertext.Decode(saved)) {
		if err := x.add(word); err != nil {
			return err
		}
	}
	return nil
}

// splitArgFile reads words as picocli does, with java.io.StreamTokenizer. White space, a quote or a "#" ends a word.
// A comment runs to the end of its line, and so does an unclosed quote. A backslash is an escape only within quotes.
func splitArgFile(text string) (words []string) {
	for text != "" {
		var word string
		switch c := text[0]; {
		case c <= ' ':
			text = text[1:]
		case c == '#':
			_, text = cutBefore(text, func(r rune) bool { return r == '\n' || r == '\r' })
		case c == '"' || c == '\'':
			word, text = cutQuoted(text[1:], c)
			words = append(words, word)
		default:
			word, text = cutBefore(text, func(r rune) bool { return r <= ' ' || strings.ContainsRune(`#"'`, r) })
			words = append(words, word)
		}
	}
	return words
}

func cutBefore(text string, ends func(rune) bool) (before, rest string) {
	if i := strings.IndexFunc(text, ends); i >= 0 {
		return text[:i], text[i:]
	}
	return text, ""
}

// cutQuoted reads the text that follows an opening quote.
func cutQuoted(text string, quote byte) (word, rest string) {
	var b strings.Builder
	for text != "" {
		c := text[0]
		text = text[1:]
		switch {
		case c == quote || c == '\n' || c == '\r':
			return b.String(), text
		case c == '\\' && text != "":
			var escaped string
			escaped, text = cutEscape(text)
			b.WriteString(escaped)
		default:
			b.WriteByte(c)
		}
	}
	return b.String(), ""
}

// cutEscape reads what follows a backslash: an octal number below 256, one of C's letters, or any character as itself.
func cutEscape(text string) (escaped, rest string) {
	for digits := min(3, len(text)); digits > 0; digits-- {
		if code, err := strconv.ParseUint(text[:digits], 8, 8); err == nil {
			return string(rune(code)), text[digits:]
		}
	}
	if i := strings.IndexByte("abfnrtv", text[0]); i >= 0 {
		return "\a\b\f\n\r\t\v"[i : i+1], text[1:]
	}
	return text[:1], text[1:]
}
