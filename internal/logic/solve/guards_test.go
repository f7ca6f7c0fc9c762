package solve

import (
	"fmt"
	"maps"
	"strings"
	"testing"

	"clew/internal/java/javatest"
	"clew/internal/logic/term"
	"clew/internal/logic/term/termtest"
)

// repeat joins n copies of the text, with # for the number of the copy and @ for the next.
func repeat(n int, text string) string {
	var b strings.Builder
	for k := range n {
		b.WriteString(strings.NewReplacer("#", fmt.Sprint(k), "@", fmt.Sprint(k+1)).Replace(text))
	}
	return b.String()
}

func packet(payload int) string {
	return `((bm0&255)<<24 | (bm1&255)<<16 | (bm2&255)<<8 | bm3&255) ^ 0x5a5a5a5a == 0x1badd00d; bn == n-7; bn == ` + fmt.Sprint(payload) +
		`; h := 17;` + repeat(payload, `h := (h*31 + (b#&255)) & 0xffff;`) + `h == (bh&255)<<8 | bl&255;`
}

// guards are path conditions that have a model, and that random inputs do not meet.
func guards() map[string]string {
	elements := repeat(16, ", e#")
	return map[string]string{
		"Chain.shape":         `y == x*7+1234; w == y^0x55aa55; x > 500`,
		"Chain.unlock":        `n == 6;` + repeat(6, `c# ^ (#*5+1) == 110+#;`),
		"Floats.window":       `dx*dy > 1234.5; dx*dy < 1234.501; dx-dy > 99.0`,
		"Floats.absorbs":      `f > 0; f < float(2.0e7); f+1 == f`,
		"Floats.nan":          `d != d`,
		"Floats.special":      `d == d; d == 0.0; 1/d < 0`,
		"Floats.truncates":    `int(d*100) == 314159`,
		"Floats.root":         `sqrt(d) == 1000.25`,
		"Grids.chase":         `ult(i, n); j := at(i` + elements + `); ult(j, n); k := at(j` + elements + `); i != j; j != k; k != i; ult(k, n); at(k` + elements + `) == i; i > 5`,
		"Grids.hasEqualSums":  repeat(3, `g#0+g#1+g#2 == 4242;`) + repeat(3, `g0#+g1#+g2# == 4242;`) + `g11 == 1001`,
		"Grids.longRun":       repeat(13, `v@ == v#*3+11;`),
		"Integers.linear":     `3*x+7*y == 1000003; x-y == 33331`,
		"Integers.wraps":      `x < -1000; x*2654435 == -1234567893`,
		"Integers.mixed":      `h := l ^ ushr(l, 33); h := h*0xff51afd7ed558ccd; h^ushr(h, 33) == 0x0123456789abcdef`,
		"Integers.narrowing":  `byte(x) == -77; char(x>>8) == 0xBEEF; ushr(x, 24) == 0x81`,
		"Integers.remainders": `x < 0; x%101 == -17; x%103 == -29; x/10403 == -55`,
		"Integers.sparse":     `x^(s*31) != -900001; x^(s*31) == 77777777; s == 12345`,
		"Packet.classify":     packet(5) + `b0 == 'P'; b3 == b1+b2; b1 > 3`,

		"three equations":     `2*x+3*y-w == 20003; 5*x-7*y+4*w == -18211; x+y+w == 10787`,
		"long equations":      `12*lx+7*ly == 190000000067; 5*lx-9*ly == -40000000008`,
		"coins":               `x >= 0; y >= 0; w >= 0; x < 100000; y < 100000; w < 100000; 1009*x+2003*y+3001*w == 77777777; x+y+w == 40001`,
		"ordered sum":         `x > 0; x < y; y < w; w < 1000000; x+y+w == 999999; w-y == 2*(y-x); x > 300000`,
		"narrow strip":        `x > 1000; y > 1000; x < 100000; y < 100000; 37*x-91*y > 5000; 37*x-91*y < 5003; x+y > 90000`,
		"magic square":        repeat(3, `g#0 > 0; g#1 > 0; g#2 > 0; g#0 < 10; g#1 < 10; g#2 < 10;`) + repeat(3, `g#0+g#1+g#2 == 15; g0#+g1#+g2# == 15;`) + `g00+g11+g22 == 15; g02+g11+g20 == 15; g00 != g11; g00 != g01; g02 != g11; g00 > g02; g01 == 1`,
		"chinese remainders":  `x > 0; x%97 == 13; x%89 == 55; x%83 == 7; x%79 == 70`,
		"long remainders":     `l > 1000000000000; l%1000003 == 77; l%999983 == 123456`,
		"modular inverse":     `l > 0; l < 1000000007; l*123456789%1000000007 == 1`,
		"quotient":            `y > 100; x/y == 4321; x%y == 99; x > 1000000`,
		"divisor":             `y > 1; y < 1000; 988027%y == 0`,
		"digits":              `x > 99999; x < 1000000; x%10 == 7; x/10%10 == 3; x/1000%10 == 9; x/100000 == 4`,
		"digit sum":           `x > 0; h := 0; k := x;` + repeat(7, `k > 0; h := h+k%10; k := k/10;`) + `k == 0; h == 58`,
		"leap century":        `x > 2100; x%4 == 0; x%100 == 0; x%400 == 0; x%7 == 3`,
		"square":              `x > 0; x < 40000; x*x == 152399025`,
		"long square":         `l*l == 15241578750190521; l < 0`,
		"cubic":               `x*x*x-7*x*x+3*x == 777*777*777-7*777*777+3*777`,
		"factors":             `x > 1; y > 1; x < 10000; y < 10000; x*y == 1022117`,
		"pythagoras":          `x > 10; y > x; w > y; w < 1000; x*x+y*y == w*w`,
		"overflow":            `x > 0; y > 0; x+y < 0; abs(w) < 0; x-y == 12345`,
		"murmur":              `h := x^ushr(x, 16); h := h*0x85ebca6b; h := h^ushr(h, 13); h := h*0xc2b2ae35; h^ushr(h, 16) == 0x12345678`,
		"splitmix":            `h := l+0x9e3779b97f4a7c15; h := (h^ushr(h, 30))*0xbf58476d1ce4e5b9; h := (h^ushr(h, 27))*0x94d049bb133111eb; h^ushr(h, 31) == 42`,
		"xorshift":            `h := l;` + repeat(3, `h := h^(h<<13); h := h^ushr(h, 7); h := h^(h<<17);`) + `h == 0x1122334455667788`,
		"wang":                `h := (x^-1)+(x<<15); h := h^ushr(h, 12); h := h+(h<<2); h := h^ushr(h, 4); h := h*2057; h^ushr(h, 16) == 0x0badf00d`,
		"rotate":              `h := x*0xcc9e2d51; h := h<<15|ushr(h, 17); h := h*0x1b873593^y; y == 77; (h<<13|ushr(h, 19))*5+0xe6546b64 == 99`,
		"congruential":        `h := (l^0x5deece66d)&0xffffffffffff; h := (h*0x5deece66d+11)&0xffffffffffff; int(ushr(h, 16)) == 123456789`,
		"top bits":            `l > 1000; l < 1<<30; ushr(l*0x9e3779b97f4a7c15, 44) == 0xabcde`,
		"residue window":      `x > 0; x < 200000; x*7919%100003 > 99990; x%7 == 3`,
		"string hash":         `h := 0;` + repeat(7, `c# >= 'a'; c# <= 'z'; h := 31*h+c#;`) + `h == -1249574770`,
		"free string hash":    `h := 0;` + repeat(4, `h := 31*h+c#;`) + `h == 123456789`,
		"djb2":                `h := 5381;` + repeat(8, `h := (h<<5)+h+(b#&255);`) + `h == 0x7eadbeef`,
		"rolling hash":        `h := long(0);` + repeat(8, `h := (h*257+(b#&255))%1000000007;`) + `h == 987654321`,
		"fnv":                 `h := 0x811c9dc5;` + repeat(4, `h := (h^x#)*16777619;`) + `h == 0x0badcafe`,
		"crc":                 `h := -1;` + repeat(5, `h := h^(b#&255);`+repeat(8, `h := ushr(h, 1)^(0xedb88320 & -(h&1));`)) + `b0 == 'G'; h == 0x13572468`,
		"adler":               `h := 1; k := 0;` + repeat(8, `h := (h+(b#&255))%65521; k := (k+h)%65521;`) + `k<<16|h == 0x0e1c0325`,
		"isbn":                `h := 0;` + repeat(10, `c# >= '0'; c# <= '9'; h := h+(10-#)*(c#-'0');`) + `c0 == '9'; c9 == '7'; h%11 == 0; c1 == c2+3`,
		"xor and sum":         `h := 0; k := 0;` + repeat(8, `h := h^b#; k := k+(b#&255);`) + `h == 0x5a; k == 1000`,
		"parsed number":       `h := 0;` + repeat(8, `c# >= '0'; c# <= '9'; h := h*10+(c#-'0');`) + `h == 31415926`,
		"bit count":           `h := x-(ushr(x, 1)&0x55555555); h := (h&0x33333333)+(ushr(h, 2)&0x33333333); h := (h+ushr(h, 4))&0x0f0f0f0f; h := h+ushr(h, 8); (h+ushr(h, 16))&63 == 29; x&0xf0 == 0x70`,
		"power of two":        `x > 100000; x&(x-1) == 0`,
		"masks":               `x&y == 0x10204080; x|y == 0x7f3f5fff; x > y; (x^y)&1 == 1; y&0x100 != 0`,
		"variable shift":      `x<<y == 0x12340000; y > 3; y < 32; x&1 == 1`,
		"packed long":         `long(x)<<32|long(y)&(0x100000000-1) == 0x7123456789abcdef`,
		"table":               `ult(i, 16); ult(j, 16); h := at(i` + repeat(16, ", (#*#*37+5)%101") + `); k := at(j` + repeat(16, ", #*53%97") + `); h*100+k == (11*11*37+5)%101*100+7*53%97`,
		"long cycle":          `ult(i0, n);` + repeat(5, `i@ := at(i#`+elements+`); ult(i@, n); i@ != i0;`) + `at(i5` + elements + `) == i0; i3 == 11`,
		"sorted":              repeat(30, `v# < v@;`) + `v0 > 100; v30 < 140; v15 == 120`,
		"distinct":            repeat(6, `v# >= 0; v# < 6;`) + repeat(5, `v# != v5;`) + repeat(4, `v# != v4;`) + repeat(3, `v# != v3;`) + `v0 != v1; v0 != v2; v1 != v2; v0 > v1+3`,
		"circle":              `h := dx*dx+dy*dy; h > 24.9999; h < 25.0001; dx > 1.0; dy > dx+0.5`,
		"distance":            `abs(sqrt((dx-3.5)*(dx-3.5)+(dy+8.25)*(dy+8.25))-100.0) < 1e-9; dx < -50.0; dy > 20.0`,
		"polynomial":          `abs(d*d*d-2*d-5) < 1e-12`,
		"float system":        `abs(2.5*dx+1.5*dy-100.25) < 1e-6; abs(dx-3.0*dy-7.75) < 1e-6`,
		"exact float system":  `dx+dy == 1000.5; dx-dy == 250.25`,
		"sum and product":     `abs(dx+dy-70.5) < 0.001; abs(dx*dy-1000.0) < 0.001`,
		"ratio":               `dy > 1000.0; dx/dy > 3.14159; dx/dy < 3.1416; dx < 4000.0`,
		"float window":        `fx*fx > float(777.7); fx*fx < float(777.71); fx < 0`,
		"not associative":     `(dx+dy)+dw != dx+(dy+dw); dx > 0.0; dy > 0.0; dw > 0.0; dx < 1.0; dy < 1.0; dw < 1.0`,
		"loses precision":     `x > 0; int(float(x)) != x; x < 17000000`,
		"saturates":           `int(d) == 2147483647; long(d)-2147483647 < 3; d != floor(d)`,
		"rounds":              `long(floor(d*1000.0+0.5)) == 123456; d*1000.0 < 123455.6`,
		"float remainder":     `d > 1000.0; d%360.0 == 123.5`,
		"fraction":            `d > 50.0; d-floor(d) > 0.123; d-floor(d) < 0.124`,
		"overflows":           `dx < 1e200; dy < 1e200; dx > 0.0; dx*dy > 1.7976931348623157e308`,
		"underflows":          `d > 0.0; d*d == 0.0; d/2.0 == 0.0`,
		"float bits":          `toBits(f) == 0x40490fdb; ushr(toBits(d), 52) == 0x405; toBits(d)&255 == 77`,
		"mixed sorts":         `x > 100; int(x*d) == 77777; d > 1.5; d < 1.6; x%7 == 2`,
		"compound interest":   `h := d;` + repeat(12, `h := h*(1.0+dr);`) + `dr > 0.01; dr < 0.02; d > 100.0; h > 5000.0; h < 5000.01`,
		"temperature":         `f*9/5+32 == f`,
		"three unknowns":      `abs(2.0*dx+dy-dw-8.125) < 1e-6; abs(-3.0*dx-dy+2.0*dw+11.5) < 1e-6; abs(-2.0*dx+dy+2.0*dw+3.25) < 1e-6`,
		"two circles":         `abs(dx*dx+dy*dy-10000.0) < 1e-6; abs((dx-120.0)*(dx-120.0)+(dy-30.0)*(dy-30.0)-4900.0) < 1e-6`,
		"discriminant":        `da > 1.5; db > 100.0; dc > 3.0; db*db-4.0*da*dc == 0.0`,
		"body mass":           `dh > 1.0; dh < 2.5; dw/(dh*dh) > 24.999; dw/(dh*dh) < 25.0; dw > 90.0; dw < 90.1`,
		"fraction of ints":    `y > 1; y < 1000; x > 0; abs(double(x)/y-3.14159265) < 1e-6`,
		"half way":            `d > 1000.0; rint(d) != floor(d+0.5)`,
		"cents":               `d > 10.0; d < 100.0; h := int(d*100.0); h%100 == 99; h/100 == 42; d*100.0-h > 0.5`,
		"float of double":     `d > 1.0; double(float(d)) == d; d < 1.0000003; d != 1.0000001192092896`,
		"two hashes":          `h := 0; k := 0;` + repeat(10, `h := h*31+(b#&255); k := k+(b#&255);`) + `h == 0x12345678; k%251 == 17`,
		"feistel":             `h := x; k := y;` + repeat(3, `h := h+((k<<4)^ushr(k, 5)+0x9e3779b9); k := k+((h<<4)^ushr(h, 5)+0x7f4a7c15);`) + `h == 0x01234567; k == 0x76543210`,
		"hash pair":           `h := x*0x9e3779b1+y; h := h^ushr(h, 15); h == 0x1234567; x-2*y == 1000`,
		"xor plus sum":        `x^y == 0x1badd00d^0x12345678; x+y == 0x1badd00d+0x12345678`,
		"rotating checksum":   `h := 0;` + repeat(6, `h := (h<<5|ushr(h, 27))^(b#&255);`) + `h == 0x6eadbeef`,
		"fletcher":            `h := 0; k := 0;` + repeat(6, `h := (h+(b#&255))%255; k := (k+h)%255;`) + `h == 0x42; k == 0x99; b0 == 7`,
		"fnv of bytes":        `h := 0x811c9dc5;` + repeat(4, `h := (h^(b#&255))*16777619;`) + `h&0xffff == 0xcafe`,
		"luhn":                `h := 0;` + repeat(6, `c#0 >= '0'; c#0 <= '9'; c#1 >= '0'; c#1 <= '9'; k := (c#0-'0')*2; h := h+ite(k > 9, k-9, k)+c#1-'0';`) + `c00 == '4'; h%10 == 0; h > 70`,
		"square residue":      `x > 0; x < 46000; x*x%10007 == 1234*1234%10007; x > 20000`,
		"euclid":              `x > 1000; y > 1000; h := x%y; h != 0; k := y%h; k != 0; h%k == 0; k == 137`,
		"mixed remainders":    `(x+y)%1000 == 777; (x-y)%999 == 123; x/1000 == 4567; y > 0`,
		"two quotients":       `x/7+y/11 == 123456; x%7 == 3; y%11 == 5; x-y == 7*80000+3-11*43456-5`,
		"seconds":             `l > 0; l/86400 == 19000; l%86400/3600 == 23; l%3600/60 == 59; l%60 == 58`,
		"determinant":         `x*w-y*v == 1; x > 100; y > 100; v > 100; w > 100; x < 1000; y < 1000; v < 1000; w < 1000; x != y`,
		"five equations":      `3*x1+5*x2-7*x3+x4+2*x5 == 1000; x1-x2+4*x3+9*x4-x5 == -2000; 8*x1+x2+x3-3*x4+6*x5 == 777; x1+x2+x3+x4+x5 == 100; 2*x1-3*x2+x5 == 58`,
		"short system":        `3*sa+5*sb == 70001; sa-2*sb == -13333`,
		"recurrence":          `h := x; k := y;` + repeat(10, `h := h+k; k := k+h;`) + `x > 0; y > 0; x < 1000; y < 1000; k == 6765*321+10946*123`,
		"reversed digits":     `x > 10000; x < 100000; h := 0; k := x;` + repeat(5, `h := h*10+k%10; k := k/10;`) + `h == 4*x`,
		"average of integers": `(x+y+w)/3.0 == 1234.0; x > y+100; y > w+100`,
	}
}

