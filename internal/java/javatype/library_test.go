package javatype

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
)

func pick[T any](l *library, options ...T) T { return options[l.IntN(len(options))] }

// A library is a package of random declarations, which are valid by construction.
type library struct {
	*rand.Rand
	pkg string
	// classes are those that types are made of, and declarations has the source of the library's own.
	classes      []class
	declarations map[string]string
	// overloads has the source of the methods of each name.
	overloads []string
	// nested lists the classes with random modifiers, and access has their source.
	nested []string
	access string
}

type class struct {
	name        string
	isInterface bool
	// bounded has an entry for each type parameter, which says whether it extends Number.
	bounded []bool
	// above holds the generic classes among its supertypes, and itself.
	above []string
}

func newLibrary(seed uint64) *library {
	l := &library{Rand: rand.New(rand.NewPCG(seed, 0)), pkg: "p" + strconv.FormatUint(seed, 10), declarations: map[string]string{}}
	for _, name := range strings.Fields("lang/Object lang/String lang/Integer lang/Long lang/Character lang/Number lang/CharSequence io/Serializable") {
		l.classes = append(l.classes, class{name: "java/" + name})
	}
	for _, name := range strings.Fields("lang/Comparable util/List util/Collection") {
		l.classes = append(l.classes, class{name: "java/" + name, bounded: []bool{false}})
	}
	return l
}

const methodNames = 25

func (l *library) declare(sources map[string]string) {
	first, all := len(l.classes), ""
	for i := range 8 {
		all += l.declareClass(i, l.classes[first:])
	}
	var methods [2]string
	for name := range methodNames {
		l.overloads = append(l.overloads, "")
		erasures := map[string]bool{}
		for i := range 2 + l.IntN(3) {
			// Only the subclass mentions its type parameter, so that no method overrides another.
			inSubclass := l.IntN(2)
			if text, erasure := l.method(name, i, inSubclass == 1); !erasures[erasure] {
				erasures[erasure] = true
				methods[inSubclass] += text
				l.overloads[name] += text
			}
		}
	}
	all += "class Sorted<A extends Comparable<? super A>, B extends Comparable<A>> {}\n"
	all += "class R0 {} class R1 {} class R2 {} class R3 {}\nclass Base {\n" + methods[0] + "}\nclass Calls<E> extends Base {\n" + methods[1] + "}\n"
	sources[l.pkg+"/Calls.java"] = "package " + l.pkg + ";\n" + all
	l.declareAccess(sources)
}

func (l *library) declareClass(i int, earlier []class) string {
	c := class{name: fmt.Sprintf("%s/C%d", l.pkg, i), isInterface: l.IntN(2) == 0}
	var params []string
	var variables []Type
	for j := range l.IntN(3) {
		c.bounded = append(c.bounded, l.IntN(5) == 0)
		variables = append(variables, VariableNamed("AB"[j:j+1]))
		params = append(params, variables[j].Name+map[bool]string{true: " extends Number"}[c.bounded[j]])
	}
	c.above = []string{c.name}
	var extends, implements []string
	for _, super := range earlier {
		// A class may not inherit one interface with two sets of arguments.
		repeats := slices.ContainsFunc(super.above, func(name string) bool { return slices.Contains(c.above, name) })
		if l.IntN(2) == 0 || repeats || !super.isInterface && (c.isInterface || len(extends) > 0) {
			continue
		}
		c.above = append(c.above, super.above...)
		text := source(l.instance(super, func() Type { return l.reference(variables, 1) }, false))
		if super.isInterface == c.isInterface {
			extends = append(extends, text)
		} else {
			implements = append(implements, text)
		}
	}
	list := func(before string, items []string, after string) string {
		if len(items) == 0 {
			return ""
		}
		return before + strings.Join(items, ", ") + after
	}
	l.classes = append(l.classes, c)
	l.declarations[c.name] = fmt.Sprintf("%s C%d%s%s%s {}\n", map[bool]string{true: "interface", false: "class"}[c.isInterface], i,
		list("<", params, ">"), list(" extends ", extends, ""), list(" implements ", implements, ""))
	return l.declarations[c.name]
}

