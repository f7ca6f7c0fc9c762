package javatype

import (
	"strings"

	"clew/internal/java/classfile"
)

// A ClassSignature is the generic declaration of a class.
type ClassSignature struct {
	// TypeParams are the class's own, without those of enclosing classes.
	TypeParams []Param
	// Supers holds the superclass and then the interfaces.
	Supers []Type
}

// A MethodSignature is the generic declaration of a method or a constructor.
type MethodSignature struct {
	TypeParams []Param
	Params     []Type
	Result     Type
	Throws     []Type
}

// Parse reads the signature of one type (JVMS 4.7.9.1). A field descriptor is a signature too, that of the erased type.
// The result is zero if the text is empty or malformed.
func Parse(signature string) Type {
	p := parser{rest: signature}
	if t := p.readType(); !p.failed && p.rest == "" {
		return t
	}
	return Type{}
}

// FieldType returns the declared type of a field.
func FieldType(f *classfile.Field) Type {
	if t := Parse(f.Signature); !t.IsZero() {
		return t
	}
	return Parse(f.Desc)
}

func classSignature(c *classfile.Class) (s ClassSignature) {
	p := parser{rest: c.Signature}
	for s.TypeParams = p.readTypeParams(); p.rest != ""; {
		s.Supers = append(s.Supers, p.readType())
	}
	if p.failed || len(s.Supers) == 0 {
		s = ClassSignature{}
		for _, name := range directSupertypes(c) {
			s.Supers = append(s.Supers, ClassType(name))
		}
	}
	return s
}

// SignatureOf returns a method's declaration, with one parameter for each in its descriptor. The Result is zero if the
// descriptor is malformed.
func SignatureOf(m *classfile.Method) MethodSignature {
	erased := erasedSignature(m)
	s, ok := parseMethod(m.Signature)
	implicit := len(erased.Params) - len(s.Params)
	if !ok || implicit < 0 || erased.Result.IsZero() {
		return erased
	}
	// A signature leaves out the parameters that the compiler put first, such as an enclosing instance.
	s.Params = append(erased.Params[:implicit], s.Params...)
	if len(s.Throws) == 0 {
		s.Throws = erased.Throws
	}
	return s
}

func erasedSignature(m *classfile.Method) MethodSignature {
	s, ok := parseMethod(m.Desc)
	if !ok {
		return MethodSignature{}
	}
	for _, class := range m.Exceptions {
		s.Throws = append(s.Throws, ClassType(class))
	}
	return s
}

func parseMethod(signature string) (s MethodSignature, ok bool) {
	p := parser{rest: signature}
	s.TypeParams = p.readTypeParams()
	p.expect('(')
	s.Params = p.readTypes(')')
	s.Result = p.readType()
	for p.accept('^') {
		s.Throws = append(s.Throws, p.readType())
	}
	return s, !p.failed && p.rest == ""
}

// A parser reads a signature. When it fails it drops the rest of the text, which ends every loop.
type parser struct {
	rest   string
	failed bool
}

func (p *parser) fail() { p.rest, p.failed = "", true }

func (p *parser) accept(c byte) bool {
	if p.rest == "" || p.rest[0] != c {
		return false
	}
	p.rest = p.rest[1:]
	return true
}

func (p *parser) expect(c byte) {
	if !p.accept(c) {
		p.fail()
	}
}

func (p *parser) readName() string {
	end := strings.IndexAny(p.rest, ";<.:")
	if end <= 0 {
		p.fail()
		return ""
	}
	name := p.rest[:end]
	p.rest = p.rest[end:]
	return name
}

func (p *parser) readTypeParams() (params []Param) {
	if !p.accept('<') {
		return nil
	}
	for !p.failed && !p.accept('>') {
		param := Param{Name: p.readName()}
		if !strings.HasPrefix(p.rest, ":") {
			p.fail()
		}
		for p.accept(':') {
			if !strings.HasPrefix(p.rest, ":") { // The class bound is empty if all bounds are interfaces.
				param.Bounds = append(param.Bounds, p.readType())
			}
		}
		params = append(params, param)
	}
	return params
}

func (p *parser) readTypes(closing byte) (types []Type) {
	for !p.failed && !p.accept(closing) {
		types = append(types, p.readType())
	}
	return types
}

func (p *parser) readType() Type {
	if p.rest == "" {
		p.fail()
		return Type{}
	}
	first := p.rest[:1]
	p.rest = p.rest[1:]
	switch first {
	case "B", "C", "D", "F", "I", "J", "S", "Z", "V":
		return Type{Kind: Primitive, Name: first}
	case "[":
		return ArrayOf(p.readType())
	case "*":
		return Type{Kind: Unbounded}
	case "+":
		return Type{Kind: Extends, Args: []Type{p.readType()}}
	case "-":
		return Type{Kind: Super, Args: []Type{p.readType()}}
	case "T":
		defer p.expect(';')
		return VariableNamed(p.readName())
	case "L":
		return p.readClass()
	}
	p.fail()
	return Type{}
}

// readClass reads Outer<A>.Inner<B>; as Outer$Inner<A, B>.
func (p *parser) readClass() Type {
	t := ClassType(p.readName())
	for {
		if p.accept('<') {
			t.Args = append(t.Args, p.readTypes('>')...)
		}
		if !p.accept('.') {
			p.expect(';')
			return t
		}
		t.Name += "$" + p.readName()
	}
}
