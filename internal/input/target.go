package input

import (
	"path"
	"slices"
	"strings"

	"clew/internal/java/boilerplate"
	"clew/internal/java/classfile"
)

// A Target is a method or constructor to write tests for.
type Target struct {
	// Index is the target's position in its Space.
	Index int
	// Method is the one that a test names, and Bodies are the subject's methods that such a call may run.
	Method *classfile.Method
	Bodies []*classfile.Method
	// Step calls the method. SetUp, if not nil, comes before all else in a test.
	Step, SetUp *Step
	// Seeds are its calls in the project's own code.
	Seeds []*Input
	// Realistic is that of its Space. Boilerplate is set only in such a Space.
	Realistic   bool
	Boilerplate boilerplate.Kind

	// GivesFunction says that another target calls what this one returns, and so shows more of it.
	GivesFunction bool

	// Samples is set in an exact Space. For each argument that does not stand for every value of its type,
	// it says what is left out, as in "the states of Cart". For the others it has "".
	Samples []string
	// Omits names, in an exact Space, a kind of argument that the target gets none of. It is "" if there is no such kind.
	Omits string
}

// IsConstructor reports whether the target is a constructor.
func (t *Target) IsConstructor() bool { return t.Step.Member.Name == "<init>" }

// IsVoid reports whether the target's method has no result.
func (t *Target) IsVoid() bool { return strings.HasSuffix(t.Method.Desc, ")V") }

// Class is the internal name of the class that a test calls the target on.
func (t *Target) Class() string { return t.Step.Member.Class }

func (t *Target) String() string { return MethodName(t.Class(), t.Method) }

// MethodName names a method for the user, without its package.
func MethodName(class string, m *classfile.Method) string {
	simple := strings.ReplaceAll(path.Base(class), "$", ".")
	if m.Name == "<init>" {
		return "new " + simple
	}
	return simple + "." + m.Name
}

// HasSamples reports whether an argument of the target, in an exact Space, does not stand for every value of its type.
func (t *Target) HasSamples() bool { return strings.Join(t.Samples, "") != "" }

// Unbuildable names the types that a call of the target needs, at most depth objects down, and for which
// a test has nothing but null.
func (t *Target) Unbuildable(depth int) (names []string) {
	t.Step.visitTypes(depth, map[*Type]bool{}, func(typ *Type) {
		if name := classfile.TypeName(typ.Desc); typ.Shape == Object && len(typ.Generators) == 0 && !slices.Contains(names, name) {
			names = append(names, name)
		}
	})
	return names
}

// HasSizes reports whether the target's inputs have parts whose size a Space bounds.
func (t *Target) HasSizes() (has bool) {
	const depth = 2
	t.Step.visitTypes(depth, map[*Type]bool{}, func(typ *Type) {
		has = has || !typ.Shape.IsScalar() && (typ.Shape != Object || typ.IsContainer || typ.isRecursive())
	})
	return has
}

func (t *Type) isRecursive() bool {
	return slices.ContainsFunc(t.Generators, func(s *Step) bool {
		return slices.ContainsFunc(s.Params, func(p *Type) bool { return p.Base == t.Base })
	})
}

// visitTypes visits the types of a step's parameters, and those that their simplest generators need.
func (s *Step) visitTypes(depth int, seen map[*Type]bool, visit func(*Type)) {
	for _, t := range s.Params {
		if seen[t] {
			continue
		}
		seen[t] = true
		visit(t)
		if t.Shape == ReferenceArray {
			visit(t.Element)
		}
		for _, generator := range t.Generators[:t.Simplest] {
			if depth > 0 {
				generator.visitTypes(depth-1, seen, visit)
			}
		}
	}
}