// contradictions are path conditions with no model, of the kinds that ordinary code makes.
func contradictions() map[string]string {
	return map[string]string{
		"negation":         `x*y > w; x*y <= w`,
		"bounds":           `x > 10; x+5 < 12; x < 1000`,
		"order cycle":      `x < y; y <= w; w < x`,
		"long order cycle": repeat(60, `v# <= v@;`) + `v60 < v0`,
		"float cycle":      `dx < dy; dy <= dw; dw < dx`,
		"float not less":   `dx < dy; dy < dw; !(dx < dw)`,
		"equal ends":       `x <= y; y <= w; w <= x; x != w`,
		"equal chain":      `x == y; y == w; x != w`,
		"triangle":         `x > 0; y > 0; w > 0; x < 1000; y < 1000; w < 1000; x+y <= w; w+x <= y`,
		"difference":       `x >= 0; y >= 0; x-y > 0; x < y`,
		"next index":       `i >= 0; i < j; j < n; !ult(i+1, n)`,
		"middle":           `i >= 0; i <= j; j < n; !ult(ushr(i+j, 1), n)`,
		"bucket":           `x >= 0; y > 0; x%y >= y`,
		"greatest":         `max(x, y) < x`,
		"either":           `x < y || x < w; y < x; w < x`,
		"parity":           `x&1 == 0; x&3 == 1`,
		"even":             `x%2 == 0; x%4 == 1`,
		"leap":             `x%400 == 0; x%100 != 0`,
		"multiple":         `x%15 == 0; x%3 != 0`,
		"not multiple":     `x%4 != 0; x%100 == 0`,
		"flags":            `x&6 == 6; x&2 == 0`,
		"flag":             `x&8 != 0; x&12 == 0`,
		"odd sum":          `2*x+4*y == 2*w+1`,
		"system":           `x+y == 10; y+w == 20; w-x == 11`,
		"switch":           `x >= 0; x < 20;` + repeat(20, `x != 19-#;`),
		"letter":           `c >= 'a'; c <= 'z'; (c-'a'+13)%26+'a' > 'z'`,
		"byte square":      `b*b == 77`,
		"pigeons":          repeat(4, `v# >= 0; v# < 3;`) + repeat(3, `v# != v3;`) + `v0 != v1; v0 != v2; v1 != v2`,
		"same element":     `i == j; ult(i, 4); at(i, x, y, w, v) != at(j, x, y, w, v)`,
		"float bounds":     `d > 0.7; d*2.0 < 1.0`,
		"not a number":     `d != d; d < 1.0`,
		"negative square":  `dx*dx+dy*dy < 0.0`,
		"negative root":    `d >= 0.0; !(sqrt(d) >= 0.0)`,
		"float cast":       `d > 0.0; d < 1.0; int(d*10.0) > 10`,
		"float difference": `dx < dy; dx-dy > 0.0`,
		"float sum":        `dx > 0.0; dy > 0.0; dx+dy < dx`,
		"digits":           `x > 0; x/10 == 0; x%10 == 0`,
	}
}

