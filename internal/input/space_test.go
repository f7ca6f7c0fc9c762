package input

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"clew/internal/java/classfile"
	"clew/internal/java/classpath"
	"clew/internal/java/javatest"
	"clew/internal/logic/term"
	"clew/internal/vm"
	"clew/internal/vm/jdk"
)

var roomy = Options{Package: "shapes", MaxArraySize: 5, MaxStringLength: 7, MaxNesting: 4, MaxCalls: 3}

func openShapes(t *testing.T, java javatest.JDK) (*classpath.Path, []*classfile.Class) {
	t.Helper()
	path, err := classpath.Open(classpath.JDK{Home: java.Home, Version: java.Version}, java.CompileDir(t, "testdata/shapes"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = path.Close() })
	class, err := path.Load("shapes/Shapes")
	if err != nil {
		t.Fatal(err)
	}
	return path, append([]*classfile.Class{class}, path.Nested(class)...)
}

func shapes(t *testing.T, options Options) (*Space, *Executor) {
	t.Helper()
	path, subject := openShapes(t, javatest.Default(t))
	space := NewSpace(NewLibrary(path), subject, options)
	return space, NewExecutor(space, vm.Config{Classes: path, Intrinsics: jdk.Intrinsics()})
}

// sample calls f on random inputs of every target, and on their mutants.
func sample(space *Space, f func(*Input)) {
	fuzzer := NewFuzzer(space, rand.New(rand.NewPCG(1, 2)))
	previous := space.Simplest(space.Targets[0])
	for _, target := range space.Targets {
		for range 20 {
			in := fuzzer.Random(target)
			f(in)
			f(fuzzer.Borrow(target, previous))
			for range 10 {
				in = fuzzer.Mutate(in)
				f(in)
			}
			previous = in
		}
	}
}

func targetNames(space *Space) []string {
	var names []string
	for _, target := range space.Targets {
		names = append(names, target.String())
	}
	return names
}

func TestTargets(t *testing.T) {
	inPackage := roomy
	inPackage.NonPublic = true
	elsewhere := inPackage
	elsewhere.Package = "other"
	for _, c := range []struct {
		options Options
		name    string
		want    bool
	}{
		{roomy, "Shapes.numbers", true},
		{roomy, "new Shapes.Link", true},
		{roomy, "Iterator.hasNext", true}, // of the anonymous class
		{roomy, "new Shapes", false},
		{roomy, "Shapes.Size.values", false},
		{roomy, "Shapes.packaged", false},
		{inPackage, "Shapes.packaged", true},
		{elsewhere, "Shapes.packaged", false},
	} {
		space, _ := shapes(t, c.options)
		if names := targetNames(space); slices.Contains(names, c.name) != c.want {
			t.Errorf("with %+v, %s is a target: %v, want %v; the targets are %v", c.options, c.name, !c.want, c.want, names)
		}
	}
}

// The solver relies on three walks of the tree naming the same variables.
func TestModelsDescribeInputs(t *testing.T) {
	space, executor := shapes(t, roomy)
	decisions := 0
	sample(space, func(in *Input) {
		model := in.Model()
		for _, d := range executor.Run(t.Context(), in, vm.Limits{Steps: 1e6, Decisions: 500}).Decisions {
			if decisions++; term.Eval(d.Condition, model) != 1 {
				t.Fatalf("%v: the decision %v is false under the input's model", in, d.Condition)
			}
		}
		if again := space.Apply(in, model); again.root.depth() < roomy.MaxNesting && in.root.depth() < roomy.MaxNesting && again.String() != in.String() {
			t.Fatalf("its own model changes\n%v to\n%v", in, again)
		}
	})
	if decisions < 1000 {
		t.Errorf("only %d decisions were checked", decisions)
	}
}

func (n *node) depth() (depth int) {
	for _, part := range slices.Concat(n.kids, n.calls) {
		depth = max(depth, part.depth())
	}
	if n.typ != nil && n.action != nil && !n.action.isSubtype() {
		depth++
	}
	return depth
}

func TestInputsStayInTheSpace(t *testing.T) {
	options := roomy
	options.NormalFloats = true
	space, _ := shapes(t, options)
	seen := map[string]bool{}
	sample(space, func(in *Input) {
		in.root.visit(func(n *node) {
			if n.typ == nil {
				return
			}
			typ := n.typ
			seen["null"], seen["alias"] = seen["null"] || n.null, seen["alias"] || n.alias != 0
			seen["throws"] = seen["throws"] || n.action != nil && n.action.throws
			seen["calls"] = seen["calls"] || len(n.calls) > 0 && !typ.container
			switch {
			case n.null && typ.required,
				len(n.values) > space.maxLength(typ),
				n.action == nil && len(n.kids) > space.maxLength(typ),
				len(n.calls) > space.maxCalls(typ),
				typ.high > 0 && (int64(n.bits) < int64(typ.low) || int64(n.bits) > int64(typ.high)),
				typ.kind == primitive && !space.allows(typ.primitive, n.bits),
				slices.ContainsFunc(n.values, func(v uint64) bool { return !space.allows(typ.primitive, v) }):
				t.Fatalf("%v has a %s that is out of bounds", in, typ.desc)
			}
		})
	})
	if want := map[string]bool{"null": true, "alias": true, "throws": true, "calls": true}; !maps.Equal(seen, want) {
		t.Errorf("the sample has %v, want %v", seen, want)
	}
}

func TestShrinkKeepsOnlyWhatMatters(t *testing.T) {
	space, executor := shapes(t, roomy)
	// In arrays, two different arrays and a[0] > grid[0][0] give 1.
	keeps := func(in *Input) bool {
		r := executor.Run(t.Context(), in, vm.Limits{Steps: 1e6})
		kids := in.root.kids
		return r.Thrown == nil && r.value.Bits == 1 && len(kids[0].values) > 0 && int32(kids[0].values[0]) > 100 && kids[1].alias == 0
	}
	shrunk := map[string]bool{}
	sample(space, func(in *Input) {
		if in.Target.Method.Name == "arrays" && keeps(in) {
			shrunk[space.Shrink(in, nil, keeps).String()] = true
		}
	})
	want := []string{"shapes/Shapes.arrays({101}, {}, {{0d}}, {})"}
	if diff := cmp.Diff(want, slices.Sorted(maps.Keys(shrunk))); diff != "" {
		t.Errorf("shrunk inputs (-want +got):\n%s", diff)
	}
}

func TestEveryRecipeGivesItsMakers(t *testing.T) {
	for _, java := range javatest.JDKs(t) {
		path, subject := openShapes(t, java)
		for name, entries := range recipes {
			c := newCatalog(&Space{options: roomy}, NewLibrary(path), subject)
			class := c.load(name)
			if class == nil {
				if name != "java/util/SequencedCollection" || java.Version >= 21 {
					t.Errorf("JDK %d has no %s", java.Version, name)
				}
				continue
			}
			makers, _ := c.recipeMakers(c.typeOf(classType(name)), class)
			if len(makers) != len(entries) {
				t.Errorf("JDK %d: %s has %d makers for its %d entries", java.Version, name, len(makers), len(entries))
				continue
			}
			for i, entry := range entries {
				for j, hint := range strings.Fields(entry)[1:] {
					if strings.ContainsAny(hint, ".|") != makers[i].params[j].isConfined() {
						t.Errorf("%s: the hint %s did not take", name, hint)
					}
				}
			}
		}
	}
}
