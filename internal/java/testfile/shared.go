package testfile

import (
	"slices"
	"strings"
)

// Names returns those of the file's fields, and those of its methods.
func (f *File) Names() (fields, methods []string) {
	for _, m := range f.members {
		if m.body == 0 {
			fields = append(fields, m.Name)
		} else {
			methods = append(methods, m.Name)
		}
	}
	return fields, methods
}

func (m *Member) isHelper() bool {
	return m.body > 0 && !m.isClass && len(m.annotations) == 0 && has(m.tokens[:m.name], "private")
}

// Helpers returns the source of each private method, as whole lines without the class's indentation.
func (f *File) Helpers() (sources []string) {
	for _, m := range f.members {
		if m.isHelper() {
			sources = append(sources, strings.ReplaceAll(strings.ReplaceAll(f.Text[m.start():m.end()], "\r\n", "\n"), "\n"+f.indentOf(m), "\n")+"\n")
		}
	}
	return sources
}

// SetsUp reports whether the file runs some statements before each test.
func (f *File) SetsUp(statements string) bool {
	return slices.ContainsFunc(f.members, func(m *Member) bool {
		return m.Stage() == "Before" && strings.Contains(m.CanonicalBody(), canonical(joinStrings(scan(statements))))
	})
}

// withoutHelpersFor removes the private methods that an older version of the file called, and this one does not.
func (f *File) withoutHelpersFor(older *File) *File {
	isCalled := func(in *File, helper *Member) bool {
		return slices.ContainsFunc(in.members, func(m *Member) bool {
			for i := 1; i < len(m.tokens) && m.Name != helper.Name; i++ {
				if m.tokens[i].text == "(" && m.tokens[i-1].text == helper.Name {
					return true
				}
			}
			return false
		})
	}
	unused := slices.DeleteFunc(slices.Clone(f.members), func(m *Member) bool { return !m.isHelper() || isCalled(f, m) || !isCalled(older, m) })
	if len(unused) == 0 {
		return f
	}
	return f.cut(unused).withoutHelpersFor(older)
}