func TestContradictionsNeedNoExternalSolver(t *testing.T) {
	for name, text := range contradictions() {
		path := termtest.NewScope().Parse(text)
		last := len(path) - 1
		if result := mustSolve(t, New(Options{}), Query{Path: path[:last], Goal: path[last], Effort: Quick}); result.Status != Unsat {
			t.Errorf("%s: %v", name, result)
		}
	}
}

// follow flips one conjunct at a time, as the explorer does. It returns how many
// conjuncts it met, and the result that stopped it.
func follow(t testing.TB, c *Chain, path []*term.Term, effort Effort) (int, Result) {
	hint := term.Model{}
	for k, goal := range path {
		if term.Eval(goal, hint) != 0 {
			continue
		}
		result := mustSolve(t, c, Query{Path: path[:k], Goal: goal, Hint: hint, Effort: effort})
		if result.Status != Sat {
			return k, result
		}
		maps.Copy(hint, result.Model)
	}
	return len(path), Result{Status: Sat}
}

// mustSolve checks a Sat result with the term package's own evaluator.
func mustSolve(t testing.TB, c *Chain, q Query) Result {
	t.Helper()
	result, err := c.Solve(t.Context(), q)
	if err != nil {
		t.Fatal(err)
	}
	if result.Status == Sat {
		model := term.Model{}
		maps.Copy(model, q.Hint)
		maps.Copy(model, result.Model)
		evaluator := term.NewEvaluator(model)
		for _, conjunct := range append([]*term.Term{q.Goal}, q.Path...) {
			if evaluator.Eval(conjunct) == 0 {
				t.Fatalf("model %v violates %v", model, conjunct)
			}
		}
	}
	return result
}

