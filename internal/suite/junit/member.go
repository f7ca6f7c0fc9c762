package junit

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"clew/internal/java/classfile"
	"clew/internal/testcase"
)

// A callee is a method or constructor as javac sees it on one type. A field counts as a callee with one parameter.
type callee struct {
	owner       *classfile.Class
	decl        *classfile.Method
	flags       classfile.Flags
	annotations []string
	// declared holds the parameters of the descriptor, without an outer instance, and names their names if known.
	declared, names []string
	// params holds the parameters with the type's type arguments filled in, and erased their erasures.
	params     []generic
	erased     []string
	typeParams []typeParam
	// guess holds type arguments for typeParams that suit one call's arguments.
	guess map[string]generic
	// result is the descriptor's. If inferred is set, the call has some subtype of it that javac chooses.
	result   string
	inferred bool
	throws   []string
	// returns and exceptions are the result and the throws clause with the type's type arguments filled in.
	returns    generic
	exceptions []generic
	// raw says that the method has a generic signature, which its raw owner erases. A subclass may then override it with
	// other parameters, as compareTo(Pair) does compareTo(T), and overridden says that one seems to, or that
	// for some other reason only a call on the owner is sure to mean this method.
	raw, overridden bool
}

// overloads returns the methods or constructors of that name that the type has and the test may call, nearest first.
// A subclass may call protected ones too.
func (h *hierarchy) overloads(on generic, name string, subclass bool) []callee {
	key := on.String() + "." + name + strconv.FormatBool(subclass)
	all, known := h.overloadCache[key]
	if known {
		return all
	}
	// A protected method of another package hides the one that it overrides, even if the test could call that.
	hidden := map[string]bool{}
	for i, a := range h.supertypes(on) {
		for _, decl := range a.Methods {
			params := decl.Desc[:strings.IndexByte(decl.Desc, ')')+1]
			if decl.Name != name || hidden[params] || i > 0 && !h.inherits(on.name, a.Class, decl) {
				continue
			}
			if !h.accessible(a.Name, decl.Flags) && !(subclass && decl.Flags.Has(classfile.Protected)) {
				hidden[params] = decl.Flags.Has(classfile.Protected)
				continue
			}
			if c, ok := a.view(decl); ok {
				all = append(all, c)
			}
		}
	}
	h.overloadCache[key] = all
	return all
}

func (h *hierarchy) inherits(class string, from *classfile.Class, decl *classfile.Method) bool {
	if decl.Flags&(classfile.Public|classfile.Protected) == 0 {
		// A package-private method does not pass through a class of another package.
		return decl.Name != "<init>" && !slices.ContainsFunc(h.ancestors(class), func(a ancestor) bool {
			return packageOf(a.Name) != packageOf(from.Name) && h.subtype(typeOf(a.Name), typeOf(from.Name))
		})
	}
	return decl.Name != "<init>" && !(decl.Flags.Has(classfile.Static) && from.Flags.Has(classfile.Interface))
}

// signatures counts the overloads that differ in their parameters.
func (h *hierarchy) signatures(on generic, name string) int {
	distinct := map[string]bool{}
	for _, c := range h.overloads(on, name, false) {
		distinct[strings.Join(c.erased, "")] = true
	}
	return len(distinct)
}

// view returns one of the ancestor's methods as its subtype sees it.
func (a ancestor) view(decl *classfile.Method) (callee, bool) {
	params, result, err := classfile.ParseDescriptor(decl.Desc)
	c := callee{owner: a.Class, decl: decl, flags: decl.Flags, annotations: decl.Annotations, declared: params, names: decl.ParamNames(), result: result, throws: decl.Exceptions}
	if decl.Name == "<init>" && outerOf(a.Class) != "" && len(params) > 0 {
		c.declared, c.names = params[1:], c.names[min(1, len(c.names)):]
	}
	static := decl.Flags.Has(classfile.Static)
	sig, ok := parseSignature(decl.Signature)
	c.instantiate(sig, ok && (static || a.env != nil), a.env)
	c.raw = ok && !static && a.env == nil
	return c, err == nil
}

