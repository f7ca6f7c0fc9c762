package contract

import (
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"

	"clew/internal/input"
	"clew/internal/input/shrink"
	"clew/internal/java/classfile"
	"clew/internal/java/javatype"
	"clew/internal/testcase"
	"clew/internal/vm"
)

// isValid reports whether the law can be held to an input: its objects are those that a user could make, and owe nothing to the test.
func (s *search) isValid(in *input.Input) bool {
	// Code that compares may have to deal with null, but it owes no result for it.
	takesNull := rules[s.Rule].compares > 0 && s.Rule != input.EqualsReturns
	valid := !shrink.HasExtremeTime(in)
	in.Mended().Root.Visit(func(n *input.Node) {
		switch {
		case n.Null:
			valid = valid && takesNull
		case n.IsAlias(): // What is shared could be changed behind the back of one of its holders.
			valid = valid && n.IsReference() && len(n.Original.Type.Modifiers) == 0
		case n.Step != nil:
			valid = valid && (n.Step == s.Target.Step || s.isPublic(n.Step))
		case s.Rule == input.CollectionContains && strings.ContainsRune("FD", rune(n.Type.Primitive)):
			isNaN := func(bits uint64) bool { return math.IsNaN(vm.SortOf(n.Type.Primitive).Decode(bits)) }
			valid = valid && !isNaN(n.Bits) && !slices.ContainsFunc(n.Values, isNaN) // Lists that wrap an array compare by ==, and say so.
		}
	})
	return valid
}

// isPublic reports whether a step is a plain use of a class's API. What is not public trusts its callers, so it serves
// only to make an object of a top-level class that is not public either, and only from plain values.
func (s *search) isPublic(step *input.Step) bool {
	is, known := s.public[step]
	if known {
		return is
	}
	scope, member := s.w.Space.Scope, step.Member
	scope.Lock()
	defer scope.Unlock()
	flags, class := classfile.Public, scope.Class(member.Class)
	switch step.Kind.Name() {
	case "subtype", "class", "moment":
		class = nil
	case "new", "call":
		for owner := range scope.Classes(member.Class) {
			if m := owner.Method(member.Name, member.Desc); m != nil {
				flags = m.Flags
				break
			}
		}
	case "constant", "set":
		if field, ok := scope.Field(javatype.ClassType(member.Class), member.Name); ok {
			flags = field.Flags
		}
	default:
		flags = classfile.Private
	}
	is = flags.Has(classfile.Public)
	if class != nil && !class.Flags.Has(classfile.Public) && (member.Static || member.Name == javatype.Constructor) {
		_, isNested := class.Nesting()
		isPlain := func(t *input.Type) bool {
			return t.Shape.IsLiteral() || strings.HasPrefix(t.Desc, "Ljava/math/") || strings.HasPrefix(t.Desc, "Ljava/time/")
		}
		is = !isNested && !flags.Has(classfile.Private) && len(slices.DeleteFunc(slices.Clone(step.Params), isPlain)) == 0
	}
	s.public[step] = is
	return is
}

// suitsRoundTrip reports whether a pair of methods can be expected to bring back an input's value. A receiver must have no
// setting that could lose a part, such as a charset, a pattern or a mode. Text must be well formed, and that within an object plain,
// since few classes check that a name is free of their own delimiters.
func suitsRoundTrip(in *input.Input) bool {
	args, suits := in.Root.Children, true
	original := args[len(args)-1]
	for _, arg := range args {
		arg.Visit(func(n *input.Node) {
			switch {
			case n.Type == nil:
			case arg != original:
				isMode := n != arg && n.Step != nil && n.Step.Constant && !n.Step.HasProduct // an enum's constant
				suits = suits && (n.Type.Shape.IsScalar() || n.Step != nil && len(n.Calls) == 0 && !isMode && !strings.HasPrefix(n.Type.Desc, "Ljava/"))
			case n.Type.Primitive != 'C' || n.Type.Shape.IsScalar():
			case n == original:
				suits = suits && !slices.ContainsFunc(utf16.Decode(n.Text()), isUnwritable)
			default:
				suits = suits && len(n.Values) > 0 && !slices.ContainsFunc(n.Values, func(c uint64) bool { return !strings.ContainsRune(plainChars, rune(c)) })
			}
		})
	}
	return suits
}

