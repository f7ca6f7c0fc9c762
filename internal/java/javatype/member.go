package javatype

import (
	"slices"
	"strconv"
	"strings"

	"clew/internal/java/classfile"
)

// Constructor is the name that a class file gives to constructors.
const Constructor = "<init>"

// A Method is a method or a constructor as javac sees it on one type. An enclosing instance is none of its parameters.
type Method struct {
	*classfile.Method
	Owner *classfile.Class
	// Generic is the declaration with the type's type arguments filled in, and Erased the erasures of its parameters.
	Generic MethodSignature
	Erased  []string
	// Declared and Returns are the descriptor's parameters and result.
	Declared []string
	Returns  string
	// ReturnsVariable says that the result is declared as a type variable, or an array of one. A call then has a
	// subtype of Returns that javac chooses, and casts to.
	ReturnsVariable bool
	// Raw says that the method has a generic signature, which is erased because the type is raw.
	Raw bool

	paramNames []string
}

// ParamName returns "" if the name of the parameter is unknown, or is no identifier.
func (m Method) ParamName(i int) string {
	if i < len(m.paramNames) && classfile.IsIdentifier(m.paramNames[i]) {
		return m.paramNames[i]
	}
	return ""
}

// memberOf returns a method as the type sees it. It reports false if the descriptor is malformed.
func (h *Hierarchy) memberOf(on Type, owner *classfile.Class, decl *classfile.Method) (Method, bool) {
	params, result, err := classfile.ParseDescriptor(decl.Desc)
	if err != nil {
		return Method{}, false
	}
	m := Method{Method: decl, Owner: owner, Generic: SignatureOf(decl), Declared: params, Returns: result, paramNames: decl.ParamNames()}
	b, raw := h.bindingFor(on, owner, decl.Flags)
	if raw {
		m.Generic, m.Raw = erasedSignature(decl), decl.Signature != ""
	}
	if decl.Name == Constructor && EnclosingInstance(owner) != "" && len(params) > 0 {
		m.Declared, m.Generic.Params, m.paramNames = params[1:], m.Generic.Params[1:], m.paramNames[min(1, len(m.paramNames)):]
	}
	element, _ := m.Generic.Result.Element()
	m.ReturnsVariable = element.IsVariable()
	for _, p := range m.Generic.TypeParams {
		delete(b, p.Name)
	}
	return m.substitute(b), true
}

// bindingFor returns the type arguments that a type gives to a member of one of its supertypes, or reports that it is raw there.
func (h *Hierarchy) bindingFor(on Type, owner *classfile.Class, flags classfile.Flags) (b Binding, raw bool) {
	if flags.Has(classfile.Static) {
		return nil, false
	}
	seen := h.As(on, owner.Name)
	return h.BindingOf(seen), len(seen.Args) != len(h.TypeParams(owner.Name))
}

func (m Method) substitute(b Binding) Method {
	g := MethodSignature{Params: b.ApplyAll(m.Generic.Params), Result: b.Apply(m.Generic.Result), Throws: b.ApplyAll(m.Generic.Throws)}
	for _, p := range m.Generic.TypeParams {
		if b[p.Name].IsZero() {
			g.TypeParams = append(g.TypeParams, Param{p.Name, b.ApplyAll(p.Bounds)})
		}
	}
	m.Generic, m.Erased = g, make([]string, len(g.Params))
	for i, param := range g.Params {
		m.Erased[i] = param.Erasure(g.TypeParams...)
	}
	return m
}

// WithTypeArgs returns the method as a call sees it that spells its type arguments, or false if it takes another number
// of them. A method that is not generic ignores them (JLS 15.12.2.1).
func (m Method) WithTypeArgs(args []Type) (Method, bool) {
	params := m.Generic.TypeParams
	return m.substitute(Bind(params, args)), len(params) == 0 || len(params) == len(args)
}

// ErasedResult returns the erasure of the result, once the type's type arguments are filled in.
func (m Method) ErasedResult() string { return m.Generic.Result.Erasure(m.Generic.TypeParams...) }

// Diamond returns the generic method that javac takes a constructor for in new C<>(...) (JLS 15.9.3).
func (h *Hierarchy) Diamond(constructor Method) Method {
	params := h.TypeParams(constructor.Owner.Name)
	self := ClassType(constructor.Owner.Name, Variables(params)...)
	m, _ := h.memberOf(self, constructor.Owner, constructor.Method) // Its descriptor has been read before.
	m.Generic.TypeParams, m.Generic.Result = slices.Concat(params, m.Generic.TypeParams), self
	m.Erased, m.Returns = constructor.Erased, constructor.Returns
	return m
}

// Overloads returns the methods or constructors of a name that a type has and the tests may call, the nearest first.
// It includes those that others override. Code in a subclass may call protected ones too.
func (s *Scope) Overloads(on Type, name string, inSubclass bool) []Method {
	if on.Has(Type.isFresh) {
		return s.findOverloads(on, name, inSubclass)
	}
	key := on.String() + name + "." + strconv.FormatBool(inSubclass)
	return remember(s.overloads, key, func() []Method { return s.findOverloads(on, name, inSubclass) })
}