func TestGuardsNeedNoExternalSolver(t *testing.T) {
	for name, text := range guards() {
		t.Run(name, func(t *testing.T) {
			path := termtest.NewScope().Parse(text)
			for seed := range uint64(3) {
				if met, result := follow(t, New(Options{Seed: seed}), path, Normal); met < len(path) {
					t.Errorf("seed %d: %v at %v", seed, result.Status, path[met])
				}
			}
		})
	}
}

func TestZ3DecidesWhatIsLeft(t *testing.T) {
	z3 := NewProcess(javatest.Z3(t), 0)
	defer z3.Close()
	for text, want := range map[string]Status{
		`x*y == 1234*5678; x+y == 1234+5678`: Sat,
		`x == y; x*31+7 != y*31+7`:           Unsat,
		`y <= w; min(max(x, y), w) < y`:      Unsat,
		`i >= 0; i <= j; i+(j-i)/2 < i`:      Unsat,
		`f > 1; f*f < f`:                     Unsat,
	} {
		c := New(Options{External: z3, Repeatable: true})
		if _, result := follow(t, c, termtest.NewScope().Parse(text), Normal); result.Status != want {
			t.Errorf("%s: got %v, want %v", text, result, want)
		}
	}
	if z3.Deaths() != 0 {
		t.Errorf("Z3 died %d times", z3.Deaths())
	}
}

func BenchmarkGuards(b *testing.B) {
	all := guards()
	for _, name := range []string{"Chain.shape", "Floats.window", "Grids.chase", "Integers.mixed", "Integers.remainders", "Packet.classify", "string hash"} {
		path := termtest.NewScope().Parse(all[name])
		b.Run(name, func(b *testing.B) {
			for seed := uint64(0); b.Loop(); seed++ {
				follow(b, New(Options{Seed: seed}), path, Normal)
			}
		})
	}
}
