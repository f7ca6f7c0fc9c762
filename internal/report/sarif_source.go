package report

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf16"

	"golang.org/x/text/encoding/unicode"

	"clew/internal/platform/usertext"
)

// sourceFiles finds the lines on which SARIF's results stand. It reads each file once.
type sourceFiles struct {
	read   func(path string) (string, []byte)
	byPath map[string]*sourceFile
}

// A sourceFile has only its path if it was not found.
type sourceFile struct {
	path          string
	lines, hashes []string
}

// A sourceLine is a line of a file, numbered from 1.
type sourceLine struct {
	*sourceFile
	number int
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

func (s sourceFiles) open(path string) *sourceFile {
	if s.byPath[path] == nil {
		name, saved := s.read(path)
		f := &sourceFile{path: name}
		if saved != nil {
			f.lines, f.hashes = strings.Split(lineEnds.Replace(usertext.Decode(saved)), "\n"), lineHashes(saved)
		}
		s.byPath[path] = f
	}
	return s.byPath[path]
}

// locate returns the line of a source, if a reviewer can be shown that, and otherwise the line of the verdict's method.
func (s sourceFiles) locate(v Verdict, source Source) sourceLine {
	file, method := s.open(source.Path), s.open(v.Source.Path)
	if source.Path != "" && source.Line > 0 && (file.lines != nil || method.lines == nil) {
		return sourceLine{file, source.Line}
	}
	if v.Source.Line > 0 {
		return sourceLine{method, v.Source.Line}
	}
	return sourceLine{method, declarationLine(strings.Join(method.lines, "\n"), v.Method)}
}

func (l sourceLine) text() string { return itemOrNone(l.lines, l.number-1) }
func (l sourceLine) hash() string { return itemOrNone(l.hashes, l.number-1) }

func itemOrNone(list []string, i int) string {
	if i < len(list) {
		return list[i]
	}
	return ""
}

// columns returns that of the line's first visible character, and the one after its last.
func (l sourceLine) columns() (first, end int) {
	text := strings.TrimRight(l.text(), " \t")
	return 1 + len(text) - len(strings.TrimLeft(text, " \t")), 1 + len(utf16.Encode([]rune(text)))
}

// lineHashes returns the primaryLocationLineHash of each line. GitHub's upload-sarif action warns of any value but the one
// that it would compute: a polynomial hash of the 100 UTF-16 units from the start of the line on, without spaces and tabs,
// and then the number of the lines so far that have this hash.
func lineHashes(saved []byte) (hashes []string) {
	const window, base, endOfFile = 100, 37, 0xFFFF
	text, _ := unicode.UTF8.NewDecoder().Bytes(saved) // The action reads every file as UTF-8. Decoding replaces what is not.
	squeezed := strings.NewReplacer(" ", "", "\t", "").Replace(lineEnds.Replace(string(text)))
	units := append(utf16.Encode([]rune(squeezed)), endOfFile)
	length := len(units)
	units = append(units, make([]uint16, window)...)
	seen := map[uint64]int{}
	for start := range length {
		if start > 0 && units[start-1] != '\n' {
			continue
		}
		var hash uint64
		for _, unit := range units[start : start+window] {
			hash = hash*base + uint64(unit)
		}
		seen[hash]++
		hashes = append(hashes, fmt.Sprintf("%x:%d", hash, seen[hash]))
	}
	return hashes
}

var (
	commentOrLiteral = regexp.MustCompile(`(?s)//[^\n]*|/\*.*?\*/|""".*?"""|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'`)
	// notOfErasure matches the parts of a list of parameters that a descriptor lacks, but for the names.
	notOfErasure = regexp.MustCompile(`@[\w.]+(\s*\([^()]*\))?|<[^<>]*>|\bfinal\b|[\w$]+\.\b`)
)

// declarationLine finds a method in Java source, for a class with no line numbers. The method is named as in a [Verdict].
// Failing that, it returns the line of the class, or 1.
func declarationLine(source, method string) int {
	code := commentOrLiteral.ReplaceAllStringFunc(source, func(text string) string { return " " + strings.Repeat("\n", strings.Count(text, "\n")) })
	qualified, params, overloaded := strings.Cut(strings.ToValidUTF8(method, "?"), "(")
	names := strings.FieldsFunc(qualified, func(r rune) bool { return r == '.' || r == '$' })
	if len(names) < 2 {
		return 1
	}
	class, name := regexp.QuoteMeta(names[len(names)-2]), regexp.QuoteMeta(names[len(names)-1])
	if name == "<init>" {
		name = class
	}
	start := 0
	if found := regexp.MustCompile(`\b(class|interface|enum|record)\s+` + class + `\b`).FindStringIndex(code); found != nil {
		start = found[0]
	}
	// Only a declaration has a body after its parameters. Those of nested classes come last.
	body := throughFirstBlock(code[start:])
	header := regexp.MustCompile(`[^\w$.](` + name + `)\s*\(((?:[^()]|\([^()]*\))*)\)\s*(?:throws\s[^{;]*)?\{`)
	candidates := header.FindAllStringSubmatchIndex(body, -1)
	depth := func(m []int) int { return strings.Count(body[:m[0]+1], "{") - strings.Count(body[:m[0]+1], "}") }
	misfit := func(m []int) int {
		if !overloaded {
			return 0
		}
		return countDifferences(paramTypes(body[m[4]:m[5]]), paramTypes(strings.TrimSuffix(params, ")")))
	}
	if len(candidates) > 0 {
		start += slices.MinFunc(candidates, func(a, b []int) int { return cmp.Or(depth(a)-depth(b), misfit(a)-misfit(b)) })[2]
	}
	return 1 + strings.Count(code[:start], "\n")
}

// throughFirstBlock cuts code after the brace that closes its first block. It passes over the braces of annotations' arguments.
func throughFirstBlock(code string) string {
	depth := 0
	for i, c := range code {
		switch c {
		case '{', '(':
			depth++
		case '}', ')':
			depth--
		}
		if c == '}' && depth == 0 {
			return code[:i+1]
		}
	}
	return code
}

// paramTypes returns the simple, erased names of the types in a list of parameters.
func paramTypes(list string) (types []string) {
	list = strings.NewReplacer("...", "[] ", "$", ".").Replace(list)
	for notOfErasure.MatchString(list) {
		list = notOfErasure.ReplaceAllString(list, " ")
	}
	for param := range strings.SplitSeq(list, ",") {
		if words := strings.Fields(strings.ReplaceAll(param, "[", " [")); len(words) > 0 {
			types = append(types, words[0]+strings.Repeat("[]", strings.Count(param, "[")))
		}
	}
	return types
}

// countDifferences compares two lists of types. They may differ for the same method, since one has its type variables erased.
func countDifferences(a, b []string) (count int) {
	if len(a) != len(b) {
		return len(a) + len(b) + 256 // more than a method has parameters
	}
	for i := range a {
		if a[i] != b[i] {
			count++
		}
	}
	return count
}
