package trace

import (
	"fmt"
	"os/exec"
	"strings"
	"testing"

	"clew/internal/input/program"
	"clew/internal/java/javatest"
	"clew/internal/logic/smt"
	"clew/internal/logic/term"
	"clew/internal/logic/term/termtest"
)

const sampleLength = 3

var sampleString = program.Draw{Kind: program.String}

// asDrawn rebuilds a random term over a program's variables. Chars and small ints become parts of a string.
func asDrawn(b *term.Builder, t *term.Term) *term.Term {
	var args []*term.Term
	for _, arg := range t.Args() {
		args = append(args, asDrawn(b, arg))
	}
	switch op, index := t.Op(), int(t.VarID()%2); {
	case op == term.Const:
		return t
	case op == term.Var && t.VarID() >= 100:
		return b.Bounded(sampleString.Var(), defaultStringLength)
	case op == term.Var && t.Sort() == term.Char:
		return b.Var(sampleString.CharVar(index), term.Char)
	case op == term.Var:
		return b.Var(program.Draw{Kind: program.Kind(t.Sort()), Index: index}.Var(), t.Sort())
	case op == term.Ite:
		return b.Ite(args[0], args[1], args[2])
	case op == term.Convert:
		return b.Convert(t.Sort(), args[0])
	case op == term.ToBits:
		return b.ToBits(args[0])
	case op == term.FromBits:
		return b.FromBits(args[0])
	case op == term.Not:
		return b.Not(args[0])
	case len(args) == 1:
		return b.Unary(op, args[0])
	}
	return b.Binary(t.Op(), args[0], args[1])
}

// On random values, Z3 must find that a spelled condition, and its flat form, have the value of the term.
func TestSpellingKeepsTheMeaning(t *testing.T) {
	var script strings.Builder
	var checked []*smt.Expr
	var flattened int
	b := term.NewBuilder()
	for seed := range uint64(400) {
		g := termtest.NewGenerator(b, seed)
		g.Floats = seed%4 == 0
		condition := asDrawn(b, g.Expr(term.Bool, 4).Term)
		in := &Interpreter{longest: defaultStringLength, conditions: map[term.ID]spelled{}, facts: map[string]*Condition{}}
		s, err := in.spell(condition)
		if err != nil {
			t.Fatalf("%v: %v", condition, err)
		}
		model := term.Model{}
		for _, v := range term.Vars(condition) {
			model[v.VarID()] = g.Value(v.Sort())
		}
		model[sampleString.Var()] = sampleLength

		// The facts leave one value to each further variable.
		all := fmt.Sprintf("(assert (= %t %v))", term.Eval(condition, model) == 0, s.Expr)
		for _, fact := range s.facts {
			all += fmt.Sprintf("(assert %v)", fact.Expr)
		}
		e, _ := in.scope.Assertion(all)
		for _, a := range ValuationOf(model, e.Variables()) {
			all += fmt.Sprintf("(assert (= %s %s))", a.Name, a.Literal())
		}
		e, err = in.scope.Assertion(all)
		if err != nil {
			t.Fatal(err)
		}
		forms := []*smt.Expr{e}
		if flat := e.Flatten(); flat != nil && strings.Contains(all, "__string_") {
			forms, flattened = append(forms, flat), flattened+1
		}
		for _, form := range forms {
			script.WriteString("(push)")
			for _, v := range form.Variables() {
				script.WriteString(v.Declaration())
			}
			fmt.Fprintf(&script, "(assert %v)(check-sat-using (then simplify propagate-values solve-eqs simplify qffp))(pop)\n", form)
			checked = append(checked, form)
		}
	}
	cmd := exec.Command(javatest.Z3(t), "-in")
	cmd.Stdin = strings.NewReader(script.String())
	output, _ := cmd.CombinedOutput() // Its errors are among the answers.
	answers := strings.Split(strings.TrimSpace(string(output)), "\n")
	if len(answers) != len(checked) || flattened < 50 {
		t.Fatalf("%d answers to %d queries, of which %d are flat:\n%.2000s", len(answers), len(checked), flattened, output)
	}
	for i, answer := range answers {
		if answer != "unsat" {
			t.Errorf("%s: %v", answer, checked[i])
		}
	}
}

func TestSharedPartsAreWrittenOnce(t *testing.T) {
	b := term.NewBuilder()
	x := b.Var(program.Draw{Kind: program.Int}.Var(), term.Int)
	for range 150 {
		x = b.Binary(term.Xor, x, b.Binary(term.Mul, x, b.Int(31)))
	}
	in := &Interpreter{conditions: map[term.ID]spelled{}}
	if s, err := in.spell(b.Eq(x, b.Int(1))); err != nil || len(s.Display) > 100_000 {
		t.Errorf("150 rounds of a hash: %v", err)
	}
}
