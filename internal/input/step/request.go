package step

import (
	"encoding/json"
	"slices"
	"strings"

	"clew/internal/input"
	"clew/internal/input/execute"
	"clew/internal/input/web"
	"clew/internal/testcase"
	"clew/internal/vm"
)

type request struct{ handler *web.Handler }

// Request returns a step that sends a request to a handler through MockMvc. Its parameters are the controller, and
// what the request holds for each of the handler's inputs; see [web.Shape].
func Request(handler *web.Handler, controller *input.Type, inputs []*input.Type) *input.Step {
	member := testcase.Member{Class: controller.Java.ClassName(), Name: handler.Method().Name, Desc: testcase.RequestDesc}
	s := newStep(request{handler}, member, slices.Concat([]*input.Type{controller}, inputs)...)
	s.HasReceiver = true
	return s
}

// IsRequest reports whether a step is one that [Request] made.
func IsRequest(s *input.Step) bool {
	_, is := s.Kind.(request)
	return is
}

func (request) Name() string { return "request" }

func (k request) Labels(*input.Step) []string {
	labels := []string{"this"}
	for _, in := range k.handler.Inputs {
		labels = append(labels, in.Kind+" "+in.Name)
	}
	return labels
}

// StandIn names a method that takes nothing and gives a map, as the step does as far as its outcome shows.
func (request) StandIn() testcase.Member {
	return testcase.Member{Class: "java/util/Collections", Name: "emptyMap", Desc: "()Ljava/util/Map;"}
}

func (k request) Perform(e *execute.Executor, _ *input.Step, args []vm.Value) vm.Value {
	r := e.Result()
	r.Response = k.handler.Serve(e.Machine, web.Request{Controller: args[0], Held: slices.Clone(args[1:]), GaveSecondReply: e.GaveSecondReply})
	r.Partial = true // Spring's checks of texts are no decisions.
	if e.Machine.Thrown() != nil {
		return vm.Value{}
	}
	return r.Response.Object()
}

func (k request) Write(w *input.Writer, s *input.Step, args []testcase.Value) testcase.Value {
	h := k.handler
	parts := []testcase.RequestPart{{Kind: testcase.PartLine, Name: h.Verb, Value: h.Path}}
	for i, in := range h.Inputs {
		switch held := args[i+1]; {
		case held.Kind == testcase.Null:
		case in.Kind == testcase.PartBody:
			parts = append(parts, testcase.RequestPart{Kind: in.Kind, Value: jsonOf(in.Shape, held)})
		case in.Element != nil:
			for _, element := range held.Elems {
				parts = append(parts, testcase.RequestPart{Kind: in.Kind, Name: in.Name, Value: web.Spell(element)})
			}
		default:
			parts = append(parts, testcase.RequestPart{Kind: in.Kind, Name: in.Name, Value: web.Spell(held)})
		}
	}
	parts = slices.Concat(parts, h.Fixed, h.SetUp())
	return w.Add(testcase.Step{Kind: testcase.Request, Member: s.Member, Receiver: args[0], Args: testcase.RequestArgs(parts)})
}

// jsonOf spells what a request holds for a shape. A bean leaves out the properties that are null.
func jsonOf(shape *web.Shape, held testcase.Value) string {
	var items []string
	switch {
	case held.Kind == testcase.String:
		return quoteJSON(held.Name())
	case shape.Carrier != "":
		return web.Spell(held)
	case shape.Element != nil:
		for _, element := range held.Elems {
			items = append(items, jsonOf(shape.Element, element))
		}
		return "[" + strings.Join(items, ", ") + "]"
	}
	for i, p := range shape.Properties {
		if held.Elems[i].Kind != testcase.Null {
			items = append(items, quoteJSON(p.Name)+": "+jsonOf(p.Shape, held.Elems[i]))
		}
	}
	return "{" + strings.Join(items, ", ") + "}"
}

func quoteJSON(text string) string {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text) // A string always has an encoding.
	return strings.TrimSpace(out.String())
}

// A held is a piece of a request that is no literal: a bean, or a part that may be left out.
type held struct{ name string }

const beanKind, presentKind, absentKind = "bean", "present", "absent"

// RequestBean returns a step that gathers the properties of a bean of some class in a request.
func RequestBean(class string, properties []*input.Type) *input.Step {
	return newHeld(beanKind, class, properties...)
}

// Present returns a step that stands for a value of a part of a request, and [Absent] one that leaves the part out.
// Unlike null, the latter is the simpler.
func Present(class string, value *input.Type) *input.Step { return newHeld(presentKind, class, value) }

// Absent is the other choice than [Present].
func Absent() *input.Step { return newHeld(absentKind, "") }

func newHeld(name, class string, params ...*input.Type) *input.Step {
	s := newStep(held{name}, testcase.Member{Class: class}, params...)
	s.Size, s.HasProduct, s.Fake = 0, false, true
	return s
}

func (k held) Name() string { return k.name }

func (k held) Perform(e *execute.Executor, _ *input.Step, args []vm.Value) vm.Value {
	if k.name == beanKind {
		return web.NewArray(e.Machine, args)
	}
	return firstOrZero(args)
}

func (k held) Write(_ *input.Writer, _ *input.Step, args []testcase.Value) testcase.Value {
	if k.name == beanKind {
		return testcase.Value{Kind: testcase.List, Elems: args}
	}
	return firstOrZero(args)
}
