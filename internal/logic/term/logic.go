package term

import "fmt"

// Not returns !c.
func (b *Builder) Not(c *Term) *Term { return b.unary(Not, Bool, c) }

// Ite returns c ? x : y.
func (b *Builder) Ite(c, x, y *Term) *Term {
	request := seed(Ite, x.sort).Mix(c.id).Mix(x.id).Mix(y.id)
	if t := b.recall(request); t != nil {
		return t
	}
	return b.remember(request, b.ite(c, x, y))
}

func (b *Builder) ite(c, x, y *Term) *Term {
	switch {
	case c.sort != Bool || x.sort != y.sort:
		panic(fmt.Sprintf("term: %v applied to %v, %v and %v", Ite, c.sort, x.sort, y.sort))
	case c.op == Const && c.bits == 0:
		return y
	case c.op == Const, Same(x, y):
		return x
	case c.op == Not:
		return b.Ite(c.args[0], y, x)
	case x.sort != Bool:
		return b.node(Ite, x.sort, c, x, y)
	case x.op == Const && x.bits != 0:
		return b.Binary(Or, c, y)
	case y.op == Const && y.bits != 0:
		return b.Binary(Or, b.Not(c), x)
	}
	return b.Binary(Or, b.Binary(And, c, x), b.Binary(And, b.Not(c), y))
}

// connective simplifies And, Or and Xor on Bool.
func (b *Builder) connective(op Op, x, y *Term) *Term {
	switch {
	case y.op == Const && op == Xor && y.bits != 0:
		return b.Not(x)
	case y.op == Const && op != Xor && (y.bits != 0) == (op == Or):
		return y
	case y.op == Const, Same(x, y) && op != Xor:
		return x
	case Same(x, y):
		return b.Bool(false)
	case x.op == Not && Same(x.args[0], y), y.op == Not && Same(y.args[0], x):
		return b.Bool(op != And)
	}
	if t := b.mergeRelations(op, x, y); t != nil {
		return t
	}
	return b.node(op, Bool, x, y)
}

// A relation is the set of outcomes of comparing two values under which a
// condition holds. Conditions on the same two values combine as sets, which
// turns the test of a three-way comparison back into one plain comparison.
type relation uint8

const (
	less relation = 1 << iota
	equal
	greater
	unordered
	anyOutcome = less | equal | greater | unordered
)

// comparison returns the comparison that c is or negates, or nil.
func comparison(c *Term) *Term {
	if c.op == Not {
		c = c.args[0]
	}
	if c.op == Eq || c.op == Lt || c.op == Le {
		return c
	}
	return nil
}

// relationOf expresses c as a relation between x and y, if it is one.
func (b *Builder) relationOf(c, x, y *Term) (relation, bool) {
	var r relation
	switch c.op {
	case Not:
		r, ok := b.relationOf(c.args[0], x, y)
		return r ^ anyOutcome, ok
	case IsNaN, Or:
		return unordered, x.sort.IsFloat() && Same(c, b.Binary(Or, b.Unary(IsNaN, x), b.Unary(IsNaN, y)))
	case Eq:
		r = equal
	case Lt:
		r = less
	case Le:
		r = less | equal
	default:
		return 0, false
	}
	if Same(c.args[0], x) && Same(c.args[1], y) {
		return r, true
	}
	if r&less != 0 {
		r ^= less | greater
	}
	return r, Same(c.args[0], y) && Same(c.args[1], x)
}

func (b *Builder) mergeRelations(op Op, c, d *Term) *Term {
	pair := comparison(c)
	if pair == nil {
		pair = comparison(d)
	}
	if pair == nil {
		return nil
	}
	x, y := pair.args[0], pair.args[1]
	r, okC := b.relationOf(c, x, y)
	s, okD := b.relationOf(d, x, y)
	if !okC || !okD {
		return nil
	}
	r = relation(Apply(op, Int, Int, uint64(r), uint64(s)))
	if !x.sort.IsFloat() {
		// Integers are never unordered, so choose whichever spelling is shorter.
		r &^= unordered
		if r&(r-1) != 0 {
			r |= unordered
		}
	}
	if r&unordered == 0 {
		return b.ordered(r, x, y)
	}
	if t := b.ordered(r^anyOutcome, x, y); t != nil {
		return b.Not(t)
	}
	return nil
}

// ordered returns the one comparison that stands for r, or nil if there is none.
func (b *Builder) ordered(r relation, x, y *Term) *Term {
	switch r {
	case 0:
		return b.Bool(false)
	case less:
		return b.Lt(x, y)
	case equal:
		return b.Eq(x, y)
	case greater:
		return b.Lt(y, x)
	case less | equal:
		return b.Le(x, y)
	case greater | equal:
		return b.Le(y, x)
	}
	return nil
}
