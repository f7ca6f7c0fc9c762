package smt

import (
	"maps"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

const declarations = `(declare-fun b () Bool) (declare-const i Int) (declare-fun |x y| () Integer) (declare-fun s () String)
	(declare-fun __int_0 () (_ BitVec 32)) (declare-fun v () (_ BitVec 8)) (declare-fun f () (_ FloatingPoint 8 24)) (declare-const d Float64)`

func newScope(t testing.TB) (*Scope, []Variable) {
	var s Scope
	variables, err := s.Declare(declarations)
	if err != nil {
		t.Fatal(err)
	}
	return &s, variables
}

// displays are conditions, and how each is shown.
var displays = [][2]string{
	{`(bvslt __int_0 #x00000028)`, `('__int_0' bvslt 40)`},
	{`(< __int_0 #x00000028)`, `('__int_0' bvslt 40)`},
	{`(>= #xffffffff __int_0)`, `(-1 bvsge '__int_0')`},
	{`(not (= (bvand __int_0 (_ bv255 32)) #xffffffff))`, `!(('__int_0' & 255) == -1)`},
	{`(!= (- __int_0) -5)`, `!(-('__int_0') == -5)`},
	{`(and b (<= 50 (+ 11 i |x y|)) (< (- 1) i 3))`, `(('b' && (50 <= ((11 + 'i') + 'x y'))) && (< -1 'i' 3))`},
	{`(or (=> b false)) ; a comment`, `('b' -> false)`},
	{`(= ((_ extract 7 0) ((_ int2bv 32) (bv2int v))) (bvnot #b10000000))`, `(((_ extract 7 0) (sint32)(integer)'v') == ~-128)`},
	{`(fp.lt (fp.add (RNE RoundingMode) f (fp #b0 #b01111111 #b10000000000000000000000)) (_ +oo 8 24))`, `(fp.lt (fp.add (RNE RoundingMode) 'f' 1.5) Infinity)`},
	{`(fp.eq (fp.rem (RNE RoundingMode) d ((_ to_fp 11 53) #x4202a05f20000000)) (_ -zero 11 53))`, `(fp.eq (fp.rem 'd' 1.0E10) -0.0)`},
	{`(fp.isZero ((_ to_fp 8 24) roundTowardZero (/ -01.50 3.0)))`, `(fp.isZero ((_ to_fp 8 24) (RTZ RoundingMode) (-(1.50) / 3.0)))`},
	{`(= s "a""\u{a}\u0041\x\u{30000}é")`, `(= 's' "a""\u{a}A\u{5c}x\u{5c}u{30000}\u{e9}")`},
	{`(= (str.indexof s (_ char #x41)) (str.to.int (int.to.str i)))`, `((str.indexof 's' "A" 0) == (str.to_int (str.from_int 'i')))`},
	{`(str.in.re s ((_ re.loop 1 2) (re.union re.nostr re.allchar)))`, `(str.in_re 's' ((_ re.loop 1 2) (re.union re.none re.allchar)))`},
	{`(let ((i b) (j i)) (! (ite i (> j 0) true) :named n))`, `With (( i == 'b') solve ( ( j == 'i') solve ( if ('i') then (('j' > 0)) else (true))`},
	{`(exists ((k Int)) (= i (* 2 k)))`, `(exists ('k':Int): ('i' == (2 * 'k')))`},
}

func TestDisplay(t *testing.T) {
	s, _ := newScope(t)
	for _, test := range displays {
		if e, err := s.Assertion("(assert " + test[0] + "\n)"); err != nil {
			t.Errorf("%s: %v", test[0], err)
		} else if got := e.Display(); got != test[1] {
			t.Errorf("%s is shown as\n%s, want\n%s", test[0], got, test[1])
		}
	}
}

func TestBoundNamesAreNotVariables(t *testing.T) {
	s, _ := newScope(t)
	e, err := s.Assertion(`(assert (let ((b (> i 0))) (and b (forall ((v Int)) (> v i))))) (assert (= s s))`)
	if want := []Variable{{"i", Sort{Kind: Int}}, {"s", Sort{Kind: String}}}; err != nil || !slices.Equal(e.Variables(), want) {
		t.Errorf("got %v, %v; want %v", e, err, want)
	}
}

func TestErrors(t *testing.T) {
	deep := strings.Repeat("(not ", MaxNesting) + "b" + strings.Repeat(")", MaxNesting)
	for text, want := range map[string]string{
		``: "no assertion", `(assert b`: "not closed", `(assert b))`: "too many", `(assert (= s "a))`: "string is not closed",
		`(assert b) (exit)`: "in place of (assert", `(assert i)`: "not Bool", `(assert u)`: `"u" is not declared`, `(assert ())`: "not an expression",
		`(assert (select b b))`:                             "not a function",
		`(assert (bvslt v __int_0))`:                        "bvslt does not apply to (_ BitVec 8), (_ BitVec 32)",
		`(assert (not b b))`:                                "not does not apply",
		`(assert (= v ((_ extract 8 1) v)))`:                "(_ extract 8 1) does not apply",
		`(assert (= v ((_ repeat 4096) v)))`:                "does not apply",
		`(assert (= v #x-1))`:                               "not a number",
		`(assert (fp.isNaN (_ NaN 5 11)))`:                  "neither Java's float",
		`(assert (and (let ((k b)) k) k))`:                  `"k" is not declared`,
		`(assert (let ((k)) b))`:                            "list of pairs",
		`(assert ` + deep + `)`:                             "nested more than 2000",
		`(assert (= i 1` + strings.Repeat("0", 5000) + `))`: "more than 4096",

		`(declare-fun g (Int) Int)`: "has parameters", `(declare-const b Int)`: "declared as Bool", `(declare-const r Real)`: "not one of the sorts",
		`(declare-const w (_ BitVec 0))`: "from 1 to 4096", `(declare-const and Bool)`: "cannot be the name", "(declare-const |a\nb| Bool)": "cannot be the name",
	} {
		s, _ := newScope(t)
		_, err := s.Assertion(text)
		if strings.HasPrefix(text, "(declare") {
			_, err = s.Declare(text)
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60s: got %v, want %q", text, err, want)
		}
	}
}

// calls returns a call of each function in the table.
func calls() (all []string) {
	samples := map[rune]string{
		'B': "b", 'I': "i", 'N': "i", 'D': "1.5", 'S': "s", 'R': "re.all", 'M': "RNE", 'V': "v", 'v': "v", 'F': "f", 'T': "f",
	}
	special := map[string]string{
		"fp": "(fp #b0 v #b" + strings.Repeat("0", 23) + ")", "re.range": `(re.range "a" "z")`,
		"to_fp": "((_ to_fp 11 53) RNE f)", "to_fp_unsigned": "((_ to_fp_unsigned 8 24) RNE v)",
	}
	for _, name := range slices.Sorted(maps.Keys(functions)) {
		params, _, _ := strings.Cut(functions[name].signature, ":")
		text := "(" + name
		if n := strings.Count(params, "#"); n > 0 {
			text = "((_ " + name + strings.Repeat(" 2", n) + ")"
		}
		for _, param := range params {
			text += " " + samples[param]
		}
		text += ")"
		if special[name] != "" {
			text = special[name]
		}
		all = append(all, text)
	}
	return all
}

// Each solver must read what we write, and agree on its sort.
func TestSolversReadEveryFunction(t *testing.T) {
	s, variables := newScope(t)
	texts := calls()
	for _, test := range displays {
		texts = append(texts, test[0]+"\n")
	}
	for _, command := range [][]string{{"z3", "-in"}, {"cvc5", "--lang=smt2", "--force-logic=ALL", "--strings-exp"}} {
		var script strings.Builder
		for _, v := range variables {
			script.WriteString(v.Declaration() + "\n")
		}
		for i, text := range texts {
			e, err := s.Assertion("(assert (let ((k " + text + ")) true))")
			if err != nil {
				t.Fatalf("%s: %v", text, err)
			}
			if lacking := e.Extensions(); len(lacking) == 0 || command[0] == "cvc5" && strings.HasPrefix(lacking[0], "str.") {
				script.WriteString("(define-fun " + strings.Repeat("q", i+1) + " () " + e.args[0].Sort.String() + " " + e.args[0].String() + ")\n")
			}
		}
		cmd := exec.Command(command[0], command[1:]...)
		cmd.Stdin = strings.NewReader(script.String() + "(check-sat)\n")
		if output, err := cmd.CombinedOutput(); strings.TrimSpace(string(output)) != "sat" {
			t.Errorf("%s (scripts/setup installs it): %v\n%s", command[0], err, output)
		}
	}
}

func TestValues(t *testing.T) {
	_, variables := newScope(t)
	values, err := Values(`((b true) (i (- 3)) (|x y| 12345678901234567890) (s "\u{1f600}""")
		(__int_0 #x80000000) (v #b00000101) (f (_ NaN 8 24)) (d (fp #b1 #b00000000000 #x0000000000001)))`, variables)
	if err != nil {
		t.Fatal(err)
	}
	for i, want := range []string{"true", "-3", "12345678901234567890", "😀\"", "-2147483648", "5", "NaN", "-5.0E-324"} {
		got := string(values[i].Text)
		if got == "" {
			got = values[i].Java()
		}
		if got != want {
			t.Errorf("%s is %s, want %s", variables[i].Name, got, want)
		}
	}
	for _, reply := range []string{`(error "no model")`, `((b 1))`, `((b (not true)))`, `()`} {
		if _, err := Values(reply, variables[:1]); err == nil {
			t.Errorf("%s was taken for a value", reply)
		}
	}
}

func TestFlattenLeavesWhatItCannotKeep(t *testing.T) {
	s, _ := newScope(t)
	for text, flattens := range map[string]bool{
		`(and b (= s "ab") (< (* 2 (str.len s)) (str.to_code (str.at s 1))))`: true,
		`(= (str.len s) i)`: false, `(str.contains s "a")`: false, `(= s "\u{10000}")`: false, `(= (str.to_code (str.at s 0)) 128512)`: false,
		`(> (* (str.len s) (str.len s)) 0)`: false, `(let ((k (* 9999999 (str.len s)))) (> (* k 9999999) 0))`: false, `(= (div (str.len s) 3) 1)`: false,
	} {
		if e, err := s.Assertion("(assert " + text + ")"); err != nil || (e.Flatten() != nil) != flattens {
			t.Errorf("%s: %v; want flattening to be %t", text, err, flattens)
		}
	}
}

// Whatever is accepted must be written in a form that reads back the same.
func FuzzAssertion(f *testing.F) {
	for _, test := range displays {
		f.Add("(assert " + test[0] + "\n)")
	}
	for _, call := range calls() {
		f.Add("(assert (= " + call + " " + call + "))")
	}
	f.Add(declarations)
	f.Fuzz(func(t *testing.T, text string) {
		s, variables := newScope(t)
		_, _ = Values(text, variables[:1])
		e, err := s.Assertion(text)
		if err != nil {
			_, _ = s.Declare(text)
			return
		}
		e.Flatten()
		again, err := s.Assertion("(assert " + e.String() + ")")
		if err != nil && strings.Contains(err.Error(), "nested") {
			return // A literal may be written with one more level.
		}
		if err != nil || again.String() != e.String() || again.Display() != e.Display() {
			t.Errorf("%s was written as %v, which reads as %v, %v", text, e, again, err)
		}
	})
}