const plainChars = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"

// isUnwritable reports whether many formats have no place for a character. Half a surrogate pair decodes as the replacement character.
func isUnwritable(r rune) bool {
	return r >= unicode.ReplacementChar && r <= 0xffff || unicode.IsControl(r) && !strings.ContainsRune("\t\n\r", r)
}

// isNormalized reports whether a text has come back changed only as codecs change it on purpose: in its case or its
// white space, or with a mark for what a charset lacks.
func isNormalized(original, result testcase.Value) bool {
	plain := func(v testcase.Value) string { return strings.Join(strings.Fields(v.Name()), "") }
	marks := func(v testcase.Value) int { return strings.Count(v.Name(), "?") + strings.Count(v.Name(), "\ufffd") }
	return result.Kind == testcase.String && (strings.EqualFold(plain(original), plain(result)) || marks(result) > marks(original))
}

// isLossy reports whether a pair that fails on an input was never meant to bring all values back, as a format that rounds
// is not. Such a pair also fails on many ordinary values that are made in the same way.
func (s *search) isLossy(in *input.Input) bool {
	const attempts, enough = 80, 20
	var counts [broken + 1]int
	for i := 0; i < attempts && counts[kept]+counts[broken] < enough; i++ {
		last := len(in.Root.Children) - 1
		value := in.Root.Children[last]
		if value.Step != nil && value.Step.Constant {
			value = s.fuzzer.Random(s.Target).Root.Children[last]
		}
		isPlain := javatype.IsPrimitive(value.Type.Desc) || strings.HasPrefix(value.Type.Desc, "Ljava/")
		value = edited(value, func(n *input.Node) { s.makeOrdinary(n, isPlain) })
		counts[s.judge((&input.Input{Target: s.Target, Root: in.Root.WithChild(last, value)}).Mended())]++
	}
	return counts[kept] < enough/4 || counts[kept] < 4*counts[broken]
}

// takesStepsOf reports whether an input makes objects in all the ways that another does, if that makes any.
func takesStepsOf(in, other *input.Input) bool {
	parts, objects := in.Parts(nil), slices.DeleteFunc(other.Parts(nil)[1:], func(p input.Part) bool { return p.Step == nil })
	return len(objects) > 0 && !slices.ContainsFunc(objects, func(object input.Part) bool {
		return !slices.ContainsFunc(parts, func(p input.Part) bool { return p.Step == object.Step })
	})
}

// makeOrdinary puts an everyday number or word in place of a node's own. It may keep the sign, since many a code for
// plain numbers is not meant for negative ones.
func (s *search) makeOrdinary(n *input.Node, keepsSign bool) {
	t, random := n.Type, s.w.Rand
	if t == nil || t.Primitive == 0 || t.Primitive == 'Z' || t.IsConfined() || n.Null || n.IsAlias() {
		return
	}
	isNegative := keepsSign && (int64(n.Bits) < 0 || len(n.Values) > 0 && int64(n.Values[0]) < 0)
	draw := func() uint64 {
		most := uint64(100)
		switch t.Primitive {
		case 'C':
			return uint64(plainChars[random.IntN(len(plainChars))])
		case 'F', 'D':
			return vm.SortOf(t.Primitive).Encode(100 * random.Float64())
		case 'I', 'J':
			most = []uint64{12, 12, 1000, 1_000_000}[random.IntN(4)]
		}
		if isNegative {
			return -(1 + random.Uint64N(most))
		}
		return 1 + random.Uint64N(most)
	}
	if t.Shape.IsScalar() {
		n.Bits = draw()
		return
	}
	n.Values = make([]uint64, 1+random.IntN(8))
	for i := range n.Values {
		n.Values[i] = draw()
	}
}
