package trace

import (
	"io"
	"slices"
	"strings"
	"testing"

	"clew/internal/input/program"
	"clew/internal/logic/smt"
)

const (
	declaration = "[DECLARE] (declare-fun __int_0 () Int)\n"
	sample      = declaration + `[DECLARE] (declare-fun __string_0 () String)
[DECISION] (assert (= __string_0 "// branchCount=9, branchId=8")) // branchCount=3, branchId=2
[ASSUMPTION] (assert (> __int_0 0)) // sat=true
[ASSUMPTION] (assert (> __int_0 1)) // sat=false
[INCOMPLETE] a clock
[ERROR] java/lang/AssertionError
[ENDOFTRACE]
`
)

func TestParsePassesOverAllButTheTrace(t *testing.T) {
	noise := "hello [ERROR] no\n\x00\xff\n" + strings.Repeat("[x]", 5000) + "[ABORT] no\n"
	for name, output := range map[string]string{
		"plain":            sample,
		"Windows":          "\ufeff" + strings.ReplaceAll(sample, "\n", "\r\n"),
		"noisy":            noise + strings.ReplaceAll(sample, "\n", "\n"+noise) + "[DECISION] after the end\n",
		"no last line end": strings.TrimSpace(sample),
		"long line":        strings.Replace(sample, "(> ", "(> "+strings.Repeat(" ", 100_000), 1),
		"two endings":      "[ABORT] the first\n" + sample,
	} {
		if got, err := Parse(strings.NewReader(output)); err != nil || got.String() != sample {
			t.Errorf("%s: got %v\n%v", name, err, got)
		}
	}
}

// An endless is its text, again and again.
type endless struct {
	text string
	at   int
}

func (e *endless) Read(p []byte) (int, error) {
	n := copy(p, e.text[e.at:])
	e.at = (e.at + n) % len(e.text)
	return n, nil
}

func TestParseErrors(t *testing.T) {
	for _, test := range []struct{ first, repeated, want string }{
		{"[DECISION] (assert true)\n", "", "line 2 of its output cannot be used: it does not end in \"// branchCount=N, branchId=I\"\n[DECISION] (assert true)"},
		{"[DECISION] (assert true) // branchCount=2, branchId=2\n", "", "not below its branchCount"},
		{"[DECISION] (assert true) // branchCount=2, branchId=-1\n", "", "does not end in"},
		{"[DECISION] (assert true) // branchCount=999999999, branchId=0\n", "", "more than 100000 branches"},
		{"[DECISION] (assert __bool_0) // branchCount=2, branchId=0\n", "", "is not declared"},
		{"[ASSUMPTION] (assert true) // sat=maybe\n", "", "sat=true"},
		{"[DECLARE] (declare-fun __int_99999999 () Int)\n", "", "above 65535"},
		{"[ERROR] x\n", "", ErrNoEnd.Error()},
		{"[DECISION] (assert (> __int", "", ErrNoEnd.Error()},
		{"", "[DECISION] (assert true) // branchCount=1, branchId=0\n", "more than 10000 decisions"},
		{"[ERROR] ", strings.Repeat("x", 1000), "longer than 8 MB"},
		{"", strings.Repeat("x", 1000), "more than 64 MB"},
	} {
		var output io.Reader = strings.NewReader(declaration + test.first)
		if test.repeated != "" {
			output = io.MultiReader(output, &endless{text: test.repeated})
		}
		if _, err := Parse(output); err == nil || !strings.Contains(err.Error(), test.want) || len(err.Error()) > 500 {
			t.Errorf("%q: got %.600v, want %q", test.first, err, test.want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(sample)
	f.Add("[DECLARE] (declare-const __char_1 (_ BitVec 16))\r\n[DECISION](assert (bvult __char_1 #x0041))//branchCount=2,branchId=0\n[ABORT]\n[ENDOFTRACE]")
	f.Fuzz(func(t *testing.T, output string) {
		first, err := Parse(strings.NewReader(output))
		if err != nil {
			return
		}
		second, err := Parse(strings.NewReader(first.String()))
		if err != nil && !strings.Contains(err.Error(), "nested") || err == nil && len(second.Decisions) != len(first.Decisions) {
			t.Errorf("%v reads back as %v, %v", first, second, err)
		}
	})
}

// Any values must come out of the arguments as they went in.
func FuzzSeeds(f *testing.F) {
	f.Add(uint64(0), "", false)
	f.Add(uint64(0xfff0_0000_ff80_8080), "a,b", false)
	f.Add(uint64(0x7ff8_0000_7fc0_0000), "[b64]", false)
	f.Add(uint64(1), " \xed\xa0\x80\x00😀=", true)
	f.Fuzz(func(t *testing.T, bits uint64, text string, wantBase64 bool) {
		var want []program.Value
		for kind := range program.String {
			want = append(want, program.Value{Draw: program.Draw{Kind: kind, Index: 1}, Bits: kind.Sort().Canonical(bits)})
		}
		want = append(want, program.Value{Draw: program.Draw{Kind: program.String, Index: 1}, Text: decodeText(text[:min(len(text), 1000)])})
		var variables []smt.Variable
		for _, v := range want {
			variables = append(variables, variableOf(v.Draw))
		}
		l, err := ParseLaunch(append(ValuationOf(program.Model(want), variables).Arguments(wantBase64), "-cp 'a b' p.Main x"))
		if err != nil || l.Classpath != "a b" || l.Main != "p/Main" || !slices.Equal(l.Args, []string{"x"}) {
			t.Fatalf("got %+v, %v", l, err)
		}
		for _, v := range want {
			if got := l.Seeds[v.Kind]; len(got) != 2 || got[0].Bits != 0 || got[1].Bits != v.Bits || !slices.Equal(got[1].Text, v.Text) {
				t.Errorf("%+v came back as %+v", v, got)
			}
		}
	})
}
