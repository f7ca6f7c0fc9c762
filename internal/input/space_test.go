package input_test

import (
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"clew/internal/input"
	"clew/internal/input/catalog"
	"clew/internal/input/execute"
	"clew/internal/input/fuzz"
	"clew/internal/input/lookup"
	"clew/internal/input/shrink"
	"clew/internal/java/classfile"
	"clew/internal/java/classpath"
	"clew/internal/java/javatest"
	"clew/internal/logic/term"
	"clew/internal/vm"
	"clew/internal/vm/jdk"
)

var roomy = catalog.Options{Package: "shapes", MaxArraySize: 5, MaxStringLength: 7, MaxNesting: 4, MaxCalls: 3}

// load compiles a directory of testdata, and returns the Space of one of its classes and an executor for that.
func load(t *testing.T, dir, name string, options catalog.Options) (*input.Space, *execute.Executor) {
	t.Helper()
	java := javatest.Default(t)
	path, err := classpath.Open(classpath.JDK{Home: java.Home, Version: java.Version}, java.CompileDir(t, "testdata/"+dir))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = path.Close() })
	class, err := path.Load(name)
	if err != nil {
		t.Fatal(err)
	}
	space := catalog.NewSpace(lookup.NewLibrary(path), append([]*classfile.Class{class}, path.Nested(class)...), options)
	return space, execute.New(space, vm.Config{Classes: path, Intrinsics: jdk.Intrinsics()})
}

func shapes(t *testing.T, options catalog.Options) (*input.Space, *execute.Executor) {
	t.Helper()
	return load(t, "shapes", "shapes/Shapes", options)
}

// sample calls f on random inputs of every target, and on their mutants.
func sample(space *input.Space, f func(*input.Input)) {
	fuzzer := fuzz.New(space, rand.New(rand.NewPCG(1, 2)))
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

func targetNames(space *input.Space) []string {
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
		options catalog.Options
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
	sample(space, func(in *input.Input) {
		model := in.Model()
		for _, d := range executor.Run(t.Context(), in, vm.Limits{Steps: 1e6, Decisions: 500}).Decisions {
			decisions++
			if term.Eval(d.Condition, model) != 1 {
				t.Fatalf("%v: the decision %v is false under the input's model", in, d.Condition)
			}
		}
		if again := space.Apply(in, model); nesting(again.Root) < roomy.MaxNesting && nesting(in.Root) < roomy.MaxNesting && again.String() != in.String() {
			t.Fatalf("its own model changes\n%v to\n%v", in, again)
		}
	})
	if decisions < 1000 {
		t.Errorf("only %d decisions were checked", decisions)
	}
}

func nesting(n *input.Node) (depth int) {
	for _, part := range slices.Concat(n.Children, n.Calls) {
		depth = max(depth, nesting(part))
	}
	if n.Type != nil && n.Step != nil && !n.Step.Transparent {
		depth++
	}
	return depth
}

func TestInputsStayInTheSpace(t *testing.T) {
	options := roomy
	options.NormalFloats = true
	space, _ := shapes(t, options)
	seen := map[string]bool{}
	sample(space, func(in *input.Input) {
		in.Root.Visit(func(n *input.Node) {
			if n.Type == nil {
				return
			}
			typ := n.Type
			seen["null"], seen["alias"] = seen["null"] || n.Null, seen["alias"] || n.Alias != 0
			seen["throws"] = seen["throws"] || n.Step != nil && n.Step.Rare
			seen["calls"] = seen["calls"] || len(n.Calls) > 0 && !typ.IsContainer
			switch {
			case n.Null && typ.NonNull,
				len(n.Values) > space.MaxLength(typ),
				n.Step == nil && len(n.Children) > space.MaxLength(typ),
				len(n.Calls) > space.MaxCallsOn(typ),
				typ.Shape.IsScalar() && !typ.InRange(n.Bits),
				typ.Shape == input.Primitive && !space.Allows(typ.Primitive, n.Bits),
				slices.ContainsFunc(n.Values, func(v uint64) bool { return !space.Allows(typ.Primitive, v) }):
				t.Fatalf("%v has a %s that is out of bounds", in, typ.Desc)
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
	keeps := func(in *input.Input) bool {
		r := executor.Run(t.Context(), in, vm.Limits{Steps: 1e6})
		children := in.Root.Children
		return r.Thrown == nil && r.Final().Bits == 1 && len(children[0].Values) > 0 && int32(children[0].Values[0]) > 100 && children[1].Alias == 0
	}
	shrunk := map[string]bool{}
	sample(space, func(in *input.Input) {
		if in.Target.Method.Name == "arrays" && keeps(in) {
			shrunk[shrink.Minimize(space, in, nil, keeps).String()] = true
		}
	})
	want := []string{"shapes/Shapes.arrays({101}, {}, {{0d}}, {})"}
	if diff := cmp.Diff(want, slices.Sorted(maps.Keys(shrunk))); diff != "" {
		t.Errorf("shrunk inputs (-want +got):\n%s", diff)
	}
}
