package testfile

import "slices"

// withProvided returns one member for a data provider of TestNG's and the test after it, if no other test uses the provider.
// So the two are added and removed together. It returns any other member as it is.
func (f *File) withProvided(m *Member, tokens []token) *Member {
	if !slices.Contains(m.annotations, "DataProvider") || len(tokens) == len(m.tokens) {
		return m
	}
	test, name, offset := readMember(tokens[len(m.tokens):]), `"`+m.Name+`"`, len(m.tokens)
	if !test.isTest() || !has(test.tokens[:test.name], name) || count(f.tokens, name) != 1 {
		return m
	}
	test.tokens, test.name, test.body, test.provider = tokens[:offset+len(test.tokens)], offset+test.name, offset+test.body, m
	return test
}

// providedRows reads a data provider that only returns an array of arrays of literals and enum constants.
func (m *Member) providedRows() (rows []row) {
	statements := m.provider.statements()
	if len(statements) != 1 || index(statements[0], "{") < 0 {
		return nil
	}
	for _, element := range split(inner(statements[0][index(statements[0], "{"):]), ",") {
		r := row{tokens: element, literals: split(inner(element), ",")}
		for _, literal := range r.literals {
			cell, ok := plainText(oneLine(joinStrings(literal)))
			if n := len(literal); !ok && n > 2 && literal[n-2].text == "." {
				cell, ok = literal[n-1].text, true
			}
			if !ok {
				return nil
			}
			r.cells = append(r.cells, cell)
		}
		if len(r.cells) != len(m.parameters()) {
			return nil
		}
		rows = append(rows, r)
	}
	return rows
}

// inner returns what is between braces, or else all the tokens.
func inner(tokens []token) []token {
	if len(tokens) > 1 && tokens[0].text == "{" {
		return tokens[1 : len(tokens)-1]
	}
	return tokens
}
