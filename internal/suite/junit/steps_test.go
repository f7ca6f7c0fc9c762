package junit

import (
	"strings"
	"testing"

	"clew/internal/java/javatest"
	"clew/internal/java/javatype"
	"clew/internal/testcase"
)

const (
	stubs   = "awkward/Stubs"
	builder = stubs + "$Builder"
)

// do makes a step from "class.name(desc)". An instance method's first operand is its receiver.
func do(kind testcase.StepKind, member string, operands ...testcase.Value) testcase.Step {
	class, rest, _ := strings.Cut(member, ".")
	i := strings.Index(rest, "(")
	return testcase.Step{Kind: kind, Member: testcase.Member{Class: class, Name: rest[:i], Desc: rest[i:], Static: kind == testcase.Call}, Args: operands}
}

func on(receiver int, member string, args ...testcase.Value) testcase.Step {
	step := do(testcase.Call, member, args...)
	step.Member.Static, step.Receiver = false, testcase.ResultOf(receiver)
	return step
}

func hinted(signature string, step testcase.Step) testcase.Step {
	step.Signature = signature
	return step
}

func stubOf(class string, answers ...testcase.Answer) testcase.Step {
	return testcase.Step{Kind: testcase.Stub, Member: testcase.Member{Class: class, Desc: "()V"}, Answers: answers}
}

func answer(name, desc string, values ...testcase.Value) testcase.Answer {
	a := testcase.Answer{Name: name, Desc: desc}
	for _, v := range values {
		a.Replies = append(a.Replies, testcase.Reply{Value: v})
	}
	return a
}

func sequences() []testcase.Test {
	const (
		object  = javatype.ObjectDesc
		newList = "java/util/ArrayList.<init>()V"
		add     = "java/util/ArrayList.add(" + object + ")Z"
		count   = stubs + ".count(Ljava/util/List;Ljava/util/function/Predicate;)J"
		fluent  = ")L" + builder + ";"
		build   = builder + ".build()L" + stubs + ";"
		minus   = stubs + ".minus(II)I"
	)
	r, n, text := testcase.ResultOf, testcase.Int, testcase.Text
	yes, no := testcase.Value{Kind: testcase.Primitive, Type: "Z", Bits: 1}, testcase.Value{Kind: testcase.Primitive, Type: "Z"}
	integers := hinted("Ljava/util/List<Ljava/lang/Integer;>;", do(testcase.New, newList))
	always := hinted("Ljava/util/function/Predicate<Ljava/lang/Integer;>;", stubOf("java/util/function/Predicate", answer("test", "("+object+")Z", yes)))
	start, next, total := do(testcase.Call, stubs+".builder("+fluent), on(0, builder+".next()I"), stubs+".total()I"
	eager := stubOf(stubs+"$Eager", answer("first", "()I", n(1), n(2), r(0)), answer("label", "(Ljava/util/List;)Ljava/lang/String;", r(1)))
	eager.Member.Desc, eager.Args, eager.Answers[0].Replies[2].Throws = "(Ljava/lang/Number;)V", []testcase.Value{boxed(1)}, true
	set := func(name, desc string, v testcase.Value) testcase.Step {
		return testcase.Step{Kind: testcase.SetField, Member: testcase.Member{Class: stubs, Name: name, Desc: desc}, Receiver: r(0), Args: []testcase.Value{v}}
	}
	literal := testcase.Step{Kind: testcase.GetField, Member: testcase.Member{Class: "[I", Name: testcase.ClassLiteral, Desc: "Ljava/lang/Class;", Static: true}}
	var tests []testcase.Test
	for _, steps := range [][]testcase.Step{
		{integers, on(0, add, boxed(1)), always, do(testcase.Call, count, r(0), r(2))},
		// A typed lambda would throw ClassCastException.
		{integers, on(0, add, text("a")), always, do(testcase.Call, count, r(0), r(2))},
		{do(testcase.New, "awkward/Generics$Box.<init>()V"), on(0, "awkward/Generics$Box.put("+object+")V", boxed(1)), on(0, "awkward/Generics$Box.get()"+object)},
		{
			stubOf("java/util/Iterator", answer("hasNext", "()Z", yes, yes, no, no), answer("next", "()"+object, text("a"), text("b"))),
			do(testcase.Call, stubs+".drain(Ljava/util/Iterator;)I", r(0)),
		},
		{
			do(testcase.New, "java/io/IOException.<init>()V"), {Kind: testcase.Let, Args: []testcase.Value{text("own")}}, eager,
			on(2, stubs+"$Eager.all()Ljava/lang/String;"),
		},
		{start, on(0, builder+".add(I"+fluent, n(1)), on(0, builder+".add(I"+fluent, n(2)), on(0, build), on(3, total)},
		{start, on(0, builder+".with(I"+fluent, n(1)), on(0, builder+".add(I"+fluent, n(2)), on(0, build), on(3, total)},
		{
			start, on(0, builder+".with(I"+fluent, n(1)), on(1, builder+".named(Ljava/lang/String;"+fluent, text(strings.Repeat("long ", 9))),
			on(2, builder+".add(I"+fluent, n(1_000_000)), on(3, build), on(4, total),
		},
		{integers, do(testcase.Call, "awkward/Generics.sorted(Ljava/lang/Iterable;)Z", r(0))},
		{do(testcase.Call, "awkward/Generics.fill(Lawkward/Generics$Numbers;Ljava/lang/String;)I", testcase.Value{Type: object}, text("a"))},
		{start, next, next, do(testcase.Call, minus, r(1), r(2))},
		{start, next, next, do(testcase.Call, minus, r(2), r(1))},
		{start, next, do(testcase.Call, minus, r(1), r(1))},
		{
			do(testcase.Call, "java/util/Optional.of("+object+")Ljava/util/Optional;", boxed(1)), do(testcase.New, "java/io/StringReader.<init>(Ljava/lang/String;)V", text("a")),
			do(testcase.Call, stubs+".read(Ljava/io/Reader;Ljava/util/Optional;)I", r(1), r(0)),
		},
		{
			do(testcase.New, "java/util/HashMap.<init>()V"), on(0, "java/util/HashMap.put("+object+object+")"+object, text("a"), boxed(1)),
			on(0, "java/util/Map.entrySet()Ljava/util/Set;"), on(2, "java/util/Set.iterator()Ljava/util/Iterator;"), on(3, "java/util/Iterator.next()"+object),
			literal, do(testcase.Call, stubs+".key(Ljava/util/Map$Entry;Ljava/lang/Class;)Ljava/lang/String;", r(4), r(5)),
		},
		{
			do(testcase.New, stubs+".<init>()V"), do(testcase.Call, "java/util/Collections.singletonList("+object+")Ljava/util/List;", text("a")),
			set("total", "I", n(4)), set("names", "Ljava/util/List;", r(1)), on(0, total),
		},
	} {
		tests = append(tests, testcase.Test{Steps: steps})
	}
	return tests
}