// instantiate fills in the generic view, or the erased one if the signature does not apply.
func (c *callee) instantiate(sig signature, applies bool, env map[string]generic) {
	c.returns = plain(c.result)
	for _, class := range c.throws {
		c.exceptions = append(c.exceptions, classType(class))
	}
	if !applies || len(sig.params) != len(c.declared) {
		c.erased = c.declared
		for _, param := range c.declared {
			c.params = append(c.params, plain(param))
		}
		return
	}
	env = maps.Clone(env)
	for _, p := range sig.typeParams {
		delete(env, p.name)
	}
	for _, p := range sig.typeParams {
		c.typeParams = append(c.typeParams, typeParam{p.name, generic{args: p.bounds}.substitute(env).args})
	}
	c.params = generic{args: sig.params}.substitute(env).args
	for _, param := range c.params {
		c.erased = append(c.erased, param.erase(c.typeParams))
	}
	c.returns = sig.types[0].substitute(env)
	if len(sig.types) > 1 {
		c.exceptions = generic{args: sig.types[1:]}.substitute(env).args
	}
	result, _ := sig.types[0].element()
	c.inferred = result.form == 'T'
}

// resolve finds the member among the class's overloads. Its rivals are the others that javac will weigh against it.
func (h *hierarchy) resolve(on generic, member testcase.Member) (target callee, rivals []callee, ok bool) {
	return h.choose(on, member, false)
}

// choose is like resolve, for the test class or for a subclass of the type.
func (h *hierarchy) choose(on generic, member testcase.Member, subclass bool) (target callee, rivals []callee, ok bool) {
	params, _, err := classfile.ParseDescriptor(member.Desc)
	if c := h.load(on.name); c != nil && member.Name == "<init>" && outerOf(c) != "" && len(params) > 0 {
		params = params[1:]
	}
	all := h.overloads(on, member.Name, subclass)
	i := slices.IndexFunc(all, func(c callee) bool {
		return slices.Equal(c.declared, params) && c.flags.Has(classfile.Static) == member.Static
	})
	if err != nil || i < 0 {
		return callee{}, nil, false
	}
	target = all[i]
	for _, c := range all {
		switch {
		case !slices.Equal(c.erased, target.erased):
			rivals = append(rivals, c)
			target.overridden = target.overridden || target.raw && c.owner != target.owner &&
				h.subtype(typeOf(c.owner.Name), typeOf(target.owner.Name)) && slices.EqualFunc(c.erased, target.erased, h.subtype)
		case !slices.Equal(c.declared, target.declared) && (c.flags & target.flags).Has(classfile.Abstract) &&
			len(h.mostSpecific(family{c, target})) == 2:
			// javac does not merge swap(String) with a swap(T) that another interface brings.
			target.overridden = true
		case c.result != target.result && h.subtype(c.result, target.result):
			// An override decides the call's type.
			target.result, target.inferred, target.returns = c.result, c.inferred, c.returns
			target.params, target.typeParams = c.params, c.typeParams
		}
	}
	return target, rivals, true
}

// field finds the field that the name means in a class.
func (h *hierarchy) field(on generic, name string) (*classfile.Field, callee, bool) {
	for _, a := range h.supertypes(on) {
		if f := a.Field(name); f != nil {
			c := callee{owner: a.Class, annotations: f.Annotations, declared: []string{f.Desc}, names: []string{name}, result: f.Desc}
			sig, ok := parseSignature(f.Signature)
			c.instantiate(signature{params: sig.types, types: sig.types}, ok && (a.env != nil || f.Flags.Has(classfile.Static)), a.env)
			c.raw = ok && a.env == nil
			return f, c, h.accessible(a.Name, f.Flags) && isIdentifier(name)
		}
	}
	return nil, callee{}, false
}

func (c callee) paramName(i int) string {
	if i < len(c.names) && isIdentifier(c.names[i]) {
		return c.names[i]
	}
	return ""
}
