package input

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"unicode/utf16"

	"clew/internal/java/classfile"
	"clew/internal/testcase"
)

// A MissingError says that an input uses something that a Space lacks. Either that build of the subject has no such
// member, or its tests may not use the member there.
type MissingError struct {
	// Member is as in "shop.Cart.add(I)V", or is the name of a type.
	Member string
}

func (e *MissingError) Error() string {
	return "the input needs " + e.Member + ", which is gone from this build or which its tests cannot use"
}

func (s stepJSON) String() string {
	if s.Name == "" {
		return s.Kind + " " + classfile.TypeName(cmp.Or(s.Descriptor, "V"))
	}
	return MemberName(testcase.Member{Class: s.Class, Name: s.Name, Desc: s.Descriptor})
}

// MemberName names a method or a field in full, as in "shop.Cart.add(I)V" and "shop.Cart.size:I".
func MemberName(m testcase.Member) string {
	if m.Desc == "" || m.Desc[0] != '(' {
		m.Name += ":"
	}
	return classfile.JavaName(m.Class) + "." + m.Name + m.Desc
}

// Decode reads what [Input.MarshalJSON] wrote, perhaps for another build of the subject. If the input uses a member
// that the Space lacks, the error wraps a [MissingError]. What only this build has, such as one more injected field or
// one more method of a stub, gets the simplest value.
func (s *Space) Decode(data []byte) (*Input, error) {
	// The version is read alone first, since the rest of another format may not fit this one.
	var header struct{ Version int }
	if err := json.Unmarshal(data, &header); err == nil && header.Version != FormatVersion {
		return nil, fmt.Errorf("the input has format %d, and this Clew reads format %d", header.Version, FormatVersion)
	}
	var file inputJSON
	if err := json.Unmarshal(data, &file); err != nil {
		return nil, fmt.Errorf("the input is malformed: %w", err)
	} else if file.Target == nil {
		return nil, errors.New("the input has no target")
	}
	root := file.Target
	targets := s.byMember[testcase.Member{Class: root.Class, Name: root.Name, Desc: root.Descriptor, Static: root.Static}]
	var steps []*Step
	for _, t := range targets {
		steps = append(steps, t.Step)
	}
	n, err := s.decodeChoice(root, steps)
	if err != nil {
		return nil, err
	}
	return &Input{targets[slices.Index(steps, n.Step)], n}, nil
}

// decodeChoice finds a call's step among some. If several have its name, it takes the first that the arguments suit,
// and prefers those with the same type arguments.
func (s *Space) decodeChoice(call *nodeJSON, among []*Step) (*Node, error) {
	var firstErr error
	for _, sameSignature := range []bool{true, false} {
		for _, step := range among {
			if step.identity() != call.stepJSON || (step.Signature == call.Signature) != sameSignature {
				continue
			}
			n, err := s.decodeCall(call, step)
			if err == nil {
				return n, nil
			}
			firstErr = cmp.Or(firstErr, err)
		}
	}
	return nil, cmp.Or(firstErr, error(&MissingError{call.String()}))
}

func (s *Space) decodeCall(call *nodeJSON, step *Step) (*Node, error) {
	labels := step.labels()
	for _, label := range slices.Sorted(maps.Keys(call.Args)) {
		if !slices.Contains(labels, label) {
			return nil, &MissingError{label}
		}
	}
	n := &Node{Step: step, Children: make([]*Node, len(step.Params))}
	for i, t := range step.Params {
		var err error
		switch arg, given := call.Args[labels[i]]; {
		case !given:
			n.Children[i] = s.SimplestValue(t, 1)
		case arg == nil || arg.SameAs == "":
			n.Children[i], err = s.decodeValue(arg, t)
			if err == nil && arg != nil && arg.Again && t.Shape == Object {
				n.Children[i] = &Node{Type: t, Alias: Elsewhere, Label: arg.Object, Original: n.Children[i]}
			}
		default:
			alias := slices.Index(step.AliasesOf(i), slices.Index(labels, arg.SameAs))
			n.Children[i] = &Node{Type: t, Alias: alias + 1}
			if alias < 0 {
				err = fmt.Errorf("it cannot be the same object as %s", arg.SameAs)
			}
		}
		if err != nil {
			return nil, fmt.Errorf("argument %s of %v: %w", labels[i], call.stepJSON, err)
		}
	}
	return n, nil
}

func (s *Space) decodeValue(v *nodeJSON, t *Type) (n *Node, err error) {
	switch {
	case v == nil && (t.NonNull || t.Shape == Primitive):
		return nil, errors.New("it may not be null")
	case v == nil:
		return s.Null(t), nil
	case t.Shape != Object && (v.Type != t.Desc || v.Kind != ""), t.Shape == Object && v.Kind == "":
		return nil, fmt.Errorf("it is no %s", classfile.TypeName(t.Desc))
	}
	switch t.Shape {
	case Primitive, Box:
		n = &Node{Type: t}
		n.Bits, err = s.decodeScalar(*cmp.Or(v.Value, new("")), t)
	case String, PrimitiveArray:
		n, err = s.decodeScalars(v, t)
	case ReferenceArray, Replies:
		n, err = s.decodeElements(v.Elements, t)
	case Object:
		n, err = s.decodeObject(v, t)
	}
	return n, err
}

func (s *Space) decodeScalar(text string, t *Type) (uint64, error) {
	bits, ok := parseScalar(t.Primitive, text)
	if !ok || !s.Allows(t.Primitive, bits) || t.Shape.IsScalar() && !t.InRange(bits) {
		return 0, fmt.Errorf("%.40q is no %s that this parameter takes", text, classfile.TypeName(string(t.Primitive)))
	}
	return bits, nil
}

func (s *Space) decodeScalars(v *nodeJSON, t *Type) (*Node, error) {
	n := &Node{Type: t}
	if v.Value != nil && t.Shape == String {
		n.Values = Chars(utf16.Encode([]rune(*v.Value)))
	}
	for _, text := range v.Values {
		bits, err := s.decodeScalar(text, t)
		if err != nil {
			return nil, err
		}
		n.Values = append(n.Values, bits)
	}
	if t.Words == nil {
		return n, checkLength(len(n.Values), max(s.MaxSolvedLength(t), s.Longest(t)), "elements")
	} else if !slices.ContainsFunc(t.Words, func(word []uint64) bool { return slices.Equal(word, n.Values) }) {
		return nil, errors.New("it is none of the strings that this parameter takes")
	}
	return n, nil
}

func (s *Space) decodeElements(elements []*nodeJSON, t *Type) (*Node, error) {
	n := &Node{Type: t}
	for _, element := range elements {
		child, err := s.decodeValue(element, t.Element)
		if err != nil {
			return nil, err
		}
		n.Children = append(n.Children, child)
	}
	return n, checkLength(len(elements), max(s.MaxSolvedLength(t), s.Longest(t)), "elements")
}

func (s *Space) decodeObject(v *nodeJSON, t *Type) (*Node, error) {
	n, err := s.decodeChoice(v, t.Generators)
	if err != nil {
		return nil, err
	}
	n.Type, n.Label = t, v.Object
	for _, call := range v.Calls {
		modifier, err := s.decodeChoice(cmp.Or(call, &nodeJSON{}), t.Modifiers)
		if err != nil {
			return nil, err
		}
		n.Calls = append(n.Calls, modifier)
	}
	return n, checkLength(len(n.Calls), s.Longest(t), "calls")
}

func checkLength(length, limit int, of string) error {
	if length > limit {
		return fmt.Errorf("it has %d %s, and the limit is %d", length, of, limit)
	}
	return nil
}
