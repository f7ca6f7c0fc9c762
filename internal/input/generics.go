package input

import (
	"strings"

	"clew/internal/java/classfile"
)

// A generic is a Java type with its type arguments (JVMS 4.7.9.1). A wildcard
// stands as its bound, since a value of the bound suits it either way.
type generic struct {
	// desc is the erasure of a primitive or class. It is "[" for an array, whose element is args[0].
	desc string
	// variable is the name of a type variable, which has no desc.
	variable string
	args     []*generic
}

const objectDesc = "L" + objectClass + ";"

func classType(name string, args ...*generic) *generic {
	return &generic{desc: "L" + name + ";", args: args}
}

// erasedType reads a descriptor.
func erasedType(desc string) *generic {
	if element, ok := strings.CutPrefix(desc, "["); ok {
		return &generic{desc: "[", args: []*generic{erasedType(element)}}
	}
	return &generic{desc: desc}
}

// class returns the name of a class type, or "" for any other.
func (g *generic) class() string {
	if len(g.desc) < 3 {
		return ""
	}
	return g.desc[1 : len(g.desc)-1]
}

func (g *generic) erasure() string {
	if g.desc == "[" {
		return "[" + g.args[0].erasure()
	}
	return g.desc
}

// String returns the signature.
func (g *generic) String() string {
	switch {
	case g.variable != "":
		return "T" + g.variable + ";"
	case g.desc == "[":
		return "[" + g.args[0].String()
	case len(g.args) == 0:
		return g.desc
	}
	s := "L" + g.class() + "<"
	for _, arg := range g.args {
		s += arg.String()
	}
	return s + ">;"
}

// A binding gives type variables their types.
type binding map[string]*generic

// maxTypeDepth ends the types that grow with each step, as when a List<T> gives a List<List<T>>.
const maxTypeDepth = 3

// bind replaces the variables in g. An unbound one stays.
func (b binding) bind(g *generic) *generic {
	if to := b[g.variable]; to != nil {
		return to
	}
	if len(g.args) == 0 {
		return g
	}
	bound := &generic{desc: g.desc, args: make([]*generic, len(g.args))}
	for i, arg := range g.args {
		bound.args[i] = b.bind(arg)
	}
	return bound
}

// closed erases what is left of variables in g, and arguments that are nested too deeply.
func (g *generic) closed(depth int) *generic {
	switch {
	case g.variable != "":
		return classType(objectClass)
	case len(g.args) == 0 || depth >= maxTypeDepth && g.desc != "[":
		return &generic{desc: g.desc}
	}
	c := &generic{desc: g.desc}
	for _, arg := range g.args {
		c.args = append(c.args, arg.closed(depth+1))
	}
	return c
}

// match binds the variables of a pattern so that it equals a type, and reports
// whether it can. Object and a raw type match anything.
func (b binding) match(pattern, g *generic) bool {
	switch {
	case g.desc == objectDesc:
		return true
	case pattern.variable != "":
		if b[pattern.variable] == nil {
			b[pattern.variable] = g
		}
		return b[pattern.variable].erasure() == g.erasure()
	case pattern.desc != g.desc:
		return pattern.desc == objectDesc
	}
	for i := range min(len(pattern.args), len(g.args)) {
		if !b.match(pattern.args[i], g.args[i]) {
			return false
		}
	}
	return true
}

// A typeParam is a declared type variable.
type typeParam struct {
	name   string
	bounds []*generic
}

// A declaration is the generic form of a class or a method.
type declaration struct {
	typeParams []typeParam
	// types holds a class's superclass and interfaces, or a method's parameters.
	types  []*generic
	result *generic
}

// A signatureReader reads a Signature attribute. The JVM ignores those, so a
// malformed one is no error: the reader fails, and the descriptor serves.
type signatureReader struct {
	rest   string
	failed bool
}

func (r *signatureReader) take(prefix string) (ok bool) {
	r.rest, ok = strings.CutPrefix(r.rest, prefix)
	return ok
}

func (r *signatureReader) name() string {
	end := strings.IndexAny(r.rest, ";<.:")
	if end <= 0 {
		r.failed, end = true, len(r.rest)
	}
	name := r.rest[:end]
	r.rest = r.rest[end:]
	return name
}

func (r *signatureReader) read() *generic {
	switch {
	case r.failed || r.rest == "":
		r.failed = true
		return classType(objectClass)
	case r.take("*"):
		return classType(objectClass)
	case r.take("+") || r.take("-"):
		return r.read()
	case r.take("["):
		return &generic{desc: "[", args: []*generic{r.read()}}
	case r.take("T"):
		g := &generic{variable: r.name()}
		r.failed = !r.take(";") || r.failed
		return g
	case !r.take("L"):
		g := &generic{desc: r.rest[:1]}
		r.rest, r.failed = r.rest[1:], !strings.ContainsAny(g.desc, "ZBSCIJFDV")
		return g
	}
	var args []*generic
	name := r.name()
	for !r.failed && !r.take(";") {
		if r.take(".") {
			name, args = name+"$"+r.name(), nil
			continue
		}
		for r.failed = !r.take("<"); !r.failed && !r.take(">"); {
			args = append(args, r.read())
		}
	}
	return classType(name, args...)
}

func (r *signatureReader) typeParams() (params []typeParam) {
	for open := r.take("<"); open && !r.failed && !r.take(">"); {
		p := typeParam{name: r.name()}
		r.failed = r.failed || !strings.HasPrefix(r.rest, ":")
		for r.take(":") {
			if !strings.HasPrefix(r.rest, ":") {
				p.bounds = append(p.bounds, r.read())
			}
		}
		params = append(params, p)
	}
	return params
}

func classDeclaration(class *classfile.Class) declaration {
	r := signatureReader{rest: class.Signature}
	d := declaration{typeParams: r.typeParams()}
	for r.rest != "" && !r.failed {
		d.types = append(d.types, r.read())
	}
	if class.Signature != "" && !r.failed {
		return d
	}
	d = declaration{}
	for _, parent := range append([]string{class.Super}, class.Interfaces...) {
		if parent != "" {
			d.types = append(d.types, classType(parent))
		}
	}
	return d
}

// methodDeclaration has a nil result if the method's descriptor is malformed.
func methodDeclaration(m *classfile.Method) declaration {
	params, result, err := classfile.ParseDescriptor(m.Desc)
	if err != nil {
		return declaration{}
	}
	erased := declaration{result: erasedType(result)}
	for _, p := range params {
		erased.types = append(erased.types, erasedType(p))
	}
	r := signatureReader{rest: m.Signature}
	d := declaration{typeParams: r.typeParams()}
	for r.failed = !r.take("(") || r.failed; !r.failed && !r.take(")"); {
		d.types = append(d.types, r.read())
	}
	if d.result = r.read(); r.failed || len(d.types) > len(params) {
		return erased
	}
	// A signature leaves out the parameters that the compiler put first, such as an outer instance.
	hidden := len(params) - len(d.types)
	d.types = append(erased.types[:hidden:hidden], d.types...)
	return d
}

func fieldType(f *classfile.Field) *generic {
	r := signatureReader{rest: f.Signature}
	if g := r.read(); !r.failed {
		return g
	}
	return erasedType(f.Desc)
}
