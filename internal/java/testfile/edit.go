package testfile

import (
	"slices"
	"strings"

	"clew/internal/java/syntax"
)

// An edit replaces the bytes from start to end.
type edit struct {
	start, end int
	text       string
}

// apply makes edits, which must not overlap, with the line ends that the file has. Edits at one place keep their order.
func (f *File) apply(edits []edit) *File {
	slices.SortStableFunc(edits, func(a, b edit) int { return a.start - b.start })
	lineEnd := "\n"
	if strings.Contains(f.Text, "\r\n") {
		lineEnd = "\r\n"
	}
	var text strings.Builder
	done := 0
	for _, e := range edits {
		text.WriteString(f.Text[done:e.start] + strings.ReplaceAll(strings.ReplaceAll(e.text, "\r\n", "\n"), "\n", lineEnd))
		done = e.end
	}
	return Parse(text.String() + f.Text[done:])
}

const whiteSpace = " \t\r\n"

// Without returns the file with some members removed, and the helpers and the imports that only they needed.
func (f *File) Without(members ...*Member) *File {
	if len(members) == 0 {
		return f
	}
	return f.cut(members).withoutHelpersFor(f).withoutImportsFor(f)
}

// withoutImportsFor removes the imports that an older version of the file used, and this one does not.
func (f *File) withoutImportsFor(older *File) *File {
	return f.cut(slices.DeleteFunc(slices.Clone(f.imports), func(m *Member) bool {
		name := m.tokens[m.name]
		return !name.isWord() || !has(older.tokens[older.code:], name.text) || has(f.tokens[f.code:], name.text)
	}))
}

func (f *File) cut(members []*Member) *File {
	members = slices.Compact(slices.SortedFunc(slices.Values(members), func(a, b *Member) int { return a.start() - b.start() }))
	var edits []edit
	for i := 0; i < len(members); i++ {
		start := members[i].start()
		for i+1 < len(members) && strings.Trim(f.Text[members[i].end():members[i+1].start()], whiteSpace) == "" {
			i++
		}
		edits = append(edits, f.removal(start, members[i].end()))
	}
	return f.apply(edits)
}

// removal takes out some text, and one of the gaps around it. It keeps the one beside a brace or a semicolon, or else the one that ends a paragraph.
func (f *File) removal(start, end int) edit {
	head, tail := strings.TrimRight(f.Text[:start], whiteSpace), strings.TrimLeft(f.Text[end:], whiteSpace)
	before, after := f.Text[len(head):start], f.Text[end:len(f.Text)-len(tail)]
	if strings.IndexAny(tail, "};") == 0 || !strings.HasSuffix(head, "{") && strings.Count(after, "\n") > strings.Count(before, "\n") {
		return edit{len(head), end, ""}
	}
	return edit{start, end + len(after), ""}
}

// CanonicalBody returns the body of a test in a canonical form, so that two tests can be compared whatever their names and layouts.
func (m *Member) CanonicalBody() string { return canonical(joinStrings(m.tokens[m.body:])) }

// Form is [Member.CanonicalBody] without the strings and the numbers.
func (m *Member) Form() string {
	return canonical(slices.DeleteFunc(joinStrings(m.tokens[m.body:]), func(t token) bool { return strings.ContainsAny(t.text[:1], `"'-0123456789`) }))
}

// maxJoined keeps a class that has grown over many runs within what a class file can hold.
const maxJoined = 1 << 20

// With returns the file with the tests of another added, each beside the tests with the most similar name. A test
// whose name is taken gets a number, and the map gives the new name for each old one. It returns nil if the tests cannot
// share a class, because their set-ups differ, or a simple name means different classes in the two files.
func (f *File) With(other *File) (*File, map[string]string) {
	if len(f.Tests) == 0 || !f.isFlat() || !other.isFlat() || len(f.Text)+len(other.Text) > maxJoined {
		return nil, nil
	}
	for _, annotation := range other.top.annotations {
		if !slices.Contains(f.top.annotations, annotation) {
			return nil, nil
		}
	}
	edits, ok := f.addImports(other)
	if !ok {
		return nil, nil
	}
	var helpers []edit
	taken, renamed := f.names(), map[string]string{}
	for _, m := range other.members {
		text := other.Text[m.start():m.end()]
		if !m.isTest() {
			own := f.counterpart(m)
			if last := f.members[len(f.members)-1]; own == nil && m.isHelper() {
				helpers = append(helpers, edit{last.end(), last.end(), "\n\n" + f.indentOf(last) + text})
			} else if own == nil {
				edits = append(edits, f.insertBefore(f.Tests[0], text))
			} else if !own.canReplace(m) {
				return nil, nil
			}
			continue
		}
		renamed[m.Name] = taken.Claim(m.Name)
		suffix, name := renamed[m.Name][len(m.Name):], m.tokens[m.name]
		text = text[:name.end()-m.start()] + suffix + text[name.end()-m.start():]
		neighbour := f.nearest(m.Name)
		edits = append(edits, edit{neighbour.end(), neighbour.end(), "\n\n" + f.indentOf(neighbour) + text})
	}
	return f.apply(append(edits, helpers...)), renamed
}

