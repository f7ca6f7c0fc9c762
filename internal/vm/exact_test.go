package vm_test

import (
	"hash/fnv"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode"

	"clew/internal/java/classfile"
	"clew/internal/java/classpath"
	"clew/internal/java/ir"
	"clew/internal/java/javatest"
	"clew/internal/jvm"
	"clew/internal/logic/term"
	"clew/internal/testcase"
	"clew/internal/vm"
	"clew/internal/vm/jdk"
)

// To declare something exact, use it from a method in testdata/exact. Each one there takes
// only primitives, strings and arrays of primitives, and is run on the edges of those. A run about which the audit has
// no doubt must end as it does on two JVMs with different settings, and counts for the declarations that it used.

// unusualJVM differs from the default in all that a proof must not assume. Its digits are Arabic, and its casing Turkish.
var unusualJVM = []string{
	"-Duser.language=tr", "-Duser.extensions=u-nu-arab", "-Dline.separator=\r\n", "-XX:AutoBoxCacheMax=100000", "-XX:ActiveProcessorCount=7",
}

var (
	integerEdges = []int64{
		0, 1, -1, 2, 3, 5, 7, 9, 10, 16, 31, 32, 36, 37, 64, '0', '9', 'A', 'I', 'Z', 'a', 'i', 'z', 127, 128, -128, -129, 255, 0x130, 1000, 0x2028,
		0xd800, 0xdfff, math.MaxInt16, math.MinInt16, math.MaxUint16, 0x10000, 0x10ffff, math.MaxInt32, math.MinInt32, math.MaxInt64, math.MinInt64,
	}
	floatEdges = []float64{
		0, math.Copysign(0, -1), 1, -1, 0.5, -0.5, 1.5, 2.5, 0.49999999999999994, 0.1, 1e-3, 1e7, 0x1p31, 0x1p52 + 1, 0x1p63, math.NaN(), math.Inf(1), math.Inf(-1),
		math.MaxFloat32, math.MaxFloat64, math.SmallestNonzeroFloat32, math.SmallestNonzeroFloat64,
	}
	textEdges = []string{
		"", "a", "b", "ab", "Aa", "BB", "aab", "title", "I", " ", " a\t", "\x00", "a,b,", "0", "-0", "+1", "-", "1.5", "2147483647", "2147483648",
		"-2147483648", "9223372036854775808", "\u00e9", "\u00df", "\u0130\u212a", "\u2003a\u00a0", "\u0663", "\U0001f600",
	}
)

// edge picks a value of a type. It reports false for a type that has no list of edges.
func edge(r *rand.Rand, desc string) (testcase.Value, bool) {
	switch {
	case len(desc) == 1:
		sort, bits := vm.SortOf(desc[0]), uint64(integerEdges[r.IntN(1+r.IntN(len(integerEdges)))])
		if r.IntN(3) == 0 {
			bits = uint64(integerEdges[r.IntN(len(integerEdges))])
		}
		if sort.IsFloat() {
			bits = sort.Encode(floatEdges[r.IntN(len(floatEdges))])
		} else if desc == "Z" {
			bits &= 1
		}
		return testcase.Value{Kind: testcase.Primitive, Type: desc, Bits: sort.Canonical(bits)}, true
	case desc != testcase.StringType && len(desc) != 2:
		return testcase.Value{}, false
	case r.IntN(20) == 0:
		return testcase.Value{Kind: testcase.Null, Type: desc}, true
	case desc == testcase.StringType:
		return testcase.Text(textEdges[r.IntN(len(textEdges))]), true
	}
	array := testcase.Value{Kind: testcase.Array, Type: desc, Elems: make([]testcase.Value, []int{0, 1, 2, 3, 9}[r.IntN(5)])}
	for i := range array.Elems {
		array.Elems[i], _ = edge(r, desc[1:])
	}
	return array, true
}

// An edgeRunner runs tests on an audited machine, and sees which declarations each run uses.
type edgeRunner struct {
	*vm.Machine
	used      map[string]bool
	variables term.VarID
}

func newEdgeRunner(path *classpath.Path) *edgeRunner {
	r, exact := &edgeRunner{used: map[string]bool{}}, jdk.Exactness()
	for key, condition := range exact {
		exact[key] = func(m *vm.Machine, args []vm.Value) string {
			r.used[overloadInUse(m, key)] = true
			if condition == nil {
				return ""
			}
			return condition(m, args)
		}
	}
	r.Machine = vm.New(vm.Config{Classes: path, Intrinsics: jdk.Intrinsics(), SeekZeroDivisors: true, Audit: true, Exact: exact})
	return r
}

// overloadInUse adds to the key of a method the descriptor of the intrinsic in progress.
func overloadInUse(m *vm.Machine, key string) string {
	if f := m.IntrinsicInProgress(); f != nil && key == f.Class.Name+"."+f.Name {
		return key + f.Desc
	}
	return key
}

