package testcase

import (
	"fmt"
	"strconv"
	"strings"
)

// String formats the value for logs. The result of step 2 is $2.
func (v Value) String() string {
	switch v.Kind {
	case Null:
		if v.IsZero() {
			return "void"
		}
		return "null"
	case Primitive:
		return v.number()
	case Boxed:
		return "box(" + v.number() + ")"
	case String:
		return strconv.Quote(v.Name())
	case Array:
		return "{" + join(v.Elems) + "}"
	case List, Set, Map:
		return "[" + join(v.Elems) + "]"
	case Enum:
		return className(v.Type) + "." + v.Name()
	case Result:
		return "$" + strconv.Itoa(v.Step)
	case Object:
	}
	return "<" + className(v.Type) + ">"
}

func (v Value) number() string {
	switch v.PrimitiveType() {
	case 'Z':
		return strconv.FormatBool(v.Bits != 0)
	case 'C':
		return fmt.Sprintf("%+q", rune(uint16(v.Bits)))
	case 'J':
		return strconv.FormatInt(int64(v.Bits), 10) + "L"
	case 'F':
		return strconv.FormatFloat(v.Float(), 'g', -1, 32) + "f"
	case 'D':
		return strconv.FormatFloat(v.Float(), 'g', -1, 64) + "d"
	default:
		return strconv.FormatInt(int64(v.Bits), 10)
	}
}

// String formats the step for logs.
func (s Step) String() string {
	target := s.Member.Class
	if !s.Receiver.IsZero() {
		target = s.Receiver.String()
	}
	switch s.Kind {
	case New:
		return "new " + s.Member.Class + "(" + join(s.Args) + ")"
	case Call, Provide, Request:
		return target + "." + s.Member.Name + "(" + join(s.Args) + ")"
	case GetField:
		return target + "." + s.Member.Name
	case SetField:
		return target + "." + s.Member.Name + " = " + join(s.Args)
	case Stub, Mock:
		answers := make([]string, len(s.Answers))
		for i, a := range s.Answers {
			answers[i] = a.String()
		}
		return "stub " + s.Member.Class + "(" + join(s.Args) + ") {" + strings.Join(answers, "; ") + "}"
	case Let:
	}
	return join(s.Args)
}

// String formats the answer for logs.
func (a Answer) String() string {
	replies := make([]string, len(a.Replies))
	for i, r := range a.Replies {
		replies[i] = r.Value.String()
		if r.Throws {
			replies[i] = "throw " + replies[i]
		} else if r.Echoes {
			replies[i] = "its argument"
		}
	}
	if !a.CallLog.IsZero() {
		replies = append(replies, "logs to "+a.CallLog.String())
	}
	return a.Name + a.Desc + " -> " + strings.Join(replies, ", ")
}

// String formats the test on one line, for logs.
func (t Test) String() string {
	parts := make([]string, len(t.Steps))
	for i, s := range t.Steps {
		parts[i] = s.String()
		if i < len(t.Steps)-1 && s.Kind != SetField {
			parts[i] = fmt.Sprintf("$%d = %s", i, parts[i])
		}
	}
	for _, c := range t.Checks {
		parts = append(parts, "check "+c.String())
	}
	return strings.Join(parts, "; ")
}

// String formats the check for logs.
func (c Check) String() string {
	s := "$" + strconv.Itoa(c.Root)
	for _, a := range c.Path {
		s += "." + a.Member.Name + "(" + join(a.Args) + ")"
	}
	return s + [...]string{"", " contents", " == $" + strconv.Itoa(c.Same), " calls", " equals $" + strconv.Itoa(c.Same)}[c.Kind]
}

// String names the kind in lower case.
func (k OutcomeKind) String() string {
	return [...]string{"returned", "threw", "blocked", "timed out", "failed"}[k]
}

// String formats the outcome for logs.
func (o Outcome) String() string {
	if o.Kind == Returned {
		s := "returned " + o.Value.String()
		for i, v := range o.After {
			if !v.IsZero() {
				s += fmt.Sprintf(", left argument %d as %s", i, v)
			}
		}
		if len(o.Checks) > 0 {
			s += ", checked " + join(o.Checks)
		}
		return s
	}
	s := o.Kind.String()
	if len(o.Exception) > 0 {
		s += " " + o.Exception[0]
	}
	s += fmt.Sprintf(" at step %d", o.Step)
	if o.Reason != "" {
		s += ": " + o.Reason
	}
	return s
}

func join(values []Value) string {
	parts := make([]string, len(values))
	for i, v := range values {
		parts[i] = v.String()
	}
	return strings.Join(parts, ", ")
}

func className(typ string) string {
	if strings.HasPrefix(typ, "L") {
		return strings.TrimSuffix(typ[1:], ";")
	}
	return typ
}
