package term_test

import (
	"flag"
	"fmt"
	"os/exec"
	"strings"
	"testing"

	"clew/internal/java/javatest"
	"clew/internal/logic/term"
	"clew/internal/logic/term/termtest"
)

var scale = flag.Uint64("scale", 1, "multiply the number of random cases")

func randomExpr(g *termtest.Generator) termtest.Expr {
	sort := term.Bool
	if g.IntN(2) == 0 {
		sort = g.Sort()
	}
	return g.Expr(sort, 1+g.IntN(5))
}

func TestSimplifiedTermsKeepTheirValueAndRange(t *testing.T) {
	b := term.NewBuilder()
	for seed := range 60_000 * *scale {
		g := termtest.NewGenerator(b, seed)
		g.Floats, g.FloatRem = seed%3 == 0, true
		e := randomExpr(g)
		for range 8 {
			model := g.Model()
			got, want := term.Eval(e.Term, model), e.Value(model)
			if lo, hi := e.Term.Range(); got != want || int64(want) < lo || int64(want) > hi {
				t.Fatalf("seed %d: %v under %v is %#x in [%d, %d], want %#x", seed, e.Term, model, got, lo, hi, want)
			}
		}
	}
}

func TestSubstitutionKeepsTheValue(t *testing.T) {
	b := term.NewBuilder()
	for seed := range 20_000 * *scale {
		g := termtest.NewGenerator(b, seed)
		g.Floats, g.FloatRem = seed%3 == 0, true
		e, model := randomExpr(g), g.Model()
		rest := e.Term
		for _, v := range term.Vars(e.Term) {
			rest = b.Substitute([]*term.Term{rest}, v, b.Const(v.Sort(), term.Eval(v, model)))[0]
			if got, want := term.Eval(rest, model), e.Value(model); got != want {
				t.Fatalf("seed %d: %v under %v is %#x, but %v is %#x", seed, e.Term, model, want, rest, got)
			}
		}
		if _, ok := rest.Const(); !ok {
			t.Fatalf("seed %d: %v is left of %v", seed, rest, e.Term)
		}
	}
}

func TestTermsDoNotDependOnTheBuildersHistory(t *testing.T) {
	used := term.NewBuilder()
	for seed := range uint64(300) {
		if a, b := randomExpr(termtest.NewGenerator(used, seed)), randomExpr(termtest.NewGenerator(term.NewBuilder(), seed)); !term.Same(a.Term, b.Term) {
			t.Fatalf("seed %d: %v differs from %v", seed, a.Term, b.Term)
		}
	}
}

func TestImageHoldsEveryResult(t *testing.T) {
	g := termtest.NewGenerator(nil, 1)
	operand := func(sort term.Sort) (int64, term.Interval) {
		a, b, c := int64(g.Value(sort)), int64(g.Value(sort)), int64(g.Value(sort))
		return a, term.Interval{Lo: min(a, b, c), Hi: max(a, b)}
	}
	for range 500_000 * *scale {
		op, sort := term.Add+term.Op(g.IntN(int(term.Abs-term.Add)+1)), g.Sort()
		x, xs := operand(sort)
		y, ys := operand(sort)
		if z, zs := term.Apply(op, sort, sort, uint64(x), uint64(y)), term.Image(op, sort, xs, ys); !zs.Has(int64(z)) {
			t.Fatalf("%v: %d %v %d = %d, but %v and %v give %v", sort, x, op, y, int64(z), xs, ys, zs)
		}
	}
}

// Z3 must find that the printed term can have the value that Eval gives, and no other.
func TestZ3AgreesWithEval(t *testing.T) {
	b := term.NewBuilder()
	var script strings.Builder
	var cases []string
	for seed := range 1500 * *scale {
		g := termtest.NewGenerator(b, seed)
		g.Floats, g.FloatRem = seed%2 == 0, true
		e, model := randomExpr(g).Term, g.Model()
		script.WriteString(pinned(b, e, model))
		cases = append(cases, fmt.Sprintf("seed %d: %v under %v", seed, e, model))
	}
	// Random operands seldom show where Java's remainder differs from IEEE's.
	for _, sort := range []term.Sort{term.Float, term.Double} {
		e := b.Binary(term.Rem, b.Var(1, sort), b.Var(2, sort))
		for _, x := range []float64{0, 7.5, -7.5, 9, -8, 1e6} {
			for _, y := range []float64{0, 2, -2, 5, 100} {
				script.WriteString(pinned(b, e, term.Model{1: sort.Encode(x), 2: sort.Encode(y)}))
				cases = append(cases, fmt.Sprintf("%v: %v %% %v", sort, x, y))
			}
		}
	}
	z3 := exec.CommandContext(t.Context(), javatest.Z3(t), "-in")
	z3.Stdin = strings.NewReader(script.String())
	output, err := z3.CombinedOutput()
	answers := strings.Fields(string(output))
	if err != nil || len(answers) != 2*len(cases) {
		t.Fatalf("z3: %v\n%.2000s", err, strings.NewReplacer("unsat\n", "", "sat\n", "").Replace(string(output)))
	}
	for k, name := range cases {
		if got := answers[2*k] + " " + answers[2*k+1]; got != "sat unsat" {
			t.Errorf("%s: z3 says %s", name, got)
		}
	}
}

// pinned returns two queries under the model: that e has the value from Eval, and that it has not.
func pinned(b *term.Builder, e *term.Term, model term.Model) string {
	// Comparing with a variable keeps the simplifier from taking e apart.
	const resultID = 1 << 40
	model[resultID] = term.Eval(e, model)
	result := b.Var(resultID, e.Sort())
	if e.Sort().IsFloat() {
		e, result = b.ToBits(e), b.ToBits(result)
	}
	var text strings.Builder
	for _, claim := range []*term.Term{b.Eq(e, result), b.Not(b.Eq(e, result))} {
		script := term.SMTLIB(claim)
		text.WriteString("(push 1)\n" + script.Text)
		for k, v := range script.Vars {
			value, width := term.Eval(v, model), v.Sort().Width()
			literal := fmt.Sprintf("(_ bv%d %d)", value<<(64-width)>>(64-width), width)
			if v.Sort() == term.Bool {
				literal = fmt.Sprint(value != 0)
			}
			fmt.Fprintf(&text, "(assert (= %s %s))\n", script.Names[k], literal)
		}
		text.WriteString("(check-sat-using (then solve-eqs simplify propagate-values fpa2bv simplify bit-blast smt))\n(pop 1)\n")
	}
	return text.String()
}
