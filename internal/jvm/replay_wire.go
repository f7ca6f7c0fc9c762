package jvm

import (
	"slices"
	"strings"

	"clew/internal/platform/wire"
	"clew/internal/testcase"
)

// This file writes tests and reads outcomes. Each function names its counterpart in java/replay.

// encodeBatch returns a request for the first tests, and their number. It keeps the request small, since that shares the
// worker's heap with the subject. To resume is to keep the class loader of the last request. Batch.java reads it.
func encodeBatch(tests []testcase.Test, opts ReplayOptions, opened []string, resume bool) (request *wire.Writer, count int) {
	const enough = 128 << 10
	request = wire.Message(requestReplay).Bool(opts.Isolate).Bool(resume).Text(opts.Locale).Text(opts.TimeZone).Bool(!opts.NoAssertions)
	request.Texts(opened)
	wire.PutList(request, opts.Fixture.Fields, putMember)
	wire.PutList(request, opts.Fixture.Containers, putMember)
	if opts.Fixture.Settings&testcase.FixedDefaults != 0 {
		request.Text(testcase.FixedZone)
	} else {
		request.Text("")
	}
	var test wire.Writer
	for ; count < len(tests) && len(*request) < enough; count++ {
		test = test[:0]
		wire.PutList(&test, tests[count].Steps, putStep)
		wire.PutList(&test, tests[count].Checks, putCheck)
		request.Long(int64(opts.limitOf(tests[count]))).Bytes(test)
	}
	return request, count
}

// putStep writes every kind of step alike. Step.java reads it.
func putStep(w *wire.Writer, s testcase.Step) {
	putMember(w.Int(int(s.Kind)), s.Member)
	putValue(w, s.Receiver)
	wire.PutList(w, s.Args, putValue)
	wire.PutList(w, s.Answers, putAnswer)
}

// putAnswer writes what Answer.java reads. The method comes apart from the rest, which is read once the stub's class exists.
func putAnswer(w *wire.Writer, a testcase.Answer) {
	var rest wire.Writer
	putValue(&rest, a.CallLog)
	wire.PutList(rest.Bool(a.LogsArgument), a.Replies, func(w *wire.Writer, r testcase.Reply) {
		putValue(w.Bool(r.Throws).Bool(r.Echoes), r.Value)
		wire.PutList(w.Bool(r.Gives != testcase.GivesValue).Bool(r.Gives == testcase.GivesList), r.Callbacks, func(w *wire.Writer, c testcase.Callback) {
			putMember(w.Int(c.Argument).Int(c.Each).Int(c.Element), c.Member)
			wire.PutList(w, c.Args, putValue)
		})
	})
	w.Text(a.Name + a.Desc).Bytes(rest)
}

// putCheck writes a check as bytes, so that Checks.java can skip the rest of one that throws.
func putCheck(w *wire.Writer, c testcase.Check) {
	check := new(wire.Writer).Int(int(c.Kind)).Int(c.Root).Int(c.Same)
	w.Bytes(*wire.PutList(check, c.Path, func(w *wire.Writer, a testcase.Access) {
		putMember(w.Int(int(a.Kind)), a.Member)
		wire.PutList(w, a.Args, putValue)
	}))
}

// putMember writes what MemberRef.java reads.
func putMember(w *wire.Writer, m testcase.Member) {
	w.Text(m.Class).Text(m.Name).Text(m.Desc).Bool(m.Static)
}

// putValue writes what Values.java reads.
func putValue(w *wire.Writer, v testcase.Value) {
	w.Int(int(v.Kind)).Text(v.Type)
	switch v.Kind {
	case testcase.Primitive, testcase.Boxed:
		w.Int(int(v.PrimitiveType())).Long(int64(v.Bits))
	case testcase.String, testcase.Enum:
		wire.PutNumbers(w, v.Text)
	case testcase.Array:
		wire.PutList(w, v.Elems, putValue)
	case testcase.Result:
		w.Int(v.Step)
	case testcase.Null:
	case testcase.Object, testcase.List, testcase.Set, testcase.Map: // These cannot be arguments, and the worker says so.
	}
}

// readValue reads what Values.java records.
func readValue(r *wire.Reader) testcase.Value {
	v := testcase.Value{Kind: testcase.ValueKind(r.Int()), Type: r.Text()}
	switch v.Kind {
	case testcase.Primitive, testcase.Boxed:
		v.Bits = uint64(r.Long())
	case testcase.String, testcase.Enum:
		v.Text = wire.Numbers[uint16](r)
	case testcase.Array, testcase.List, testcase.Set, testcase.Map:
		v.Elems = wire.List(r, readValue)
	case testcase.Result:
		v.Step = r.Int()
	case testcase.Null, testcase.Object:
	}
	return v.Sorted()
}

// readOutcome reads what Outcomes.java starts, and Replay.java and Batch.java complete.
func readOutcome(r *wire.Reader) (testcase.Outcome, error) {
	o := testcase.Outcome{Kind: testcase.OutcomeKind(r.Int()), Step: r.Int()}
	switch o.Kind {
	case testcase.Returned:
		o.Value = readValue(r)
		after := wire.List(r, readValue)
		if slices.ContainsFunc(after, func(v testcase.Value) bool { return !v.IsZero() }) {
			o.After = after
		}
	case testcase.Threw:
		o.Exception, o.Message = r.Texts(), r.Text()
		o.Thrower = testcase.Frame{Class: r.Text(), Method: r.Text(), File: r.Text(), Line: r.Int()}
	case testcase.Blocked, testcase.TimedOut, testcase.Failed:
		o.Reason = r.Text()
		return o, r.Finish()
	default:
		return o, wire.ErrGarbled
	}
	// Appending leaves an empty list nil.
	o.Calls = append(o.Calls, wire.List(r, readMockCall)...)
	o.Checks = append(o.Checks, wire.List(r, readValue)...)
	o.Disturbs, o.Varies = testcase.Settings(r.Int()), r.Bool()
	return o, r.Finish()
}

// readMockCall reads what MockCalls.java records.
func readMockCall(r *wire.Reader) testcase.MockCall {
	call := testcase.MockCall{Mock: r.Int(), During: r.Int()}
	name, desc, _ := strings.Cut(r.Text(), "(")
	call.Name, call.Desc, call.Args = name, "("+desc, readValue(r).Elems
	return call
}
