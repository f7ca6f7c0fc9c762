package web

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"clew/internal/testcase"
	"clew/internal/vm"
)

// Receive acts out a request that is given as text, as a compiled test gives it. The path has its variables filled in.
// It ends the run if no handler is sure to take the request.
func (c *Controller) Receive(m *vm.Machine, controller vm.Value, verb, path string, parts []testcase.RequestPart) *Response {
	var best *Handler
	var variables []testcase.RequestPart
	for _, h := range c.Handlers {
		found, matches := h.match(path)
		lacksPart := slices.ContainsFunc(h.Fixed, func(fixed testcase.RequestPart) bool { return !slices.Contains(parts, fixed) })
		if matches && h.Verb == verb && !lacksPart && (best == nil || len(found) < len(variables) || len(h.Fixed) > len(best.Fixed)) {
			best, variables = h, found
		}
	}
	if best == nil {
		m.Refuse("a request that is not acted out")
	}
	request := Request{Controller: controller}
	for _, in := range best.Inputs {
		var texts []any
		for _, part := range slices.Concat(variables, parts) {
			if part.Kind == in.Kind && (part.Name == in.Name || part.Name == "") {
				texts = append(texts, part.Value)
			}
		}
		request.Held = append(request.Held, in.hold(m, in.decode(m, texts)))
	}
	return best.Serve(m, request)
}

// match returns the values of the variables in a path, if that fits the template.
func (h *Handler) match(path string) (variables []testcase.RequestPart, ok bool) {
	template, segments := strings.Split(h.Path, "/"), strings.Split(path, "/")
	if len(template) != len(segments) {
		return nil, false
	}
	for i, pattern := range template {
		prefix, rest, isVariable := strings.Cut(pattern, "{")
		name, suffix, _ := strings.Cut(rest, "}")
		value, hasPrefix := strings.CutPrefix(segments[i], prefix)
		value, hasSuffix := strings.CutSuffix(value, suffix)
		if !hasPrefix || !hasSuffix || isVariable == (value == "") {
			return nil, false
		} else if isVariable {
			variables = append(variables, testcase.RequestPart{Kind: testcase.PartVariable, Name: name, Value: value})
		}
	}
	return variables, true
}

// decode returns the value of an input as package json would, given the texts that a request has for it.
func (in *Input) decode(m *vm.Machine, texts []any) (value any) {
	switch {
	case texts == nil:
	case in.Kind == testcase.PartBody:
		decoder := json.NewDecoder(strings.NewReader(fmt.Sprint(texts[0])))
		decoder.UseNumber()
		if decoder.Decode(&value) != nil {
			m.Refuse("a request whose body is not JSON")
		}
	case in.Element != nil:
		value = texts
	default:
		value = texts[0]
	}
	return value
}

// hold returns what a request holds for a decoded value.
func (s *Shape) hold(m *vm.Machine, value any) vm.Value {
	var held []vm.Value
	switch list, _ := value.([]any); {
	case s == nil || value == nil:
		return vm.Value{}
	case s.Carrier != "":
		return s.parse(m, fmt.Sprint(value))
	case s.Element != nil:
		for _, element := range list {
			held = append(held, s.Element.hold(m, element))
		}
	default:
		members, _ := value.(map[string]any)
		for _, p := range s.Properties {
			held = append(held, p.hold(m, members[p.Name]))
		}
	}
	return NewArray(m, held)
}