func TestStyleOfSequences(t *testing.T) {
	t.Parallel()
	l := newLab(t, javatest.Default(t))
	cases := l.replay(sequences()...)
	l.compare("Sequences", l.write(stubs, "Sequences", cases, Options{Package: "awkward", Version: 5}))
	l.run(len(sequences()), 0)
}

func TestStubsThatJavaCannotExpress(t *testing.T) {
	l := newLab(t, javatest.Default(t))
	checker, err := NewChecker(Suite{Subject: stubs, ClassName: "T", Classes: l.path}, Options{Version: 5})
	if err != nil {
		t.Fatal(err)
	}
	throws := testcase.Answer{Name: "run", Desc: "()V", Replies: []testcase.Reply{{Value: testcase.ResultOf(0), Throws: true}}}
	for want, stub := range map[string]testcase.Step{
		"cannot extend java.lang.String":             stubOf("java/lang/String"),
		"cannot extend java.lang.constant":           stubOf("java/lang/constant/ConstantDesc"),
		"cannot override java.nio.Buffer":            stubOf("java/nio/Buffer"),
		"has no abstract method walk":                stubOf("java/lang/Runnable", answer("walk", "()V")),
		"run cannot throw java.io.IOException":       stubOf("java/lang/Runnable", throws),
		"swap cannot return java.lang.Integer":       stubOf(stubs+"$Both", answer("swap", "("+javatype.ObjectDesc+")"+javatype.ObjectDesc, boxed(1))),
		"getAsInt cannot return java.io.IOException": stubOf("java/util/function/IntSupplier", answer("getAsInt", "()I", testcase.ResultOf(0))),
	} {
		steps := []testcase.Step{do(testcase.New, "java/io/IOException.<init>()V"), stub, on(1, "java/lang/Object.hashCode()I")}
		if err := checker.Check(testcase.Case{Test: testcase.Test{Steps: steps}}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
