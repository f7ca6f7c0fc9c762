package input

import "clew/internal/testcase"

// Test returns the statements that build the input and call its target.
func (in *Input) Test() testcase.Test {
	var w Writer
	if setUp := in.Target.SetUp; setUp != nil {
		w.Write(setUp, nil)
	}
	w.call(in.Root)
	return testcase.Test{Steps: w.statements}
}

func (in *Input) String() string { return in.Test().String() }

// A Writer collects the statements of a test, in the order in which an executor takes the input's steps.
type Writer struct {
	statements []testcase.Step
	replies    [][]Reply[testcase.Value]
	labelled   Labelled[testcase.Value]
	// PreviousArgument is, for a generator with no parameters, the argument before the one that it makes.
	PreviousArgument testcase.Value
}

// A Reply is an element of a value whose shape is [Replies]: the step that says how a call ends, and its result.
type Reply[V any] struct {
	Step  *Step
	Value V
}

// Add adds one statement, and returns a reference to its result.
func (w *Writer) Add(statement testcase.Step) testcase.Value {
	w.statements = append(w.statements, statement)
	return testcase.ResultOf(len(w.statements) - 1)
}

// Write adds the statements of a step, and returns its result.
func (w *Writer) Write(s *Step, args []testcase.Value) testcase.Value {
	return s.Kind.Write(w, s, args)
}

// Replies returns the list that an argument stands for, if its shape is [Replies].
func (w *Writer) Replies(arg testcase.Value) []Reply[testcase.Value] { return w.replies[arg.Bits] }

// call writes a step's arguments, and then the step.
func (w *Writer) call(n *Node, receiver ...testcase.Value) testcase.Value {
	args := append(make([]testcase.Value, 0, len(receiver)+len(n.Children)), receiver...)
	for i, child := range n.Children {
		if child.Alias > 0 {
			earlier := n.Step.Aliases[i][child.Alias-1]
			args[earlier] = w.named(args[earlier])
			args = append(args, args[earlier])
		} else {
			args = append(args, w.value(child))
		}
		w.PreviousArgument = args[len(args)-1]
	}
	return w.Write(n.Step, args)
}

// named puts an array in a variable, so that each use of the result is the same object.
func (w *Writer) named(v testcase.Value) testcase.Value {
	if v.Kind != testcase.Array {
		return v
	}
	return w.Add(testcase.Step{Kind: testcase.Let, Args: []testcase.Value{v}})
}

func (w *Writer) value(n *Node) testcase.Value {
	v := testcase.Value{Type: n.Type.Desc}
	if n.Null {
		return v
	} else if n.IsReference() {
		if made, ok := w.labelled.Find(n); ok {
			return made
		}
		n = n.Original
	}
	switch n.Type.Shape {
	case Primitive:
		v.Kind, v.Bits = testcase.Primitive, n.Bits
	case Box:
		v.Kind, v.Bits = testcase.Boxed, n.Bits
	case String:
		v.Kind, v.Text = testcase.String, n.Text()
	case PrimitiveArray:
		v.Kind, v.Elems = testcase.Array, make([]testcase.Value, len(n.Values))
		for i, bits := range n.Values {
			v.Elems[i] = testcase.Value{Kind: testcase.Primitive, Type: v.Type[1:], Bits: bits}
		}
	case ReferenceArray:
		v.Kind, v.Elems = testcase.Array, make([]testcase.Value, len(n.Children))
		for i, child := range n.Children {
			v.Elems[i] = w.value(child)
		}
	case Replies:
		var list []Reply[testcase.Value]
		for _, child := range n.Children {
			list = append(list, Reply[testcase.Value]{child.Step, w.named(w.value(child))})
		}
		v.Bits, w.replies = uint64(len(w.replies)), append(w.replies, list)
	case Object:
		v = w.call(n)
		w.labelled.Note(n, v)
		for _, call := range n.Calls {
			w.call(call, v)
		}
	}
	return v
}