func (s *Scope) findOverloads(on Type, name string, inSubclass bool) (all []Method) {
	// A protected method of another package hides the one that it overrides, even if the tests could call that.
	hidden := map[string]bool{}
	for owner := range s.Classes(on.Name) {
		for _, decl := range owner.Methods {
			if decl.Name != name || owner.Name != on.Name && !s.inheritsMethod(on.Name, owner, decl) {
				continue
			}
			params := strings.TrimSuffix(decl.Desc, ResultOf(decl.Desc))
			switch {
			case hidden[params]:
			case !s.CanAccess(owner.Name, decl.Flags) && !(inSubclass && decl.Flags.Has(classfile.Protected)):
				hidden[params] = decl.Flags.Has(classfile.Protected)
			default:
				if m, ok := s.memberOf(on, owner, decl); ok {
					all = append(all, m)
				}
			}
		}
	}
	return all
}

// inherits reports whether a member of a supertype reaches a class. A package-private one does not pass through a class
// of another package (JLS 8.2).
func (h *Hierarchy) inherits(class, from string, flags classfile.Flags) bool {
	return flags&(classfile.Public|classfile.Protected) != 0 || !slices.ContainsFunc(h.Supertypes(class), func(between string) bool {
		return PackageOf(between) != PackageOf(from) && h.Extends(between, from)
	})
}

func (h *Hierarchy) inheritsMethod(class string, from *classfile.Class, decl *classfile.Method) bool {
	return decl.Name != Constructor && !(decl.Flags.Has(classfile.Static) && from.Flags.Has(classfile.Interface)) &&
		h.inherits(class, from.Name, decl.Flags)
}

// A Target is the method that a call is meant to reach.
type Target struct {
	Method
	// Rivals are the overloads with other parameters, which javac weighs against it.
	Rivals []Method
	// NeedsOwner says that only a call on the class that declares the method is sure to mean it. For example, a
	// subclass may override compareTo(T) of a raw type as compareTo(Pair).
	NeedsOwner bool
}

// Find looks for the method with a name and a descriptor among a type's [Scope.Overloads].
func (s *Scope) Find(on Type, name, desc string, static, inSubclass bool) (t Target, ok bool) {
	params, _, err := classfile.ParseDescriptor(desc)
	if c := s.Class(on.Name); c != nil && name == Constructor && EnclosingInstance(c) != "" && len(params) > 0 {
		params = params[1:]
	}
	all := s.Overloads(on, name, inSubclass)
	i := slices.IndexFunc(all, func(m Method) bool {
		return slices.Equal(m.Declared, params) && m.Flags.Has(classfile.Static) == static
	})
	if err != nil || i < 0 {
		return Target{}, false
	}
	t.Method = all[i]
	for _, m := range all {
		switch {
		case !slices.Equal(m.Erased, t.Erased):
			t.Rivals = append(t.Rivals, m)
			t.NeedsOwner = t.NeedsOwner || t.Raw && s.isBelow(m, t.Method) && slices.EqualFunc(m.Erased, t.Erased, s.ErasedSubtype)
		case !slices.Equal(m.Declared, t.Declared) && (m.Flags & t.Flags).Has(classfile.Abstract) && !s.isBelow(m, t.Method) && !s.isBelow(t.Method, m):
			// javac does not merge swap(String) with a swap(T) that another interface brings.
			t.NeedsOwner = true
		case m.Returns != t.Returns && s.ErasedSubtype(m.Returns, t.Returns):
			// An override decides the call's type.
			t.Returns, t.ReturnsVariable, t.Generic = m.Returns, m.ReturnsVariable, m.Generic
		}
	}
	return t, true
}

// isBelow reports whether a method is declared in a proper subtype of the other's class.
func (h *Hierarchy) isBelow(m, other Method) bool {
	return m.Owner.Name != other.Owner.Name && h.Extends(m.Owner.Name, other.Owner.Name)
}

// A Field is a field as javac sees it on one type.
type Field struct {
	*classfile.Field
	Owner *classfile.Class
	// Type has the type arguments filled in. Raw says that it is erased instead, because the type that has the field is raw.
	Type Type
	Raw  bool
}

// Field returns the field that a name means on a type, and whether the tests may use it. If there is none, the
// result's Field is nil.
func (s *Scope) Field(on Type, name string) (f Field, usable bool) {
	for owner := range s.Classes(on.Name) {
		decl := owner.Field(name)
		if decl == nil {
			continue
		}
		b, raw := s.bindingFor(on, owner, decl.Flags)
		f = Field{Field: decl, Owner: owner, Type: b.Apply(FieldType(decl))}
		if raw {
			f.Type, f.Raw = Parse(decl.Desc), decl.Signature != ""
		}
		return f, s.CanAccess(owner.Name, decl.Flags) && s.inherits(on.Name, owner.Name, decl.Flags) && classfile.IsIdentifier(name)
	}
	return Field{}, false
}

// Setter returns a method that takes what may be assigned to the field.
func (f Field) Setter() Method {
	return Method{
		Method: &classfile.Method{Name: f.Name, Annotations: f.Annotations}, Owner: f.Owner, Raw: f.Raw,
		Generic: MethodSignature{Params: []Type{f.Type}, Result: f.Type}, Erased: []string{f.Type.Erasure()},
		Declared: []string{f.Desc}, Returns: f.Desc, paramNames: []string{f.Name},
	}
}
