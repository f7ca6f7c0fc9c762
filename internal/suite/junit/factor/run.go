package factor

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"clew/internal/java/classfile"
)

// maxRun bounds the statements of a run.
const maxRun = 14

// A run is consecutive statements that build one object, which is all that later statements use of them.
type run struct {
	method     *Method
	start, end int
	// result is the declaration of that object.
	result statement
	// shape is the same for two runs that differ only in their values and in the names of their variables.
	shape  string
	values []part
	// visible marks the values that a helper must be passed: the method's variables, and what the test goes on to mention.
	visible []bool
}

func (r run) statements() []statement { return r.method.statements[r.start:r.end] }

// throwsClause returns the one that the statements need in a method of their own.
func (r run) throwsClause() string {
	if slices.ContainsFunc(r.statements(), func(s statement) bool { return s.throws }) {
		return r.method.Body.Arranged.Throws
	}
	return ""
}

func (r run) overlaps(other run) bool {
	return r.method == other.method && r.start < other.end && other.start < r.end
}

// local returns the position of the statement that declares a part in the run, or -1.
func (r run) local(p part) int {
	return slices.IndexFunc(r.statements(), func(s statement) bool { return p.kind == variable && s.declares == p.text })
}

// isValue reports whether a part is among the run's values.
func (r run) isValue(p part) bool { return p.kind != fixed && r.local(p) < 0 }

// fillsIn matches a statement that gives an object a property or an element. Any other call on it, such as freeze(), is
// what a test is about.
var fillsIn = regexp.MustCompile(`^(?:\w+(?:\.\w+\(\))?\s*\.(set|add|put)(\w*)\(|\w+\.(\w+) = |setField\(\w+, [\w.]+, "(\w+)")`)

// receiver returns the variable that a statement acts on, or "".
func (s statement) receiver() string {
	if first := s.parts[0]; first.kind == variable {
		return first.text
	} else if first.text == "setField" && s.parts[2].kind == variable {
		return s.parts[2].text
	}
	return ""
}

// mayShare reports whether some statements could stand in another method. The warnings that a test suppresses would not
// be suppressed there.
func (m *Method) mayShare(statements ...statement) bool {
	return m.Body.Typed && len(m.Body.Types.Uses.Warnings) == 0 && !slices.ContainsFunc(statements, func(s statement) bool {
		return !s.arranges || s.has("->") || s.has("@") || m.Body.Unchecked && s.has("mock") && strings.Contains(s.typ, "<")
	})
}

// runs lists all that a method has.
func (m *Method) runs() (runs []run) {
	for start := range m.statements {
		var declared []string
		for end := start + 1; end <= min(len(m.statements), start+maxRun); end++ {
			s := m.statements[end-1]
			if !m.mayShare(s) || s.declares == "" && !slices.Contains(declared, s.receiver()) {
				break
			}
			if s.declares != "" {
				declared = append(declared, s.declares)
			}
			if r, ok := m.newRun(start, end); ok {
				runs = append(runs, r)
			}
		}
	}
	return runs
}

func (m *Method) newRun(start, end int) (r run, ok bool) {
	r = run{method: m, start: start, end: end}
	later := m.statements[end:]
	for _, s := range r.statements() {
		switch isUsed := s.declares != "" && slices.ContainsFunc(later, func(l statement) bool { return l.uses(s.declares) }); {
		case isUsed && r.result.declares != "":
			return r, false
		case isUsed:
			r.result = s
		case r.result.declares != "" && s.receiver() == r.result.declares && !fillsIn.MatchString(s.String()):
			return r, false
		}
	}
	if last := m.statements[end-1]; r.result.declares == "" || last.declares != r.result.declares && last.receiver() != r.result.declares {
		return r, false
	}
	return r.withShape(), true
}

// withShape returns the run with its shape and its values.
func (r run) withShape() run {
	later := r.method.statements[r.end:]
	var shape strings.Builder
	shape.WriteString(r.throwsClause())
	for _, s := range r.statements() {
		for _, p := range s.parts {
			text := strings.TrimSpace(p.text)
			if r.isValue(p) {
				text = "\x00" + p.typeName() + "\x00"
				r.values, r.visible = append(r.values, p), append(r.visible, p.kind == variable || isAsserted(p, later))
			} else if p.kind == variable {
				text = "\x01" + strconv.Itoa(r.local(p))
			}
			shape.WriteString(text)
		}
	}
	r.shape = shape.String() + strconv.Itoa(r.local(r.result.parts[1]))
	return r
}

// isAsserted reports whether a value comes up again once the test is arranged. A reader then has to see where it came from.
func isAsserted(value part, later []statement) bool {
	return value.typ != "boolean" && slices.ContainsFunc(later, func(s statement) bool {
		return !s.arranges && slices.ContainsFunc(s.parts, func(p part) bool {
			return p.text == value.text || value.typ == "String" && len(value.text) > len(`"ab"`) && p.text[0] == '"' && strings.Contains(p.text, strings.Trim(value.text, `"`))
		})
	})
}

// fields lists the names in some statements that may be those of the test class's fields.
func fields(statements []statement) (names []string) {
	for _, s := range statements {
		for i, p := range s.parts {
			isMember := i > 0 && s.parts[i-1].text == "." || i+1 < len(s.parts) && s.parts[i+1].text == "("
			if p.kind == fixed && !isMember && classfile.IsIdentifier(p.text) && strings.ToLower(p.text[:1]) == p.text[:1] {
				names = append(names, p.text)
			}
		}
	}
	return names
}

// replace puts statements in the place of a run. Later runs of the method must be replaced first.
func (r run) replace(with ...statement) {
	r.method.statements = slices.Concat(r.method.statements[:r.start], with, r.method.statements[r.end:])
}

// byShape groups runs, in the order of their first. It leaves out a run that overlaps an earlier one of its group.
func byShape(runs []run) (groups [][]run) {
	indexes := map[string]int{}
	for _, r := range runs {
		i, known := indexes[r.shape]
		if !known {
			indexes[r.shape], groups = len(groups), append(groups, []run{r})
		} else if !r.overlaps(groups[i][len(groups[i])-1]) {
			groups[i] = append(groups[i], r)
		}
	}
	return groups
}

// parameters returns the places of the values that a helper for some runs would be passed.
func parameters(runs []run) [][]int {
	rows := make([][]part, len(runs))
	for i, r := range runs {
		rows[i] = r.values
	}
	return columns(rows, func(place int) bool { return slices.ContainsFunc(runs, func(r run) bool { return r.visible[place] }) })
}