// names returns those that the members have taken.
func (f *File) names() syntax.Namespace {
	taken := syntax.Namespace{}
	for _, m := range f.members {
		taken[m.Name] = 0
	}
	return taken
}

// isFlat reports whether the file is one class with no nested ones.
func (f *File) isFlat() bool {
	return f.top != nil && !slices.ContainsFunc(f.members, func(m *Member) bool { return m.Owner != f.Class })
}

func (f *File) indentOf(m *Member) string {
	head := f.Text[:m.start()]
	return head[len(strings.TrimRight(head, " \t")):]
}

func (f *File) insertBefore(m *Member, text string) edit {
	return edit{m.start(), m.start(), text + "\n\n" + f.indentOf(m)}
}

// nearest returns the last of the tests whose names start most like the given one.
func (f *File) nearest(name string) (best *Member) {
	longest := 0
	for _, t := range f.Tests {
		n := 0
		for n < min(len(name), len(t.Name)) && name[n] == t.Name[n] {
			n++
		}
		if n >= longest {
			best, longest = t, n
		}
	}
	return best
}

// counterpart returns the file's member that has the name of a given one, or that runs at the same stage of a test.
func (f *File) counterpart(m *Member) *Member {
	// The methods that give TestNG a temporary directory stand beside any others.
	sharesStage := func(own *Member) bool {
		return own.Stage() != "" && own.Stage() == m.Stage() && !strings.HasSuffix(own.Name, "TempDir") && !strings.HasSuffix(m.Name, "TempDir")
	}
	for _, matches := range []func(*Member) bool{func(own *Member) bool { return own.Name == m.Name }, sharesStage} {
		if i := slices.IndexFunc(f.members, matches); i >= 0 {
			return f.members[i]
		}
	}
	return nil
}

// Stage returns "Before" or "After" for a method that the framework runs around each test, and otherwise "".
func (m *Member) Stage() string {
	for _, annotation := range m.annotations {
		if stage := strings.TrimSuffix(strings.TrimSuffix(annotation, "Each"), "Method"); stage == "Before" || stage == "After" {
			return stage
		}
	}
	return ""
}

// canReplace reports whether tests that were written for another field or method work with this one: it is the same,
// or it is a set-up or tear-down method that has all the other's statements.
func (m *Member) canReplace(other *Member) bool {
	if m.Stage() == "" {
		return canonical(m.tokens) == canonical(other.tokens)
	}
	own := m.CanonicalBody()
	return !slices.ContainsFunc(other.statements(), func(s []token) bool { return !strings.Contains(own, canonical(joinStrings(s))) })
}

func (m *Member) importsStatic() bool { return m.tokens[1].text == "static" }

// addImports puts each import that the file lacks in its alphabetical place. It fails if one would change the meaning of a name.
func (f *File) addImports(other *File) (edits []edit, ok bool) {
	if len(f.imports) == 0 {
		return nil, len(other.imports) == 0 && len(other.Tests) == 0
	}
	for _, m := range other.imports {
		line := oneLine(m.tokens)
		wildcard := oneLine(m.tokens[:m.name]) + "*;"
		if slices.ContainsFunc(f.imports, func(own *Member) bool { return oneLine(own.tokens) == line || oneLine(own.tokens) == wildcard }) {
			continue
		}
		if f.usesSimpleName(m.tokens[m.name].text) {
			return nil, false
		}
		group := slices.DeleteFunc(slices.Clone(f.imports), func(own *Member) bool { return own.importsStatic() != m.importsStatic() })
		if len(group) == 0 {
			group = f.imports
		}
		if i := slices.IndexFunc(group, func(own *Member) bool { return oneLine(own.tokens) > line || own.importsStatic() != m.importsStatic() }); i >= 0 {
			edits = append(edits, edit{group[i].start(), group[i].start(), line + "\n"})
		} else {
			last := group[len(group)-1]
			edits = append(edits, edit{last.end(), last.end(), "\n" + line})
		}
	}
	// A name that the other file does not import means a class of its package, or of java.lang.
	for _, own := range f.imports {
		if other.usesSimpleName(own.tokens[own.name].text) && own.tokens[own.name].isWord() &&
			!slices.ContainsFunc(other.imports, func(m *Member) bool { return m.Name == own.Name || m.Name == "*" }) {
			return nil, false
		}
	}
	return edits, true
}

func (f *File) usesSimpleName(name string) bool {
	for i := max(f.code, 1); i < len(f.tokens); i++ {
		if f.tokens[i].text == name && f.tokens[i-1].text != "." {
			return true
		}
	}
	return false
}

// Renamed returns the file with another name for its class.
func (f *File) Renamed(class string) *File {
	if f.top == nil || f.Class == class {
		return f
	}
	name := f.top.tokens[f.top.name]
	return f.apply([]edit{{name.start, name.end(), syntax.ASCII(class)}})
}
