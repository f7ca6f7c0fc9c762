package term_test

import (
	"math"
	"strings"
	"testing"
	"unsafe"

	"clew/internal/logic/term"
	"clew/internal/logic/term/termtest"
)

func TestSimplifications(t *testing.T) {
	const lcmp = "ite(lx < ly, -1, ite(lx == ly, 0, 1))"
	const fcmpl = "ite(dx > dy, 1, ite(dx == dy, 0, -1))"
	const fcmpg = "ite(isNaN(dx) || isNaN(dy), 1, ite(dx < dy, -1, ite(dx == dy, 0, 1)))"
	s := termtest.NewScope()
	for _, pair := range [][2]string{
		{"n < 17", "true"},
		{"c < 0", "false"},
		{"b&255 <= 255", "true"},
		{"x%10 == 10", "false"},
		{"ult(n, 17)", "true"},
		{"ult(n, n2)", "n < n2"},
		{"!!z", "z"},
		{"x+y", "y+x"},
		{"x+3+4", "x+7"},
		{"x+3-3", "x"},
		{"x+y-y", "x"},
		{"x<<33", "x<<1"},
		{"n<<1>>1", "n"},
		{"ushr(n<<1, 1)", "n"},
		{"n*2/2", "n"},
		{"(n<<1+6)>>1", "n+3"},
		{"(n<<1+4+n2<<1)>>1", "n+n2+2"},
		{"n<<1 < 7", "n < 4"},
		{"n<<1 > 7", "n > 3"},
		{"n<<1 == 7", "false"},
		{"n<<1 == 8", "n == 4"},
		{"n<<1 == n2<<1", "n == n2"},
		{"n+3 <= 9", "n <= 6"},
		{"byte(n)", "n"},
		{"char(c)", "c"},
		{"int(long(x))", "x"},
		{"int(double(x))", "x"},
		{"charOf(lo(c), hi(c))", "c"},
		{"charOf(lo(n), hi(n))", "n"},
		{"charOf(lo(b&255), hi(b&255))", "b&255"},
		{"charOf(lo(ite(z, 300, 7)), hi(ite(z, 300, 7)))", "ite(z, 300, 7)"},
		{"charOf(lo(x), hi(x))", "x&0xffff"},
		{"ite(z, 1, 0) != 0", "z"},
		{"ite(z, 1, 0) == 0", "!z"},
		{lcmp + " < 0", "lx < ly"},
		{lcmp + " <= 0", "lx <= ly"},
		{lcmp + " == 0", "lx == ly"},
		{lcmp + " > 0", "lx > ly"},
		{"ite(l < 5, -1, ite(l > 5, 1, 0)) != 0", "l != 5"},
		{fcmpl + " >= 0", "dx >= dy"},
		{fcmpl + " < 0", "!(dx >= dy)"},
		{fcmpl + " == 0", "dx == dy"},
		{fcmpg + " <= 0", "dx <= dy"},
		{fcmpg + " < 0", "dx < dy"},
		{"d != d", "isNaN(d)"},
	} {
		if got, want := s.Term(pair[0]), s.Term(pair[1]); !term.Same(got, want) {
			t.Errorf("%s gives %v, want %v", pair[0], got, want)
		}
	}
}

func TestJavaArithmetic(t *testing.T) {
	s := termtest.NewScope()
	for text, want := range map[string]string{
		"0x80000000 / -1":           "-2147483648",
		"-7 % 2":                    "-1",
		"abs(0x80000000)":           "-2147483648",
		"ushr(-1, 28)":              "15",
		"long(1) << 65":             "2L",
		"int(1e10)":                 "2147483647",
		"long(-1e30)":               "-9223372036854775808L",
		"int(0.0/0.0)":              "0",
		"byte(1e10)":                "-1",
		"char(-1)":                  "65535",
		"-7.5 % 2.0":                "-1.5",
		"-4.0 % 2.0":                "-0.0",
		"min(0.0, -0.0)":            "-0.0",
		"max(1.0/0.0, 0.0/0.0)":     "NaN",
		"rint(2.5)":                 "2.0",
		"toBits(-(0.0/0.0))":        "9221120237041090560L",
		"float(0x1000001000000001)": "1.1529216e+18f",
	} {
		if got := s.Term(text).String(); got != want {
			t.Errorf("%s = %s, want %s", text, got, want)
		}
	}
}

func TestString(t *testing.T) {
	b := term.NewBuilder()
	x := b.Var(0xa, term.Int)
	e := b.Ite(b.Le(x, b.Int(3)), b.Convert(term.Long, b.Unary(term.Abs, x)), b.Long(7))
	if got, want := e.String(), "(3 < va) ? 7L : ((long) (abs(va)))"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

// Each round doubles the tree, so anything that is not linear in the DAG never ends.
func TestSharedSubtermsAreVisitedOnce(t *testing.T) {
	b := term.NewBuilder()
	h, want := b.Var(1, term.Long), uint64(7)
	const rounds = 500
	for range rounds {
		h, want = b.Binary(term.Xor, h, b.Binary(term.Shl, h, b.Int(3))), want^want<<3
	}
	if got := term.Eval(h, term.Model{1: 7}); got != want {
		t.Errorf("Eval = %#x, want %#x", got, want)
	}
	if vars := term.Vars(h, h); len(vars) != 1 || vars[0].VarID() != 1 {
		t.Errorf("Vars = %v", vars)
	}
	if h.Size() != math.MaxInt32 || h.Depth() != 2*rounds+1 {
		t.Errorf("Size, Depth = %d, %d", h.Size(), h.Depth())
	}
	if text := h.String(); len(text) > 500 || !strings.HasSuffix(text, "...") {
		t.Errorf("String = %s", text)
	}
	if n := len(term.SMTLIB(b.Eq(h, b.Long(1))).Text); n > 200*rounds {
		t.Errorf("the script has %d bytes", n)
	}
}

func TestIDsTellLeavesApart(t *testing.T) {
	b := term.NewBuilder()
	seen := map[term.ID]*term.Term{}
	for k := range 2000 {
		id := term.VarID(k)
		for _, leaf := range []*term.Term{b.Int(int32(k)), b.Long(int64(k)), b.Var(id, term.Int), b.Var(id, term.Long), b.Bounded(id, 0), b.Bounded(0, int32(k+1))} {
			if other, ok := seen[leaf.ID()]; ok {
				t.Fatalf("%v and %v share an ID", leaf, other)
			}
			seen[leaf.ID()] = leaf
		}
	}
}

func rebuild(b *term.Builder, x *term.Term) *term.Term {
	return b.Not(b.Lt(b.Binary(term.Add, b.Binary(term.Mul, x, b.Int(31)), x), b.Convert(term.Int, b.Var(2, term.Char))))
}

func TestRebuildingAllocatesNothing(t *testing.T) {
	b := term.NewBuilder()
	foreign := term.NewBuilder().Var(1, term.Int)
	if allocs := testing.AllocsPerRun(10, func() { rebuild(b, foreign) }); allocs != 0 {
		t.Errorf("%v allocations", allocs)
	}
	if size := unsafe.Sizeof(*foreign); size > 80 {
		t.Errorf("a term takes %d bytes", size)
	}
}

// Each iteration makes seven requests.
func BenchmarkRebuild(b *testing.B) {
	builder := term.NewBuilder()
	x := builder.Var(1, term.Int)
	for b.Loop() {
		rebuild(builder, x)
	}
}

func BenchmarkBuildNew(b *testing.B) {
	builder := term.NewBuilder()
	for id := term.VarID(0); b.Loop(); id++ {
		rebuild(builder, builder.Var(id, term.Int))
	}
}
