package junit

import "slices"

// A relation says how a known type stands to one that mentions type variables.
type relation int

const (
	same relation = iota
	below
	above
)

// An inference guesses the type arguments of one call. The guess is checked afterwards, so it may be careless. If any
// choice passes that check, javac finds one too (JLS 18).
type inference struct {
	*method
	params []typeParam
	// known holds, for each variable and relation, the types that stand so to it.
	known map[string]*[3][]generic
	env   map[string]generic
}

// infer returns type arguments for the target, and whether they make it accept the arguments. The result comes as close
// to the wanted type as it can, if that is not the zero type.
func (m *method) infer(target callee, args []expr, want generic) (env map[string]generic, ok bool) {
	in := inference{m, target.typeParams, map[string]*[3][]generic{}, map[string]generic{}}
	for _, p := range in.params {
		in.known[p.name] = new([3][]generic)
	}
	in.relate(maxDepth, want, above, target.returns)
	types := make([]generic, len(args))
	for i, arg := range args {
		arg.typ = boxOf(arg.typ)
		types[i] = m.capture(m.fullType(arg))
		in.relate(maxDepth, types[i], below, target.params[i])
	}
	ok = in.solve()
	for i, param := range target.params {
		ok = ok && (param.isPrimitive() || m.fits(types[i], param.substitute(in.env)))
	}
	if !ok && want.form != 0 {
		return m.infer(target, args, generic{})
	}
	return in.env, ok
}

// relate notes what follows for the variables in pattern.
func (in *inference) relate(depth int, have generic, rel relation, pattern generic) {
	switch depth--; {
	case depth < 0 || have.form == 0 || have.form == 'N' || have.isPrimitive():
	case pattern.form == 'T':
		if known := in.known[pattern.name]; known != nil && !have.isWildcard() {
			known[rel] = append(known[rel], have)
		}
	case have.form == pattern.form && (have.form != 'L' || rel == same && have.name == pattern.name):
		for i := range min(len(have.args), len(pattern.args)) {
			in.relate(depth, have.args[i], rel, pattern.args[i])
		}
	case rel == above && have.form == 'L' && pattern.form == 'L':
		args, _ := in.argumentsAs(pattern, have.name)
		for i := range min(len(args), len(have.args)) {
			in.relate(depth, have.args[i], same, args[i])
		}
	case rel == below && pattern.form == 'L':
		args, _ := in.argumentsAs(have, pattern.name)
		for i := range min(len(args), len(pattern.args)) {
			switch arg := pattern.args[i]; arg.form {
			case '+':
				in.relate(depth, args[i], below, arg.args[0])
			case '-':
				in.relate(depth, args[i], above, arg.args[0])
			default:
				in.relate(depth, args[i], same, arg)
			}
		}
	}
}

// solve chooses a type for each variable, the best known first, and reports whether all are within their bounds.
func (in *inference) solve() bool {
	var bounded []typeParam
	for open := slices.Clone(in.params); len(open) > 0; {
		next := 0
		for _, rel := range []relation{above, below, same} {
			if i := slices.IndexFunc(open, func(p typeParam) bool { return len(in.known[p.name][rel]) > 0 }); i >= 0 {
				next = i
			}
		}
		p := open[next]
		open = slices.Delete(open, next, next+1)
		choice, found := in.choose(p)
		if in.env[p.name] = choice; found {
			bounded = append(bounded, p)
			for _, bound := range p.bounds {
				in.relate(maxDepth, choice, below, bound)
			}
		}
	}
	return in.withinBounds(bounded, in.env)
}

// choose reports false for a variable that nothing constrains and whose bound no one class stands for, such as
// T extends Comparable<T>. javac makes up a type for it.
func (in *inference) choose(p typeParam) (generic, bool) {
	known := in.known[p.name]
	if len(known[same]) > 0 {
		return known[same][0], true
	}
	erased := in.unknown(variable(p.name).erase(in.params))
	candidates := slices.Concat(known[below], known[above])
	if len(p.bounds) == 1 {
		if bound := p.bounds[0].substitute(in.env); !bound.has(generic.isVariable) {
			candidates = append(candidates, bound)
		}
	}
	for _, c := range candidates {
		if !slices.ContainsFunc(known[below], func(lower generic) bool { return !in.fits(lower, c) }) &&
			!slices.ContainsFunc(known[above], func(upper generic) bool { return !in.fits(c, upper) }) {
			return c, true
		}
	}
	if len(candidates) == 0 {
		return in.fresh(erased), false
	}
	return erased, true
}

func (m *method) withinBounds(params []typeParam, env map[string]generic) bool {
	for _, p := range params {
		for _, bound := range p.bounds {
			if !m.fits(env[p.name], bound.substitute(env)) {
				return false
			}
		}
	}
	return true
}

// diamond turns a raw class's constructor into the generic method that javac takes it for in new C<>(...).
func (h *hierarchy) diamond(target callee) callee {
	params := h.typeParams(target.owner.Name)
	var sig signature
	ok := false
	if target.decl != nil {
		sig, ok = parseSignature(target.decl.Signature)
	}
	if ok && len(sig.params) == len(target.params) {
		target.params = sig.params
	}
	target.typeParams, target.raw = slices.Concat(params, sig.typeParams), false
	target.returns = classType(target.owner.Name)
	for _, p := range params {
		target.returns.args = append(target.returns.args, variable(p.name))
	}
	return target
}

// concrete returns a type that a parameter takes, with its wildcards' bounds as arguments, or else the zero type.
func (h *hierarchy) concrete(param generic) generic {
	if param.form != 'L' || !h.denotable(param) {
		return generic{}
	}
	param.args = slices.Clone(param.args)
	for i, arg := range param.args {
		if arg.form == '+' || arg.form == '-' {
			param.args[i] = arg.args[0]
		}
	}
	return param
}
