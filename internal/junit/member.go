package junit

import (
	"maps"
	"slices"

	"clew/internal/classfile"
	"clew/internal/testcase"
)

// A callee is a method or constructor as javac sees it on one type. A field counts as a callee with one parameter.
type callee struct {
	owner *classfile.Class
	flags classfile.Flags
	// declared holds the parameters of the descriptor, without an outer instance, and names their names if known.
	declared, names []string
	// params holds the parameters with the type's type arguments filled in, and erased their erasures.
	params     []generic
	erased     []string
	typeParams []typeParam
	// result is the descriptor's. If inferred is set, the call has some subtype of it that javac chooses.
	result   string
	inferred bool
	throws   []string
	// raw says that the method has a generic signature, which its raw owner erases. A subclass may then override it with
	// other parameters, as compareTo(Pair) does compareTo(T), and overridden says that one seems to.
	raw, overridden bool
}

// overloads returns the accessible methods or constructors of that name that the class has, nearest first.
func (h *hierarchy) overloads(class, name string) []callee {
	var all []callee
	for i, a := range h.ancestors(class) {
		for _, decl := range a.Methods {
			static := decl.Flags.Has(classfile.Static)
			inherited := name != "<init>" && (!static || !a.Flags.Has(classfile.Interface))
			if decl.Name != name || i > 0 && !inherited || !h.accessible(a.Name, decl.Flags) {
				continue
			}
			params, result, err := classfile.ParseDescriptor(decl.Desc)
			if err != nil {
				continue
			}
			c := callee{owner: a.Class, flags: decl.Flags, declared: params, names: decl.ParamNames(), result: result, throws: decl.Exceptions}
			if name == "<init>" && outerOf(a.Class) != "" && len(params) > 0 {
				c.declared, c.names = params[1:], c.names[min(1, len(c.names)):]
			}
			sig, ok := parseSignature(decl.Signature)
			c.instantiate(sig, ok && (static || a.env != nil), a.env)
			c.raw = ok && !static && a.env == nil
			all = append(all, c)
		}
	}
	return all
}

// instantiate fills in the generic view, or the erased one if the signature does not apply.
func (c *callee) instantiate(sig signature, applies bool, env map[string]generic) {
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
	result, _ := sig.types[0].element()
	c.inferred = result.form == 'T'
}

// resolve finds the member among the class's overloads. Its rivals are the others that javac will weigh against it.
func (h *hierarchy) resolve(class string, member testcase.Member) (target callee, rivals []callee, ok bool) {
	params, _, err := classfile.ParseDescriptor(member.Desc)
	if c := h.load(class); c != nil && member.Name == "<init>" && outerOf(c) != "" && len(params) > 0 {
		params = params[1:]
	}
	all := h.overloads(class, member.Name)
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
		case c.result != target.result && h.subtype(c.result, target.result):
			// An override decides the call's type.
			target.result, target.inferred = c.result, c.inferred
		}
	}
	return target, rivals, true
}

// field finds the field that the name means in a class.
func (h *hierarchy) field(class, name string) (*classfile.Field, callee, bool) {
	for _, a := range h.ancestors(class) {
		if f := a.Field(name); f != nil {
			c := callee{owner: a.Class, declared: []string{f.Desc}, names: []string{name}}
			sig, ok := parseSignature(f.Signature)
			c.instantiate(signature{params: sig.types, types: sig.types}, ok && a.env != nil, a.env)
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
