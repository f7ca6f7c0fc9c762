package property

import (
	"math/big"
	"slices"
	"strings"

	"clew/internal/input"
	"clew/internal/java/classfile"
	"clew/internal/java/javatype"
	"clew/internal/logic/term"
	"clew/internal/testcase"
	"clew/internal/vm"
)

// A provider method runs as it is, but each Arbitrary that it makes is a stand-in for a domain.

// standIn returns an instance of an interface. It has the methods for which body returns an intrinsic.
func (r *Runner) standIn(name string, body func(*classfile.Method) vm.Intrinsic) vm.Value {
	m := r.Machine
	if r.standIns[name] == nil {
		class := m.Subclass(m.Class(name), 0)
		for _, super := range javatype.Supertypes(name, func(name string) *classfile.Class { return m.Class(name).File }) {
			for _, f := range m.Class(super).File.Methods {
				if super != javatype.Object && !f.Flags.Has(classfile.Static) && body(f) != nil {
					m.Override(class, f.Name, f.Desc, body(f))
				}
			}
		}
		r.standIns[name] = class
	}
	return vm.Value{Bits: m.Blank(r.standIns[name])}
}

func domainNote(arbitrary vm.Value) vm.Note { return vm.Note{Ref: arbitrary.Bits, Topic: "domain"} }

func (r *Runner) domainOf(arbitrary vm.Value) *domain {
	r.checkSetUp()
	d, ok := r.Machine.Facts(arbitrary.Bits)[domainNote(arbitrary)].(*domain)
	if !ok {
		r.giveUp("an Arbitrary of the project's own")
	}
	return d
}

// arbitrary returns the result of a method of jqwik's that gives a domain, or gives up if that is nil.
func (r *Runner) arbitrary(f *classfile.Method, d *domain) vm.Value {
	if d == nil {
		r.giveUp("a provider that calls " + f.Name)
	}
	v := r.standIn(javatype.ClassOf(javatype.ResultOf(f.Desc)), func(f *classfile.Method) vm.Intrinsic {
		return func(_ *vm.Machine, args []vm.Value) vm.Value {
			return r.arbitrary(f, r.derive(r.domainOf(args[0]), f, slices.Clone(args[1:])))
		}
	})
	r.Machine.Facts(v.Bits)[domainNote(v)] = d
	return v
}

// addArbitraries replaces the static methods that start a chain of arbitraries.
func (r *Runner) addArbitraries(table vm.Intrinsics, classes vm.Classes) {
	for _, name := range []string{jqwikAPI + "Arbitraries", jqwikAPI + "Combinators", jqwikAPI + "Builders"} {
		class, err := classes.Load(name)
		if err != nil {
			continue
		}
		for _, f := range class.Methods {
			if f.Flags.Has(classfile.Public | classfile.Static) {
				table[name+"."+f.Name+f.Desc] = func(_ *vm.Machine, args []vm.Value) vm.Value { return r.arbitrary(f, r.start(f, slices.Clone(args))) }
			}
		}
	}
}

// plainArbitraries has the class of the values that each method of Arbitraries gives.
var plainArbitraries = map[string]string{
	"bytes": "java/lang/Byte", "shorts": "java/lang/Short", "integers": "java/lang/Integer", "longs": "java/lang/Long", "floats": "java/lang/Float",
	"doubles": "java/lang/Double", "chars": "java/lang/Character", "strings": stringClass, "bigIntegers": bigIntegerClass, "bigDecimals": bigDecimalClass,
}

func custom(draw func(r *Runner, at input.Place) vm.Value) *domain {
	return &domain{java: javatype.ClassType(javatype.Object), custom: draw}
}

// start returns the domain of a static method, or nil if it is not known.
func (r *Runner) start(f *classfile.Method, args []vm.Value) *domain {
	m := r.Machine
	switch takes := func(desc string) bool { return strings.HasPrefix(f.Desc, "("+desc) }; {
	case plainArbitraries[f.Name] != "":
		return newJqwikDomain(javatype.ClassType(plainArbitraries[f.Name]))
	case f.Name == "maps":
		return newJqwikDomain(javatype.ClassType(mapClass), r.domainOf(args[0]), r.domainOf(args[1]))
	case f.Name == "of" && takes("Ljava/lang/Class;"):
		return newJqwikDomain(javatype.ClassType(m.Object(args[0].Bits).Mirrors.Name))
	case f.Name == "of" && takes("[C"):
		return &domain{java: javatype.ClassType(vm.BoxClass('C')), chars: r.charsIn(args[0])}
	case f.Name == "of":
		return among(r.contents(args[0]))
	case f.Name == "just":
		return among(args)
	case f.Name == "oneOf":
		choices := r.domainsOf(slices.Concat(args[:len(args)-1], r.contents(args[len(args)-1])))
		return custom(func(r *Runner, at input.Place) vm.Value { return r.draw(choices[r.index(at, len(choices))], at.At(0)) })
	case f.Name == "combine" && len(args) > 1:
		return &domain{parts: r.domainsOf(args)}
	}
	return nil
}

func (r *Runner) domainsOf(arbitraries []vm.Value) (domains []*domain) {
	for _, a := range arbitraries {
		domains = append(domains, r.domainOf(a))
	}
	return domains
}

func among(values []vm.Value) *domain {
	return custom(func(r *Runner, at input.Place) vm.Value {
		v := values[r.index(at, len(values))]
		if r.Machine.Observe(javatype.ObjectDesc, v.Bits).Kind >= testcase.Array {
			r.Machine.Share(v.Bits) // Later tries get the same object, so none may change it.
		}
		return v
	})
}

