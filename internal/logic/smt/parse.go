package smt

import (
	"errors"
	"fmt"
	"strings"
)

// A Scope holds the variables declared so far. Its zero value is empty.
type Scope struct {
	declared map[string]Sort
	bound    map[string][]Sort // the innermost last
}

// Declare reads one or more declare-fun or declare-const commands, and returns their variables.
// A variable may be declared again with the same sort.
func (s *Scope) Declare(text string) (variables []Variable, err error) {
	forms, err := read(text)
	if err == nil && len(forms) == 0 {
		err = errors.New("there is no declaration")
	}
	if err != nil {
		return nil, err
	}
	for _, f := range forms {
		switch n := len(f.items); {
		case f.startsWith("declare-fun") && n == 4 && len(f.items[2].items) > 0:
			return nil, fmt.Errorf("%v has parameters, but only variables are supported", f.items[1])
		case f.startsWith("declare-fun") && n == 4 && f.items[2].kind == list, f.startsWith("declare-const") && n == 3:
		default:
			return nil, fmt.Errorf("found %v in place of (declare-fun NAME () SORT)", f)
		}
		v, err := parseVariable(f.items[1], f.items[len(f.items)-1])
		if err != nil {
			return nil, err
		}
		if old, ok := s.declared[v.Name]; ok && old != v.Sort {
			return nil, fmt.Errorf("%v was declared as %v before", f.items[1], old)
		}
		if s.declared == nil {
			s.declared = map[string]Sort{}
		}
		s.declared[v.Name], variables = v.Sort, append(variables, v)
	}
	return variables, nil
}

func parseName(f form) (string, error) {
	unusual := func(r rune) bool { return r < ' ' || r > '~' || r == '\\' }
	if !f.isSymbol() || f.text == "" || strings.ContainsFunc(f.text, unusual) || isReserved(f.text) || strings.Contains(f.text, partMark) {
		return "", fmt.Errorf("%v cannot be the name of a variable", f)
	}
	// A trace's text should not live as long as its variables.
	return strings.Clone(f.text), nil
}

func parseVariable(name, sort form) (v Variable, err error) {
	v.Name, err = parseName(name)
	if err == nil {
		v.Sort, err = parseSort(sort)
	}
	return v, err
}

var namedSorts = map[string]Sort{
	"Bool": {Kind: Bool}, "Int": {Kind: Int}, "Integer": {Kind: Int}, "String": {Kind: String}, "Float32": Float32, "Float64": Float64,
}

func parseSort(f form) (Sort, error) {
	if sort, ok := namedSorts[f.text]; ok && f.kind == atom {
		return sort, nil
	}
	switch n := len(f.items); {
	case f.startsWith("_") && n == 3 && f.items[1].is("BitVec"):
		width, err := f.items[2].index(1, MaxWidth)
		return Bits(width), err
	case f.startsWith("_") && n == 4 && f.items[1].is("FloatingPoint"):
		indices, err := parseIndices(f.items[2:])
		if err != nil {
			return Sort{}, err
		}
		return floatSort(indices[0], indices[1])
	}
	return Sort{}, fmt.Errorf("%v is not one of the sorts Bool, Int, String, (_ BitVec N) and (_ FloatingPoint E S)", f)
}

func floatSort(exponent, significand int) (Sort, error) {
	sort := Sort{Float, exponent + significand, exponent}
	if sort != Float32 && sort != Float64 {
		return sort, fmt.Errorf("%v is neither Java's float nor its double", sort)
	}
	return sort, nil
}

func parseIndices(forms []form) (indices []int, err error) {
	indices = make([]int, len(forms))
	for i, f := range forms {
		indices[i], err = f.index(0, MaxWidth)
		if err != nil {
			return nil, err
		}
	}
	return indices, nil
}

// Assertion reads one or more assert commands, and returns their conjunction.
func (s *Scope) Assertion(text string) (*Expr, error) {
	forms, err := read(text)
	if err != nil {
		return nil, err
	}
	all := make([]*Expr, len(forms))
	for i, f := range forms {
		if !f.startsWith("assert") || len(f.items) != 2 {
			return nil, fmt.Errorf("found %v in place of (assert CONDITION)", f)
		}
		all[i], err = s.parse(f.items[1])
		if err != nil {
			return nil, err
		}
		if all[i].Sort.Kind != Bool {
			return nil, fmt.Errorf("the condition has the sort %v, not Bool", all[i].Sort)
		}
	}
	if len(all) == 0 {
		return nil, errors.New("there is no assertion")
	}
	return apply("and", nil, all)
}