// method returns the source of an overload, and the erasure of its parameters.
func (l *library) method(name, i int, inSubclass bool) (text, erasure string) {
	var typeParams []Param
	var declared []string
	for _, variable := range []string{"T", "U"}[:pick(l, 0, 0, 1, 1, 2)] {
		self := VariableNamed(variable)
		bound := pick(l, ClassType(Object), ClassType(Object), ClassType(Object), ClassType("java/lang/Number"),
			ClassType("java/lang/Comparable", self), ClassType("java/lang/Comparable", Type{Kind: Super, Args: []Type{self}}),
			l.reference(Variables(typeParams), 1))
		if bound.Kind == Array {
			bound = ClassType(Object)
		}
		typeParams, declared = append(typeParams, Param{variable, []Type{bound}}), append(declared, variable+" extends "+source(bound))
	}
	variables := Variables(typeParams)
	if inSubclass {
		variables = append(variables, VariableNamed("E"))
	}
	params := make([]string, pick(l, 1+name%2, 1+name%2, 1+name%2, 1+l.IntN(2)))
	for j := range params {
		param, dots := l.anyType(variables), ""
		if j == len(params)-1 && l.IntN(5) == 0 {
			dots, erasure = "...", erasure+"["
		}
		params[j], erasure = fmt.Sprintf("%s%s a%d", source(param), dots, j), erasure+param.Erasure(typeParams...)
	}
	if len(declared) > 0 {
		text = "<" + strings.Join(declared, ", ") + "> "
	}
	return fmt.Sprintf("%sR%d m%d(%s) { return null; }\n", text, i, name, strings.Join(params, ", ")), erasure
}

// declareAccess declares nested classes and members with random modifiers, some of which extend a class of the other package.
func (l *library) declareAccess(sources map[string]string) {
	modifier := func() string { return pick(l, "public ", "public ", "protected ", "", "private ") }
	var body func(class string, depth int) string
	body = func(class string, depth int) (text string) {
		l.nested = append(l.nested, class)
		for i := range 3 {
			if l.IntN(3) == 0 {
				text += fmt.Sprintf("%sint f%d; ", modifier(), i)
			}
		}
		for i := range depth {
			name := fmt.Sprintf("N%d%d", depth, i)
			text += modifier() + "static class " + name + " { " + body(class+"$"+name, depth-1) + "} "
		}
		return text
	}
	super := Object
	for i := range 3 {
		pkg := pick(l, l.pkg, l.pkg+"/other")
		class, public := fmt.Sprintf("%s/T%d", pkg, i), l.IntN(4) > 0
		text := fmt.Sprintf("package %s; %sclass T%d extends %s { %svoid g%[3]d() {} %[6]s}\n", source(ClassType(pkg)),
			map[bool]string{true: "public "}[public], i, source(ClassType(super)), modifier(), body(class, 2))
		sources[class+".java"], l.access = text, l.access+text
		if public {
			super = class
		}
	}
}

// explain returns the declarations of the library's classes, if the types mention any.
func (l *library) explain(types ...Type) (text string) {
	for _, c := range l.classes {
		if AnyHas(types, func(t Type) bool {
			return slices.ContainsFunc(l.classes, func(sub class) bool { return sub.name == t.Name && slices.Contains(sub.above, c.name) })
		}) {
			text += l.declarations[c.name]
		}
	}
	return text
}

func (l *library) anyType(variables []Type) Type {
	if l.IntN(6) == 0 {
		return Parse(pick(l, "I", "I", "J", "C", "S", "B", "D", "Z"))
	}
	return l.reference(variables, 2)
}