// derive returns the domain of a method of an arbitrary, or nil if it is not known.
func (r *Runner) derive(from *domain, f *classfile.Method, args []vm.Value) *domain {
	params, _, _ := classfile.ParseDescriptor(f.Desc) // Parse has checked it.
	// apply calls the function that is the last argument, on a value from each of some domains.
	apply := func(r *Runner, at input.Place, domains ...*domain) vm.Value {
		values := []vm.Value{args[len(args)-1]}
		for i, d := range domains {
			values = append(values, r.draw(d, at.At(i)))
		}
		desc := "(" + strings.Repeat(javatype.ObjectDesc, len(domains)) + ")" + javatype.ObjectDesc
		result := r.Machine.CallNamed(javatype.ClassOf(params[len(params)-1]), "apply", desc, values...)
		r.checkSetUp()
		return result
	}
	sources := []*domain{from}
	if from.java.IsZero() { // It is a combination.
		sources = from.parts
	}
	switch f.Name {
	case "map", "as":
		return custom(func(r *Runner, at input.Place) vm.Value { return apply(r, at, sources...) })
	case "flatMap", "flatAs":
		return custom(func(r *Runner, at input.Place) vm.Value {
			return r.draw(r.domainOf(apply(r, at.At(0), sources...)), at.At(1))
		})
	case "filter":
		if from.java.IsZero() {
			return nil
		}
		return custom(func(r *Runner, at input.Place) vm.Value {
			v := r.draw(from, at)
			if !r.isTrue(r.Machine.CallNamed("java/util/function/Predicate", "test", testDesc, args[len(args)-1], v)) {
				r.reject()
			}
			return v
		})
	case "list":
		return newJqwikDomain(javatype.ClassType(listClass), from)
	case "set":
		return newJqwikDomain(javatype.ClassType(setClass), from)
	case "array":
		return newJqwikDomain(javatype.Parse(r.Machine.Object(args[0].Bits).Mirrors.Descriptor()), from)
	case "shrinkTowards", "withDistribution", "withLengthDistribution", "withSizeDistribution", "dontShrink", "withoutEdgeCases", "fixGenSize", "injectDuplicates":
		return from
	}
	d := *from
	if !r.narrow(&d, f.Name, params, args) {
		return nil
	}
	return &d
}

// narrow applies a method that configures an arbitrary, and reports whether it knows that.
func (r *Runner) narrow(d *domain, name string, params []string, args []vm.Value) bool {
	integer := func(i int) int64 { return int64(r.Machine.Pin(args[i])) }
	number := func(i int, open bool) bound {
		if len(params[i]) > 1 {
			r.Machine.Doubt(r.whyNotConstant(args[i]))
			value, _ := new(big.Rat).SetString(r.digits(args[i])) // It is a number's own text.
			return bound{value, open}
		} else if sort := vm.SortOf(params[i][0]); sort.IsFloat() {
			return floatBound(sort.Decode(uint64(integer(i))), !open)
		}
		return exactly(integer(i))
	}
	allow := func(spans ...span) { d.chars = slices.Concat(d.chars, spans) }
	switch name {
	case "between":
		if len(args) == 2 {
			d.low, d.high = number(0, false), number(1, false)
		} else {
			d.low, d.high = number(0, integer(1) == 0), number(2, integer(3) == 0)
		}
	case "greaterOrEqual", "greaterThan":
		d.low = number(0, name == "greaterThan")
	case "lessOrEqual", "lessThan":
		d.high = number(0, name == "lessThan")
	case "ofScale":
		d.scale = int(integer(0))
	case "ofLength", "ofSize":
		d.size = span{integer(0), integer(0)}
	case "ofMinLength", "ofMinSize":
		d.size.least = integer(0)
	case "ofMaxLength", "ofMaxSize":
		d.size.most = integer(0)
	case "range", "withCharRange":
		allow(span{integer(0), integer(1)})
	case "with", "withChars":
		allow(r.charsIn(args[0])...)
	case "excludeChars":
		d.excluded = slices.Concat(d.excluded, r.charsIn(args[0]))
	case "alpha":
		allow(span{'a', 'z'}, span{'A', 'Z'})
	case "numeric":
		allow(span{'0', '9'})
	case "ascii":
		allow(asciiChars...)
	case "whitespace":
		allow(whitespace...)
	case "all":
		allow(anyChar...)
		if d.java.Name != stringClass {
			d.chars = nil
		}
	case "uniqueChars", "uniqueElements":
		d.unique = true
		return len(args) == 0
	case "injectNull":
		d.nullable = true
		return term.Double.Decode(args[0].Bits) > 0 && term.Double.Decode(args[0].Bits) < 1
	default:
		return false
	}
	return true
}

// whyNotConstant returns a gap if an object depends on the input.
func (r *Runner) whyNotConstant(v vm.Value) string {
	if _, hasTerms := r.Machine.Image([]vm.Value{v}); hasTerms {
		return "a bound that depends on another value"
	}
	return ""
}

// charsIn returns those of an array or a CharSequence.
func (r *Runner) charsIn(all vm.Value) (spans []span) {
	m := r.Machine
	if o := m.Object(all.Bits); o != nil && o.Class.Elem == nil {
		all = m.CallNamed(stringClass, "toCharArray", "()[C", m.CallNamed(javatype.Object, "toString", "()"+testcase.StringType, all))
	}
	for _, c := range r.contents(all) {
		spans = append(spans, span{int64(m.Pin(c)), int64(c.Bits)})
	}
	return spans
}
