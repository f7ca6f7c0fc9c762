// Package testfile reads and edits the source of a test class, whatever a formatter has done to it.
//
// The file is the only record of what earlier runs found, and "clew merge" has no JDK to parse it with. So the package
// has a reader of its own. It knows Java's tokens and brackets, which is enough to find the imports and the members.
// An edit cuts or inserts whole members, and leaves every other byte as it was.
package testfile

import (
	"slices"
	"strings"

	"clew/internal/java/syntax"
)

// A File is the source of a test class. It does not change: an edit returns a new one.
type File struct {
	Text string
	// Package has dots, and Class is the simple name of the first class.
	Package, Class string
	// Tests are in the order of the file, with those of nested classes.
	Tests []*Member

	tokens []token
	// code is the index of the first token after the opening comments, the package, the imports and the notice.
	code    int
	notice  span
	imports []*Member
	// top is the first class. members holds the fields and methods of every class, nested ones included.
	top     *Member
	members []*Member
}

// A Member is a field, a method, a class or an import, with the comments before it.
type Member struct {
	// Name is the one that it declares, and Owner the binary name of its class without the package.
	Name, Owner string

	tokens      []token
	annotations []string
	// name is the index of the token of its name, and body that of the opening brace of a method or a class, or 0.
	name, body int
	isClass    bool
	// isTestNG says that its file is for TestNG.
	isTestNG bool
	// provider is the method that gives a test its rows, if its tokens start with that.
	provider *Member
	// setUp is the method that runs before a test, if there is one.
	setUp *Member
}

// ID tells a test from the others in its file.
func (m *Member) ID() string { return m.Owner + "#" + m.Name }

// Source returns the member's text, on one line.
func (m *Member) Source() string { return oneLine(m.tokens) }

// Line is that of the member's name.
func (m *Member) Line() int { return m.tokens[m.name].line }

func (m *Member) start() int { return m.tokens[0].start }
func (m *Member) end() int   { return m.tokens[len(m.tokens)-1].end() }

func (m *Member) spans(line int) bool {
	return m.tokens[0].line <= line && line <= m.tokens[len(m.tokens)-1].line
}

func (m *Member) isTest() bool {
	return m.body > 0 && !m.isClass && slices.ContainsFunc(m.annotations, func(name string) bool { return strings.HasSuffix(name, "Test") })
}

func (m *Member) statements() [][]token {
	if m.body == 0 || m.body == len(m.tokens)-1 {
		return nil
	}
	return split(m.tokens[m.body+1:len(m.tokens)-1], ";")
}

// Parse reads any text. One that is not Java has no tests.
func Parse(text string) *File {
	f := &File{Text: text, tokens: scan(text)}
	for f.code < len(f.tokens) && f.tokens[f.code].isComment() {
		f.code++
	}
	for i := f.code; i < len(f.tokens); i++ {
		if f.tokens[i].isComment() {
			continue
		}
		keyword, length := f.tokens[i].text, index(f.tokens[i:], ";")
		if keyword != "package" && keyword != "import" || length < 2 {
			break
		}
		statement := f.tokens[i : i+length+1]
		if keyword == "package" {
			f.Package = syntax.Unescape(oneLine(statement[1:length]))
		} else {
			f.imports = append(f.imports, &Member{Name: syntax.Unescape(statement[length-1].text), tokens: statement, name: length - 1})
		}
		i += length
		f.code = i + 1
	}
	f.findNotice()
	f.readMembers(f.tokens[f.code:], "")
	isTestNG, setUp := f.UsesTestNG(), f.counterpart(&Member{Name: "setUp"})
	for _, test := range f.Tests {
		test.isTestNG, test.setUp = isTestNG, setUp
	}
	return f
}

func (f *File) readMembers(tokens []token, owner string) {
	for len(tokens) > 0 {
		m := f.withProvided(readMember(tokens), tokens)
		m.Owner, tokens = owner, tokens[len(m.tokens):]
		switch {
		case m.isClass && m.body > 0 && m.body < len(m.tokens)-1:
			if f.top == nil {
				f.top, f.Class = m, m.Name
			}
			f.readMembers(m.tokens[m.body+1:len(m.tokens)-1], strings.TrimPrefix(owner+"$", "$")+m.Name)
		case m.isTest():
			f.members, f.Tests = append(f.members, m), append(f.Tests, m)
		case m.Name != "":
			f.members = append(f.members, m)
		}
	}
}

// readMember reads the declaration that the tokens start with.
func readMember(tokens []token) *Member {
	m := &Member{tokens: tokens}
	named, assigns := false, false
	for i := 0; i < len(tokens); i++ {
		switch t := tokens[i]; {
		case t.text == ";":
			m.tokens = tokens[:i+1]
			return m
		case t.text == "{" && !assigns:
			m.tokens, m.body = tokens[:closing(tokens, i)+1], i
			return m
		case t.text == "@" && i+1 < len(tokens) && tokens[i+1].text != "interface":
			for i++; i+2 < len(tokens) && tokens[i+1].text == "."; {
				i += 2
			}
			m.annotations = append(m.annotations, tokens[i].text)
			if i+1 < len(tokens) && tokens[i+1].text == "(" {
				i = closing(tokens, i+1)
			}
		case t.nesting() > 0:
			named, i = named || t.text == "(", closing(tokens, i)
		case t.text == "=":
			named, assigns = true, true
		case t.isWord() && !named:
			// The name is the last word before the parameters or the value, or the first after "class".
			m.name, m.Name, named = i, syntax.Unescape(t.text), m.isClass
			m.isClass = m.isClass || t.text == "class" || t.text == "interface" || t.text == "enum"
		}
	}
	return m
}

// QualifiedName returns the binary name, with dots, of a class of the file.
func (f *File) QualifiedName(class string) string {
	return strings.TrimPrefix(f.Package+"."+class, ".")
}

// JUnit returns the version that the tests are for: 4 or 5, or 0 if they are for TestNG.
func (f *File) JUnit() int {
	switch {
	case f.UsesTestNG():
		return 0
	case strings.Contains(f.Text, "org.junit.jupiter."):
		return 5
	}
	return 4
}

// Blame returns the tests that must be removed to get rid of a compiler's error on a line. If the error is in an import
// or a field, it returns that too, and the tests are those that use it.
func (f *File) Blame(line int) (tests []*Member, shared *Member) {
	for _, m := range slices.Concat(f.imports, f.members) {
		switch {
		case !m.spans(line):
		case m.isTest():
			return []*Member{m}, nil
		case m.body == 0:
			return slices.DeleteFunc(slices.Clone(f.Tests), func(t *Member) bool { return !has(t.tokens, m.tokens[m.name].text) }), m
		}
	}
	return f.Tests, nil
}

// IsWhole reports whether the file's brackets balance, which those of a file that was cut short do not.
func (f *File) IsWhole() bool {
	depth := 0
	for _, t := range f.tokens {
		depth += t.nesting()
	}
	return depth == 0
}
