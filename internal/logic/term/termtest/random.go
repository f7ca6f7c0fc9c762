package termtest

import (
	"math"
	"math/rand/v2"

	"clew/internal/logic/term"
)

// An Expr is a simplified term, with the meaning of the requests that built it.
type Expr struct {
	Term *term.Term
	// Value evaluates the requests as they were made, without package term's arithmetic.
	Value func(term.Model) uint64
}

// A Generator makes random terms over every operator and sort. It favours edge
// values, shared subterms and narrow ranges, where simplifications apply.
type Generator struct {
	*rand.Rand
	// Floats allows floating point, and FloatRem its remainder too, which Z3 finds very costly.
	Floats, FloatRem bool

	b    *term.Builder
	made [term.Double + 1][]Expr
	vars []*term.Term
}

// NewGenerator returns a Generator that makes the same terms for the same seed.
func NewGenerator(b *term.Builder, seed uint64) *Generator {
	return &Generator{Rand: rand.New(rand.NewPCG(seed, 1)), b: b}
}

func oneOf[T any](g *Generator, choices ...T) T { return choices[g.IntN(len(choices))] }

// Value returns a random value of the sort.
func (g *Generator) Value(sort term.Sort) uint64 {
	switch kind := g.IntN(8); {
	case kind == 0:
		return narrow(sort, g.Uint64())
	case sort.IsFloat() && kind < 5:
		return fromFloat(sort, oneOf(g, 1.0, -1)*oneOf(g, 0, 0.5, 1, 1.5, 2.5, 0.1, 1<<24, 1<<31, 1<<31-1, 1<<53, 1<<63, math.NaN(),
			math.Inf(1), math.MaxFloat32, math.MaxFloat64, math.SmallestNonzeroFloat32, math.SmallestNonzeroFloat64))
	case sort.IsFloat():
		return fromFloat(sort, float64(g.IntN(41)-20)/4)
	case kind < 4:
		return narrow(sort, oneOf(g, uint64(1), ^uint64(0))<<oneOf(g, 7, 8, 15, 16, 30, 31, 32, 62, 63, g.IntN(64))+uint64(g.IntN(3)-1))
	}
	return narrow(sort, uint64(g.IntN(14)-4))
}

// Model returns random values for the variables made so far.
func (g *Generator) Model() term.Model {
	model := term.Model{}
	for _, v := range g.vars {
		model[v.VarID()] = g.Value(v.Sort())
	}
	return model
}

// Sort returns a random sort on which there is arithmetic.
func (g *Generator) Sort() term.Sort {
	if g.Floats && g.IntN(2) == 0 {
		return oneOf(g, term.Float, term.Double)
	}
	return oneOf(g, term.Int, term.Int, term.Long)
}

// Expr returns a random term of the sort, made by at most depth nested requests.
func (g *Generator) Expr(sort term.Sort, depth int) Expr {
	var e Expr
	switch made := g.made[sort]; {
	case len(made) > 0 && g.IntN(5) == 0:
		return made[len(made)-1-g.IntN(min(len(made), 4))]
	case depth <= 0:
		e = g.variable(sort)
	case sort == term.Bool:
		e = g.condition(depth - 1)
	case g.IntN(10) == 0:
		e = g.ite(g.Expr(term.Bool, depth-1), g.operand(sort, depth-1), g.operand(sort, depth-1))
	case g.IntN(5) == 0 || sort < term.Int:
		e = g.cast(sort, depth-1)
	default:
		e = g.arithmetic(sort, depth-1)
	}
	g.made[sort] = append(g.made[sort], e)
	return e
}

func (g *Generator) constant(sort term.Sort, bits uint64) Expr {
	return Expr{g.b.Const(sort, bits), func(term.Model) uint64 { return bits }}
}

func (g *Generator) operand(sort term.Sort, depth int) Expr {
	if g.IntN(2) == 0 {
		return g.constant(sort, g.Value(sort))
	}
	return g.Expr(sort, g.IntN(depth+1))
}

func (g *Generator) variable(sort term.Sort) Expr {
	if (sort == term.Int || sort == term.Long) && g.IntN(4) == 0 {
		return g.convert(sort, g.variable(oneOf(g, term.Byte, term.Short, term.Char, term.Int)))
	}
	id := term.VarID(int(sort)*10 + g.IntN(2))
	e := Expr{g.b.Var(id, sort), func(m term.Model) uint64 { return m[id] }}
	if sort == term.Int && g.IntN(2) == 0 {
		limit := oneOf(g, int32(1), 5, 300, math.MaxInt32)
		id = 100 + term.VarID(limit)
		e = Expr{g.b.Bounded(id, limit), func(m term.Model) uint64 { return uint64(min(max(int32(m[id]), 0), limit)) }}
	}
	g.vars = append(g.vars, e.Term)
	return e
}

func (g *Generator) ite(c, x, y Expr) Expr {
	return Expr{g.b.Ite(c.Term, x.Term, y.Term), func(m term.Model) uint64 {
		if c.Value(m) != 0 {
			return x.Value(m)
		}
		return y.Value(m)
	}}
}

func (g *Generator) binary(op term.Op, x, y Expr) Expr {
	return Expr{g.b.Binary(op, x.Term, y.Term), func(m term.Model) uint64 { return compute(op, x.Term.Sort(), x.Value(m), y.Value(m)) }}
}

