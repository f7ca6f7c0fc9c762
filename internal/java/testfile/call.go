package testfile

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
)

// maxFolded is the length of a statement that still reads well.
const maxFolded = 100

// Call returns the statements by which a test shows its possible bug, in short. They end with the call that throws, or with
// the assertions of a disabled test. A variable loses its type, and gives way to its value if only the next statement uses it.
func (m *Member) Call() []string {
	statements := m.Statements()
	if i := slices.IndexFunc(statements, func(s Statement) bool { return !s.Warning.IsZero() }); i >= 0 {
		statements = statements[:i+1]
		statements[i].Variable = ""
	}
	note, _ := m.Note()
	named := scan(strings.NewReplacer(`"`, " ", "'", " ").Replace(note.Text))
	var lines []string
	for _, s := range slices.Backward(unwrapped(append(m.setUpOf(statements), statements...))) {
		text := s.Value.String()
		if s.Variable == "" {
			lines = slices.Insert(lines, 0, text)
		} else if folded := fold(s.Variable, text, lines); folded != "" && !has(named, s.Variable) {
			lines[0] = folded
		} else {
			lines = slices.Insert(lines, 0, s.Variable+" = "+text)
		}
	}
	return lines
}

// LastCall returns the outermost call at the end of [Member.Call], or the zero Call. A constructor's has the name of its class.
func (m *Member) LastCall() Call {
	statements := m.Call()
	if len(statements) == 0 {
		return Call{}
	}
	calls := append([]Call{{}}, Code{scan(statements[len(statements)-1])}.Calls()...)
	return calls[len(calls)-1]
}

// IsBeforeEnd reports whether a line of a test comes before its last statement.
func (m *Member) IsBeforeEnd(line int) bool {
	statements := unwrapped(m.Statements())
	return slices.ContainsFunc(statements[:max(0, len(statements)-1)], func(s Statement) bool { return s.Value.Spans(line) })
}

// setUpOf returns the statements of the set-up that make what some of a test's use.
func (m *Member) setUpOf(users []Statement) (making []Statement) {
	if m.setUp == nil {
		return nil
	}
	for _, s := range slices.Backward(m.setUp.Statements()) {
		object := cmp.Or(s.Variable, s.tokens[0].text)
		if len(s.tokens) > 2 && s.tokens[1].text == "=" {
			s.Variable = object
		}
		isUsed := slices.ContainsFunc(slices.Concat(making, users), func(user Statement) bool { return user.Has(object) })
		if isUsed && object != "mockMvc" && !unicode.IsUpper(rune(object[0])) {
			making = slices.Insert(making, 0, s)
		}
	}
	return making
}

// unwrapped replaces each statement that only watches how some code ends by that code.
func unwrapped(statements []Statement) (plain []Statement) {
	for _, s := range statements {
		switch code := s.watched(); {
		case s.Catches:
			plain = append(plain, Statement{Value: s.Value})
		case len(code) > 0 && code[0].text == "{":
			plain = append(plain, unwrapped(readStatements(code[1:max(1, closing(code, 0))]))...)
		case len(code) > 0:
			plain = append(plain, Statement{Value: Code{code}})
		case s.Variable != "" && !s.Value.IsZero():
			plain = append(plain, s)
		default:
			plain = append(plain, Statement{Value: Code{s.tokens[:len(s.tokens)-1]}})
		}
	}
	return plain
}

// watched returns the block of a try statement, or the body of the lambda that an assertion runs.
func (s Statement) watched() []token {
	if s.tokens[0].text == "try" {
		return s.tokens[1:]
	}
	calls := s.Value.Calls()
	if len(calls) == 0 || !strings.HasPrefix(calls[0].Name, "assert") && calls[0].Name != "expectThrows" {
		return nil
	}
	for _, call := range calls {
		for _, arg := range call.Args {
			if strings.HasPrefix(arg.String(), "() ->") {
				return arg.tokens[4:]
			}
		}
	}
	return nil
}

// fold returns the first of some statements with a value in place of its variable, or "" unless that is the only use.
func fold(variable, value string, later []string) string {
	tokens := scan(strings.Join(later, ";") + ";")
	var uses []int
	for i, t := range tokens[:len(tokens)-1] {
		if t.text == variable && (i == 0 || tokens[i-1].text != ".") && tokens[i+1].text != "(" {
			uses = append(uses, i)
		}
	}
	if len(uses) != 1 {
		return ""
	}
	use, next := tokens[uses[0]], tokens[uses[0]+1].text
	isOperand := isWordByte(value[0]) && !strings.Contains(value, "->") || value[0] == '"'
	if use.end() > len(later[0]) || len(later[0])+len(value) > maxFolded || value[0] == '{' || !isOperand && next != ")" && next != "," {
		return ""
	}
	return later[0][:use.start] + value + later[0][use.end():]
}
