package testfile

import (
	"slices"
	"strings"

	"clew/internal/java/syntax"
)

// Code is a statement or an expression of a file, or some in a row. The zero value is none.
type Code struct{ tokens []token }

// String spells the code on one line, with one literal for each sum of strings.
func (c Code) String() string { return oneLine(joinStrings(c.tokens)) }

// IsZero reports whether there is no code.
func (c Code) IsZero() bool { return len(c.tokens) == 0 }

// Has reports whether the code has a word or a sign.
func (c Code) Has(word string) bool { return has(c.tokens, word) }

// Spans reports whether the code is on a line.
func (c Code) Spans(line int) bool {
	return !c.IsZero() && c.tokens[0].line <= line && line <= c.tokens[len(c.tokens)-1].line
}

// Through returns the code from the start of c to the end of some that follows it.
func (c Code) Through(last Code) Code { return Code{slices.Concat(c.tokens, last.tokens)} }

// Cut returns the code on either side of the first use of a word. If there is none, all of it is before.
func (c Code) Cut(word string) (before, after Code) {
	if i := index(c.tokens, word); i >= 0 {
		return Code{c.tokens[:i]}, Code{c.tokens[i+1:]}
	}
	return c, Code{}
}

// A Call is one in a chain. Its code has the dot before it, if there is one.
type Call struct {
	Code
	Name string
	Args []Code
	// On is all that comes before it in the chain.
	On Code
}

// Calls lists those that are not within brackets.
func (c Code) Calls() (calls []Call) {
	for i := 0; i < len(c.tokens); i++ {
		if c.tokens[i].nesting() <= 0 {
			continue
		}
		end := closing(c.tokens, i)
		if start := i - 1; start >= 0 && c.tokens[start].isWord() && c.tokens[i].text == "(" && end > i {
			call := Call{Name: syntax.Unescape(c.tokens[start].text)}
			if start > 0 && c.tokens[start-1].text == "." {
				start--
			}
			call.On, call.Code = Code{c.tokens[:start]}, Code{c.tokens[start : end+1]}
			for _, arg := range split(c.tokens[i+1:end], ",") {
				call.Args = append(call.Args, Code{arg})
			}
			calls = append(calls, call)
		}
		i = end
	}
	return calls
}

// A Statement is one of a test's, with its semicolon.
type Statement struct {
	Code
	// Variable is the one that it declares, if any, and Value is what it assigns or else evaluates.
	Variable string
	Value    Code
	// Catches says that it stands for the several which catch an exception and assert its class, where the library cannot. Value is then the call.
	Catches bool
	// Warning is the comment before it that calls its exception a possible bug, if there is one.
	Warning Code
	// IsForTestNG says that its file is, whose assertions take the actual value first.
	IsForTestNG bool
}

// Statements lists a test's. Those in the block of a static mock are listed in place of that.
func (m *Member) Statements() []Statement {
	if m.body == 0 || m.body == len(m.tokens)-1 {
		return nil
	}
	statements := readStatements(m.tokens[m.body+1 : len(m.tokens)-1])
	for i := range statements {
		statements[i].IsForTestNG = m.isTestNG
	}
	return statements
}

func readStatements(tokens []token) (all []Statement) {
	var warning Code
	for len(tokens) > 0 {
		end := 0
		switch {
		case tokens[0].isComment():
			warning.tokens, tokens = append(warning.tokens, tokens[0]), tokens[1:]
			continue
		case tokens[0].text == "try" && len(tokens) > 2 && tokens[1].text == "(":
			open := min(closing(tokens, 1)+1, len(tokens)-1)
			end = closing(tokens, open)
			all, tokens = append(all, readStatements(tokens[min(open+1, end):end])...), tokens[end+1:]
			continue
		}
		for ; end < len(tokens)-1 && tokens[end].text != ";"; end++ {
			if tokens[end].nesting() > 0 {
				end = min(closing(tokens, end), len(tokens)-2)
			}
		}
		s := Statement{Code: Code{tokens[:end+1]}, Value: Code{valueOf(tokens[:end])}}
		if n := end - len(s.Value.tokens); n > 2 && tokens[n-3].text != "." {
			s.Variable = tokens[n-2].text
		}
		if said := words(strings.Join(texts(warning.tokens), "\n")); bugComment.MatchString(said) || notePattern.MatchString(said) {
			s.Warning = warning
		}
		if last := len(all) - 1; tokens[0].text == "try" && s.Has("instanceof") && last >= 0 {
			call, _ := Code{tokens[2 : end+1]}.Cut(";")
			s, all = Statement{Code: all[last].Through(s.Code), Variable: all[last].Variable, Value: call, Catches: true, Warning: all[last].Warning}, all[:last]
		}
		all, tokens, warning = append(all, s), tokens[end+1:], Code{}
	}
	return all
}

func texts(tokens []token) (list []string) {
	for _, t := range tokens {
		list = append(list, t.text)
	}
	return list
}

// Fields returns the names of those that the class of a test declares.
func (f *File) Fields(test *Member) (names []string) {
	for _, m := range f.members {
		if m.body == 0 && m.Owner == test.Owner {
			names = append(names, m.tokens[m.name].text)
		}
	}
	return names
}

// Find returns the test with an id, or nil.
func (f *File) Find(id string) *Member {
	if i := slices.IndexFunc(f.Tests, func(t *Member) bool { return t.ID() == id }); i >= 0 {
		return f.Tests[i]
	}
	return nil
}
