package jvm

import (
	"testing"

	"clew/internal/testcase"
)

const open = "trials/Open"

func stub(class string, answers ...testcase.Answer) testcase.Step {
	return testcase.Step{Kind: testcase.Stub, Member: testcase.Member{Class: class, Desc: "()V"}, Answers: answers}
}

func answer(name, desc string, values ...testcase.Value) testcase.Answer {
	a := testcase.Answer{Name: name, Desc: desc}
	for _, v := range values {
		a.Replies = append(a.Replies, testcase.Reply{Value: v})
	}
	return a
}

func TestStubs(t *testing.T) {
	const supplier, object = "java/util/function/Supplier", "Ljava/lang/Object;"
	first, second := testcase.ResultOf(0), testcase.ResultOf(1)
	eager := func(answers ...testcase.Answer) testcase.Step {
		step := stub(open+"$Eager", answers...)
		step.Member.Desc = "(JDLjava/lang/String;)V"
		step.Args = []testcase.Value{{Kind: testcase.Primitive, Type: "J", Bits: 10}, {Kind: testcase.Primitive, Type: "D"}, testcase.Text("ab")}
		return step
	}
	all := func(receiver int) testcase.Step {
		return callOn(receiver, open+"$Eager", "all", "()Ljava/lang/String;")
	}
	counts := answer("first", "()I", testcase.Int(1), testcase.Int(2), testcase.Int(3))
	fails := testcase.Answer{Name: "first", Desc: "()I", Replies: []testcase.Reply{{Value: first, Throws: true}}}
	swaps := answer("swap", "(Ljava/lang/String;)Ljava/lang/String;", testcase.Text("a"), testcase.Text("b"))
	onEachJDK(t, func(t *testing.T, w *Worker) {
		replay(t, w, ReplayOptions{},
			expect(`returned "12.0 00 00 null"`, eager(), all(0)),
			expect(`returned "13.0 23 00 x"`, eager(counts, answer("toString", "()Ljava/lang/String;", testcase.Text("x")),
				answer("nothing", "()V", testcase.Value{})), all(0)),
			expect(`returned "13.0 23`, eager(counts), eager(counts), all(0)),
			expect("threw java/io/IOException at step 1", construct("java/io/IOException", "()V"), eager(fails), all(1)),
			expect(`returned "abb7"`, stub(open+"$Both", swaps), call(open, "both", "(Ltrials/Open$Both;)Ljava/lang/String;", first)),
			expect("threw java/lang/ClassCastException", stub(open+"$Both"), callOn(0, open+"$Store", "swap", "("+object+")"+object, first)),
			expect("returned <trials/Open>", construct(open, "()V"), stub(supplier, answer("get", "()"+object, first)),
				callOn(1, supplier, "get", "()"+object)),
			expect("returned <java/lang/Object>", stub(supplier), echo(first)),
			expect("returned true", stub("java/util/Comparator"), callOn(0, "java/util/Comparator", "equals", "("+object+")Z", first)),
			expect("returned null", stub("java/text/CharacterIterator"), callOn(0, "java/text/CharacterIterator", "clone", "()"+object)),
			expect("returned 5", stub("java/io/Reader", answer("read", "([CII)I", testcase.Int(5))),
				testcase.Step{Kind: testcase.Let, Args: []testcase.Value{array("[C")}}, callOn(0, "java/io/Reader", "read", "([C)I", second)),
			expect("failed at step 0: java.lang.NoSuchMethodException", stub(supplier, counts), echo(first)),
			expect("failed at step 1: java.lang.IllegalArgumentException", construct(open, "()V"), eager(fails), all(1)),
			expect("failed at step 0", stub("java/lang/String"), echo(first)),
		)
		name := expect("returned", stub(supplier), call(open, "name", "(L"+supplier+";)Ljava/lang/String;", first))
		if names := replay(t, w, ReplayOptions{Isolate: true}, name, name); names[0].Value.Equal(names[1].Value) {
			t.Errorf("the class of a stub is always called %s, so a test could assert that", names[0].Value)
		}

		set := func(name, desc string, v testcase.Value) testcase.Step {
			member := testcase.Member{Class: open, Name: name, Desc: desc}
			return testcase.Step{Kind: testcase.SetField, Member: member, Receiver: first, Args: []testcase.Value{v}}
		}
		replay(t, w, ReplayOptions{}, expect(`returned "2x"`, construct(open, "()V"), set("fixed", "I", testcase.Int(2)),
			set("hidden", testcase.StringType, testcase.Text("x")), callOn(0, open, "state", "()Ljava/lang/String;")))
	})
}
