package junit

import (
	"slices"
	"strconv"
	"strings"
)

// maxDepth ends the comparisons that recursive generic types would keep going.
const maxDepth = 12

// typeParams returns those of a class, after those of the classes whose instances enclose it.
func (h *hierarchy) typeParams(class string) (params []typeParam) {
	for range maxEnclosing {
		c := h.load(class)
		if c == nil {
			break
		}
		sig, _ := parseSignature(c.Signature)
		params = append(sig.typeParams, params...)
		if class = outerOf(c); class == "" {
			break
		}
	}
	return params
}

// unknown returns the type that holds every value of an erased type: List<?> for List.
func (h *hierarchy) unknown(typ string) generic {
	switch {
	case typ == nullType:
		return generic{form: 'N'}
	case isArray(typ):
		return generic{form: '[', args: []generic{h.unknown(typ[1:])}}
	case isPrimitive(typ):
		return plain(typ)
	}
	return classType(classOf(typ), slices.Repeat([]generic{{form: '*'}}, len(h.typeParams(classOf(typ))))...)
}

// loosest gives a class the erasures of its type variables as arguments. Its members then take what their descriptors do.
func (h *hierarchy) loosest(class string) generic {
	g, params := classType(class), h.typeParams(class)
	for _, p := range params {
		g.args = append(g.args, plain(variable(p.name).erase(params)))
	}
	return g
}

// denotable reports whether the test can write the type, with no raw type in it.
func (h *hierarchy) denotable(g generic) bool {
	return !g.has(func(part generic) bool {
		return part.form == '#' || part.form == 'T' || part.form == 'N' ||
			part.form == 'L' && (!h.nameable(typeOf(part.name)) || len(part.args) != len(h.typeParams(part.name)))
	})
}

// fresh returns a type that differs from all others, with an upper and perhaps a lower bound.
func (m *method) fresh(bounds ...generic) generic {
	m.captures++
	return generic{form: '#', name: strconv.Itoa(m.captures), args: bounds}
}

// capture replaces each wildcard among a class's arguments by a fresh type (JLS 5.1.10).
func (m *method) capture(g generic) generic {
	if g.form != 'L' || !slices.ContainsFunc(g.args, generic.isWildcard) {
		return g
	}
	loosest := m.loosest(g.name).args
	g.args = slices.Clone(g.args)
	for i, arg := range g.args[:min(len(g.args), len(loosest))] {
		switch arg.form {
		case '+':
			g.args[i] = m.fresh(arg.args[0])
		case '*', '-':
			g.args[i] = m.fresh(append([]generic{m.unknown(loosest[i].erase(nil))}, arg.args...)...)
		}
	}
	return g
}

// argumentsAs returns the type arguments that a type gives to one of its supertypes: none if that is raw.
func (m *method) argumentsAs(g generic, super string) (args []generic, ok bool) {
	for g.form == '#' {
		g = g.args[0]
	}
	if g.form != 'L' {
		return nil, m.subtype(g.erase(nil), typeOf(super))
	}
	for _, a := range m.supertypes(m.capture(g)) {
		if a.Name == super {
			return a.args, true
		}
	}
	return nil, super == classOf(objectType)
}

// fits reports whether a reference of one type converts to another with no unchecked conversion (JLS 4.10).
func (m *method) fits(sub, super generic) bool { return m.fitsWithin(maxDepth, sub, super) }

func (m *method) fitsWithin(depth int, sub, super generic) bool {
	switch depth--; {
	case sub.equal(super):
		return true
	case depth < 0 || sub.isPrimitive() || super.isPrimitive():
		return false
	case sub.form == 'N' || super.form == '#' && len(super.args) > 1 && m.fitsWithin(depth, sub, super.args[1]):
		return true
	case sub.form == '#':
		return m.fitsWithin(depth, sub.args[0], super)
	case super.form == '[':
		return sub.form == '[' && m.fitsWithin(depth, sub.args[0], super.args[0])
	case super.form != 'L':
		return false
	}
	args, ok := m.argumentsAs(sub, super.name)
	// A raw type converts to one with only wildcards, but is no subtype of it: Class<Enum> is no Class<? extends Enum<?>>.
	converts := depth == maxDepth-1
	for i, want := range super.args {
		ok = ok && (want.form == '*' && (converts || i < len(args)) || i < len(args) && m.contains(depth, want, args[i]))
	}
	return ok
}

func (m *method) contains(depth int, want, have generic) bool {
	switch want.form {
	case '+':
		return m.fitsWithin(depth, have, want.args[0])
	case '-':
		return m.fitsWithin(depth, want.args[0], have)
	}
	return want.equal(have)
}

// genericName spells a type.
func (m *method) genericName(g generic) string {
	switch g.form {
	case '*':
		return "?"
	case '+':
		return "? extends " + m.genericName(g.args[0])
	case '-':
		return "? super " + m.genericName(g.args[0])
	case '[':
		return m.genericName(g.args[0]) + "[]"
	case 'T':
		return g.name
	case 'L':
		return m.parameterizedName(g)
	}
	return m.typeName(g.erase(nil))
}

func (m *method) parameterizedName(g generic) string {
	name, own := m.className(g.name), g.args
	if m.err != nil {
		return name
	}
	if m.typed && len(own) != len(m.typeParams(g.name)) {
		m.fail("%s is raw", name)
	}
	outer := outerOf(m.load(g.name))
	if n := len(m.typeParams(outer)); n > 0 && n <= len(own) {
		name, own = m.genericName(classType(outer, own[:n]...))+"."+m.simpleName(g.name), own[n:]
	}
	if len(own) == 0 {
		return name
	}
	return name + "<" + m.genericNames(own, ", ") + ">"
}

func (m *method) genericNames(types []generic, separator string) string {
	names := make([]string, len(types))
	for i, g := range types {
		names[i] = m.genericName(g)
	}
	return strings.Join(names, separator)
}
