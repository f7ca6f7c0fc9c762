package junit

import (
	"slices"
	"strings"
)

const objectType = "Ljava/lang/Object;"

// A generic is a type as the source declared it (JVMS 4.7.9.1).
type generic struct {
	// form is the signature's first character: L for a class, T for a type variable, [ for an array, one of * + - for
	// a wildcard, or a primitive's descriptor. Ours are N for null and # for a captured wildcard.
	form byte
	name string
	// args holds a class's type arguments, those of its enclosing classes first; an array's element; a wildcard's bound;
	// a captured wildcard's upper and lower bounds.
	args []generic
}

// A typeParam declares a type variable.
type typeParam struct {
	name   string
	bounds []generic
}

// A signature is the generic declaration of a class, a method or a field.
type signature struct {
	typeParams []typeParam
	params     []generic
	// types holds a class's supertypes, a method's result and then its exceptions, or a field's type.
	types []generic
}

// parseSignature reports false for a signature that is absent or malformed. A descriptor is a signature too.
func parseSignature(text string) (signature, bool) {
	p := &signatureParser{rest: text}
	var s signature
	if p.accept('<') {
		for p.before('>') {
			param := typeParam{name: p.until(":")}
			for p.accept(':') {
				if !strings.HasPrefix(p.rest, ":") {
					param.bounds = append(param.bounds, p.generic())
				}
			}
			s.typeParams = append(s.typeParams, param)
		}
	}
	if p.accept('(') {
		for p.before(')') {
			s.params = append(s.params, p.generic())
		}
	}
	for p.rest != "" {
		p.accept('^')
		s.types = append(s.types, p.generic())
	}
	return s, !p.failed && len(s.types) > 0
}

type signatureParser struct {
	rest   string
	failed bool
}

func (p *signatureParser) accept(c byte) bool {
	if p.rest == "" || p.rest[0] != c {
		return false
	}
	p.rest = p.rest[1:]
	return true
}

// before reports whether there is more before the closing character, which it consumes.
func (p *signatureParser) before(closing byte) bool {
	p.failed = p.failed || p.rest == ""
	return !p.failed && !p.accept(closing)
}

func (p *signatureParser) until(delimiters string) string {
	i := strings.IndexAny(p.rest, delimiters)
	if i <= 0 {
		p.rest, p.failed = "", true
		return ""
	}
	name := p.rest[:i]
	p.rest = p.rest[i:]
	return name
}

func (p *signatureParser) generic() generic {
	if p.rest == "" {
		p.failed = true
		return generic{}
	}
	g := generic{form: p.rest[0]}
	p.rest = p.rest[1:]
	switch g.form {
	case '[', '+', '-':
		g.args = []generic{p.generic()}
	case 'T':
		g.name = p.until(";")
		p.accept(';')
	case 'L':
		for more := true; more; more = p.accept('.') {
			if g.name != "" {
				g.name += "$"
			}
			g.name += p.until("<.;")
			if p.accept('<') {
				for p.before('>') {
					g.args = append(g.args, p.generic())
				}
			}
		}
		p.failed = !p.accept(';') || p.failed
	default:
		p.failed = p.failed || strings.IndexByte("*BCDFIJSZV", g.form) < 0
	}
	return g
}

// plain returns the type that a field descriptor names.
func plain(desc string) generic { return (&signatureParser{rest: desc}).generic() }

func classType(name string, args ...generic) generic { return generic{'L', name, args} }

func variable(name string) generic { return generic{form: 'T', name: name} }

func (g generic) isVariable() bool { return g.form == 'T' }

func (g generic) isWildcard() bool { return g.form == '*' || g.form == '+' || g.form == '-' }

func (g generic) isPrimitive() bool { return strings.IndexByte("BCDFIJSZV", g.form) >= 0 }

// has reports whether the type, or any part of it, matches.
func (g generic) has(matches func(generic) bool) bool {
	return matches(g) || slices.ContainsFunc(g.args, func(arg generic) bool { return arg.has(matches) })
}

// String returns a text that no other type has.
func (g generic) String() string {
	text := string(g.form) + g.name
	for _, arg := range g.args {
		text += "<" + arg.String() + ">"
	}
	return text
}

func (g generic) equal(h generic) bool {
	return g.form == h.form && g.name == h.name && slices.EqualFunc(g.args, h.args, generic.equal)
}

func (g generic) substitute(env map[string]generic) generic {
	if actual, ok := env[g.name]; ok && g.form == 'T' {
		return actual
	}
	g.args = slices.Clone(g.args)
	for i, arg := range g.args {
		g.args[i] = arg.substitute(env)
	}
	return g
}

// element strips all the dimensions of an array.
func (g generic) element() (element generic, dimensions int) {
	for ; g.form == '['; dimensions++ {
		g = g.args[0]
	}
	return g, dimensions
}

// boundsOf returns the classes that bound a type variable, looking through other variables.
func boundsOf(name string, params []typeParam) []generic {
	// Counting ends the cycles that a damaged class file can hold.
	for range params {
		i := slices.IndexFunc(params, func(p typeParam) bool { return p.name == name })
		if i < 0 || len(params[i].bounds) == 0 {
			break
		}
		if params[i].bounds[0].form != 'T' {
			return params[i].bounds
		}
		name = params[i].bounds[0].name
	}
	return []generic{plain(objectType)}
}

// erase returns the descriptor of the type's erasure.
func (g generic) erase(params []typeParam) string {
	switch g.form {
	case 'L':
		return typeOf(g.name)
	case 'T':
		return boundsOf(g.name, params)[0].erase(nil)
	case '[':
		return "[" + g.args[0].erase(params)
	case '#':
		return g.args[0].erase(params)
	default:
		return string(g.form)
	}
}

func typeOf(class string) string { return "L" + class + ";" }

// classOf returns the class whose members a value of the type has.
func classOf(typ string) string {
	if strings.HasPrefix(typ, "L") {
		return strings.TrimSuffix(typ[1:], ";")
	}
	return "java/lang/Object"
}

func isPrimitive(typ string) bool { return len(typ) == 1 }

func isArray(typ string) bool { return strings.HasPrefix(typ, "[") }