func (l *library) reference(variables []Type, depth int) Type {
	switch n := l.IntN(20); {
	case n < 8 && len(variables) > 0:
		return pick(l, variables...)
	case n == 8:
		return ArrayOf(Parse(pick(l, "I", "J")))
	case n == 9:
		return ArrayOf(l.reference(variables, depth))
	case depth == 0:
		return ClassType(l.classes[l.IntN(8)].name)
	}
	return l.instance(pick(l, l.classes...), func() Type { return l.argument(variables, depth-1) }, true)
}

func (l *library) argument(variables []Type, depth int) Type {
	return l.perhapsWildcard(l.reference(variables, depth))
}

func (l *library) perhapsWildcard(t Type) Type {
	return pick(l, t, t, t, Type{Kind: Unbounded}, Type{Kind: Extends, Args: []Type{t}}, Type{Kind: Super, Args: []Type{t}})
}

// instance gives a class type arguments within its bounds, or now and then leaves it raw.
func (l *library) instance(c class, argument func() Type, wildcards bool) Type {
	t := ClassType(c.name)
	if l.IntN(10) == 0 {
		return t
	}
	for _, bounded := range c.bounded {
		arg := ClassType(pick(l, "java/lang/Integer", "java/lang/Number"))
		if !bounded {
			arg = argument()
		} else if wildcards {
			arg = l.perhapsWildcard(arg)
		}
		t.Args = append(t.Args, arg)
	}
	return t
}

// near returns a type that is likely to be a supertype of t, or nearly one. Unrelated types would mostly give errors.
func (l *library) near(s *Scope, t Type) Type {
	switch {
	case l.IntN(8) == 0:
		return l.anyType(nil)
	case t.Kind == Array:
		return ArrayOf(l.near(s, t.Args[0]))
	case t.Kind == Primitive:
		return pick(l, Parse(pick(l, "I", "J", "C", "S", "F")), l.near(s, Parse(Box(t.Name))))
	}
	supers := slices.DeleteFunc(slices.Clone(l.classes), func(c class) bool { return !s.Extends(t.Name, c.name) })
	super := supers[max(l.IntN(len(supers)), l.IntN(len(supers)))]
	result, given := l.instance(super, func() Type { return l.argument(nil, 1) }, true), s.As(t, super.name).Args
	for i := range min(len(result.Args), len(given)) {
		arg := given[i]
		if arg.Kind == Extends || arg.Kind == Super {
			arg = arg.Args[0]
		}
		if !arg.IsWildcard() && l.IntN(2) == 0 && hasSource(arg) {
			arg = l.near(s, arg)
		}
		if !super.bounded[i] && arg.Kind != Primitive && !arg.IsWildcard() && hasSource(arg) {
			result.Args[i] = l.perhapsWildcard(arg)
		}
	}
	return result
}

// hasSource is false for what substituting a wildcard for a type variable can give, such as an array of wildcards.
func hasSource(t Type) bool {
	return !t.Has(func(part Type) bool { return part.Kind != Class && slices.ContainsFunc(part.Args, Type.IsWildcard) })
}

// argumentsFor returns types that a method is likely to take.
func (l *library) argumentsFor(s *Scope, m Method) (args []Type) {
	b := Binding{}
	for _, p := range m.Generic.TypeParams {
		b[p.Name] = pick(l, ClassType("java/lang/Integer"), ClassType("java/lang/String"), l.reference(nil, 1))
	}
	for _, param := range b.ApplyAll(m.Generic.Params) {
		count := 1
		if param.Kind == Array && l.IntN(2) == 0 {
			param, count = param.Args[0], l.IntN(3)
		}
		for range count {
			arg := param
			for range pick(l, 0, 1, 30, 30) {
				arg = l.anyType(nil)
				if s.accepts(nil, []Type{Parse(param.Erasure())}, []Type{arg}, true) {
					break
				}
			}
			args = append(args, pick(l, arg, arg, arg, arg, arg, Type{Kind: Null}))
		}
	}
	return args
}