func (g *Generator) unary(op term.Op, x Expr) Expr {
	return Expr{g.b.Unary(op, x.Term), func(m term.Model) uint64 { return compute(op, x.Term.Sort(), x.Value(m), 0) }}
}

func (g *Generator) convert(to term.Sort, x Expr) Expr {
	return Expr{g.b.Convert(to, x.Term), func(m term.Model) uint64 { return cast(to, x.Term.Sort(), x.Value(m)) }}
}

func (g *Generator) condition(depth int) Expr {
	sort := g.Sort()
	switch g.IntN(12) {
	case 0, 1:
		c := g.Expr(term.Bool, depth+g.IntN(2))
		return Expr{g.b.Not(c.Term), func(m term.Model) uint64 { return 1 - c.Value(m) }}
	case 2, 3:
		return g.binary(oneOf(g, term.And, term.Or, term.Xor, term.Eq), g.Expr(term.Bool, depth), g.Expr(term.Bool, depth))
	case 4:
		sort = oneOf(g, term.Byte, term.Short, term.Char, sort, sort)
	case 5:
		if sort.IsFloat() {
			return g.unary(term.IsNaN, g.Expr(sort, depth))
		}
		x, y := g.Expr(sort, depth), g.operand(sort, depth)
		return Expr{g.b.ULt(x.Term, y.Term), func(m term.Model) uint64 { return truth(x.Value(m) < y.Value(m)) }}
	case 6:
		return g.compare(g.threeWay(g.Expr(sort, depth), g.operand(sort, depth)), g.constant(term.Int, uint64(g.IntN(3)-1)))
	}
	return g.compare(g.Expr(sort, depth), g.operand(sort, depth))
}

func (g *Generator) compare(x, y Expr) Expr {
	if g.IntN(2) == 0 {
		x, y = y, x
	}
	return g.binary(oneOf(g, term.Eq, term.Lt, term.Le), x, y)
}

// threeWay is shaped like lcmp and fcmp, with its tests in any order.
func (g *Generator) threeWay(x, y Expr) Expr {
	outcome := func() Expr { return g.constant(term.Int, uint64(g.IntN(3)-1)) }
	e := g.ite(g.compare(x, y), outcome(), g.ite(g.compare(x, y), outcome(), outcome()))
	if x.Term.Sort().IsFloat() && g.IntN(2) == 0 {
		e = g.ite(g.binary(term.Or, g.unary(term.IsNaN, x), g.unary(term.IsNaN, y)), outcome(), e)
	}
	return e
}

func (g *Generator) cast(to term.Sort, depth int) Expr {
	twin := [...]term.Sort{term.Int: term.Float, term.Long: term.Double, term.Float: term.Int, term.Double: term.Long}[to]
	switch kind := g.IntN(6); {
	case kind == 0 && to.IsFloat():
		x := g.Expr(twin, depth)
		return Expr{g.b.FromBits(x.Term), func(m term.Model) uint64 { return narrow(to, x.Value(m)) }}
	case kind == 0 && g.Floats && twin.IsFloat():
		x := g.Expr(twin, depth)
		return Expr{g.b.ToBits(x.Term), func(m term.Model) uint64 { return narrow(to, x.Value(m)) }}
	case kind == 1 && to == term.Int:
		return g.byteOf(g.Expr(to, depth), g.IntN(2))
	case kind == 2 && to == term.Int:
		c := g.Expr(to, depth)
		lo, hi := g.byteOf(c, 0), oneOf(g, g.byteOf(c, 1), g.operand(to, depth))
		return Expr{g.b.CharOf(lo.Term, hi.Term), func(m term.Model) uint64 { return lo.Value(m)&0xff | hi.Value(m)&0xff<<8 }}
	}
	return g.convert(to, g.Expr(oneOf(g, term.Byte, term.Short, term.Char, g.Sort(), g.Sort(), g.Sort()), depth))
}

func (g *Generator) byteOf(c Expr, n int) Expr {
	return Expr{g.b.ByteOf(c.Term, n), func(m term.Model) uint64 { return uint64(int8(c.Value(m) >> (8 * n))) }}
}

func (g *Generator) arithmetic(sort term.Sort, depth int) Expr {
	op := oneOf(g, term.Add, term.Add, term.Sub, term.Mul, term.Div, term.Rem, term.Min, term.Max, term.Neg, term.Abs)
	if g.IntN(5) < 2 {
		op = oneOf(g, term.And, term.Or, term.Xor, term.Shl, term.Shl, term.Shr, term.UShr)
		if sort.IsFloat() {
			op = oneOf(g, term.Sqrt, term.Floor, term.Ceil, term.Rint)
		}
	}
	if op == term.Rem && sort.IsFloat() && !g.FloatRem {
		op = term.Div
	}
	x := g.Expr(sort, depth)
	switch {
	case op >= term.Neg:
		return g.unary(op, x)
	case term.Shl <= op && op <= term.UShr:
		return g.binary(op, x, oneOf(g, g.constant(term.Int, 1), g.operand(term.Int, depth)))
	case g.IntN(4) == 0:
		return g.binary(op, g.operand(sort, depth), x)
	}
	return g.binary(op, x, g.operand(sort, depth))
}
