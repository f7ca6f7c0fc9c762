package catalog

import (
	"slices"

	"clew/internal/input"
	"clew/internal/input/learn"
	"clew/internal/input/lookup"
	"clew/internal/java/classfile"
	"clew/internal/java/javatype"
	"clew/internal/testcase"
)

// Bounds on what a Space takes from the project.
const (
	maxSeeds       = 480
	maxSeedSize    = 1500
	maxExampleSize = 400
)

// withLearned adds to a type's generators the ways in which the project's tests and sample data make it.
func (c *catalog) withLearned(t *input.Type, class *classfile.Class, known []*input.Step) []*input.Step {
	if c.options.Learned == nil || class.Flags.Has(classfile.Enum) {
		return known
	}
	known = slices.DeleteFunc(known, func(s *input.Step) bool { return c.options.Learned.HoldsSecret(s.Member) })
	var steps []*input.Step
	for _, maker := range c.options.Learned.Makers(class.Name) {
		isKnown := slices.ContainsFunc(known, func(s *input.Step) bool { return s.Member == maker.Member })
		// What the subject's owner makes of it is worth a test. Another part is easier to make than its owner.
		isDetour := maker.IsGetter() && (maker.Member.Class == class.Name || !c.InSubject(class) && hasPublicConstructor(class))
		if isKnown || isDetour {
			continue
		}
		s := c.maker(t, maker.Member)
		if s != nil && c.InJDK(class.Name) && !c.confineToSeen(s) {
			continue
		}
		steps = appendStep(steps, s)
	}
	// A test shows how it makes its subject, and takes what else it needs from the fixtures.
	if c.InSubject(class) || c.InJDK(class.Name) {
		return append(known, steps...)
	}
	return append(steps, known...)
}

func hasPublicConstructor(class *classfile.Class) bool {
	return slices.ContainsFunc(class.Methods, func(m *classfile.Method) bool { return m.Name == "<init>" && m.Flags.Has(classfile.Public) })
}

// maker returns the step for a constant, a constructor or a method, or nil if tests cannot make a t with it.
func (c *catalog) maker(t *input.Type, member testcase.Member) *input.Step {
	class := c.Class(member.Class)
	if class == nil || !c.CanName(class.Name) {
		return nil
	}
	m, b := lookup.Method{Owner: class, Method: class.Method(member.Name, member.Desc)}, javatype.Binding{}
	switch f := class.Field(member.Name); {
	case f != nil && f.Desc == member.Desc:
		if !c.gives(c.Simplify(javatype.FieldType(f)), t, b) {
			return nil
		}
	case m.Method == nil || c.IsOffLimits(m) || !c.CanAccess(class.Name, m.Flags):
		return nil
	case !member.Static && m.Name != "<init>":
		if !c.gives(c.resultIn(class, m), t, b) {
			return nil
		} else if self := c.instantiate(class, b); !self.IsZero() {
			return c.call(self, m, b)
		}
		return nil
	}
	return c.named(t, member)
}

// confineToSeen lets a step that parses a date or the like take only the project's strings, since it would reject nearly
// all others. It reports false if there are none.
func (c *catalog) confineToSeen(s *input.Step) bool {
	for i, p := range s.Params {
		if p.Shape == input.Primitive {
			continue
		}
		text := customLiteral(c.typeOf(javatype.ClassType(stringClass)))
		for _, v := range c.options.Learned.Literals(s.Member, i) {
			if v.Kind == learn.Text {
				text.Words = append(text.Words, input.Chars(v.Text))
			}
		}
		if text.Words == nil {
			return false
		}
		s.Params[i], s.Aliases = text, nil
	}
	return true
}

// addExamples gives a ranked Space the project's literals, objects and calls, as far as its own steps can express them.
func (c *catalog) addExamples() {
	learned := c.options.Learned
	if learned == nil {
		return
	}
	for _, target := range c.space.Targets {
		c.addLiterals(target.Step)
	}
	types := slices.Concat(c.objects, c.custom)
	for _, t := range types {
		for _, s := range slices.Concat(t.Generators, t.Modifiers) {
			c.addLiterals(s)
		}
	}
	// Types come in order of discovery, so this way round an object's parts mostly have their examples before it does.
	for _, t := range slices.Backward(types) {
		for _, v := range learned.Objects(t.Java.ClassName()) {
			if n := c.translate(v, t, 0); n != nil && n.Size() <= maxExampleSize {
				t.Examples = append(t.Examples, input.Example{Node: n, Levels: n.Levels()})
			}
		}
		slices.SortStableFunc(t.Examples, func(a, b input.Example) int { return a.Size() - b.Size() })
	}
	for _, target := range c.space.Targets {
		room := max(4, maxSeeds/len(c.space.Targets))
		for _, call := range learned.Calls(target.Step.Member) {
			if room == 0 || !c.Extends(target.Class(), call.Member.Class) && !c.Extends(call.Member.Class, target.Class()) {
				continue
			}
			if root := c.translateCall(call, target.Step, 0); root != nil && root.Size() <= maxSeedSize {
				target.Seeds, room = append(target.Seeds, &input.Input{Target: target, Root: root}), room-1
			}
		}
	}
}

// vagueNames say too little for one parameter's strings to suit another.
var vagueNames = []string{"name", "value", "text", "string", "input", "type", "code", "message", "expected", "actual"}

// addLiterals sets a step's Literals.
func (c *catalog) addLiterals(s *input.Step) {
	const shortestName = 4
	first := 0
	if s.HasReceiver {
		first = 1
	}
	literals := make([][]*input.Node, len(s.Params))
	for i := first; i < len(s.Params); i++ {
		values := c.options.Learned.Literals(s.Member, i-first)
		if name := s.ParamName(i); len(values) == 0 && len(name) >= shortestName && !slices.Contains(vagueNames, name) {
			values = c.options.Learned.LiteralsNamed(name)
		}
		for _, v := range values {
			if t := s.Params[i]; t.Shape.IsLiteral() && t.Primitive != 'Z' && len(t.UserValues) == 0 {
				if n := c.literal(v, t); n != nil {
					literals[i], s.Literals = append(literals[i], n), literals
				}
			}
		}
	}
}