func (r *edgeRunner) build(v testcase.Value, symbolic bool) vm.Value {
	variable := func(primitive byte) *term.Term {
		if !symbolic || primitive == 'Z' {
			return nil
		}
		r.variables++
		return r.Terms.Convert(vm.RegisterSort(primitive), r.Terms.Var(r.variables, vm.SortOf(primitive)))
	}
	switch v.Kind {
	case testcase.Primitive:
		return vm.Value{Bits: v.Bits, Term: variable(v.Type[0])}
	case testcase.String:
		var text vm.Text
		for _, c := range v.Text {
			text.Append(vm.Value{Bits: uint64(c), Term: variable('C')})
		}
		ref := r.NewLiteral(text)
		r.Share(ref)
		return vm.Value{Bits: ref}
	case testcase.Array:
		ref := r.NewArray(r.Class(v.Type), vm.Int(len(v.Elems)))
		for i, element := range v.Elems {
			r.Set(r.Object(ref), i, r.build(element, symbolic))
		}
		return vm.Value{Bits: ref}
	case testcase.Null, testcase.Boxed, testcase.Enum, testcase.Result, testcase.Object, testcase.List, testcase.Set, testcase.Map:
	}
	return vm.Value{}
}

// run reports false if the audit has a doubt.
func (r *edgeRunner) run(t *testing.T, step testcase.Step, symbolic bool) (outcome testcase.Outcome, exact bool) {
	run := r.Run(t.Context(), vm.Limits{Steps: ampleSteps, Decisions: 10_000}, func() {
		r.variables = 0
		var args []vm.Value
		for _, arg := range step.Args {
			args = append(args, r.build(arg, symbolic))
		}
		method := r.Method(r.Class(step.Member.Class), step.Member.Name, step.Member.Desc)
		result := r.Call(method, args...)
		if thrown := r.Thrown(); thrown != nil {
			outcome = testcase.Outcome{Kind: testcase.Threw, Exception: thrown.Class.Lineage()}
			return
		}
		if len(method.Result) > 1 {
			r.read(result.Bits)
		}
		outcome = testcase.Outcome{Value: r.Observe(method.Result, result.Bits)}
	})
	if run.Fault != "" {
		t.Errorf("%v: %s", step, run.Fault)
	}
	return outcome, run.Status == vm.Finished && !run.Truncated && r.Caveat() == ""
}

// read looks at the strings in a result, so that any doubt about their chars is raised.
func (r *edgeRunner) read(ref uint64) {
	switch o := r.Object(ref); {
	case o == nil:
	case r.IsString(o):
		r.Text(ref)
	case o.Class.Elem != nil && o.Class.Elem.Primitive == 0:
		for _, element := range o.Data {
			r.read(element)
		}
	}
}

// edgeTests returns calls of a method, if it is public and static.
func edgeTests(t *testing.T, class *classfile.Class, method *classfile.Method) (tests []testcase.Test) {
	if !method.Flags.Has(classfile.Public) || !method.Flags.Has(classfile.Static) {
		return nil
	}
	h := fnv.New64a()
	_, _ = h.Write([]byte(class.Name + method.Name))
	random := rand.New(rand.NewPCG(*seed, h.Sum64()))
	params, _, _ := classfile.ParseDescriptor(method.Desc)
	for range 1 + 30*min(len(params), 2)**effort {
		step := testcase.Step{Kind: testcase.Call, Member: testcase.Member{Class: class.Name, Name: method.Name, Desc: method.Desc, Static: true}}
		for _, desc := range params {
			arg, ok := edge(random, desc)
			if !ok {
				t.Fatalf("%s.%s takes a %s, which has no edges", class.Name, method.Name, desc)
			}
			step.Args = append(step.Args, arg)
		}
		tests = append(tests, testcase.Test{Steps: []testcase.Step{step}})
	}
	return tests
}

func TestDeclarationsAgreeWithTheJVM(t *testing.T) {
	for _, java := range javatest.JDKs(t) {
		t.Run(java.String(), func(t *testing.T) {
			t.Parallel()
			dirs := []string{javatest.Default(t).CompileDir(t, "testdata/exact", "-nowarn")}
			if java.Version >= 21 {
				dirs = append(dirs, java.CompileDir(t, "testdata/exact21"))
			}
			path := open(t, java, dirs...)
			compared, table, exact := compareAtEdges(t, path), jdk.Intrinsics(), jdk.Exactness()
			for _, key := range slices.Sorted(maps.Keys(exact)) {
				for _, use := range usesOf(path, table, exact, key) {
					if isPreview := java.Version < 21 && strings.Contains(key, "SwitchBootstraps"); !compared[use] && !isPreview {
						t.Errorf("%s is declared exact, but no run without a doubt has used it", use)
					}
				}
			}
		})
	}
}