func (s *Scope) parse(f form) (*Expr, error) {
	if f.isSymbol() {
		if sorts := s.bound[f.text]; len(sorts) > 0 {
			return &Expr{Sort: sorts[len(sorts)-1], name: strings.Clone(f.text), isBound: true}, nil
		}
		if sort, ok := s.declared[f.text]; ok {
			return &Expr{Sort: sort, name: strings.Clone(f.text)}, nil
		}
	}
	if e, err := parseConstant(f); e != nil || err != nil {
		return e, err
	}
	switch {
	case f.isSymbol():
		return nil, fmt.Errorf("%v is not declared", f)
	case len(f.items) < 2:
		return nil, fmt.Errorf("%v is not an expression", f)
	case f.startsWith("let"), f.startsWith("forall"), f.startsWith("exists"):
		return s.parseBinder(f)
	case f.startsWith("!"):
		return s.parse(f.items[1]) // The rest are annotations.
	}

	var indices []int
	var err error
	head := f.items[0]
	if head.startsWith("_") && len(head.items) > 2 {
		indices, err = parseIndices(head.items[2:])
		if err != nil {
			return nil, err
		}
		head = head.items[1]
	}
	op := canonical(head)
	if op == "" {
		return nil, fmt.Errorf("%v is not a function of SMT-LIB", head)
	}
	args := make([]*Expr, len(f.items)-1)
	for i, item := range f.items[1:] {
		args[i], err = s.parse(item)
		if err != nil {
			return nil, err
		}
	}
	return apply(op, indices, args)
}

func (s *Scope) parseBinder(f form) (*Expr, error) {
	e := &Expr{op: strings.Clone(f.items[0].text)}
	malformed := fmt.Errorf("%s should have a list of pairs and then a body", e.op)
	if len(f.items) != 3 || len(f.items[1].items) == 0 {
		return nil, malformed
	}
	for _, pair := range f.items[1].items {
		if len(pair.items) != 2 {
			return nil, malformed
		}
		if err := s.bind(e, pair.items[0], pair.items[1]); err != nil {
			return nil, err
		}
	}
	if s.bound == nil {
		s.bound = map[string][]Sort{}
	}
	for _, v := range e.bound {
		s.bound[v.Name] = append(s.bound[v.Name], v.Sort)
	}
	body, err := s.parse(f.items[2])
	for _, v := range e.bound {
		s.bound[v.Name] = s.bound[v.Name][:len(s.bound[v.Name])-1]
	}
	if err != nil {
		return nil, err
	}
	if e.op != "let" && body.Sort.Kind != Bool {
		return nil, fmt.Errorf("the body of %s has the sort %v, not Bool", e.op, body.Sort)
	}
	e.Sort, e.args = body.Sort, append(e.args, body)
	return e, nil
}

// bind adds a name to a binder: with its value for let, and with its sort for a quantifier.
func (s *Scope) bind(binder *Expr, name, meaning form) error {
	if binder.op != "let" {
		v, err := parseVariable(name, meaning)
		binder.bound = append(binder.bound, v)
		return err
	}
	text, err := parseName(name)
	if err != nil {
		return err
	}
	value, err := s.parse(meaning)
	if err == nil {
		binder.bound, binder.args = append(binder.bound, Variable{text, value.Sort}), append(binder.args, value)
	}
	return err
}

// Values reads a solver's reply to a get-value of the variables.
func Values(reply string, variables []Variable) ([]Value, error) {
	forms, err := read(reply)
	if err != nil {
		return nil, err
	}
	if len(forms) != 1 || len(forms[0].items) != len(variables) {
		return nil, errors.New("it is not a list of the values asked for")
	}
	values := make([]Value, len(variables))
	for i, pair := range forms[0].items {
		if len(pair.items) != 2 {
			return nil, fmt.Errorf("%v is not a variable with its value", pair)
		}
		e, err := new(Scope).parse(pair.items[1])
		if err != nil {
			return nil, err
		}
		if e.value == nil || e.Sort != variables[i].Sort {
			return nil, fmt.Errorf("%v is not a constant of the sort %v", pair.items[1], variables[i].Sort)
		}
		values[i] = *e.value
	}
	return values, nil
}
