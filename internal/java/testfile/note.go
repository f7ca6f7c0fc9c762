package testfile

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"clew/internal/testcase"
)

// A Note is what a test says of the possible bug that it shows: in the reason why it is disabled, or else in a comment.
// It is all that a later run knows of that finding.
type Note struct {
	Kind testcase.FlawKind
	// Key is [testcase.Case.FlawKey], and Text is [testcase.Flaw.Text].
	Key, Text string
	Disabled  bool
}

// NoteOf returns the note for a case that has a flaw.
func NoteOf(c testcase.Case) Note {
	text := strings.Join(strings.Fields(c.Flaw.Text), " ")
	return Note{c.Flaw.Kind, c.FlawKey(), loaders.ReplaceAllString(text, ""), c.Flaw.Disabled}
}

// loaders is how the message of a failed cast ends. It names Clew's own class loader, by an address.
var loaders = regexp.MustCompile(` \(\S+ (and \S+ are|is) in (unnamed )?module .*`)

// AcceptedComment precedes the note of an exception that the team has accepted.
const AcceptedComment = "This is accepted in clew.toml."

// String words the note. The caller escapes it as for a string literal, in a comment too.
func (n Note) String() string {
	text := n.Text
	if n.Disabled {
		text = strings.TrimSuffix("Possible bug: "+text, ": ")
	} else if text != "" {
		text = "Message: " + text
	}
	return strings.TrimSpace(text + " [" + n.Kind.String() + " " + n.Key + "]")
}

var notePattern = regexp.MustCompile(`(?:^"Possible bug:?|could be a bug\.|` + AcceptedComment + `) (?:Message: )?(.*)\[([a-z-]+) (\S+:\S+)\]`)

// Note returns the test's note, if it has one.
func (m *Member) Note() (n Note, ok bool) {
	text := m.comments()
	if switchOff := m.disabling(); switchOff != nil {
		literals := slices.DeleteFunc(joinStrings(switchOff), func(t token) bool { return !t.isString() })
		text, n.Disabled = oneLine(literals), true
	}
	parts := notePattern.FindStringSubmatch(text)
	if parts == nil {
		return Note{}, false
	}
	n.Text, n.Key = unescaped(strings.TrimSpace(parts[1])), unescaped(parts[3])
	n.Kind, ok = testcase.ParseFlawKind(parts[2])
	return n, ok
}

// unescaped reads the inside of a string literal. The escapes that Clew writes are also JSON's.
func unescaped(literal string) (text string) {
	if json.Unmarshal([]byte(`"`+literal+`"`), &text) != nil {
		return literal
	}
	return text
}

// IsDisabled reports whether the framework skips the test.
func (m *Member) IsDisabled() bool { return m.disabling() != nil }

// disabling returns what disables the test: a whole annotation, or TestNG's arguments from "enabled" on.
func (m *Member) disabling() []token {
	head := m.tokens[:m.name]
	for at := range head {
		name := at + 1
		for name+2 < len(head) && head[name+1].text == "." {
			name += 2
		}
		if head[at].text != "@" || name+1 >= len(head) {
			continue
		}
		end := name
		if head[name+1].text == "(" {
			end = closing(head, name+1)
		}
		enabled := at + index(head[at:end], "enabled")
		switch {
		case head[name].text == "Disabled" || head[name].text == "Ignore":
			return head[at : end+1]
		case enabled <= at || enabled+2 >= end || head[enabled+2].text != "false":
		case head[enabled-1].text == ",":
			return head[enabled-1 : end]
		default:
			return head[enabled-1 : end+1]
		}
	}
	return nil
}

// NotedTests returns those of the tests with a note that are disabled, or the others.
func (f *File) NotedTests(disabled bool) []*Member {
	return slices.DeleteFunc(slices.Clone(f.Tests), func(t *Member) bool {
		note, ok := t.Note()
		return !ok || note.Disabled != disabled
	})
}

// Trial returns a copy of the file that has only some of its tests, and runs them all.
func (f *File) Trial(tests ...*Member) *File {
	only := f.Without(slices.DeleteFunc(slices.Clone(f.Tests), func(t *Member) bool { return slices.Contains(tests, t) })...)
	return only.Enabled(only.NotedTests(true)...)
}

// Unnoted returns the file in which a test no longer calls its exception a possible bug.
func (f *File) Unnoted(test *Member) *File {
	var changes []Change
	for _, s := range test.Statements() {
		changes = append(changes, Change{Old: s.Warning})
	}
	return f.Rewritten("", changes...)
}

// Enabled returns the file in which some tests that Clew has disabled run.
func (f *File) Enabled(tests ...*Member) *File {
	var edits []edit
	for _, test := range tests {
		switchOff := Code{test.disabling()}
		if start := switchOff.tokens[0].start; test.isTestNG {
			edits = append(edits, edit{start, switchOff.end(), ""})
		} else {
			edits = append(edits, f.removal(start, switchOff.end()))
		}
	}
	return f.apply(edits).withoutImportsFor(f)
}