// compareAtEdges returns the declarations that the runs which it has compared have used.
func compareAtEdges(t *testing.T, path *classpath.Path) (compared map[string]bool) {
	workers := []*jvm.Worker{jvm.Start(jvm.Options{Path: path}), jvm.Start(jvm.Options{Path: path, Args: unusualJVM})}
	for _, worker := range workers {
		defer worker.Close()
	}
	compared = map[string]bool{}
	var tests []testcase.Test
	var predicted []testcase.Outcome
	for _, name := range path.Names() {
		if strings.ContainsAny(name, "/$") {
			continue
		}
		class, r := load(t, path, name), newEdgeRunner(path)
		for _, method := range class.Methods {
			for _, test := range edgeTests(t, class, method) {
				for _, symbolic := range []bool{false, true} {
					clear(r.used)
					r.ForgetStatics()
					if outcome, exact := r.run(t, test.Steps[0], symbolic); exact {
						tests, predicted = append(tests, test), append(predicted, outcome)
						maps.Copy(compared, r.used)
					}
				}
			}
		}
	}
	for i, worker := range workers {
		observed, err := worker.Replay(t.Context(), tests, jvm.ReplayOptions{})
		if err != nil {
			t.Fatal(err)
		}
		failed := map[testcase.Member]bool{}
		for n, want := range observed {
			if member := tests[n].Last().Member; !failed[member] && !agree(predicted[n], want, tests[n], false) {
				t.Errorf("%v, on JVM %d\n got %v\nwant %v", tests[n], i+1, predicted[n], want)
				failed[member] = true
			}
		}
	}
	t.Logf("%d runs are compared", len(tests))
	return compared
}

func TestChoicesOfLocaleAgreeWithTheJVM(t *testing.T) {
	const arabicZero = 0x660
	java := javatest.Default(t)
	path := open(t, java, java.CompileDir(t, "testdata/exact", "-nowarn"))
	worker, r, class := jvm.Start(jvm.Options{Path: path, Args: unusualJVM}), newEdgeRunner(path), load(t, path, "ExactTexts")
	defer worker.Close()
	r.SetChoices(term.Model{vm.VariableOf(vm.TurkishCase): 1, vm.VariableOf(vm.ZeroDigit): arabicZero - unicode.MaxASCII})
	for _, name := range []string{"upper", "lower", "formattedUpper", "formattedDigits"} {
		method := class.Methods[slices.IndexFunc(class.Methods, func(m *classfile.Method) bool { return m.Name == name })]
		tests, unusual := edgeTests(t, class, method), 0
		observed, err := worker.Replay(t.Context(), tests, jvm.ReplayOptions{})
		if err != nil {
			t.Fatal(err)
		}
		for i, test := range tests {
			for _, symbolic := range []bool{false, true} {
				got, exact := r.run(t, test.Steps[0], symbolic)
				if exact && !agree(got, observed[i], test, false) {
					t.Errorf("%v\n got %v\nwant %v", test, got, observed[i])
				}
				if exact && r.Unusual() != "" {
					unusual++
				}
			}
		}
		if unusual == 0 {
			t.Errorf("no run of %s depends on a choice", name)
		}
	}
}

// usesOf lists what must be compared for a declaration: each overload that has an intrinsic, and nothing that this JDK lacks.
func usesOf(path *classpath.Path, table vm.Intrinsics, exact vm.Exactness, key string) (uses []string) {
	if strings.HasSuffix(key, "#*") {
		return nil // TestConstantsAgreeWithTheJVM has them.
	}
	at := strings.IndexAny(key, ".#")
	if at < 0 || key[0] == '*' || strings.Contains(key, "<polymorphic>") {
		return []string{key}
	}
	class, err := path.Load(key[:at])
	if err != nil {
		return nil
	}
	member := key[at+1:]
	if key[at] == '#' && slices.ContainsFunc(class.Fields, func(f *classfile.Field) bool { return f.Name == member && f.Constant == 0 }) {
		return []string{key}
	}
	for _, method := range class.Methods {
		whole := class.Name + "." + method.Name + method.Desc
		switch callee, isPlace := strings.CutPrefix(member, method.Name+">"); {
		case key[at] == '#':
		case isPlace && contains(class, method, callee):
			return []string{key}
		case member != method.Name && key != whole:
		case strings.HasPrefix(key, "java/lang/invoke/") || strings.HasPrefix(key, "java/lang/runtime/"):
			return []string{key} // A bootstrap method.
		case table[whole] != nil || table[class.Name+"."+method.Name] != nil:
			if _, own := exact[whole]; !own || key == whole {
				uses = append(uses, whole)
			}
		}
	}
	return uses
}

// contains reports whether a method makes a virtual call of that name or, for "==", compares references.
func contains(class *classfile.Class, method *classfile.Method, callee string) bool {
	code, err := ir.Lower(class, method, ir.Hooks{})
	return err == nil && slices.ContainsFunc(code.Code, func(in ir.Instr) bool {
		return in.Op == ir.IfSame && callee == "==" || in.Op == ir.CallVirtual && code.Refs[in.B].Name == callee
	})
}
